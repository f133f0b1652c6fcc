"""From what the network sees to a floor, and how far it agrees with any floor."""

from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.gaps import hairlines
from mazegraph.floor.learned.channels import MARK
from mazegraph.floor.learned.marks import markers_seen
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.model import Floor, apart
from mazegraph.floor.outside.enclosing import enclosed, trimmed
from mazegraph.floor.outside.footprint import footprint
from mazegraph.floor.spots import find_spots
from mazegraph.geometry import Mask
from mazegraph.raster.grids import dilated, distance, eroded, filled, square, tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.widths import gap_widths, typical_width, up_to

WALL = (0.45, 0.6)
"""A wall is where its chance is over the first, in pieces that somewhere pass the second."""
SURE_WALL = 0.8
GLIMPSED = (0.3, 0.2)
"""The lower finds fainter walls, but may also cover an end, and then shows nothing near it."""
INK = ((0, 0.15, 0.25, WALL[0], 1), (0, 44, 88, 128, 255))
"""Chances of wall, and the ink that stands for each in the doubts."""
WIDEST = 1.5
"""In pitches. A wider gap is a hall or a margin, and says nothing of the corridors."""
HEART, INSIDE = 0.4, 0.9
"""Chances of being in the maze: likely enough to walk on, and so sure that the walls have no say."""


class Support(NamedTuple):
    """The mean chance that the network gives to the middles of a floor's walls, and of its corridors."""

    walls: float
    corridors: float

    def reaches(self, least: tuple[float, float]) -> bool:
        return self.walls >= least[0] and self.corridors >= least[1]


def floor_seen(sight: Sight) -> Floor:
    labels, boxes = label_pieces(sight.wall > WALL[0], 8)
    near = dilated(filled(cv2.blur(sight.inside, square(sight.pitch / 2).shape) > 0.5), sight.pitch / 3)
    walls = (tally(labels, near & (sight.wall > WALL[1]), len(boxes)) > 0)[labels] & dilated(
        near, sight.pitch
    )
    gaps = gap_widths(~walls, near)
    corridor = typical_width(gaps)
    if corridor > WIDEST * sight.pitch:
        corridor = typical_width(gaps := up_to(gaps, WIDEST * sight.pitch))
    narrow = typical_width(gaps, 0.15)
    inside = footprint(walls, corridor) | eroded(sight.inside > INSIDE, sight.pitch / 4)
    inside = trimmed(inside, walls, ~sight.within)
    ink = np.interp(sight.wall, *INK).astype(np.uint8)
    ink[closed := hairlines(~walls, narrow, crisp=True)] = 255
    # The network runs marks that touch together, but a rare colour tells one from its neighbours.
    wall = max(1, sight.pitch - corridor)
    found = find_spots(sight.pixels, inside & ~walls, inside, near, corridor, wall, sight.placement)
    spots = [spot.marker for spot in found if sight.chance(MARK)[spot.box][spot.covered].mean() > 0.5]
    floor = Floor(
        ~(walls | closed),
        corridor,
        sight.placement,
        ink=ink,
        markers=(*spots, *apart(markers_seen(sight), spots)),
        heart=Floor(filled(sight.inside > HEART), sight.pitch, sight.placement),
        reader="learned",
    )
    return enclosed(floor, inside, narrow)


def second_opinion(sight: Sight, *, sure: bool = False) -> Floor:
    """All that the network takes for neither wall nor outside, to test another reading's route against."""
    return Floor(
        (sight.wall < (SURE_WALL if sure else WALL[1])) & dilated(sight.within, sight.pitch / 2),
        sight.pitch,
        sight.placement,
    )


def glimpses(sight: Sight) -> tuple[Floor, ...]:
    """Floors with every wall that any one view half saw, and that the average may have lost."""
    most = sight.wall if sight.most is None else sight.most
    return tuple(Floor(most < chance, sight.pitch, sight.placement) for chance in GLIMPSED)


def support(sight: Sight, floor: Floor) -> Support:
    """Over the part of `floor` that is in sight."""
    mask, ground = (_in_sight(sight, floor, part) for part in (floor.mask, floor.ground))
    corridor, chances = floor.corridor * floor.placement.cell_length / sight.placement.cell_length, []
    for part, within in (~ground, dilated(mask, corridor / 2 + 1)), (mask, mask):
        depth = distance(part).clip(max=corridor / 3)
        middles = part & within & (depth >= cv2.dilate(depth, square(3)))
        chances.append(float(sight.wall[middles].mean()) if middles.any() else 0.5)
    return Support(chances[0], 1 - chances[1])


def _in_sight(sight: Sight, floor: Floor, open_: Mask) -> Mask:
    """Some open cells of the floor on the grid of the sight."""
    matrix, flags = (
        np.linalg.inv(floor.placement.matrix) @ sight.placement.matrix,
        cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
    )
    levels = cv2.warpPerspective(
        open_ * np.uint8(255), matrix, sight.wall.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(levels > 170)
