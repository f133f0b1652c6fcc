"""Sorting the tiles of a picture into kinds that look alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.tiles.periods import Tiling
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid

PATCHES = 8
"""Along each side of a tile. A patch is the mean of its pixels, which evens out speckle."""
UNLIKE = 8
"""Grey levels by which two patches must differ to count as different."""
ALIKE = 0.12
"""Two tiles of a kind differ in at most this share of their patches."""
MOST_KINDS = 16


@dataclass(frozen=True, eq=False)
class Kinds:
    tiling: Tiling
    patches: NDArray[np.int16]
    """For each row and column of tiles: rows, columns and channels of its patches."""
    labels: NDArray[np.intp]
    """The kind of each tile."""
    models: NDArray[np.int16]
    """The usual patches of each kind."""

    @property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.labels.ravel())


def kinds_of(sums: Grid, tiling: Tiling) -> Kinds | None:
    """The kinds of tile, given a picture's integral; None if there are too many for tiles that repeat."""
    period, left, top, columns, rows, _ = tiling
    xs, ys = (
        np.rint(first + np.arange(count * PATCHES + 1) * period / PATCHES).astype(int).clip(0, size - 1)
        for first, count, size in ((left, columns, sums.shape[1]), (top, rows, len(sums)))
    )
    areas = np.outer(np.diff(ys), np.diff(xs)).clip(1)[..., None]
    means = np.diff(np.diff(np.atleast_3d(sums)[ys[:, None], xs], axis=0), axis=1) // areas
    patches = means.reshape(rows, PATCHES, columns, PATCHES, -1).swapaxes(1, 2).astype(np.int16)
    inner = patches[:, :, 1:-1, 1:-1]  # The outermost take a tinge from the neighbours.
    labels, most = np.full((rows, columns), -1), min(MOST_KINDS, 4 + rows * columns // 6)
    for kind in range(most):
        rest = inner[free := labels < 0]
        some = rest[:: len(rest) // 24 + 1]
        typical = some[abs(some[:, None] - some).clip(max=4 * UNLIKE).sum(axis=(1, 2, 3, 4)).argmin()]
        labels[free] = np.where(differing(rest, typical).mean(axis=(1, 2)) <= ALIKE, kind, -1)
        if labels.min() >= 0:
            members = (patches[labels == each] for each in range(kind + 1))
            models = [np.median(tiles[:: len(tiles) // 24 + 1], axis=0) for tiles in members]
            return Kinds(tiling, patches, labels, np.array(models, np.int16))
        if not kind and np.mean(labels == 0) < 2 / MOST_KINDS:
            break
    return None


def differing(patches: NDArray[np.int16], model: NDArray[np.int16], by: int = UNLIKE) -> Mask:
    return np.asarray((abs(patches - model) > by).any(axis=-1))
