"""A route as a robot drives it: in few points, or as commands."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Point, Points
from mazegraph.grid import Grid
from mazegraph.march.straightening import in_sight, straightened
from mazegraph.route.model import Route

Command = list[str | float]

ALIGNED = 10
"""Degrees. On a grid, a robot that faces this near to a row or a column faces along it."""
STRAY = 0.25
"""How far a segment may leave the route, in corridor widths: half the way from the middle to a wall."""


def few_points(floor: Floor, route: Route, stops: Sequence[Cell] = (), ends: Sequence[Point] = ()) -> Points:
    """Few of the route's points, x, y in picture pixels, joined by segments that touch no wall.

    The `stops` stay, both ends of each bridge, and any part of the route that is off the floor. On a floor
    made by `with_clearance`, the segments keep that clearance. The two `ends` that were given
    take the place of the centres of their cells.

    >>> line = Route(np.array([[0.0, 1.0], [2.0, 1.0], [4.0, 1.0]]), 4.0)
    >>> few_points(Floor(np.ones((3, 5), bool), corridor=3), line).tolist()
    [[0.0, 1.0], [4.0, 1.0]]
    """
    cells = floor.placement.cells(route.points)
    under = np.array(route.under, int)
    at_stops = [np.flatnonzero(abs(cells - stop).max(axis=1) < 1e-6) for stop in stops]
    kept = np.unique(np.concatenate([[0, len(cells) - 1], under, under + 1, *at_stops]))
    parts = [
        straightened(floor.mask, cells[a : b + 1], STRAY * floor.corridor)[1:] for a, b in pairwise(kept)
    ]
    line = np.concatenate([cells[:1], *parts])
    for end in ends:
        exact = floor.placement.cells(end)
        if abs(exact - line[0]).max() <= 0.5:
            line = np.vstack([exact, line[int(in_sight(floor.mask, tuple(exact), tuple(line[1]))) :]])
        line = line[::-1]
    return floor.placement.points(line)


def poses(places: Points) -> Points:
    """x, y and heading. Each faces the next, and the last keeps the heading that it came by.

    >>> poses(np.array([[0.5, 0.5], [0.5, 2.5]])).round(2).tolist()
    [[0.5, 0.5, 1.57], [0.5, 2.5, 1.57]]
    """
    headings = np.angle(np.diff(places, axis=0) @ (1, 1j))
    return np.column_stack([places, np.append(headings, headings[-1])])


def along_the_grid(grid: Grid, turns: NDArray[np.intp], ends: Points) -> Points:
    """Rows and columns in the grid's lattice: of the `turns`, and of the `ends` in line with them."""
    places = grid.places_of(turns).astype(float)
    brink = 0.3 if grid.kind == "walls" else -0.5
    for end in grid.layout.cells(ends):
        offset, leg = end - places[0], places[min(1, len(places) - 1)] - places[0]
        # An end in an opening, or beyond it, comes in through the side of the first cell.
        is_outside = np.minimum(end, np.subtract(grid.lattice.shape, 1) - end).min() < brink
        axis = abs(offset if is_outside or not leg.any() else leg).argmax()
        places = np.vstack([places[0] + offset * np.eye(2)[axis], places[int(leg[axis] != 0) :]])[::-1]
    return places


def commands(line: Points, facing: complex | None, squared: Points | None = None) -> list[Command]:
    """To drive along x, y with y down. The turns are those of the `squared` line, if there is one.

    >>> commands(np.array([[0.0, 0], [3, 0], [3, 4]]), facing=1j)
    [['left', 90], ['forward', 3.0], ['right', 90], ['forward', 4.0]]
    """
    legs, aims = (
        np.diff(points, axis=0) @ (1, 1j) for points in (line, line if squared is None else squared)
    )
    legs, aims = legs[abs(aims) > 1e-9], aims[abs(aims) > 1e-9]
    if not len(legs):
        return []
    first = 0 if facing is None else np.angle(legs[0] / facing, deg=True)
    if squared is not None and abs(first - 90 * round(first / 90)) <= ALIGNED:
        first = 90 * round(first / 90)
    turns = np.append(first, np.angle(aims[1:] / aims[:-1], deg=True)).round(1)
    starts = np.flatnonzero(np.append(True, turns[1:]))
    lengths = np.add.reduceat(abs(legs), starts)
    lengths = lengths.round(5 - int(np.log10(lengths.max())))
    listed: list[Command] = []
    for turn, length in zip(turns[starts].tolist(), lengths.tolist(), strict=True):
        if turn:
            listed.append(["right" if turn > 0 else "left", abs(turn if turn % 1 else int(turn))])
        listed.append(["forward", length])
    return listed
