"""Laying each frame on the first, and seeing what has changed in it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazegraph.floor import Floor
from mazegraph.following.tracking import INVERSE, Tracker, Window
from mazegraph.geometry import Mask, Placement, Points, warped
from mazegraph.raster.grids import (
    Grid,
    Levels,
    bounds,
    dilated,
    eroded,
    halved,
    hull,
    moved,
    shut,
    square,
    stretched,
)
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.tones import grey

CORRIDOR, MOST_CELLS = 24, 160_000
"""Cells to a corridor on the grid that frames are compared on, and the cells that it should have at most."""
MARGIN = 1.5
"""In corridors: how much is watched round the maze."""
CHANGE = 0.3
"""The least change that counts, as a share of the contrast between walls and floor."""
LIGHT = 2.6
"""In corridors. A change of brightness over most of a window this wide is one of the light."""
DARK = 4
"""Levels added to every patch, so that the ratio of two black ones is 1."""
PATCHES = 5
"""To a corridor: the light is measured in patches of this size."""


@dataclass(frozen=True, eq=False)
class Shot:
    """One frame, and the same on the arena's grid."""

    frame: Levels
    view: Points
    """The homography from the first frame to this one."""
    pixels: Levels
    """In the light of the backdrop."""
    changed: Mask
    """Where it differs from the backdrop."""
    cleared: Mask
    """Of those cells, the ones that have become more like the floor."""
    intruding: Mask
    """The changes that reach in from beyond the maze, as a hand does."""


