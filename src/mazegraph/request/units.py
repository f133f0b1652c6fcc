"""Lengths in real units."""

import math
import re
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_NUMBER
from mazegraph.request.points import METRES, parse_line

_SPELLINGS = {
    "pixel": "px",
    "\N{MICRO SIGN}m": "um",
    "\N{GREEK SMALL LETTER MU}m": "um",
    "micron": "um",
    **{
        prefix + metre: symbol
        for prefix, symbol in (("", "m"), ("milli", "mm"), ("centi", "cm"), ("kilo", "km"))
        for metre in ("metre", "meter")
    },
    "yard": "yd",
    "inch": "in",
    "inche": "in",
    "foot": "ft",
    "feet": "ft",
}
_LENGTH = re.compile(r"((?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)\s*([^\W\d_]{1,20})?")


@dataclass(frozen=True)
class Scale:
    """How long a pixel is.

    >>> Scale.parse("0.05m").pixels("20cm")
    4.0
    >>> Scale.from_ruler("0,0,30,40,10m")
    Scale(per_pixel=0.2, unit='m')
    """

    per_pixel: float = 1.0
    unit: str = "px"

    def __post_init__(self) -> None:
        if not MAX_NUMBER**-2 <= self.per_pixel <= MAX_NUMBER:
            raise MazeError(
                f"a pixel cannot be {self.per_pixel:g} {self.unit} long: try a scale such as 0.05m"
            )

    @classmethod
    def parse(cls, text: str) -> "Scale":
        """From the length of one pixel, such as `0.05m` or `5 cm/px`."""
        return cls(*_real_length(re.sub(r"/\s*(px|pixel)\s*$", "", str(text))))

    @classmethod
    def from_ruler(cls, text: str) -> "Scale":
        """From two points in pixels and the real distance between them: `X,Y,X,Y,12m`."""
        if not isinstance(text, str) or text.count(",") != 4:
            raise MazeError(
                f"{reprlib.repr(text)} is not a ruler: give X,Y,X,Y,LENGTH, such as 10,20,250,20,12m"
            )
        line, _, length = text.rpartition(",")
        x0, y0, x1, y1 = parse_line(line)
        if (x0, y0) == (x1, y1):
            raise MazeError(f"the ruler starts and ends at {x0:g},{y0:g}: give two different points")
        size, unit = _real_length(length)
        return cls(size / math.hypot(x1 - x0, y1 - y0), unit)

    @property
    def is_real(self) -> bool:
        """Whether its unit is one of the world, and not the pixels of a picture or the steps of a text."""
        return self.unit not in ("px", "steps")

    @classmethod
    def of_spacing(cls, text: str) -> tuple["Scale", list[float]]:
        """The scale along x, and the side of a voxel along each axis in those pixels.

        >>> Scale.of_spacing("0.5um, 0.5um, 2um")[1], Scale.of_spacing("1,1,3")[1]
        ([1.0, 1.0, 4.0], [1.0, 1.0, 3.0])
        """
        parts = text.split(",")
        (first, unit), last = parse_length(parts[0]), parse_length(parts[-1])[1]
        if not first:
            raise MazeError(f"{reprlib.repr(text)} is not a spacing: no side can be 0")
        if (unit := unit or last) in (None, "px"):
            return cls(), [parse_length(part)[0] for part in parts]
        scale = cls(first, str(unit))
        return scale, [
            round(scale.pixels(part if parse_length(part)[1] else f"{part}{unit}"), 12) for part in parts
        ]

    def pixels(self, length: float | str) -> float:
        """A length in pixels. One with a unit needs a scale, and with a scale it needs a unit."""
        size, unit = parse_length(str(length))
        if unit is None and size and self.is_real:
            raise MazeError(f"with a scale, {size:g} needs its unit: give {size:g}{self.unit} or {size:g}px")
        if unit in (None, "px"):
            return size
        if unit == self.unit:
            return size / self.per_pixel
        if not self.is_real:
            advice = "add --scale or --ruler, or give it in pixels"
            raise MazeError(f"{size:g}{unit} needs a scale", advice, needs="scale")
        if unit not in METRES or self.unit not in METRES:
            raise MazeError(
                f"cannot convert {unit} to the scale's {self.unit}: give the length in {self.unit}"
            )
        return size * METRES[unit] / METRES[self.unit] / self.per_pixel


@dataclass(frozen=True)
class Size:
    """The real width and height of a rectangle.

    >>> Size.parse("2.88m, 216cm")
    Size(width=2.88, height=2.16, unit='m')
    """

    width: float
    height: float
    unit: str

    @classmethod
    def parse(cls, text: str | Sequence[str]) -> "Size":
        parts = re.split(r",|(?<=[a-z\s])x(?=[\s\d.])", text.lower()) if isinstance(text, str) else list(text)
        if len(parts) != 2:
            raise MazeError(f"{reprlib.repr(text)} is not a size: give WIDTH,HEIGHT, such as 2.88m,2.16m")
        (width, unit), (height, other) = (_real_length(str(part)) for part in parts)
        if not (width and height):
            raise MazeError(f"{reprlib.repr(text)} is not a size: neither side can be 0")
        return cls(width, round(Scale(1, unit).pixels(f"{height}{other}"), 12), unit)


def parse_length(text: str) -> tuple[float, str | None]:
    match = _LENGTH.fullmatch(text.strip().lower())
    if not match or float(match[1]) > MAX_NUMBER:
        raise MazeError(f"{reprlib.repr(text)} is not a length: give 0 or more, such as 12, 0.2m or 35cm")
    unit = match[2]
    return float(match[1]), unit and _SPELLINGS.get(unit.removesuffix("s"), unit)


def _real_length(text: str) -> tuple[float, str]:
    size, unit = parse_length(text)
    if unit in (None, "px"):
        raise MazeError(f"a scale needs a real unit: try {size:g}m or {size:g}cm")
    return size, str(unit)
