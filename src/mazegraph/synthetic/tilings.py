"""Ways to cut the plane into rooms. A position is x + iy, and the shortest side is one unit long."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

Line = tuple[complex, ...]
ARC_POINTS = 7
"""Odd, so that a point lies in the middle."""


@dataclass(frozen=True)
class Side:
    """One side of a room: its wall, and the way from the room's centre to the middle of that wall."""

    wall: Line
    way: Line

    @property
    def door(self) -> complex:
        """The middle, rounded so that the rooms on both sides of it agree."""
        return complex(round(self.way[-1].real, 5), round(self.way[-1].imag, 5))


Room = tuple[Side, ...]
"""The sides, in order round the room."""


def centre(room: Room) -> complex:
    """Where the ways through a room meet."""
    return room[0].way[0]


def squares(size: int) -> list[Room]:
    """A square of `size` by `size` rooms."""
    return [_polygon(complex(x + 0.5, y + 0.5), 4) for y in range(size) for x in range(size)]


def hexagons(size: int) -> list[Room]:
    """A honeycomb of `size` by `size` rooms."""
    rows = range(size)
    return [_polygon(complex(math.sqrt(3) * (x + y % 2 / 2), 1.5 * y), 6) for y in rows for x in rows]


def triangles(size: int) -> list[Room]:
    """`size` rows of triangles that point up and down by turns. Their sides are 1.7 units long."""
    side = math.sqrt(3)
    corners = [[complex(side * (x + y / 2), 1.5 * y) for x in range(size + 1)] for y in range(size + 1)]
    return [
        _with_corners(three)
        for low, high in pairwise(corners)
        for x in range(size)
        for three in ((low[x], low[x + 1], high[x]), (low[x + 1], high[x + 1], high[x]))
    ]


def pebbles(size: int, rng: np.random.Generator) -> list[Room]:
    """About `size` by `size` rooms of irregular shapes, each about a unit across."""
    from scipy.spatial import Voronoi

    seeds = np.mgrid[-2 : size + 2, -2 : size + 2].reshape(2, -1).T
    cells = Voronoi(seeds + rng.uniform(-0.3, 0.3, seeds.shape))
    inner = cells.point_region[((seeds >= 0) & (seeds < size)).all(axis=1)]
    return [_with_corners(tuple(cells.vertices[cells.regions[region]] @ (1, 1j))) for region in inner]


def rings(size: int) -> list[Room]:
    """A disc about `size` rooms across. A ring has twice the rooms of the last wherever they fit."""
    counts = [1, 6]
    for ring in range(2, size // 2 + 2):
        counts.append(counts[-1] * (2 if math.pi * ring >= counts[-1] else 1))
    rims = [_arc(1, sixth * math.tau / 6, (sixth + 1) * math.tau / 6) for sixth in range(6)]
    rooms = [tuple(Side(rim, (0j, rim[ARC_POINTS // 2])) for rim in rims)]
    for ring in range(1, size // 2 + 1):
        turns = np.linspace(0, math.tau, counts[ring] + 1).tolist()
        rooms += [_sector(ring, a, b, counts[ring + 1] // counts[ring]) for a, b in pairwise(turns)]
    return rooms


def _polygon(middle: complex, sides: int) -> Room:
    radius = 0.5 / math.sin(math.pi / sides)
    return _with_corners(
        tuple(middle + cmath.rect(radius, (2 * k + 1) * math.pi / sides) for k in range(sides))
    )


def _with_corners(corners: Line) -> Room:
    middle = sum(corners) / len(corners)
    return tuple(Side((a, b), (middle, (a + b) / 2)) for a, b in pairwise((*corners, corners[0])))


def _arc(radius: float, first: float, last: float) -> Line:
    return tuple(cmath.rect(radius, turn) for turn in np.linspace(first, last, ARC_POINTS))


def _sector(ring: int, first: float, last: float, outer_sides: int) -> Room:
    def side(wall: Line, radius: float, turn: float) -> Side:
        way = (*_arc(ring + 0.5, (first + last) / 2, turn), cmath.rect(radius, turn))
        return Side(wall, tuple(dict.fromkeys(way)))  # a repeated point would have no direction

    turns = np.linspace(first, last, outer_sides + 1).tolist()
    return (
        side((cmath.rect(ring, first), cmath.rect(ring + 1, first)), ring + 0.5, first),
        *(side(_arc(ring + 1, a, b), ring + 1, (a + b) / 2) for a, b in pairwise(turns)),
        side((cmath.rect(ring + 1, last), cmath.rect(ring, last)), ring + 0.5, last),
        side(_arc(ring, last, first), ring, (first + last) / 2),
    )


TILINGS: dict[str, Callable[[int], list[Room]]] = {
    "square": squares,
    "hexagonal": hexagons,
    "circular": rings,
    "weave": squares,
}

OUTLINES: dict[str, Callable[[float, float], bool]] = {
    "full": lambda x, y: True,
    "cross": lambda x, y: min(abs(x), abs(y)) < 0.45,
    "horseshoe": lambda x, y: x < -0.2 or abs(y) > 0.3,
    "heart": lambda x, y: x**2 + (0.25 - 1.25 * y - 0.8 * math.sqrt(abs(x))) ** 2 < 1.1,
}
"""Whether a room belongs to the maze, given its place from -1 to 1 each way."""


def cut_out(rooms: list[Room], outline: str) -> list[Room]:
    """The rooms that lie within one of `OUTLINES`."""
    places = np.array([centre(room) for room in rooms])
    xs, ys = (np.interp(along, (along.min(), along.max()), (-1, 1)) for along in (places.real, places.imag))
    return [room for room, x, y in zip(rooms, xs, ys, strict=True) if OUTLINES[outline](x, y)]
