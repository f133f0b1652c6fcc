"""A floor whose cells are not square, or are voxels."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Points
from mazegraph.raster.frame import mostly_zeros
from mazegraph.raster.kernel import kernel


@dataclass(frozen=True)
class Voxels(Placement):
    """Each cell is a pixel or a voxel of the mask, in any number of dimensions."""

    def points(self, cells: ArrayLike) -> Points:
        return np.asarray(cells, float)[..., ::-1].copy()


@dataclass(frozen=True, eq=False)
class Spaced(Floor):
    """Lengths are counted in the shortest side of a cell."""

    centre_lines: Mask = field(kw_only=True)
    sides: tuple[float, ...] = field(kw_only=True)
    """Of a cell, along each axis."""

    @property
    def stretch(self) -> Points:
        return np.array(self.sides)

    @cached_property
    def clearance(self) -> NDArray[np.float32]:
        """Known only on the centre lines. A whole volume would take longer than all the rest."""
        solid = self.mask.reshape(-1, *self.mask.shape[-2:])
        clearance, cells = mostly_zeros(solid.size, np.float32), np.flatnonzero(self.centre_lines)
        # A plane has no wall above it or below.
        _measure(solid, np.array([1e9, *self.sides][-3:]), cells, clearance)
        return clearance.reshape(self.mask.shape)


@kernel
def _measure(solid: Mask, sides: Points, cells: NDArray[np.intp], clearance: NDArray[np.float32]) -> None:
    """Search outwards from each cell, never further than the nearest wall so far."""
    depth, height, width = solid.shape
    for cell in cells:
        z, y, x = cell // (height * width), cell // width % height, cell % width
        edges = (
            min(z + 1, depth - z) * sides[0],
            min(y + 1, height - y) * sides[1],
            min(x + 1, width - x) * sides[2],
        )
        best, up = min(edges) ** 2, 0
        while (up * sides[0]) ** 2 < best:
            down, aside = 0, (up * sides[0]) ** 2
            while aside < best:
                row, across = solid[z + up, y + down], 0
                while aside + (across * sides[2]) ** 2 < best and row[x + across] and row[x - across]:
                    across += 1
                best = min(best, aside + (across * sides[2]) ** 2)
                down = -down + (down <= 0)
                aside = (up * sides[0]) ** 2 + (down * sides[1]) ** 2
            up = -up + (up <= 0)
        clearance[cell] = math.sqrt(best)
