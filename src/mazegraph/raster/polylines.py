"""Chains of cells as polylines of few points. Chain i is `points[offsets[i]:offsets[i + 1]]`."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.geometry import Mask, Points
from mazegraph.raster.kernel import kernel, variable
from mazegraph.raster.labelling import Offsets

STAIR = {4: 1.42, 8: 1.0, 26: 1.42}
"""By connectivity: how far a straight line of cells can stray from the chord between two of them."""
SQUARE = np.ones(2)
LONG = 1024
"""A run of more points is split away from its ends; otherwise a zigzag would take quadratic time."""


def distances(line: Points) -> Points:
    """How far along a polyline each of its points lies."""
    return np.append(0.0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())


def resampled(line: Points, marks: ArrayLike, wanted: ArrayLike) -> Points:
    """The places at the `wanted` marks along a polyline whose own points are at the rising `marks`.

    >>> resampled(np.array([[0.0, 0], [0, 4]]), [0, 2], [0, 1, 2]).tolist()
    [[0.0, 0.0], [0.0, 2.0], [0.0, 4.0]]
    """
    return np.column_stack([np.interp(np.asarray(wanted), np.asarray(marks), axis) for axis in line.T])


def divided(line: Points, counts: ArrayLike) -> Points:
    """The polyline with each of its segments cut into so many equal steps."""
    marks = np.append(0, np.cumsum(counts))
    return resampled(line, marks, np.arange(marks[-1] + 1))


def corners(points: NDArray[Any], offsets: Offsets) -> Mask:
    """Which points end a chain or turn it.

    >>> corners(np.array([[0, 0], [0, 1], [0, 2], [1, 2]]), np.array([0, 4])).tolist()
    [True, False, True, True]
    """
    kept = _ends(points, offsets)
    for axis in points.T:
        kept[1:-1] |= np.diff(axis, 2) != 0
    return kept


def averaged(points: Points, offsets: Offsets, reach: int) -> Points:
    """Each point as the mean of those up to `reach` before and after it. The ends of a chain stay.

    >>> averaged(np.array([[0.0], [3], [0], [9]]), np.array([0, 4]), 1).ravel().tolist()
    [0.0, 1.0, 4.0, 9.0]
    """
    at, sizes = np.arange(len(points)), np.diff(offsets)
    spans = np.minimum(at - offsets[:-1].repeat(sizes), offsets[1:].repeat(sizes) - 1 - at).clip(max=reach)
    sums = np.pad(points.cumsum(axis=0), ((1, 0), (0, 0)))
    return np.asarray((sums[at + spans + 1] - sums[at - spans]) / (2 * spans[:, None] + 1))


def simplified(points: Points, offsets: Offsets, tolerance: float | Points) -> Mask:
    """Which points to keep so that the others stay within `tolerance` of the line (Douglas and Peucker).

    >>> stairs = np.array([[0.0, 0], [0, 1], [1, 1], [1, 2], [2, 2]])
    >>> simplified(stairs, np.array([0, 5]), 1.0).tolist()
    [True, False, False, False, True]
    """
    kept = _ends(points, offsets)
    _simplify(np.ascontiguousarray(points, float), np.full(len(points), tolerance), kept)
    return kept


def lengths(points: Points, offsets: Offsets, stretch: Points = SQUARE, *, steps: bool = False) -> Points:
    """Of each polyline: as the crow flies from point to point, or in `steps` along rows and columns.

    >>> lengths(np.array([[0.0, 0], [3, 4], [9, 9], [9, 10]]), np.array([0, 2, 4])).tolist()
    [5.0, 1.0]
    """
    moves = np.diff(points, axis=0, append=points[-1:])
    each = np.asarray(abs(moves) @ stretch if steps else np.sqrt(moves**2 @ stretch**2), float)
    each[offsets[1:] - 1] = 0
    return np.add.reduceat(each, offsets[:-1])


@kernel
def farthest(
    points: Points, slack: Points, line: Points, first: int, last: int
) -> tuple[int, float, float, float]:
    """Where to split the chord from `line[first]` to `line[last]`: at the point that most exceeds its slack.

    Returns that point, the greatest excess, and the step in rows and columns from the point to the chord.
    """
    solid = points.shape[1] > 2
    top, left, front = line[first, -2], line[first, -1], line[first, 0] * solid
    down, across, back = line[last, -2] - top, line[last, -1] - left, line[last, 0] * solid - front
    inverse = 1 / max(down * down + across * across + back * back, 1e-12)
    margin = (last - first) // 8 if last - first > LONG else 0
    split, at_split, worst, to_row, to_column = 0, -math.inf, -math.inf, 0.0, 0.0
    for i in range(first + 1, last):
        row, column, layer = points[i, -2] - top, points[i, -1] - left, points[i, 0] * solid - front
        share = min(max((row * down + column * across + layer * back) * inverse, 0.0), 1.0)
        row, column, layer = share * down - row, share * across - column, share * back - layer
        excess = math.sqrt(row * row + column * column + layer * layer) - slack[i]
        worst = max(worst, excess)
        if excess > at_split and first + margin < i < last - margin:
            split, at_split, to_row, to_column = i, excess, row, column
    return split, worst, to_row, to_column


@kernel
def next_kept(kept: Mask, after: int) -> int:
    after += 1
    while not kept[after]:
        after += 1
    return after


def _ends(points: Points, offsets: Offsets) -> Mask:
    kept = np.zeros(len(points), bool)
    kept[offsets[:-1]] = kept[offsets[1:] - 1] = True
    return kept


@kernel
def _simplify(points: Points, slack: Points, kept: Mask) -> None:
    first = variable(0)
    while first < len(points) - 1:
        last = next_kept(kept, first)
        split, excess, _, _ = farthest(points, slack, points, first, last)
        if excess > 0:
            kept[split] = True
        else:
            first = last
