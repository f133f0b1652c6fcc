"""Positions as people give them: `120,45`, `10%,90%`, `-2m,0.5m`, `top-left` or `red`."""

import re
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_NUMBER

Place = tuple[float, float] | str

PLACES = {
    "top-left": (0.0, 0.0),
    "top": (0.5, 0.0),
    "top-right": (1.0, 0.0),
    "left": (0.0, 0.5),
    "centre": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom-left": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottom-right": (1.0, 1.0),
}
"""Each named place, as fractions of a box's width and height."""
COLOURS = {
    "red": 0.0,
    "orange": 30.0,
    "yellow": 55.0,
    "green": 120.0,
    "cyan": 180.0,
    "blue": 225.0,
    "purple": 280.0,
    "magenta": 305.0,
    "pink": 335.0,
}
"""The hue of each marker colour, in degrees."""
HEADINGS = {"up": 270, "down": 90, "left": 180, "right": 0}
METRES = {
    "nm": 1e-9,
    "um": 1e-6,
    "mm": 1e-3,
    "cm": 1e-2,
    "m": 1.0,
    "km": 1e3,
    "in": 0.0254,
    "ft": 0.3048,
    "yd": 0.9144,
}
"""The units that convert into one another. Any other word is a unit too, but converts only to itself."""

_MEASURE = rf"\s*([-+]?[\d.]{{1,30}}(?:e[-+]?\d+)?)\s*({'|'.join(METRES)})\s*"
_MEASURED = re.compile(rf"\s*[(\[]?{_MEASURE},{_MEASURE}[)\]]?\s*")
_SYNONYMS = {"center": "centre", "middle": "centre", "upper": "top", "lower": "bottom", "violet": "purple"}
_NAMES = {frozenset(name.split("-")): name for name in (*PLACES, *COLOURS)}
_SHAPES = {
    1: "a number",
    2: "X,Y, such as 120,45",
    4: "X,Y,X,Y, such as 120,45,160,45",
    8: "X,Y of four corners, clockwise from the top left",
}


@dataclass(frozen=True)
class Percent:
    """A position as percentages of the picture: 0 is its first pixel and 100 its last.

    >>> Percent(50, 100).of((201, 81))
    (100.0, 80.0)
    """

    x: float
    y: float

    def of(self, size: tuple[int, int]) -> tuple[float, float]:
        """x, y in pixels of a picture of this width and height."""
        return self.x * (size[0] - 1) / 100, self.y * (size[1] - 1) / 100

    def __str__(self) -> str:
        return f"{self.x:.15g}%,{self.y:.15g}%"


@dataclass(frozen=True)
class Metres:
    """A position in the frame of a robot's map."""

    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:.15g}m,{self.y:.15g}m"


def parse_place(value: Place) -> tuple[float, float] | Percent | Metres | str:
    """x, y in pixels, a `Percent`, `Metres`, a key of `PLACES` or `COLOURS`, or a candidate's number.

    >>> parse_place("120, 45"), parse_place("10%,90%"), parse_place("Lower Left")
    ((120.0, 45.0), Percent(x=10.0, y=90.0), 'bottom-left')
    >>> parse_place("-2m, 50cm")
    Metres(x=-2.0, y=0.5)
    """
    if re.fullmatch(r"\s*#?[1-9]\d?\s*", str(value)):
        return str(value).strip().lstrip("#")
    if isinstance(value, str) and (name := _named(value)):
        return name
    if isinstance(value, str) and (measured := _MEASURED.fullmatch(value.lower())):
        x, y = parse_numbers(measured.group(1, 3), 2)
        return Metres(x * METRES[measured[2]], y * METRES[measured[4]])
    try:
        if isinstance(value, str) and re.fullmatch(r"[^%,]+%\s*,[^%,]+%[\s)\]]*", value):
            percent = Percent(*parse_numbers(value.replace("%", ""), 2))
        else:
            return parse_point(value)
    except MazeError:
        raise MazeError(
            f"{reprlib.repr(value)} is not a point: give X,Y in pixels (120,45), two percentages (10%,90%), "
            "metres on a map (-2m,0.5m), a place (top, bottom-left, centre) or a marker's colour (red)"
        ) from None
    if not (0 <= percent.x <= 100 and 0 <= percent.y <= 100):
        raise MazeError(f"{percent} is off the picture: percentages run from 0 to 100")
    return percent


def parse_heading(value: str | float) -> float:
    """Degrees clockwise from the right, from a number or a word.

    >>> parse_heading("Up"), parse_heading("45°")
    (270.0, 45.0)
    """
    text = str(value).strip().lower().removesuffix("°").removesuffix("deg")
    try:
        return parse_numbers([HEADINGS.get(text, text)], 1)[0]
    except MazeError:
        raise MazeError(
            f"{reprlib.repr(value)} is not a heading: give {', '.join(HEADINGS)} or degrees"
        ) from None


def parse_point(value: Any) -> tuple[float, float]:
    """Two numbers, from text or a sequence."""
    x, y = parse_numbers(value, 2)
    return x, y


def parse_line(value: Any) -> tuple[float, float, float, float]:
    """Four numbers, from text or a sequence."""
    x0, y0, x1, y1 = parse_numbers(value, 4)
    return x0, y0, x1, y1


def parse_corners(value: Any) -> list[tuple[float, float]]:
    """Four points, clockwise, from text or a sequence of numbers or of pairs."""
    paired = not isinstance(value, str) and isinstance(value, Iterable)
    flat = (
        [n for part in value for n in (part if isinstance(part, Iterable) else [part])] if paired else value
    )
    numbers = parse_numbers(flat, 8)
    corners = [complex(*numbers[i : i + 2]) for i in range(0, 8, 2)]
    sides = [corners[i] - corners[i - 1] for i in range(4)]
    if not all((sides[i] * sides[i - 1].conjugate()).imag > 0 for i in range(4)):
        raise MazeError("the corners must run clockwise from the top left, round a shape with no dent")
    return [(corner.real, corner.imag) for corner in corners]


def parse_numbers(text: Any, count: int) -> tuple[float, ...]:
    """Exactly `count` (1, 2, 4 or 8) finite numbers, from text with commas or from a sequence.

    >>> parse_numbers("(1, 2.5)", 2)
    (1.0, 2.5)
    """
    problem = f"{reprlib.repr(text)} is not {_SHAPES[count]}"
    try:
        parts = text.strip().strip("()[]").split(",") if isinstance(text, str) else list(text)
        numbers = tuple(float(part) for part in parts)
    except (TypeError, ValueError, OverflowError):
        raise MazeError(problem) from None
    unordered = isinstance(text, bytes | dict | set)
    if len(numbers) != count or unordered or any(isinstance(part, bool) for part in parts):
        raise MazeError(problem)
    if not all(abs(number) <= MAX_NUMBER for number in numbers):
        raise MazeError(f"{problem}: numbers must be finite and within {MAX_NUMBER:,.0f}")
    return numbers


def parse_field(name: str, parse: Callable[[Any], Any], value: Any) -> Any:
    """`parse(value)`, with `name` at the head of any complaint."""
    try:
        return parse(value)
    except MazeError as error:
        raise MazeError(f"{name}: {error}") from None


def _named(text: str) -> str | None:
    words = {_SYNONYMS.get(word, word) for word in re.split(r"[\s_-]+", text.strip().lower())}
    if words & {"top", "bottom", "left", "right"}:
        words.discard("centre")  # The top centre is the top.
    return _NAMES.get(frozenset(words))
