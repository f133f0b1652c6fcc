"""A small record of a maze, by which it is known again at any size, turned or mirrored."""

import zlib

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.batch.duplicates import CORRIDOR, MIDDLE, SIDE, WALL, Likeness
from mazegraph.floor import Floor
from mazegraph.geometry import Mask
from mazegraph.graph import Network
from mazegraph.raster.grids import rim
from mazegraph.raster.labelling import unite

HARMONICS, RIPPLES = np.arange(1, 7), np.arange(4)
"""How often the patterns that make a signature repeat: round the maze, and from its middle outwards."""


def likeness_of(network: Network) -> Likeness:
    """The record of the maze whose graph this is."""
    floor = network.skeleton.floor
    moments = cv2.moments(floor.mask.view(np.uint8))
    area = moments["m00"] or 1
    x, y = moments["m10"] / area, moments["m01"] / area
    radius = float(np.sqrt((moments["mu20"] + moments["mu02"]) / area)) or 1
    places = (floor.placement.cells(network.positions) - (y, x)) @ (1j, 1) / radius
    piece = unite(network.ends, len(places))[0][network.ends[:, 0]]
    whole = np.bincount(piece, network.lengths, 1).max() / (network.lengths.sum() or 1)
    zoom = CORRIDOR / floor.corridor
    portrait = zlib.compress(np.packbits(_portrait(floor, x, y, zoom)).tobytes())
    return Likeness(_signature(places, network.degrees), network.loops, float(whole), radius * zoom, portrait)


def _signature(places: NDArray[np.complex128], degrees: NDArray[np.int64]) -> NDArray[np.complex64]:
    """A node counts by its edges less two. So a stray whisker cancels, and a crossroads is two junctions."""
    reach = np.abs(places)
    outwards = np.cos(np.outer(RIPPLES, reach) * np.pi) * np.minimum(reach, 1) * (degrees - 2)
    moments = outwards @ np.exp(1j * np.outer(np.angle(places), HARMONICS))
    return np.asarray(moments / (np.linalg.norm(moments) or 1), np.complex64)


def _portrait(floor: Floor, x: float, y: float, zoom: float) -> Mask:
    """The faces of the walls. Where the floor ends in an opening differs from one reading to the next."""
    reach = int(MIDDLE / zoom) + 3
    left, top = max(0, int(x) - reach), max(0, int(y) - reach)
    part = np.s_[top : int(y) + reach, left : int(x) + reach]
    faces = rim(~floor.mask[part])
    walls = (faces if floor.outside is None else faces & ~floor.outside[part]) * np.uint8(255)
    if zoom < 1:  # Each wall must still be a pixel wide.
        walls = np.asarray(cv2.GaussianBlur(walls, (0, 0), 0.4 / zoom), np.uint8)
    move = np.array([[zoom, 0, MIDDLE - zoom * (x - left)], [0, zoom, MIDDLE - zoom * (y - top)]])
    return np.asarray(cv2.warpAffine(walls, move, (SIDE, SIDE)) > WALL * min(1, zoom))
