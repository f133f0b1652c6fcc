"""Finding the robot in a shot: by its colour, as the thing that moves, or by its tag."""

import math
import re
import reprlib
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.following.arena import Arena, Shot
from mazegraph.geometry import Mask, Points, warped
from mazegraph.raster.grids import dilated, hull, shut, square
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import sample
from mazegraph.raster.tones import grey
from mazegraph.request.points import COLOURS, parse_place

SMALLEST, LARGEST = 0.12, 1.3
"""In corridors: the width of a robot."""
SAME_HUE, VIVID = 22, 95
"""Degrees from the hue that a colour's name stands for; and the least saturation, of 255."""
STILL, MEMORY = 0.12, 5
"""A spot is at rest if it has moved less than so many corridors in so many frames."""
STRIDE = 1.5
"""In corridors. Among several that look alike, the robot is the one this near to where it was."""


class Robot(NamedTuple):
    place: Points
    """Its row and column on the arena's grid."""
    cover: Mask
    """What it hides there."""
    front: Points | None = None
    """The row and column of its front, if it shows one."""

    @property
    def radius(self) -> float:
        return math.sqrt(np.count_nonzero(self.cover) / math.pi)


Finder = Callable[[Arena, Shot, Robot | None], Robot | None]
"""Given where the robot was last seen. Until it has been, the backdrop holds it too."""


def finder(what: str, dictionary: str) -> Finder:
    if what.strip().lower() == "moving":
        return partial(_moving, deque(maxlen=MEMORY))
    if tag := re.fullmatch(r"aruco\s*:\s*(\d{1,5})", what.strip().lower()):
        code = getattr(cv2.aruco, "DICT_" + dictionary.upper().removeprefix("DICT_"), None)
        if code is None:
            raise MazeError(f"there is no ArUco dictionary {reprlib.repr(dictionary)}: give such as 5X5_100")
        tags = cv2.aruco.getPredefinedDictionary(code)
        if int(tag[1]) >= len(tags.bytesList):
            raise MazeError(f"the tags of {dictionary} run from 0 to {len(tags.bytesList) - 1}")
        return partial(_tagged, cv2.aruco.ArucoDetector(tags), int(tag[1]))
    try:
        return partial(_coloured, COLOURS[str(parse_place(what))])
    except (MazeError, KeyError):
        raise MazeError(
            f"{reprlib.repr(what)} is not a robot: give moving, aruco:7 or a colour, as red"
        ) from None


def _coloured(hue: float, arena: Arena, shot: Shot, last: Robot | None) -> Robot | None:
    hues, saturation, value = cv2.split(cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2HSV))
    gaps = cv2.LUT(hues, abs((2 * np.arange(256) - hue + 180) % 360 - 180).astype(np.uint8))
    coloured = (gaps <= SAME_HUE) & (saturation > VIVID) & (value > 50)
    fresh = shot.changed & ~shot.cleared & ~shot.intruding
    spots = list(_spots(arena, coloured & fresh))
    if not _near(arena, spots, last):
        # The edge of a sticker changes as the board tilts, though the sticker has not moved.
        resting = [spot for spot in _spots(arena, coloured) if fresh[spot.cover].mean() < 0.5]
        spots = [spot for spot in spots if not any(sample(other.cover, spot.place) for other in resting)]
        if last is None and not spots:  # It has yet to move, so it must be the only one so near the hue.
            spots = [spot for spot in resting if _on_the_floor(arena, spot)]
            own = [np.median(gaps[spot.cover]) for spot in spots]
            spots = [spot for spot, gap in zip(spots, own, strict=True) if gap < min(own) + SAME_HUE / 3]
    return _the_one(arena, spots, last)


