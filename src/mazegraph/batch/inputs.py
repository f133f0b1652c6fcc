"""From the names of files and folders to pages, and the edits that a user keeps for their mazes."""

import os
import re
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from mazegraph.batch.model import OVERLAY_SUFFIX, Page
from mazegraph.errors import MazeError
from mazegraph.files import natural_order, read_within, reading
from mazegraph.limits import MAX_EDITS_BYTES, MAX_PAGES
from mazegraph.picture import is_pdf, page_count
from mazegraph.request import Edits
from mazegraph.request.edits import check_version, json_object

SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".heif", ".avif"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".pdf", ".svg", ".txt", ".maze"),
)
"""What is taken from a folder. A file that is named outright is read whatever it is called."""
EXAMPLE = '{"mazes": [{"page": 7, "maze": 1, "start": [120, 45]}]}'


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[str]:
    """The files named, with each folder replaced by the pictures, PDFs and texts at any depth within it."""
    files: list[str] = []
    for path in (os.fspath(given) for given in paths):
        found = sorted(_within(path), key=natural_order) if os.path.isdir(path) else [path]  # noqa: PTH112
        if not found:
            raise MazeError(f"the folder {path!r} holds no picture, PDF, SVG or text file")
        files += found
    return files


def pages_of(file: str) -> list[Page]:
    """Each page of a file, or one that says why it cannot be opened."""
    path = Path(file).absolute()
    try:
        if os.path.exists(file) and not path.is_file():  # noqa: PTH110 (it never raises)
            raise MazeError("not a file, or a folder that cannot be listed: save a pipe as a file first")
        count, pdf = page_count(file), is_pdf(file)
    except MazeError as error:
        return [Page(file, str(path), None, error=str(error).removeprefix(f"{file}: "))]
    return [Page(file, str(path), number, pdf) for number in range(1, count + 1)]


def page_numbers(pages: str | Iterable[int]) -> set[int]:
    """From a list, or from text as a printer's dialogue takes it.

    >>> sorted(page_numbers("2-3, 7"))
    [2, 3, 7]
    """
    numbers: set[int] = set()
    for part in (
        re.sub(r"\s*[-\u2013]\s*", "-", pages).replace(",", " ").split() if isinstance(pages, str) else pages
    ):
        found = re.fullmatch(r"([0-9]{1,9})(?:(-)([0-9]{0,9}))?", str(part))
        first, last = (
            (int(found[1]), int(found[3] or MAX_PAGES if found[2] else found[1])) if found else (0, 0)
        )
        if not 1 <= first <= last <= MAX_PAGES:
            raise MazeError(f"{reprlib.repr(part)} is not a range of pages: give such as 2-3,7 or 5-")
        numbers.update(range(first, last + 1))
    return numbers


def _within(folder: str) -> Iterator[str]:
    """Hidden files are left out, and links to folders. A folder that cannot be listed stands for itself."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not (name[0] == "." or name.endswith(OVERLAY_SUFFIX)):
                yield str(Path(parent, name))
    yield from (error.filename for error in closed)


@dataclass(frozen=True)
class Remedy:
    """What is to be done for one maze."""

    edits: Edits
    file: str | None = None
    """Its name, with or without its folder. None is any file."""
    page: int = 1
    maze: int = 1
    skip: bool = False

    def is_for(self, file: str) -> bool:
        return self.file is None or Path(self.file) in (Path(file), Path(Path(file).name))


def read_remedies(path: str | PathLike[str]) -> list[Remedy]:
    with reading(path) as file:
        content = json_object(read_within(file, MAX_EDITS_BYTES, "an edits file"), "edits of a book", EXAMPLE)
        check_version(content.pop("version", 1))
        if list(content) != ["mazes"] or not isinstance(content["mazes"], list):
            raise MazeError(f"the edits of a book are a list of mazes, such as {EXAMPLE}")
        remedies = list(map(_remedy, content["mazes"]))
        if len({(remedy.file, remedy.page, remedy.maze) for remedy in remedies}) < len(remedies):
            raise MazeError("one maze is listed twice: join the two")
        return remedies


def _remedy(entry: Any) -> Remedy:
    if not isinstance(entry, dict):
        raise MazeError(f"{reprlib.repr(entry)} is not a maze's edits: write them as in {EXAMPLE}")
    check_version(entry.pop("version", 1))
    kinds = {
        "file": (str, "a name"),
        "page": (int, "a number"),
        "maze": (int, "a number"),
        "skip": (bool, "true"),
    }
    place = {key: entry.pop(key) for key in kinds if key in entry}
    for key, value in place.items():
        if type(value) is not kinds[key][0] or (type(value) is int and value < 1):
            raise MazeError(f"{key} must be {kinds[key][1]}, not {reprlib.repr(value)}")
    return Remedy(Edits.from_dict(entry), **place)
