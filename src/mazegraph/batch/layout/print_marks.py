"""The marks on a page. They are found by their edges, so that any ink on any ground looks alike."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, Levels, pooled, resized, shut, square
from mazegraph.raster.labelling import Labels, label_pieces
from mazegraph.raster.tones import sampled

SIDE = 1100
"""The most cells along a side of the grid that the marks are found on."""
FLAT = 0.25
"""In a drawing, as against a photo or a scan, this share of the pixels has one and the same tone."""
EDGE = 40
"""Grey levels between neighbouring pixels that make an edge."""
LARGE = 0.025
"""Of the page's longer side. A mark that is lower or narrower is lettering, a rule or an ornament."""
SPACE, WORDS = 0.015, 0.06
"""Of the page's longer side: the widest space within a line of text, and the shortest line."""
TALLEST = 0.06
"""Of the page's longer side: the height of a title. A maze is larger."""


@dataclass(frozen=True, eq=False)
class Marks:
    """Each connected stretch of edges, on a grid of cells that covers the page."""

    is_drawing: bool
    """The page has a perfectly even ground."""
    contrast: Levels
    """The greatest step between neighbouring pixels within each cell."""
    labels: Labels
    """The number of the mark in each cell, or 0."""
    boxes: Grid

    @classmethod
    def of(cls, pixels: Levels) -> "Marks":
        tones = np.atleast_3d(sampled(pixels))[..., 0]
        is_drawing = bool(np.bincount(tones.ravel()).max() >= FLAT * tones.size)
        if not is_drawing:
            pixels = resized(pixels, min(1, SIDE / max(pixels.shape[:2])))  # Averaging quietens the noise.
        steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        step = math.ceil(max(pixels.shape[:2]) / SIDE)
        contrast = np.asarray(np.maximum.reduce(cv2.split(pooled(steps, step))), np.uint8)
        labels, stats = label_pieces(contrast > EDGE, 8)
        return cls(is_drawing, contrast, labels, np.c_[stats[:, :2], stats[:, :2] + stats[:, 2:4]])

    @property
    def side(self) -> int:
        return int(max(self.labels.shape))

    @property
    def sizes(self) -> Grid:
        """The width and height of each mark, as shares of the page's longer side."""
        return np.asarray((self.boxes[:, 2:] - self.boxes[:, :2]) / self.side)

    @property
    def is_large(self) -> Mask:
        return np.asarray(self.sizes.min(axis=1) >= LARGE)

    @property
    def is_text(self) -> bool:
        """Whether the page is blank, or at least half lines of text."""
        if len(self.boxes) == 1:
            return self.is_drawing  # A blurred photo has no edges either.
        return bool(np.mean(self.lettering(self.sizes[:, 1] < TALLEST, TALLEST)[self.labels > 0]) >= 0.5)

    def lettering(self, chosen: Mask, tallest: float = 1) -> Mask:
        """The cells where `chosen` marks follow one another closely, in a line. A lone sign does not."""
        runs = shut(chosen[self.labels] & (self.labels > 0), square(SPACE * self.side)[:1])
        labels, stats = label_pieces(runs, 8)
        return np.asarray(((stats[:, 2] >= WORDS * self.side) & (stats[:, 3] <= tallest * self.side))[labels])


def widened(box: Grid, by: float, shape: tuple[int, ...]) -> Grid:
    return np.asarray(np.clip(box + math.ceil(by) * np.array([-1, -1, 1, 1]), 0, shape[::-1] * 2))


def within(boxes: Grid, box: Grid) -> Mask:
    return np.asarray((boxes[:, :2] >= box[:2]).all(axis=1) & (boxes[:, 2:] <= box[2:]).all(axis=1))


def enclosing(boxes: Grid) -> Grid:
    return np.asarray(np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def area_of(box: Grid) -> int:
    return int(np.prod(np.maximum(box[2:] - box[:2], 0)))


def overlap(box: Grid, other: Grid) -> float:
    """The share of `box` that lies within `other`."""
    return area_of(np.r_[np.maximum(box, other)[:2], np.minimum(box, other)[2:]]) / area_of(box)


def slices(box: Grid) -> tuple[slice, slice]:
    return slice(box[1], box[3]), slice(box[0], box[2])
