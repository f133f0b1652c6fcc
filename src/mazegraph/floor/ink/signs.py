"""Arrows, letters and dots that stand free of the walls. Their place and shape give them away."""

from typing import Literal

import numpy as np

from mazegraph.floor.model import Marker
from mazegraph.floor.outside.footprint import footprint
from mazegraph.geometry import Mask, Placement
from mazegraph.raster.grids import dilated, eroded, tally
from mazegraph.raster.labelling import Labels, label_pieces

SIGN = (0.4, 3)
"""The sizes, in corridors, of an arrow or a letter outside the maze."""
DOT = (0.25, 1.1)
"""The widths, in corridors, of a round mark that may show an end."""


def dots(walls: Mask, corridor: float, wall: float, placement: Placement) -> tuple[Mask, list[Marker]]:
    """The round marks in the walls' own ink, and a marker for each."""
    labels, boxes = label_pieces(walls, 8)
    _, _, width, height, area = boxes.T
    long, short = np.maximum(width, height), np.minimum(width, height)
    round_ = (short > 1.4 * wall) & (long < 1.4 * short) & (area > 0.6 * width * height)
    is_dot = round_ & (long >= DOT[0] * corridor) & (long <= DOT[1] * corridor)
    return is_dot.take(labels), _markers(boxes[is_dot], placement, "dot")


def signs(walls: Mask, inside: Mask, corridor: float, placement: Placement) -> tuple[Mask, list[Marker]]:
    """Those that reach into the footprint `inside`, where they would part an opening; and markers for all."""
    labels, boxes = label_pieces(walls, 8)
    sizes = boxes[:, 2:4].max(axis=1) / corridor
    is_sign = (sizes >= SIGN[0]) & (sizes <= SIGN[1]) & (tally(labels, ~eroded(inside, 2), len(boxes)) > 0)
    reaches_in = is_sign & (tally(labels, inside, len(boxes)) > 0)
    if reaches_in.any():
        # An arrow juts out of the maze from close to a door's posts. A loose piece of wall is a door away.
        others = walls & inside & ~reaches_in.take(labels)
        rest = footprint(others, corridor)
        juts = tally(labels, ~dilated(rest, corridor / 2), len(boxes)) > 0
        juts &= tally(labels, dilated(others, 0.8 * corridor), len(boxes)) > 0
        is_sign &= ~reaches_in | (juts & (np.count_nonzero(rest) > 0.8 * np.count_nonzero(inside)))
    return (is_sign & reaches_in).take(labels), _markers(boxes[is_sign], placement, "sign")


def _markers(boxes: Labels, placement: Placement, kind: Literal["dot", "sign"]) -> list[Marker]:
    """One for each left, top, width and height."""
    centres = placement.points(boxes[:, 1::-1] + (boxes[:, 3:1:-1] - 1) / 2).tolist()
    radii = (boxes[:, 2:4].max(axis=1, initial=0) / 2 * placement.cell_length).tolist()
    return [Marker((x, y), radius, kind) for (x, y), radius in zip(centres, radii, strict=True)]
