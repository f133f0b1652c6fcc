"""The shortest route of all: it walks down a front and cuts every corner."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Points
from mazegraph.march.descent import shortest_walks
from mazegraph.march.straightening import straightened
from mazegraph.route.model import Route
from mazegraph.route.shortest import assembled
from mazegraph.route.smoothing import smoothed


def taut_route(floor: Floor, stops: Sequence[Cell]) -> Route | None:
    """The shortest route through `stops` in order, pulled taut round the corners; None if there is none.

    It touches no wall. Points and length are in picture pixels. In a lattice it keeps to rows and columns.

    >>> taut_route(Floor(np.ones((40, 50), bool), corridor=40), [(0, 0), (30, 40)]).length
    50.0
    """
    legs = []
    for start, end in pairwise(stops):
        walks = shortest_walks(floor, start, end)
        if walks is None:
            return None
        legs.append([_pulled(floor, walk) for walk in walks])
    return assembled(floor, legs)


def _pulled(floor: Floor, walk: NDArray[np.int32]) -> Points:
    return smoothed(floor, walk) if floor.lattice else straightened(floor.mask, walk.astype(float), np.inf)
