"""What goes into the network and what comes out. Training and reading share this."""

import cv2
import numpy as np
from numpy.typing import NDArray

OUTPUTS = ("pixels", "marks", "pitch")
WALL, LIGHTER, INSIDE, MARK, LINE = range(5)
"""The outputs for each pixel, as log odds. `LIGHTER` is the lighter of wall and floor, whichever that is."""
ROLE, RIGHT, DOWN = range(3)
"""The outputs for each 4 x 4 pixels of a mark: the log odds that it means the end, and an arrow's heading."""
STRIDE = 16
"""The sides of the input are multiples of this. The logarithm of the pitch is given once for each block."""
SURROUNDINGS = 81
"""Pixels across the window that sets the local brightness and contrast."""


def features(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Six channels for each pixel: RGB against its surroundings, which undoes the light, and RGB itself."""
    rgb, window = pixels.astype(np.float32) / 255, (SURROUNDINGS, SURROUNDINGS)
    detail = rgb - cv2.blur(rgb, window)
    power = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), window)
    return np.asarray(
        np.dstack([detail / (np.sqrt(power.clip(0)) + 0.03)[..., None], 2 * rgb - 1]), np.float32
    )
