"""The data files of two other programs: the dead-end automaton's, and the mms micromouse simulator's."""

import re
import reprlib
from collections.abc import Sequence

import numpy as np

from mazegraph.picture.model import Board, Picture
from mazegraph.picture.text.lines import Line, by_character, check_size

_BOARD = re.compile(r"(board|screen)\s*([:=]\s*(#.*\w.*)?)?", re.IGNORECASE)
_SETTING = re.compile(r"([a-z][a-z _-]{0,40})[:=](.*)", re.IGNORECASE)
_KEYS = {
    "width": re.compile("^x$|width"),
    "height": re.compile("^y$|height"),
    "walls": re.compile("wall|border|char"),
}
_Settings = dict[str, Line]
"""The value of each key, with the number of its line."""
_CELL = re.compile(r"\s*\d{1,4}\s+\d{1,4}(?:\s+[01]){4}")
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The step in rows and columns to the north, east, south and west."""


def read_settings_and_board(lines: Sequence[Line]) -> Picture | None:
    """The automaton's: settings such as `width = 4`, then `board:` and the rows. None for any other text."""
    at = next((i for i, line in enumerate(lines) if _BOARD.fullmatch(line.text.strip())), None)
    if at is None:
        return None
    body = lines[at + 1 :]
    settings = _settings([*lines[:at], *body])
    walls = _walls(settings)
    height, width = _number(settings, "height"), _number(settings, "width")
    rows = _rows(body, walls, height, width)
    if not rows:
        raise lines[at].error("no rows follow: put the board on the lines below")
    check_size(rows, width or max(len(row.text) for row in rows), height or len(rows), lines[at])
    picture = by_character(rows, walls, width)
    if picture.pixels.all():
        raise rows[0].error(f"the board has no {reprlib.repr(walls)}: name its wall character, as in wall=*")
    return picture


def _setting(line: Line) -> tuple[str, Line] | None:
    if match := _SETTING.fullmatch(line.text.strip()):
        for key, pattern in _KEYS.items():
            if pattern.search(match[1].strip().lower()):
                value = re.split(r"\s#\s*\w\w", match[2].strip())[0]  # A comment may follow.
                return key, Line(line.number, value.strip())
    return None


def _settings(lines: Sequence[Line]) -> _Settings:
    return dict(filter(None, map(_setting, lines)))


def _number(settings: _Settings, key: str) -> int | None:
    if (value := settings.get(key)) is None:
        return None
    if not re.fullmatch(r"\d{1,9}", value.text) or int(value.text) == 0:
        raise value.error(f"the {key} must be a whole number above 0, not {reprlib.repr(value.text)}")
    return int(value.text)


def _walls(settings: _Settings) -> str:
    value = settings.get("walls", Line(0, "#"))
    if not value.text:
        raise value.error("no wall character is given: write, for example, wall=#")
    return "".join(value.text.split())


def _rows(body: Sequence[Line], walls: str, height: int | None, width: int | None) -> list[Line]:
    """The board's lines, without settings and comments. Blank lines count only if the height says so."""
    rows = [line for line in body if line.text and not _setting(line)]
    while len(rows) > (height or 0) and _is_comment(rows[-1].text, walls):
        rows.pop()
    if height and 0 < len(rows) < height:
        # Below the last wall, only a full row of spaces can be told from a board that was cut short.
        last = max([rows[-1], *(line for line in body if not line.text and line.typed == width)])
        with_open_rows = [line for line in body if line.number <= last.number and not _setting(line)]
        if len(with_open_rows) >= height and with_open_rows[-height].number <= rows[0].number:
            return with_open_rows[-height:]
    return rows


def _is_comment(text: str, walls: str) -> bool:
    """A comment and a row may both start with `#`, but a row has no words."""
    return text.startswith("#") and ("#" not in walls or re.search(r"[^\W\d_]{2}", text) is not None)


def read_wall_list(lines: Sequence[Line]) -> Picture | None:
    """A .num file of mms: a line `X Y N E S W` for each cell, with y up. None for any other text.

    >>> from mazegraph.picture.text.lines import numbered
    >>> read_wall_list(numbered("0 0 1 0 1 1\\n1 0 1 0 1 0\\n2 0 1 1 1 0")).board.rows[1]
    '|           |'
    """
    lines = [line for line in lines if line.text]
    if not lines or not all(_CELL.fullmatch(line.text) for line in lines):
        return None
    table = np.array([line.text.split() for line in lines], int)
    width, height = table[:, :2].max(axis=0) + 1
    if max(width, height) <= 2:  # These are tiles of 0 and 1.
        return None
    if len(np.unique(table[:, :2], axis=0)) != width * height or len(table) != width * height:
        raise lines[-1].error(f"a maze of {width} x {height} needs one line, X Y N E S W, for each cell")
    cells = np.ones((2 * height + 1, 2 * width + 1), bool)
    cells[::2, ::2] = False
    rows, columns = 2 * (height - table[:, 1]) - 1, 2 * table[:, 0] + 1
    for (down, across), walled in zip(SIDES, table[:, 2:].T > 0, strict=True):
        cells[rows[walled] + down, columns[walled] + across] = False
    return Picture.of(Board.of_walls(cells, {}))
