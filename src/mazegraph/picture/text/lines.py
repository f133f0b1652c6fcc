"""What the grammars share: numbered lines, and a board as an array of characters."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegraph.errors import MazeError
from mazegraph.geometry import Mask, Point
from mazegraph.limits import MAX_MARKS, MAX_TEXT_BYTES, MAX_TEXT_LINES
from mazegraph.picture.model import Board, Picture

MARKS = "SEGAB"

_PLAIN = {0xA0: " ", 0x3000: " ", 0xFE0F: ""} | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
"""Hard and wide spaces, the mark that makes a sign an emoji, and the wide forms of ASCII."""
_WORD = re.compile(r"[^\W\d_]{3,}")
_DIGITS = re.compile(r"(?:\b[01][,;\s]{1,3}){2}[01]\b")


class Line(NamedTuple):
    """A line of the file without its trailing spaces, and its number from 1."""

    number: int
    text: str
    typed: int = 0
    """Its length with the trailing spaces."""

    def error(self, problem: str) -> MazeError:
        return MazeError(f"line {self.number}: {problem}")


def numbered(text: str) -> list[Line]:
    """Every line, blank ones too."""
    if max(text.count("\n"), text.count("\r")) > MAX_TEXT_LINES:
        raise MazeError(f"the text is too long for a maze: the limit is {MAX_TEXT_LINES:,} lines")
    # DOS ends a file with Ctrl-Z.
    text = text.rstrip("\x1a") if text.isascii() else text.rstrip("\x1a").translate(_PLAIN)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [Line(number, line.rstrip(), len(line)) for number, line in enumerate(lines, 1)]


def drawing(lines: Iterable[Line]) -> list[Line]:
    """Without blank lines, or titles and comments above and below."""
    lines = [line for line in lines if line.text]
    drawn = [i for i, line in enumerate(lines) if not _is_caption(line.text.strip())]
    return lines[drawn[0] : drawn[-1] + 1] if drawn else []


def dedented(lines: Sequence[Line]) -> list[Line]:
    """Without a margin on the left, which would be a corridor round the outside."""
    margin = min(len(line.text) - len(line.text.lstrip()) for line in lines)
    return [Line(line.number, line.text[margin:], line.typed - margin) for line in lines]


def check_size(rows: Sequence[Line], width: int, height: int, header: Line) -> None:
    """Hold a board to the size that its header states."""
    if len(rows) > height:
        raise rows[height].error(f"the board has {len(rows)} rows, but its header gives a height of {height}")
    if len(rows) < height:
        last = rows[-1] if rows else header
        raise last.error(f"the board ends after {len(rows)} rows, but its header gives a height of {height}")
    widest = max(row.typed for row in rows)
    # A row may fall short only by having lost its trailing spaces, which a board of dots never had.
    dotted = any("." in row.text for row in rows) and not any(" " in row.text for row in rows)
    for row in rows:
        if len(row.text) > width or (len(row.text) < width and (dotted or widest < width)):
            raise row.error(f"the row has {len(row.text)} characters, but the board has a width of {width}")


def padded(lines: Sequence[Line], width: int | None = None) -> tuple[str, ...]:
    """The rows, with the trailing spaces that editors strip."""
    width = width or max(len(line.text) for line in lines)
    if width * len(lines) > MAX_TEXT_BYTES:
        raise MazeError(
            f"a board of {width} x {len(lines)} is too large: the limit is {MAX_TEXT_BYTES:,} characters"
        )
    for line in lines:
        if "\t" in line.text:
            raise line.error("a tab has no fixed width: replace it with spaces")
    return tuple(line.text.ljust(width) for line in lines)


def holding(rows: Sequence[str], characters: str) -> Mask:
    """True wherever one of `characters` stands."""
    codes = _codes("".join(rows)).reshape(len(rows), -1)
    wanted = np.zeros(0x110000, bool)
    wanted[_codes(characters)] = True
    return np.asarray(wanted[codes])


def marks(rows: Sequence[str], walls: str) -> dict[str, tuple[Point, ...]]:
    """Column, row of each mark, in either case, unless that letter is a wall."""
    letters = [letter for letter in MARKS + MARKS.lower() if letter not in walls]
    if sum(map("".join(rows).count, letters)) > MAX_MARKS:
        raise MazeError(f"the board has too many marks (S, E, G, A or B): the limit is {MAX_MARKS:,}")
    found: dict[str, list[Point]] = {}
    for y, row in enumerate(rows):
        for letter in (letter for letter in letters if letter in row):
            found.setdefault(letter.upper(), []).extend(
                (float(match.start()), float(y)) for match in re.finditer(letter, row)
            )
    return {letter: tuple(points) for letter, points in found.items()}


def by_character(lines: Sequence[Line], walls: str, width: int | None = None) -> Picture:
    """The maze in which each character is a cell."""
    rows = padded(lines, width)
    floor = ~holding(rows, walls)
    return Picture.of(Board(rows, walls[0], floor, marks(rows, walls)))


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _is_caption(text: str) -> bool:
    """Words, a code fence or a table's empty row. A row with a slip in it is reported, never dropped."""
    walled = text[0] == text[-1] and text[0] in "#|"
    if text.startswith("```") or not text.strip(",;"):
        return True
    return not walled and not _DIGITS.search(text) and any(map(_is_word, _WORD.findall(text.lower())))


def _is_word(letters: str) -> bool:
    """As against a run of tiles, which has a letter for wall, one for floor, and perhaps a mark."""
    kinds = len(set(letters) - set(MARKS.lower()))
    return letters not in ("true", "false") and (
        kinds > 2 or (kinds > 0 and len(set(letters)) >= 0.75 * len(letters))
    )
