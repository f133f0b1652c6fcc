"""The shape, the length and the widths of each edge, in cells."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Points
from mazegraph.graph.lines import Lines
from mazegraph.graph.spaced import Spaced
from mazegraph.raster.frame import Indices
from mazegraph.raster.kernel import kernel
from mazegraph.raster.labelling import Offsets
from mazegraph.raster.polylines import STAIR, averaged, corners, lengths, simplified
from mazegraph.skeleton import Skeleton

SWAY = 0.4
"""In half widths: how far the centre line of a thick, slanting tube wanders."""
STEEP = 0.6
"""Clearance that rises this fast does so across a corridor. Along one, near its narrowest, it is level."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """The edges as polylines: edge i is `cells[offsets[i]:offsets[i + 1]]`, in rows and columns."""

    cells: Points
    offsets: Offsets
    lengths: Points


def shapes(
    lines: Lines, skeleton: Skeleton, edges: Offsets | slice = slice(None), ends: Points | None = None
) -> Shapes:
    """Straightened, since summing the steps of a sloping line overstates it. A lattice counts its steps.

    Only the chosen `edges` are measured. `ends`, shape (edges, 2, 2), moves the first and last point of each.
    """
    path, offsets = lines.chains(edges)
    lattice, is_volume = skeleton.floor.lattice, skeleton.cells.ndim > 2
    if not is_volume:  # Only a bend can be the farthest from a chord, so the straight runs are passed over.
        bends = np.flatnonzero(corners(path[:, None], offsets))
        path, offsets = path[bends], bends.searchsorted(offsets)
    cells = lines.frame.cells(path).astype(float)
    if is_volume:  # Its lines bob between slices, and a slice may be several pixels thick.
        cells = averaged(cells, offsets, round(skeleton.floor.stretch.max()) - 1)
    if ends is not None:
        cells[offsets[:-1]], cells[offsets[1:] - 1] = ends[:, 0], ends[:, 1]
    tolerance: float | Points = STAIR[skeleton.connectivity]
    if is_volume:
        tolerance = np.maximum(tolerance, SWAY * half_widths(skeleton.floor, lines.frame.cells(path)))
    if not lattice:
        kept = np.flatnonzero(simplified(cells, offsets, tolerance))
        cells, offsets = cells[kept], kept.searchsorted(offsets)
    return Shapes(cells, offsets, lengths(cells, offsets, skeleton.floor.stretch, steps=lattice))


def half_widths(floor: Floor, cells: Indices) -> Points:
    """From the centre of each cell to the face of the nearest wall."""
    return np.asarray(floor.clearance[tuple(cells.T)] - 0.5, float)


def widths(lines: Lines, floor: Floor) -> Points:
    """The least and the mean, shape (2, edges). Exact along rows or columns, and within a cell otherwise."""
    if floor.lattice:
        return np.ones((2, len(lines.ends)))
    across = np.empty(len(lines.path))
    if isinstance(floor, Spaced):
        radii = floor.clearance[tuple(lines.frame.cells(lines.path).T)]
        # A wall begins half a cell short of its centre, or less if it curves.
        across[:] = 2 * radii - 1 / radii
    else:
        _measure(floor.framed_clearance.ravel(), lines.frame.width, lines.path, across)
    firsts, sizes = lines.offsets[:-1], np.diff(lines.offsets)
    means = np.add.reduceat(across, firsts) / sizes
    # The tip of a dead end may run on into a corner, where it says nothing of the corridor.
    for side in 0, 1:
        edges = np.flatnonzero(lines.degrees[lines.ends[:, side]] == 1)
        counts = np.minimum(np.ceil(1.5 * means[edges]).astype(int), (sizes[edges] - 1) // 2)
        inward = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        across[(lines.offsets[edges + side] - side).repeat(counts) + inward * (1 - 2 * side)] = np.inf
    return np.array([np.minimum(np.minimum.reduceat(across, firsts), means), means])


@kernel
def _measure(clearance: NDArray[np.float32], width: int, path: Indices, across: Points) -> None:
    for i in range(len(path)):
        cell, start = path[i], -1
        while cell != start:  # a centre line can lie a little to one side
            start = cell
            for step in (1, width, -1, -width):
                if clearance[cell + step] >= clearance[cell] + STEEP:
                    cell += step
        left, right = clearance[cell - 1], clearance[cell + 1]
        above, below = clearance[cell - width], clearance[cell + width]
        # The middle lies between this cell and its better neighbour across the corridor.
        beside = max(left, right) if left + right < above + below else max(above, below)
        across[i] = clearance[cell] + min(beside, clearance[cell])
