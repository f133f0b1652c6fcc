"""Where one can walk, and where that is in doubt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Cell, Mask, Placement, Point, Points
from mazegraph.raster.grids import bounds, count_walls, distance, pooled
from mazegraph.raster.labelling import unite

Bridge = tuple[Cell, Cell]
"""Two floor cells joined by a straight passage that meets nothing between them."""
COARSE_CORRIDOR = 4
"""Cells across a corridor that are enough to tell which corridors a route takes."""


@dataclass(frozen=True)
class Doubt:
    """A spot that could change the answer, in picture pixels."""

    at: Point
    why: str
    radius: float
    across: tuple[float, float, float, float] | None = None
    """x, y, x, y of the wall that would close the spot, if one would."""
    through: tuple[float, float, float, float] | None = None
    """x, y, x, y of the gap that would open the spot, if one would."""
    squeeze: bool = False
    """It comes of how near the walls stand, and not of what the picture shows between them."""
    whole: bool = False
    """It is about the reading as a whole."""


@dataclass(frozen=True)
class Marker:
    """A mark that is no wall, and may show an end."""

    at: Point
    radius: float
    """In picture pixels."""
    kind: Literal["colour", "dot", "figure", "label"]
    """A spot of rare colour, a mark that the network sees, a sprite on a tile, or a PDF's text."""
    hue: float | None = None
    """In degrees, of a coloured one."""
    role: float = 0
    """From -1 for a letter or word that surely means the start, to 1 for one that means the end."""
    heading: complex = 0
    """Which way an arrow points, as x + iy. It is shorter the less the mark is like an arrow."""
    sure: float = 1
    """The chance that it is a mark at all, by the network."""
    vivid: float = 0
    """How far its colour is from grey, from 0 to 1."""
    by_a_maze: float = 1
    """The highest chance, by the network, that a place near it is in a maze."""
    solid: bool = False
    """It is a blot of one colour, which hides all that is beneath it."""


def apart(markers: Sequence[Marker], others: Sequence[Marker]) -> list[Marker]:
    """Those of `markers` that are none of the `others`, seen again."""
    return [m for m in markers if all(math.dist(m.at, o.at) > max(m.radius, o.radius) for o in others)]


@dataclass(frozen=True, eq=False)
class Floor:
    """The floor of a maze on a grid of cells. It is 4-connected, so a diagonal wall one cell thick holds."""

    mask: Mask
    """True on the floor. C-ordered; everything off the grid is wall."""
    corridor: float
    """The usual width of a corridor, in cells."""
    placement: Placement = field(default_factory=Placement)
    lattice: bool = False
    """Corridors are one cell wide: the mask is its own skeleton, and lengths count steps."""
    bridges: tuple[Bridge, ...] = ()
    outside: Mask | None = None
    """Open ground round the maze: not floor, but an end placed there walks over it to an opening."""
    chance: NDArray[np.uint8] | None = None
    """The chance of wall in each cell, of 255. None if the floor was given cell by cell."""
    markers: tuple[Marker, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """What is doubtful about the reading as a whole, whichever route is asked for."""
    pen: Mask | None = None
    """A line that somebody drew."""
    mapped: bool = False
    """It is a robot's map, on which an end may not move without a word."""

    @property
    def stretch(self) -> Points:
        """The length of a cell along each axis, in cells."""
        return np.ones(2)

    @property
    def width(self) -> float:
        """Of the usual corridor, in picture pixels."""
        return self.corridor * self.placement.cell_length

    @property
    def ground(self) -> Mask:
        """Everything that is not wall."""
        return self.mask if self.outside is None else self.mask | self.outside

    @cached_property
    def framed_clearance(self) -> NDArray[np.float32]:
        """`clearance` inside a frame of wall, one cell wide."""
        return distance(np.pad(self.mask, 1), exact=True)

    @cached_property
    def clearance(self) -> NDArray[np.float32]:
        """From the centre of each cell to the centre of the nearest wall cell, in cells."""
        return self.framed_clearance[1:-1, 1:-1]

    @cached_property
    def room(self) -> NDArray[np.float32]:
        """From each cell to the nearest wall, edge to edge, in cells. A lattice is walked by the centres."""
        if (ground := self.ground).all():
            return np.full(ground.shape, np.inf, np.float32)
        apart = cv2.erode(ground.view(np.uint8), np.ones((3, 3), np.uint8))
        room = np.asarray(cv2.distanceTransform(apart, cv2.DIST_L2, cv2.DIST_MASK_PRECISE), np.float32)
        if self.lattice:
            room += 0.5
        return room

    @cached_property
    def pieces(self) -> NDArray[np.int32]:
        """A number for each cell, shared by the cells that can be walked between; 0 on walls."""
        count, labels = cv2.connectedComponents(self.mask.view(np.uint8), connectivity=4)
        if not self.bridges:
            return np.asarray(labels, np.int32)
        roots, _ = unite([(labels[here], labels[there]) for here, there in self.bridges], count)
        return np.asarray(roots[np.asarray(labels, np.int32)], np.int32)

    @cached_property
    def coarser(self) -> list[tuple[int, "Floor"]]:
        """Each coarser floor that has all the loops, with its factor: the coarsest first."""
        factor, found = 1 if self.bridges else int(self.corridor // COARSE_CORRIDOR), []
        walls = count_walls(self.mask) if factor > 1 else 0
        while factor > 1:
            mask = ~pooled(~self.mask, factor)
            # Closing a gap in a loop joins two walls. Closing any other gap on a route stops a front.
            if count_walls(mask) == walls:
                found.append((factor, Floor(mask, self.corridor / factor)))
            factor //= 2
        return found

    def reach(self, cell: Cell) -> Mask:
        """Every cell that can be walked to from `cell`."""
        return np.asarray(self.pieces == self.pieces[cell])


def doubt_about_all(
    floor: Floor, why: str = "the walls are hard to tell from the floor in this picture"
) -> Doubt:
    """A doubt whose circle holds the whole floor."""
    rows, columns = bounds(floor.mask)
    middle = floor.placement.point(((rows.start + rows.stop) / 2, (columns.start + columns.stop) / 2))
    radius = max(rows.stop - rows.start, columns.stop - columns.start) / 2 * floor.placement.cell_length
    return Doubt(middle, why, radius, whole=True)
