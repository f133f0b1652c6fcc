"""Solving one maze with nobody to ask, measuring it, and listing what is wrong with it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from mazegraph.batch.likeness import likeness_of
from mazegraph.batch.model import Finding, Row
from mazegraph.doubts.suspects import unanswered
from mazegraph.doubts.trail import Trail
from mazegraph.ends import find_candidates
from mazegraph.ends.choosing import SAME_END, likeliest_first
from mazegraph.errors import EndsNotFoundError
from mazegraph.floor.model import Doubt
from mazegraph.geometry import Cell, Point
from mazegraph.graph import Network
from mazegraph.graph.measuring import shapes
from mazegraph.graph.merging import merged
from mazegraph.march.flood import walk
from mazegraph.maze import Maze
from mazegraph.output.report import as_typed, counts, position
from mazegraph.raster.labelling import unite
from mazegraph.request import Edits
from mazegraph.route.model import Route
from mazegraph.route.others import Branches, gaps, is_unique
from mazegraph.solution import Solution

MOST_NAMED = 6
"""Extra openings."""
MOST_TRIED = 40
"""Places for a wall across a second route."""


def solved(maze: Maze, edits: Edits) -> Solution | None:
    """The solution, or None if the ends cannot be found.

    Where a spare opening hides which two were meant, the route is in doubt if another choice has none.
    """
    try:
        return maze.solve(edits=edits)
    except EndsNotFoundError:
        likely = likeliest_first(find_candidates(maze.floor_with(edits)), maze.picture.board)
    if not likely or edits.start or edits.end:
        return None
    start, end, *others = likely
    solution = maze.solve(edits=edits, start=start, end=end)
    if solution.route is None:
        return solution
    cut_off = (
        Doubt(other, "this may be an end, and no route leads to it", solution.floor.width)
        for other in others
        if maze.solve(edits=edits, start=start, end=other).route is None
    )
    return replace(solution, doubts=unanswered([*solution.doubts, *cut_off], edits, solution.floor.width))


def verdict(row: Row, network: Network, solution: Solution | None) -> Finding:
    """Fill in `row`, which says where the maze is."""
    row = replace(row, **counts(network))  # type: ignore[arg-type]
    likeness, corridor = likeness_of(network), network.skeleton.floor.width
    if solution is None:
        found = len(find_candidates(network.skeleton.floor))
        why = f"the ends are not plain: {found} likely {'place' if found == 1 else 'places'}"
        return Finding(replace(row, problems=(why,)), likeness, corridor=corridor)
    route, spare = solution.route, _spare_openings(solution)
    measures = measure(network, solution.stops, routed=route is not None)
    wall = _wall_across(solution)
    row = replace(
        row,
        second_route_wall=wall,
        status=solution.status,
        length=round(route.length, 1) if route else None,
        route=tuple(map(tuple, position(route.points))) if route else None,
        moves=route.moves if route else None,
        extra_openings=len(spare),
        problems=tuple(_problems(solution, measures.unique, wall, spare)),
        **asdict(measures),
    )
    bare = route and Route(route.points, route.length, route.unit, route.under)  # A journey holds its floor.
    return Finding(row, likeness, bare if solution.status == "solved" else None, corridor)


def _problems(
    solution: Solution, unique: bool | None, wall: tuple[int, ...] | None, spare: list[Point]
) -> Iterator[str]:
    if solution.route is None:
        yield "no route"
    elif solution.doubts:
        first, *others = solution.doubts
        yield f"{first.why} ({as_typed(first.at)})" + f" and {len(others)} more" * bool(others)
    if unique is False:
        yield "second route" + (f", which --wall {as_typed(wall)} would remove" if wall else "")
    if spare:
        yield f"extra opening at {' and '.join(map(as_typed, spare[:MOST_NAMED]))}"


def _wall_across(solution: Solution) -> tuple[int, ...] | None:
    """Across the second route: at a narrow place, well away from the first."""
    if not (solution.route and solution.alternatives):
        return None
    trail = Trail.of(solution.floor, second := solution.alternatives[0])
    apart = np.interp(
        np.linspace(0, 1, len(trail.places)),
        np.linspace(0, 1, len(away := gaps(second, solution.route))),
        away,
    )
    some = np.flatnonzero(apart >= min(apart.max() / 2, 2 * solution.floor.width))
    walls = (trail.doubt(i, "").across or () for i in some[:: len(some) // MOST_TRIED + 1])
    return tuple(map(round, min(walls, key=lambda wall: math.dist(wall[:2], wall[2:]))))


def _spare_openings(solution: Solution) -> list[Point]:
    openings = [c.at for c in find_candidates(solution.floor) if c.kind == "opening"]
    for end in solution.start, solution.end:
        away = [math.dist(at, end) for at in openings]
        if away and min(away) <= SAME_END * solution.floor.width:
            del openings[away.index(min(away))]
    return openings


@dataclass(frozen=True)
class Measures:
    """As in `Row`. With no route, only the first is known."""

    unreachable: float | None = None
    unique: bool | None = None
    decisions: int | None = None
    difficulty: float | None = None


def measure(network: Network, stops: Sequence[Cell], *, routed: bool) -> Measures:
    """The figures of a maze, given the floor cells of its ends and whether a route joins them.

    >>> import mazegraph
    >>> comb = np.array([[1, 1, 1, 1, 1], [0, 1, 0, 1, 0]], bool)
    >>> solution = mazegraph.solve(comb, start=(0, 0), end=(4, 0))
    >>> measure(solution.network, solution.stops, routed=True)
    Measures(unreachable=0.0, unique=True, decisions=2, difficulty=2.0)
    """
    floor, lines = network.skeleton.floor, network.lines
    walks = [way for stop in stops if (way := walk(floor.mask, stop, lines.cells)) is not None]
    if len(walks) < len(stops):
        return Measures()
    landings = lines.frame.index([way[-1] for way in walks])
    lines = lines.split(landings)
    nodes = lines.nodes.searchsorted(landings)
    graph = merged(lines, floor)
    ends, count = graph.ends, int(graph.node_of.max()) + 1
    lengths = shapes(lines, network.skeleton).lengths[graph.edges]
    start, end = graph.node_of[nodes].tolist()

    piece = unite(ends, count)[0]
    unreachable = round(float(lengths[piece[ends[:, 0]] != piece[start]].sum() / (lengths.sum() or 1)), 4)
    if not routed or piece[start] != piece[end]:
        return Measures(unreachable)
    route = Branches.of(ends, lengths, count, start, end)
    forks = route.branch[route.nodes[np.bincount(ends.ravel(), minlength=count)[route.nodes] > 2]]
    behind = np.bincount(route.branch[route.others[:, 0]], minlength=count)[forks] / np.bincount(forks)[forks]
    return Measures(
        unreachable,
        unique=is_unique(network, stops),
        decisions=len(forks),
        difficulty=round(float(np.log2(1 + behind).sum()), 1),
    )
