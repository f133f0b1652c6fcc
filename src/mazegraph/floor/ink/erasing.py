"""The ink that the network knows for no wall: marks, and clutter outside the maze."""

import cv2
import numpy as np

from mazegraph.floor.ink.closeup import Closeup
from mazegraph.floor.learned.marks import marked
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.spots import usual_colour
from mazegraph.geometry import Mask
from mazegraph.raster.grids import dilated, line, tally
from mazegraph.raster.labelling import label_pieces

WALL, CLUTTER = 0.4, 0.1
"""Ink goes only if its chance of wall is below the first. Below the second, it is no part of the maze."""
LOOSE = 0.6
"""A piece of ink with this share marked goes whole."""
THICK = 0.76
"""Ink of this share of the walls' width may be a wall. A figure's outline is thinner."""
OWN_COLOUR = 0.3
"""Ink that differs from the walls' colour by this share of their contrast has a colour of its own."""


def marked_ink(
    closeup: Closeup, drawn: Mask, sight: Sight, coloured: Mask, pitch: float, wall: float
) -> Mask:
    """The cells to clear, faint ink included.

    The `coloured` spots are cleared already. The network may lose a wall by one, so only its outline goes.
    """
    clear = sight.wall < WALL
    marks, clutter = (
        sight.onto((seen & clear).astype(np.float32), closeup.placement, drawn.shape) > 0.5
        for seen in (dilated(marked(sight), 1.5), sight.inside < CLUTTER)
    )
    if coloured.any():
        thick = cv2.morphologyEx(drawn.view(np.uint8), cv2.MORPH_OPEN, np.ones((round(THICK * wall),) * 2))
        marks &= ~(dilated(coloured, pitch / 2) & (coloured | dilated(thick.view(bool), 1.5)))
    labels, boxes = label_pieces(drawn, 8)
    loose = (tally(labels, marks | clutter, len(boxes)) > LOOSE * boxes[:, cv2.CC_STAT_AREA])[labels]
    if (marks & drawn & ~loose).any():
        marks &= ~_walls(closeup, drawn, marks & drawn, pitch)
    return np.asarray(loose | marks)


def _walls(closeup: Closeup, drawn: Mask, marks: Mask, pitch: float) -> Mask:
    """Ink of the walls' colour that runs on for a cell. The network can lose a wall that a mark touches."""
    wall, ground = (usual_colour(closeup.pixels, part) for part in (drawn & ~marks, closeup.region & ~drawn))
    colours, fading = np.atleast_3d(closeup.pixels)[marks] - wall, np.atleast_1d(ground - wall)
    # A thin wall is paler than a thick one.
    paler = (colours @ fading / max(1, fading @ fading)).clip(0, 1)
    unlike = abs(colours - paler[:, None] * fading).max(axis=1) > OWN_COLOUR * abs(fading).max()
    alike = drawn.copy()
    alike[marks] = ~unlike
    kept, wider = np.zeros_like(drawn), dilated(alike, 1).view(np.uint8)
    for angle in np.linspace(0, np.pi, 12, endpoint=False):
        kept |= cv2.morphologyEx(wider, cv2.MORPH_OPEN, line(angle, pitch + 4)).view(bool)
    return np.asarray(kept & alike)
