"""The call that marks an attempt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.errors import MazeError
from mazegraph.judging.drawn import mark_drawn
from mazegraph.judging.model import Fault, Verdict
from mazegraph.judging.paths import fewest_moves, mark_moves, mark_path
from mazegraph.maze import Maze, solve
from mazegraph.picture import Source
from mazegraph.raster.polylines import distances
from mazegraph.request.attempts import UNREACHABLE, parse_moves, read_path
from mazegraph.solution import Solution

Moves = str | Sequence[str] | None
Path = str | PathLike[str] | ArrayLike | None


def judge(source: Source | Maze, *, moves: Moves = None, path: Path = None, **options: Any) -> Verdict:
    """Mark an attempt at the maze in `source`, up to where it first reaches the end.

    `moves` has a U, D, L or R for each step between cells of a grid, or is "unreachable". `path` is x, y in
    pixels, or a CSV file of them. With neither, the attempt is a line drawn on the picture. The `options`
    are those of `solve`.

    >>> from mazegraph.picture import decode
    >>> maze = decode(b"#S###\\n#   #\\n###E#")
    >>> judge(maze, moves="DRRD").status, judge(maze, moves="DRD").fault.step
    ('right', 3)
    """
    solution = source.solve(**options) if isinstance(source, Maze) else solve(source, **options)
    return mark(solution, moves=moves, path=path)


def mark(solution: Solution, *, moves: Moves = None, path: Path = None) -> Verdict:
    """As `judge`, for a maze that is solved already."""
    if moves is not None and path is not None:
        raise MazeError("give moves or a path, not both")
    if moves is not None:
        if not (isinstance(moves, Sequence) and all(isinstance(move, str) for move in moves)):
            raise MazeError("moves are a text or a list of texts, such as RRD")
        text = moves if isinstance(moves, str) else " ".join(moves)
        if text.strip().strip(".").lower() != UNREACHABLE:
            return _best(solution, partial(mark_moves, moves=parse_moves(text)))
        start, sealed = np.array([solution.start]), solution.route is None
        return Verdict(
            solution, start, sealed, sealed, None if sealed else Fault(solution.start, "there is a route")
        )
    if path is None:
        return _best(solution, mark_drawn)
    try:
        points = np.array(read_path(path) if isinstance(path, str | PathLike) else path, float)
    except MazeError:
        raise
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all() or not len(points):
        raise MazeError("a path is a list of one or more points, each x, y in pixels")
    return _best(solution, partial(mark_path, points=points))


def _best(solution: Solution, marker: Callable[[Solution], Verdict]) -> Verdict:
    """Any goal counts; and so does either direction, unless something shows which end is the start."""
    *before, nearest = solution.stops
    ways = [solution.stops, *((*before, goal.cell) for goal in solution.goals if not goal.shut_out)]
    ways += [solution.stops[::-1]] * (not solution.directed)
    verdicts = [marker(replace(solution, stops=stops)) for stops in dict.fromkeys(ways)]
    # An attempt ends at the first goal that it meets, or else is read the way that gets furthest.
    best = max(verdicts, key=lambda v: (v.finished, distances(v.points)[-1] * (-1 if v.finished else 1)))
    if best.solution.stops[-1] != nearest and solution.goals:
        shortest = (
            best.shortest and fewest_moves(best.solution) <= fewest_moves(solution)
            if solution.grid
            else False
        )
        best = replace(best, shortest=shortest)
    return replace(best, solution=solution)
