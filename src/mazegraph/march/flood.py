"""Breadth-first floods, by side steps. In a lattice maze a flood is the exact front."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Bridge, Floor
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.frame import Bytes, Frame, Indices
from mazegraph.raster.kernel import kernel

DRY = np.iinfo(np.int32).max
"""The steps to a cell that the flood did not reach."""
# What a cell of the grid holds. One that is reached holds REACHED plus its distance modulo 3,
# which is enough to tell the way back.
OPEN, TARGET, REACHED = 1, 2, 3

_UNRECORDED = np.empty(0, np.int32)
_NO_BRIDGES = _UNRECORDED, _UNRECORDED, np.empty(0)


def flood(floor: Floor, source: Cell, until: Cell | None = None) -> NDArray[np.int32]:
    """Steps from `source` to each cell, or `DRY`. The flood stops when it reaches `until`.

    >>> flood(Floor(np.ones((2, 3), bool), 1, lattice=True), (0, 0)).tolist()
    [[0, 1, 2], [1, 2, 3]]
    """
    frame = Frame(floor.mask.shape)
    grid, first = _prepared(floor.mask, source, frame.index(() if until is None else until))
    steps: NDArray[Any] = np.full(grid.size, DRY, np.int32)
    _flood(grid, frame.width, first, *flat_crossings(floor), steps)
    return np.asarray(frame.inside(steps), np.int32)


def steps_between(floor: Floor, source: Cell, goal: Cell) -> int | None:
    """The fewest steps from `source` to `goal`, or None if there is no way. Needs one byte a cell.

    >>> steps_between(Floor(np.ones((2, 3), bool), 1, lattice=True), (0, 0), (1, 2))
    3
    """
    frame = Frame(floor.mask.shape)
    grid, first = _prepared(floor.mask, source, frame.index(goal))
    found, count = _flood(grid, frame.width, first, *flat_crossings(floor), _UNRECORDED)
    return count if found else None


def walk(mask: Mask, source: Cell, targets: Indices) -> Indices | None:
    """The rows and columns of a shortest walk to the nearest target, or None if none can be reached.

    The targets are indices in `Frame(mask.shape)`.

    >>> walk(np.ones((1, 4), bool), (0, 1), Frame((1, 4)).index([(0, 3)])).tolist()
    [[0, 1], [0, 2], [0, 3]]
    """
    if (Frame(mask.shape).index(source) == targets).any():
        return np.array([source], np.int32)
    cells = _ways_back(mask, source, targets, ties=0)
    return cells[::-1] if len(cells) else None


def shortest_cells(mask: Mask, source: Cell, target: Cell, *, ties: int) -> Mask:
    """The cells of the shortest walks between two cells. Beyond the first walk, at most `ties` are added.

    >>> shortest_cells(np.ones((2, 3), bool), (0, 0), (1, 1), ties=9).astype(int).tolist()
    [[1, 1, 0], [1, 1, 0]]
    """
    part = np.zeros(mask.shape, bool)
    part[tuple(_ways_back(mask, source, Frame(mask.shape).index(target), ties).T)] = True
    return part


def reachable(mask: Mask, source: Cell, bridges: Sequence[Bridge] = ()) -> Mask:
    """The cells that can be walked to from `source`. OpenCV's flood fill fails past column 65,535.

    >>> reachable(np.array([[1, 0, 1, 0, 1]], bool), (0, 0), [((0, 4), (0, 0))]).astype(int).tolist()
    [[1, 0, 0, 0, 1]]
    """
    frame = Frame(mask.shape)
    grid, seeds, mouths = frame.round(mask), frame.index(source), frame.index(bridges).reshape(-1, 2)
    while seeds.size:
        for seed in seeds.tolist():
            if grid[seed] == OPEN:
                _flood(grid, frame.width, seed, *_NO_BRIDGES, _UNRECORDED)
        seeds = mouths[(grid[mouths] == OPEN) & (grid[mouths[:, ::-1]] >= REACHED)]
    return np.asarray(frame.inside(grid) >= REACHED)


def _prepared(mask: Mask, source: Cell, targets: Indices) -> tuple[Bytes, int]:
    """The grid with its targets marked, and the index of the source."""
    frame = Frame(mask.shape)
    grid = frame.round(mask)
    grid[targets] *= TARGET
    return grid, frame.index(source).item()


def _ways_back(mask: Mask, source: Cell, targets: Indices, ties: int) -> Indices:
    frame = Frame(mask.shape)
    grid, first = _prepared(mask, source, targets)
    found, _ = _flood(grid, frame.width, first, *_NO_BRIDGES, _UNRECORDED)
    queue = np.empty(np.count_nonzero(grid) + 1, np.int32)
    return frame.cells(queue[: _go_back(grid, frame.width, found, first, ties, queue) if found else 0])


@kernel
def _flood(
    grid: Bytes,
    width: int,
    source: int,
    entries: Indices,
    exits: Indices,
    spans: NDArray[np.float64],
    steps: NDArray[np.int32],
) -> tuple[int, int]:
    """The first target that is reached, or 0, and the steps to it. Fills `steps` unless it is empty."""
    if not grid[source]:
        return 0, 0
    front, onward = np.empty(1, np.int64), np.empty(1, np.int64)
    arrivals = np.zeros(len(entries), np.int64)
    found = source if grid[source] == TARGET else 0
    front[0], grid[source] = source, REACHED
    count, step, last_arrival, mark = 1, 0, 0, REACHED
    while count or step < last_arrival:
        for i in range(count if len(steps) else 0):
            steps[front[i]] = step
        if found:
            return found, step
        if len(onward) <= 4 * count + len(entries):
            onward = np.empty(8 * count + len(entries) + 1, np.int64)
        size, mark = 0, mark + 1 if mark < REACHED + 2 else REACHED
        for bridge in range(len(entries)):
            if not arrivals[bridge] and grid[entries[bridge]] >= REACHED:
                arrivals[bridge] = step + int(spans[bridge])
                last_arrival = max(last_arrival, arrivals[bridge])
        for bridge in range(len(entries)):
            there = exits[bridge]
            if arrivals[bridge] == step + 1 and 0 < grid[there] < REACHED:
                found = there if grid[there] == TARGET else found
                onward[size], grid[there] = there, mark
                size += 1
        for i in range(count):
            here = front[np.uint64(i)]
            for there in (here + 1, here + width, here - 1, here - width):
                before = grid[np.uint64(there)]
                if before == TARGET:
                    found, before = found or there, OPEN
                # Always written and only sometimes counted: a branch here could not be predicted.
                grid[np.uint64(there)] = before + (before == OPEN) * (mark - OPEN)
                onward[np.uint64(size)] = there
                size += before == OPEN
        front, onward, count, step = onward, front, size, step + 1
    return 0, step


@kernel
def _go_back(grid: Bytes, width: int, target: int, source: int, ties: int, queue: Indices) -> int:
    """List the cells that lead from the target to the source, farthest first, and return how many."""
    queue[0], head, tail = target, 0, 1
    while queue[head] != source:
        cell, first = queue[head], tail
        head += 1
        mark = REACHED + (grid[cell] + 2) % 3
        ties -= head < tail
        for step in (1, width, -1, -width):
            if grid[cell + step] == mark and (ties > 0 or tail == first):
                grid[cell + step] += 3  # listed, at the same distance modulo 3
                queue[tail] = cell + step
                tail += 1
        if ties <= 0 and head < first:  # go on from one cell alone
            head = tail - 1
    return tail


def crossings(floor: Floor) -> dict[Bridge, float]:
    """Each bridge in both directions, with its length in cells; in a lattice, in steps."""
    return {
        way: abs(a[0] - b[0]) + abs(a[1] - b[1]) if floor.lattice else math.dist(a, b)
        for a, b in floor.bridges
        for way in ((a, b), (b, a))
        if a != b
    }


def flat_crossings(floor: Floor) -> tuple[Indices, Indices, NDArray[np.float64]]:
    """The entry, exit and length of each crossing, for a kernel."""
    frame, spans = Frame(floor.mask.shape), crossings(floor)
    entries, exits = (frame.index([way[mouth] for way in spans]) for mouth in (0, 1))
    return entries, exits, np.array(list(spans.values()), float)
