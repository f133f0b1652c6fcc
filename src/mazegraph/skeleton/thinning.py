"""From the floor to its centre lines."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask
from mazegraph.raster.frame import AROUND, Frame, neighbourhood
from mazegraph.raster.peeling import IN_SQUARES, peel

# scikit-image scans all that it is given once for each layer, and once for each cell of some diagonals.
# These two bounds keep its time linear.
TILE = 256
"""Cells along the side of what it thins at a time."""
DEEPEST = 24
"""Cells from a wall."""
SIMPLE = np.sum([AROUND[k] & ~(AROUND[k + 1] & AROUND[(k + 2) % 8]) for k in (0, 2, 4, 6)], axis=0) == 1
"""The neighbourhoods whose side cells form one group: their centre can go (Yokoi's number is 1)."""
IN_A_SQUARE = np.any([AROUND[k] & AROUND[k + 1] & AROUND[(k + 2) % 8] for k in (0, 2, 4, 6)], axis=0)


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Lines one cell wide, with as many pieces and loops as the floor. They reach every bridge."""

    floor: Floor
    cells: Mask
    """True on the lines; on the grid of the floor."""
    connectivity: int = 4
    """8 if cells that meet at a corner are joined, as in a mask of thin lines; a maze's are not."""


def thin(floor: Floor, connectivity: int = 4, *, guided: bool = True) -> Skeleton:
    """The skeleton of a floor. A lattice is its own, except that open rooms in it are thinned.

    scikit-image finds the centre lines, but they leak through diagonal walls and can lose a diagonal
    corridor. So the floor is peeled down to them, by steps that cannot change its topology. Peeling alone,
    when it is not `guided`, is several times as quick, and strays a little from the middle of slanting ways.

    >>> thin(Floor(np.ones((3, 9), bool), corridor=3)).cells[:, 4].tolist()
    [False, True, False]
    """
    cells = floor.mask
    if floor.lattice and not knots(cells).any():
        return Skeleton(floor, cells, connectivity)
    mouths = np.zeros(cells.shape, bool)
    mouths[tuple(np.array(floor.bridges, int).reshape(-1, 2).T)] = True
    if not floor.lattice:
        cells = peel(cells, mouths | (_centre_lines(floor) if guided else _threads(cells)), connectivity)
    if knots(cells).any():
        cells = peel(cells, mouths, connectivity, IN_SQUARES)
    return Skeleton(floor, untied(cells, floor.mask, mouths) if connectivity == 4 else cells, connectivity)


def _threads(mask: Mask) -> Mask:
    """The cells that are in no block of 2 by 2: they are lines already."""
    blocks = np.pad(knots(mask), 1)
    pairs = blocks[1:] | blocks[:-1]
    return np.asarray(mask & ~(pairs[:, 1:] | pairs[:, :-1]))


def _centre_lines(floor: Floor) -> Mask:
    """What the peeling must keep. Where the floor is very open, the lines are left to the peeling alone."""
    lines: Mask = np.zeros(floor.mask.shape, bool)
    for top, left in product(range(0, lines.shape[0], TILE), range(0, lines.shape[1], TILE)):
        tile = np.s_[top : top + TILE, left : left + TILE]
        depth = floor.clearance[tile].max()
        if 0 < depth <= DEEPEST:
            from skimage.morphology import skeletonize  # It is slow to load.

            margin = int(2 * depth)
            above, before = min(margin, top), min(margin, left)
            window = floor.mask[top - above : top + TILE + margin, left - before : left + TILE + margin]
            # A fresh array of true booleans: a read-only one, or bytes of 255, would crash it.
            lines[tile] = skeletonize(window.view(np.uint8) != 0)[above:, before:][:TILE, :TILE]
    return lines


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
