"""Pulling a walk straight without letting it touch a wall."""

import math

import numpy as np

from mazegraph.geometry import Mask, Points
from mazegraph.kernel import kernel
from mazegraph.march.sight import in_sight
from mazegraph.raster.polylines import farthest, next_kept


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
    first, end = 0, len(points) - 1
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

    first = 0  # Later splits make some of the earlier ones needless.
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
