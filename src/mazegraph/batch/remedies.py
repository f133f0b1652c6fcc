"""A file of ends and corrections for single mazes of a book."""

import reprlib
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from mazegraph.errors import MazeError
from mazegraph.files import read_within, reading
from mazegraph.limits import MAX_EDITS_BYTES
from mazegraph.request import Edits
from mazegraph.request.edits import check_version, json_object

EXAMPLE = '{"mazes": [{"page": 7, "maze": 1, "start": [120, 45]}]}'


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
