"""The edges of the open ground, and the flat ends among them. Positions are rows and columns."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask, Points
from mazegraph.raster.rays import sideways

ARM = 3
"""How far along an outline, in cells each way, its direction is measured."""
CORNER = np.radians(50)
"""The least turn that is a corner. Blur takes a right angle down to about 60 degrees."""
BOW = 0.08
"""How far a flat end may bulge, as a share of its width, beyond the one cell that the grid costs."""
NARROWEST, WIDEST = 4, 60
"""Of a tube, in cells."""


@dataclass(frozen=True, eq=False)
class Outlines:
    """The open cells that lie beside a wall, in order round each wall and each piece of ground."""

    cells: Points
    first: NDArray[np.intp]
    """For each cell, where its own outline begins."""
    count: NDArray[np.intp]
    """For each cell, the length of its own outline."""

    @classmethod
    def of(cls, ground: Mask) -> "Outlines":
        found, _ = cv2.findContours(ground.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        counts = np.array([len(outline) for outline in found])
        cells = np.concatenate(found)[:, 0, ::-1].astype(float, order="C")
        return cls(cells, (counts.cumsum() - counts).repeat(counts), counts.repeat(counts))

    def onward(self, at: NDArray[np.intp], steps: int | NDArray[np.intp]) -> NDArray[np.intp]:
        """The indices that lie `steps` further round."""
        return np.asarray(self.first[at] + (at - self.first[at] + steps) % self.count[at])

    def facing(self, at: NDArray[np.intp]) -> Points:
        """The direction into the wall."""
        return _into_wall(self.cells[self.onward(at, ARM)] - self.cells[self.onward(at, -ARM)])


@dataclass(frozen=True, eq=False)
class Ends:
    """Straight pieces of wall with a corner at each side: where a passage stops, or goes under another."""

    middle: Points
    facing: Points
    width: Points


def flat_ends(outlines: Outlines) -> Ends:
    """Every flat end that is about as wide as a tube can be."""
    corners = _corners(outlines)
    starts = np.flatnonzero(np.diff(outlines.first[corners], prepend=-1))
    following = np.roll(corners, -1)
    following[starts - 1] = np.roll(corners[starts], 1)  # the last of an outline leads to its first
    steps = (following - corners) % outlines.count[corners]
    a, b = outlines.cells[corners], outlines.cells[following]
    width, facing = np.hypot(*(b - a).T) + 1, _into_wall(b - a)

    inner = np.stack([outlines.cells[outlines.onward(corners, steps * k // 4)] for k in (1, 2, 3)])
    bulge = ((inner - a) * facing).sum(axis=-1)
    flat = (abs(bulge).max(axis=0) <= 1 + BOW * width) & (steps <= width + 1)
    kept = flat & (width >= NARROWEST) & (width <= WIDEST)
    middle = (a + b) / 2 + facing * bulge.mean(axis=0)[:, None]
    return Ends(middle[kept], facing[kept], width[kept])


def _corners(outlines: Outlines) -> NDArray[np.intp]:
    """Where the outline turns most sharply towards the open ground."""
    everywhere = np.arange(len(outlines.cells))
    places = outlines.cells.view(complex)[:, 0]
    arriving = places - places[outlines.onward(everywhere, -ARM)]
    leaving = places[outlines.onward(everywhere, ARM)] - places
    bend = leaving * arriving.conj()
    sharp = np.flatnonzero((bend.imag >= 0) & (bend.imag > np.tan(CORNER) * bend.real))
    turn = np.zeros(len(places))
    turn[sharp] = np.angle(bend[sharp])
    before, after = (
        np.maximum(turn[outlines.onward(sharp, way)], turn[outlines.onward(sharp, 2 * way)])
        for way in (-1, 1)
    )
    return sharp[(turn[sharp] > before) & (turn[sharp] >= after)]


def _into_wall(along: Points) -> Points:
    return np.asarray(sideways(along) / np.hypot(*along.T).clip(1e-9)[:, None])
