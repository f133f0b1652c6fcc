"""Positions: x, y in the picture for users, row, column on a grid of cells inside."""

import cmath
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
"""x, y in pixels of the upright picture; (0, 0) is the centre of the top-left pixel."""
Cell = tuple[int, int]
"""Row, column on the grid of a floor."""
Mask = NDArray[np.bool_]
Points = NDArray[np.float64]


def warped(homography: ArrayLike, points: ArrayLike) -> Points:
    """x, y, shape (..., 2), under a homography."""
    matrix = np.reshape(homography, (3, 3))
    moved = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


@dataclass(frozen=True)
class Placement:
    """Where a grid of cells lies in the picture.

    >>> Placement.resized(4, corner=(100, 0)).point((1, 0))
    (101.5, 5.5)
    """

    first: Point = (0.0, 0.0)
    """The centre of cell (0, 0)."""
    pitch: Point = (1.0, 1.0)
    """From one column to the next, and from one row to the next."""
    cell_length: float = 1.0
    """What one step between cells counts in a length."""
    warp: tuple[float, ...] | None = None
    """The nine numbers of a homography. The grid then lies on a plane that this takes to the picture."""

    @classmethod
    def resized(cls, pixels_per_cell: float, corner: Point = (0, 0)) -> "Placement":
        """The grid made by resizing the part of the picture whose top-left pixel is `corner`."""
        shift = (pixels_per_cell - 1) / 2
        return cls((corner[0] + shift, corner[1] + shift), (pixels_per_cell,) * 2, pixels_per_cell)

    def points(self, cells: ArrayLike) -> Points:
        """Rows and columns, shape (..., 2), as x, y."""
        points = np.asarray(np.asarray(cells, float)[..., ::-1] * self.pitch + self.first)
        return points if self.warp is None else warped(self.warp, points)

    def cells(self, points: ArrayLike) -> Points:
        """x, y, shape (..., 2), as fractional rows and columns."""
        return np.asarray((self.on_plane(points) - self.first) / self.pitch)[..., ::-1]

    def on_plane(self, points: ArrayLike) -> Points:
        """x, y in the picture as x, y on the straightened plane, if there is one."""
        if self.warp is None:
            return np.asarray(points, float)
        return warped(np.linalg.inv(np.reshape(self.warp, (3, 3))), points)

    @property
    def matrix(self) -> Points:
        """The homography from a cell's column and row to x, y."""
        (x, y), (across, down) = self.first, self.pitch
        affine = np.array([[across, 0, x], [0, down, y], [0, 0, 1]], float)
        return affine if self.warp is None else np.reshape(self.warp, (3, 3)) @ affine

    def point(self, cell: ArrayLike) -> Point:
        x, y = self.points(cell).tolist()
        return x, y

    def cell(self, point: ArrayLike) -> Cell:
        """The cell that holds a point; it may lie off the grid."""
        row, column = np.floor(self.cells(point) + 0.5).astype(int).tolist()
        return row, column


@dataclass(frozen=True)
class MapFrame:
    """Where a robot's map lies in the world: metres, with y up and angles anticlockwise.

    >>> MapFrame(0.5, (10, 20, 0), rows=4).metres((0, 3)).tolist()
    [10.25, 20.25]
    """

    resolution: float
    """Metres to a pixel."""
    origin: tuple[float, float, float]
    """The x, y and yaw of the outer corner of the lower-left pixel."""
    rows: int

    def metres(self, pixels: ArrayLike) -> Points:
        """x, y in the picture, shape (..., 2), as x, y in the frame."""
        from_corner = np.asarray(pixels, float) @ (1, -1j) + complex(0.5, self.rows - 0.5)
        place = from_corner * self._pixel + complex(*self.origin[:2])
        return np.stack([place.real, place.imag], axis=-1)

    def pixel(self, metres: Point) -> Point:
        from_corner = (complex(*metres) - complex(*self.origin[:2])) / self._pixel
        return from_corner.real - 0.5, self.rows - 0.5 - from_corner.imag

    @property
    def _pixel(self) -> complex:
        """One step to the right in the picture."""
        return cmath.rect(self.resolution, self.origin[2])
