"""Running the network."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.learned.channels import OUTPUTS, STRIDE, features
from mazegraph.raster.grids import Levels, stretched

WEIGHTS = Path(__file__).with_name("weights.onnx")
BORDER = 6

_RUNNING = threading.Lock()
"""OpenCV's network holds its input and its layers' outputs, so only one thread may use it."""


def run(pixels: Levels) -> list[NDArray[np.float32]]:
    """For each pixel of a grey or RGB picture: the three outputs that `channels` describes."""
    height, width = pixels.shape[:2]
    rgb = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    # An outer wall may be the picture's very edge, so some of the usual colour is laid round it.
    usual = np.median(rgb[::7, ::7], axis=(0, 1)).tolist()
    below, right = (BORDER + -(side + 2 * BORDER) % STRIDE for side in (height, width))
    padded = np.asarray(
        cv2.copyMakeBorder(rgb, BORDER, below, BORDER, right, cv2.BORDER_CONSTANT, value=usual), np.uint8
    )
    seen = np.ascontiguousarray(features(padded).transpose(2, 0, 1)[None])
    with _RUNNING:
        _network().setInput(seen)
        outputs = [cv2.merge(list(output[0])) for output in _network().forward(OUTPUTS)]
    return [
        np.atleast_3d(stretched(output, padded.shape))[BORDER:-below, BORDER:-right] for output in outputs
    ]


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
