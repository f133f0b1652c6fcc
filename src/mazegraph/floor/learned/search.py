"""Finding the maze in a picture, and the scale at which the network reads it best."""

import cv2
import numpy as np

from mazegraph.floor.learned.sight import Sight, averaged
from mazegraph.floor.model import Floor
from mazegraph.raster.grids import Box, Grid, Levels, bounds, grown, square
from mazegraph.raster.labelling import pieces

SIDES = (130, 260, 520)
"""Cells along the side of a square as large as each of the first looks."""
READABLE = ((6, 11, 28, 42), (0.1, 1, 1, 0.1))
"""Pitches in cells, and how far the network can be believed at each."""
PITCHES = (15, 20, 26)
"""In cells, at which the maze is then read."""
MOST_CELLS = 420_000
"""In one look. A denser maze is read at a smaller pitch."""


def best_sight(pixels: Levels) -> Sight | None:
    """The maze in the picture, seen several times at about the right scale; None if nothing is like one."""
    whole = np.s_[0 : pixels.shape[0], 0 : pixels.shape[1]]
    zooms = [side / np.sqrt(pixels.shape[0] * pixels.shape[1]) for side in SIDES]
    looks = [Sight.of(pixels, whole, zoom) for zoom in zooms]
    first = max(looks, key=lambda look: float(evidence(look).mean()))
    if (box := _round_the_maze(first, pixels.shape)) is None:
        return None
    most = np.sqrt(MOST_CELLS / np.prod(pixels[box].shape[:2]))
    second = Sight.of(pixels, box, min(most, PITCHES[1] / _pitch(first)))
    pitch = _pitch(second)
    scales = sorted({min(most, wanted / pitch) for wanted in PITCHES})
    sights = [
        Sight.of(pixels, box, zoom, mirrored=i != 1)
        for i, zoom in enumerate(scales)
        if zoom != 1 / second.placement.cell_length
    ]
    return averaged([second, *sights])


def evidence(sight: Sight) -> Grid:
    """For each cell, how surely it lies among clear walls and clear floor at a scale that can be read."""
    window = square(17)
    contrast = cv2.dilate(sight.wall, window) - cv2.erode(sight.wall, window)
    murk = cv2.blur(4 * sight.wall * (1 - sight.wall), window.shape)
    return np.asarray(
        sight.inside * contrast**2 * (1 - murk) ** 2 * np.interp(sight.pitches, *READABLE), np.float32
    )


def _pitch(sight: Sight) -> float:
    """In picture pixels."""
    return float(
        np.exp(np.average(np.log(sight.pitches), weights=evidence(sight) ** 2 + 1e-9))
        * sight.placement.cell_length
    )


def _round_the_maze(sight: Sight, shape: tuple[int, ...]) -> Box | None:
    pitch = _pitch(sight) / sight.placement.cell_length
    found = cv2.blur(evidence(sight), square(pitch).shape)
    labels, boxes = pieces(grown(found > 0.25 * found.max(), pitch / 2), 8)
    weights = np.bincount(labels.ravel(), found.ravel())[1:]
    if not weights.any():
        return None
    rows, columns = bounds(np.append(False, weights >= 0.1 * weights.max())[labels], 2 * pitch)
    down, across = sight.placement.pitch[::-1]
    return np.s_[
        int(rows.start * down) : int(rows.stop * down),
        int(columns.start * across) : int(columns.stop * across),
    ]


def around(floor: Floor, shape: tuple[int, ...], corridors: float = 3) -> Box:
    """The box of a picture that holds `floor`, and the marks beside its openings."""
    rows, columns = bounds(floor.mask, corridors * floor.corridor)
    corners = floor.placement.points(
        [(r, c) for r in (rows.start, rows.stop) for c in (columns.start, columns.stop)]
    )
    (left, top), (right, bottom) = (
        np.array([corners.min(axis=0), corners.max(axis=0)]).clip(0, shape[1::-1]).astype(int).tolist()
    )
    return np.s_[top:bottom, left:right]
