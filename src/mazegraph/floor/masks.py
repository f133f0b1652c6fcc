"""The mask of any picture, maze or not, for its graph alone."""

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.floor.cutting import EVEN
from mazegraph.floor.hints import with_hints
from mazegraph.floor.model import Floor
from mazegraph.floor.reader import UNCLEAR, Reader
from mazegraph.geometry import Mask, Placement
from mazegraph.picture import Picture
from mazegraph.raster.grids import Levels, dilated, rim
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.tones import grey, is_crisp
from mazegraph.request import Hints

LINED = 0.6
"""In a maze this share of the walls' outline faces its floor. Most of a road map's faces the outside."""
LINES = 0.3
"""Dark lines cover less than this share of a picture."""


def mask_of(picture: Picture, hints: Hints | None = None) -> tuple[Mask, Placement]:
    """What is floor, road or vessel in `picture`, and where that mask lies in it.

    That is a maze's floor; or else the light part, unless the dark part is a network of lines.

    >>> mask_of(Picture(np.uint8([[0, 255, 0]])))[0].tolist()
    [[False, True, False]]
    """
    reader = Reader(picture, hints)
    pixels, corner, walls = with_hints(picture.pixels, hints or Hints())
    exact = reader.exact.floor(())
    if exact is not None and (exact.mapped or picture.board is not None or pixels.dtype == bool):
        return exact.mask, exact.placement
    tones = grey(pixels)
    level = cv2.threshold(tones, 0, 1, cv2.THRESH_OTSU)[0] if np.ptp(tones) else 127
    light = np.asarray(tones > level)
    # White on black is how masks are saved.
    if not (is_crisp(pixels) and (walls is not None or light.mean() <= 0.5)):
        floor, chance = reader.likeliest
        if chance >= UNCLEAR and reader.shows_a_maze and _is_maze(floor):
            return floor.mask, floor.placement
    dark_floor = walls == "light" or (walls is None and _is_network(~light))
    return ~light if dark_floor else light, Placement(corner)


def mask_of_stack(volume: Levels, hints: Hints) -> Mask:
    """What is vessel in a volume: the part of it, light or dark, that there is less of."""
    if hints.crop or hints.floor or hints.wall_colour:
        raise MazeError("a stack takes no hint but --threshold and --walls; or choose a slice with --page")
    level = hints.threshold
    if level is None:
        level = cv2.threshold(volume.reshape(len(volume), -1), 0, 1, cv2.THRESH_OTSU)[0]
    light = np.asarray(volume > level)
    return ~light if hints.walls == "light" or (hints.walls is None and light.mean() > 0.5) else light


def _is_maze(floor: Floor) -> bool:
    if floor.chance is None:
        return True
    outline = rim(floor.chance >= EVEN)
    return bool(np.count_nonzero(outline & dilated(floor.mask, 2)) >= LINED * np.count_nonzero(outline))


def _is_network(dark: Mask) -> bool:
    """Whether it is thin lines that hang together, and not obstacles or the wall of a room."""
    areas = label_pieces(dark, 8)[1][:, cv2.CC_STAT_AREA]
    edge = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]])
    spread = np.ptp(np.argwhere(dark), axis=0).max() > min(dark.shape) / 2 if dark.any() else False
    return bool(spread and dark.mean() < LINES and areas.max() > areas.sum() / 2 and edge.mean() < 0.5)
