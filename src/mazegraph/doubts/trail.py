"""A route as places on the floor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.doubt import Doubt
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Points
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import STEP, run, sideways
from mazegraph.request.edits import Line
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
    step: float
    """From one to the next, in cells."""

    @classmethod
    def of(cls, floor: Floor, route: Route, step: float = 1) -> "Trail":
        """Along `route`, leaving out its bridges and their mouths."""
        corners = floor.placement.cells(route.points)
        along = distances(corners)
        steps = np.arange(0, along[-1] + step / 2, step)
        for i in route.under:
            steps = steps[
                (steps < along[i] - floor.corridor / 2) | (steps > along[i + 1] + floor.corridor / 2)
            ]
        return cls(floor, resampled(corners, along, steps if len(steps) else [0]), step)

    def beyond(self, lines: Sequence[Line]) -> "Trail":
        """Without the places near any of some lines in the picture, unless that leaves none."""
        points, reach = (
            self.floor.placement.points(self.places),
            self.floor.width,
        )
        far = np.all(
            [np.ones(len(points), bool), *(from_line(points, line) > 0.75 * reach for line in lines)], axis=0
        )
        return replace(self, places=self.places[far]) if far.any() else self

    @cached_property
    def headings(self) -> Points:
        """The direction of travel at each place."""
        step, at = max(1, int(self.floor.corridor / 3 / self.step)), np.arange(len(self.places))
        moves = self.places.take(at + step, 0, mode="clip") - self.places.take(at - step, 0, mode="clip")
        return np.asarray(moves / np.maximum(np.hypot(*moves.T), 1e-9)[:, None])

    def doubt(self, i: int, why: str) -> Doubt:
        """A doubt at place `i`, with the wall that would close it and the gap that would clear it."""
        floor, at = self.floor, self.places[i]
        place, heading = floor.placement, self.headings[i]
        # The shortest line from wall to wall, of those that cross the route.
        ways = np.cos(SLANTS)[:, None] * sideways(heading) + np.sin(SLANTS)[:, None] * heading
        limit = WIDEST * floor.corridor
        back, on = (run(floor.mask, at, way, limit).clip(STEP, limit) for way in (-ways, ways))
        best = int((back + on).argmin())
        across = (*place.point(at - back[best] * ways[best]), *place.point(at + on[best] * ways[best]))
        step = -sideways(ways[best]) * floor.corridor / 4
        through = (*place.point(at - step), *place.point(at + step))
        return Doubt(place.point(at), why, floor.corridor * place.cell_length, across, through)


def from_line(points: ArrayLike, line: Line) -> Points:
    """The distance of each x, y from the line between two others."""
    at, a, b = np.asarray(points) @ (1, 1j), complex(*line[:2]), complex(*line[2:])
    return np.asarray(abs(a + np.clip(((at - a) / (b - a or 1)).real, 0, 1) * (b - a) - at))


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
