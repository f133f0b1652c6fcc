"""From frames to where the robot is, and its way from there."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.floor.model import Doubt
from mazegraph.following.arena import Arena, Shot
from mazegraph.following.guide import Guide
from mazegraph.following.robots import Finder, Robot, finder
from mazegraph.following.sources import Footage, Frames
from mazegraph.geometry import Mask, Point, warped
from mazegraph.maze import Maze, split_options
from mazegraph.raster.grids import Levels, dilated
from mazegraph.raster.labelling import label_pieces
from mazegraph.request import Edits
from mazegraph.route.journey import Journey

STEADY = 6
"""Frames for which a change must stay, to be taken for one of the walls."""
WALL = 0.45
"""In corridors: the least length of a change that matters."""
SHADOW = 1.45
"""How many times its own radius a robot darkens the floor."""


@dataclass(frozen=True, eq=False)
class Step:
    """What one frame shows. Positions are in its own pixels."""

    frame: int
    status: Literal["solved", "uncertain", "no-route", "arrived", "lost"]
    at: Point | None = None
    heading: float | None = None
    """Of a tag, in radians: 0 is right, and pi/2 is down."""
    route: Journey | None = None
    doubts: tuple[Doubt, ...] = ()
    pixels: Levels | None = field(default=None, repr=False)


def follow(
    frames: Frames | Footage, *, start: str = "moving", dictionary: str = "4X4_50", **options: Any
) -> Generator[Step, None, None]:
    """Follow a robot through a video, a GIF, a folder of frames, "camera:0" or any iterable of RGB arrays.

    `start` is the robot's colour, "moving", or its tag, as "aruco:7", from that ArUco `dictionary`. The
    `options` are those of `solve`, and their positions are in the first frame. A camera's frames are dropped
    while the caller or the reader is busy.

    >>> from mazegraph.synthetic import clip
    >>> frames, end = clip(count=3)
    >>> [step.status for step in follow(frames, start="red", end=end)]
    ['solved', 'solved', 'solved']
    """
    find, (edits, how) = finder(start, dictionary), split_options(options)
    return _Follower(find, edits, how).steps(frames if isinstance(frames, Footage) else Footage(frames))


class _Follower:
    def __init__(self, find: Finder, edits: Edits, how: dict[str, Any]) -> None:
        self._find, self._edits, self._how = find, replace(edits, start=None), how
        self._robot: Robot | None = None
        self._guide: Guide | None = None
        self._reach = 0.0
        """In cells: how far the robot changes the picture round it. Its body may be larger than its mark."""

    def steps(self, footage: Footage) -> Generator[Step, None, None]:
        arena = None
        for number, frame in footage:
            arena = arena or self._arena(frame)
            lost, shot = Step(number, "lost", pixels=frame), arena.shot(frame)
            robot = shot and self._find(arena, shot, self._robot)
            if not (shot and robot) or not (self._guide or self._read(arena, shot, robot)):
                yield lost
                continue
            assert self._guide is not None
            changes = self._changes(arena, shot, robot) if self._robot else np.zeros(arena.shape, bool)
            self._robot = robot
            if self._are_walls(arena, shot, changes):
                yield lost  # Said before the pause, so that a robot stops.
                self._read(arena, shot, robot)
                continue
            yield self._step(arena, shot, robot, changes, lost)

    def _arena(self, frame: Levels) -> Arena:
        maze = Maze(frame, hints=self._edits.hints)
        maze.question(self._edits, **self._how)  # Bad options are refused before the robot is seen.
        if not maze.floor.mask.any():
            raise MazeError("no maze found in the first frame: the whole maze must be in view from the start")
        return Arena(frame, maze.floor)

    def _read(self, arena: Arena, shot: Shot, robot: Robot) -> bool:
        """Read the maze with the robot painted out, unless a hand is in the way."""
        if arena.is_reached_into(shot):
            return False
        still = arena.still(
            shot, dilated(robot.cover, 1), dilated(robot.cover, (SHADOW - 1) * robot.radius + 2)
        )
        edits = self._guide.edits if self._guide else self._edits
        self._guide = Guide(
            Maze(still, hints=edits.hints), edits, self._how, arena.placement.point(robot.place)
        )
        self._floor, self._ages = arena.on_grid(self._guide.floor), np.zeros(arena.shape, np.uint8)
        return True

    def _changes(self, arena: Arena, shot: Shot, robot: Robot) -> Mask:
        """Floor that is covered and walls that are gone: not by the robot, and enough of either to matter."""
        row, column = robot.place.round().astype(int).tolist()
        if self._robot and math.dist(robot.place, self._robot.place) > 1:  # What moves with it is its body.
            labels, boxes = label_pieces(shot.changed | robot.cover, 8)
            span = boxes[labels[robot.cover].max(initial=0), 2:4].max()
            self._reach += (min(0.6 * span, 0.7 * arena.corridor) - self._reach) / STEADY
        others = (shot.changed & (shot.cleared != self._floor) & arena.inside).view(np.uint8)
        cv2.circle(others, (column, row), math.ceil(max(self._reach, SHADOW * robot.radius)), (0,), -1)
        labels, boxes = label_pieces(others.view(bool), 8)
        return np.asarray((boxes[:, 2:4].max(axis=1) > WALL * arena.corridor).take(labels))

    def _are_walls(self, arena: Arena, shot: Shot, changes: Mask) -> bool:
        """Whether the `changes` have stayed as they are, with no hand among them."""
        self._ages = np.minimum(self._ages + 1, STEADY) * (changes & (not arena.is_reached_into(shot)))
        return bool(np.count_nonzero(self._ages == STEADY) > 0.6 * np.count_nonzero(changes))

    def _step(self, arena: Arena, shot: Shot, robot: Robot, changes: Mask, lost: Step) -> Step:
        assert self._guide is not None
        at, heading, facing = arena.placement.point(robot.place), None, None
        seen = warped(shot.view, at)
        if robot.front is not None:
            front = arena.placement.points(robot.front)
            heading, facing = (
                float(np.angle(v @ (1, 1j))) for v in (warped(shot.view, front) - seen, front - at)
            )
        step = replace(lost, at=tuple(seen.tolist()), heading=heading)
        route, doubts = self._guide.way_from(at, facing)
        doubts = tuple(replace(doubt, at=tuple(warped(shot.view, doubt.at).tolist())) for doubt in doubts)
        if route is None:
            return replace(step, status="no-route", doubts=doubts)
        if self._guide.has_arrived(route):
            return replace(step, status="arrived")
        if changes.any() and self._is_covered(arena, route, changes):
            return lost
        return replace(
            step, status="uncertain" if doubts else "solved", route=route.seen(shot.view), doubts=doubts
        )

    @staticmethod
    def _is_covered(arena: Arena, route: Journey, changes: Mask) -> bool:
        line, corners = np.zeros(arena.shape, np.uint8), arena.placement.cells(route.points)[:, ::-1]
        cv2.polylines(line, [corners.round().astype(np.int32)], False, (1,), 1 + int(arena.corridor / 8))
        return bool((line.view(bool) & changes).any())
