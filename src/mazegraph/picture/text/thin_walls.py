"""Texts whose walls are strokes between cells: posts and dashes, box drawing, or underscores and bars."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask
from mazegraph.picture.model import Board, Picture
from mazegraph.picture.text.lines import Line, dedented, drawing, holding, marks, padded

POSTS = "oO+"

_TOP = re.compile(rf"([{POSTS}][^{POSTS}]{{1,7}})[{POSTS}]")
_BOXES = {letter: set(unicodedata.name(letter).split()) for letter in map(chr, range(0x2500, 0x2580))}
_LEFT, _RIGHT, _UP, _DOWN = (
    plain + "".join(letter for letter, name in _BOXES.items() if name & words and "DIAGONAL" not in name)
    for plain, words in (
        ("-=", {"LEFT", "HORIZONTAL"}),
        ("-=", {"RIGHT", "HORIZONTAL"}),
        ("|", {"UP", "VERTICAL"}),
        ("|", {"DOWN", "VERTICAL"}),
    )
)
"""The characters that have an arm each way. Unicode names the arms of those that draw boxes."""
_STROKES = _LEFT + _RIGHT + _UP + _DOWN + "_"


def read(lines: Sequence[Line]) -> Picture | None:
    """The maze, or None if the text is not drawn in strokes."""
    lines = drawing(lines)
    text = "".join(line.text for line in lines)
    if lines and (top := _TOP.match(lines[0].text.strip())) and "-" in text:
        lines = _with_open_rows(dedented(lines))
        rows = padded(lines)
        _check(lines, len(top[1]))
        board = _board(rows, len(top[1]), 2)
        return Picture.of(Board(rows, "#", board.cells, board.marks, len(top[1])))
    letters = set(text) - {" "}
    if letters.isdisjoint(_UP + _DOWN) or letters.isdisjoint(_LEFT + _RIGHT + "_") or "#" in letters:
        return None
    if sum(map(text.count, letters & set(_STROKES + POSTS))) < 0.8 * (len(text) - text.count(" ")):
        return None
    rows = padded(dedented(lines))
    if "_" in letters:
        rows = _lowered(rows)
    across = np.asarray(holding(rows, _UP + _DOWN + "+").any(axis=0))
    down = np.asarray(holding(rows, _LEFT + _RIGHT + "+").any(axis=1))
    if not (across[0] and across[-1] and down[0] and down[-1] and min(len(across), len(down)) > 1):
        raise lines[-1].error("the maze is cut short, or lacks an outer wall")
    boxed = letters.isdisjoint("-=|_+")
    wide = _period(across, holding(rows, _RIGHT), holding(rows, _LEFT), boxed)
    high = _period(down, holding(rows, _DOWN).T, holding(rows, _UP).T, boxed)
    return Picture.of(_board(rows, wide, high, boxed))


def _lowered(rows: Sequence[str]) -> tuple[str, ...]:
    """An underscore is the wall below its cell, so each row becomes a row of cells and a row of walls."""
    halves = [
        half for row in rows for half in (row.replace("_", " "), re.sub("[^_]", " ", row).replace("_", "-"))
    ]
    width = max(row.rfind("|") for row in rows) + 1
    return tuple(half[:width] for half in halves[1:])


def _period(crossed: Mask, onward: Mask, backward: Mask, boxed: bool) -> int:
    """The widest spacing of posts at which every crosswise line is at one, and every stroke ends at one."""
    widest = int(np.gcd.reduce(np.flatnonzero(crossed))) or 1
    for span in (span for span in range(widest, 1, -1) if widest % span == 0):
        between = (onward | backward)[:, :-1].reshape(len(onward), -1, span)[..., 1:]
        # In box drawing, a stroke that reaches a post gives that post an arm.
        met = onward[:, :-1:span] & backward[:, span::span] | (span > 2 or not boxed)
        if (between == between[..., :1]).all() and (met | ~between[..., 0]).all():
            return span
    return 1


def _board(rows: Sequence[str], across: int, down: int, boxed: bool = False) -> Board:
    """Posts stand every `across` characters and `down` rows. Any stroke between two of them is a wall."""
    flat = _walls(holding(rows, _RIGHT)[::down], holding(rows, _LEFT)[::down], across, boxed)
    upright = _walls(holding(rows, _DOWN)[:, ::across].T, holding(rows, _UP)[:, ::across].T, down, boxed).T
    cells = np.zeros((2 * len(flat) - 1, 2 * upright.shape[1] - 1), bool)
    cells[1::2, 1::2], cells[::2, 1::2], cells[1::2, ::2] = True, ~flat, ~upright
    last = flat.shape[1] - 1, len(upright) - 1
    placed = {
        letter: tuple((min(x // across, last[0]), min(y // down, last[1])) for x, y in points)
        for letter, points in marks(rows, "").items()
    }
    return Board.of_walls(cells, placed)


def _walls(onward: Mask, backward: Mask, span: int, boxed: bool) -> NDArray[np.bool_]:
    """Along each row, whether the posts that are `span` apart are joined."""
    if span == 1:  # A wall's tip is often drawn with a whole stroke, so one arm alone shows nothing.
        return np.asarray(onward[:, :-1] & backward[:, 1:] if boxed else onward[:, :-1] | backward[:, 1:])
    return np.asarray((onward | backward)[:, :-1].reshape(len(onward), -1, span)[..., 1:].any(axis=2))


def _is_posts(line: Line) -> bool:
    return line.text.startswith(tuple(POSTS))


def _with_open_rows(lines: Sequence[Line]) -> list[Line]:
    """A row of cells with no upright wall is blank, and was dropped with the other blank lines."""
    whole = [lines[0]]
    for line in lines[1:]:
        if _is_posts(line) and _is_posts(whole[-1]):
            if line.number == whole[-1].number + 1:
                raise line.error("two rows of posts follow one another: a row of cells is missing")
            whole.append(Line(line.number - 1, ""))
        whole.append(line)
    return whole


def _check(lines: Sequence[Line], span: int) -> None:
    width = len(lines[0].text)
    for i, line in enumerate(lines):
        joints = line.text[::span]
        if i % 2 == 0:
            if len(line.text) != width or width % span != 1 or joints.strip(POSTS):
                raise line.error(f"expected a post every {span} characters, as far as the first row's last")
        elif len(line.text) > width or line.text.count("|") != joints.count("|") or _is_posts(line):
            raise line.error(f"the walls (|) must stand under the posts, every {span} characters")
    if len(lines) % 2 == 0 or len(lines) == 1:
        raise lines[-1].error("the maze is cut short: it must end with a row of cells and a row of posts")
