"""The ends and the corrections, and the file that keeps them."""

import json
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from os import PathLike
from typing import Any

from mazegraph.errors import MazeError
from mazegraph.files import read_within, reading, write_whole
from mazegraph.limits import MAX_EDITS_BYTES
from mazegraph.request.points import Metres, Percent, Place, parse_field, parse_line, parse_place
from mazegraph.request.units import Scale

VERSION = 1
Line = tuple[float, float, float, float]
"""x, y, x, y in picture pixels."""


@dataclass(frozen=True)
class Edits:
    """What a user adds to a picture. Text and lists are accepted, and stored as tuples.

    >>> Edits(start="Top Left", walls=["1,2,3,4"]).merged(Edits(end=[5, 6])).to_json().splitlines()
    ['{', '  "version": 1,', '  "start": "top-left",', '  "end": [5.0, 6.0],', \
'  "walls": [[1.0, 2.0, 3.0, 4.0]]', '}']
    """

    start: Place | None = None
    end: Place | None = None
    via: tuple[Place, ...] = ()
    """Checkpoints, in the order that they are visited."""
    walls: tuple[Line, ...] = ()
    gaps: tuple[Line, ...] = ()
    bridges: tuple[Line, ...] = ()
    ruler: str | None = None
    """X,Y,X,Y,LENGTH: two points and the real distance between them."""

    def __post_init__(self) -> None:
        for name, parse in _ONE.items():
            if getattr(self, name) is not None:
                object.__setattr__(self, name, parse_field(name, parse, getattr(self, name)))
        for name, parse in _MANY.items():
            values = () if getattr(self, name) is None else getattr(self, name)
            if isinstance(values, str | dict) or not isinstance(values, Iterable):
                raise MazeError(f"{name} must be a list, not {reprlib.repr(values)}")
            object.__setattr__(self, name, tuple(parse_field(name, parse, value) for value in values))

    def merged(self, other: "Edits") -> "Edits":
        """Both together: the ends and ruler of `other` win, and its lists follow these."""
        one = {name: getattr(other, name) or getattr(self, name) for name in _ONE}
        many = {name: getattr(self, name) + getattr(other, name) for name in _MANY}
        return Edits(**one, **many)

    def to_json(self) -> str:
        """The text of an edits file: a line for each key that is set."""
        content = {"version": VERSION, **asdict(self)}
        lines = [f'  "{key}": {json.dumps(value)}' for key, value in content.items() if value]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "Edits":
        """Read the text of an edits file, or its bytes in UTF-8 or UTF-16."""
        try:
            content = json.loads(text, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise MazeError(f"the edits are not valid JSON: {error}") from None
        if not isinstance(content, dict):
            raise MazeError('the edits must be a JSON object, such as {"version": 1, "start": [12, 40]}')
        _check_version(content.pop("version", VERSION))
        known = [field.name for field in fields(cls)]
        for key in content:
            if key not in known:
                raise MazeError(f"unknown key {reprlib.repr(key)}: edits have version, {', '.join(known)}")
        return cls(**content)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Edits":
        """Read an edits file."""
        with reading(path) as file:
            return cls.from_json(read_within(file, MAX_EDITS_BYTES, "an edits file"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write an edits file, whole or not at all."""
        write_whole(path, self.to_json())


def _place(value: Any) -> Place:
    place = parse_place(value)
    return str(place) if isinstance(place, Percent | Metres) else place


def _ruler(text: str) -> str:
    Scale.from_ruler(text)
    return text.strip()


_ONE: dict[str, Callable[[Any], Any]] = {"start": _place, "end": _place, "ruler": _ruler}
_MANY: dict[str, Callable[[Any], Any]] = {
    "via": _place,
    "walls": parse_line,
    "gaps": parse_line,
    "bridges": parse_line,
}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps the last of two equal keys, which would silently lose corrections."""
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f"the key {reprlib.repr(key)} is given twice")
        content[key] = value
    return content


def _check_version(version: Any) -> None:
    if isinstance(version, int) and version > VERSION:
        raise MazeError(f"the edits are version {version}, and this mazegraph reads {VERSION}: upgrade it")
    if version not in (VERSION, str(VERSION)):
        raise MazeError(f"the edits' version must be {VERSION}, not {reprlib.repr(version)}")
