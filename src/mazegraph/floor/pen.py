"""Somebody's line on a picture, and the picture without it."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Levels, moved
from mazegraph.raster.rays import nearest_cell


@dataclass(frozen=True, eq=False)
class Pen:
    """Each layer has a value for every cell of `placement`."""

    placement: Placement
    line: Mask
    smear: Mask
    """The line with its blurred edges, but no wall."""
    ground: Levels
    """The colour of the floor."""

    def crosses(self, point: Point, reach: float) -> bool:
        """Whether the line passes within `reach` pixels of `point`."""
        return bool(
            nearest_cell(self.line, self.placement.cell(point), reach / self.placement.cell_length + 1)
        )

    def lifted(self, pixels: Levels, corner: Point = (0, 0)) -> Levels:
        """`pixels`, whose first lies at `corner`, with floor in place of the line."""
        smear, ground = (
            moved(layer, self.placement, Placement(corner), pixels.shape)
            for layer in (self.smear * np.uint8(255), self.ground)
        )
        return np.asarray(cv2.copyTo(ground, (smear > 100).view(np.uint8), pixels.copy()), np.uint8)
