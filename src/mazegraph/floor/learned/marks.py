"""The marks that the network sees."""

import numpy as np

from mazegraph.floor.learned import channels
from mazegraph.floor.learned.search import around
from mazegraph.floor.learned.sight import Sight, averaged
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, tally
from mazegraph.raster.labelling import pieces

LINE = (0.2, 0.6)
"""A drawn line is where its chance is over the first, in stretches that somewhere pass the second."""


def drawn_line(pixels: Levels, floor: Floor) -> Mask:
    """The cells of `floor` that somebody's line covers."""
    box, corridor = around(floor, pixels.shape), floor.corridor * floor.placement.cell_length
    sight = averaged([Sight.of(pixels, box, cells / corridor, mirrored=cells < 20) for cells in (16, 24)])
    chance = sight.onto(sight.chance(channels.LINE), floor.placement, floor.mask.shape)
    labels, boxes = pieces(chance > LINE[0], 8)
    return np.asarray((tally(labels, chance > LINE[1], len(boxes)) > 0)[labels])
