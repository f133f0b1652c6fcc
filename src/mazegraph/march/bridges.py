"""Bridges as the fronts cross them."""

import math

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Bridge, Floor
from mazegraph.raster.frame import Frame, Indices


def crossings(floor: Floor) -> dict[Bridge, float]:
    """Each bridge in both directions, with its length in cells; in a lattice, in steps."""
    return {
        way: abs(a[0] - b[0]) + abs(a[1] - b[1]) if floor.lattice else math.dist(a, b)
        for a, b in floor.bridges
        for way in ((a, b), (b, a))
        if a != b
    }


def flat_crossings(floor: Floor) -> tuple[Indices, Indices, NDArray[np.float64]]:
    """The entry, exit and length of each crossing, for a kernel."""
    frame, spans = Frame(floor.mask.shape), crossings(floor)
    entries, exits = (frame.index([way[mouth] for way in spans]) for mouth in (0, 1))
    return entries, exits, np.array(list(spans.values()), float)
