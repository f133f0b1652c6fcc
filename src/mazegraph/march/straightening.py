"""Straight lines that keep to the floor, and pulling a walk into such lines."""

import math

import numpy as np

from mazegraph.geometry import Mask, Points
from mazegraph.raster.kernel import kernel, variable
from mazegraph.raster.polylines import farthest, next_kept

GRAZE = 1e-6
"""A line this close to a wall cell, in cells, touches it."""


@kernel
def in_sight(mask: Mask, a: tuple[float, float], b: tuple[float, float]) -> bool:
    """Whether every cell that the segment from `a` to `b` touches, even at a corner, is True in `mask`.

    The ends are fractional rows and columns; a cell reaches half a unit each way from its centre. Pass tuples
    of floats, so that one compiled version serves every caller. Other kernels may call this one.

    >>> import numpy as np
    >>> bend = np.array([[True, True], [False, True]])
    >>> in_sight(bend, (0.0, 0.0), (0.0, 1.0)), in_sight(bend, (0.0, 0.0), (1.0, 1.0))
    (True, False)
    """
    (top, left), (bottom, right) = (a, b) if a[0] <= b[0] else (b, a)
    reach = 0.5 + GRAZE
    for row in range(math.ceil(top - reach), math.floor(bottom + reach) + 1):
        enters, leaves = left, right
        if bottom > top:
            slope = (right - left) / (bottom - top)
            enters = left + slope * (max(row - reach, top) - top)
            leaves = left + slope * (min(row + reach, bottom) - top)
        first, last = math.ceil(min(enters, leaves) - reach), math.floor(max(enters, leaves) + reach)
        if row < 0 or row >= mask.shape[0] or first < 0 or last >= mask.shape[1]:
            return False
        for column in range(first, last + 1):
            if not mask[row, column]:
                return False
    return True


def straightened(mask: Mask, points: Points, stray: float, slack: Points | None = None) -> Points:
    """A polyline on `mask`, with few corners, that passes within `stray` cells of every one of `points`.

    Each point may first move as far as its `slack`, which must keep it on the mask, to shorten the line.

    >>> bend = np.array([[0.0, 0], [0, 1], [0, 2], [1, 2]])
    >>> straightened(np.array([[1, 1, 1], [0, 0, 1]], bool), bend, stray=9).tolist()
    [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0]]
    """
    points = np.ascontiguousarray(points, float)
    line, kept = points.copy(), np.zeros(len(points), bool)
    kept[[0, -1]] = True
    _pull(mask, points, np.zeros(len(points)) if slack is None else slack, float(stray), line, kept)
    return line[kept]


@kernel
def _pull(mask: Mask, points: Points, slack: Points, stray: float, line: Points, kept: Mask) -> None:
    """Split each chord that does not fit. A taut string bends at the farthest point, on its near side."""
    first, end = variable(0), len(points) - 1
    while first < end:
        last = next_kept(kept, first)
        split, excess, down, across = farthest(points, slack, line, first, last)
        if split and (excess > stray or not _sees(mask, line, first, last)):
            share = min(slack[split] / max(math.sqrt(down * down + across * across), 1e-9), 1.0)
            line[split, 0] += share * down
            line[split, 1] += share * across
            kept[split] = True
        else:
            first = last

    first = variable(0)  # Later splits make some of the earlier ones needless.
    for middle in range(1, end):
        if kept[middle]:
            last = next_kept(kept, middle)
            if farthest(points, slack, line, first, last)[1] > stray or not _sees(mask, line, first, last):
                first = middle
            else:
                kept[middle] = False


@kernel
def _sees(mask: Mask, line: Points, first: int, last: int) -> bool:
    return in_sight(mask, (line[first, 0], line[first, 1]), (line[last, 0], line[last, 1]))
