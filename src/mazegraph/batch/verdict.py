"""Solving one maze with nobody to ask, and listing what is wrong with it."""

import math
from collections.abc import Iterator
from dataclasses import asdict, replace

from mazegraph.batch.likeness import likeness_of
from mazegraph.batch.measures import measure
from mazegraph.batch.model import Finding, Row
from mazegraph.doubt import Doubt
from mazegraph.doubts.answered import unanswered
from mazegraph.ends import find_candidates
from mazegraph.ends.choosing import SAME_END, likeliest_first
from mazegraph.errors import EndsNotFoundError
from mazegraph.geometry import Point
from mazegraph.graph import Network
from mazegraph.maze import Maze
from mazegraph.output.report import as_typed, counts, position
from mazegraph.request import Edits
from mazegraph.route.model import Route
from mazegraph.solution import Solution

MOST_NAMED = 6
"""Extra openings."""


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
    row = replace(
        row,
        status=solution.status,
        length=round(route.length, 1) if route else None,
        route=tuple(map(tuple, position(route.points))) if route else None,
        moves=route.moves if route else None,
        extra_openings=len(spare),
        problems=tuple(_problems(solution, measures.unique, spare)),
        **asdict(measures),
    )
    bare = route and Route(route.points, route.length, route.unit, route.under)  # A journey holds its floor.
    return Finding(row, likeness, bare if solution.status == "solved" else None, corridor)


def _problems(solution: Solution, unique: bool | None, spare: list[Point]) -> Iterator[str]:
    if solution.route is None:
        yield "no route"
    elif solution.doubts:
        first, *others = solution.doubts
        yield f"{first.why} ({as_typed(first.at)})" + f" and {len(others)} more" * bool(others)
    if unique is False:
        yield "second route"
    if spare:
        yield f"extra opening at {' and '.join(map(as_typed, spare[:MOST_NAMED]))}"


def _spare_openings(solution: Solution) -> list[Point]:
    openings = [c.at for c in find_candidates(solution.floor) if c.kind == "opening"]
    for end in solution.start, solution.end:
        gaps = [math.dist(at, end) for at in openings]
        if gaps and min(gaps) <= SAME_END * _corridor(solution.network):
            del openings[gaps.index(min(gaps))]
    return openings


def _corridor(network: Network) -> float:
    floor = network.skeleton.floor
    return floor.corridor * min(floor.placement.pitch)
