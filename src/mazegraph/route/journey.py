"""A finished route, and what a robot wants to know of it. Each part is worked out when first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, MapFrame, Point, Points, warped
from mazegraph.grid import Grid
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import STEP, cells_at, run, sample
from mazegraph.request import Scale
from mazegraph.route.driving import Command, along_the_grid, commands, few_points, poses
from mazegraph.route.model import Route

SLANTS = np.exp(1j * np.radians(np.arange(45, 136, 15)))
"""From the route's own direction: the ways in which a gap's width is measured."""
AT_ONCE = 256
"""Places that are measured together."""


class Narrowest(NamedTuple):
    at: Point
    width: float
    """From wall to wall, in the route's unit."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Journey(Route):
    floor: Floor
    room: Floor
    """The part of the floor that keeps the clearance."""
    stops: tuple[Cell, ...]
    ends: tuple[Point, Point]
    scale: Scale
    grid: Grid | None
    frame: MapFrame | None
    heading: float | None
    """The way that the robot faces at the start: degrees clockwise from the right of the picture."""
    order: list[int] | None = None
    """If the order of the checkpoints was left open: the best one, counted from 0."""
    order_is_exact: bool | None = None
    """Whether every order was tried."""
    found: "Journey | None" = None
    """If it is `seen` in another frame: the same in the first, which the grid and the heading belong to."""

    @cached_property
    def corners(self) -> Points:
        """x, y in pixels of a few points, joined by straight lines that keep the clearance."""
        return few_points(self.room, self, self.stops, self.ends)

    @cached_property
    def waypoints(self) -> Points | None:
        """With a real size: x, y and heading of the `corners`, in the route's unit and radians.

        With a map's YAML they are in its frame. Otherwise y is down, and headings are clockwise.
        """
        if self.frame:
            return poses(self.frame.metres(self.corners))
        return poses(self._real(self.corners)) if self.scale.is_real else None

    @cached_property
    def commands(self) -> list[Command]:
        """How to drive it: "forward" by a length in the route's unit, and "left" or "right" by degrees."""
        if self.found:
            return self.found.commands
        first, facing = self.points[0], None
        if self.heading is not None:
            step = np.array([np.cos(angle := np.radians(self.heading)), np.sin(angle)])
            facing = complex(*np.diff(self._real(np.array([first, first + step])), axis=0)[0])
        if self.grid and self.squared and self.turns is not None:
            places = along_the_grid(self.grid, self.turns, self.points[[0, -1]])
            return commands(self._real(self.grid.layout.points(places)), facing, places[:, ::-1])
        return commands(self._real(self.corners), facing)

    @cached_property
    def narrowest(self) -> Narrowest:
        """The least gap between the walls on its two sides."""
        floor, corners = self.floor, self.floor.placement.cells(self.points)
        along = distances(corners)
        steps = np.arange(0, along[-1] + STEP)
        places = resampled(corners, along, steps)
        moves = np.diff(corners @ (1, 1j))[(along.searchsorted(steps) - 1).clip(0, len(along) - 2)]
        # A stop may stand in a corner, where a short line joins two walls and yet nothing is passed.
        free = np.flatnonzero(sample(floor.mask, places))
        by_a_stop = np.any(
            [np.hypot(*(places[free] - stop).T) < floor.corridor / 2 for stop in self.stops], 0
        )
        free = free if by_a_stop.all() or floor.lattice else free[~by_a_stop]
        least = (
            np.ones(len(free)) if floor.lattice else 2 * floor.clearance[tuple(cells_at(places[free]).T)] - 1
        )
        best, width, order = places[0], float(sum(floor.mask.shape)), least.argsort(kind="stable")
        for first in range(0, len(order), AT_ONCE):
            if least[order[first]] >= width - STEP:
                break
            some = free[order[first : first + AT_ONCE]]
            ways = np.exp(1j * np.angle(moves[some]))[:, None] * (1j if floor.lattice else SLANTS)
            ways = np.stack([ways.real, ways.imag], axis=-1)
            middles = places[some, None] + 1e-6  # Off the edges of the cells, where rounding would decide.
            on, back = (run(floor.ground, middles, way, width) for way in (ways, -ways))
            i = np.unravel_index((on + back).argmin(), on.shape)
            if (across := float(on[i] + back[i]) - STEP) < width:
                aside = np.trunc((on[i] - back[i]) / 2 / STEP) * STEP  # Each run may be a sample too long.
                best, width = places[some[i[0]]] + ways[i] * aside, across
        width = max(width * floor.placement.cell_length, self.unit == "steps")
        return Narrowest(floor.placement.point(best), width * self.scale.per_pixel)

    def seen(self, view: Points) -> "Journey":
        """With its points in another frame, which the homography `view` leads to. Real places stay."""

        def moved(floor: Floor) -> Floor:
            warp = view @ np.reshape(floor.placement.warp or np.eye(3), (3, 3))
            return replace(floor, placement=replace(floor.placement, warp=tuple(warp.ravel().tolist())))

        start, end = warped(view, self.ends).tolist()
        points, ends = warped(view, self.points), (tuple(start), tuple(end))
        return replace(
            self, points=points, ends=ends, floor=moved(self.floor), room=moved(self.room), found=self
        )

    def _real(self, points: Points) -> Points:
        return self.floor.placement.on_plane(points) * self.scale.per_pixel
