"""What can set a maze's strokes apart from the ground that they lie on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from mazegraph.raster.grids import Grid, Levels, closed, square

DIMMEST = 40
"""Contrast is a share of the local light, counted as at least this: below it there is only noise."""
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
        return ~closed(~tones, window) if self.light else closed(tones, window)

    def surroundings(self, ground: Levels, window: float) -> Levels:
        """The clearest ground within a window."""
        return np.asarray((cv2.erode if self.light else cv2.dilate)(ground, square(window)), np.uint8)

    def contrast(self, tones: Levels, ground: Levels, window: float) -> Levels:
        """How far each cell stands out from `ground`, in whichever channel shows it best: 0 to 255."""
        depth = _strongest(cv2.subtract(tones, ground) if self.light else cv2.subtract(ground, tones))
        if not self.shaded:
            return depth
        lit = closed(_strongest(tones), window) if self.light else ground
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


DARK = Cue(np.asarray)
LIGHT = Cue(np.asarray, prior=0.93, light=True)
INKY = Cue(unruled, prior=0.85)
BARE = Cue(greenness, shaded=False)
