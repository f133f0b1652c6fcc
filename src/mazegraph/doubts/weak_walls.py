"""Faint walls that stand in the way of a much shorter route."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.doubts.trail import Trail, stretches, wall_between
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask
from mazegraph.march.front import march
from mazegraph.raster.grids import dilated, eroded
from mazegraph.raster.rays import cells_at, sample
from mazegraph.route.taut import taut_route

LENIENT = 145
"""Ink up to which a cell might be floor. Walls begin at 128."""
PASSABLE = 0.15
"""In corridors: half the width of the narrowest way through that counts."""
SHORTER = (0.12, 3)
"""A shortcut matters if it saves this share of the route, and this many corridors more."""


def weak_walls(floor: Floor, stops: Sequence[Cell]) -> Iterator[Doubt]:
    """The walls that a slightly more lenient reading would lose, where that would shorten the route much."""
    assert floor.ink is not None
    lenient = floor.mask | (floor.ink < LENIENT)
    if floor.outside is not None:
        lenient &= ~floor.outside
    radius = PASSABLE * floor.corridor
    loose = replace(floor, mask=floor.mask | (dilated(eroded(lenient, radius), radius + 0.5) & lenient))
    if _walls(loose.mask) <= _walls(floor.mask):
        return
    for start, end in pairwise(stops):
        distances = march(floor, start)
        saved = float(distances[end] - march(loose, start, [end])[end])
        if saved <= SHORTER[0] * distances[end] + SHORTER[1] * floor.corridor:
            continue
        route = taut_route(loose, (start, end))
        assert route is not None
        places = Trail.of(floor, route).places
        for crossing in stretches(~sample(floor.mask, places)):
            a, b = places.take([crossing[0] - 1, crossing[-1] + 1], 0, mode="clip")
            near, far = (min(float(distances[tuple(cells_at(place))]), 1e9) for place in (a, b))
            if abs(far - near) > len(crossing) + SHORTER[1] * floor.corridor:
                yield wall_between(floor, a, b, "a faint wall here stands in the way of a shorter route")


def _walls(floor: Mask) -> int:
    """A way through a wall cuts it in two."""
    return int(cv2.connectedComponents(np.pad(~floor, 1, constant_values=True).view(np.uint8))[0])
