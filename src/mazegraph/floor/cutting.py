"""From chances of wall to a mask, by one rule.

The floor grows from its clearest cells into ever likelier wall. It takes a doubtful cell unless that would
close a loop. So a stain is crossed, while a faint line or a slit that joins two walls stays shut if there is
another way to its far side.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.outside import beside
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.grids import Levels, dilated, distance, square
from mazegraph.raster.kernel import kernel
from mazegraph.raster.labelling import Labels, Offsets, root_of
from mazegraph.raster.peeling import ANY, peel

CLEAR, EVEN, SOLID = 64, 128, 224
"""Chances of wall, of 255: what is surely floor, even odds, and what no route may cross."""
SHUT_GAP, OPEN_GAP = 0.27, 0.46
"""In corridors: how narrow a gap must be to count as wall, and how wide to count as floor."""
NICK = 0.22
"""In corridors: floor that is narrower than this, and leads nowhere, is a nick in a wall."""


def resistance(chance: Levels, outside: Mask, corridor: float) -> Levels:
    """How hard each cell is to pass: its chance of wall, or more in a narrow gap. The outside has 255."""
    gap = (2 * distance(chance < EVEN) - 0.5) / corridor
    narrow = CLEAR + (EVEN - CLEAR) * (OPEN_GAP - np.minimum(gap, 1)) / (OPEN_GAP - SHUT_GAP)
    return np.maximum(np.maximum(chance, outside * np.uint8(255)), narrow.clip(0, SOLID - 1).astype(np.uint8))


def cut(chance: Levels, hard: Levels, level: int = EVEN, apart: Sequence[Cell] = ()) -> Mask:
    """The floor, whose pieces are joined where the resistance `hard` is below `level`.

    The cells of `apart` are not joined to one another, unless clear floor joins them.

    >>> chance = np.uint8([[0, 0, 0, 255, 0], [0, 255, 90, 255, 90], [0, 0, 0, 255, 0]])
    >>> cut(chance, chance)[1].tolist()  # The faint cell in the ring is a wall, and the other is not.
    [True, False, False, False, True]
    """
    hard = np.pad(hard, 1, constant_values=255)
    count, labels = cv2.connectedComponents((hard < CLEAR).view(np.uint8), connectivity=4)
    doubtful = np.flatnonzero((hard >= CLEAR) & (hard < SOLID) & np.pad(chance < max(level, EVEN), 1))
    order = doubtful[np.argsort(hard.ravel()[doubtful], kind="stable")]
    parent = np.arange(count + len(order))
    joined = [labels[row + 1, column + 1] for row, column in apart]
    parent[joined] = min(joined, default=0)
    _grow(
        np.asarray(labels, np.int32).ravel(),
        labels.shape[1],
        order,
        hard.ravel()[order] < level,
        parent,
        count,
    )
    return np.ascontiguousarray(labels[1:-1, 1:-1] > 0)


def trimmed(floor: Floor, kept: Sequence[Cell] = ()) -> Floor:
    """Without its fringe: the faint tips and edges of walls, which `cut` wears away, and the nicks in them.

    All that was joined stays joined, and as wide as it was where the way leads through the fringe.
    """
    if floor.chance is None or floor.outside is None or floor.bridges:
        return floor
    broad = cv2.morphologyEx(floor.mask.view(np.uint8), cv2.MORPH_OPEN, square(NICK * floor.corridor))
    core = (broad.view(bool) & (floor.chance < CLEAR)) | beside(floor.outside)
    for row, column in kept:  # An end often stands on a mark, which is no wall's fringe.
        cv2.circle(core.view(np.uint8), (column, row), int(floor.corridor / 2), (1,), -1)
    needed = peel(floor.mask, core, 4, ANY) & ~core
    return replace(floor, mask=peel(floor.mask, core | dilated(needed, floor.corridor / 2), 4, ANY))


def bottleneck(hard: Levels, cells: Sequence[Cell]) -> int:
    """The least level at which `cells` are joined, roughly; over `SOLID` if they are not."""

    def joined(level: int) -> bool:
        labels = cv2.connectedComponents((hard < level).view(np.uint8), connectivity=4)[1]
        return all(0 < labels[cell] == labels[cells[0]] for cell in cells)

    levels = range(14, SOLID + 1, 14)
    return levels.step * (1 + bisect(levels, False, key=joined))


@kernel
def _grow(labels: Labels, width: int, order: Offsets, may_join: Mask, parent: Offsets, count: int) -> None:
    """Give each cell of `order` the label of the floor beside it, and try those that are refused again."""
    ring = (-width, 1 - width, 1, 1 + width, width, width - 1, -1, -1 - width)
    roots, left, before = np.empty(4, np.int64), len(order), 0
    while left != before:
        left, before = 0, left
        for i in range(before):
            cell, sides, loops = order[i], 0, False
            for side in range(0, 8, 2):
                label = labels[cell + ring[side]]
                # Two neighbours that meet round their corner are one side.
                if label and not (labels[cell + ring[side - 1]] and labels[cell + ring[side - 2]]):
                    roots[sides] = root_of(parent, label)
                    for other in range(sides):
                        loops |= roots[other] == roots[sides]
                    sides += 1
            if not sides and labels[cell + 1]:
                labels[cell] = labels[cell + 1]
            elif loops or (sides != 1 and not may_join[i]):
                order[left], may_join[left], left = cell, may_join[i], left + 1
            elif sides:
                labels[cell] = roots[0]
                for other in range(sides):
                    parent[roots[other]] = roots[0]
            else:
                labels[cell], count = count, count + 1
