"""The call that marks an attempt."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.errors import MazeError
from mazegraph.judging.drawn import mark_drawn
from mazegraph.judging.model import Verdict
from mazegraph.judging.moves import mark_moves
from mazegraph.judging.paths import mark_path
from mazegraph.maze import solve
from mazegraph.picture import Source
from mazegraph.request.attempts import parse_moves, read_path
from mazegraph.solution import Solution

Moves = str | Sequence[str] | None
Path = str | PathLike[str] | ArrayLike | None


def judge(source: Source, *, moves: Moves = None, path: Path = None, **options: Any) -> Verdict:
    """Mark an attempt at the maze in `source`, up to where it first reaches the end.

    `moves` has a U, D, L or R for each step between cells of a grid. `path` is x, y in pixels, or a CSV file
    of them. With neither, the attempt is a line drawn on the picture. The `options` are those of `solve`.

    >>> from mazegraph.picture import decode
    >>> maze = decode(b"#S###\\n#   #\\n###E#")
    >>> judge(maze, moves="DRRD").status, judge(maze, moves="DRD").fault.step
    ('right', 3)
    """
    return mark(solve(source, **options), moves=moves, path=path)


def mark(solution: Solution, *, moves: Moves = None, path: Path = None) -> Verdict:
    """As `judge`, for a maze that is solved already."""
    if moves is not None and path is not None:
        raise MazeError("give moves or a path, not both")
    if moves is not None:
        return mark_moves(solution, parse_moves(moves if isinstance(moves, str) else " ".join(moves)))
    if path is None:
        return mark_drawn(solution)
    try:
        points = np.array(read_path(path) if isinstance(path, str | PathLike) else path, float)
    except MazeError:
        raise
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all() or not len(points):
        raise MazeError("a path is a list of one or more points, each x, y in pixels")
    return mark_path(solution, points)
