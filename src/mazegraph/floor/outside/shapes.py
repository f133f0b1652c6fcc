"""The separate pieces of ink in a picture, and which of them look like a maze's walls."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, dilated, hull, rim, tally
from mazegraph.raster.labelling import Counts, Labels, label_pieces

LONG_WALL = 0.35
"""Walls that span this share of what the main one spans show where the maze is."""
BULKY = 1.5
"""A desk or a finger is at least this many times as thick as the walls."""
FRAMED = 0.7
"""Lines with no branches that run along this share of the hull are a frame, even where it is broken."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """Each array has an entry for every label; that of label 0, the ground, is empty."""

    labels: Labels
    boxes: Labels
    """Left, top, width, height and area."""
    outlines: Counts

    @classmethod
    def of(cls, ink: Mask) -> "Shapes":
        labels, boxes = label_pieces(ink, 8)
        return cls(labels, boxes, tally(labels, rim(ink), len(boxes)))

    def count(self, where: Mask) -> Counts:
        """How many cells of each piece lie in `where`."""
        return tally(self.labels, where, len(self.boxes))

    @cached_property
    def slenderness(self) -> Grid:
        """About four times the length over the width. A desk has a long outline, but is not slender."""
        return np.asarray(self.outlines.astype(float) ** 2 / np.maximum(self.boxes[:, cv2.CC_STAT_AREA], 1))

    @cached_property
    def main(self) -> int:
        """The piece that is surest to be wall."""
        return int(self.slenderness.argmax())

    @cached_property
    def bulk(self) -> Grid:
        """Thickness, as a multiple of the main piece's."""
        thickness = self.boxes[:, cv2.CC_STAT_AREA] / np.maximum(self.outlines, 1)
        return np.asarray(thickness / max(1, thickness[self.main]))

    def frame(self, long: Mask, reach: float) -> Mask:
        """The `long` pieces that keep within `reach` of their hull's edge, if they run round it."""
        edge = rim(np.pad(hull(long.take(self.labels)), 1))[1:-1, 1:-1]
        along = self.count(dilated(edge, max(reach, self.boxes[:, 2:4].max() / 50)))
        frame = long & (along > 0.9 * self.boxes[:, cv2.CC_STAT_AREA])
        if not frame.any():
            return np.zeros_like(long)
        return np.asarray(frame & (dilated(frame.take(self.labels), reach)[edge].mean() > FRAMED))

    @cached_property
    def long(self) -> Mask:
        spans = self.boxes[:, 2:4].max(axis=1)
        return np.asarray(
            (spans >= LONG_WALL * spans[self.main]) & (self.outlines > self.outlines[self.main] / 50)
        )
