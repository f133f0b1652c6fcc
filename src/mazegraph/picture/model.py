"""The first stage's result."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import MapFrame, Mask, Placement, Point


@dataclass(frozen=True, eq=False)
class Board:
    """A maze as text. Its positions are the column and row of a cell."""

    rows: tuple[str, ...]
    """The lines to print, padded to one length."""
    wall: str
    """The character that a filled cell is written with."""
    cells: Mask
    """The lattice, True on the floor. With thin walls, it has a row and a column for those too."""
    marks: Mapping[str, tuple[Point, ...]]
    """Where each of the letters S, E, G, A and B stands, for those that do."""
    span: int = 0
    """Characters from one thin wall to the next; 0 if each character is a tile."""

    @classmethod
    def of_tiles(cls, cells: Mask) -> "Board":
        rows = np.where(cells, " ", "#").view(f"U{cells.shape[1]}").ravel()
        return cls(tuple(rows.tolist()), "#", cells, {})

    @classmethod
    def of_walls(cls, cells: Mask, marks: Mapping[str, tuple[Point, ...]]) -> "Board":
        """Written as micromouse files are."""
        strokes = np.tile([["o", "-"], ["|", "#"]], cells.shape)[: len(cells), : cells.shape[1]]
        characters = np.where(cells, " ", strokes).repeat(np.resize([1, 3], cells.shape[1]), axis=1)
        for letter, points in marks.items():
            for x, y in points:
                characters[int(2 * y + 1), int(4 * x + 2)] = letter
        return cls(tuple(map("".join, characters.tolist())), "#", cells, marks, 4)

    @property
    def placement(self) -> Placement:
        return Placement((-0.5, -0.5), (0.5, 0.5), 0.5) if self.span else Placement()


@dataclass(frozen=True, eq=False)
class Occupancy:
    """What a robot's map says, as its YAML file has it read."""

    free: Mask
    frame: MapFrame
    image: Path | None = None
    """The picture that the YAML names."""


@dataclass(frozen=True, eq=False)
class Picture:
    """An upright, opaque picture."""

    pixels: NDArray[Any]
    """uint8 of shape (height, width) or (height, width, 3), or bool for a finished mask (True is floor)."""
    path: Path | None = None
    board: Board | None = None
    occupancy: Occupancy | None = None
    clear: Mask | None = None
    """Where the file was transparent. On a robot's map that means unknown."""

    @classmethod
    def of(cls, board: Board) -> "Picture":
        return cls(board.cells[1::2, 1::2] if board.span else board.cells, board=board)

    @property
    def drawn(self) -> NDArray[Any]:
        """The pixels to show. A text's thin walls lie between its cells, so it needs more of them."""
        if self.board and self.board.span:
            return self.board.cells.repeat(2, axis=0).repeat(2, axis=1)[1:-1, 1:-1]
        return self.pixels

    @property
    def files(self) -> list[Path]:
        """What it was read from, which no output may overwrite."""
        return [path for path in (self.path, self.occupancy and self.occupancy.image) if path]

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.pixels.shape[1], self.pixels.shape[0]
