"""Telling the maze from the ground round it. A route may not use the outside, whatever the maze's shape."""

import cv2
import numpy as np

from mazegraph.floor.outside.rolling import FEW_DOORS, LEAST_MAZE, outline_of, rolled, without_pockets
from mazegraph.geometry import Mask
from mazegraph.raster.grids import dilated, from_edge, hull, rim, tally
from mazegraph.raster.labelling import label_pieces

COARSE_CORRIDOR = 5
"""Cells across a corridor on the grid that the outline is found on."""
WIDER_DISCS = ((2.0, 1.8), (6.0, 1.3))
"""Radii, in corridors, that span wide openings and the halls behind them; and for each,
how many times wider than its ways in the mouth of a doorway may be."""
DEEP = 4
"""A bay whose area is this many times the square of its mouth is a passage."""
SURROUNDS = 0.85
"""Open ground whose hull holds this share of the corridors that it meets is a margin within a frame."""
SECOND_MAZE = 0.3
"""A separate cluster of walls is a maze too if it has this share of the largest one's outlines."""
CUT_CORRIDORS = 4
"""Where this many corridors run off one side of the picture, the maze was cropped and that side is closed."""


def footprint(walls: Mask, corridor: float) -> Mask:
    """The area that the maze covers, with its outer wall. `corridor` is in cells.

    >>> from mazegraph.synthetic import generate
    >>> puzzle = generate(outline="horseshoe")
    >>> inside = footprint(puzzle.pixels[..., 0] < 128, 12)
    >>> bool(inside[puzzle.floor].mean() > 0.99 and inside[puzzle.rooms < 0].mean() < 0.15)
    True
    """
    step = max(1, min(int(corridor / COARSE_CORRIDOR), *walls.shape))
    pooled = cv2.dilate(walls.view(np.uint8), np.ones((step, step), np.uint8), anchor=(0, 0))[::step, ::step]
    coarse = np.ascontiguousarray(pooled).view(bool)
    inside, near_wall = (
        np.repeat(np.repeat(mask, step, 0), step, 1)[: walls.shape[0], : walls.shape[1]]
        for mask in (_outline(coarse, corridor / step), coarse)
    )
    # The outside creeps up to the outer wall, so that no sliver of floor is left along it.
    outside, slivers = np.pad(~inside & ~walls, 1, constant_values=True), np.pad(near_wall & ~walls, 1)
    for _ in range(2 * (step - 1)):
        outside |= dilated(outside, 1) & slivers
    return np.asarray(inside & ~outside[1:-1, 1:-1])


def _outline(walls: Mask, corridor: float) -> Mask:
    if not walls.any():
        return np.ones_like(walls)
    pad = int(min(WIDER_DISCS[-1][0] * corridor, max(walls.shape) / 2) + corridor) + 4
    tight = outline_of(np.pad(_closed_where_cropped(walls, corridor), pad - 1), corridor)
    corridors = without_pockets(~tight.walls & ~tight.open_ground, tight.open_ground, corridor)
    margins = _margins(tight.open_ground & ~tight.outside, corridors, corridor)
    outside = tight.outside | margins
    floor = without_pockets(~tight.walls & ~outside, outside, corridor)
    for size, flare in WIDER_DISCS:
        radius = min(size * corridor, pad - 3)
        bays = outside & ~margins & ~rolled(from_edge(tight.room > radius), radius)
        halls = _halls(bays, outside, floor, flare)
        outside &= ~halls | _margins(halls, corridors, corridor)
    return _mazes(~outside, tight.walls, corridors)[pad:-pad, pad:-pad]


def _margins(grounds: Mask, corridors: Mask, corridor: float) -> Mask:
    """Those pieces of open ground that go round the corridors and meet them only at a few doors."""
    margins = np.zeros_like(grounds)
    if not grounds.any():
        return margins
    labels, boxes = label_pieces(grounds, 4)
    least = max(np.count_nonzero(corridors) / 2, LEAST_MAZE * corridor**2)
    for label in np.flatnonzero(boxes[:, cv2.CC_STAT_WIDTH] * boxes[:, cv2.CC_STAT_HEIGHT] >= least):
        ground = labels == label
        doors = corridors & dilated(ground, 1)
        parts, sizes = label_pieces(corridors, 4)
        entered = (tally(parts, doors, len(sizes)) > 0)[parts]
        surrounds = np.count_nonzero(entered & hull(ground)) >= max(
            least, SURROUNDS * np.count_nonzero(entered)
        )
        if surrounds and np.count_nonzero(doors) <= FEW_DOORS * np.count_nonzero(rim(ground)) / 2:
            margins |= ground
    return margins


def _halls(bays: Mask, outside: Mask, floor: Mask, flare: float) -> Mask:
    """Bays that belong to the maze: deep ones, and doorways."""
    labels, boxes = label_pieces(bays, 4)
    mouths, doors = (tally(labels, dilated(side, 1), len(boxes)) for side in (outside & ~bays, floor))
    deep = (doors > 0) & (boxes[:, cv2.CC_STAT_AREA] > DEEP * mouths**2)
    return np.asarray(((mouths < flare * doors) | deep).take(labels))


def _mazes(covered: Mask, walls: Mask, corridors: Mask) -> Mask:
    """Without the captions, pictures and clutter that stand apart."""
    labels, boxes = label_pieces(covered, 8)
    outlines = tally(labels, walls & dilated(corridors, 1), len(boxes))
    return np.asarray((outlines >= SECOND_MAZE * outlines.max()).take(labels)) if outlines.any() else covered


def _closed_where_cropped(walls: Mask, corridor: float) -> Mask:
    """One cell larger all round, and walled along each side that cuts through the maze."""
    closed = np.pad(walls, 1)
    labels, boxes = label_pieces(~walls, 4)
    # Where a wavy outer wall touches the edge, what lies between is too small to be a corridor.
    is_corridor = boxes[:, cv2.CC_STAT_AREA] > 3 * corridor**2
    strokes, sizes = label_pieces(walls, 8)
    is_wall = sizes[:, 2:4].max(axis=1) > 3 * corridor
    for side in np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]:
        cuts = is_wall[strokes[side][:-1]] & is_corridor[labels[side][1:]]
        if np.count_nonzero(cuts) >= CUT_CORRIDORS:
            closed[side] = True
    return closed
