"""Undoing a slanted view, given four corners of something that is really a rectangle."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Points
from mazegraph.grid import Grid
from mazegraph.limits import check_pixels
from mazegraph.raster.grids import dilated
from mazegraph.raster.widths import typical_width, widths
from mazegraph.request import Scale
from mazegraph.request.units import Size

BORDER = 0.12
"""Of the rectangle's size: how much is kept round it, for the outer wall and the marks by the openings."""
FINE = 5
"""Cells across a tile, once a lattice has been stretched."""


@dataclass(frozen=True, eq=False)
class Plane:
    """The rectangle seen from straight above, from its top-left corner. Its unit is about a pixel."""

    warp: Points
    """The homography from the plane to the picture."""
    size: tuple[float, float]

    @classmethod
    def of(cls, corners: Points | None, size: Size | None, grid: Grid | None) -> "Plane":
        """From the `corners`, or else the grid's. Its shape is that of `size`, or else as it seems."""
        given = corners is not None
        if corners is None:
            if grid is None:
                cause = "the maze has no square grid that shows its corners"
                raise MazeError(cause, "give --corners", needs="corners")
            corners = grid.corners
        top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        shape = (top + bottom) / (left + right) if given or grid is None else grid.columns / grid.rows
        shape = shape if size is None else size.width / size.height
        # No side shrinks, so no thin wall is lost.
        width = float(max(top, bottom, shape * left, shape * right))
        if not 1 / 50 < shape * (left + right) / (top + bottom) < 50:
            raise MazeError(
                "the size is far from the shape that the corners show: give the width, then the height"
            )
        flat = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width, width / shape)
        warp = cv2.getPerspectiveTransform(flat.astype(np.float32), corners.astype(np.float32))
        return cls(np.asarray(warp, float), (width, float(width / shape)))

    def scale(self, size: Size) -> Scale:
        return Scale(size.width / self.size[0], size.unit)

    def placement(self, pitch: float) -> tuple[Placement, tuple[int, int]]:
        """Cells of this size over the rectangle and its border, and how many columns and rows of them."""
        border = BORDER * min(self.size)
        columns, rows = (int((side + 2 * border) / pitch) + 1 for side in self.size)
        check_pixels(columns, rows)
        placement = Placement((-border, -border), (pitch, pitch), pitch, tuple(self.warp.ravel().tolist()))
        return placement, (columns, rows)

    def straightened(self, floor: Floor) -> Floor:
        """The floor on this plane, where lengths and clearances are true."""
        old = floor.placement
        if floor.lattice and np.allclose(self.warp[:, :2], np.eye(3, 2), atol=1e-4):
            x, y = np.subtract(old.first, self.warp[:2, 2]).tolist()  # It is straight already.
            return replace(floor, placement=replace(old, first=(x, y), warp=tuple(self.warp.ravel())))
        new, size = self.placement(min(old.pitch) / (FINE if floor.lattice else 1))
        matrix = np.linalg.inv(old.matrix) @ new.matrix
        how = (cv2.INTER_NEAREST if floor.lattice else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP

        def moved(cells: Mask, beyond: int = 0) -> Mask:
            levels = cv2.warpPerspective(
                cells * np.uint8(255), matrix, size, flags=how, borderValue=(beyond,)
            )
            return np.asarray(levels > 140)  # Over half, so that a wall of single cells stays whole.

        mask = moved(floor.mask)
        bridges = [(new.cell(old.point(a)), new.cell(old.point(b))) for a, b in floor.bridges]
        return replace(
            floor,
            mask=mask,
            corridor=typical_width(widths(mask)),
            placement=new,
            lattice=False,
            bridges=tuple(ends for ends in bridges if np.min(ends) >= 0 and np.less(ends, mask.shape).all()),
            outside=None if floor.outside is None else moved(floor.ground, 255) & ~mask,
            pen=None if floor.pen is None else moved(dilated(floor.pen, 1)),
            chance=None
            if floor.chance is None
            else np.asarray(cv2.warpPerspective(floor.chance, matrix, size, flags=how), np.uint8),
        )
