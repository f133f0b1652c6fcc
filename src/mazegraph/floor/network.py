"""The network: what goes into it, what comes out, and one look by it at part of a picture."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from mazegraph.raster.grids import Grid, Levels, square, stretched

WEIGHTS = Path(__file__).with_name("weights.onnx")
OUTPUTS = ("pixels", "marks", "pitch")
WALL, LIGHTER, INSIDE, MARK, LINE = range(5)
"""The outputs for each pixel, as log odds."""
ROLE, RIGHT, DOWN = range(3)
"""The outputs for each 4 x 4 pixels of a mark: the log odds that it means the end, and an arrow's heading."""
STRIDE = 16
"""The sides of the input are multiples of this. The logarithm of the pitch is given once for each block."""
SURROUNDINGS = 81
"""Pixels across the window that sets the local brightness and contrast."""
BORDER = 6
"""Pixels of the usual colour that are laid round the input, since an outer wall may be its very edge."""
BELIEF_BY_PITCH = {6: 0.1, 11: 1, 32: 1, 48: 0.1}
"""How far the network can be believed, by the pixels that a corridor and a wall take together."""

_RUNNING = threading.Lock()
"""OpenCV's network holds its input and its layers' outputs, so only one thread may use it."""


@dataclass(frozen=True, eq=False)
class Look:
    """What the network sees. The first five are chances, one for each cell."""

    wall: Grid
    lighter: Grid
    """The cell is the lighter of wall and floor, whichever that is."""
    inside: Grid
    """It is part of a maze."""
    mark: Grid
    """It is an arrow, a word, a dot or a figure."""
    line: Grid
    """It is a route that somebody drew."""
    signs: Grid
    """`ROLE`, `RIGHT` and `DOWN`, on a coarser grid."""
    pitches: Grid
    """A corridor and a wall together, in cells."""

    @classmethod
    def at(cls, pixels: Levels) -> "Look":
        """Of a grey or RGB picture, at its own size."""
        height, width = pixels.shape[:2]
        rgb = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
        below, right = (BORDER + -(side + 2 * BORDER) % STRIDE for side in (height, width))
        usual = np.median(rgb[::7, ::7], axis=(0, 1)).tolist()
        padded = cv2.copyMakeBorder(rgb, BORDER, below, BORDER, right, cv2.BORDER_CONSTANT, value=usual)
        given = np.ascontiguousarray(features(padded).transpose(2, 0, 1)[None])
        with _RUNNING:
            _network().setInput(given)
            odds, signs, pitch = (output[0].copy() for output in _network().forward(OUTPUTS))
        within = np.s_[..., BORDER:-below, BORDER:-right]
        wall, lighter, inside, mark, line = 0.5 + 0.5 * np.tanh(odds[within] / 2)
        signs = signs[:, BORDER // 4 :, BORDER // 4 :][:, : height // 4 + 1, : width // 4 + 1]
        pitches = stretched(np.exp(pitch[0]), padded.shape)[within]
        return cls(wall, lighter, inside, mark, line, np.dstack(list(signs)), pitches)

    def evidence(self) -> Grid:
        """For each cell, how surely it lies among clear walls and clear floor, from 0 to 3."""
        window = square(9)
        walls, tones = (
            (cv2.morphologyEx(layer, cv2.MORPH_GRADIENT, window) * cv2.blur((2 * layer - 1) ** 2, (9, 9)))
            ** 2
            for layer in (self.wall, self.lighter)
        )
        belief = np.interp(self.pitches[::4, ::4], list(BELIEF_BY_PITCH), list(BELIEF_BY_PITCH.values()))
        return np.asarray(self.inside * (2 * walls + tones) * stretched(belief.astype("f"), walls.shape))


def features(pixels: Grid) -> Grid:
    """Six channels for each pixel: RGB against its surroundings, which undoes the light, and RGB itself."""
    rgb, window = pixels.astype(np.float32) / 255, (SURROUNDINGS, SURROUNDINGS)
    detail = rgb - cv2.blur(rgb, window)
    power = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), window)
    return np.dstack([detail / (np.sqrt(power.clip(0)) + 0.03)[..., None], 2 * rgb - 1]).astype(np.float32)


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
