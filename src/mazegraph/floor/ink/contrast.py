"""From tones to ink: how much each cell looks like a stroke, beside the strokes near it."""

import cv2
import numpy as np

from mazegraph.floor.ink.cues import Cue
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, Levels, rim, square, stretched, tally
from mazegraph.raster.labelling import label_pieces

HALF = 128
"""Ink from here up is a stroke."""
FAINTEST = 12
"""The least contrast, of 255, that can be a full stroke."""
FULL = (0.6, 1.3)
"""What counts as a full stroke follows the strokes nearby, between these shares of the usual contrast."""
BROAD = 0.4
"""This share of the usual contrast is taken off broad marks, since soft shadows and sheen have as much."""
SOLID = 0.7
"""A broad patch with this share of the strokes' contrast may be a thick wall."""
SHADOW = 90
"""A broad patch with less contrast than this, of 255, is a shadow or a tint."""
SEEN_THROUGH = 0.03
"""A patch of which strokes cover this share is ground in shadow: a thick wall shows nothing."""
SHARP = 0.3
"""The share of a thick wall's outline that is a step. Light that falls off has none."""


def ink_of(
    tones: Levels, cue: Cue, window: float, reach: float, region: Mask | None = None, thin: float = 0
) -> Levels:
    """0 on the usual ground and 255 on the strongest stroke within `reach` cells.

    Strokes are narrower than `window` cells, or else solid; those wider than `thin` count as broad.
    `region` is where the maze lies.
    """
    window, thin, reach = (min(size, 2 * min(tones.shape[:2])) for size in (window, thin, reach))
    ground = cue.ground(tones, window)
    contrast = cue.contrast(tones, ground, window)
    low, high = _two_levels(contrast, region)
    if thin and 1.4 * thin < window:
        discount = low + BROAD * (high - low)
        broad = cv2.addWeighted(contrast, 1 / (1 - BROAD), contrast, 0, low - discount / (1 - BROAD))
        fine = cue.contrast(tones, cue.ground(tones, thin), thin)
        contrast = np.maximum(np.minimum(broad, contrast), fine).astype(np.uint8)
    least, most = (max(share * (high - low), FAINTEST) for share in FULL)
    full = (_peaks(contrast, reach) - low).clip(least, min(most, 255)).astype(np.uint8)
    above = cv2.subtract(contrast, np.full_like(contrast, low))
    ink = np.asarray(cv2.divide(above, stretched(full, contrast.shape), scale=255), np.uint8)
    if not cue.flat:
        ink[_solids(ground, cue, window, max(SOLID * high, SHADOW), contrast > SOLID * high / 2, region)] = (
            255
        )
    return ink


def _two_levels(contrast: Levels, region: Mask | None) -> tuple[int, int]:
    """The usual contrast of the ground, which is its noise, and of the strokes."""
    step = 3 if contrast.size > 100_000 else 1
    sample = (
        contrast[::step, ::step].ravel()
        if region is None
        else contrast[::step, ::step][region[::step, ::step]]
    )
    if not sample.size or sample.min() == sample.max():
        return 0, 255
    parting, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    return int(np.median(sample[sample <= parting])), int(sample[sample > parting].mean())


def _peaks(contrast: Levels, reach: float) -> Grid:
    """The strongest contrast within `reach`, smoothed, on a coarser grid."""
    step = max(1, min(int(reach / 3), *contrast.shape))
    peaks = cv2.dilate(contrast, square(step))[step // 2 :: step, step // 2 :: step]
    window = square(2 * reach / step)
    return np.asarray(cv2.blur(cv2.dilate(peaks, window), window.shape), np.float32)


def _solids(
    ground: Levels, cue: Cue, window: float, level: float, strokes: Mask, region: Mask | None
) -> Mask:
    """Walls too thick to count as strokes."""
    side = max(strokes.shape)
    small = np.ascontiguousarray(ground[:: max(1, side // 100), :: max(1, side // 100)])
    around = cue.surroundings(small, max(small.shape))
    if cue.contrast(small, around, 1).max() < level:
        return np.zeros_like(strokes)
    broad = cue.contrast(ground, stretched(around, strokes.shape), 1) >= level
    labels, boxes = label_pieces(broad, 8)
    count = len(boxes)
    outline = rim(broad)
    step = cue.contrast(ground, cue.surroundings(ground, max(5, side / 80)), 1) >= level / 2
    sharp = tally(labels, outline & step, count) > SHARP * tally(labels, outline, count)
    inside = broad if region is None else broad & region
    blank = tally(labels, inside & strokes, count) <= SEEN_THROUGH * tally(labels, inside, count)
    return np.asarray((sharp & blank).take(labels))
