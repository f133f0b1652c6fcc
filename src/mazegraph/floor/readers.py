"""The readers. Each gives a chance of wall for every cell of a view, and knows no other."""

import cv2
import numpy as np

from mazegraph.floor.view import View
from mazegraph.raster.grids import Grid, Levels, pooled, square, stretched

FAINTEST = 0.04
"""The least contrast that can be a full wall, as a share of the light."""
SHADES = 22
"""Of each of red, green and blue, in the table of a picture's colours."""


def strokes(view: View, *, light: bool, widest: float = 1.5) -> Grid:
    """Ink: how far a cell stands out from the paper on both sides of it. A shadow's edge is no stroke.

    Nor is what is wider than `widest` rooms.
    """
    tones = _tones(view, light)
    return _against(view, tones, cv2.morphologyEx(tones, cv2.MORPH_CLOSE, square(widest * view.pitch)), light)


def shade(view: View, *, light: bool) -> Grid:
    """Ink of any breadth: how far a cell stands out from the clearest paper near it."""
    tones = _tones(view, light)
    paper = _nearby(cv2.blur(tones, square(view.pitch / 8).shape), 1.5 * view.pitch, view.pitch)
    return _against(view, tones, paper, light)


def colours(view: View, lesson: Grid) -> Grid:
    """How often a cell's colour is wall in this picture, going by a rough `lesson` in where the walls are."""
    shades = cv2.split(view.pixels // np.uint8(256 // SHADES + 1))
    bins = np.add.reduce([shade.astype(np.int16) * SHADES**i for i, shade in enumerate(shades)])
    taught = bins[view.region]
    walls, cells = (np.bincount(taught, weights, SHADES**3) for weights in (lesson[view.region], None))
    return np.asarray((walls / (cells + 2)).astype(np.float32).take(bins))


def _tones(view: View, light: bool) -> Levels:
    """With the walls dark, and without grain that is much finer than a room."""
    tones = ~view.pixels if light else view.pixels
    return np.asarray(cv2.GaussianBlur(tones, (3, 3), min(0.6, view.pitch / 40)), np.uint8)


def _against(view: View, tones: Levels, paper: Grid, light: bool) -> Grid:
    """The depth of each cell below the `paper`, as a share of the depth of the walls near it."""
    depths = cv2.split(cv2.subtract(paper, tones))
    depth = cv2.addWeighted(
        np.maximum.reduce(depths), 0.5, depths[len(depths) // 2], 0.5, 0, dtype=cv2.CV_32F
    )
    depth = depth / (220 if light else np.maximum.reduce(cv2.split(paper)) + np.float32(30))
    depth = np.maximum(depth + _nearby(-cv2.blur(depth, (3, 3)), view.pitch, view.pitch), 0)
    walls = _nearby(depth, 1.2 * view.pitch, 2 * view.pitch)
    least = max(FAINTEST, *(np.quantile(view.sample(walls), (0.5, 0.9)) / (2, 3)).tolist())
    return np.asarray(np.minimum(depth / np.maximum(walls, least), 1))


def _nearby(layer: Grid, reach: float, smoothing: float) -> Grid:
    """The greatest value in a window `reach` cells wide, smoothed. It is worked out on a coarser grid."""
    step = max(1, int(reach / 6))
    greatest = cv2.dilate(pooled(layer, step), square(reach / step))
    return stretched(cv2.blur(greatest, square(smoothing / step).shape), layer.shape)
