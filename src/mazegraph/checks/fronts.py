"""Two fronts, one from each end. Their sum at a cell is the length of the best route that passes it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegraph.checks.model import Check
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask, Points
from mazegraph.march.flood import crossings, steps_between
from mazegraph.march.front import march
from mazegraph.march.straightening import in_sight
from mazegraph.raster.kernel import kernel
from mazegraph.raster.polylines import divided
from mazegraph.route.model import Route

Cells = NDArray[np.int64]

NEARLY_EQUAL = 0.03
"""A way that is longer than the best by no more than this fraction is no disagreement."""
OVER_BRIDGES = 0.15
"""The same where there are bridges. The route then takes the shortest centre lines, which cut no corner."""
ROUNDING = 1.5
"""Cells by which the sum of two marched fronts varies along the best route itself."""
NEAR = 0.5
"""Cells. A point of the route this near a stop or the mouth of a bridge is at it."""


class Leg(NamedTuple):
    """The route from one stop to the next, beside the best. Lengths are in cells."""

    best: float
    detour: float
    worst: Cell


def check_by_fronts(floor: Floor, stops: Sequence[Cell], route: Route | None) -> Check:
    """Whether `route` joins `stops` over the floor by a way that is nearly the shortest.

    In a lattice it must be the shortest. If `route` is None, the fronts agree when they find no way either.
    The figure `detour` is the fraction by which the route, pulled taut, is clearly longer than the best.

    >>> hall = Floor(np.ones((1, 5), bool), corridor=1, lattice=True)
    >>> check_by_fronts(hall, [(0, 0), (0, 4)], Route(np.array([[0.0, 0.0], [4.0, 0.0]]), 4.0))
    Check(agrees=True, at=None, figures={'detour': 0.0})
    """
    place = floor.placement
    if route is None:
        joined = all(steps_between(floor, *leg) is not None for leg in pairwise(stops))
        return Check(not joined, place.point(stops[0]) if joined else None)
    line = np.ascontiguousarray(place.cells(route.points))
    under = np.zeros(len(line) - 1, bool)
    under[list(route.under)] = True
    if (astray := _astray(floor, line, under)) is not None:
        return Check(False, place.point(astray))
    cuts: list[int] = []
    for number, stop in enumerate(stops):
        first = len(line) - 1 if number == len(stops) - 1 else cuts[-1] if cuts else 0
        at_stop = np.flatnonzero(abs(line[first : None if number else 1] - stop).max(axis=1) <= NEAR)
        if not len(at_stop):
            return Check(False, place.point(stop))
        cuts.append(first + int(at_stop[0]))

    legs = [_leg(floor, line[a : b + 1], under[a:b]) for a, b in pairwise(cuts)]
    best, detour = sum(leg.best for leg in legs), sum(leg.detour for leg in legs)
    agrees = detour <= (0 if floor.lattice else (OVER_BRIDGES if floor.bridges else NEARLY_EQUAL) * best)
    figures = {"detour": round(detour / max(best, 1), 3)} if np.isfinite(detour) else {}
    return Check(
        agrees, None if agrees else place.point(max(legs, key=lambda leg: leg.detour).worst), figures
    )


def _leg(floor: Floor, line: Points, under: Mask) -> Leg:
    if not floor.lattice:
        cells = _cells_along(line, under)
        return _coarsely(floor, cells) or _compare(floor, cells)
    start, end = map(tuple, line[[0, -1]].round().astype(int).tolist())
    best = steps_between(floor, start, end) or 0
    detour = round(abs(np.diff(line, axis=0)).sum()) - best
    return Leg(best, abs(detour), _compare(floor, _cells_along(line, under)).worst if detour else start)


def _astray(floor: Floor, line: Points, under: Mask) -> Points | None:
    """Where the line touches a wall, or takes a bridge that is not there."""
    bridges = np.array(list(crossings(floor))).reshape(-1, 2, 2)
    for i in np.flatnonzero(under).tolist():
        if not (abs(bridges - line[i : i + 2]) <= NEAR).all(axis=(1, 2)).any():
            return np.asarray(line[i : i + 2].mean(axis=0))
    if (i := _first_blocked(floor.mask, line, under)) < 0:
        return None
    a, b = line[i], line[i + 1]
    while np.hypot(*(b - a)) > 0.5:
        middle = (a + b) / 2
        a, b = (middle, b) if in_sight(floor.mask, tuple(a), tuple(middle)) else (a, middle)
    return np.asarray(b)


@kernel
def _first_blocked(mask: Mask, line: Points, under: Mask) -> int:
    for i in range(len(line) - 1):
        if not under[i] and not in_sight(mask, (line[i, 0], line[i, 1]), (line[i + 1, 0], line[i + 1, 1])):
            return i
    return -1


def _cells_along(line: Points, under: Mask) -> Cells:
    """Cells no more than one apart along the line, but none beneath a bridge."""
    counts = np.ceil(abs(np.diff(line, axis=0)).max(axis=1, initial=0) - 1e-6).clip(1)
    counts[under] = 1
    return divided(line, counts).round().astype(np.int64)


def _compare(floor: Floor, cells: Cells) -> Leg:
    """Add up what the route loses each time that the band of best routes is out of its reach.

    A route that keeps to the middle is off that band, but sees it within the free disc round each cell.
    """
    at, (first, last) = tuple(cells.T), map(tuple, cells[[0, -1]])
    sums = march(floor, first, cells) + march(floor, last, cells)
    if np.isinf(sums[at]).any():
        return Leg(0.0, np.inf, tuple(cells[sums[at].argmax()]))
    best = float(sums[last])
    least = sums[at] if floor.lattice else _least_in_discs(sums, cells, floor.clearance[at])
    excess = (least - best - ROUNDING * (not floor.lattice)).clip(0)
    lost = np.maximum.reduceat(excess, np.append(0, np.flatnonzero(excess == 0))).sum()
    return Leg(best, float(lost), tuple(cells[least.argmax()]))


def _least_in_discs(field: NDArray[np.float32], centres: Cells, radii: NDArray[np.float32]) -> Points:
    spokes = np.outer(np.linspace(0, 1, 4), np.exp(2j * np.pi * np.arange(16) / 16)).ravel()
    least = field[tuple(centres.T)]
    for spoke in spokes[15:]:
        places = centres + np.outer(radii - 1, (spoke.real, spoke.imag))
        least = np.minimum(least, field[tuple(np.rint(places).astype(int).T)])
    return np.asarray(least, float)


def _coarsely(floor: Floor, cells: Cells) -> Leg | None:
    """The comparison on a coarser grid, if there is one that loses no gap and it finds nothing wrong."""
    for factor, coarse in floor.coarser:
        kept = cells[coarse.mask[tuple(cells.T // factor)]] // factor
        if len(kept) and (leg := _compare(coarse, kept)).detour <= NEARLY_EQUAL * leg.best:
            row, column = leg.worst
            return Leg(leg.best * factor, leg.detour * factor, (row * factor, column * factor))
    return None
