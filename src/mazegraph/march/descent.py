"""The shortest walk over the cells, found by going down a front."""

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell
from mazegraph.march.flood import DRY, crossings, flood
from mazegraph.march.front import march
from mazegraph.raster.kernel import kernel

Field = NDArray[np.float32] | NDArray[np.int32]


def shortest_walks(floor: Floor, start: Cell, end: Cell) -> list[NDArray[np.int32]] | None:
    """The cells from `start` down the front of `end`, with a bridge between each walk and the next."""
    field: Field = flood(floor, end, start) if floor.lattice else march(floor, end, start)
    if field[start] >= DRY:
        return None
    walks, spans = [], crossings(floor)
    while True:
        walks.append(_descend(field, int(start[0]), int(start[1]), not floor.lattice))
        foot = tuple(walks[-1][-1].tolist())
        if not field[foot]:
            return walks
        _, start = min((float(field[b]) + span, b) for (a, b), span in spans.items() if a == foot)


@kernel
def _descend(field: Field, row: int, column: int, diagonals: bool) -> NDArray[np.int32]:
    """The cells of the steepest way down, until no neighbour is lower."""
    height, width = field.shape
    walk, count = np.empty((64, 2), np.int32), 0
    while True:
        if count == len(walk):
            grown = np.empty((2 * count, 2), np.int32)
            for i in range(count):
                grown[i, 0], grown[i, 1] = walk[i, 0], walk[i, 1]
            walk = grown
        walk[count, 0], walk[count, 1] = row, column
        count += 1
        steepest, to_row, to_column = 0.0, row, column
        for r in range(max(row - 1, 0), min(row + 2, height)):
            for c in range(max(column - 1, 0), min(column + 2, width)):
                slope = float(field[row, column] - field[r, c])
                if r != row and c != column:
                    clear = diagonals and field[r, column] < DRY and field[row, c] < DRY
                    slope *= 0.5**0.5 if clear else 0.0
                if slope > steepest:
                    steepest, to_row, to_column = slope, r, c
        if not steepest:
            return walk[:count]
        row, column = to_row, to_column
