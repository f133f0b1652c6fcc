"""Which tiles are floor: the kind that the ends stand on."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.floor.model import Floor, Marker
from mazegraph.floor.tiles.kinds import PATCHES, Kinds, differing, kinds_of
from mazegraph.floor.tiles.periods import tilings
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Levels, resized
from mazegraph.raster.labelling import boxes_of

SIDE = 1400
"""Pixels. A larger picture is reduced first."""
SHOWING = 0.25
"""At least this share of the floor shows round a figure that stands on it."""
DECORATION = 0.25
"""What is repeated, and covers at most this share of a floor tile, does not block it."""
LEFT_OUT = 40
"""In kinds: the cost of covering none of the picture. A row that is left out may hold a figure."""
RARE_TILES, RARE_SHARE = 4, 0.06
"""So many tiles, and this share more, need not be repeats; at most a fifth. Any picture can be cut up."""
STROKE_CONTRAST, STROKE_LENGTH = 48, 3
"""A line differs from its ground by so many grey levels, in so many patches of a row."""
FIGURES = 2
"""A kind with more tiles than this is scenery."""


@dataclass(frozen=True, eq=False)
class TileMap:
    kinds: Kinds
    placement: Placement

    @classmethod
    def find(cls, pixels: Levels, corner: Point) -> "TileMap | None":
        """The tiling that describes the picture most briefly, if its tiles repeat."""
        factor = -(-max(pixels.shape[:2]) // SIDE)
        small = resized(
            pixels[: len(pixels) // factor * factor, : pixels.shape[1] // factor * factor], 1 / factor
        )
        if not (likely := list(tilings(small))):
            return None
        sums = cv2.integral(small)
        if not (found := [kinds for tiling in likely if (kinds := kinds_of(sums, tiling))]):
            return None
        kinds = min(
            found,
            key=lambda kinds: (_brevity(kinds, found), -round(kinds.tiling.period), kinds.tiling.period % 1),
        )
        period, left, top = np.multiply(kinds.tiling[:3], factor).tolist()
        return cls(kinds, Placement.resized(period, (corner[0] + left, corner[1] + top)))

    def floor(self, ends: Sequence[Point]) -> Floor | None:
        """The floor; None unless the `ends`, or else two figures, show which tiles it is."""
        labels, counts = self.kinds.labels, self.kinds.counts
        under = [self._under(kind) for kind in range(len(counts))]
        figures = [kind for kind, ground in enumerate(under) if ground != kind and counts[kind] <= FIGURES]
        cells = [self.placement.cell(end) for end in ends] or np.argwhere(np.isin(labels, figures)).tolist()
        if len(cells) < 2 or not all(0 <= r < labels.shape[0] and 0 <= c < labels.shape[1] for r, c in cells):
            return None
        grounds = {under[labels[row, column]] for row, column in cells}
        if len(grounds) > 1 or counts[ground := grounds.pop()] <= FIGURES:
            return None
        if counts[counts <= FIGURES].sum() > min(RARE_TILES + RARE_SHARE * labels.size, labels.size / 5):
            return None
        walked = [ground, *(kind for kind in figures if under[kind] == ground)]
        for kind in set(range(len(counts))) - set(walked):
            covered = differing(self.kinds.models[kind], self.kinds.models[ground])
            if _has_bar(covered):
                return None
            if covered.mean() <= DECORATION:
                walked.append(kind)
        mask = np.isin(labels, walked)
        if _hides_lines(self.kinds, ground):
            return None
        if _has_thin_walls(self.kinds, labels == ground) or not (mask[1:] & mask[:-1]).any():
            return None
        repeats = self.kinds.tiling.ruled or (counts[np.unique(labels[~mask])] > FIGURES).any()
        if not repeats or _is_margin_round_a_maze(mask):
            return None
        spots = np.argwhere(np.isin(labels, figures) & mask)
        markers = (Marker(self.placement.point(at), self.placement.cell_length / 2, "figure") for at in spots)
        return Floor(mask, 1, self.placement, lattice=True, markers=tuple(markers))

    @property
    def is_patterned(self) -> bool:
        """Whether any common tile shows more than one colour. If none does, there may be no tiles at all."""
        models = self.kinds.models[self.kinds.counts > FIGURES]
        return any(differing(model, np.median(model, axis=(0, 1))).mean() > 0.1 for model in models)

    def _under(self, kind: int) -> int:
        """The commoner kind that shows round this one's middle, or else itself."""
        models, counts = self.kinds.models, self.kinds.counts
        showing = 1 - differing(models, models[kind]).mean(axis=(1, 2))
        showing[counts <= max(FIGURES, counts[kind])] = 0
        return int(showing.argmax()) if showing.max() >= SHOWING else kind


def _brevity(kinds: Kinds, rivals: Sequence[Kinds]) -> float:
    """The kinds that a tiling needs, and more for any area that a rival covers and it does not."""
    areas = [other.labels.size * other.tiling.period**2 for other in (kinds, *rivals)]
    return len(kinds.models) + int(LEFT_OUT * (1 - areas[0] / max(areas)))


def _is_margin_round_a_maze(floor: Mask) -> bool:
    """Whether floor runs right round walls that hang together. The other readers know it for the outside."""
    walls = np.sort(boxes_of(~floor, 4)[:, cv2.CC_STAT_AREA])
    ringed = all(side.all() for side in (floor[0], floor[-1], floor[:, 0], floor[:, -1]))
    return bool(ringed and walls[-3:].sum() > max(0.7 * walls.sum(), 2 * sum(floor.shape)))


def _has_bar(covered: Mask) -> bool:
    """Whether something thin lies right across a tile, or along a side: it may be a wall.

    Posts are the same in every tile, so a wall between two of them shows as a shorter bar.
    """
    longest = max(covered.mean(axis=axis).max() for axis in (0, 1))
    return bool(covered.mean() < 0.6 if longest == 1 else longest > 0.7 and covered.mean() < longest / 3.5)


def _hides_lines(kinds: Kinds, kind: int) -> bool:
    """Whether tiles were taken for this `kind` though a stroke, which may be a wall, sets them apart."""
    bold = differing(kinds.patches[kinds.labels == kind], kinds.models[kind], by=STROKE_CONTRAST)[
        :, 1:-1, 1:-1
    ]
    return bool(max(bold.sum(axis=axis).max() for axis in (1, 2)) >= STROKE_LENGTH)


def _has_thin_walls(kinds: Kinds, floor: Mask) -> bool:
    """Whether some joints between two floor tiles differ from the others all along."""
    for patches, both in (kinds.patches, floor), (kinds.patches.transpose(1, 0, 3, 2, 4), floor.T):
        joints = np.concatenate([patches[:, :-1, :, -1], patches[:, 1:, :, 0]], axis=-1)
        joints = joints[both[:, 1:] & both[:, :-1]]
        if len(joints) and (differing(joints, np.median(joints, axis=0)).sum(axis=1) >= PATCHES - 1).any():
            return True
    return False
