"""Finding the maze in a picture, and the scale at which the network reads it best."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from mazegraph.floor.learned.sight import Sight, averaged
from mazegraph.floor.model import Floor
from mazegraph.floor.outside.rolling import beside
from mazegraph.geometry import Point
from mazegraph.raster.grids import Box, Levels, bounds, dilated, square
from mazegraph.raster.labelling import label_pieces

SIDES = (130, 260, 520)
"""Cells along the side of a square as large as each of the first looks."""
PITCHES = (22, 28, 36, 46, 58)
"""In cells, at which the maze is then read, as time allows. Hairline walls show only at the larger ones."""
MARGIN = 3.5
"""In corridors: how far out from the maze its arrows and words may lie."""
QUICK = (170_000, 11)
"""The most cells in a look that only checks another reader, and the least pitch that is worth it."""
AT_AN_END = (4, 5)
"""So many ends of a dense maze are looked at, so many rooms each way."""
MOST_CELLS = 360_000
"""In one look. A denser maze is read at a smaller pitch."""


def best_sight(pixels: Levels, corner: Point) -> Sight | None:
    """The maze in the picture, seen several times at about the right scale; None if nothing is like one."""
    whole = np.s_[0 : pixels.shape[0], 0 : pixels.shape[1]]
    zooms = [side / np.sqrt(pixels.shape[0] * pixels.shape[1]) for side in SIDES]
    looks = [Sight.of(pixels, whole, zoom, corner) for zoom in zooms]
    first = max(looks, key=lambda look: float(look.evidence.mean()))
    if (box := _round_the_maze(first, pixels.shape)) is None:
        return None
    most = np.sqrt(MOST_CELLS / np.prod(pixels[box].shape[:2]))
    second = Sight.of(pixels, box, min(most, PITCHES[0] / first.pitch_in_pixels), corner)
    zooms = [min(most, wanted / second.pitch_in_pixels) for wanted in PITCHES[1:]]
    sights, spent = [second], second.wall.size
    for zoom in zooms:
        if (spent := spent + MOST_CELLS * (zoom / most) ** 2) <= 2.1 * MOST_CELLS:
            sights.append(Sight.of(pixels, box, zoom, corner, mirrored=len(sights) % 2 == 1))
    return averaged(sights)


def _round_the_maze(sight: Sight, shape: tuple[int, ...]) -> Box | None:
    pitch = sight.pitch
    found = cv2.blur(sight.evidence, square(pitch).shape)
    labels, _ = label_pieces(dilated(found > 0.25 * found.max(), pitch / 2), 8)
    weights = np.bincount(labels.ravel(), found.ravel())[1:]
    if not weights.any():
        return None
    rows, columns = bounds(np.append(False, weights >= 0.1 * weights.max())[labels], 2 * pitch)
    down, across = sight.placement.pitch[::-1]
    return np.s_[
        int(rows.start * down) : int(rows.stop * down),
        int(columns.start * across) : int(columns.stop * across),
    ]


def around(floor: Floor, shape: tuple[int, ...], corner: Point = (0, 0), margin: float = MARGIN) -> Box:
    """The box of a picture that holds `floor`, and the marks beside its openings."""
    rows, columns = bounds(floor.mask, margin * floor.corridor)
    corners = floor.placement.points(
        [(r, c) for r in (rows.start, rows.stop) for c in (columns.start, columns.stop)]
    ) - np.array(corner)
    (left, top), (right, bottom) = (
        np.array([corners.min(axis=0), corners.max(axis=0)]).clip(0, shape[1::-1]).astype(int).tolist()
    )
    return np.s_[top:bottom, left:right]


def sight_of(floor: Floor, pitch: float, pixels: Levels, corner: Point) -> Sight | None:
    """One look at a maze whose `pitch`, in pixels, is known; None if it is too dense for a quick one."""
    box = around(floor, pixels.shape, corner)
    zoom = min(PITCHES[0] / pitch, np.sqrt(QUICK[0] / max(1, math.prod(pixels[box].shape[:2]))))
    return Sight.of(pixels, box, zoom, corner) if zoom * pitch >= QUICK[1] else None


def sights_at_the_ends(floor: Floor, pitch: float, pixels: Levels, corner: Point) -> Iterator[Sight]:
    """A small look round each opening and coloured spot, unless the rooms are too small to draw in."""
    assert floor.outside is not None
    doors = label_pieces(floor.mask & beside(floor.outside), 8)[1][1:]
    places = [*floor.placement.points(doors[:, 1::-1]), *(m.at for m in floor.markers if m.kind == "colour")]
    for place in places[: AT_AN_END[0]] if pitch >= QUICK[1] else ():
        spans = np.subtract(place, corner)[:, None] + np.array([-1, 1]) * AT_AN_END[1] * pitch
        (left, right), (top, bottom) = spans.clip(0).astype(int).tolist()
        yield Sight.of(pixels, np.s_[top:bottom, left:right], PITCHES[0] / pitch, corner)
