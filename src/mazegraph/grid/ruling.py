"""The lines of an upright, clean drawing, whose columns and rows may each have a width of their own."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Points
from mazegraph.raster.grids import bounds, dilated
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.widths import typical_width, widths

UNEVEN = 3.3
"""The most by which one cell is wider or higher than another."""
THICK = 0.75
"""Walls of this many corridors are tiles."""
SLACK = 1.2
"""In cells of the floor: how far the face of a wall may lie from its place."""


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
        return bool(np.ptp(np.r_[np.diff(self.across), np.diff(self.down)]) <= 2 * SLACK)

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
    if not walls.any():
        return None
    if (thickness := typical_width(widths(walls))) > THICK * floor.corridor:
        return None
    rows, columns = bounds(walls)
    inner = np.pad(walls[rows, columns], 1)
    found = [_lines(part, thickness) for part in (inner, inner.T)]
    if found[0] is None or found[1] is None:
        return None
    across, down = _with_bare_lines(found[0] + columns.start, found[1] + rows.start)
    gaps = np.r_[np.diff(across), np.diff(down)]
    if min(len(across), len(down)) < 3 or gaps.max() > UNEVEN * gaps.min():
        return None
    share = thickness / np.diff(across).min() + 1j * thickness / np.diff(down).min()
    return Ruling(floor.placement, across, down, share)


def _lines(walls: Mask, thickness: float) -> Points | None:
    """The column of each upright line, in `walls` that have one spare cell all round."""
    steps = np.diff(walls.view(np.int8), axis=1)
    lefts, rights = (np.count_nonzero(steps == sign, axis=0) for sign in (1, -1))
    edges = np.arange(len(lefts)) - 0.5
    middles, counts = np.r_[edges + thickness / 2, edges - thickness / 2], np.r_[lefts, rights]
    order = np.argsort(middles)
    order = order[counts[order] >= max(1, thickness / 2)]
    if not len(order):
        return None
    line_of = np.r_[0, np.cumsum(np.diff(middles[order]) > thickness + 2 * SLACK)]
    lines = np.bincount(line_of, middles[order] * counts[order]) / np.bincount(line_of, counts[order])
    tight = abs(middles[order] - lines[line_of]) <= SLACK
    return lines if counts[order][tight].sum() >= 0.97 * counts.sum() and len(lines) > 1 else None


def _with_bare_lines(across: Points, down: Points) -> tuple[Points, Points]:
    """In an even grid, a line may have no wall on it. It shows as a gap of several whole cells."""
    least = min(np.diff(across).min(), np.diff(down).min())
    own = [np.diff(lines).min() for lines in (across, down)]
    # Cells are taken for oblong only if many of them show it.
    pitches = [pitch if len(lines) > 3 else least for pitch, lines in zip(own, (across, down), strict=True)]
    counts = [np.diff(lines) / pitch for lines, pitch in zip((across, down), pitches, strict=True)]
    if any(
        (abs(count - count.round()) * pitch > SLACK * count.round()).any()
        for count, pitch in zip(counts, pitches, strict=True)
    ):
        return across, down
    marks = [np.r_[0, count.round().cumsum()] for count in counts]
    first, second = (
        np.interp(np.arange(at[-1] + 1), at, lines) for at, lines in zip(marks, (across, down), strict=True)
    )
    return first, second


def _carried_on(at: Points, known: ArrayLike, values: ArrayLike) -> Points:
    """As `np.interp`, but the first and last steps go on for ever."""
    known, values = np.asarray(known, float), np.asarray(values, float)
    step = np.clip(np.searchsorted(known, at), 1, len(known) - 1)
    return np.asarray(
        values[step] + (at - known[step]) * np.diff(values)[step - 1] / np.diff(known)[step - 1]
    )
