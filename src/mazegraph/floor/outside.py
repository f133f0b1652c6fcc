"""The ground outside a maze, where no route may go."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.floor.view import View
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.grids import Grid, dilated, distance, filled, hull, pooled, tally
from mazegraph.raster.labelling import label_pieces

TIGHT_DISC, LOOSE_DISC = 0.8, 2.2
"""Radii in corridors: of a disc that fits through no ordinary opening, and of one that spans a wide one."""
SURELY_OUT, LIKELY_OUT, SURELY_IN = 0.15, 0.3, 0.85
"""Chances of being in the maze, by the network."""
DENT = 1.5
"""Floor that reaches less than this many corridors in from the outside is a dent in the outline."""
MAIN_WALL = 0.1
"""A wall is large if it has this share of the size of the largest."""
Outline = Literal["tight", "loose", "bare"]
"""A tight outside is also all that the network puts there. A loose one leaves a maze its halls and wide
openings, and takes the picture's edge for a wall. A bare one takes in any frame, and the margin within it."""
COARSE_CORRIDOR = 6
"""Cells across a corridor on the grid that the disc is rolled on."""


def outside_of(view: View, walls: Mask, corridor: float, outline: Outline) -> Mask:
    """What a disc can reach from afar."""
    step = max(1, int(corridor / COARSE_CORRIDOR))
    coarse = pooled(walls, step)
    inside = view.look.inside[::step, ::step] if view.look else np.full(coarse.shape, 0.5, np.float32)
    stops, tight = coarse, outline != "loose"
    if outline == "tight":
        # A frame, a caption or a desk is ink too, but it stops the disc only where it borders on the maze.
        labels, boxes = label_pieces(coarse, 8)
        own = tally(labels, inside > LIKELY_OUT, len(boxes)) > boxes[:, cv2.CC_STAT_AREA] / 3
        stops = coarse & (own.take(labels) | dilated(inside > 0.5, corridor / step))
    elif outline == "bare":
        stops, inside = _free_standing(coarse, inside >= 0.5), np.full_like(inside, 0.5)
    outside = _rolled(stops, inside, LOOSE_DISC * (corridor / step + 1), tight) & ~coarse
    if tight:
        # The small disc bulges in at a wide opening, over the corridor behind it.
        outside |= (
            _rolled(stops, inside, TIGHT_DISC * (corridor / step + 1), tight) & ~coarse & (inside < SURELY_IN)
        )
        outside |= _margins(coarse, inside, outside, corridor / step)
    outside, rough = (_enlarged(mask, step, walls.shape) for mask in (outside, coarse))
    for _ in range(2 * (step - 1)):  # It creeps up to the outer wall, so that no sliver of floor is left.
        outside |= dilated(outside, 1) & rough & ~walls
    labels, boxes = label_pieces(~walls & ~outside, 4)
    mouths = tally(labels, beside(outside), len(boxes))
    return np.asarray(outside | (boxes[:, cv2.CC_STAT_AREA] < DENT * corridor * mouths).take(labels))


def without_neighbours(floor: Floor, cells: Sequence[Cell] = ()) -> Floor:
    """With all put outside that stands apart from the mazes of some `cells`, or else from the large mazes."""
    if floor.outside is None or floor.bridges:
        return floor
    labels, boxes = label_pieces(~floor.outside, 8)
    areas = tally(labels, floor.mask, len(boxes))
    if not cells and len(boxes) > 2:  # Only corridors count: not the cracks in a text, nor open paper.
        room = distance(floor.ground) / floor.corridor
        areas = tally(labels, floor.mask & (room > 0.25) & (room < 0.6), len(boxes)) + (areas > 0)
    kept = (
        np.isin(np.arange(len(boxes)), [labels[cell] for cell in cells]) if cells else areas > areas.max() / 4
    )
    if not areas[~kept].any():
        return floor
    return replace(floor, mask=floor.mask & kept.take(labels), outside=~kept.take(labels))


def beside(outside: Mask) -> Mask:
    """The cells that touch the outside, or the edge of the grid."""
    return np.asarray(dilated(np.pad(outside, 1, constant_values=True), 1)[1:-1, 1:-1])


def _free_standing(walls: Mask, inside: Mask) -> Mask:
    """The large walls that one can walk all round, and all that lies among them: a maze without its frame."""
    grounds, around = label_pieces(~walls, 4)
    left, top, width, height, _ = around[tally(grounds, inside, len(around)).argmax()]
    labels, boxes = label_pieces(walls, 8)
    first, last = boxes[:, :2], boxes[:, :2] + boxes[:, 2:4]
    free = ((first > (left, top)) & (last < (left + width, top + height))).all(axis=1)
    weights = tally(labels, inside, len(boxes)) * free
    return np.asarray(free.take(labels) & hull((weights > MAIN_WALL * weights.max()).take(labels)))


def _rolled(walls: Mask, inside: Grid, radius: float, tight: bool) -> Mask:
    """Open ground that meets the picture's edge, lies round most of it, or is outside to the network."""
    pad = int(radius) + 3 if tight else 1
    inside = np.pad(inside, pad, mode="edge")
    centres = (distance(np.pad(~walls, pad, constant_values=True)) > radius) & (inside < SURELY_IN)
    if not tight:
        centres &= distance(np.pad(np.ones_like(walls), pad)) > radius / 2
    labels, boxes = label_pieces(centres, 8)
    first, last = boxes[:, :2], boxes[:, :2] + boxes[:, 2:4]
    at_edge = ((first <= pad + radius) | (last >= np.subtract(labels.shape[::-1], pad + radius))).any(axis=1)
    surrounds = (boxes[:, 2:4] > np.divide(walls.shape[::-1], 2)).all(axis=1)
    unseen = tally(labels, inside < SURELY_OUT, len(boxes)) > boxes[:, cv2.CC_STAT_AREA] / 2
    out = at_edge | (tight & (surrounds | unseen))
    out[0] = False
    return np.asarray(dilated(out.take(labels), radius + 0.45)[pad:-pad, pad:-pad] & ~walls)


def _margins(walls: Mask, inside: Grid, outside: Mask, corridor: float) -> Mask:
    """What the network puts outside though no disc fits there, grown up to the walls."""
    margins = ~filled(inside > SURELY_OUT) & ~walls
    likely = (inside < 0.5) & ~walls
    for _ in range(round(corridor)):
        margins |= dilated(margins, 1) & likely
    # From close by, a corridor along the outer wall looks the same. But it is short, and leads nowhere out.
    labels, boxes = label_pieces(margins, 8)
    is_long = boxes[:, 2:4].max(axis=1) > min(walls.shape) / 3
    return np.asarray((is_long | (tally(labels, beside(outside), len(boxes)) > 0)).take(labels))


def _enlarged(mask: Mask, step: int, shape: tuple[int, ...]) -> Mask:
    return np.ascontiguousarray(mask.repeat(step, 0).repeat(step, 1)[: shape[0], : shape[1]])
