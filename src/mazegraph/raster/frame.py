"""Grids as the kernels walk them: flat, inside a frame of wall, so that no step tests for the edge."""

import math
import mmap
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mazegraph.geometry import Mask
from mazegraph.raster.kernel import kernel

Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]

HEADINGS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Row and column steps, clockwise from east. Even headings are sides, and `heading ^ 4` is the way back."""
EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST = range(8)
AROUND = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
"""For each heading, which of the 256 neighbourhoods have a cell there. Rules are tables made from this."""
_ONWARD = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
HEADINGS_IN = {2: np.array(HEADINGS), 3: np.r_[_ONWARD, np.negative(_ONWARD)]}
"""By the number of dimensions. The second half of each is the first, reversed."""


@dataclass(frozen=True)
class Frame:
    """Converts between the cells of a grid of this shape, 2-D or 3-D, and indices into its flat, framed copy.

    >>> Frame((2, 3)).index([(0, 0), (1, 2)]).tolist(), Frame((2, 3)).cells(13).tolist()
    ([6, 13], [1, 2])
    """

    shape: tuple[int, ...]

    @property
    def width(self) -> int:
        return self.shape[-1] + 2

    @property
    def strides(self) -> Indices:
        """The change of index for a step along each axis."""
        return np.array([math.prod(self._framed[axis + 1 :]) for axis in range(len(self.shape))], np.int32)

    @property
    def steps(self) -> Indices:
        """The change of index for each heading."""
        return np.asarray(HEADINGS_IN[len(self.shape)] @ self.strides, np.int32)

    def round(self, mask: Mask) -> Bytes:
        """A new flat grid: 1 where `mask` is True."""
        grid = np.zeros(math.prod(self._framed), np.uint8)
        np.not_equal(mask.view(np.uint8), 0, out=self.inside(grid).view(bool))
        return grid

    def holding(self, cells: Indices) -> Bytes:
        """A new flat grid: 1 at some indices. If they are few, it takes little time and memory."""
        grid = mostly_zeros(math.prod(self._framed), np.uint8)
        grid[cells] = 1
        return grid

    def listed(self, mask: Mask) -> Indices:
        """The index of each True cell, in rising order."""
        flat = np.flatnonzero(mask).astype(np.int32)
        frames = (flat // math.prod(self.shape[i:]) * 2 * step for i, step in enumerate(self.strides) if i)
        return np.asarray(sum(frames, flat + self.strides.sum()), np.int32)

    def inside(self, grid: Bytes) -> Bytes:
        """A view of a flat grid without its frame."""
        return grid.reshape(self._framed)[(slice(1, -1),) * len(self.shape)]

    def index(self, cells: ArrayLike) -> Indices:
        """Of cells, however they are nested, as one flat list."""
        axes = np.asarray(cells, np.int32).reshape(-1, len(self.shape)).T
        return np.asarray(
            sum((axis + 1) * stride for axis, stride in zip(axes, self.strides, strict=True)), np.int32
        )

    def cells(self, index: ArrayLike) -> Indices:
        """Rows and columns, after the slices if there are any: shape (..., dimensions)."""
        rest, axes = np.asarray(index, np.int32) - self.strides.sum(dtype=np.int32), []
        for stride in self.strides[:-1]:
            axis, rest = np.divmod(rest, stride)
            axes.append(axis)
        return np.stack([*axes, rest], axis=-1)

    @property
    def _framed(self) -> tuple[int, ...]:
        return tuple(side + 2 for side in self.shape)


def mostly_zeros(size: int, kind: DTypeLike) -> NDArray[Any]:
    """Zeros that take memory only near the few that are set. numpy's would take it in pages of 2 MB."""
    return np.frombuffer(mmap.mmap(-1, size * np.dtype(kind).itemsize, access=mmap.ACCESS_COPY), kind)


def count_links(mask: Mask) -> int:
    """How many pairs of True cells share a side."""
    return int(np.count_nonzero(mask[1:] & mask[:-1]) + np.count_nonzero(mask[:, 1:] & mask[:, :-1]))


@kernel
def neighbourhood(grid: Bytes, cell: int, width: int) -> int:
    """A bit for each heading, taken from the lowest bit of the neighbour there."""
    # Unsigned indices spare numba a test for negative ones.
    above, level, below = np.uint64(cell - width - 1), np.uint64(cell - 1), np.uint64(cell + width - 1)
    one, two = np.uint64(1), np.uint64(2)
    return int(
        (grid[level + two] & 1)
        | (grid[below + two] & 1) << 1
        | (grid[below + one] & 1) << 2
        | (grid[below] & 1) << 3
        | (grid[level] & 1) << 4
        | (grid[above] & 1) << 5
        | (grid[above + one] & 1) << 6
        | (grid[above + two] & 1) << 7
    )
