"""The centre lines of a volume. Voxels that meet at a corner are joined.

scikit-image's thinning can erase a whole piece, and scans the whole volume for each layer. This looks only
at the surface, and cannot change the pieces or the loops.
"""

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.geometry import Mask, Points
from mazegraph.raster.frame import Bytes, Frame, Indices, mostly_zeros
from mazegraph.raster.grids import Grid
from mazegraph.raster.kernel import kernel

# The 3 x 3 x 3 voxels round one are the bits of a number, in the order of the array.
_PLACES = np.indices((3, 3, 3)).reshape(3, -1).T - 1
_BITS = 1 << np.arange(27)
CENTRE = 1 << 13
FACES, WITH_EDGES = (int(_BITS[abs(_PLACES).sum(axis=1) <= reach].sum()) ^ CENTRE for reach in (1, 2))
NOT_FIRST, NOT_LAST = (tuple(int(_BITS[axis != end].sum()) for axis in _PLACES.T) for end in (-1, 1))
"""For each axis, the voxels that have one before them, and one after."""
SOLID, QUEUED, KEPT = 1, 2, 4
"""The bits of a voxel."""


def thin_volume(mask: Mask, spacing: ArrayLike = (1, 1, 1)) -> tuple[Mask, Mask]:
    """The volume with its closed cavities filled, since no line can stand for one; and its centre lines.

    >>> bar = np.ones((1, 4, 9), bool)
    >>> int(thin_volume(bar)[1][:, :, 4].sum())
    1
    """
    frame = Frame(mask.shape)
    left, has_sheets = _thinned(frame, frame.listed(mask), spacing)
    if has_sheets:
        from scipy import ndimage

        labels, count = ndimage.label(np.pad(~mask, 1, constant_values=True))
        if count > 1:
            return thin_volume(labels[1:-1, 1:-1, 1:-1] != labels[0, 0, 0], spacing)
    lines = mostly_zeros(mask.size, bool).reshape(mask.shape)
    lines[tuple(frame.cells(left).T)] = True
    return mask, lines


def rubbed_out(frame: Frame, lines: Indices, doomed: Indices) -> Indices:
    """The voxels of some `lines`, less the `doomed`. One that plugs a ring stays, and the ring is thinned."""
    left = np.setdiff1d(lines, doomed)
    grid, around = frame.holding(left), _around(frame)
    plugs = [cell for cell in doomed if not _is_open(_neighbourhood(grid, cell, around))]
    return _thinned(frame, np.union1d(left, plugs), (1, 1, 1))[0] if plugs else left


def _thinned(frame: Frame, cells: Indices, spacing: ArrayLike) -> tuple[Indices, bool]:
    """Those of the `cells` that are left, and whether they make a sheet anywhere."""
    grid = frame.holding(cells)
    sides = np.array([sign * stride for stride in frame.strides for sign in (-1, 1)], np.int32)
    periods = np.repeat(np.divide(spacing, np.min(spacing)), 2)
    lists, bared = np.empty((3, len(cells)), np.int32), mostly_zeros(grid.size, np.int16)
    has_sheets = _peel(grid, cells, _around(frame), sides, periods, lists, bared)
    return cells[grid[cells] > 0], has_sheets


def _around(frame: Frame) -> Indices:
    return np.asarray(_PLACES @ frame.strides, np.int32)


@kernel
def _peel(
    grid: Bytes, cells: Indices, around: Indices, sides: Indices, periods: Points, lists: Indices, bared: Grid
) -> bool:
    """Take layers off, keeping each voxel that has become part of a line. Returns whether a sheet is left.

    Each side loses a layer once in its period, so that oblong voxels wear away equally fast every way.
    `bared` keeps the round in which each voxel came to the surface.
    """
    layer, onward, chosen = lists[0], lists[1], lists[2]
    longest = max(periods[0], periods[2], periods[4])
    # At first a voxel goes only from in front of another, or a thin plate would be eaten through its face.
    # Then one that meets it at an edge or a corner will do.
    for backed in (True, False):
        queued = 0
        for cell in cells:
            if grid[cell] == SOLID and _is_exposed(grid, cell, sides):
                near = _neighbourhood(grid, cell, around)
                grid[cell] |= QUEUED if near & (near - 1) else KEPT
                onward[queued] = cell
                queued += 1
        rounds = idle = 0
        while queued and idle <= longest:
            size, rounds, idle = 0, rounds + 1, idle + 1
            for cell in onward[:queued]:
                if grid[cell] == SOLID | QUEUED:
                    grid[cell], layer[size] = SOLID, cell
                    size += 1
            queued = 0
            for way, side in enumerate(sides):
                count, period = 0, periods[way] if backed else 1
                behind = ~(NOT_FIRST if way % 2 else NOT_LAST)[way // 2]
                if int(rounds / period) == int((rounds - 1) / period):
                    for cell in layer[:size]:  # They wait for this side's turn.
                        if grid[cell] == SOLID and not grid[cell + side]:
                            grid[cell], onward[queued] = SOLID | QUEUED, cell
                            queued += 1
                    continue
                for cell in layer[:size]:
                    if grid[cell] and not (grid[cell] & KEPT or grid[cell + side]):
                        near = _neighbourhood(grid, cell, around)
                        bared[cell] = bared[cell] or rounds
                        # What has lain bare so long cannot be thinned, and would now be eaten from its end.
                        is_thin = backed and rounds - bared[cell] > longest
                        if is_thin or not _is_one_piece(near, near, True):
                            grid[cell] |= KEPT * backed
                        elif (grid[cell - side] if backed else near & behind) and _is_open(near):
                            chosen[count] = cell
                            count += 1
                for cell in chosen[:count]:
                    near = _neighbourhood(grid, cell, around)
                    if (
                        (near if backed else near & (near - 1))
                        and _is_open(near)
                        and _is_one_piece(near, near, True)
                    ):
                        grid[cell] = idle = 0
                        for step in around:
                            if grid[cell + step] == SOLID:
                                grid[cell + step], onward[queued] = SOLID | QUEUED, cell + step
                                queued += 1
        for cell in cells:
            grid[cell] &= SOLID
    sheets = 0
    for cell in cells:
        sheets += grid[cell] and not _is_open(_neighbourhood(grid, cell, around))
    return sheets >= 6  # As many as close in one voxel.


@kernel
def _is_exposed(grid: Bytes, cell: int, sides: Indices) -> bool:
    covered = SOLID
    for side in sides:
        covered &= grid[cell + side]
    return not covered


@kernel
def _neighbourhood(grid: Bytes, cell: int, around: Indices) -> int:
    near = 0
    for bit in range(27):
        near |= (grid[np.uint64(cell + around[bit])] & 1) << bit
    return near & ~CENTRE


@kernel
def _is_open(near: int) -> bool:
    """Whether the air round a voxel is one piece. If the solid is too, the voxel can go."""
    return _is_one_piece(~near & FACES, ~near & WITH_EDGES, False)


@kernel
def _is_one_piece(voxels: int, within: int, by_corners: bool) -> bool:
    """Whether `voxels` are all joined by ways `within`."""
    reached, before = voxels & -voxels, 0
    while reached != before and voxels & ~reached:
        before = reached
        for axis in range(3):
            shift, source = (9, 3, 1)[axis], reached if by_corners else before
            reached |= (source & NOT_LAST[axis]) << shift | (source & NOT_FIRST[axis]) >> shift
        reached &= within
    return not voxels & ~reached
