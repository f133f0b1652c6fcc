"""A closer look by the network at a spot where ink is in doubt."""

import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.floor.learned.marks import marked
from mazegraph.floor.learned.reading import support
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.model import Floor
from mazegraph.raster.grids import Levels
from mazegraph.raster.rays import between, cells_at

CORRIDOR, REACH = 14, 4
"""The look has so many cells to a corridor, and reaches so many corridors each way."""
SAME_MAZE = (0.7, 0.88)
"""The `Support` for the floor round the spot, without which the network's word on it counts for nothing."""
OPEN, SHUT = 0.12, 0.7
"""The chances of wall below and above which the network is sure."""


def is_settled(doubt: Doubt, pixels: Levels, floor: Floor) -> bool:
    """Whether the network is sure that a weak wall is a wall, or that faint ink on the route is a mark.

    That it sees no wall is not enough: it has learnt to look past faint straight lines.
    """
    assert doubt.through is not None
    corridor = floor.corridor * floor.placement.cell_length
    left, top = np.maximum(np.subtract(doubt.at, REACH * corridor), 0).astype(int).tolist()
    right, bottom = np.add(doubt.at, REACH * corridor + 1).astype(int).tolist()
    sight = Sight.of(pixels, np.s_[top:bottom, left:right], CORRIDOR / corridor)
    cells = cells_at(between(*sight.placement.cells(np.reshape(doubt.through, (2, 2)))))
    along = tuple(cells.clip(0, np.subtract(sight.wall.shape, 1)).T)
    chance = sight.wall[along].max()
    sure = chance < OPEN and marked(sight)[along].any() if doubt.across else chance > SHUT
    return bool(sure and support(sight, floor).reaches(SAME_MAZE))
