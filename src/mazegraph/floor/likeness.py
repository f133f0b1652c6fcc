"""Whether a floor is like a maze's, whichever reader made it."""

from collections.abc import Sequence

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.raster.rays import nearest_cell, sample

SMALLEST = 5
"""Square corridors of floor. Less is a room or a track, and no maze."""
MARGIN = 4
"""In corridors: how far outside the maze an end may lie."""


def holds(floor: Floor, ends: Sequence[Point], reach: float = 0.5) -> bool:
    """Whether the first and last end lie within `reach` corridors of the floor, or just outside the maze."""
    for end in (*ends[:1], *ends[-1:]):
        outside = floor.outside is not None and sample(floor.outside, floor.placement.cells(end), beyond=True)
        far = floor.corridor * (MARGIN if outside else reach) + (reach > 0)
        if not nearest_cell(floor.mask, floor.placement.cell(end), far):
            return False
    return True


def is_small(floor: Floor) -> bool:
    return bool(np.count_nonzero(floor.mask) < SMALLEST * floor.corridor**2)


def wholeness(floor: Floor) -> float:
    """The share of the floor in its two largest pieces: a sealed maze has two, and is no less a maze."""
    sizes = np.sort(np.bincount(floor.pieces[floor.mask], minlength=2))
    return float(sizes[-2:].sum() / max(1, sizes.sum()))
