"""The pixels to read, once the user's hints and a robot map's conventions are applied."""

import math
from typing import NamedTuple

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.geometry import Point
from mazegraph.raster.grids import Grid, Levels
from mazegraph.raster.tones import grey, sampled
from mazegraph.request import Hints

SAMPLE_RADIUS = 1 / 600
"""Of the picture's longer side: enough to average out noise."""


class Hinted(NamedTuple):
    """The pixels to read."""

    pixels: Grid
    corner: Point
    """The x, y of the first."""
    walls: str | None
    """Their tone, "dark" or "light", if it is known."""


def cropped(pixels: Grid, hints: Hints) -> tuple[Grid, Point]:
    """The part within the crop, and the x, y of its top-left pixel."""
    if hints.crop is None:
        return pixels, (0, 0)
    x0, y0, x1, y1 = (max(0, math.floor(edge + 0.5 + (i > 1))) for i, edge in enumerate(hints.crop))
    part = np.ascontiguousarray(pixels[y0:y1, x0:x1])
    if not part.size:
        raise MazeError(f"the crop lies off the picture, which is {pixels.shape[1]} x {pixels.shape[0]}")
    return part, (x0, y0)


def with_hints(whole: Grid, hints: Hints) -> Hinted:
    """Crop `whole`, and part its floor from its walls as far as the hints tell how."""
    pixels, corner = cropped(whole, hints)
    if pixels.dtype == bool:
        return Hinted(pixels, corner, "dark")
    if hints.floor or hints.wall_colour:
        likeness = _likeness(pixels, _colour(whole, hints.floor), _colour(whole, hints.wall_colour))
        return Hinted(likeness, corner, "dark")
    if hints.threshold is not None:
        return Hinted((grey(pixels) > hints.threshold) * np.uint8(255), corner, hints.walls)
    return Hinted(pixels, corner, hints.walls)


def _colour(pixels: Levels, point: Point | None) -> Grid | None:
    if point is None:
        return None
    x, y = (math.floor(value + 0.5) for value in point)
    height, width = pixels.shape[:2]
    if not (0 <= x < width and 0 <= y < height):
        raise MazeError(f"the sample at {x},{y} is off the picture, which is {width} x {height}")
    reach = int(SAMPLE_RADIUS * max(height, width))
    patch = np.atleast_3d(pixels)[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
    colours = patch.reshape(-1, patch.shape[2]).astype(float)
    # On a thin line most of the patch is ground: only the pixels that are like the chosen one count.
    unlike = np.linalg.norm(colours - pixels[y, x], axis=1)
    return np.asarray(colours[unlike <= max(20, unlike.max() / 4)].mean(axis=0))


def _likeness(pixels: Levels, floor: Grid | None, wall: Grid | None) -> Levels:
    """255 for the floor's colour and 0 for the walls'."""

    def unlike(colour: Grid) -> Grid:
        levels = np.arange(256, dtype=np.float32)
        channels = np.moveaxis(np.atleast_3d(pixels), 2, 0)
        squares = sum(
            np.square(levels - np.float32(value))[c] for value, c in zip(colour, channels, strict=True)
        )
        return np.asarray(np.sqrt(squares / len(colour)))

    if floor is not None and wall is not None:
        if np.abs(floor - wall).max() < 4:
            raise MazeError("the floor and the wall samples have the same colour: move one of them")
        from_wall = unlike(wall)
        return np.asarray(255 * from_wall / (from_wall + unlike(floor)), np.uint8)
    from_sample = unlike(floor if floor is not None else np.asarray(wall))
    spread = (255 / max(float(np.quantile(sampled(from_sample), 0.98)), 8) * from_sample).clip(0, 255)
    return np.asarray(255 - spread if floor is not None else spread, np.uint8)
