"""A maze of characters, with its route drawn in or its dead ends filled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazegraph.checks.filling import fill
from mazegraph.errors import MazeError
from mazegraph.floor.model import Bridge, Floor
from mazegraph.geometry import Cell, Points
from mazegraph.grid import Grid, find_mesh, grid_of
from mazegraph.output.formats import checked_format
from mazegraph.output.symbols import open_stretches
from mazegraph.picture import Board, Picture
from mazegraph.picture.text.symbols import TRAILS
from mazegraph.raster.polylines import divided
from mazegraph.raster.rays import cells_at
from mazegraph.route.model import Route
from mazegraph.solution import Solution


def as_text(solution: Solution, *, show: str = "route") -> str:
    """The board, a line a row: with its route, or for ``show="filled"`` as the automaton leaves it.

    >>> import mazegraph
    >>> from mazegraph.picture import decode
    >>> solution = mazegraph.solve(decode(b"#S###\\n#   #\\n#E###"))
    >>> as_text(solution).splitlines(), as_text(solution, show="filled").splitlines()
    (['#S###', '#*  #', '#E###'], ['#S###', '# ###', '#E###'])
    """
    checked_format(".txt", [".txt"], show)
    picture, floor, route = solution.picture, solution.floor, solution.route
    grid = solution.grid or grid_of(replace(floor, bridges=()), None, thin_walls=_has_thin_walls(picture))
    board = _board(picture, grid)
    assert grid is not None
    stops = grid.cells_under(floor, solution.stops)
    if show == "filled":
        return _filled(board, list(map(tuple, grid.places_of(stops).tolist())), floor.bridges)
    characters, marked = _with_ends(board, stops)
    if route is not None:
        turns = grid.cells_at(grid.layout.cells(route.points)) if route.turns is None else route.turns
        x, y = _passed(replace(route, points=_spots(board, turns))).T
        bare = ~np.isin(characters[y, x], marked)
        trail = next((trail for trail in TRAILS if not (characters == trail).any()), TRAILS[-1])
        characters[y[bare], x[bare]] = trail
    return _joined(characters)


def bare_text(picture: Picture, floor: Floor, grid: Grid | None, stops: Sequence[Cell]) -> str:
    """The board with its ends, if there are any, and no route."""
    board = _board(replace(picture, board=None), grid)
    assert grid is not None
    cells = grid.cells_under(floor, stops)
    return _joined(_with_ends(board, cells)[0] if stops else _characters(board))


def _with_ends(board: Board, stops: NDArray[np.intp]) -> tuple[NDArray[np.str_], list[str]]:
    """Its characters, and the letters among them that are marks."""
    characters, marked = _characters(board), [*"".join(board.marks), *"".join(board.marks).lower()]
    first, last = (tuple(at[::-1]) for at in _spots(board, stops[[0, -1]]).round().astype(int).tolist())
    if characters[first].upper() not in "SA" or characters[last].upper() not in "EGB":
        characters[np.isin(characters, marked)] = " "
        characters[last], characters[first], marked = "E", "S", ["S", "E"]
    return characters, marked


def filled_text(picture: Picture, floor: Floor) -> str:
    """The board as the automaton leaves it, with no ends. Openings survive, and so do the marks."""
    board = _board(picture, grid_of(floor, find_mesh(floor), thin_walls=_has_thin_walls(picture)))
    return _filled(board, [board.placement.cell(at) for points in board.marks.values() for at in points], ())


def _has_thin_walls(picture: Picture) -> bool:
    return bool(picture.board and picture.board.span)


def _board(picture: Picture, grid: Grid | None) -> Board:
    if grid is None:
        raise MazeError("only a maze on a square grid can be written as .txt, and this has none; try .svg")
    lattice = np.ascontiguousarray(grid.lattice)
    return picture.board or (Board.of_walls(lattice, {}) if grid.kind == "walls" else Board.of_tiles(lattice))


def _filled(board: Board, stops: Sequence[Cell], bridges: tuple[Bridge, ...]) -> str:
    characters = _characters(board)
    filled = board.cells & ~fill(np.ascontiguousarray(board.cells), stops, bridges, open_edge=True).survivors
    if board.span:  # All that lies between two posts is one cell.
        filled = filled.repeat(np.resize([1, board.span - 1], filled.shape[1]), axis=1)
    characters[filled] = board.wall
    return _joined(characters)


def _spots(board: Board, cells: NDArray[np.intp]) -> Points:
    """Column, row of the character at the middle of each cell."""
    return np.asarray(cells * (board.span, 2) + (board.span // 2, 1) if board.span else cells, float)


def _characters(board: Board) -> NDArray[np.str_]:
    return np.array(board.rows).view("U1").reshape(len(board.rows), -1)


def _joined(characters: NDArray[np.str_]) -> str:
    return "".join(f"{row}\n" for row in characters.view(f"U{characters.shape[1]}").ravel())


def _passed(route: Route) -> NDArray[np.intp]:
    """Column, row of each character that the route passes in the open."""
    stretches = (
        divided(line, np.ceil(abs(np.diff(line, axis=0)).max(axis=1))) for line in open_stretches(route)
    )
    return cells_at(np.vstack([route.points, *stretches]))
