"""A ring of floor round all the inner walls. It may be a margin, or an outer wall taken for floor."""

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.outside.shapes import LONG_WALL
from mazegraph.geometry import Mask
from mazegraph.raster.grids import dilated, eroded, from_edge, hull, rim
from mazegraph.raster.labelling import label_pieces

ROUND = 0.9
"""The share of the way round that a ring is open. Many a maze has a clear corridor along two sides."""


def ring(floor: Floor, walked: Mask) -> Mask:
    """The part of `walked` that lies beyond the long walls within it, if one can walk round them."""
    reach, ground = floor.corridor, floor.ground
    # Within a frame, only a part of the margin may be known for the outside.
    framed = walked | (ground & ~from_edge(ground) & ~floor.mask)
    spare = int(reach) + 2
    closed = eroded(dilated(np.pad(framed, spare), reach), reach + 1)[spare:-spare, spare:-spare]
    labels, boxes = label_pieces(closed & ~floor.mask & ~framed, 8)
    spans = boxes[:, 2:4].max(axis=1)
    inner = hull((spans > LONG_WALL * spans.max()).take(labels))
    edge = rim(dilated(inner, 0.3 * floor.corridor + 1))
    crossings = label_pieces(dilated(edge & ~ground, reach / 2), 8)[1][1:]
    # A picture or a caption may touch both the maze and its frame, but a true outer wall has many branches.
    is_ring = len(crossings) <= 1 and np.count_nonzero(edge & ground) > ROUND * np.count_nonzero(edge)
    return walked & ~inner & is_ring
