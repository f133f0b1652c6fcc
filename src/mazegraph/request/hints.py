"""Help for reading a picture that cannot be read unaided."""

import reprlib
from dataclasses import dataclass
from typing import Any, Literal

from mazegraph.errors import MazeError
from mazegraph.request.points import parse_field, parse_line, parse_numbers, parse_point


@dataclass(frozen=True)
class Hints:
    """What the user knows of the picture. Positions are x, y in pixels.

    >>> Hints(crop="90,80,10,20").crop
    (10.0, 20.0, 90.0, 80.0)
    """

    walls: Literal["dark", "light"] | None = None
    """In a text of digits, 0 is dark and 1 is light. Either digit may be given."""
    threshold: float | None = None
    """The grey level, 0 to 255, that parts walls from floor."""
    floor: tuple[float, float] | None = None
    """A point that shows the floor's colour."""
    wall_colour: tuple[float, float] | None = None
    """A point that shows the walls' colour."""
    crop: tuple[float, float, float, float] | None = None
    """x0, y0, x1, y1 of the part that holds the maze."""

    def __post_init__(self) -> None:
        for name, parse in _PARSERS.items():
            if getattr(self, name) is not None:
                object.__setattr__(self, name, parse_field(name, parse, getattr(self, name)))

    def merged(self, other: "Hints") -> "Hints":
        """Both together, where those of `other` win."""
        return Hints(**self.as_dict() | other.as_dict())

    def as_dict(self) -> dict[str, Any]:
        """Those that are set."""
        return {name: value for name, value in vars(self).items() if value is not None}


def _walls(value: Any) -> str:
    shade = str(value).lower()
    if (shade := {"0": "dark", "1": "light"}.get(shade, shade)) not in ("dark", "light"):
        raise MazeError(f"{reprlib.repr(value)} is neither dark nor light, nor the digit 0 or 1")
    return shade


def _threshold(value: Any) -> float:
    (level,) = parse_numbers(str(value), 1)
    if not 0 <= level <= 255:
        raise MazeError(f"{level:g} is not a grey level: give 0 to 255")
    if 0 < level < 1:
        raise MazeError(f"grey levels run from 0 to 255, so {level:g} is black: try {level * 255:.0f}")
    return level


def _crop(value: Any) -> tuple[float, float, float, float]:
    x0, y0, x1, y1 = parse_line(value)
    if x0 == x1 or y0 == y1:
        raise MazeError(f"{x0:g},{y0:g},{x1:g},{y1:g} is empty: give two opposite corners, X0,Y0,X1,Y1")
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


_PARSERS = {
    "walls": _walls,
    "threshold": _threshold,
    "floor": parse_point,
    "wall_colour": parse_point,
    "crop": _crop,
}
