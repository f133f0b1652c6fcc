"""A picture of a maze that knows its own answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import cv2
import networkx as nx
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.geometry import Mask, Point, Points
from mazegraph.raster.polylines import distances, resampled
from mazegraph.synthetic.carving import Plan
from mazegraph.synthetic.painting import Colour, Pixels

Resample = Callable[[NDArray[Any], int, Any], NDArray[Any]]
"""Moves an image, given OpenCV's interpolation and the value to put where nothing lands."""

STRIDE = 0.4
"""Pixels between the points at which a route is tested: too few to step over a wall."""
END_REACH = 2.0
"""How far from an end, in rooms, a route may begin or stop: as far as the sign beside its opening."""


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A generated maze. Positions are x, y in pixels."""

    pixels: Pixels
    """Rows, columns and RGB; a lattice is grey."""
    start: Point
    end: Point
    route: Points | None
    """The shortest route, by the centres of the rooms. None if the maze is sealed."""
    floor: Mask
    """True on the floor inside the maze."""
    pitch: float
    """The width of a corridor and a wall together, as drawn."""
    plan: Plan | None = None
    """The graph that was drawn. A lattice needs none."""
    rooms: NDArray[np.int32] | None = None
    """The plan's room at each pixel; -1 outside the maze."""

    @property
    def length(self) -> float | None:
        """Of `route`, in pixels. A route that rounds its corners is shorter."""
        return None if self.route is None else float(distances(self.route)[-1])

    def fault(self, points: ArrayLike | None, *, slack: float = 0.1) -> str | None:
        """What is wrong with a route, or None if it is right. Pass None for "there is no route".

        A right route joins the ends, crosses no wall and stays inside. Where loops offer a choice, its
        corridors may be longer than the best by the fraction `slack`, since smoothing shortens some more
        than others. In a lattice it must be as short as the best.
        """
        if points is None:
            return None if self.route is None else "there is a route, but none was found"
        line = np.asarray(points, float)
        if self.route is None:
            return "the maze is sealed, but a route was found"
        ends = np.array([self.start, self.end])
        if np.hypot(*(line[[0, -1]] - ends).T).max() > (END_REACH * self.pitch if self.plan else 1):
            return "the route does not join the ends"

        along = distances(line)
        steps = np.append(np.arange(0, along[-1], STRIDE), along[-1])
        x, y = resampled(line, along, steps).T
        height, width = self.floor.shape
        at = np.rint(y).astype(int).clip(0, height - 1), np.rint(x).astype(int).clip(0, width - 1)
        if self.plan is None or self.rooms is None:
            astray, rooms = ~self.floor[at], None
        else:
            rooms = self.rooms[at]
            crossing = np.isin(rooms, [room for room, under in self.plan.passages if under])
            # Resampling moves the edge of a wall by up to a pixel. The walk from room to room is strict.
            grazed = cv2.dilate(self.floor.view(np.uint8), np.ones((3, 3), np.uint8))[at] > 0
            by_an_end = np.minimum(*(np.hypot(x - a, y - b) for a, b in ends)) <= END_REACH * self.pitch
            astray = ~(grazed | crossing | (by_an_end & (rooms < 0)))
            rooms = rooms[self.floor[at] | crossing]
        if astray.any():
            return f"the route leaves the floor at {x[astray][0]:.0f},{y[astray][0]:.0f}"
        if self.plan is not None and rooms is not None:
            return _fault_in_walk(self.plan, [room for room, _ in groupby(rooms.tolist())], slack)
        return "the route is not the shortest" if along[-1] > distances(self.route)[-1] + 1e-6 else None

    def mirrored(self) -> "Puzzle":
        """With left and right exchanged."""
        height, width = self.floor.shape
        return self.projected(np.array([[-1.0, 0, width - 1], [0, 1, 0], [0, 0, 1]]), (width, height))

    def rotated(self, degrees: float) -> "Puzzle":
        """Turned anticlockwise, in a picture large enough to hold it. Quarter turns are exact."""
        size = np.array(self.floor.shape[::-1])
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turn = np.array([[cos, sin], [-sin, cos]]).round(12)
        grown = np.ceil(abs(turn) @ size).astype(int)
        shift = (grown - 1) / 2 - turn @ (size - 1) / 2
        return self.projected(np.vstack([np.column_stack([turn, shift]), [0, 0, 1]]), tuple(grown.tolist()))

    def projected(
        self, matrix: NDArray[Any], size: tuple[int, int], ground: Colour | None = None
    ) -> "Puzzle":
        """Under a 3 by 3 homography, in a picture of `size` (width, height)."""
        return self.warped(
            lambda image, how, fill: cv2.warpPerspective(image, matrix, size, flags=how, borderValue=fill),
            lambda points: np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], float),
            ground,
        )

    def warped(self, resample: Resample, move: Callable[[Points], Points], ground: Colour | None) -> "Puzzle":
        """With its images resampled and its points moved. `ground` defaults to the top-left colour."""
        (x0, y0), (x1, y1) = move(np.array([self.start, self.end], float)).tolist()
        return replace(
            self,
            pixels=resample(self.pixels, cv2.INTER_LINEAR, ground or self.pixels[0, 0].tolist()),
            start=(x0, y0),
            end=(x1, y1),
            route=None if self.route is None else move(self.route),
            floor=resample(self.floor.view(np.uint8), cv2.INTER_NEAREST, 0) > 0,
            rooms=None if self.rooms is None else resample(self.rooms, cv2.INTER_NEAREST, -1),
        )


def _fault_in_walk(plan: Plan, rooms: list[int], slack: float) -> str | None:
    """Follow the rooms that a route passes through the plan's doors."""
    start, end = plan.ends
    walk = [start]
    for room in [*rooms, end[0]]:
        if room != walk[-1][0]:
            onward = [node for node in plan.passages[walk[-1]] if node[0] == room]
            if not onward:
                return f"the route crosses a wall between rooms {walk[-1][0]} and {room}"
            # Stepping back undoes a step: a route may waver in a doorway.
            walk = walk[:-1] if walk[-2:-1] == onward else walk + onward
    best = nx.shortest_path_length(plan.passages, start, end, weight="weight")
    longer = nx.path_weight(plan.passages, walk, "weight") / best - 1
    return f"the route takes corridors {longer:.0%} longer than the best" if longer > slack + 1e-9 else None
