"""Where the floor meets the outside."""

from dataclasses import dataclass

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.outside.footprint import CUT_CORRIDORS
from mazegraph.floor.outside.rolling import beside
from mazegraph.geometry import Cell
from mazegraph.raster.labelling import Counts, label_pieces

NARROWEST = 0.4
"""In corridors. A narrower break in the outer wall is a flaw."""
CUT = 0.3
"""A side of the picture with this share of floor, in several stretches, cuts through the maze."""
BACKWATER = 0.03
"""An opening that leads to less than this share of the largest piece of floor is a notch in the outline."""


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
        row, column = cells[np.linalg.norm(cells - cells.mean(axis=0), axis=1).argmin()].tolist()
        width = float(np.hypot(*np.ptp(cells, axis=0))) + 1
        leads_in = sizes is None or sizes[floor.pieces[row, column]] >= BACKWATER * sizes.max()
        openings.append(Opening((row, column), width, bool(leads_in and width >= NARROWEST * floor.corridor)))
    return openings


def _stretches(floor: Floor) -> list[Counts]:
    if floor.outside is not None:
        touching = floor.mask & beside(floor.outside)
        cells, labels = np.argwhere(touching), label_pieces(touching, 8)[0][touching].astype(np.int64)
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
