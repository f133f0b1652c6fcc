"""A large mask of wide corridors, on a coarser grid that shows the same graph."""

import cv2
import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.frame import count_links
from mazegraph.raster.grids import pooled
from mazegraph.skeleton.thinning import knots

SMALL = 2_000_000
"""Pixels. A mask up to this size is quick to thin as it is."""
CORRIDOR = 16
"""Cells across the usual corridor after reducing."""


def reduced(mask: Mask, connectivity: int) -> tuple[Mask, int]:
    """The coarser mask, and its pixels per cell: 1 if reducing would close a gap or lose a thin line.

    A cell is floor only if all its pixels are, so no wall is lost.

    >>> coarse, factor = reduced(np.ones((64, 40_000), bool), 8)
    >>> coarse.shape, factor
    ((21, 13333), 3)
    """
    if mask.size <= SMALL:
        return mask, 1
    area, links = int(np.count_nonzero(mask)), count_links(mask)
    perimeter = max(4 * area - 2 * links, 1)
    factor = int(2 * area / perimeter / CORRIDOR)
    if factor > 1:
        count, pieces = cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)
        euler = _euler(mask, connectivity)
    while factor > 1:
        rows, columns = np.floor_divide(mask.shape, factor)
        whole, partly = (~pooled(~mask, factor)).view(np.uint8), pooled(mask, factor)
        whole[rows:] = whole[:, columns:] = 0
        coarse = whole[:rows, :columns] > 0
        if (
            (partly <= cv2.dilate(whole, np.ones((5, 5), np.uint8))).all()
            and cv2.connectedComponents(whole, connectivity=connectivity)[0] == count
            and np.count_nonzero(np.bincount(pieces[::factor, ::factor][whole > 0])) == count - 1
            and _euler(coarse, connectivity) == euler
        ):
            return coarse, factor
        factor //= 2
    return mask, 1


def _euler(mask: Mask, connectivity: int) -> int:
    """Pieces less loops."""
    number = int(np.count_nonzero(mask)) - count_links(mask) + int(np.count_nonzero(knots(mask)))
    if connectivity == 8:
        changes = mask[:, 1:] != mask[:, :-1]
        number -= int(np.count_nonzero(changes[1:] & changes[:-1] & (mask[1:, 1:] != mask[:-1, 1:])))
    return number
