"""The greys of a picture."""

import cv2
import numpy as np

from mazegraph.raster.grids import Grid, Levels

OTHER_TONES = 0.015
"""The most of a crisp drawing that has neither of its two tones."""


def grey(pixels: Levels) -> Levels:
    return pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)


def sampled(pixels: Grid, count: int = 300) -> Grid:
    """About `count` rows and columns, evenly spread. The stride is odd, so a lattice shows both its tones."""
    rows, columns = (size // count | 1 for size in pixels.shape[:2])
    return np.ascontiguousarray(pixels[::rows, ::columns])


def shares(pixels: Levels) -> Grid:
    """The share of the picture that has each of the 256 greys."""
    tones = grey(sampled(pixels))
    return np.bincount(tones.ravel(), minlength=256) / tones.size


def is_crisp(pixels: Levels) -> bool:
    """Whether the picture is a drawing in two flat tones."""
    bands = np.sort(shares(pixels).reshape(32, 8).sum(axis=1))
    return bool(bands[:-2].sum() <= OTHER_TONES * min(1, 4 * bands[-2]))
