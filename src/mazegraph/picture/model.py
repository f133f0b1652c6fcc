"""The first stage's result."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from mazegraph.geometry import MapFrame, Mask, Placement, Point


@dataclass(frozen=True, eq=False)
class Board:
    """A maze typed as text. Its positions are column, row of the characters."""

    rows: tuple[str, ...]
    """The board's lines, padded to one length."""
    wall: str
    """The character that a filled cell is written with."""
    cells: Mask
    """The lattice, True on the floor: a cell a character, except in a micromouse text."""
    placement: Placement
    marks: Mapping[str, tuple[Point, ...]]
    """Where each of the letters S, E, G, A and B stands, for those that do."""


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

    @property
    def files(self) -> list[Path]:
        """What it was read from, which no output may overwrite."""
        return [path for path in (self.path, self.occupancy and self.occupancy.image) if path]

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.pixels.shape[1], self.pixels.shape[0]
