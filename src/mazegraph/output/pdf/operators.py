"""Routes and captions in the operators of a PDF page."""

import math
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import ImageColor

from mazegraph.errors import MazeError
from mazegraph.floor.model import Doubt
from mazegraph.geometry import Points
from mazegraph.output.colours import BLUE, VERMILION
from mazegraph.output.symbols import open_stretches
from mazegraph.request import Scale
from mazegraph.route.model import Route

LINE = 0.4
"""The usual width of a route, in corridors."""
THINNEST, BOLDEST, WIDEST = 0.3, 4.5, 0.8
"""Points that a press can hold; points that look clumsy; and corridors, beyond which walls are hidden."""
DARK, PALE = 60, 190
"""Greys. In black and white a darker line looks like a wall and is dotted, and a paler one gets a rim."""
POINT = 0.3528
"""Millimetres."""


@dataclass(frozen=True)
class Style:
    """How a route is printed.

    >>> Style.parse("navy", "1mm")
    Style(colour=(0, 0, 128), width=2.83)
    """

    colour: tuple[int, ...] = ImageColor.getrgb(VERMILION)
    width: float | None = None
    """In points on the printed page; None follows the corridors."""

    @classmethod
    def parse(cls, colour: str | None, width: str | float | None) -> "Style":
        try:
            rgb = ImageColor.getrgb(VERMILION if colour is None else str(colour).strip())[:3]
        except ValueError:
            raise MazeError(
                f"{reprlib.repr(colour)} is not a colour: give such as black or '#0072b2'"
            ) from None
        if width is None:
            return cls(rgb)
        text = str(width).strip().lower()
        in_points = (
            text.removesuffix("pt").strip() + "px" if text.endswith("pt") or text[-1:].isdigit() else text
        )
        points = round(Scale(POINT, "mm").pixels(in_points), 2)
        if not 0.1 <= points <= 72:
            raise MazeError(f"the line cannot be {text} wide: give 0.1pt to 72pt, or such as 0.5mm")
        return cls(rgb, points)


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in values)


def route(way: Route, corridor: float, style: Style, per_pixel: float, *, dotted: bool = False) -> str:
    """In the picture's pixels, each of which is `per_pixel` points. It is left out under a bridge."""
    usual = np.clip(LINE * corridor, THINNEST / per_pixel, BOLDEST / per_pixel)
    width = min(style.width / per_pixel if style.width else usual, WIDEST * corridor)
    path, grey = "".join(map(_polyline, open_stretches(way))), np.dot(style.colour, (0.299, 0.587, 0.114))
    dashes = f"[0 {numbers([1.7 * width])}] 0 d " if dotted or grey < DARK else ""
    rim = f"0.45 G {numbers([1.3 * width])} w {path}S\n" if grey > PALE else ""
    return f"q 1 J 1 j {dashes}{rim}{_colour(style.colour)} {numbers([width])} w {path}S Q\n"


def rings(doubts: Sequence[Doubt], per_pixel: float) -> str:
    circle = np.exp(1j * np.linspace(0, math.tau, 49)).view(float).reshape(-1, 2)
    path = "".join(_polyline(doubt.at + circle * max(doubt.radius, 8 / per_pixel)) for doubt in doubts)
    return f"q {_colour(ImageColor.getrgb(BLUE))} {numbers([1.5 / per_pixel])} w {path}S Q\n" * bool(doubts)


def caption(words: str, x: float, y: float, size: float) -> str:
    """Black outlines, which need no font, centred on `x` and standing on `y`."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    shape = TextPath((0, 0), words.replace("$", r"\$"), size=10 * size, prop=FontProperties("DejaVu Sans"))
    parts = [np.asarray(part) / 10 for part in shape.to_polygons()]
    corner = x - max(part[:, 0].max() for part in parts) / 2, y
    return f"q 0 g {''.join(_polyline(part + corner) for part in parts)}f Q\n"


def _colour(rgb: Sequence[int]) -> str:
    """A grey is given as one, so that it prints in black ink alone."""
    return f"{numbers([rgb[0] / 255])} G" if len(set(rgb)) == 1 else f"{numbers(np.divide(rgb, 255))} RG"


def _polyline(points: Points) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in np.asarray(points).tolist())
    return f"{first} m {' l '.join(rest or [first])} l\n"
