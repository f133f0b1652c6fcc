"""A picture, and what its file says besides its pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegraph.errors import MazeError
from mazegraph.geometry import MapFrame, Mask, Placement, Point
from mazegraph.request import Scale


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


@dataclass(frozen=True)
class Label:
    """A word or a symbol that a PDF's text layer has, and that may show an end."""

    at: Point
    radius: float
    role: int
    """-1 for the start, 1 for the end, and 0 for either."""


@dataclass(frozen=True, eq=False)
class Printed:
    """What is known of a picture because it is a page of a PDF."""

    matrix: tuple[float, ...]
    """From its pixels to the page, as a PDF writes a matrix."""
    labels: tuple[Label, ...] = ()
    unlabelled: NDArray[Any] | None = None
    """The pixels without those labels, which could be taken for walls."""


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
    page: int = 1
    pages: int = 1
    printed: Printed | None = None

    @classmethod
    def of(cls, board: Board) -> "Picture":
        return cls(board.cells[1::2, 1::2] if board.span else board.cells, board=board)

    @property
    def bare(self) -> NDArray[Any]:
        """The pixels to read the walls from."""
        return (
            self.pixels
            if self.printed is None or self.printed.unlabelled is None
            else self.printed.unlabelled
        )

    def has_labelled_ends(self, crop: tuple[float, ...] | None) -> bool:
        """Whether two labels lie in `crop`. What they lie in is meant for a maze, however odd it looks."""
        x0, y0, x1, y1 = crop or (0, 0, *self.size)
        labels = self.printed.labels if self.printed else ()
        return sum(x0 <= label.at[0] <= x1 and y0 <= label.at[1] <= y1 for label in labels) > 1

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


def scale_of(picture: Picture, scale: str | Scale | None, ruler: str | None) -> Scale:
    """The user's `scale`, or else their `ruler`. A map's YAML has its own, which they may not contradict."""
    given = scale if isinstance(scale, Scale) else None
    if given is None and (scale is not None or ruler is not None):
        given = Scale.from_ruler(str(ruler)) if scale is None else Scale.parse(str(scale))
    if picture.occupancy is None:
        return given or Scale(unit="steps" if picture.board else "px")
    own = Scale(picture.occupancy.frame.resolution, "m")
    if given and not math.isclose(own.pixels(f"{given.per_pixel}{given.unit}"), 1, rel_tol=1e-6):
        raise MazeError(
            f"the map's YAML makes a pixel {own.per_pixel:g} m long: give no other scale or ruler"
        )
    return own
