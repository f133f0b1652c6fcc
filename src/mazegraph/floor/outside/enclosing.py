"""Parting a floor into the maze and the ground outside it."""

from dataclasses import replace

import cv2
import numpy as np

from mazegraph.floor.model import Floor, Marker
from mazegraph.floor.outside.rolling import without_pockets
from mazegraph.floor.tidy import without_nooks
from mazegraph.geometry import Mask
from mazegraph.raster.grids import tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import sample


def trimmed(inside: Mask, walls: Mask, beyond: Mask) -> Mask:
    """A footprint without the ground that the network sees `beyond` the maze.

    A patch counts if it leads outside, or goes round much of the maze as a margin within a frame does.
    Any other is a corridor along the outer wall, which from close by looks the same.
    """
    labels, boxes = label_pieces(beyond & ~walls, 4)
    leads_out = tally(labels, ~inside, len(boxes)) > 0
    goes_round = (boxes[:, 2:4] > np.divide(cv2.boundingRect(inside.view(np.uint8))[2:], 2)).all(axis=1)
    return np.asarray(inside & ~(leads_out | goes_round)[labels])


def enclosed(floor: Floor, inside: Mask, narrow: float) -> Floor:
    """`floor`, which is all that is not wall, within a footprint. `narrow` is a narrow corridor's width."""
    ground = without_nooks(inside & floor.mask, narrow)
    mask = without_pockets(ground, ~inside, floor.corridor)

    def placed(marker: Marker) -> Marker:
        beyond = marker.kind == "dot" and not sample(inside, floor.placement.cells(marker.at))
        return replace(marker, kind="sign") if beyond else marker

    return replace(
        floor, mask=mask, outside=~inside | (ground & ~mask), markers=tuple(map(placed, floor.markers))
    )
