"""Removing short dead ends, and whiskers, which lead only into a corner or to a dent in the wall.

They are rubbed out and the rest is traced again, which joins up the edges.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Points
from mazegraph.graph.lines import Lines
from mazegraph.graph.measuring import shapes
from mazegraph.graph.tracing import follow_voxels
from mazegraph.raster.frame import Indices
from mazegraph.raster.kernel import kernel
from mazegraph.raster.labelling import Offsets
from mazegraph.skeleton import Skeleton
from mazegraph.skeleton.volumes import rubbed_out

WHISKER_ROUNDS = 3
"""Whiskers fork, but seldom more often than this."""
REACH = 2.15
"""From a junction to the wall beyond the tip of a spur, in half widths of the floor about the junction.

It is under 2 for a spur into a square corner, and over 2.3 for a dead end as deep as it is wide.
"""
DENT = 0.15
"""In the same half widths, and 2 cells more. A spur that ends in a narrow part deeper than this is real."""
TAPER = 0.5
"""How fast a line nears the walls, in cells per cell, once it has left the middle for a corner."""


def pruned(skeleton: Skeleton, follow: Callable[..., Lines], shortest: float) -> Lines:
    """The lines of a skeleton without its whiskers, and without dead ends under `shortest` cells long."""
    cells, rounds = skeleton.cells, 0 if skeleton.floor.lattice else WHISKER_ROUNDS
    lines = follow(cells)
    while True:
        doomed = whiskers(lines, skeleton.floor) if rounds else lines.path[:0]
        rounds = rounds - 1 if doomed.size else 0
        if cells.ndim > 2 and not doomed.size and (doomed := twins(lines, skeleton.floor)).size:
            rounds = WHISKER_ROUNDS
        if shortest and not doomed.size:
            doomed = _twigs(lines, skeleton, shortest)
        if not doomed.size:
            return lines
        if cells.ndim == 2:
            cells = cells.copy()
            cells[tuple(lines.frame.cells(doomed).T)] = False
            lines = follow(cells)
        elif len(left := rubbed_out(lines.frame, voxels := np.unique(lines.cells), doomed)) < len(voxels):
            lines = follow_voxels(lines.frame, left)
        else:
            return lines


def _twigs(lines: Lines, skeleton: Skeleton, shortest: float) -> Indices:
    """The cells of short spurs. A junction keeps two edges, so a line that forks at its tip stays as long."""
    degrees = lines.degrees[lines.ends]
    spurs = np.flatnonzero((degrees.min(axis=1) == 1) & (degrees.max(axis=1) > 2) & ~lines.is_bridge)
    roots, length = lines.ends[spurs, degrees[spurs].argmax(axis=1)], shapes(lines, skeleton, spurs).lengths
    order = np.lexsort((length, roots))
    spurs, roots, length = spurs[order], roots[order], length[order]
    rank = np.arange(len(roots)) - roots.searchsorted(roots)
    cells, _ = lines.chains(spurs[(length < shortest) & (rank < lines.degrees[roots] - 2)])
    return np.asarray(cells[~np.isin(cells, lines.nodes[roots])])


def whiskers(lines: Lines, floor: Floor) -> Indices:
    """The cells of the spurs that are whiskers, and of the tips by which real dead ends overshoot."""
    degrees = lines.degrees[lines.ends]
    edges, sides = np.nonzero((degrees == 1) & ~lines.is_bridge[:, None])
    tips = lines.offsets[edges + sides] - sides
    roots = lines.offsets[edges + 1 - sides] - (1 - sides)
    doomed = np.zeros(len(lines.path), bool)
    clearance, stretch = floor.clearance.reshape(-1, *floor.mask.shape[-2:]), np.r_[0, floor.stretch][-3:]
    _mark(clearance, stretch, lines.path, tips, roots, degrees[edges, 1 - sides] > 2, doomed)
    if floor.mask.ndim > 2:  # Where the tip of a tube forks, the longest fork is the tube itself.
        junctions = lines.ends[edges, 1 - sides]
        gone = np.flatnonzero(doomed[roots + 2 * sides - 1] & (degrees[edges, 1 - sides] > 2))
        left = lines.degrees - np.bincount(junctions[gone], minlength=len(lines.nodes))
        for spur in gone[np.argsort(-abs(roots - tips)[gone], kind="stable")]:
            if left[junctions[spur]] < 2:
                left[junctions[spur]] += 1
                doomed[lines.offsets[edges[spur]] : lines.offsets[edges[spur] + 1]] = False
    return np.asarray(lines.path[doomed])


def twins(lines: Lines, floor: Floor) -> Indices:
    """The cells of spurs that run beside another line in one tube. The ledges of oblong voxels leave such."""
    degrees, sizes = lines.degrees[lines.ends], np.diff(lines.offsets)
    spurs = np.flatnonzero((degrees.min(axis=1) == 1) & (degrees.max(axis=1) > 2))
    if not (len(spurs) and np.ptp(floor.stretch)):
        return lines.path[:0]
    from scipy.spatial import KDTree

    cells, edge_of = lines.frame.cells(lines.path), np.arange(len(sizes)).repeat(sizes)
    room, tree = floor.clearance[tuple(cells.T)], KDTree(cells * floor.stretch)
    doomed, left = np.zeros(len(sizes), bool), lines.degrees.copy()
    for spur in spurs[np.argsort(np.add.reduceat(room, lines.offsets[:-1])[spurs])]:
        side = int(degrees[spur].argmin())
        tip, root = lines.offsets[spur + side] - side, lines.offsets[spur + 1 - side] - (1 - side)
        reach = min(2 * room[tip] + 2 * floor.stretch.max(), math.dist(tree.data[tip], tree.data[root]) / 2)
        beside = [
            i
            for i in tree.query_ball_point(tree.data[tip], reach)
            if edge_of[i] != spur and not doomed[edge_of[i]]
        ]
        ways = np.linspace(cells[tip], cells[beside], int(reach) + 2).round().astype(int)
        if left[lines.ends[spur, 1 - side]] > 2 and floor.mask[tuple(ways.T)].all(axis=1).any():
            doomed[spur] = True
            left[lines.ends[spur, 1 - side]] -= 1
    path = lines.path[doomed[edge_of]]
    return np.asarray(path[~np.isin(path, lines.nodes[lines.degrees > 2])])


@kernel
def _place(cell: int, shape: tuple[int, ...]) -> tuple[int, int, int]:
    """The slice, row and column of an index in a frame. A plane is one slice, with no frame before it."""
    row, column = divmod(cell, shape[2] + 2)
    layer, row = divmod(row, shape[1] + 2)
    return max(layer - 1, 0), row - 1, column - 1


@kernel
def _mark(
    clearance: NDArray[np.float32],
    stretch: Points,
    path: Indices,
    tips: Offsets,
    roots: Offsets,
    spur: Mask,
    doomed: Mask,
) -> None:
    # A dent one long cell deep is still only a dent, and so is one corner of a voxel.
    coarse = 2 * (max(stretch[0], stretch[1], stretch[2]) - 1) + 2 * (stretch[0] > 0)
    for end in range(len(tips)):
        tip, size = tips[end], abs(roots[end] - tips[end])
        inward = 1 if roots[end] > tip else -1
        first = _place(path[tip], clearance.shape)
        at_tip = widest = clearance[first] - 0.5
        overshoot, most, tapering, dent, reach = 0, 0.0, True, 0.0, 0.0
        for steps in range(1, size + 1):
            here, square = _place(path[tip + inward * steps], clearance.shape), 0.0
            for axis in range(3):
                square += ((here[axis] - first[axis]) * stretch[axis]) ** 2
            room, reach = clearance[here] - 0.5, max(math.sqrt(square), steps / math.sqrt(2))
            widest, dent = max(widest, room), max(dent, reach + at_tip - REACH * room)
            gain = room - at_tip - TAPER * reach
            # A line with two tips is not trimmed past its middle.
            tapering &= gain > -2 and steps < (size if spur[end] else size / 2)
            if tapering and gain > most:
                overshoot, most = steps, gain
        if spur[end] and reach + at_tip < REACH * widest + coarse and dent < DENT * widest + 2 + coarse:
            overshoot = size
        for steps in range(overshoot):
            doomed[tip + inward * steps] = True
