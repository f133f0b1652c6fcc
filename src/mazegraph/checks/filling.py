"""The dead-end automaton: a cell with three or more walls among its four neighbours becomes wall."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazegraph.floor.model import Bridge
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.frame import Bytes, Frame, Indices
from mazegraph.raster.kernel import kernel, variable

# An open cell of the grid holds 1 plus its open neighbours; a wall holds 0.
DEAD_END = 2
HELD = 100
"""Counts as so many neighbours that the cell is never filled by this count."""


@dataclass(frozen=True, eq=False)
class Filling:
    """What the automaton did. All cells change at once in a generation."""

    survivors: Mask
    """The cells that are still open when nothing changes any more."""
    order: Indices
    """The filled cells, earliest first, as indices in `Frame(survivors.shape)`."""
    totals: Indices
    """How many cells are filled after each generation, from generation 0."""

    @property
    def generations(self) -> int:
        """How many generations filled something."""
        return len(self.totals) - 1

    @property
    def share(self) -> float:
        """The part of the open cells that was filled, from 0 to 1."""
        return len(self.order) / max(len(self.order) + int(np.count_nonzero(self.survivors)), 1)

    @cached_property
    def generation(self) -> Indices:
        """For each cell of the grid, the generation that filled it, from 1; 0 if it was never filled."""
        height, width = self.survivors.shape
        grid = np.zeros((height + 2, width + 2), np.int32)
        grid.ravel()[self.order] = np.arange(1, len(self.totals), dtype=np.int32).repeat(np.diff(self.totals))
        return grid[1:-1, 1:-1]


def fill(
    cells: Mask, pinned: Sequence[Cell] = (), bridges: Sequence[Bridge] = (), *, open_edge: bool = False
) -> Filling:
    """Run the automaton on the True `cells`, in linear time. The `pinned` cells are never filled.

    The mouths of a bridge are neighbours. With `open_edge`, off the board is not wall, so openings survive.

    >>> board = np.array([[0, 1, 0, 0, 0], [0, 1, 1, 1, 0], [0, 1, 0, 0, 0]], bool)
    >>> fill(board, open_edge=True).generation
    array([[0, 0, 0, 0, 0],
           [0, 0, 2, 1, 0],
           [0, 0, 0, 0, 0]], dtype=int32)
    """
    frame = Frame(cells.shape)
    grid = frame.round(cells)
    count = int(np.count_nonzero(grid))
    board = grid.reshape(-1, frame.width)
    if open_edge:
        board[[0, -1]] = board[:, [0, -1]] = 1
    around = board[1:-1, 2:] + board[1:-1, :-2]
    around += board[2:, 1:-1]
    around += board[:-2, 1:-1]
    around += 1
    frame.inside(grid)[...] *= around
    board[[0, -1]] = board[:, [0, -1]] = 0
    del around

    pins, mouths = frame.index(pinned), frame.index(bridges).reshape(-1, 2)
    grid[pins[grid[pins] > 0]] = HELD
    mouths = mouths[grid[mouths].all(axis=1)]
    spans = np.unique(np.r_[mouths, mouths[:, ::-1]], axis=0)
    np.add.at(grid, spans[:, 0], 1)

    order, totals = np.empty(count + 1, np.int32), np.zeros(count + 1, np.int32)
    generations = _fill(grid, frame.width, spans, order, totals)
    return Filling(frame.inside(grid) != 0, order[: totals[generations]], totals[: generations + 1])


@kernel
def _fill(grid: Bytes, width: int, spans: Indices, order: Indices, totals: Indices) -> int:
    """`spans` holds each bridge in both directions, sorted. Returns the generations."""
    head = tail = generations = variable(0)
    for cell in range(grid.size):
        order[tail] = cell
        tail += 0 < grid[cell] <= DEAD_END
    while head < tail:
        generations += 1
        totals[generations] = tail
        for i in range(head, tail):
            cell = order[i]
            grid[cell] = 0
            for step in (1, -1, width, -width):
                tail = _close(grid, cell + step, order, tail)
            low, high = 0, len(spans)
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if spans[middle, 0] < cell else (low, middle)
            while low < len(spans) and spans[low, 0] == cell:
                tail = _close(grid, variable(spans[low, 1]), order, tail)
                low += 1
        head = totals[generations]
    return generations


@kernel
def _close(grid: Bytes, cell: int, order: Indices, tail: int) -> int:
    """Take a neighbour from `cell`, and list it if that makes it a dead end."""
    before = grid[np.uint64(cell)]
    grid[np.uint64(cell)] = before - (before > 0)
    order[np.uint64(tail)] = cell
    return tail + int(before == DEAD_END + 1)
