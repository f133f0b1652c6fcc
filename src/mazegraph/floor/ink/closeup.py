"""The close look: the picture at the size that its corridors need, as ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.floor.ink.contrast import ink_of
from mazegraph.floor.ink.level import best_level, centred
from mazegraph.floor.ink.survey import CLEAR, SIDE, Survey
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Levels, bounds, resized, stretched

GAP, STROKE, PATH = 14, 2.6, 6
"""Cells wanted across the usual gap, across the thinnest stroke, and across a stroke that is walked on."""
LEAST_SIDE = 400
"""Cells. Reducing further would save no time."""
NARROW = (5, 8, 2.5)
"""Pixels. Corridors under the first, or under the second with walls under the third, are enlarged."""
MOST_ENLARGED = 4_000_000
"""Pixels. A larger picture is never enlarged."""
SURE = 0.8
"""A survey this clear has found the whole maze, so only that part is read."""
MARGIN = 5
"""In corridors and walls: what is kept round it, for the arrows and markers at its openings."""


@dataclass(frozen=True, eq=False)
class Closeup:
    """Widths are in cells."""

    pixels: Levels
    ink: Levels
    """How much each cell looks like wall, with the threshold at 128."""
    region: Mask
    """Where the survey found the maze."""
    placement: Placement
    corridor: float
    wall: float
    pieces: float
    """How many pieces the walls and the floor fall into."""


def closeup_of(pixels: Levels, corner: Point, survey: Survey, *, paths: bool) -> Closeup:
    """Read `pixels`, whose first lies at `corner`. The strokes are the walls, or with `paths` the floor."""
    zoom, sure = _zoom(pixels, survey, paths), survey.clarity >= SURE
    pixels, (left, top), region = _round_the_maze(pixels, survey) if sure else (pixels, (0, 0), survey.region)
    small = resized(pixels, zoom)
    across, down = pixels.shape[1] / small.shape[1], pixels.shape[0] / small.shape[0]
    first = corner[0] + left + (across - 1) / 2, corner[1] + top + (down - 1) / 2
    region = stretched(region.view(np.uint8), small.shape) > 0

    gap, stroke = survey.gap * zoom, survey.stroke * zoom
    # A clearing among paths may be far wider than they are.
    window = max(2.2 * survey.thickest * zoom, gap + stroke, 5, max(small.shape) / 8 * paths)
    tones = _smoothed(survey.cue.tones(small), survey, zoom)
    ink = ink_of(tones, survey.cue, window, gap + stroke, region, thin=3 * survey.thinnest * zoom + 3)
    if zoom > 1:  # The pixels blur such narrow corridors into their walls.
        ink = np.asarray(cv2.addWeighted(ink, 2, cv2.GaussianBlur(ink, (0, 0), max(1, 0.6 * stroke)), -1, 0))
    level, pieces = best_level(ink, region, gap + stroke)
    ink = centred(ink, level)
    corridor, wall = (stroke, gap) if paths else (gap, stroke)
    placement = Placement(first, (across, down), 1 / zoom)
    return Closeup(small, ~ink if paths else ink, region, placement, corridor, wall, pieces)


def _zoom(pixels: Levels, survey: Survey, paths: bool) -> float:
    """Cells to a pixel: as few as keep every wall whole."""
    height, width = pixels.shape[:2]
    corridor, wall = (survey.stroke, survey.gap) if paths else (survey.gap, survey.stroke)
    narrow = corridor < NARROW[0] or (corridor < NARROW[1] and wall < NARROW[2])
    if narrow and not survey.cue.flat and survey.clarity >= 0.5 and height * width <= MOST_ENLARGED:
        return 2
    side = max(height, width)
    wanted = max(GAP / survey.gap, STROKE / survey.thinnest, PATH / survey.stroke * paths, LEAST_SIDE / side)
    # The finest marks of an unclear survey are texture, and not worth a closer look.
    return min(1, wanted, (2.5 if survey.clarity >= CLEAR else 1.5) * max(survey.zoom, SIDE / side))


def _round_the_maze(pixels: Levels, survey: Survey) -> tuple[Levels, Point, Mask]:
    """The part of the picture to read, the x, y of its first pixel, and that part of the survey's region."""
    box = bounds(survey.region, MARGIN * survey.pitch)
    rows, columns = (
        slice(round(part.start * size / cells), round(min(part.stop, cells) * size / cells))
        for part, size, cells in zip(box, pixels.shape, survey.region.shape, strict=False)
    )
    return np.ascontiguousarray(pixels[rows, columns]), (columns.start, rows.start), survey.region[box]


def _smoothed(tones: Levels, survey: Survey, zoom: float) -> Levels:
    """Without the grain that is finer than any wall or corridor, or that the survey had to look past."""
    sigma = zoom * max(min(survey.thinnest, survey.narrow_gap) / 5, 0.4 / survey.zoom * survey.rough)
    return tones if sigma <= 0.6 or survey.cue.flat else np.asarray(cv2.GaussianBlur(tones, (0, 0), sigma))
