"""A floor that is given cell by cell."""

import numpy as np

from mazegraph.floor.exact.lattice import is_lattice
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import bounds
from mazegraph.raster.widths import typical_width, widths


def mask_floor(mask: Mask, corner: Point = (0, 0), *, mapped: bool = False) -> Floor:
    """The floor that is True in `mask`, whose first cell lies at `corner`. `mapped` says it is a robot's map.

    >>> mask_floor(np.ones((3, 9), bool)).mask.shape
    (3, 9)
    """
    if mapped and mask.any():  # Most of a map may be unknown. One cell of wall round the rest is enough.
        rows, columns = known = bounds(mask, 1)
        mask, corner = np.ascontiguousarray(mask[known]), (corner[0] + columns.start, corner[1] + rows.start)
    if is_lattice(mask):
        return Floor(mask, 1, Placement(corner), lattice=True, mapped=mapped)
    return Floor(mask, typical_width(widths(mask)), Placement(corner), mapped=mapped)
