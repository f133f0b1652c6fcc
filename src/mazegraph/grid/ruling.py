"""The lines of an upright, clean drawing, whose columns and rows may each have a width of their own."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement, Points
from mazegraph.raster.grids import dilated
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rules import SLACK, rules_of

THICK = 0.75
"""Walls of this many corridors are tiles."""


@dataclass(frozen=True, eq=False)
class Ruling:
    """The `Layout` of a grid with thin walls."""

    placement: Placement
    across: Points
    """The floor's column at each upright line."""
    down: Points
    thickness: complex
    """Of the upright walls and of the level ones, in the narrowest cells."""
    kind: Literal["walls"] = "walls"

    @property
    def size(self) -> tuple[int, int]:
        return len(self.down) - 1, len(self.across) - 1

    @property
    def is_square(self) -> bool:
        return bool(np.ptp(np.r_[np.diff(self.across), np.diff(self.down)]) <= 1.6 * SLACK)

    def points(self, cells: ArrayLike) -> Points:
        at = np.asarray(cells, float) / 2
        rows, columns = (
            _carried_on(at[..., i], np.arange(len(lines)), lines)
            for i, lines in enumerate((self.down, self.across))
        )
        return self.placement.points(np.stack([rows, columns], axis=-1))

    def cells(self, points: ArrayLike) -> Points:
        at = self.placement.cells(points)
        rows, columns = (
            _carried_on(at[..., i], lines, np.arange(len(lines)))
            for i, lines in enumerate((self.down, self.across))
        )
        return np.stack([rows, columns], axis=-1) * 2


def ruling_of(floor: Floor) -> Ruling | None:
    """The lines on which every face and every tip of a wall lies, if there are such."""
    labels, boxes = label_pieces(~floor.ground & dilated(floor.mask, floor.corridor + 2), 8)
    walls = (boxes[:, 2:4].max(axis=1) > 0.7 * floor.corridor).take(labels)
    if (rules := rules_of(walls)) is None or rules.thickness > THICK * floor.corridor:
        return None
    across, down, thickness = rules
    share = thickness / np.diff(across).min() + 1j * thickness / np.diff(down).min()
    return Ruling(floor.placement, across, down, share)


def _carried_on(at: Points, known: ArrayLike, values: ArrayLike) -> Points:
    """As `np.interp`, but the first and last steps go on for ever."""
    known, values = np.asarray(known, float), np.asarray(values, float)
    step = np.clip(np.searchsorted(known, at), 1, len(known) - 1)
    return np.asarray(
        values[step] + (at - known[step]) * np.diff(values)[step - 1] / np.diff(known)[step - 1]
    )
