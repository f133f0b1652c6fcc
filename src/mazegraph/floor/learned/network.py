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

_RUNNING = threading.Lock()
"""OpenCV's network holds its input and its layers' outputs, so only one thread may use it."""


def run(pixels: Levels) -> list[NDArray[np.float32]]:
    """For each pixel of a grey or RGB picture: the three outputs that `channels` describes."""
    height, width = pixels.shape[:2]
    rgb = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    padded = np.pad(rgb, ((0, -height % STRIDE), (0, -width % STRIDE), (0, 0)), "edge")
    seen = np.ascontiguousarray(features(padded).transpose(2, 0, 1)[None])
    with _RUNNING:
        _network().setInput(seen)
        outputs = [cv2.merge(list(output[0])) for output in _network().forward(OUTPUTS)]
    return [np.atleast_3d(stretched(output, padded.shape))[:height, :width] for output in outputs]


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
