"""Fast marching: the distance along the floor from one cell to every other."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell
from mazegraph.march.flood import DRY, flat_crossings, flood
from mazegraph.raster.frame import Frame, Indices
from mazegraph.raster.kernel import kernel, variable

Distances = NDArray[np.float32]

STRIDE = 0.25
"""Cells of the front whose distances differ by less than this are settled together, which saves sorting."""
SEED_RADIUS = 5
"""Cells. Distances this near the source are exact, because differences are poor on a tightly curved front."""

# What a cell is to the kernel, as bits. A wall or a settled cell has none.
OPEN, QUEUED, GOAL, ENTRY, EXACT = 1, 2, 4, 8, 16


def march(floor: Floor, source: Cell, until: ArrayLike = ()) -> Distances:
    """The distance in cells from `source` to each cell, round walls and over bridges; inf if not reached.

    Solves the eikonal equation to second order; in a lattice it counts steps. The front may stop once it has
    passed every cell in `until` (rows and columns).

    >>> field = Floor(np.ones((40, 50), bool), corridor=40)
    >>> round(float(march(field, (0, 0))[30, 40]))
    50
    """
    if floor.lattice:
        steps = flood(floor, source)
        counted = steps.astype(np.float32)
        counted[steps == DRY] = np.inf
        return counted
    frame = Frame(floor.mask.shape)
    state = frame.round(floor.mask)
    distances: NDArray[Any] = np.full(state.size, np.inf, np.float32)
    if floor.mask[source]:
        seeds = _clear_square(floor, source)
        front, goals = frame.index(seeds).astype(np.int64), np.unique(frame.index(until))
        entries, exits, spans = flat_crossings(floor)
        distances[front] = np.hypot(*(seeds - source).T)
        for cells, bit in ((front, QUEUED | EXACT), (goals, GOAL), (entries, ENTRY)):
            state[cells] |= state[cells] % 2 * bit
        _march(state, distances, frame.width, front, len(goals) or -1, entries, exits, spans)
    return np.ascontiguousarray(frame.inside(distances), np.float32)


def _clear_square(floor: Floor, source: Cell) -> NDArray[np.int64]:
    """The cells of the largest square round `source`, up to `SEED_RADIUS`, that holds no wall."""
    for radius in range(SEED_RADIUS, -1, -1):
        top, left = (max(0, at - radius) for at in source)
        square = floor.mask[top : source[0] + radius + 1, left : source[1] + radius + 1]
        if square.all():
            break
    return np.asarray(np.argwhere(square) + np.array([top, left]))


@kernel
def _march(
    state: NDArray[np.uint8],
    distances: Distances,
    width: int,
    front: NDArray[np.int64],
    goals: int,
    entries: Indices,
    exits: Indices,
    spans: NDArray[np.float64],
) -> None:
    """Settle the nearest cells of `front` and estimate their neighbours, until `goals` goals are settled."""
    count, limit = len(front), 0.0
    due = np.empty(count, np.int64)
    while count and goals:
        if len(front) < 4 * count + len(entries) + 1:
            grown = np.empty(8 * count + len(entries) + 1, np.int64)
            for i in range(count):
                grown[i] = front[i]
            front, due = grown, np.empty(len(grown), np.int64)
        waiting = settling = 0
        for i in range(count):
            # Written to both lists and counted in one: a branch here could not be predicted.
            here = front[np.uint64(i)]
            front[np.uint64(waiting)] = due[np.uint64(settling)] = here
            ready = distances[np.uint64(here)] <= limit
            settling += ready
            waiting += 1 - ready
        count = waiting
        for i in range(settling):
            here = due[i]
            bits, state[here] = state[here], 0
            if bits & GOAL and goals:
                goals -= 1
            for there in (here - 1, here + 1, here - width, here + width):
                if 0 < state[np.uint64(there)] < EXACT:
                    estimate = _estimate(distances, there, width)
                    distances[np.uint64(there)] = min(distances[np.uint64(there)], estimate)
                    front[np.uint64(count)] = there
                    count += not state[np.uint64(there)] & QUEUED
                    state[np.uint64(there)] |= QUEUED
            for bridge in range(len(entries) if bits & ENTRY else 0):
                there = exits[bridge]
                if entries[bridge] == here and state[there]:
                    distances[there] = min(distances[there], distances[here] + spans[bridge])
                    front[count] = there
                    count += not state[there] & QUEUED
                    state[there] |= QUEUED
        limit += STRIDE
    for i in range(count):
        distances[front[i]] = np.inf


@kernel
def _estimate(distances: Distances, cell: int, width: int) -> float:
    """The distance at `cell` that gives the field a slope of one."""
    a, a_weight = _upwind(distances, cell, variable(1))
    b, b_weight = _upwind(distances, cell, width)
    # Along one axis alone the step from the base is 1 / sqrt(weight).
    along_one = min(a + (2 / 3 if a_weight > 1 else 1), b + (2 / 3 if b_weight > 1 else 1))
    if along_one <= max(a, b):
        return along_one
    weight = a_weight + b_weight
    return (a_weight * a + b_weight * b + math.sqrt(weight - a_weight * b_weight * (a - b) ** 2)) / weight


@kernel
def _upwind(distances: Distances, cell: int, step: int) -> tuple[float, float]:
    """A base and a weight, such that the squared slope along one axis is weight * (distance - base) ** 2."""
    before, after = distances[np.uint64(cell - step)], distances[np.uint64(cell + step)]
    near = np.float64(min(before, after))
    beyond = cell - 2 * step if before < after else cell + 2 * step
    far = np.float64(distances[np.uint64(beyond if near < np.inf else cell)])
    if far < near < np.inf:
        return near + (near - far) * (1 / 3), 9 / 4
    return near, 1.0
