"""Every kind of pixel becomes opaque 8-bit grey or RGB."""

import math
from typing import Any, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.limits import check_pixels

Pixels = NDArray[np.uint8]

WHITES = (1, 255, 4095, 65535)
"""The value that means white: in fractions and masks, and in 8, 12 and 16 bits."""
OVERSHOOT = 0.25
"""How far past black and white resampling or added noise may push floats, as a share of white."""
BLACK_BACKDROP_GAIN = 2
"""Transparency is white paper, unless black shows this many times more edges: the lines are light."""
_BAND_PIXELS = 1 << 18
"""Copied from Pillow at a time: a whole image would pass through two more full-size buffers."""
NPY = b"\x93NUMPY"
"""How a numpy file begins."""


def from_image(image: Image.Image) -> Pixels:
    """The pixels of a Pillow image in any mode: (height, width) if it has no colour, else RGB."""
    if image.mode.startswith(("I", "F")):
        return _plain(_eight_bit(np.asarray(image)))
    mode = "L" if _is_grey(image) else "RGB"
    if image.has_transparency_data:
        mode += "A"
    width, height = image.size
    pixels = np.empty((height, width, len(mode)), np.uint8)
    step = max(1, _BAND_PIXELS // width)
    for top in range(0, height, step):
        band = image.crop((0, top, width, min(top + step, height)))
        pixels[top : top + step] = _converted(band, mode).reshape(-1, width, len(mode))
    return _plain(_eight_bit(pixels))


def read_npy(file: BinaryIO) -> NDArray[Any]:
    """The array in a .npy file. Its size is checked before it is read, and it can run no code."""
    version = np.lib.format.read_magic(file)
    header = np.lib.format.read_array_header_1_0 if version == (1, 0) else np.lib.format.read_array_header_2_0
    shape, _, kind = header(file)
    if kind.kind not in "biuf" or len(shape) not in (2, 3):
        raise MazeError(f"the array must hold numbers in 2 or 3 dimensions, not {kind} of shape {shape}")
    check_pixels(
        shape[1], math.prod(shape) // max(1, shape[1]) // (shape[2] if shape[2:] in ((3,), (4,)) else 1)
    )
    file.seek(0)
    return np.asarray(np.load(file))


def from_array(source: Any) -> NDArray[Any]:
    """As `from_image`, of grey, RGB or RGBA numbers. A 2-D boolean array stays a mask."""
    try:
        array = np.asarray(source)
    except ValueError:
        raise MazeError("the rows of the array differ in length") from None
    if array.dtype.kind not in "buif" or array.ndim == 0:
        raise MazeError(
            f"cannot read a maze from {type(source).__name__} ({array.dtype.name}): "
            "give a path, a Pillow image or an array of numbers"
        )
    if not (array.ndim == 2 or (array.ndim == 3 and 1 <= array.shape[2] <= 4)):
        raise MazeError(f"an array of shape {array.shape} is not a picture: give height x width, or x 3 or 4")
    check_pixels(array.shape[1], array.shape[0])
    if array.dtype == bool:
        # Pillow's bools hold the byte 255, which compiled code misreads.
        array = np.not_equal(array.view(np.uint8), 0, order="C")
        if array.ndim == 2:
            return array
    return _plain(_eight_bit(np.array(array, order="C")))


def _converted(image: Image.Image, mode: str) -> NDArray[Any]:
    if (image.mode, mode) == ("P", "L"):
        # The usual form of a huge pixel maze. Pillow would work out the grey of each pixel afresh.
        greys = bytes((image.getpalette() or [])[::3]).ljust(256, b"\0")
        return cv2.LUT(np.asarray(image), np.frombuffer(greys, np.uint8))
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _is_grey(image: Image.Image) -> bool:
    if image.mode == "P":
        palette = image.getpalette() or []
        return palette[0::3] == palette[1::3] == palette[2::3]
    return image.mode in ("1", "L", "LA", "La")


def _eight_bit(array: NDArray[Any]) -> Pixels:
    high = float(array.max())
    if array.dtype == np.uint8:
        return array * np.uint8(255) if high == 1 else array
    low = float(array.min())
    if not np.isfinite(high - low):
        raise MazeError("the picture holds NaN or infinite values: replace them with a wall's or the floor's")
    slack = OVERSHOOT if array.dtype.kind == "f" else 0
    fitting = (white for white in WHITES if -slack * white <= low and high <= (1 + slack) * white)
    black, white = next(((0.0, float(white)) for white in fitting), (low, high))
    levels = np.subtract(array, black, dtype=np.result_type(array.dtype, np.float32))
    levels *= 255 / (white - black or 1)
    return np.rint(levels.clip(0, 255, out=levels), out=levels).astype(np.uint8)  # type: ignore[no-any-return]


def _plain(pixels: Pixels) -> Pixels:
    """Without transparency, and without channels that say nothing."""
    pixels = np.atleast_3d(pixels)
    if pixels.shape[2] in (2, 4):
        pixels = np.atleast_3d(_on_backdrop(pixels))
    if pixels.shape[2] == 3 and (_has_colour(pixels[::16, ::16]) or _has_colour(pixels)):
        return pixels
    return np.ascontiguousarray(pixels[..., 0])


def _has_colour(rgb: Pixels) -> bool:
    return bool((rgb[..., 0] != rgb[..., 1]).any() or (rgb[..., 1] != rgb[..., 2]).any())


def _on_backdrop(pixels: Pixels) -> Pixels:
    *channels, alpha = cv2.split(pixels)
    if alpha.min() == 255:
        return np.asarray(cv2.merge(channels), np.uint8)
    on_black = [cv2.multiply(channel, alpha, scale=1 / 255) for channel in channels]
    on_white = [cv2.add(channel, ~np.asarray(alpha, np.uint8)) for channel in on_black]
    light_lines = sum(map(_edges, on_black)) > BLACK_BACKDROP_GAIN * sum(map(_edges, on_white))
    return np.asarray(cv2.merge(on_black if light_lines else on_white), np.uint8)


def _edges(grey: NDArray[Any]) -> float:
    return cv2.norm(grey[1:], grey[:-1], cv2.NORM_L1) + cv2.norm(grey[:, 1:], grey[:, :-1], cv2.NORM_L1)
