"""The grids on which a picture's tiles may lie, judged by its upright and level edges."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.geometry import Points
from mazegraph.raster.grids import Levels, bounds

SMALLEST_TILE, FEWEST_TILES = 7, 3
"""A tile has at least so many pixels a side, and a map so many tiles."""
STEP = 24
"""Grey levels. A stronger edge counts for no more, so that figures do not drown faint joints."""
SQUARE = 3
"""Where tiles meet there are at least this many times more edges than in the usual row or column."""
PERIODS_TRIED, OFFSETS_TRIED = 7, 2
"""How many periods, and how many offsets of each along each axis."""


class Tiling(NamedTuple):
    """Square tiles in a picture. Positions count pixels from its top-left corner, not from a centre."""

    period: float
    left: float
    top: float
    columns: int
    rows: int
    ruled: bool
    """An edge shows between every two columns, and every two rows."""


def tilings(pixels: Levels) -> Iterator[Tiling]:
    """The likely tilings of what lies within the picture's plain margin; none if it has no square edges."""
    height, width = pixels.shape[:2]
    corner = np.atleast_1d(pixels[0, 0]).astype(float)
    rows, columns = bounds(cv2.inRange(pixels, corner - 3, corner + 3) == 0)
    if min(rows.start, columns.start, height - rows.stop, width - columns.stop) == 0:
        rows, columns = slice(0, height), slice(0, width)
    board = pixels[rows, columns]
    if min(board.shape[:2]) < SMALLEST_TILE * FEWEST_TILES:
        return
    across, down = _edges(board), _edges(board.swapaxes(0, 1))
    if any(edges.max() < SQUARE * np.median(edges) + 1 for edges in (across, down)):
        return
    for period in _periods(across, down):
        for (left, wide, upright), (top, high, level) in product(
            _offsets(across, period), _offsets(down, period)
        ):
            if min(wide, high) >= FEWEST_TILES:
                yield Tiling(period, columns.start + left, rows.start + top, wide, high, upright and level)


def _edges(pixels: Levels) -> Points:
    """How much edge lies before each column, and after the last. The two ends count as the strongest."""
    some = np.atleast_3d(pixels)[:: len(pixels) // 150 | 1].astype(np.int16)
    edges = abs(np.diff(some, axis=1)).clip(max=STEP).sum(axis=0).mean(axis=1) / len(some)
    return np.asarray(np.pad(edges, 1, constant_values=edges.max()), float)


def _periods(across: Points, down: Points) -> list[float]:
    """Those with the strongest harmonics."""
    shortest, longest = sorted((len(across), len(down)))
    periods = np.exp(np.arange(np.log(SMALLEST_TILE), np.log(shortest / FEWEST_TILES + 1), 0.5 / longest))
    scores = np.zeros(len(periods))
    for edges in across, down:
        spectrum = abs(np.fft.rfft(edges - edges.mean(), 1 << 15))
        for harmonic in range(1, 13):
            scores += np.interp(harmonic / periods, np.linspace(0, 0.5, len(spectrum)), spectrum, right=0)
    window = np.ones((longest // 20 | 1, 1), np.uint8)
    peaks = np.flatnonzero(scores == cv2.dilate(scores, window).ravel())
    best = periods[peaks[np.argsort(-scores[peaks])[:PERIODS_TRIED]]]
    # Most tiles are a whole number of pixels, and the search is not that exact.
    drift = abs(best - best.round()) * longest / best
    return [*set(best[drift < 3].round().tolist()), *best[drift > 1].tolist()]


def _offsets(edges: Points, period: float) -> Iterator[tuple[float, int, bool]]:
    """Where the first tile may begin, how many then fit, and whether an edge parts each from the next."""
    firsts = np.arange(-1, period - 1, 0.5)
    counts = ((len(edges) - firsts) / period + 0.05).astype(int)
    soft = np.convolve(edges, (0.25, 0.5, 0.25), "same")
    lines = firsts[:, None] + period * np.arange(counts.max() + 1)
    strengths = np.interp(lines, np.arange(len(soft)), soft, right=0)
    scores = strengths.sum(axis=1)
    for _ in range(OFFSETS_TRIED):
        best = int(scores.argmax())
        ruled = (strengths[best, 1 : counts[best]] > np.median(soft) + STEP / 12).all()
        yield float(firsts[best]), int(counts[best]), bool(ruled)
        scores[abs(firsts - firsts[best]) < period / 8] = -1
