"""A route in few points."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, MapFrame, Point, Points
from mazegraph.march.sight import in_sight
from mazegraph.march.straightening import straightened
from mazegraph.route.model import Route

STRAY = 0.25
"""How far a segment may leave the route, in corridor widths: half the way from the middle to a wall."""


def waypoints(floor: Floor, route: Route, stops: Sequence[Cell] = (), ends: Sequence[Point] = ()) -> Points:
    """Few of the route's points, x, y in picture pixels, joined by segments that touch no wall.

    The `stops` stay, both ends of each bridge, and any part of the route that is off the floor. On a floor
    made by `with_clearance`, the segments keep that clearance. The two `ends` that were given
    take the place of the centres of their cells.

    >>> line = Route(np.array([[0.0, 1.0], [2.0, 1.0], [4.0, 1.0]]), 4.0)
    >>> waypoints(Floor(np.ones((3, 5), bool), corridor=3), line).tolist()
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


def poses(frame: MapFrame, points: Points) -> Points:
    """x, y and heading in a map's frame. Each faces the next, and the last keeps the heading that it came by.

    >>> poses(MapFrame(1, (0, 0, 0), rows=9), np.array([[0.0, 8], [0, 6]])).round(2).tolist()
    [[0.5, 0.5, 1.57], [0.5, 2.5, 1.57]]
    """
    places = frame.metres(points)
    headings = np.angle(np.diff(places, axis=0) @ (1, 1j))
    return np.column_stack([places, np.append(headings, headings[-1])])
