"""Rolling a disc round the maze's own walls, without the captions, clutter and frames beside them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.outside.shapes import BULKY, Shapes
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, dilated, distance, filled, from_edge, hull, rim, tally
from mazegraph.raster.labelling import label_pieces

DISC = 0.8
"""The radius, in corridors, of a disc that fits through no ordinary opening."""
FEW_DOORS = 0.12
"""The most of its outline that is open, in a maze that has an outer wall."""
LEAST_MAZE = 12
"""Square corridors of floor. Less is furniture in a room, and no maze within a frame."""
POCKET = 1.5
"""Floor that reaches less than this many corridors in from the outside is a dent in the outline."""
LETTER = 2.5
"""In corridors: the size of a letter or an arrow."""
DRAWING = 3
"""A word or a drawing has an outline this many times its width and height; a stretch of wall has about 2."""
WORD = 1.15
"""A word whose letters run together is at least this many times as thick as the walls."""
KEPT_FLOOR = 0.5
"""Whatever takes more than half the floor with it was part of the maze."""


class Outline(NamedTuple):
    """What the disc finds."""

    walls: Mask
    room: Grid
    """The distance to the nearest wall."""
    open_ground: Mask
    """Wherever the disc fits."""
    outside: Mask
    """The open ground that it reaches from the edge."""
    floor: int
    doors: int
    """How many cells of the floor touch the outside."""
    enclosed: bool


def outline_of(walls: Mask, corridor: float) -> Outline:
    """Round the fewest walls that still make a whole maze. The disc needs room at the edges."""
    best = _rolled_round(walls, corridor)
    if (apart := _apart(best, corridor)).any():
        best = _rolled_round(walls & ~apart, corridor)
    for others, framing in _strangers(best.walls, corridor):
        rest = best.walls & ~others
        if not (others & best.walls).any() or not rest.any():
            continue
        trial = _rolled_round(rest, corridor)
        # Without a piece of its own outer wall a maze is more open; without a caption beside it, less.
        tighter = trial.doors <= best.doors + corridor / 3
        whole = trial.enclosed and trial.floor >= max(
            LEAST_MAZE * corridor**2, KEPT_FLOOR * best.floor * (not framing)
        )
        if whole and (framing or tighter):
            best = trial
    return best


def rolled(centres: Mask, radius: float) -> Mask:
    """What a disc covers. It is given a little more, so that it touches slanting walls too."""
    return dilated(centres, radius + 0.45)


def beside(outside: Mask) -> Mask:
    """The cells that touch the outside, or the edge of the grid."""
    return np.asarray(dilated(np.pad(outside, 1, constant_values=True), 1)[1:-1, 1:-1])


def without_pockets(floor: Mask, outside: Mask, corridor: float) -> Mask:
    """The floor without the dents of the outline."""
    labels, boxes = label_pieces(floor, 4)
    mouths = tally(labels, floor & beside(outside), len(boxes))
    return np.asarray((boxes[:, cv2.CC_STAT_AREA] > POCKET * corridor * mouths).take(labels))


def _rolled_round(walls: Mask, corridor: float) -> Outline:
    radius = DISC * (corridor + 1)
    room = distance(~walls)
    open_ground = rolled(room > radius, radius) & ~walls
    outside = from_edge(open_ground)
    floor = without_pockets(~walls & ~outside, outside, corridor)
    outline = rim(~outside)
    doors = np.count_nonzero(outline & floor)
    enclosed = doors <= max(FEW_DOORS * np.count_nonzero(outline), 3 * corridor)
    return Outline(
        walls, room, open_ground, outside, int(np.count_nonzero(floor)), int(doors), bool(enclosed)
    )


def _apart(found: Outline, corridor: float) -> Mask:
    """If the cluster with the most joined floor is walled all round: what stands outside such clusters."""
    clusters, boxes = label_pieces(~found.open_ground, 8)
    count = len(boxes)
    if count <= 2:
        return np.zeros_like(found.walls)
    floor = without_pockets(~found.walls & ~found.open_ground, found.open_ground, corridor)
    outline = rim(~found.open_ground)
    walled = tally(clusters, outline & floor, count) <= FEW_DOORS * tally(clusters, outline, count)
    walled &= tally(clusters, floor, count) >= LEAST_MAZE * corridor**2
    # A rough desk makes clusters too, but their floor is in shreds.
    labels, sizes = label_pieces(floor, 4)
    largest = np.zeros(count)
    np.maximum.at(largest, clusters[floor], sizes[labels[floor], cv2.CC_STAT_AREA])
    promise = largest**2 / np.maximum(1, tally(clusters, floor, count))
    if not walled[promise.argmax()]:
        return np.zeros_like(found.walls)
    return found.walls & ~filled((walled & (promise >= promise.max() / 4))[clusters])


def _strangers(walls: Mask, corridor: float) -> Iterator[tuple[Mask, bool]]:
    """Sets of marks that may not belong to the maze, and whether each could close in the margin."""
    shapes = Shapes.of(walls)
    if len(shapes.boxes) <= 2:
        return
    labels, area, span = shapes.labels, shapes.boxes[:, cv2.CC_STAT_AREA], shapes.boxes[:, 2:4]
    first, last = shapes.boxes[:, :2], shapes.boxes[:, :2] + span
    outermost = ((first == first[1:].min(axis=0)) | (last == last.max(axis=0))).any(axis=1)
    desk = outermost & (shapes.bulk > BULKY)

    long = shapes.long & ~desk
    frame = shapes.frame(long, corridor / 2)

    def beyond(maze: Mask) -> Mask:
        return np.asarray(shapes.count(dilated(hull(maze.take(labels)), corridor / 2)) < area / 2)

    lettering = (span.max(axis=1) < LETTER * corridor) | (shapes.bulk > WORD)
    lettering |= shapes.outlines > DRAWING * span.sum(axis=1)
    if frame.any():
        yield (frame | desk | (lettering & beyond(long & ~frame))).take(labels), True
    captions = lettering & beyond(long)
    if desk.any():
        yield (desk | captions).take(labels), True
    yield captions.take(labels), False
