"""Why a maze has no route."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Context
from itertools import pairwise

import numpy as np

from mazegraph.doubts.trail import wall_between
from mazegraph.floor.model import Doubt, Floor
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.grids import dilated, distance, tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import nearest_cell
from mazegraph.request import Scale
from mazegraph.route.clearance import tightest_gap

FAINT = (150, 200, 250)
"""Rising chances of wall, of 255, below which a wall is faint."""


def barrier(floor: Floor, stops: Sequence[Cell]) -> list[Doubt]:
    """The faintest wall between what two stops can reach or, if none is faint, the thinnest."""
    for here, there in pairwise(stops):
        near, far = floor.reach(here), floor.reach(there)
        if near[there]:
            continue
        near = _by_faint_walls(floor, near, far)
        gaps = distance(~far)
        row, column = np.argwhere(near)[gaps[near].argmin()].tolist()
        beyond = nearest_cell(far, (row, column), 1.1 * gaps[row, column] + 2)
        why = "what the two ends can reach comes closest at this wall"
        return [wall_between(floor, np.array([row, column], float), np.array(beyond, float), why)]
    return []


def too_tight(floor: Floor, stops: Sequence[Cell], scale: Scale) -> list[Doubt]:
    """The gap that stops a robot, with the largest radius that passes; nothing if there is no way at all."""
    if (gap := tightest_gap(floor, stops)) is None:
        return []
    at, radius = gap
    # Rounded down, so that the figure passes when it is given back.
    largest = Context(3, ROUND_DOWN).create_decimal_from_float(radius * scale.per_pixel * (1 + 1e-9))
    why = f"this gap blocks the way: the largest radius that passes is {float(largest):g} {scale.unit}"
    return [Doubt(at, why, max(2 * radius, floor.width))]


def _by_faint_walls(floor: Floor, near: Mask, far: Mask) -> Mask:
    """The cells of `near` beside the faintest walls that also touch `far`; all of it if there are none."""
    if floor.chance is None:
        return near
    walls = ~floor.ground
    for level in FAINT:
        labels, boxes = label_pieces(walls & (floor.chance < level), 4)
        touched = [tally(labels, dilated(side, 1), len(boxes)) > 0 for side in (near, far)]
        if (both := touched[0] & touched[1]).any():
            return near & dilated(both[labels], 1)
    return near
