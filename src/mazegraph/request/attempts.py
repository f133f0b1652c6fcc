"""An attempt as people and programs write it down."""

import csv
import re
import reprlib
from os import PathLike

from mazegraph.errors import MazeError
from mazegraph.files import as_text, read_within, reading
from mazegraph.limits import MAX_ATTEMPT_BYTES
from mazegraph.request.points import parse_point

_WORDS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "↑": "U", "↓": "D", "←": "L", "→": "R"}
_WORDS |= {"NORTH": "N", "SOUTH": "S", "WEST": "W", "EAST": "E"}
UNREACHABLE = "unreachable"


def parse_moves(moves: str) -> str:
    """U, D, L and R alone, from those letters, the compass's, words or arrows, each perhaps with a count.

    >>> parse_moves("['up', 'Right'], r d ↓"), parse_moves("right 3, down 2"), parse_moves("N2E")
    ('URRDD', 'RRRDD', 'UUR')
    """
    too_many = MazeError(f"there are too many moves: the limit is {MAX_ATTEMPT_BYTES:,}")
    if len(moves) > MAX_ATTEMPT_BYTES:
        raise too_many
    if re.search(r"\d\W+\d|[-.]\d", moves):  # With the signs gone, 1.5 would be 15.
        raise MazeError(f"{reprlib.repr(moves)} has a count that is not one whole number: give such as R4D4")
    letters = re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], moves.upper())
    letters = re.sub(r"""[\s,;.:>'"()\[\]-]|[X*\xd7](?=\s*\d)""", "", letters)
    ways = "NSWE" if letters[:1] in ("N", "S", "W", "E") else "UDLR"
    if odd := re.search(rf"^\d|[^{ways}0-9]", letters):
        number = sum(map(str.isalpha, letters[: odd.start()])) + 1
        raise MazeError(f"move {number} is {odd[0]!r}: give U, D, L or R for each step, or such as R4D4")
    counts = [int(count[:9]) for count in re.findall(r"\d+", letters)]
    if sum(counts) > MAX_ATTEMPT_BYTES:
        raise too_many
    return re.sub(r"(\D)(\d+)", lambda run: run[1] * int(run[2][:9]), letters).translate(
        str.maketrans(ways, "UDLR")
    )


def read_path(path: str | PathLike[str]) -> list[tuple[float, float]]:
    """The points of a CSV file: its columns x and y, or else its first two."""
    with reading(path) as file:
        lines = as_text(read_within(file, MAX_ATTEMPT_BYTES, "an attempt")).splitlines()
        delimiter = next((sign for sign in ";\t," if any(sign in line for line in lines[:9])), " ")
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        points, x, y = list[tuple[float, float]](), 0, 1
        try:
            for row in ([field.strip().lower() for field in row] for row in table):
                if not points and {"x", "y"} <= set(row):
                    x, y = row.index("x"), row.index("y")
                elif any(row):
                    points.append(parse_point([row[x].replace(",", "."), row[y].replace(",", ".")]))
        except (MazeError, IndexError, csv.Error):
            line = reprlib.repr(lines[table.line_num - 1])
            raise MazeError(f"line {table.line_num}: {line} is not x,y in pixels") from None
        return points
