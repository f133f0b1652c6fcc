"""Keeping a distance from the walls."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Point
from mazegraph.march.front import march

Room = NDArray[np.float32]

ROUNDING = 1e-4
"""Cells. A radius that was reported as passing must pass when it is given back."""


def with_clearance(floor: Floor, radius: float) -> Floor:
    """The part of the floor where every point is at least `radius` picture pixels from every wall.

    The picture's edge and the ground outside the maze are not walls. Only whole cells are kept, so a gap may
    need to be up to two cells wider than the robot. Move the stops with `step_clear`.

    >>> hall = Floor(np.array([[False] * 2] + [[True] * 2] * 5 + [[False] * 2]), corridor=5)
    >>> with_clearance(hall, 2).mask[:, 0].tolist()
    [False, False, False, True, False, False, False]
    """
    return _shrunk(floor, floor.room, radius / floor.placement.cell_length - ROUNDING)


def step_clear(floor: Floor, stops: Sequence[Cell], radius: float) -> tuple[Cell, ...] | None:
    """Each stop, moved straight away from the walls onto `with_clearance(floor, radius)`.

    None if one of them is in too narrow a place. A stop never moves through a wall or a narrower gap.

    >>> hall = Floor(np.array([[False] * 2] + [[True] * 2] * 5 + [[False] * 2]), corridor=5)
    >>> step_clear(hall, [(1, 0)], 2), step_clear(hall, [(1, 0)], 3)
    (((3, 0),), None)
    """
    room, least = floor.room, radius / floor.placement.cell_length - ROUNDING
    moved = tuple(_climb(floor, room, stop, least) for stop in stops)
    return moved if all(room[stop] >= least for stop in moved) else None


def tightest_gap(floor: Floor, stops: Sequence[Cell]) -> tuple[Point, float] | None:
    """The gap that limits the widest way through `stops`, and the largest radius that passes, in pixels.

    None if there is no way at all, or no wall.

    >>> mask = np.ones((21, 21), bool)
    >>> mask[:8, 10] = mask[13:, 10] = False
    >>> (x, y), radius = tightest_gap(Floor(mask, corridor=10), [(10, 0), (10, 20)])
    >>> radius
    2.0
    """
    room = floor.room
    if not np.isfinite(room).any():
        return None
    levels = [*np.unique(room[floor.mask]).tolist(), np.inf]

    def pieces(least: float) -> tuple[NDArray[np.int32], list[int]]:
        labels = _shrunk(floor, room, least).pieces
        return labels, [labels[_climb(floor, room, stop, least)] for stop in stops]

    def blocks(least: float) -> bool:
        _, held = pieces(least)
        return 0 in held or len(set(held)) > 1

    blocking = bisect_left(levels, True, key=blocks)
    if blocking == 0:
        return None
    passes = levels[blocking - 1]
    labels, held = pieces(levels[blocking])
    if 0 in held:
        gap = _climb(floor, room, stops[held.index(0)], passes)
    else:
        # Where a front from the far side first enters the part that a larger robot can reach.
        beyond = next(stop for stop, piece in zip(stops, held, strict=True) if piece != held[0])
        distances = march(_shrunk(floor, room, passes), _climb(floor, room, beyond, passes))
        distances[labels != held[0]] = np.inf
        gap = divmod(int(distances.argmin()), distances.shape[1])
    return floor.placement.point(gap), passes * floor.placement.cell_length


def _shrunk(floor: Floor, room: Room, least: float) -> Floor:
    roomy = room >= least
    bridges = [(_climb(floor, room, a, least), _climb(floor, room, b, least)) for a, b in floor.bridges]
    return replace(
        floor,
        mask=floor.mask & roomy,
        corridor=max(1.0, floor.corridor - 2 * max(least, 0)),
        bridges=tuple((a, b) for a, b in bridges if roomy[a] and roomy[b]),
        outside=None if floor.outside is None else floor.outside & roomy,
    )


def _climb(floor: Floor, room: Room, cell: Cell, enough: float) -> Cell:
    """From `cell` over the floor to ever more room, until there is `enough` or no more."""
    height, width = room.shape
    while room[cell] < enough:
        row, column = cell
        around = [
            (r, c)
            for r in (row, max(row - 1, 0), min(row + 1, height - 1))
            for c in (column, max(column - 1, 0), min(column + 1, width - 1))
            if floor.mask[r, c] and floor.mask[r, column] and floor.mask[row, c]
        ]
        roomiest = max(around, key=lambda near: float(room[near]), default=cell)
        if roomiest == cell:
            break
        cell = roomiest
    return cell
