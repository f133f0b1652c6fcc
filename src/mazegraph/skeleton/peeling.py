"""Taking cells off a floor, layer by layer, without changing its pieces or its loops."""

import numpy as np

from mazegraph.geometry import Mask
from mazegraph.kernel import kernel
from mazegraph.raster.frame import AROUND, Bytes, Frame, Indices, neighbourhood

# What a cell of the grid holds.
FLOOR, KEPT, QUEUED = 1, 3, 5


def _simple(around: Mask) -> Mask:
    """The neighbourhoods whose side cells form one group: their centre can go (Yokoi's number is 1)."""
    return np.asarray(sum(around[k] & ~(around[k + 1] & around[(k + 2) % 8]) for k in (0, 2, 4, 6)) == 1)


SIMPLE = {4: _simple(AROUND), 8: _simple(~AROUND)}
"""By connectivity. An 8-connected floor has 4-connected walls, so the same test is made of the walls."""
NOT_A_TIP = AROUND.sum(axis=0) > 2
"""The tip of a staircase has two neighbours."""
IN_A_SQUARE = np.any([AROUND[k] & AROUND[k + 1] & AROUND[(k + 2) % 8] for k in (0, 2, 4, 6)], axis=0)


def peel(mask: Mask, kept: Mask, connectivity: int, rule: Mask) -> Mask:
    """Remove cells that are not `kept` and whose neighbourhood is True in `rule`, until none can go.

    Only the cells beside the last layer are looked at, so the time is linear at any width.

    >>> bar = np.ones((3, 7), bool)
    >>> peel(bar, ~bar, 4, NOT_A_TIP).astype(int)
    array([[0, 0, 0, 0, 0, 0, 0],
           [1, 1, 1, 1, 1, 1, 1],
           [0, 0, 0, 0, 0, 0, 0]])
    """
    frame = Frame(mask.shape)
    grid = frame.round(mask)
    frame.inside(grid)[...] += (kept & mask).view(np.uint8) * np.uint8(KEPT - FLOOR)
    simple = SIMPLE[connectivity]
    lists = np.empty((3, np.count_nonzero(grid) + 1), np.int32)
    _peel(grid, frame.width, frame.steps, simple, simple & rule, lists)
    return np.asarray(frame.inside(grid) != 0)


@kernel
def _peel(grid: Bytes, width: int, steps: Indices, simple: Mask, loose: Mask, lists: Indices) -> None:
    layer, onward, chosen = lists[0], lists[1], lists[2]
    queued, stride = 0, 1
    for cell in range(grid.size):
        if grid[cell] == FLOOR and loose[neighbourhood(grid, cell, width)]:
            onward[queued] = cell
            queued += 1
    while queued:
        size = 0
        for i in range(queued):
            if grid[onward[i]]:
                grid[onward[i]] = FLOOR
                layer[size] = onward[i]
                size += 1
        # Layers grow by side steps and by all steps in turn: an octagon is nearly as fair as a circle.
        queued, stride = 0, 3 - stride
        # One side at a time, or a strip two cells thick would be eaten from its end. Inner corners go last.
        for side in (-width, width, -1, 1, 0):
            count = 0
            for i in range(size):
                cell = layer[i]
                exposed = grid[cell] and (side == 0 or not grid[cell + side])
                if exposed and loose[neighbourhood(grid, cell, width)]:
                    chosen[count] = cell
                    count += 1
            for i in range(count):
                cell = chosen[i]
                if simple[neighbourhood(grid, cell, width)]:
                    grid[cell] = 0
                    for heading in range(0, 8, stride):
                        beside = cell + steps[heading]
                        if grid[beside] == FLOOR:
                            grid[beside] = QUEUED
                            onward[queued] = beside
                            queued += 1