def _moving(earlier: deque[list[Points]], arena: Arena, shot: Shot, last: Robot | None) -> Robot | None:
    clear_of_hands = ~dilated(shot.intruding, arena.corridor / 2) if shot.intruding.any() else True
    spots = list(_spots(arena, shot.changed & ~shot.cleared & clear_of_hands))
    earlier.append([spot.place for spot in spots])
    moving = _on_the_move(spots, earlier[0], arena.corridor)
    if last:
        alike = [spot for spot in spots if 0.6 < spot.radius / last.radius < 1.7]
        return _the_one(arena, moving or alike, last)
    if len(spots) > 1 and len(earlier[0]) > 1:  # It has come clear of something that it stood on.
        return _the_one(arena, moving, None)
    # The backdrop holds the robot too, so only the parts that it has entered and left are changed.
    robot = _the_one(arena, spots, None)
    left = robot and _the_one(arena, list(_spots(arena, shot.cleared & clear_of_hands)), robot)
    if not (robot and left):
        return None
    if math.dist(left.place, robot.place) > 3 * (left.radius + robot.radius):
        return robot
    body = hull(robot.cover | left.cover) & ~left.cover
    return Robot(np.argwhere(body).mean(axis=0), body)


def _on_the_move(spots: list[Robot], before: list[Points], corridor: float) -> list[Robot]:
    """Those that have come from a place nearby. What was put down, or uncovered, has not."""

    def is_by(place: Points, others: list[Points], reach: float) -> bool:
        return any(math.dist(place, other) < reach * corridor for other in others)

    left = [place for place in before if not is_by(place, [spot.place for spot in spots], STILL)]
    return [s for s in spots if not is_by(s.place, before, STILL) and is_by(s.place, left, STRIDE)]


def _tagged(
    detector: cv2.aruco.ArucoDetector, number: int, arena: Arena, shot: Shot, last: Robot | None
) -> Robot | None:
    boxes = [((0, 0), shot.frame.shape[1::-1])]
    if last:  # Looking there first is several times as quick.
        middle = warped(shot.view, arena.placement.points(last.place))
        reach = (arena.corridor + 2 * last.radius) * arena.placement.cell_length
        boxes.insert(0, (np.array([middle - reach, middle + reach]).clip(0).astype(int).tolist()))
    for (left, top), (right, bottom) in boxes:
        if not (part := shot.frame[top:bottom, left:right]).size:
            continue
        outlines, numbers, _ = detector.detectMarkers(grey(part))
        found = [
            outline[0]
            for outline, n in zip(outlines, np.ravel(numbers if outlines else []), strict=False)
            if n == number
        ]
        if len(found) == 1:
            corners = arena.cells(shot, found[0] + (left, top))
            middle, cover = corners.mean(axis=0), np.zeros(arena.shape, np.uint8)
            plate = middle + 1.4 * (corners - middle)  # A tag has a white border.
            cv2.fillConvexPoly(cover, plate[:, ::-1].round().astype(np.int32), (1,))
            return Robot(middle, cover.view(bool), corners[:2].mean(axis=0))
    return None


def _spots(arena: Arena, mask: Mask) -> Iterator[Robot]:
    """The compact pieces of a robot's size."""
    labels, boxes = label_pieces(shut(mask, square(arena.corridor / 6)), 8)
    spans, areas = boxes[:, 2:4].max(axis=1) / arena.corridor, boxes[:, 4] / arena.corridor**2
    for label in np.flatnonzero((areas > SMALLEST**2) & (spans < LARGEST) & (areas > spans**2 / 5)):
        cover = labels == label
        yield Robot(np.array(cv2.findNonZero(cover.view(np.uint8))).reshape(-1, 2).mean(axis=0)[::-1], cover)


def _near(arena: Arena, spots: list[Robot], last: Robot | None) -> list[Robot]:
    return [spot for spot in spots if last and math.dist(spot.place, last.place) < STRIDE * arena.corridor]


def _on_the_floor(arena: Arena, spot: Robot) -> bool:
    """By what lies round it too, since the first frame's reading may have taken the robot for a wall."""
    around = dilated(spot.cover, arena.corridor / 3) & ~spot.cover
    misread = arena.floor[around].mean() > 1 / 3 and not sample(arena.walls, spot.place)
    return bool(sample(arena.floor, spot.place) or misread)


def _the_one(arena: Arena, spots: list[Robot], last: Robot | None) -> Robot | None:
    """None if that is not plain."""
    spots = _near(arena, spots, last) or [spot for spot in spots if _on_the_floor(arena, spot)]
    largest = max((spot.radius for spot in spots), default=0)
    spots = [spot for spot in spots if spot.radius > largest / 2]  # Lesser ones are glints and reflections.
    return spots[0] if len(spots) == 1 else None
