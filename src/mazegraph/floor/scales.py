"""Finding the maze in a picture, and its scale, by small looks at every doubling of the size."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.network import Look
from mazegraph.geometry import Mask, Point
from mazegraph.raster.grids import Box, Grid, Levels, bounds, dilated, resized, square
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.tones import grey

PATCH = 148
"""Cells along the side of one look. The first two take in the whole picture, and may be larger."""
MOST_ZOOM = 6
PLAINLY_SEEN = 1.95
"""With this much evidence of a maze, no finer one is looked for."""
OUTLINE_PITCH = 12
"""Cells to a room in the look that finds where the maze lies."""
MARGIN = 2.5
"""In rooms: what is kept round a maze, for the arrows and words at its openings."""


class Scale(NamedTuple):
    """A guess at the size of a maze's rooms."""

    evidence: float
    """For a maze of this scale, from 0 to 3."""
    pitch: float
    """A corridor and a wall together, in pixels."""
    whole: Look | None
    """The look that showed it, if that took in the whole picture."""


def scales(pixels: Levels, near: Sequence[Point] = ()) -> list[Scale]:
    """The likeliest first. Fine ones are sought `near` some points, or else where the picture is busiest."""
    found = []
    for scale in _by_zoom(pixels, near):
        found.append(scale)
        if scale.evidence > PLAINLY_SEEN and not near:
            break
    return sorted(found, key=lambda scale: -scale.evidence)


def box_round_the_maze(pixels: Levels, scale: Scale, most_cells: float) -> Box:
    """The rows and columns that hold all that is like a maze. A look for them has at most so many cells."""
    zoom, look = OUTLINE_PITCH / scale.pitch, scale.whole
    if look is None and math.prod(pixels.shape[:2]) * zoom**2 <= most_cells:
        look = Look.at(resized(pixels, zoom))
    found = _busyness(pixels, zoom) if look is None else look.inside * np.maximum(look.wall, 0.1)
    step = np.divide(pixels.shape[:2], found.shape)
    pitch = scale.pitch / step.mean()
    box = bounds(_main_parts(cv2.blur(found, square(1.5 * pitch).shape), pitch), MARGIN * pitch + 1)
    rows, columns = (
        slice(int(span.start * by), min(size, math.ceil(span.stop * by)))
        for span, by, size in zip(box, step, pixels.shape, strict=False)
    )
    return rows, columns


def _by_zoom(pixels: Levels, near: Sequence[Point]) -> Iterator[Scale]:
    size = np.array(pixels.shape[:2])
    zoom = min(MOST_ZOOM, 128 / math.sqrt(size.prod()))
    while zoom <= MOST_ZOOM:
        if size.prod() * zoom**2 < 3.2 * PATCH**2:
            yield _scale(look := Look.at(resized(pixels, zoom)), zoom, look)
        else:
            for middle in np.flip(near, 1) if near else [_busiest(pixels, zoom)]:
                side = PATCH / zoom
                top, left = np.clip(middle - side / 2, 0, np.maximum(0, size - side)).astype(int)
                patch = pixels[top : top + int(side), left : left + int(side)]
                yield _scale(Look.at(resized(patch, zoom)), zoom, None)
        zoom *= 2


def _scale(look: Look, zoom: float, whole: Look | None) -> Scale:
    evidence = look.evidence()[::2, ::2]
    pitch = np.exp(np.average(np.log(look.pitches[::2, ::2]), weights=evidence**2 + 1e-9))
    return Scale(float(cv2.blur(evidence, (33, 33)).max()), float(pitch / zoom), whole)


def _busyness(pixels: Levels, zoom: float) -> Grid:
    """How much detail there is at this `zoom`, in blocks of 16 cells."""
    tones, fine = resized(grey(pixels), min(1, zoom)), 1 / max(1, zoom)
    detail = cv2.absdiff(tones, cv2.blur(tones, square(3 + 10 * fine).shape))
    roots = cv2.LUT(detail, np.sqrt(np.arange(256) * 255).astype(np.uint8))
    return resized(roots, 1 / (16 * fine)).astype(np.float32)


def _busiest(pixels: Levels, zoom: float) -> Grid:
    """The row and column of the busiest patch. The middle of the picture is preferred."""
    busy = cv2.blur(_busyness(pixels, zoom), (9, 9), borderType=cv2.BORDER_CONSTANT)
    rows, columns = (np.linspace(-0.5, 0.5, size) for size in busy.shape)
    best = (busy * (1 - rows[:, None] ** 2 - columns**2)).argmax()
    return np.asarray((np.add(np.unravel_index(best, busy.shape), 0.5) / busy.shape) * pixels.shape[:2])


def _main_parts(found: Grid, pitch: float) -> Mask:
    labels, _ = label_pieces(dilated(found >= 0.25 * np.quantile(found, 0.99), pitch / 2), 8)
    weights = np.bincount(labels.ravel(), found.ravel())
    weights[0] = -1
    return np.asarray((weights >= 0.08 * weights.max())[labels])
