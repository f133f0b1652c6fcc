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


def rules_of(walls: Mask, *, strict: bool = False) -> Rules | None:
    """The lines, if every wall lies along one. If `strict`, nothing else may be there, nor any stub.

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
    across, down = _with_bare_lines(across, down)
    tips = _tips(walls, down, across, thickness), _tips(walls.T, across, down, thickness)
    rules = Rules(np.union1d(across, tips[0]), np.union1d(down, tips[1]), thickness)
    gaps, reach = np.r_[np.diff(rules.across), np.diff(rules.down)], thickness / 2 + SLACK
    if min(len(rules.across), len(rules.down)) < 3 or not max(gaps.max() / UNEVEN, 2 * reach) <= rules.least:
        return None
    columns, rows = _near(walls.shape[1], across, reach), _near(len(walls), down, reach)
    astray = np.count_nonzero(walls[~rows][:, ~columns]) / np.count_nonzero(walls)
    return None if astray > ASTRAY or (strict and (astray or any(map(len, tips)))) else rules


def _near(size: int, lines: Points, reach: float) -> Mask:
    return np.asarray(abs(np.arange(size)[:, None] - lines).min(axis=1) <= reach)


def _lines(walls: Mask, thickness: float) -> Points:
    """The column of each upright line that has a wall on it."""
    run = np.ones((2 * int(thickness) + 5, 1), np.uint8)
    counts = cv2.erode(np.ascontiguousarray(walls).view(np.uint8), run, borderValue=(0,)).sum(axis=0)
    columns = np.flatnonzero(counts)
    line_of = np.append(0, np.cumsum(np.diff(columns) > 1))[: len(columns)]
    return np.bincount(line_of, columns * counts[columns]) / np.bincount(line_of, counts[columns])


def _tips(walls: Mask, level: Points, upright: Points, thickness: float) -> Points:
    """The columns, away from the `upright` lines, at which walls on the `level` ones end."""
    reach = thickness / 2 + SLACK
    along = np.array([walls[max(0, round(y - reach)) : round(y + reach) + 1].any(axis=0) for y in level])
    steps, free = np.diff(along.view(np.int8), axis=1), ~_near(walls.shape[1], upright, reach)
    rows, columns = np.nonzero(steps * (free[1:] & free[:-1]))
    tips = np.sort(columns + 0.5 + thickness / 2 * steps[rows, columns].astype(float))
    return np.asarray(tips[np.diff(tips, prepend=-np.inf) > reach])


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
