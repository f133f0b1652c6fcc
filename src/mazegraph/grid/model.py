"""A maze as cells in columns and rows."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Points


class Layout(Protocol):
    """Converts between rows and columns of a lattice, and x, y in the picture."""

    def points(self, cells: ArrayLike) -> Points: ...

    def cells(self, points: ArrayLike) -> Points: ...


@dataclass(frozen=True, eq=False)
class Grid:
    kind: Literal["walls", "tiles"]
    """Thin walls between the cells, or cells that are each wall or floor."""
    lattice: Mask
    """True on the floor. With thin walls the cells have odd rows and columns, and the walls lie between."""
    layout: Layout

    @property
    def columns(self) -> int:
        return int(self.lattice.shape[1] // self._stride)

    @property
    def rows(self) -> int:
        return len(self.lattice) // self._stride

    @property
    def corners(self) -> Points:
        """x, y, clockwise from the top left: on the middle of the outer wall, or the tiles' outer edge."""
        bottom, right = np.subtract(self.lattice.shape, 1)
        out = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * (0.5 if self.kind == "tiles" else 0)
        return self.layout.points(np.array([(0, 0), (0, right), (bottom, right), (bottom, 0)]) + out)

    @property
    def floor(self) -> Floor:
        """The lattice alone, with its own columns and rows for positions."""
        return Floor(np.ascontiguousarray(self.lattice), 1, lattice=True)

    def cells_at(self, places: ArrayLike) -> np.ndarray:
        """Column, row of the cell that holds each row, column of the lattice; or of the nearest cell."""
        first = self._stride // 2
        cells = np.floor((np.asarray(places)[..., ::-1] - first) / self._stride + 0.5).astype(int)
        return np.asarray(cells.clip(0, (self.columns - 1, self.rows - 1)))

    def cells_under(self, floor: Floor, cells: ArrayLike) -> np.ndarray:
        """Column, row of the cell that holds each of some cells of a `floor`."""
        return self.cells_at(self.layout.cells(floor.placement.points(np.reshape(cells, (-1, 2)))))

    def places_of(self, cells: ArrayLike) -> np.ndarray:
        """Row, column in the lattice of each cell's column, row."""
        return np.asarray(np.asarray(cells)[..., ::-1] * self._stride + self._stride // 2)

    def __repr__(self) -> str:
        return f"<Grid: {self.columns} x {self.rows}, {self.kind}>"

    @property
    def _stride(self) -> int:
        return 2 if self.kind == "walls" else 1
