"""The shape and length of each edge, in cells."""

from dataclasses import dataclass

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Points
from mazegraph.graph.lines import Lines
from mazegraph.raster.frame import Indices
from mazegraph.raster.polylines import STAIR, corners, lengths, simplified
from mazegraph.raster.union import Offsets
from mazegraph.skeleton import Skeleton

SWAY = 0.4
"""In half widths: how far the centre line of a thick, slanting tube wanders."""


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
    # Only a bend can be the farthest from a chord, so the straight runs need not be looked at.
    bends = np.flatnonzero(corners(path[:, None], offsets))
    path, offsets = path[bends], bends.searchsorted(offsets)
    cells, lattice = lines.frame.cells(path).astype(float), skeleton.floor.lattice
    if ends is not None:
        cells[offsets[:-1]], cells[offsets[1:] - 1] = ends[:, 0], ends[:, 1]
    tolerance: float | Points = STAIR[skeleton.connectivity]
    if cells.shape[1] > 2:
        tolerance = np.maximum(tolerance, SWAY * half_widths(skeleton.floor, lines.frame.cells(path)))
    if not lattice:
        kept = np.flatnonzero(simplified(cells, offsets, tolerance))
        cells, offsets = cells[kept], kept.searchsorted(offsets)
    return Shapes(cells, offsets, lengths(cells, offsets, skeleton.floor.stretch, steps=lattice))


def half_widths(floor: Floor, cells: Indices) -> Points:
    """From the centre of each cell to the face of the nearest wall."""
    return np.asarray(floor.clearance[tuple(cells.T)] - 0.5, float)
