"""The ends and the corrections, and the file that keeps them."""

import json
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any

from mazegraph.errors import MazeError
from mazegraph.files import read_within, reading, write_whole
from mazegraph.limits import MAX_EDITS_BYTES
from mazegraph.request.hints import Hints
from mazegraph.request.points import (
    Metres,
    Percent,
    Place,
    parse_corners,
    parse_field,
    parse_line,
    parse_place,
    parse_point,
)
from mazegraph.request.units import Scale, Size, parse_length

VERSION = 3
SINCE = {"hints": 2, "corners": 2, "size": 2, "accepted": 2, "reading": 3, "ends": 3, "clearance": 3}
"""The version that each later key needs. A file is written in the lowest that holds it."""
Point = tuple[float, float]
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
    hints: Hints | None = None
    corners: tuple[Point, ...] | None = None
    """Of something that is really a rectangle, clockwise from the top left."""
    size: str | None = None
    """WIDTH,HEIGHT between those corners, or the grid's."""
    accepted: tuple[Point, ...] = ()
    """The places of the doubts where the reading is right."""
    reading: str | None = None
    """The name of the reading that the walls, gaps and bridges were drawn on."""
    ends: tuple[Place, ...] = ()
    """In place of `end`: several, of which the nearest is taken."""
    clearance: str | float | None = None
    """How far to keep from the walls."""

    def __post_init__(self) -> None:
        for name, parse in _ONE.items():
            if getattr(self, name) is not None:
                object.__setattr__(self, name, parse_field(name, parse, getattr(self, name)))
        for name, parse in _MANY.items():
            values = () if getattr(self, name) is None else getattr(self, name)
            if isinstance(values, str | dict) or not isinstance(values, Iterable):
                raise MazeError(f"{name} must be a list, not {reprlib.repr(values)}")
            object.__setattr__(self, name, tuple(parse_field(name, parse, value) for value in values))
        if ends := (self.end, *self.ends)[self.end is None :]:  # One is always `end`, and several `ends`.
            object.__setattr__(self, "end", ends[0] if len(ends) == 1 else None)
            object.__setattr__(self, "ends", ends * (len(ends) > 1))

    @property
    def has_corrections(self) -> bool:
        return bool(self.walls or self.gaps or self.bridges)

    def merged(self, other: "Edits") -> "Edits":
        """Both together: the corrections of `other` follow these, and whatever else it sets wins."""
        one = {name: getattr(other, name) or getattr(self, name) for name in _ONE}
        many = {name: getattr(self, name) + getattr(other, name) for name in _MANY}
        if self.hints and other.hints:
            one["hints"] = self.hints.merged(other.hints)
        ended = other if other.end or other.ends else self
        one["end"], many["ends"] = ended.end, ended.ends
        return Edits(**one, **many)

    def as_dict(self) -> dict[str, Any]:
        """The keys that are set, with plain values."""
        content = vars(self) | {"hints": self.hints and self.hints.as_dict()}
        return {key: value for key, value in content.items() if value}

    def to_json(self) -> str:
        """The text of an edits file: a line for each key that is set."""
        content = self.as_dict()
        version = max((SINCE.get(key, 1) for key in content), default=1)
        lines = [f'  "{key}": {json.dumps(value)}' for key, value in {"version": version, **content}.items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "Edits":
        """Read the text of an edits file, or its bytes in UTF-8 or UTF-16."""
        content = json_object(text, "edits", '{"version": 1, "start": [12, 40]}')
        check_version(content.pop("version", VERSION))
        return cls.from_dict(content)

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> "Edits":
        """The reverse of `as_dict`."""
        return cls(**_only(content, cls, "edits have version, "))

    @classmethod
    def of(cls, given: "Edits | str | PathLike[str] | None") -> "Edits":
        """From what a caller may give for them."""
        return given if isinstance(given, Edits) else cls() if given is None else cls.load(given)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Edits":
        """Read an edits file."""
        with reading(path) as file:
            return cls.from_json(read_within(file, MAX_EDITS_BYTES, "an edits file"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write an edits file, whole or not at all."""
        write_whole(path, self.to_json())


def json_object(text: str | bytes, what: str, example: str) -> dict[str, Any]:
    """The object in a JSON text. `what` and an `example` of it go into any complaint."""
    try:
        content = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise MazeError(f"the {what} are not valid JSON: {error}") from None
    if not isinstance(content, dict):
        raise MazeError(f"the {what} must be a JSON object, such as {example}")
    return content


def _place(value: Any) -> Place:
    place = parse_place(value)
    return str(place) if isinstance(place, Percent | Metres) else place


def _ruler(text: str) -> str:
    Scale.from_ruler(text)
    return text.strip()


def _clearance(value: Any) -> str:
    parse_length(str(value))
    return str(value).strip()


def _hints(value: Any) -> Hints | None:
    if not isinstance(value, Hints | dict):
        raise MazeError(f'{reprlib.repr(value)} is not an object, such as {{"walls": "dark"}}')
    hints = value if isinstance(value, Hints) else Hints(**_only(value, Hints, "hints have "))
    return hints if hints.as_dict() else None


def _name(value: Any) -> str:
    if not isinstance(value, str):
        raise MazeError(f"{reprlib.repr(value)} is not the name of a reading")
    return value


def _size(value: Any) -> str:
    if not isinstance(value, str | list | tuple):
        raise MazeError(f"{reprlib.repr(value)} is not a size: give WIDTH,HEIGHT, such as 2.88m,2.16m")
    Size.parse(value)
    return value.strip() if isinstance(value, str) else ",".join(value)


def _only(content: dict[str, Any], kind: type, listing: str) -> dict[str, Any]:
    """`content`, unless it has a key that is no field of `kind`."""
    known = [field.name for field in fields(kind)]
    for key in content:
        if key not in known:
            raise MazeError(f"unknown key {reprlib.repr(key)}: {listing}{', '.join(known)}")
    return content


_ONE: dict[str, Callable[[Any], Any]] = {
    "start": _place,
    "end": _place,
    "ruler": _ruler,
    "hints": _hints,
    "corners": lambda value: tuple(parse_corners(value)),
    "size": _size,
    "reading": _name,
    "clearance": _clearance,
}
_MANY: dict[str, Callable[[Any], Any]] = {
    "via": _place,
    "ends": _place,
    "walls": parse_line,
    "gaps": parse_line,
    "bridges": parse_line,
    "accepted": parse_point,
}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps the last of two equal keys, which would silently lose corrections."""
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f"the key {reprlib.repr(key)} is given twice")
        content[key] = value
    return content


def check_version(version: Any) -> None:
    if isinstance(version, int) and version > VERSION:
        raise MazeError(
            f"the edits are version {version}, and this mazegraph reads up to {VERSION}: upgrade it"
        )
    if version not in (1, "1", 2, "2", 3, "3"):
        raise MazeError(f"the edits' version must be 1, 2 or 3, not {reprlib.repr(version)}")
