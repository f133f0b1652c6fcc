"""Where the floor meets the outside."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.outside import beside
from mazegraph.geometry import Cell
from mazegraph.raster.grids import depth, dilated, hull
from mazegraph.raster.labelling import Counts, label_pieces
from mazegraph.raster.rays import run

NARROWEST = 0.4
"""In corridors. A narrower break in the outer wall is a flaw."""
CUT, CUT_CORRIDORS = 0.3, 4
"""A side of the picture with this share of floor, in so many stretches, cuts through the maze."""
BACKWATER = 0.03
"""An opening that leads to less than this share of the largest piece of floor is a notch in the outline."""
LOOSE = 2.5
"""In corridors. A smaller mark that stands in an opening, as an arrow may, does not part it in two."""
WALLED = 0.65
"""The share of directions in which a closed cell has a wall. A missing corner has under half."""


@dataclass(frozen=True)
class Opening:
    cell: Cell
    """The floor cell in its middle."""
    width: float
    """In cells."""
    plain: bool
    """It is about as wide as a corridor, and leads into the maze proper."""


def find_openings(floor: Floor) -> list[Opening]:
    """Each stretch of floor that touches the outside or the edge of the picture."""
    openings = []
    sizes = None if floor.lattice else np.bincount(floor.pieces[floor.mask])
    for cells in _stretches(floor):
        # The two cells that lie furthest apart are by the posts.
        first = cells[np.linalg.norm(cells - cells.mean(axis=0), axis=1).argmax()]
        second = cells[np.linalg.norm(cells - first, axis=1).argmax()]
        lopsided = np.linalg.norm(cells - first, axis=1) - np.linalg.norm(cells - second, axis=1)
        row, column = cells[abs(lopsided).argmin()].tolist()
        width = float(np.hypot(*np.ptp(cells, axis=0))) + 1
        leads_in = sizes is None or sizes[floor.pieces[row, column]] >= BACKWATER * sizes.max()
        openings.append(Opening((row, column), width, bool(leads_in and width >= NARROWEST * floor.corridor)))
    return openings


def blind_opening(floor: Floor, openings: Sequence[Opening]) -> Cell | None:
    """A gap in the outer wall that is closed just behind. It looks like a dent, so there must be no other."""
    if floor.outside is None or floor.lattice:
        return None
    labels, boxes = label_pieces(depth(hull(~floor.outside) & floor.outside) > floor.corridor / 4, 8)
    backwaters = [o.cell for o in openings if not o.plain and o.width > floor.corridor / 2]
    if len(backwaters) + len(boxes[1:]) != 1:
        return None
    if backwaters:
        return backwaters[0]
    row, column = middle = np.argwhere(labels).mean(axis=0)
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    free = run(floor.outside, middle, np.column_stack([np.sin(turns), np.cos(turns)]), 2 * floor.corridor)
    return (round(row), round(column)) if np.mean(free < 1.5 * floor.corridor) > WALLED else None


def _stretches(floor: Floor) -> list[Counts]:
    if floor.outside is not None:
        touching = floor.mask & beside(floor.outside)
        pieces, boxes = label_pieces(~floor.ground, 8)
        loose = (boxes[:, 2:4].max(axis=1) < LOOSE * floor.corridor)[pieces] & ~floor.ground
        joined = touching | (loose & dilated(touching, floor.corridor / 4))
        cells, labels = np.argwhere(touching), label_pieces(joined, 8)[0][touching].astype(np.int64)
    else:
        cells, labels = _round_the_edge(floor)
    order = np.argsort(labels, kind="stable")
    return np.split(cells[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(cells) else []


def _round_the_edge(floor: Floor) -> tuple[Counts, Counts]:
    """The floor cells on the edge of the grid, and a number for each run of them."""
    last_row, last_column = np.subtract(floor.mask.shape, 1)
    down, along = np.arange(last_row + 1), np.arange(last_column + 1)
    rows = np.concatenate([0 * along, down, 0 * along + last_row, down[::-1]])
    columns = np.concatenate([along, 0 * down + last_column, along[::-1], 0 * down])
    walked = floor.mask[rows, columns]
    for side in np.split(walked, np.cumsum([len(along), len(down), len(along)])):
        if side.mean() > CUT and np.count_nonzero(side[1:] & ~side[:-1]) >= CUT_CORRIDORS:
            side[:] = False
    runs = np.cumsum(~walked)
    runs[runs == runs[-1]] = runs[0] if walked[0] else runs[-1]
    return np.column_stack([rows, columns])[walked], runs[walked]
