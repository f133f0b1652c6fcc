"""Finding a drawn line. The network knows parts of it by their shape, and their ink tells the rest."""

import cv2
import numpy as np

from mazegraph.floor.learned.channels import LINE, MARK, WALL
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.pen import Pen
from mazegraph.geometry import Placement, Point
from mazegraph.raster.grids import Grid, Levels, dilated, distance, resized, square
from mazegraph.raster.labelling import label_pieces

SHORTEST = 1.5
"""In pitches: the least length of a line."""
PITCH = 40
"""Cells. A maze with a larger pitch is reduced to this."""
FAINTEST, RIDGE = 0.07, 0.75
"""A stroke differs from the floor by the first share of the light. Its middle has the second of its peak."""
DISTINCT, HINTED = 6, 4
"""In standard deviations: how far apart the two inks must be; and the same at a glance, which blurs them."""
SAME_HUE = 0.93
"""The least cosine between two tints of one pen."""
BELIEVED = 0.2
"""The share of what has the pen's ink that the network must take for line rather than for wall."""


def shows_a_line(sight: Sight) -> bool:
    boxes = label_pieces(dilated(sight.chance(LINE) * sight.within > 0.25, sight.pitch / 8), 8)[1]
    return bool(boxes[1:, 2:4].max(initial=0) > SHORTEST * sight.pitch)


def hints_at_a_pen(sight: Sight) -> bool:
    """Whether one quick look shows a line in an ink of its own. The network takes many a wall for a line."""
    return shows_a_line(sight) and _pen_in(sight, sight.pixels, sight.placement, HINTED) is not None


def find_pen(sight: Sight, pixels: Levels, corner: Point) -> Pen | None:
    """The line in `sight`, a view of `pixels`; None unless its ink can be told from that of the walls."""
    zoom = min(1, PITCH / sight.pitch_in_pixels)
    small = resized(pixels, zoom)
    across, down = np.divide(pixels.shape[1::-1], small.shape[1::-1]).tolist()
    place = Placement((corner[0] + (across - 1) / 2, corner[1] + (down - 1) / 2), (across, down), 1 / zoom)
    return _pen_in(sight, small, place, DISTINCT)


def _pen_in(sight: Sight, small: Levels, place: Placement, least: float) -> Pen | None:
    pitch = sight.pitch_in_pixels / place.cell_length
    line, wall, mark = (sight.onto(sight.chance(c), place, small.shape) for c in (LINE, WALL, MARK))
    near = sight.onto(dilated(sight.within, sight.pitch).astype(np.float32), place, small.shape) > 0.5

    colours = np.atleast_3d(small).astype(np.float32)
    ground = _ground(colours, np.maximum(np.maximum(line, wall), mark), pitch)
    tints = (colours - ground) / (ground.max(axis=2, keepdims=True) + 20)
    strength = abs(tints).max(axis=2)
    peak = cv2.dilate(strength, square(3 + pitch / 20))
    ridges = near & (strength > FAINTEST) & (strength >= RIDGE * peak)
    blurs = [np.atleast_3d(cv2.GaussianBlur(tints, (0, 0), sigma))[ridges] for sigma in (1, 2)]
    inks = np.column_stack([peak[ridges], tints[ridges] * (peak / strength.clip(1e-6))[ridges, None], *blurs])
    if (odds := _odds(inks, line[ridges], wall[ridges], least)) is None:
        return None

    # Ink of a third colour is nearer to the pen's than to the walls', but it may be a wall.
    hues = np.atleast_3d(cv2.GaussianBlur(tints, (0, 0), 1))[ridges]
    hues /= np.linalg.norm(hues, axis=1, keepdims=True)
    odds[hues @ np.median(hues[odds > 0], axis=0) < SAME_HUE] = 0
    if not (odds > 0).any():
        return None
    penned, walled = np.zeros((2, *ridges.shape), bool)
    usual = np.median(peak[ridges][odds > 0])
    # What is much fainter than the pen is a stain, or the other side of the page.
    penned[ridges], walled[ridges] = (odds > 0) & (peak[ridges] > usual / 2), odds <= 0
    # The blurred edge of a wall is pale too, but it runs along beside that wall and leads nowhere.
    walled = _without_crumbs(walled, 0.15 * pitch)
    from_wall = distance(~walled)
    penned = _without_crumbs(penned & (from_wall > 1.5), 0.25 * pitch)
    from_pen = distance(~penned)
    smear = (from_pen < 2.5 + pitch / 20) & (from_pen < from_wall) & (from_wall > 1.5)
    return Pen(place, penned, smear, ground.reshape(small.shape).clip(0, 255).astype(np.uint8))


def _ground(colours: Grid, covered: Grid, pitch: float) -> Grid:
    """The floor's colour at each cell, from the cells near it that nothing covers."""
    bare = (cv2.dilate(covered, square(3)) < 0.2)[..., None] + np.float32(1e-4)

    def near(layer: Grid) -> Grid:
        """A highlighter fills the corridor, so the wider window counts where the narrow one finds nothing."""
        narrow, wide = (
            cv2.blur(layer.astype(np.float32), square(side).shape) for side in (pitch / 2, 3 * pitch)
        )
        return np.atleast_3d(narrow + wide / 100)

    total, weight = near(colours * bare), near(bare)
    # A stroke that the network missed would darken the mean, but not the median.
    mended = np.where(bare > 0.5, colours, total / weight).astype(np.uint8)
    return np.atleast_3d(cv2.medianBlur(mended, len(square(max(3, pitch / 2))))).astype(np.float32)


def _odds(inks: Grid, line: Grid, wall: Grid, least: float) -> Grid | None:
    """The log odds that each of `inks` is the pen's, by Fisher's discriminant, taught by the network."""
    weights, seen = np.array([line, wall * (1 - line)]) ** 2, np.maximum(line, wall) > 0.3
    for _ in range(4):
        if weights.sum(axis=1).min() < 10:
            return None
        # Most cells are bare floor, and weigh next to nothing.
        classes = [(inks[weight > 1e-4], weight[weight > 1e-4]) for weight in weights]
        means = [np.average(own, axis=0, weights=weight) for own, weight in classes]
        spread = sum(np.cov(own.T, aweights=weight) for own, weight in classes) / 2
        towards = np.linalg.solve(spread + 0.02**2 * np.eye(inks.shape[1]), means[0] - means[1])
        odds = (inks - (means[0] + means[1]) / 2) @ towards
        odds += np.log((line + 0.05) / (wall + 0.05))
        weights = np.array([odds > 0, odds <= 0]) * seen
    apart, mine = (means[0] - means[1]) @ towards, odds > 0
    believed = line[mine].sum() > BELIEVED * (line + wall)[mine].sum()
    return np.asarray(odds) if apart > least**2 and believed else None


def _without_crumbs(strokes: Grid, least: float) -> Grid:
    labels, boxes = label_pieces(dilated(strokes, 1), 8)
    return np.asarray(strokes & (boxes[:, 2:4].max(axis=1) > least + 2)[labels])
