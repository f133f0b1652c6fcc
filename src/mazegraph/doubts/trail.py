"""A route as places on the floor, a cell apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegraph.doubt import Doubt
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask, Points
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import STEP, run, sideways
from mazegraph.route.model import Route

SLANTS = np.radians(np.arange(-60, 61, 7.5))
"""From square to the route: the directions in which a door may lie."""
WIDEST = 4
"""In corridors: how far to each side a door's posts are looked for."""


@dataclass(frozen=True, eq=False)
class Trail:
    floor: Floor
    places: Points
    """Fractional rows and columns."""

    @classmethod
    def of(cls, floor: Floor, route: Route) -> "Trail":
        """Along `route`, leaving out its bridges and their mouths."""
        corners = floor.placement.cells(route.points)
        along = distances(corners)
        steps = np.arange(0, along[-1])
        for i in route.under:
            steps = steps[
                (steps < along[i] - floor.corridor / 2) | (steps > along[i + 1] + floor.corridor / 2)
            ]
        return cls(floor, resampled(corners, along, steps))

    def __len__(self) -> int:
        return len(self.places)

    def away_from(self, cells: Iterable[Cell], reach: float) -> "Trail":
        """Without the places within `reach` of any of `cells`."""
        far = np.all([np.hypot(*(self.places - cell).T) > reach for cell in cells], axis=0)
        return Trail(self.floor, self.places[far])

    def headings(self) -> Points:
        """The direction of travel at each place."""
        step, at = max(1, int(self.floor.corridor / 3)), np.arange(len(self))
        moves = self.places.take(at + step, 0, mode="clip") - self.places.take(at - step, 0, mode="clip")
        return np.asarray(moves / np.maximum(np.hypot(*moves.T), 1e-9)[:, None])

    def usual_peak(self, values: NDArray[Any]) -> float:
        """What `values` reach in most stretches of two corridors: ruled lines, tiles or grain do that."""
        starts = np.arange(0, len(values), max(1, int(2 * self.floor.corridor)))
        return float(np.quantile(np.maximum.reduceat(values, starts), 1 / 3, method="lower"))

    def doubt(self, i: int, why: str) -> Doubt:
        """A doubt at place `i`, with the wall that would close it and the gap that would clear it."""
        floor, at = self.floor, self.places[i]
        place, heading = floor.placement, self.headings()[i]
        # The shortest line from wall to wall, of those that cross the route.
        ways = np.cos(SLANTS)[:, None] * sideways(heading) + np.sin(SLANTS)[:, None] * heading
        limit = WIDEST * floor.corridor
        back, on = (run(floor.mask, at, way, limit).clip(STEP, limit) for way in (-ways, ways))
        best = int((back + on).argmin())
        across = (*place.point(at - back[best] * ways[best]), *place.point(at + on[best] * ways[best]))
        step = -sideways(ways[best]) * floor.corridor / 4
        through = (*place.point(at - step), *place.point(at + step))
        return Doubt(place.point(at), why, floor.corridor * place.cell_length, across, through)


def stretches(flags: Mask) -> list[NDArray[np.intp]]:
    """The positions of each run of True values.

    >>> [run.tolist() for run in stretches(np.array([True, True, False, True]))]
    [[0, 1], [3]]
    """
    found = np.flatnonzero(flags)
    return np.split(found, np.flatnonzero(np.diff(found) > 1) + 1) if len(found) else []


def wall_between(floor: Floor, a: Points, b: Points, why: str) -> Doubt:
    """A doubt about the wall between two places, with the gap that would open it."""
    place = floor.placement
    radius = (floor.corridor + float(np.hypot(*(b - a))) / 2) * place.cell_length
    return Doubt(place.point((a + b) / 2), why, radius, through=(*place.point(a), *place.point(b)))
