"""Somebody's line on a maze. The network knows parts of it by their shape, and their ink tells the rest."""

from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.view import View
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, dilated, distance, square
from mazegraph.raster.labelling import label_pieces

SHORTEST = 1.5
"""In rooms: the least length of a line."""
FAINTEST = 0.07
"""A stroke differs from the floor by at least this share of the light."""
DISTINCT = 5.5
"""In standard deviations: how far apart the pen's ink and the walls' must be."""
SAME_HUE = 0.93
"""The least cosine between two tints of one pen."""
BELIEVED = 0.2
"""The share of what has the pen's ink that the network must take for line rather than for wall."""


class Pen(NamedTuple):
    """On the cells of a view."""

    line: Mask
    smear: Mask
    """The line with its blurred edges, but no wall."""


def pen_in(view: View) -> Pen | None:
    """The line, if there is one and its ink can be told from that of the walls."""
    look, pitch = view.look, view.pitch
    if look is None or not _without_crumbs(view.region & (look.line > 0.25), SHORTEST * pitch).any():
        return None
    colours = np.atleast_3d(view.pixels).astype(np.float32)
    ground = _ground(colours, np.maximum.reduce([look.line, look.wall, look.mark]), pitch)
    tints = (colours - ground) / (np.maximum.reduce(cv2.split(ground))[..., None] + 20)
    strength = np.maximum.reduce(cv2.split(abs(tints)))
    peak = cv2.dilate(strength, square(3 + pitch / 20))
    ridges = dilated(view.region, pitch) & (strength > FAINTEST) & (strength >= 0.75 * peak)
    hues, blurred = (np.atleast_3d(cv2.GaussianBlur(tints, (0, 0), sigma))[ridges] for sigma in (1, 2))
    inks = np.column_stack(
        [peak[ridges], tints[ridges] * (peak[ridges] / strength[ridges])[:, None], hues, blurred]
    )
    if (odds := _odds(inks, look.line[ridges], look.wall[ridges])) is None:
        return None

    # Ink of a third colour is nearer to the pen's than to the walls', but it may be a wall.
    hues /= np.linalg.norm(hues, axis=1, keepdims=True) + 1e-9
    mine = (odds > 0) & (hues @ np.median(hues[odds > 0], axis=0) >= SAME_HUE)
    if not mine.any():
        return None
    penned, walled = np.zeros((2, *ridges.shape), bool)
    # What is much fainter than the pen is a stain, or the other side of the page.
    penned[ridges], walled[ridges] = mine & (peak[ridges] > np.median(peak[ridges][mine]) / 2), ~mine
    # The blurred edge of a wall is pale too, but it runs along beside that wall and leads nowhere.
    from_wall = distance(~_without_crumbs(walled, 0.15 * pitch))
    penned = _without_crumbs(penned & (from_wall > 1.5), 0.25 * pitch)
    from_pen = distance(~penned)
    return Pen(penned, (from_pen < 2.5 + pitch / 20) & (from_pen < from_wall) & (from_wall > 1.5))


def _ground(colours: Grid, covered: Grid, pitch: float) -> Grid:
    """The floor's colour at each cell, from the cells near it that nothing covers."""
    bare = (cv2.dilate(covered, square(3)) < 0.2)[..., None] + np.float32(1e-4)

    def near(layer: Grid) -> Grid:
        """A highlighter fills the corridor, so the wider window counts where the narrow one finds nothing."""
        narrow, wide = (cv2.blur(layer, square(side).shape) for side in (pitch / 2, 3 * pitch))
        return np.atleast_3d(narrow + wide / 100)

    # A stroke that the network missed would darken the mean, but not the median.
    mended = np.where(bare > 0.5, colours, near(colours * bare) / near(bare)).astype(np.uint8)
    return np.atleast_3d(cv2.medianBlur(mended, len(square(max(3, pitch / 2))))).astype(np.float32)


def _odds(inks: Grid, line: Grid, wall: Grid) -> Grid | None:
    """The log odds that each of `inks` is the pen's, by Fisher's discriminant, taught by the network."""
    weights, seen = np.array([line, wall * (1 - line)]) ** 2, np.maximum(line, wall) > 0.3
    for _ in range(4):
        if weights.sum(axis=1).min() < 10:
            return None
        classes = [(inks[weight > 1e-4], weight[weight > 1e-4]) for weight in weights]
        means = [np.average(own, axis=0, weights=weight) for own, weight in classes]
        spread = sum(np.cov(own.T, aweights=weight) for own, weight in classes) / 2
        towards = np.linalg.solve(spread + 0.02**2 * np.eye(inks.shape[1]), means[0] - means[1])
        odds = (inks - (means[0] + means[1]) / 2) @ towards + np.log((line + 0.05) / (wall + 0.05))
        weights = np.array([odds > 0, odds <= 0]) * seen
    believed = line[odds > 0].sum() > BELIEVED * (line + wall)[odds > 0].sum()
    return np.asarray(odds) if (means[0] - means[1]) @ towards > DISTINCT**2 and believed else None


def _without_crumbs(strokes: Mask, least: float) -> Mask:
    labels, boxes = label_pieces(dilated(strokes, 1), 8)
    return np.asarray(strokes & (boxes[:, 2:4].max(axis=1) > least + 2).take(labels))
