"""How the maze has moved since the first frame. A view is the homography from that frame to a later one."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np

from mazegraph.geometry import Mask, Placement, Points
from mazegraph.raster.grids import Grid, Levels, halved, square, stretched

AGREEING = 0.4
"""The share of the corners that must agree on how the maze has moved."""
CORRIDOR = 10
"""Corners are tracked on a grid of half the size, if a corridor still has so many cells there."""
INVERSE: dict[str, Any] = {
    "flags": cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
    "borderMode": cv2.BORDER_REPLICATE,
}


class Window(NamedTuple):
    """A grid on the first frame."""

    placement: Placement
    shape: tuple[int, ...]

    @property
    def halvings(self) -> int:
        """Frames are first averaged down to about the size of a cell, or thin walls would come and go."""
        return round(math.log2(self.placement.cell_length))

    def laid(self, small: Levels, view: Points) -> Levels:
        """A frame that has been halved so often, on this grid."""
        matrix = np.linalg.inv(Placement.resized(2**self.halvings).matrix) @ view @ self.placement.matrix
        return np.asarray(cv2.warpPerspective(small, matrix, self.shape[::-1], **INVERSE), np.uint8)

    def fitted(self, here: Grid, there: Grid, needed: float, slack: float) -> Points | None:
        """The homography of the first frame that takes so many points of the grid to their places."""
        shift, agreeing = cv2.findHomography(here, there, cv2.RANSAC, slack) if len(here) > 5 else (None, 0)
        if shift is None or np.sum(agreeing) < max(6, needed) or not 0.4 < np.linalg.det(shift) < 2.5:
            return None
        return np.asarray(self.placement.matrix @ shift @ np.linalg.inv(self.placement.matrix))


class Tracker:
    """It is given the grey of frames that were halved for the `window`, and watches the corners in `near`."""

    def __init__(self, window: Window, backdrop: Levels, corridor: float, near: Mask) -> None:
        self._window, self._backdrop = window, window.laid(backdrop, np.eye(3))
        self._halvings = int(corridor >= 2 * CORRIDOR)
        factor, fine = 2**self._halvings, window.placement
        corner = np.subtract(fine.first, (fine.cell_length - 1) / 2)
        self._coarse = Window(
            Placement.resized(factor * fine.cell_length, tuple(corner.tolist())),
            tuple(side // factor for side in window.shape),
        )
        self._corridor = corridor / factor
        self._relief = self._in_relief(backdrop, np.eye(3))
        watched = stretched(near.view(np.uint8), self._coarse.shape)
        self._corners = cv2.goodFeaturesToTrack(
            self._relief, 90, 0.03, self._corridor * 0.7, mask=watched, blockSize=5
        )

    def view(self, tones: Levels, last: Points) -> Points | None:
        """None if the maze is not seen."""
        view = self._tracked(tones, last)
        if view is None and (guess := self._matched(tones, last)) is not None:
            view = self._tracked(tones, guess)
        return view

    def _in_relief(self, tones: Levels, view: Points) -> Levels:
        """Each cell against its surroundings, which undoes the light."""
        laid = self._coarse.laid(halved(tones, self._halvings), view)
        return np.asarray(cv2.divide(laid, cv2.blur(laid, square(self._corridor).shape), scale=110), np.uint8)

    def _tracked(self, tones: Levels, guess: Points) -> Points | None:
        """The view, by where the backdrop's corners have moved to from a `guess` at it."""
        if self._corners is None:
            return None
        there, seen, errors = cv2.calcOpticalFlowPyrLK(
            self._relief,
            self._in_relief(tones, guess),
            self._corners,
            self._corners.copy(),
            winSize=(9, 9) if self._halvings else (13, 13),
            maxLevel=3 - self._halvings,
        )
        kept = ((seen > 0) & (errors < 25)).ravel()
        shift = self._coarse.fitted(
            self._corners[kept], there[kept], AGREEING * len(kept), 0.6**self._halvings
        )
        return None if shift is None else guess @ shift

    def _matched(self, tones: Levels, last: Points) -> Points | None:
        """A rough view from nothing, for when the camera has been knocked."""
        finder = cv2.ORB.create(1000, nlevels=3)
        (here, ours), (there, theirs) = (
            finder.detectAndCompute(laid, None) for laid in (self._backdrop, self._window.laid(tones, last))
        )
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, True).match(ours, theirs) if here and there else ()
        pairs = np.array([(here[m.queryIdx].pt, there[m.trainIdx].pt) for m in matches]).reshape(-1, 2, 2)
        shift = self._window.fitted(pairs[:, 0], pairs[:, 1], 12, 3)
        return None if shift is None else last @ shift
