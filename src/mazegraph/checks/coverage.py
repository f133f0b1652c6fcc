"""Comparing a route with the cells that the automaton leaves."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Point
from mazegraph.raster.frame import Indices
from mazegraph.raster.polylines import divided
from mazegraph.raster.rays import cells_at
from mazegraph.route.model import Route

REACH = 1.25
"""How far from a centre line its corridor extends, in clearances: thinning finds the middle only roughly."""
STRIDE = 0.5
"""Cells between the points at which a route is tested."""


def strays(
    floor: Floor, route: Route, way: Mask, approaches: Sequence[Indices], *, whole: bool
) -> Point | None:
    """Where the route leaves the corridors of `way` or, if it must cover the `whole`, misses one of them.

    `approaches` are the rows and columns that join each stop to `way`.
    """
    trodden = _trodden(floor, route)
    rows, columns = trodden.T
    off = (rows < 0) | (rows >= way.shape[0]) | (columns < 0) | (columns >= way.shape[1])
    if not off.any():
        off = ~(way if floor.lattice else floor.mask)[rows, columns]
    if not off.any() and not floor.lattice:
        off = ~(_covered(floor, _cells(way), trodden) | _by_a_stop(trodden, approaches))
    if off.any():
        return floor.placement.point(trodden[off.argmax()])
    if not whole:
        return None
    marks = np.zeros(way.shape, bool)
    marks[rows, columns] = True
    missed = _cells(way > marks)
    if not floor.lattice:
        missed = missed[~(_touched(floor, missed, marks) | _by_a_stop(missed, approaches))]
    return floor.placement.point(missed[0]) if len(missed) else None


def _cells(mask: Mask) -> Indices:
    return np.stack(np.divmod(np.flatnonzero(mask), mask.shape[1]), axis=1).astype(np.int32)


def _trodden(floor: Floor, route: Route) -> Indices:
    """The cells along a route, in order. Only a bridge that the floor really has is stepped over."""
    points = floor.placement.cells(route.points)
    moves = np.diff(points, axis=0)
    counts = np.ceil(np.maximum(*np.abs(moves).T) / (1 if floor.lattice else STRIDE)).astype(int)
    bridges = {frozenset(bridge) for bridge in floor.bridges}
    for i in route.under:
        if frozenset(map(floor.placement.cell, route.points[i : i + 2])) in bridges:
            counts[i] = 1
    if (
        floor.lattice
        and not route.under
        and not np.logical_and(*moves.T).any()
        and (points == points.round()).all()
    ):
        # Whole steps along rows and columns, which for millions of them is much quicker.
        steps = np.vstack([points[:1], np.sign(moves)]).astype(np.int32)
        return np.array([axis.repeat(np.r_[1, counts]).cumsum(dtype=np.int32) for axis in steps.T]).T
    return cells_at(divided(points, counts)).astype(np.int32)


def _by_a_stop(cells: Indices, approaches: Sequence[Indices]) -> Mask:
    """Which cells are about as near to a stop as its centre line is. There are many good ways to join it."""
    near = np.zeros(len(cells), bool)
    for approach in approaches:
        near |= np.abs(cells - approach[0]).max(axis=1) <= 2 * len(approach)
    return near


def _boxes(floor: Floor, centres: Indices) -> tuple[Indices, ...]:
    """The top, left, bottom and right of the corridor round each centre; the last two are past it."""
    reach = (REACH * floor.clearance[tuple(centres.T)] + 1).astype(np.int32)[:, None]
    return (*np.maximum(centres - reach, 0).T, *np.minimum(centres + reach + 1, floor.mask.shape).T)


def _covered(floor: Floor, centres: Indices, cells: Indices) -> Mask:
    """Which `cells` lie in the box of some centre. Summing corners costs the same for any box."""
    first = np.minimum(cells.min(axis=0), centres.min(axis=0, initial=floor.mask.size))
    last = np.maximum(cells.max(axis=0), centres.max(axis=0, initial=0)) + 1
    top, left, bottom, right = (
        edge.clip(first[i % 2], last[i % 2]) - first[i % 2] for i, edge in enumerate(_boxes(floor, centres))
    )
    corners = np.zeros(last - first + 1, np.float32)
    for rows, columns, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(corners.ravel(), rows * len(corners.T) + columns, np.float32(sign))
    return np.asarray(cv2.integral(corners, sdepth=cv2.CV_32F)[tuple((cells - first).T + 1)] > 0)


def _touched(floor: Floor, centres: Indices, marks: Mask) -> Mask:
    """Which centres have a mark in their box."""
    top, left, bottom, right = _boxes(floor, centres)
    total = cv2.integral(marks.view(np.uint8))
    return np.asarray(total[bottom, right] - total[top, right] - total[bottom, left] + total[top, left] > 0)
