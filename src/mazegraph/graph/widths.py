"""The widths of each edge, in cells."""

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Points
from mazegraph.graph.lines import Lines
from mazegraph.graph.spaced import Spaced
from mazegraph.kernel import kernel
from mazegraph.raster.frame import Indices

STEEP = 0.6
"""Clearance that rises this fast does so across a corridor. Along one, near its narrowest, it is level."""


def widths(lines: Lines, floor: Floor) -> Points:
    """The least and the mean, shape (2, edges). Exact along rows or columns, and within a cell otherwise."""
    if floor.lattice:
        return np.ones((2, len(lines.ends)))
    across = np.empty(len(lines.path))
    if isinstance(floor, Spaced):
        radii = floor.clearance[tuple(lines.frame.cells(lines.path).T)]
        across[:] = (
            2 * radii - 1 / radii
        )  # A wall begins half a cell short of its centre, or less if it curves.
    else:
        _measure(floor.framed_clearance.ravel(), lines.frame.width, lines.path, across)
    firsts = lines.offsets[:-1]
    return np.array(
        [np.minimum.reduceat(across, firsts), np.add.reduceat(across, firsts) / np.diff(lines.offsets)]
    )


@kernel
def _measure(clearance: NDArray[np.float32], width: int, path: Indices, across: Points) -> None:
    for i in range(len(path)):
        cell, start = path[i], -1
        while cell != start:  # a centre line can lie a little to one side
            start = cell
            for step in (1, width, -1, -width):
                if clearance[cell + step] >= clearance[cell] + STEEP:
                    cell += step
        left, right = clearance[cell - 1], clearance[cell + 1]
        above, below = clearance[cell - width], clearance[cell + width]
        # The middle lies between this cell and its better neighbour across the corridor.
        beside = max(left, right) if left + right < above + below else max(above, below)
        across[i] = clearance[cell] + min(beside, clearance[cell])
