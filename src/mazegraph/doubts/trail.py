"""A route as places on the floor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.model import Doubt, Floor
from mazegraph.geometry import Points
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
        points, far = self.floor.placement.points(self.places), np.ones(len(self.places), bool)
        for line in lines:
            far &= from_line(points, line) > 0.75 * self.floor.width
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
        return Doubt(place.point(at), why, floor.width, across, through)


def from_line(points: ArrayLike, line: Line) -> Points:
    """The distance of each x, y from the line between two others."""
    at, a, b = np.asarray(points) @ (1, 1j), complex(*line[:2]), complex(*line[2:])
    return np.asarray(abs(a + np.clip(((at - a) / (b - a or 1)).real, 0, 1) * (b - a) - at))


def wall_between(floor: Floor, a: Points, b: Points, why: str) -> Doubt:
    """A doubt about the wall between two places, with the gap that would open it."""
    place = floor.placement
    radius = (floor.corridor + float(np.hypot(*(b - a))) / 2) * place.cell_length
    return Doubt(place.point((a + b) / 2), why, radius, through=(*place.point(a), *place.point(b)))
