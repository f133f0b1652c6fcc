"""The upright and level lines on which the walls of a clean drawing lie."""

from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.geometry import Mask, Points
from mazegraph.raster.widths import typical_width, widths

UNEVEN = 3.3
"""The most by which one cell is wider or higher than another."""
SLACK = 1.5
"""In cells of the mask: how far the face of a wall may lie from its place."""
ASTRAY = 0.01
"""The most of the walls that may lie off the lines."""


class Rules(NamedTuple):
    across: Points
    """The column of each upright line."""
    down: Points
    thickness: float

    @property
    def least(self) -> float:
        """The side of the narrowest cell."""
        return float(min(np.diff(self.across).min(), np.diff(self.down).min()))


def rules_of(walls: Mask) -> Rules | None:
    """The lines, if every wall lies along one and ends at another.

    >>> walls = np.zeros((21, 31), bool)
    >>> walls[::10] = walls[:, 0] = walls[:, 30] = walls[:10, 12] = True
    >>> rules_of(walls).across.tolist()
    [0.0, 12.0, 30.0]
    """
    if not walls.any():
        return None
    thickness = typical_width(widths(walls))
    across, down = (_lines(part, thickness) for part in (walls, walls.T))
    if min(len(across), len(down)) < 2:
        return None
    rules = Rules(*_with_bare_lines(across, down), thickness)
    gaps, reach = np.r_[np.diff(rules.across), np.diff(rules.down)], thickness / 2 + SLACK
    if min(len(rules.across), len(rules.down)) < 3 or not max(gaps.max() / UNEVEN, 2 * reach) <= rules.least:
        return None
    columns, rows = (
        abs(np.arange(size)[:, None] - lines).min(axis=1) <= reach
        for size, lines in zip(walls.shape[::-1], rules[:2], strict=True)
    )
    if np.count_nonzero(walls[~rows][:, ~columns]) > ASTRAY * np.count_nonzero(walls):
        return None
    ways = (walls, rules.down, columns), (walls.T, rules.across, rows)
    return rules if all(_end_at_lines(*way, reach) for way in ways) else None


def _lines(walls: Mask, thickness: float) -> Points:
    """The column of each upright line that has a wall on it."""
    run = np.ones((2 * int(thickness) + 5, 1), np.uint8)
    counts = cv2.erode(np.ascontiguousarray(walls).view(np.uint8), run, borderValue=(0,)).sum(axis=0)
    columns = np.flatnonzero(counts)
    line_of = np.append(0, np.cumsum(np.diff(columns) > 1))[: len(columns)]
    return np.bincount(line_of, columns * counts[columns]) / np.bincount(line_of, counts[columns])


def _end_at_lines(walls: Mask, level: Points, crossed: Mask, reach: float) -> bool:
    """Whether the walls on the `level` lines begin and end only in the columns that a line has `crossed`."""
    along = np.array([walls[max(0, round(y - reach)) : round(y + reach) + 1].any(axis=0) for y in level])
    return not (np.diff(along, axis=1) & ~crossed[1:] & ~crossed[:-1]).any()


def _with_bare_lines(across: Points, down: Points) -> tuple[Points, Points]:
    """In an even grid, a line may have no wall on it. It shows as a gap of several whole cells."""
    gaps = [np.diff(across), np.diff(down)]
    # Cells are taken for oblong only if many of them show it.
    pitches = [own.min() if len(own) > 2 else np.concatenate(gaps).min() for own in gaps]
    counts = [(own / pitch).round() for own, pitch in zip(gaps, pitches, strict=True)]
    if any(
        (abs(own - n * pitch) > SLACK * n).any() for own, n, pitch in zip(gaps, counts, pitches, strict=True)
    ):
        return across, down
    first, second = (
        np.interp(np.arange(count.sum() + 1), np.r_[0, count.cumsum()], lines)
        for count, lines in zip(counts, (across, down), strict=True)
    )
    return first, second
