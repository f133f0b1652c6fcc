"""A scene while it is painted: its pixels, its labels, and the tools that every style uses."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.raster.grids import distance
from training.scenes.layouts import Layout, Places

Layer = NDArray[Any]
"""Rows and columns, and for a picture RGB, as 32-bit floats from 0 to 1."""

FINE = 2
"""Lines are drawn this many times larger, and then reduced."""
SUBPIXEL_BITS = 3


class Scene:
    """A picture and its labels. Each label is the share of the pixel that the thing covers."""

    def __init__(self, rng: np.random.Generator, layout: Layout) -> None:
        self.rng, self.layout, self.side, self.pitch = rng, layout, layout.side, layout.pitch
        self.pixels: Layer = np.ones((self.side, self.side, 3), np.float32)
        self.wall = self.blank()
        self.inside = self.blank()
        """The maze, walls and all."""
        self.mark = self.blank()
        """Arrows, dots, letters and figures."""
        self.line = self.blank()
        """A route that somebody drew."""
        self.role = self.blank()
        """-1 on a word or letter that means the start, and 1 on one that means the end."""
        self.heading = np.zeros((self.side, self.side), np.complex64)
        """Which way an arrow points."""

    def blank(self) -> Layer:
        return np.zeros((self.side, self.side), np.float32)

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def between(self, low: float, high: float) -> float:
        """A random number, as likely to be twice as half any other."""
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def paint(self, colour: ArrayLike, cover: Layer) -> None:
        self.pixels += (np.asarray(colour, np.float32) - self.pixels) * cover[..., None]

    def darken(self, share: Layer) -> None:
        self.pixels *= 1 - share[..., None]

    def distance_to(self, lines: Places, *, square: bool = False) -> Layer:
        """From each pixel to the nearest line. Measured `square`, a stroke gets square corners."""
        canvas = np.ones((self.side * FINE,) * 2, np.uint8)
        if not len(lines):
            return self.blank() + self.side
        cv2.polylines(canvas, list(_fixed(lines)), False, (0,), shift=SUBPIXEL_BITS)
        far = cv2.distanceTransform(canvas, cv2.DIST_C if square else cv2.DIST_L2, 3)
        return self._reduced(np.minimum(far, 4 * self.side)) / FINE

    def stroke(self, lines: Places, width: float | Layer, *, square: bool = False) -> Layer:
        return within(self.distance_to(lines, square=square), width)

    def filled(self, polygons: Places | list[Places]) -> Layer:
        canvas = np.zeros((self.side * FINE,) * 2, np.uint8)
        for polygon in _fixed(polygons) if isinstance(polygons, np.ndarray) else map(_fixed, polygons):
            cv2.fillConvexPoly(canvas, polygon, (1,), shift=SUBPIXEL_BITS)
        return self._reduced(canvas.astype(np.float32))

    def discs(self, centres: Places, radius: float) -> Layer:
        return self.filled(centres[:, None] + radius * np.exp(2j * np.pi * np.arange(14) / 14))

    def noise(self, grain: float, stretch: float = 1) -> Layer:
        """Smooth noise of spread about 1, whose blobs are `grain` pixels across."""
        rows, columns = (
            int(np.clip(self.side / size + 2, 2, self.side)) for size in (grain, grain * stretch)
        )
        shape = (rows, columns) if self.chance(0.5) else (columns, rows)
        coarse = self.rng.standard_normal(shape, np.float32)
        return cv2.resize(coarse, (self.side, self.side), interpolation=cv2.INTER_CUBIC)

    def moved(self, layer: Layer, by: complex, zoom: complex = 1) -> Layer:
        """Turned and enlarged about the origin by `zoom`, and then shifted."""
        matrix = np.array([[zoom.real, -zoom.imag, by.real], [zoom.imag, zoom.real, by.imag]])
        return cv2.warpAffine(layer, matrix, (self.side, self.side), borderMode=cv2.BORDER_REPLICATE)

    def cells(self, places: Places) -> tuple[NDArray[np.intp], ...]:
        """The rows and the columns of the pixels nearest to some positions."""
        return tuple(np.rint([places.imag, places.real]).astype(int).clip(0, self.side - 1))

    @cached_property
    def places(self) -> NDArray[np.complex64]:
        """The position of each pixel."""
        steps = np.arange(self.side, dtype=np.float32)
        return np.asarray(steps + 1j * steps[:, None], np.complex64)

    @cached_property
    def rooms(self) -> Layer:
        """The area within the middle of the outer wall."""
        return cv2.morphologyEx(self.filled(self.layout.rooms), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))

    @cached_property
    def away(self) -> Layer:
        """The distance from `rooms`."""
        return distance(self.rooms < 0.5).clip(max=self.side)

    def _reduced(self, canvas: Layer) -> Layer:
        return cv2.resize(canvas, (self.side, self.side), interpolation=cv2.INTER_AREA)


def within(far: Layer, width: float | Layer) -> Layer:
    """The cover of a stroke `width` pixels wide, given how `far` each pixel is from its middle."""
    return np.asarray(np.clip(width / 2 + 0.6 - far, 0, 1), np.float32)


def blurred(layer: Layer, radius: float) -> Layer:
    return cv2.GaussianBlur(layer, (0, 0), radius)


def _fixed(lines: Places) -> NDArray[np.int32]:
    points = np.stack([lines.real, lines.imag], axis=-1) * FINE + (FINE - 1) / 2
    return np.asarray(np.rint(points * 2**SUBPIXEL_BITS), np.int32)
