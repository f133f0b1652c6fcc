"""How much a reading looks like a maze. Each test gives a factor from 0 to 1, and merit is their product."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.ink.cues import greenness
from mazegraph.floor.likeness import wholeness
from mazegraph.floor.model import Floor
from mazegraph.floor.outside.rolling import beside
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, dilated, hull, rim, square

LENGTH = 12
"""Corridor widths of wall below which there is little to call a maze."""
MURKY = (70, 186)
"""Ink between these is neither floor nor wall."""
DOORS = ((0.5, 0.8), (4, 2.5))
"""By the ratio of wall to corridor: how many corridors' width of the outline may be open at no cost."""
OPEN = ((0.02, 0.12, 0.4), (1, 0.65, 0.3))
"""A maze has an outer wall: the share of its outline that is open besides, and the factor for it."""
WINDING = ((1.1, 1.5), (0.4, 1))
"""An empty box is no maze: the floor's outline as a multiple of its hull's, and the factor."""
THICK = ((1.3, 3), (1, 0.7))
"""Walls are seldom much wider than corridors: the ratio, and the factor."""
LINES = ((0.7, 1.5), (0.36, 0.42))
"""Ink is seldom the floor, and then it is thin: the ratio of ground to line, and the factor."""
LEAFY = 0.1
"""Plants have at least this much more green than red and blue, as a share of their light."""
ROUGH = 8
"""Grey levels by which neighbouring cells of foliage differ."""
PATHS = 0.85
"""Paths through plants are usual, but hedges with an outside are the safer reading."""
PLANTS = ((-15, 15), (0.4, 1))
"""Hedges and corn are greener than their paths: by how much, and the factor."""


def clarity(ink: Levels, strokes: Mask, region: Mask, pitch: float, pieces: float) -> float:
    """Whether the strokes are long, many and clean, whichever of them and the gaps is the floor.

    `pitch` is the width of a stroke and a gap, and `pieces` how many pieces both fall into.
    """
    edges = rim(strokes)
    length = np.count_nonzero(edges & region) / 2 / pitch
    middles = region & ~dilated(edges, 2)
    murk = cv2.mean(cv2.inRange(ink, *MURKY), middles.view(np.uint8))[0] / 255
    # A sound maze has two pieces of wall and one of floor.
    return float(min(1, length / LENGTH) * max(0, 1 - 2 * murk) / (1 + max(0, pieces - 3) / max(1, length)))


def steadiness(widths: NDArray[np.float32], usual: float) -> float:
    """Whether most corridors are about equally wide."""
    return 0.3 + 0.7 * min(1, float(np.mean((widths > 0.6 * usual) & (widths < 1.7 * usual))) / 0.8)


def plausibility(floor: Floor, wall: float, greener: float | None) -> float:
    """Whether the floor is the right one of the two classes: whole, walled in, wide, and not the green one.

    `greener` is by how much the walls are greener than the floor, if plants grow in the maze.
    """
    merit = (0.4 + 0.6 * wholeness(floor)) * np.interp(_winding(floor.mask), *WINDING)
    if greener is not None:
        merit *= np.interp(greener, *PLANTS)
    if floor.outside is None:
        return float(merit * (PATHS if greener is not None else np.interp(wall / floor.corridor, *LINES)))
    outline = ~floor.outside & beside(floor.outside)
    doors = np.interp(wall / floor.corridor, *DOORS) * floor.corridor
    gaping = (np.count_nonzero(outline & floor.mask) - doors) / max(1, outline.sum())
    return float(merit * np.interp(gaping, *OPEN) * np.interp(wall / floor.corridor, *THICK))


def _winding(floor: Mask) -> float:
    outline, shortest = (int(np.count_nonzero(rim(np.pad(mask, 1)))) for mask in (floor, hull(floor)))
    return outline / max(1, shortest)


def greener_walls(pixels: Levels, floor: Mask, region: Mask) -> float | None:
    """By how much the walls are greener than the floor; None unless the maze is overgrown.

    Plants are green and rough. Paper under a green cast is smooth.
    """
    if pixels.ndim == 2:
        return None
    step = max(1, max(floor.shape) // 400)
    pixels, floor, region = pixels[::step, ::step], floor[::step, ::step], region[::step, ::step]
    red, green, blue = np.moveaxis(pixels.astype(np.int16), 2, 0)
    leafy = region & (2 * green - red - blue > LEAFY * (red + green + blue + 60))
    if np.count_nonzero(leafy) <= 0.25 * np.count_nonzero(region):
        return None
    roughness = cv2.morphologyEx(np.ascontiguousarray(pixels[..., 1]), cv2.MORPH_GRADIENT, square(3))
    if np.quantile(roughness[leafy], 0.25) < ROUGH:
        return None
    walls, paths = (
        cv2.mean(greenness(pixels), (region & part).view(np.uint8))[0] for part in (~floor, floor)
    )
    return float(walls - paths)
