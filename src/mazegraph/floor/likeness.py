"""Whether a floor is like a maze's, whichever reader made it."""

from collections.abc import Sequence

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.outside.ring import ring
from mazegraph.floor.outside.rolling import beside
from mazegraph.geometry import Point
from mazegraph.raster.rays import nearest_cell, sample
from mazegraph.raster.widths import widths

SMALLEST = 5
"""Square corridors of floor. Less is a room or a track, and no maze."""
ROOMS, UNEVEN = (9, 200), 2
"""In square corridors. Under the first is a plan; under the second too, if its widths differ so much."""
MARGIN = 4
"""In corridors: how far from its opening an end may lie."""


def holds(floor: Floor, ends: Sequence[Point], reach: float = 0.5) -> bool:
    """Whether the first and last end lie within `reach` corridors of the floor, or outside an opening."""
    for end in (*ends[:1], *ends[-1:]):
        cell = floor.placement.cell(end)
        if nearest_cell(floor.mask, cell, floor.corridor * reach + (reach > 0)):
            continue
        if floor.outside is None or not sample(floor.outside, np.array(cell, float), beyond=True):
            return False
        if not nearest_cell(floor.mask & beside(floor.outside), cell, MARGIN * floor.corridor):
            return False
    return True


def is_clear_of_walls(floor: Floor, ends: Sequence[Point]) -> bool:
    return all(sample(floor.ground, floor.placement.cells(end), beyond=True) for end in ends)


def is_small(floor: Floor) -> bool:
    return bool(np.count_nonzero(floor.mask) < SMALLEST * floor.corridor**2)


def is_mostly_margin(floor: Floor) -> bool:
    """Whether it is a ring round a small maze, whose corridors were taken to be as wide as that ring."""
    area = np.count_nonzero(floor.mask)
    return bool(area < ROOMS[1] * floor.corridor**2 and np.count_nonzero(ring(floor, floor.mask)) > area / 2)


def is_plan(floor: Floor) -> bool:
    """Whether it is a few rooms with doors between them. A maze's ways are many, or all about as wide."""
    if np.count_nonzero(floor.mask) > ROOMS[1] * floor.corridor**2:
        return False
    if any(marker.kind == "colour" for marker in floor.markers):
        return False
    inner = floor.mask & ~ring(floor, floor.mask)  # A margin within a frame is no room.
    area = np.count_nonzero(inner) / floor.corridor**2
    narrow, wide = np.quantile(widths(floor.mask, inner), (0.1, 0.95))
    return bool(area < ROOMS[0] or wide > UNEVEN * narrow)


def wholeness(floor: Floor) -> float:
    """The share of the floor in its two largest pieces: a sealed maze has two, and is no less a maze."""
    sizes = np.sort(np.bincount(floor.pieces[floor.mask], minlength=2))
    return float(sizes[-2:].sum() / max(1, sizes.sum()))
