"""The way from wherever the robot is. A route that was checked is kept while the robot is near it."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from mazegraph.floor.model import Doubt
from mazegraph.geometry import Point, Points
from mazegraph.march.straightening import in_sight
from mazegraph.maze import Maze
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import nearest_cell
from mazegraph.request import Edits
from mazegraph.route.journey import Journey

NEAR, AHEAD, THERE = 1.0, 0.5, 0.75
"""In corridors: how near its route a robot must be, how far along it aims, and how near a stop is there."""


class Guide:
    """Positions are those of the first frame."""

    def __init__(self, maze: Maze, edits: Edits, how: dict[str, Any], at: Point) -> None:
        at = tuple(np.clip(at, 0, np.subtract(maze.picture.size, 1)).tolist())
        self._maze, self._question = maze, maze.question(replace(edits, start=at), **how)
        self._choice = maze.choose(self._question)
        # What was found stays, if the walls are read again.
        self.edits = replace(
            edits, end=None, ends=tuple(self._choice.ends.goals), via=tuple(self._choice.via)
        )
        self._solve(at)
        self.floor = self._choice.floor
        """As it was read, without corrections."""

    def way_from(self, at: Point, facing: float | None) -> tuple[Journey | None, tuple[Doubt, ...]]:
        """The route and its doubts. `facing` is the robot's heading in radians, if that is seen."""
        via, floor = self.edits.via, self._solution.floor
        if via and self._solution.route and self._left(at) < THERE * floor.width:
            self.edits = replace(self.edits, via=via[1:])
            self._solve(at)
        route = self._joined(at)
        if route is None and math.dist(at, self._solution.start) > AHEAD * floor.width:
            self._solve(at)
            route = self._joined(at)
        route = route or self._solution.route
        if route and facing is not None:
            route = replace(route, heading=math.degrees(facing))
        return route, tuple(
            doubt for doubt in self._solution.doubts if not (route and self._is_behind(doubt))
        )

    def has_arrived(self, route: Journey) -> bool:
        return not self.edits.via and route.length / route.scale.per_pixel < THERE * route.floor.width

    def _solve(self, at: Point) -> None:
        """Under the reading that was chosen, with all the checks and doubts of a still."""
        via = [place for place in self.edits.via if isinstance(place, tuple)]
        choice = self._choice._replace(ends=self._choice.ends._replace(start=at), via=via)
        self._solution = solution = self._maze.answer(replace(self._question, edits=self.edits), choice)
        self.edits, self._passed = replace(self.edits, via=solution.edits.via), 0
        if route := solution.route:
            self._ground, self._corners = route.room.ground, route.floor.placement.cells(route.points)
            self._along = distances(self._corners)
            self._marks = np.arange(0, self._along[-1] + 1, max(1, route.floor.corridor / 8))
            self._places = resampled(self._corners, self._along, self._marks)
            gaps = np.hypot(*(self._places - solution.stops[1]).T)
            self._leg = (
                int(np.argmax(gaps <= gaps.min() + route.floor.corridor / 8)) + 1 if self.edits.via else None
            )

    def _left(self, at: Point) -> float:
        """In pixels, to the next checkpoint."""
        placement = self._solution.floor.placement
        if self._joined(at) is None or self._leg is None:
            return math.inf
        return float(self._marks[self._leg - 1] - self._marks[self._passed]) * placement.cell_length

    def _joined(self, at: Point) -> Journey | None:
        """From `at` onto the route, a little ahead. None if that is not near and in sight."""
        if (route := self._solution.route) is None:
            return None
        floor, here = route.room, route.floor.placement.cells(at)
        corridor, places = route.floor.corridor, self._places[: self._leg]
        if (foot := nearest_cell(self._ground, floor.placement.cell(at), AHEAD * corridor)) is None:
            return None
        gaps, ground = np.hypot(*(places - here).T), self._ground
        near = sorted(np.flatnonzero(gaps < NEAR * corridor), key=gaps.__getitem__)
        seen = [i for i in near if in_sight(ground, (float(foot[0]), float(foot[1])), tuple(places[i]))]
        if not seen:
            return None
        self._passed = int(seen[0])
        aim = max(i for i in seen if self._marks[i] <= self._marks[seen[0]] + AHEAD * corridor)
        first = int(self._along.searchsorted(self._marks[aim], "right"))
        line = np.vstack([here, places[aim], self._corners[first:]])
        points = floor.placement.points(line)
        return replace(
            route,
            points=points,
            length=float(distances(line)[-1]) * floor.placement.cell_length * route.scale.per_pixel,
            under=tuple(i - first + 2 for i in route.under if i + 1 >= first),
            turns=_turns(route, points),
            ends=(at, route.ends[1]),
        )

    def _is_behind(self, doubt: Doubt) -> bool:
        """Whether it is only about a part of the route that the robot has passed."""
        placement = self._solution.floor.placement
        near = (
            np.hypot(*(self._places - placement.cells(doubt.at)).T) * placement.cell_length
            <= doubt.radius / 2
        )
        return not doubt.whole and bool(near.any() and not near[self._passed :].any())


def _turns(route: Journey, points: Points) -> np.ndarray | None:
    """The cells of the grid at which a line through the centres turns."""
    if not (route.grid and route.squared):
        return None
    cells = route.grid.cells_at(route.grid.layout.cells(points))
    cells = cells[np.append(True, np.diff(cells, axis=0).any(axis=1))]
    return None if np.diff(cells, axis=0).all(axis=1).any() else cells
