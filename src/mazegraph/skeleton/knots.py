"""Blocks of 2 by 2 in a skeleton. Where four lines leave one like a windmill's sails, no cell can go."""

from itertools import product

import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.frame import AROUND, Frame, neighbourhood

SIMPLE = np.sum([AROUND[k] & ~(AROUND[k + 1] & AROUND[(k + 2) % 8]) for k in (0, 2, 4, 6)], axis=0) == 1
"""The neighbourhoods whose side cells form one group: their centre can go (Yokoi's number is 1)."""
IN_A_SQUARE = np.any([AROUND[k] & AROUND[k + 1] & AROUND[(k + 2) % 8] for k in (0, 2, 4, 6)], axis=0)


def knots(cells: Mask) -> Mask:
    """True at the top left of each block of 2 by 2; a row and a column smaller than `cells`."""
    pairs = cells[1:] & cells[:-1]
    return np.asarray(pairs[:, 1:] & pairs[:, :-1])


def untied(cells: Mask, floor: Mask, kept: Mask) -> Mask:
    """Where the floor has room, move one cell of each block aside. The automaton would take it for a loop.

    >>> windmill = np.array([[0, 1, 0, 0], [0, 1, 1, 1], [1, 1, 1, 0], [0, 0, 1, 0]], bool)
    >>> bool(knots(untied(windmill, np.ones((4, 4), bool), np.zeros((4, 4), bool))).any())
    False
    """
    corners = np.flatnonzero(knots(cells))
    if not corners.size:
        return cells
    frame = Frame(cells.shape)
    grid, ground, fixed, width = frame.round(cells), frame.round(floor), frame.round(kept), frame.width
    for corner in frame.index(np.column_stack(np.divmod(corners, cells.shape[1] - 1))).tolist():
        block = (corner, corner + 1, corner + width, corner + width + 1)
        # Peeling leaves a cell that has floor on all four sides, though it may join nothing.
        for cell in block:
            around = neighbourhood(grid, cell, width)
            grid[cell] &= fixed[cell] or not (SIMPLE[around] and IN_A_SQUARE[around])
        if not grid[list(block)].all():
            continue
        beside = [cell + step for cell in block for step in (1, width, -1, -width)]
        for new, old in product([cell for cell in beside if ground[cell] and not grid[cell]], block):
            if grid[old] and not fixed[old] and SIMPLE[neighbourhood(grid, new, width)]:
                grid[new] = 1
                if SIMPLE[neighbourhood(grid, old, width)]:
                    grid[old] = 0
                    if not IN_A_SQUARE[neighbourhood(grid, new, width)]:
                        break
                grid[new], grid[old] = 0, 1
    return np.asarray(frame.inside(grid) != 0)
