"""Marks that are no walls, and hollows that are no floor."""

from typing import Literal

import cv2
import numpy as np

from mazegraph.floor.model import Marker
from mazegraph.geometry import Mask, Placement
from mazegraph.raster.grids import filled
from mazegraph.raster.labelling import Labels, pieces

SPECK = 0.45
"""A loose mark shorter than this many corridors is dirt."""
DOT = (0.25, 1.1)
"""The widths, in corridors, of a loose round mark that may show an end."""
FIGURE = 2.2
"""A loose outline of at most this many corridors is a figure, such as a star, and holds no floor."""
NOOK = 0.4
"""Closed floor of fewer square corridors than this is a hollow in a wall."""


def dots(walls: Mask, corridor: float, wall: float, placement: Placement) -> tuple[Mask, list[Marker]]:
    """The loose round marks in the walls' own ink, and a marker for each."""
    labels, boxes = pieces(walls, 8)
    _, _, width, height, area = boxes.T
    long, short = np.maximum(width, height), np.minimum(width, height)
    round_ = (short > 1.4 * wall) & (long < 1.4 * short) & (area > 0.6 * width * height)
    is_dot = round_ & (long >= DOT[0] * corridor) & (long <= DOT[1] * corridor)
    return is_dot.take(labels) if is_dot.any() else np.zeros_like(walls), marks_at(
        boxes[is_dot], placement, "dot"
    )


def marks_at(boxes: Labels, placement: Placement, kind: Literal["dot", "sign"]) -> list[Marker]:
    """A marker for each left, top, width and height."""
    centres = placement.points(boxes[:, 1::-1] + (boxes[:, 3:1:-1] - 1) / 2).tolist()
    radii = (boxes[:, 2:4].max(axis=1, initial=0) / 2 * placement.cell_length).tolist()
    return [Marker((x, y), radius, kind) for (x, y), radius in zip(centres, radii, strict=True)]


def without_specks(walls: Mask, corridor: float, wall: float, *, crisp: bool) -> Mask:
    """The walls without dirt, and with small loose figures made solid. A crisp drawing keeps its posts."""
    labels, boxes = pieces(walls, 8)
    long, short, area = boxes[:, 2:4].max(axis=1), boxes[:, 2:4].min(axis=1), boxes[:, cv2.CC_STAT_AREA]
    specks = (long < SPECK * corridor) & (not crisp or (area < wall**2 / 2) & (corridor >= 6))
    figures = ~specks & (long <= FIGURE * corridor) & (short > 2 * wall)
    kept = ((area > 0) & ~specks).take(labels)
    return np.asarray(kept | filled(figures.take(labels)) if figures.any() and not crisp else kept)


def without_nooks(floor: Mask, corridor: float) -> Mask:
    labels, boxes = pieces(floor, 4)
    return np.asarray((boxes[:, cv2.CC_STAT_AREA] >= max(1, NOOK * corridor**2)).take(labels))
