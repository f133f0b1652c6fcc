"""From a walk over cells to a polyline of few points that keeps to the middle of the corridors."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Points
from mazegraph.graph.measuring import half_widths
from mazegraph.march.straightening import in_sight, straightened
from mazegraph.raster.frame import Indices
from mazegraph.raster.kernel import kernel
from mazegraph.raster.polylines import STAIR, corners
from mazegraph.raster.rays import STEP

Place = complex
"""A row plus i times a column."""

GRAZE = STAIR[4] / 2
"""Cells by which a straight line may come nearer to a wall than a line of cells does."""
BERTH = 0.75
"""In corridors: as far as the route need keep from a wall. With more room, it is pulled straight."""
ROOM_BERTH = 0.25
"""The same among open rooms, and on a robot's map."""
ROOMY = 3
"""A route that has this many times more room than at its narrowest runs through open rooms."""
VARIED = 1.45
"""Unless it has less than this many times its usual room, as in a maze with one pinch."""
FLARE = 0.15
"""How fast the route leaves the walls after a door, or after an end that lies by a wall: cells per cell."""
SWAY = 0.1
"""In corridors: a wobble of the centre line that is not worth a point."""


def smoothed(floor: Floor, cells: Indices) -> Points:
    """Rows and columns of a polyline with the same ends as a walk by side steps. It touches no wall.

    >>> walk = np.array([[1, 0], [1, 1], [2, 1], [2, 2], [2, 3], [3, 3], [3, 4]])
    >>> smoothed(Floor(np.ones((5, 5), bool), corridor=5), walk).tolist()
    [[1.0, 0.0], [3.0, 4.0]]
    """
    points = cells.astype(float)
    if floor.lattice:
        return points[corners(points, np.array([0, len(cells)]))]
    room = half_widths(floor, cells)
    flare = FLARE * np.arange(len(cells))
    after = np.minimum.accumulate(room - flare) + flare
    before = np.minimum.accumulate((room + flare)[::-1])[::-1] - flare
    # In a plan the usual corridor is as wide as a room, and the route passes doors that are far narrower.
    least = room[len(room) // 8 : -len(room) // 8 or None].min(initial=room.max())
    usual, most = np.quantile(room, (0.3, 0.9))
    roomy = floor.mapped or most > max(ROOMY * max(1, least), VARIED * usual)
    widest = max((ROOM_BERTH if roomy else BERTH) * floor.corridor, 0.5)
    berth = np.minimum(np.minimum(before, after), widest)
    sway = max(STAIR[4], SWAY * min(floor.corridor, 2 * float(np.median(room))))
    line = straightened(floor.mask, points, sway, (room - berth).clip(0))
    for _ in range(4 if roomy else 2):  # From each end in turn.
        line = _eased(floor, line, float(widest), anywhere=bool(roomy))[::-1]
    return line


def _eased(floor: Floor, line: Points, berth: float, *, anywhere: bool) -> Points:
    """Without the swerves that centre lines cause in open rooms: at the first corner or `anywhere`."""
    places = (line @ (1, 1j)).tolist()
    eased = places[:1]
    for corner, after in pairwise(places[1:]):
        movable = anywhere or len(eased) == 1
        moved, needed = (
            _cut(floor.mask, floor.clearance, eased[-1], corner, after, berth) if movable else (corner, True)
        )
        eased += [moved] * needed
    return np.array([*eased, places[-1]]).view(float).reshape(-1, 2) if len(line) > 1 else line


@kernel
def _cut(
    mask: Mask, clearance: NDArray[np.float32], before: Place, corner: Place, after: Place, berth: float
) -> tuple[Place, bool]:
    """How far in a corner can move without nearing a wall, and whether it is still needed.

    It moves a cell at a time, so that the line never jumps an obstacle.
    """
    most = min(berth, _spare(clearance, corner, after, before, 0.0, 0.0))
    chord, at_first = after - before, _spare(clearance, before, before, before, 0.0, 0.0)
    share = ((corner - before) * chord.conjugate()).real / (abs(chord) ** 2 + 1e-9)
    way = before + chord * min(max(share, 0.0), 1.0) - corner
    steps = math.ceil(abs(way) / STEP)
    for _ in range(steps):
        nearer = corner + way * (1 / steps)
        for end in (before, after):
            seen = in_sight(mask, (nearer.real, nearer.imag), (end.real, end.imag))
            if not seen or _spare(clearance, nearer, end, before, at_first, most) < -GRAZE:
                return corner, True
        corner = nearer
    return corner, False


@kernel
def _spare(
    clearance: NDArray[np.float32], a: Place, b: Place, first: Place, at_first: float, most: float
) -> float:
    """The least room from `a` to `b`, beyond what is needed: `at_first` at `first`, and flaring to `most`."""
    least, steps = math.inf, math.ceil(abs(b - a) / STEP)
    for step in range(steps + 1):
        at = a + (b - a) * (step / max(steps, 1))
        room = clearance[int(at.real + 0.5), int(at.imag + 0.5)] - 0.5
        least = min(least, room - min(at_first + FLARE * abs(at - first), most))
    return least
