"""The page that a route is drawn on."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from mazegraph.picture import Picture

PAPER = 842
"""Points along the longer side of a picture's page, as in A4."""
SMALLEST, USUAL, LARGEST = 1200, 2000, 8000
"""Pixels along an embedded picture's longer side. It is above the usual only to keep its corridors clear."""
CLEAR_CORRIDOR = 8
QUALITY = 88


@dataclass(frozen=True, eq=False)
class Original:
    source: Path | bytes
    """A PDF."""
    index: int
    """Of the page, from 0."""
    matrix: tuple[float, ...]
    """From the picture's pixels to that page."""
    size: tuple[int, int]
    """Of the picture."""


def original_of(picture: Picture, corridor: float) -> Original:
    """The page of a PDF that `picture` is, or else a new one that it fills. `corridor` is in its pixels."""
    if picture.printed and picture.path and picture.path.is_file():
        return Original(picture.path.absolute(), picture.page - 1, picture.printed.matrix, picture.size)
    image, side = Image.fromarray(picture.drawn), max(picture.drawn.shape)
    image = image.convert("L") if image.mode == "1" else image
    if side < SMALLEST:
        image = image.resize(
            [length * -(-SMALLEST // side) for length in image.size], Image.Resampling.NEAREST
        )
    else:
        image.thumbnail((int(np.clip(side * CLEAR_CORRIDOR / corridor, USUAL, LARGEST)),) * 2)
    image.save(file := io.BytesIO(), "PDF", resolution=72 * max(image.size) / PAPER, quality=QUALITY)
    (width, height), step = np.multiply(image.size, PAPER / max(image.size)), PAPER / max(picture.size)
    matrix = width / picture.size[0], 0, 0, -height / picture.size[1], step / 2, height - step / 2
    return Original(file.getvalue(), 0, matrix, picture.size)