class Arena:
    """The part of the first frame that holds the maze, on a small grid."""

    def __init__(self, frame: Levels, floor: Floor) -> None:
        sizes = np.bincount(floor.pieces[floor.mask])
        main = floor.mask & (sizes >= sizes.max() / 10).take(floor.pieces, mode="clip")
        floor, (rows, columns) = replace(floor, mask=main), bounds(main)
        first, last = floor.placement.points([(rows.start, columns.start), (rows.stop, columns.stop)])
        first, last = np.clip(
            [first - MARGIN * floor.width, last + MARGIN * floor.width], 0, frame.shape[1::-1]
        )
        coarse = min(np.sqrt(np.prod(last - first) / MOST_CELLS), 3 * floor.width / CORRIDOR)
        step = float(max(1, floor.width / CORRIDOR, coarse))
        self.placement = Placement.resized(step, tuple(first.tolist()))
        self.shape = tuple(int(side / step) for side in (last - first)[::-1])
        self.corridor = floor.width / step
        self._patch = max(1, int(self.corridor / PATCHES))
        self.floor = self.on_grid(floor)
        self.inside = hull(self.floor)
        self._lit = np.flatnonzero(self._in_patches(self.inside.view(np.uint8)) > DARK)[::5]
        self._within = eroded(self.inside, self.corridor / 3)
        self._view, self._window = np.eye(3), Window(self.placement, self.shape)
        self._keep(frame)
        walls, ground = (self.backdrop[self.inside & part] for part in (~self.floor, self.floor))
        contrast = np.median(abs(walls - np.median(ground, axis=0)).max(axis=1)) if len(walls) else 0
        self._least = float(np.clip(CHANGE * contrast, 14, 22))
        self._wall_colour = np.median(walls, axis=0) if len(walls) else np.inf
        self.walls = ~self.floor & self._like_a_wall(self.backdrop)
        """Unlike all that is not floor, these leave out a robot that was read as a wall."""

    def on_grid(self, floor: Floor) -> Mask:
        return moved(floor.mask.view(np.uint8), floor.placement, self.placement, self.shape).view(bool)

    def is_reached_into(self, shot: Shot) -> bool:
        return bool((shot.intruding & self._within).any())

    def _like_a_wall(self, pixels: Levels) -> Mask:
        to_wall, to_floor = (abs(pixels - tone).max(axis=2) for tone in (self._wall_colour, self._plain))
        return np.asarray(to_wall <= to_floor / 2)

    def _keep(self, still: Levels) -> None:
        """Compare later frames with this one, which lies as the first did."""
        small = halved(still, self._window.halvings)
        self.backdrop = backdrop = self._window.laid(small, np.eye(3))
        self._tracker = Tracker(
            self._window, grey(small), self.corridor, dilated(self.inside, self.corridor / 2)
        )
        self._light, (self._low, self._high) = self._in_patches(backdrop), _range(backdrop)
        window, weights = square(3 * self.corridor).shape, self.floor.astype(np.float32)
        sums, counts = (cv2.blur(layer, window) for layer in (backdrop * weights[..., None], weights))
        self._plain = sums / (counts[..., None] + 1e-6)

    def shot(self, frame: Levels) -> Shot | None:
        """None if the maze is not seen in it."""
        small = halved(frame, self._window.halvings)
        if (view := self._tracker.view(grey(small), self._view)) is None:
            return None
        self._view, pixels = view, self._relit(self._window.laid(small, view))
        # Either picture may be a cell out, so each is held against the range of the other's neighbours.
        low, high = _range(pixels)
        pairs = (pixels, self._high), (self._low, pixels), (self.backdrop, high), (low, self.backdrop)
        excess = np.maximum.reduce([cv2.subtract(a, b) for a, b in pairs])
        changed = np.maximum.reduce(cv2.split(excess)) > self._least
        labels, boxes = label_pieces(shut(changed, square(self.corridor / 3)), 8)
        at_edge = ((boxes[:, :2] == 0) | (boxes[:, :2] + boxes[:, 2:4] == self.shape[::-1])).any(axis=1)
        reaching = at_edge & (boxes[:, 2:4].max(axis=1) > 1.5 * self.corridor)
        cleared, cells = changed.copy(), np.divmod(np.flatnonzero(changed), self.shape[1])
        now, then = (abs(p[cells] - self._plain[cells]).sum(axis=1) for p in (pixels, self.backdrop))
        cleared[cells] = now < then
        return Shot(frame, view, pixels, changed, cleared, reaching.take(labels))

    def still(self, shot: Shot, robot: Mask, shadow: Mask) -> Levels:
        """The whole frame as the first would show it, with the robot painted out. It becomes the backdrop."""
        size = shot.frame.shape[1::-1]
        whole = cv2.warpPerspective(shot.frame, shot.view, size, **INVERSE)
        # Round the robot, what has the walls' colour stays: the first reading may have taken it for a mark.
        laid = (robot | (shadow & ~self._like_a_wall(shot.pixels))) & eroded(self.floor, 1)
        around = dilated(shadow, self.corridor / 3) & self.floor & ~shadow
        laid, around, hole = (
            moved(cells.view(np.uint8), self.placement, Placement(), size[::-1])
            for cells in (laid, around, robot & ~laid)
        )
        if around.any():
            whole[laid > 0] = np.median(whole[around > 0], axis=0)
        # Where the robot covers a wall, the wall is carried on beneath it.
        still = np.asarray(cv2.inpaint(whole, hole, 2, cv2.INPAINT_NS), np.uint8)
        self._keep(still)
        return still

    def _relit(self, pixels: Levels) -> Levels:
        """In the backdrop's light: one gain for each colour, and one for each neighbourhood."""
        now, step = self._in_patches(pixels), self._patch
        ratios = self._light.reshape(-1, 3)[self._lit] / now.reshape(-1, 3)[self._lit]
        cast = np.median(ratios / ratios[:, 1:2], axis=0)
        levels = (128 + 64 * np.log2(self._light @ np.ones_like(cast) / (now @ cast))).clip(0, 255)
        usual = cv2.medianBlur(levels.astype(np.uint8), len(square(LIGHT * self.corridor / step)))
        gains = stretched(np.exp2(usual / np.float32(64) - 2)[..., None] * cast, self.shape)
        return np.asarray(cv2.multiply(pixels, gains, dtype=cv2.CV_8U), np.uint8)

    def _in_patches(self, pixels: Levels) -> Grid:
        shape = tuple(side // self._patch for side in self.shape)
        return np.asarray(stretched(halved(pixels, int(self._patch > 2)), shape) + np.float32(DARK))

    def cells(self, shot: Shot, points: Points) -> Points:
        """Rows and columns on the grid, of x, y in a shot's frame."""
        return self.placement.cells(warped(np.linalg.inv(shot.view), points))


def _range(pixels: Levels) -> tuple[Grid, Grid]:
    """The least and the greatest of each cell's neighbours."""
    return cv2.erode(pixels, square(3)), cv2.dilate(pixels, square(3))
