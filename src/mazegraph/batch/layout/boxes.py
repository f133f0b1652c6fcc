"""Boxes on a grid, as arrays of left, top, right and bottom. The last two lie just past the box."""

import math

import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid


def widened(box: Grid, by: float, shape: tuple[int, ...]) -> Grid:
    return np.asarray(np.clip(box + math.ceil(by) * np.array([-1, -1, 1, 1]), 0, shape[::-1] * 2))


def within(boxes: Grid, box: Grid) -> Mask:
    return np.asarray((boxes[:, :2] >= box[:2]).all(axis=1) & (boxes[:, 2:] <= box[2:]).all(axis=1))


def enclosing(boxes: Grid) -> Grid:
    return np.asarray(np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def area_of(box: Grid) -> int:
    return int(np.prod(np.maximum(box[2:] - box[:2], 0)))


def overlap(box: Grid, other: Grid) -> float:
    """The share of `box` that lies within `other`."""
    return area_of(np.r_[np.maximum(box, other)[:2], np.minimum(box, other)[2:]]) / area_of(box)


def slices(box: Grid) -> tuple[slice, slice]:
    return slice(box[1], box[3]), slice(box[0], box[2])
