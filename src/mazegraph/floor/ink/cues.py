"""What can set a maze's strokes apart from the ground that they lie on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from mazegraph.raster.grids import Grid, Levels, square, stretched

DIMMEST = 40
"""Contrast is a share of the local light, counted as at least this: below it there is only noise."""
NEIGHBOURHOOD = 12
"""Samples, a tenth of the picture, within which the floor's colour is the usual one."""
GRID_LINE = (3, 12)
"""Cells: the bounds on the widest line that `blocks` removes."""
GREEN_GAIN = 300
"""Spreads the greenness of hedges and paths over the 8-bit range."""


@dataclass(frozen=True)
class Cue:
    """A way to look at a picture, in which strokes are darker or lighter than their ground."""

    tones: Callable[[Levels], Levels]
    prior: float = 1.0
    """How usual such mazes are, beside dark walls."""
    light: bool = False
    shaded: bool = True
    """The tones scale with the light that falls on the maze."""
    flat: bool = False
    """The picture has two tones and even light, so a stroke may have any width."""

    def ground(self, tones: Levels, window: float) -> Levels:
        """The tones without the strokes that are narrower than `window` cells."""
        if self.flat:
            channels = [cv2.minMaxLoc(channel)[0 if self.light else 1] for channel in cv2.split(tones)]
            return np.full_like(tones, channels)
        operation = cv2.MORPH_OPEN if self.light else cv2.MORPH_CLOSE
        return np.asarray(cv2.morphologyEx(tones, operation, square(window)), np.uint8)

    def surroundings(self, ground: Levels, window: float) -> Levels:
        """The clearest ground within a window."""
        return np.asarray((cv2.erode if self.light else cv2.dilate)(ground, square(window)), np.uint8)

    def contrast(self, tones: Levels, ground: Levels, window: float) -> Levels:
        """How far each cell stands out from `ground`, in whichever channel shows it best: 0 to 255."""
        depth = _strongest(cv2.subtract(tones, ground) if self.light else cv2.subtract(ground, tones))
        if not self.shaded:
            return depth
        lit = cv2.morphologyEx(_strongest(tones), cv2.MORPH_CLOSE, square(window)) if self.light else ground
        return np.asarray(cv2.divide(depth, np.maximum(_strongest(lit), DIMMEST), scale=255), np.uint8)


def _strongest(channels: Grid) -> Levels:
    return np.asarray(reduce(cv2.max, cv2.split(channels)), np.uint8)


def greenness(pixels: Levels) -> Levels:
    """Green against the other colours, whatever the light: plants keep it in shadow, and paths lack it."""
    red, green, blue = cv2.split(pixels.astype(np.float32))
    other = (red + blue) / 2
    return (110 + GREEN_GAIN * (green - other) / (green + other + DIMMEST)).clip(0, 255).astype(np.uint8)


def unruled(pixels: Levels) -> Levels:
    """The tones in which the pale blue lines of ruled paper vanish: they absorb red, and little green."""
    return np.asarray(cv2.transform(pixels, np.array([[-0.4, 1.4, 0]])), np.uint8)


def plainness(pixels: Levels) -> Levels:
    """255 for the colour that most of the neighbourhood has, and less for any other, lighter or darker."""
    step = max(1, max(pixels.shape[:2]) // (10 * NEIGHBOURHOOD))
    ground, window = _median(pixels[::step, ::step], NEIGHBOURHOOD), square(NEIGHBOURHOOD)
    # Where two grounds meet, such as paper and desk, both are usual, and so is any colour between them.
    low, high = (stretched(how(ground, window), pixels.shape) for how in (cv2.erode, cv2.dilate))
    unlike = _strongest(cv2.max(cv2.subtract(pixels, high), cv2.subtract(low, pixels)))
    return ~np.asarray(cv2.divide(unlike, _strongest(high) // 2 + 128, scale=255), np.uint8)


def blocks(pixels: Levels) -> Levels:
    """Without the thin lines of a grid or of mortar, which are up to a 200th of the picture wide."""
    return _median(pixels, int(np.clip(max(pixels.shape[:2]) // 200, *GRID_LINE)))


def _median(pixels: Levels, reach: int) -> Levels:
    """The edge is mirrored: were it repeated, a line along it would outvote the rest."""
    mirrored = cv2.copyMakeBorder(pixels, reach, reach, reach, reach, cv2.BORDER_REFLECT_101)
    return np.ascontiguousarray(cv2.medianBlur(mirrored, 2 * reach + 1)[reach:-reach, reach:-reach], np.uint8)


DARK = Cue(np.asarray)
LIGHT = Cue(np.asarray, prior=0.93, light=True)
INKY = Cue(unruled, prior=0.85)
BARE = Cue(greenness, shaded=False)
DARK_BLOCKS = Cue(blocks, prior=0.88)
LIGHT_BLOCKS = Cue(blocks, prior=0.82, light=True)
UNUSUAL = Cue(plainness, prior=0.82)
