"""Solving one maze with nobody to ask, and listing what is wrong with it."""

import math
from collections.abc import Iterator
from dataclasses import asdict, replace

import numpy as np

from mazegraph.batch.likeness import likeness_of
from mazegraph.batch.measures import measure
from mazegraph.batch.model import Finding, Row
from mazegraph.doubt import Doubt
from mazegraph.doubts.answered import unanswered
from mazegraph.doubts.trail import Trail
from mazegraph.ends import find_candidates
from mazegraph.ends.choosing import SAME_END, likeliest_first
from mazegraph.errors import EndsNotFoundError
from mazegraph.geometry import Point
from mazegraph.graph import Network
from mazegraph.maze import Maze
from mazegraph.output.report import as_typed, counts, position
from mazegraph.request import Edits
from mazegraph.route.model import Route
from mazegraph.route.others import gaps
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
        Doubt(other, "this may be an end, and no route leads to it", _corridor(solution.network))
        for other in others
        if maze.solve(edits=edits, start=start, end=other).route is None
    )
    return replace(
        solution, doubts=unanswered([*solution.doubts, *cut_off], edits, _corridor(solution.network))
    )


def verdict(row: Row, network: Network, solution: Solution | None) -> Finding:
    """Fill in `row`, which says where the maze is."""
    row = replace(row, **counts(network))  # type: ignore[arg-type]
    likeness, corridor = likeness_of(network), _corridor(network)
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
        if away and min(away) <= SAME_END * _corridor(solution.network):
            del openings[away.index(min(away))]
    return openings


def _corridor(network: Network) -> float:
    floor = network.skeleton.floor
    return floor.corridor * min(floor.placement.pitch)
