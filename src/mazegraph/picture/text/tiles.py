"""Texts in which each symbol is a tile of wall or floor, however the symbols are parted or repeated."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.geometry import Point
from mazegraph.picture.model import Picture
from mazegraph.picture.text.lines import (
    MARKS,
    Line,
    by_character,
    check_size,
    dedented,
    drawing,
    holding,
    padded,
)
from mazegraph.picture.text.symbols import walls_among

_SIZES = re.compile(r"(\d{1,9})[\s,;xX]+(\d{1,9})")
_MOVING_AI = re.compile(r"type \w+ (?:height (\d{1,9}) width (\d{1,9})|width (\d{1,9}) height (\d{1,9})) map")
_ROW = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_FIELD = re.compile(r"[,;\t]")
_DECIMALS = re.compile(r"(?<=[01])(?<![\w.].)(?:\.0+(?:e[+-]0+)?|e[+-]0+)(?![\w.])", re.IGNORECASE)
_VALUES = {"true": "1", "false": "0", "1.": "1", "0.": "0", "": " "}
_PRINTED = "#\N{FULL BLOCK}"
"""A board with these walls is printed as it was typed, and any other with the first."""


def read(lines: Sequence[Line], walls: str | None, ends: Sequence[Point]) -> Picture:
    """The maze. This is the last grammar tried, so any other text is an error."""
    if picture := _moving_ai(lines):
        return picture
    lines = [_with_whole_numbers(line) if ".0" in line.text or "+0" in line.text else line for line in lines]
    rows = _listed(lines) or drawing(lines)
    sizes = _SIZES.fullmatch(rows[0].text.strip()) if rows else None
    if sizes and max(map(int, sizes.groups())) < 2:  # It is a row of two digits.
        sizes = None
    header = rows.pop(0) if sizes else None
    rows = [_unparted(row) for row in drawing(rows)] if _are_parted(drawing(rows)) else drawing(rows)
    if len(rows) < 2:
        raise not_a_maze()
    rows = _once_each(dedented(rows))
    width = None
    if sizes and header:
        height, width = int(sizes[1]), int(sizes[2])
        # Programs write the two in either order.
        if height != len(rows) and (width == len(rows) or height == len(rows[0].text)):
            height, width = width, height
        check_size(rows, width, height, header)
    if not (solid := walls_among(rows, walls or _digit_beside(rows, ends))):
        raise not_a_maze()
    if not set(solid) <= set(_PRINTED):
        rows = _respelt(rows, solid, width)
        solid = _PRINTED[0]
    return by_character(rows, solid, width)


def not_a_maze() -> MazeError:
    return MazeError(
        "not a picture or a text maze: a text maze has rows of # for walls and spaces or dots for floor, "
        "or of 1 and 0, or walls drawn in lines, or a header that ends with board="
    )


def _digit_beside(rows: Sequence[Line], ends: Sequence[Point]) -> str | None:
    """The hint that makes floor of the digit that two or more `ends` all stand on."""
    under = {
        rows[round(y)].text[round(x) :][:1] if 0 <= round(y) < len(rows) and x >= 0 else "" for x, y in ends
    }
    return {"0": "light", "1": "dark"}.get(under.pop()) if len(ends) > 1 and len(under) == 1 else None


def _moving_ai(lines: Sequence[Line]) -> Picture | None:
    """A map of the Moving AI benchmarks, in which G is ground and S is swamp that can be crossed."""
    lines = [line for line in lines if line.text]
    header = _MOVING_AI.fullmatch(" ".join(" ".join(line.text[:40] for line in lines[:4]).lower().split()))
    if not header:
        return None
    height, width = int(header[1] or header[4]), int(header[2] or header[3])
    check_size(lines[4:], width, height, lines[3])
    rows = [line._replace(text=re.sub("[.GS]", " ", re.sub("[^.GS]", "#", line.text))) for line in lines[4:]]
    return by_character(rows, "#", width)


def _with_whole_numbers(line: Line) -> Line:
    """1 for 1.00 or 1.0e+00."""
    text = _DECIMALS.sub("", line.text)
    return Line(line.number, text, line.typed - len(line.text) + len(text))


def _listed(lines: Sequence[Line]) -> list[Line]:
    """The rows of a nested list, or of a list of strings, as a program would write them; or nothing."""
    text = "\n".join(line.text for line in lines)
    if not (opening := re.search(r"[\[({]\s*[\[({\"']", text)):
        return []
    rows, number, counted = [], 1, 0
    quoted = opening[0][-1] in "\"'" and len(re.findall(r"[\[({]", text[opening.start() :])) == 1
    for found in (re.compile(r"[\"'](.*?)[\"']") if quoted else _ROW).finditer(text, opening.start()):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        fields = re.findall(r"\"[^\"]*\"|'[^']*'|[^\s,;]+", found[1])
        row = found[1] if quoted else "".join(map(_symbol, fields))
        rows.append(Line(number, row, len(row)))
    return rows


def _are_parted(rows: Sequence[Line]) -> bool:
    return bool(rows) and all(_FIELD.search(row.text.strip()) for row in rows)


def _unparted(row: Line) -> Line:
    """A row of a table, with a character for each field."""
    fields = [_symbol(field.strip()) for field in _FIELD.split(row.text.rstrip(",;"))]
    if odd := next((field for field in fields if len(field) > 1), None):
        raise row.error(
            f"{odd[:20]!r} is no tile: a field holds one character, such as 1 for wall or 0 for floor"
        )
    return Line(row.number, "".join(fields), len(fields))


def _symbol(field: str) -> str:
    bare = field.strip("\"'")
    return _VALUES.get(bare.lower(), bare)


def _once_each(rows: Sequence[Line]) -> list[Line]:
    """With one character for each tile, where tiles are spaced out, or are drawn several characters wide."""
    whole = padded(rows)
    blank, codes = holding(whole, " "), np.array(whole).view(np.uint32).reshape(len(whole), -1)
    codes[holding(whole, " ." + MARKS + MARKS.lower())] = 0
    for step in 3, 2:
        if blank.shape[1] <= 2 * step:
            continue
        later = np.arange(blank.shape[1]) % step > 0
        spaced = blank[:, later].all() and (~blank[:, :-step:step] & ~blank[:, step::step]).any()
        alike = codes[:, 1:] == codes[:, :-1]
        # Tiles that are as many rows high as they are characters wide make a large maze, not a wide one.
        square = len(whole) % step == 0 and all(row == whole[y - y % step] for y, row in enumerate(whole))
        if spaced or (alike[:, later[1:]].all() and blank.shape[1] % step == 0 and not square):
            return [_every(row, step) for row in rows]
    return list(rows)


def _every(row: Line, step: int) -> Line:
    """A mark may stand in any of its tile's characters."""
    tiles = list(row.text[::step])
    for mark in re.finditer(f"[{MARKS}]", row.text, re.IGNORECASE):
        tiles[mark.start() // step] = mark[0]
    return Line(row.number, "".join(tiles), -(-row.typed // step))


def _respelt(rows: Sequence[Line], walls: str, width: int | None) -> list[Line]:
    used = Counter("".join(row.text for row in rows))
    usual = width or Counter(len(row.text) for row in rows).most_common(1)[0][0]
    for row in (
        rows if " " not in used else ()
    ):  # No row can have lost trailing spaces, so a short one is a slip.
        if len(row.text) != usual:
            raise row.error(f"the row has {len(row.text)} tiles, and the others {usual}")
    table = {ord(s): _PRINTED[0] if s in walls else s if s.upper() in MARKS else " " for s in used}
    return [row._replace(text=row.text.translate(table)) for row in rows]
