"""The few OpenCV operations on grids that reading is built from, for boolean masks and any window."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask, Placement
from mazegraph.raster.labelling import Counts, Labels

Grid = NDArray[Any]
Levels = NDArray[np.uint8]
Box = tuple[slice, slice]

SMALL_DISC = 6
"""Radius in cells up to which a disc is quicker than a distance transform."""


def resized(grid: Grid, factor: float) -> Grid:
    """Averaged when `factor` is below 1, interpolated when it is above."""
    size = max(1, round(grid.shape[1] * factor)), max(1, round(grid.shape[0] * factor))
    if size == grid.shape[1::-1]:
        return grid
    if factor < 0.25 and min(size) > 1:  # Halving is several times as quick as any other reduction.
        grid = halved(grid, int(-math.log2(factor)) - 1)
    return cv2.resize(grid, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)


def halved(grid: Grid, times: int) -> Grid:
    for _ in range(times):
        grid = cv2.resize(grid, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return grid


def stretched(grid: Grid, shape: tuple[int, ...]) -> Grid:
    """Interpolated to `shape`, rows and columns."""
    return cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR)


def moved(grid: Grid, source: Placement, target: Placement, shape: tuple[int, ...]) -> Grid:
    """`grid`, whose cells lie at `source`, cell for cell on those of `target`. What lies beyond it is 0."""
    matrix = np.linalg.inv(source.matrix) @ target.matrix
    return cv2.warpPerspective(
        grid, matrix, (shape[1], shape[0]), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    )


def square(width: float) -> Levels:
    """A window with a middle cell, about `width` cells across."""
    side = 2 * int(width / 2) + 1
    return np.ones((side, side), np.uint8)


def pooled(grid: Grid, step: int) -> Grid:
    """The greatest value in each block of `step` by `step` cells, so that no thin line is lost."""
    values = grid.view(np.uint8) if grid.dtype == bool else grid
    spread = cv2.dilate(values, np.ones((step, step), np.uint8), anchor=(0, 0))
    return np.ascontiguousarray(spread[::step, ::step]).view(grid.dtype)


def shut(mask: Mask, window: Levels) -> Mask:
    """With the gaps closed that `window` does not fit in."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, window).view(bool)


def depth(mask: Mask) -> NDArray[np.float32]:
    """As `distance`, where all beyond the grid is False."""
    return distance(np.pad(mask, 1))[1:-1, 1:-1]


def distance(mask: Mask, *, exact: bool = False) -> NDArray[np.float32]:
    """From each True cell to the nearest False one: within 2%, unless `exact`."""
    window = cv2.DIST_MASK_PRECISE if exact else 5
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, window), np.float32)


def dilated(mask: Mask, radius: float) -> Mask:
    """Every cell within `radius` of a True one."""
    if radius > SMALL_DISC:
        return distance(~mask) <= radius
    rows, columns = np.ogrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
    disc = (np.hypot(rows, columns) <= radius).astype(np.uint8)
    return cv2.dilate(mask.view(np.uint8), disc).view(bool)


def eroded(mask: Mask, radius: float) -> Mask:
    return ~dilated(~mask, radius)


def rim(mask: Mask) -> Mask:
    """The True cells that have a False neighbour."""
    return mask & dilated(~mask, 1)


def tally(labels: Labels, where: Mask, count: int) -> Counts:
    """How many cells of `where` each of `count` labels has; none for label 0."""
    counts = np.bincount(labels[where], minlength=count)
    counts[0] = 0
    return counts


def count_walls(floor: Mask) -> int:
    """The pieces of wall, with all beyond the grid as one. Each loop of the floor adds another."""
    return int(cv2.connectedComponents((~np.pad(floor, 1)).view(np.uint8))[0]) - 1


def filled(mask: Mask) -> Mask:
    """With its holes filled."""
    around = np.pad(~mask, 1, constant_values=True).view(np.uint8)
    labels = cv2.connectedComponents(around, connectivity=4)[1]
    return np.asarray(labels[1:-1, 1:-1] != labels[0, 0])


def hull(mask: Mask) -> Mask:
    """The convex hull of the True cells."""
    covered = np.zeros(mask.shape, np.uint8)
    rows = np.flatnonzero(mask.any(axis=1))
    if rows.size:
        columns = np.r_[mask.argmax(axis=1)[rows], mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)[rows]]
        ends = np.column_stack([columns, np.tile(rows, 2)]).astype(np.int32)
        cv2.fillConvexPoly(covered, cv2.convexHull(ends), 1)
    return covered.view(bool)


def line(angle: float, length: float) -> Levels:
    """A line through the middle of a square window."""
    reach = int(length // 2)
    tip = round(reach * (1 + np.cos(angle))), round(reach * (1 + np.sin(angle)))
    half = np.asarray(cv2.line(square(2 * reach) * 0, (reach, reach), tip, (1,)), np.uint8)
    return half | half[::-1, ::-1]


def bounds(mask: Mask, spare: float = 0) -> Box:
    """The rows and columns that hold the True cells, and `spare` more on each side."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    more = int(spare)
    return slice(max(0, top - more), top + height + more), slice(max(0, left - more), left + width + more)
