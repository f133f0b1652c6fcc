"""From what the network sees to a floor."""

import os

import cv2
import numpy as np

from mazegraph.floor.ink.gaps import hairlines
from mazegraph.floor.ink.tidy import without_nooks
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.model import Floor
from mazegraph.floor.outside.footprint import footprint
from mazegraph.floor.outside.rolling import without_pockets
from mazegraph.raster.grids import grown, square, tally
from mazegraph.raster.labelling import pieces
from mazegraph.raster.widths import gap_widths, usual

LOW = float(os.environ.get("LOW", 0.35))


def floor_seen(sight: Sight) -> Floor:
    pitch = float(np.median(sight.pitches[sight.inside > 0.5 * sight.inside.max()]))
    level = LOW
    labels, boxes = pieces(sight.wall > level, 8)
    near = grown(cv2.blur(sight.inside, square(pitch / 2).shape) > 0.5, pitch / 3)
    walls = (tally(labels, near & (sight.wall > 0.6), len(boxes)) > 0)[labels] & grown(near, pitch)
    corridor = usual(gap_widths(~walls, near))
    ink = np.interp(sight.wall, (0, level, 1), (0, 128, 255)).astype(np.uint8)
    inside = footprint(walls, corridor)
    walls |= (closed := hairlines(~walls, corridor, crisp=False))
    ink[closed] = 255
    ground = without_nooks(inside & ~walls, corridor)
    mask = without_pockets(ground, ~inside, corridor)
    return Floor(mask, corridor, sight.placement, outside=~inside | (ground & ~mask), ink=ink)
