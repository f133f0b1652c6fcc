"""Looking along straight lines on a mask. Positions are fractional rows and columns, shape (..., 2)."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.geometry import Mask, Points
from mazegraph.raster.kernel import kernel

STEP = 0.5
"""Cells between the samples of a line: too few to step over a cell."""


def cells_at(places: Points) -> NDArray[np.intp]:
    """The cell that holds each place."""
    return np.floor(places + 0.5).astype(np.intp)


def cells_on(layer: NDArray[Any], places: ArrayLike) -> tuple[NDArray[np.intp], ...]:
    """An index into `layer` of the cell that holds each place, or of the nearest on its edge."""
    cells = cells_at(np.asarray(places)).clip(0, np.subtract(layer.shape[:2], 1))
    return cells[..., 0], cells[..., 1]


def values_at(layer: NDArray[Any], places: ArrayLike) -> NDArray[Any]:
    return np.asarray(layer[cells_on(layer, places)])


def stretches(flags: Mask) -> list[NDArray[np.intp]]:
    """The positions of each run of True values.

    >>> [run.tolist() for run in stretches(np.array([True, True, False, True]))]
    [[0, 1], [3]]
    """
    found = np.flatnonzero(flags)
    return np.split(found, np.flatnonzero(np.diff(found) > 1) + 1) if len(found) else []


def on_grid(cells: NDArray[np.intp], shape: tuple[int, ...]) -> Mask:
    """Which cells lie on a grid of `shape`."""
    rows, columns = cells[..., 0], cells[..., 1]
    return (rows >= 0) & (rows < shape[0]) & (columns >= 0) & (columns < shape[1])


def sample(mask: Mask, places: Points, beyond: bool = False) -> Mask:
    """The mask at each place, and `beyond` off the grid.

    >>> sample(np.eye(2, dtype=bool), np.array([[0.2, 0.4], [0, 1], [5, 5]])).tolist()
    [True, False, False]
    """
    cells = cells_at(places)
    found = mask.take(cells[..., 0] * mask.shape[1] + cells[..., 1], mode="clip")
    return np.where(on_grid(cells, mask.shape), found, beyond)


def between(a: Points, b: Points) -> Points:
    """Places from `a` to `b`, both included, at most `STEP` apart."""
    return np.linspace(a, b, int(np.ceil(np.hypot(*(b - a)) / STEP)) + 1)


def sideways(heading: Points) -> Points:
    """Each heading turned through a right angle."""
    return np.asarray(heading[..., ::-1] * (1.0, -1.0))


def run(mask: Mask, places: Points, heading: Points, limit: float, *, over: bool = True) -> Points:
    """How far one can go from each place over cells that equal `over`, in cells; infinite past `limit`.

    The distance is to the first sample that differs. The edge of the grid ends a run.

    >>> run(np.array([[True, True, True, False]]), np.zeros(2), np.array([0.0, 1.0]), 9).item()
    2.5
    """
    lines = np.concatenate(np.broadcast_arrays(places, heading), axis=-1, dtype=float)
    lengths = np.full(lines.shape[:-1], np.inf)
    _run(mask, lines.reshape(-1, 4), math.ceil(limit / STEP) + 1, over, lengths.reshape(-1))
    return lengths


@kernel
def _run(mask: Mask, lines: Points, samples: int, over: bool, lengths: Points) -> None:
    for i in range(len(lines)):
        for step in range(samples):
            row = lines[i, 0] + step * STEP * lines[i, 2] + 0.5
            column = lines[i, 1] + step * STEP * lines[i, 3] + 0.5
            within = 0 <= row < mask.shape[0] and 0 <= column < mask.shape[1]
            if not within or mask[int(row), int(column)] != over:
                lengths[i] = step * STEP
                break


def nearest_cell(mask: Mask, cell: tuple[int, int], reach: float) -> tuple[int, int] | None:
    """The True cell nearest to `cell`, which may lie off the grid; None if there is none within `reach`.

    >>> nearest_cell(np.eye(3, dtype=bool), (2, 3), 1), nearest_cell(np.eye(3, dtype=bool), (0, 2), 1)
    ((2, 2), None)
    """
    if 0 <= cell[0] < len(mask) and 0 <= cell[1] < mask.shape[1] and mask[cell]:
        return cell
    first = np.maximum(np.subtract(cell, int(reach)), 0)
    last = np.maximum(np.add(cell, int(reach) + 1), 0)
    found = np.argwhere(mask[first[0] : last[0], first[1] : last[1]]) + first
    distances = np.hypot(*(found - cell).T)
    if not len(found) or distances.min() > reach:
        return None
    row, column = found[distances.argmin()].tolist()
    return row, column
