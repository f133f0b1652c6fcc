"""Marks that are no walls, and hollows that are no floor."""

import cv2
import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.grids import filled
from mazegraph.raster.labelling import label_pieces

SPECK = 0.45
"""A loose mark shorter than this many corridors is dirt."""
FIGURE = 2.2
"""A loose outline of at most this many corridors is a figure, such as a star, and holds no floor."""
NOOK = 0.4
"""Closed floor of fewer square corridors than this is a hollow in a wall."""


def without_specks(walls: Mask, corridor: float, wall: float, *, crisp: bool) -> Mask:
    """The walls without dirt, and with small loose figures made solid. A crisp drawing keeps its posts."""
    labels, boxes = label_pieces(walls, 8)
    long, short, area = boxes[:, 2:4].max(axis=1), boxes[:, 2:4].min(axis=1), boxes[:, cv2.CC_STAT_AREA]
    specks = (long < SPECK * corridor) & (not crisp or (area < wall**2 / 2) & (corridor >= 6))
    figures = ~specks & (long <= FIGURE * corridor) & (short > 2 * wall)
    kept = ((area > 0) & ~specks).take(labels)
    return np.asarray(kept | filled(figures.take(labels)) if figures.any() and not crisp else kept)


def without_nooks(floor: Mask, corridor: float) -> Mask:
    labels, boxes = label_pieces(floor, 4)
    return np.asarray((boxes[:, cv2.CC_STAT_AREA] >= max(1, NOOK * corridor**2)).take(labels))
