"""How much ink makes a stroke. The picture alone decides, never whether the ends connect."""

import cv2
import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, bounds
from mazegraph.raster.labelling import boxes_of

LEVELS = (48, 64, 80, 100, 124, 150, 176)
USUAL = 124
"""The middle of equally good levels is taken, up to this: a lost wall is worse than a thick one."""
CRUMB = 0.15
"""What a piece smaller than a corridor counts beside a larger one, since it can be cleared away."""
TOLERANCE = 0.1
"""Levels whose counts of pieces are within this share of the least are equally good."""
FLOODED = 0.5
"""A level that leaves less than this share of either class is no reading."""


def best_level(ink: Levels, region: Mask, pitch: float) -> tuple[int, float]:
    """The level at which strokes and gaps fall into the fewest pieces, and how many there are.

    Too high a level breaks faint walls; too low a one chops up the floor with stains and ruled lines.
    """
    box = bounds(region, 2)
    ink, region = ink[box], region[box]
    below = np.bincount(ink[region], minlength=256).cumsum()
    counts = {}
    for level in LEVELS:
        gaps, middle = below[level - 1], below[USUAL]
        if gaps >= FLOODED * middle and below[-1] - gaps >= FLOODED * (below[-1] - middle):
            strokes = ink >= level
            counts[level] = count_pieces(strokes, region, pitch)
    if not counts:
        return USUAL, 0
    good = [level for level, count in counts.items() if count <= (1 + TOLERANCE) * min(counts.values()) + 0.5]
    level = min(USUAL, good[len(good) // 2]) if good[0] < USUAL else good[0]
    return level, min(counts.values())


def count_pieces(strokes: Mask, region: Mask, pitch: float) -> float:
    """How many pieces the strokes and the gaps fall into, within `region`."""
    return _pieces(strokes, 8, region, pitch) + _pieces(~strokes, 4, region, pitch)


def _pieces(mask: Mask, connectivity: int, region: Mask, pitch: float) -> float:
    left, top, width, height, _ = boxes_of(mask, connectivity)[1:].T
    inside = region[top + height // 2, left + width // 2]
    return float(np.where(np.maximum(width, height) >= 0.7 * pitch, 1, CRUMB)[inside].sum())


def centred(ink: Levels, level: int) -> Levels:
    """Rescaled so that `level` lies at 128."""
    table = np.interp(np.arange(256), (0, level - 1, level, min(255, 2.2 * level)), (0, 127, 128, 255))
    return np.asarray(cv2.LUT(ink, table.astype(np.uint8)), np.uint8)
