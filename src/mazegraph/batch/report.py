"""Rows as CSV, as JSON and as a table for the terminal, and a folder of their drawings."""

import csv
import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, fields
from functools import cache
from itertools import count, groupby
from os import PathLike
from pathlib import Path
from typing import Any

from mazegraph.batch.model import OVERLAY_SUFFIX, Row
from mazegraph.errors import MazeError
from mazegraph.files import write_whole
from mazegraph.output.formats import suffix_of

FORMATS = (".csv", ".json")
COLUMNS = tuple(field.name for field in fields(Row) if field.name not in ("route", "moves"))
"""Of the CSV. A route is too long for a cell."""
SHOWN = ("file", "page", "maze", "status", "unique", "decisions", "difficulty", "problems")
WORST_FIRST = ("error", "no-route", "uncertain", "skipped", "solved")
MOST_SOUND = 30
"""Rows without a problem that the table shows: more would push the problems off the screen."""
FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
"""A spreadsheet runs a cell that begins with one of these, in plain or full width."""
LONGEST_STEM = 48
"""Characters of an input's name that are kept. At four bytes each they still fit in a file's name."""


@contextmanager
def reporting(path: str | PathLike[str]) -> Iterator[Callable[[Row], None]]:
    """A function that adds a row to a .csv or .json file.

    An earlier report is left alone until there is a row to replace it with, or the work ends with none.
    """
    with ExitStack() as stack:
        opened = cache(lambda: stack.enter_context(_opened(path)))
        yield lambda row: opened()(row)
        opened()


@contextmanager
def _opened(path: str | PathLike[str]) -> Iterator[Callable[[Row], None]]:
    """The file is valid however the work ends."""
    with Path(path).open("w", buffering=1, encoding="utf-8", errors="backslashreplace", newline="") as file:
        if suffix_of(path) == ".csv":
            table = csv.writer(file)
            table.writerow(COLUMNS)
            yield lambda row: table.writerow(cell(getattr(row, column)) for column in COLUMNS)
            return
        separator = "\n"

        def add(row: Row) -> None:
            nonlocal separator
            text, separator = separator + json.dumps(asdict(row)), ",\n"
            file.write(text)

        file.write("[")
        try:
            yield add
        finally:
            file.write("\n]\n")


def cell(value: Any) -> str:
    """A value for a spreadsheet, which must take any text as text.

    >>> cell("=1+1.png"), cell(True), cell(None), cell(("no route", "second route"))
    ("'=1+1.png", 'true', '', 'no route; second route')
    """
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA) else text


def table(rows: Sequence[Row]) -> str:
    """The rows with the worst first, and as many of the sound ones as fit a screen."""
    troubled = sorted((row for row in rows if row.problems), key=lambda row: WORST_FIRST.index(row.status))
    sound = [row for row in rows if not row.problems]
    lines = [
        SHOWN,
        *([printable(getattr(row, name)) for name in SHOWN] for row in troubled + sound[:MOST_SOUND]),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    if len(sound) > MOST_SOUND:
        text.append(f"and {len(sound) - MOST_SOUND:,} more with no problem, which --report lists")
    return "\n".join(text)


def tally(rows: Sequence[Row]) -> str:
    """How many rows have each status.

    >>> tally([Row("a.png", 1, 1, "solved"), Row("b.png", problems=("the file is empty",))])
    '1 solved, 1 error; 1 with problems'
    """
    counts = Counter[str](row.status for row in rows)
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in WORST_FIRST[::-1] if counts[status])
    return f"{statuses}; {sum(bool(row.problems) for row in rows) or 'none'} with problems"


def page_list(numbers: Sequence[int]) -> str:
    """Rising numbers in words.

    >>> page_list([1]), page_list([1, 2, 3, 7])
    ('page 1', 'pages 1-3, 7')
    """
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}" + f"-{run[-1]}" * (len(run) > 1) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {listed}"


def reason(error: BaseException) -> str:
    """Why a worker's job failed."""
    if isinstance(error, MazeError):
        return str(error)
    if isinstance(error, BrokenExecutor):
        return "the worker died, perhaps for want of memory"
    if isinstance(error, MemoryError):
        return "ran out of memory; try fewer workers"
    return f"unexpected {type(error).__name__}: {error}"


def printable(value: Any) -> str:
    """On one line, and with no character that a terminal would obey."""
    if isinstance(value, tuple):
        value = (
            "; ".join(value) if all(isinstance(part, str) for part in value) else ",".join(map(str, value))
        )
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class Overlays:
    """Names each drawing after its file, page and place, and never as one of `inputs` or another drawing."""

    def __init__(self, folder: str | os.PathLike[str], inputs: Iterable[str]) -> None:
        self._folder = Path(folder)
        self._taken = {os.path.realpath(file).casefold() for file in inputs}
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MazeError(f"cannot make the folder {os.fspath(folder)!r}: {error.strerror}") from error

    def write(self, row: Row, drawing: bytes) -> str:
        """Write the drawing of a maze, and return its path."""
        name = f"{Path(row.file).stem[:LONGEST_STEM]}-p{row.page}-{row.maze}"
        paths = (self._folder / f"{name}{f'~{n}' * (n > 1)}{OVERLAY_SUFFIX}" for n in count(1))
        path = next(path for path in paths if os.path.realpath(path).casefold() not in self._taken)
        self._taken.add(os.path.realpath(path).casefold())
        write_whole(path, drawing)
        return str(path)
