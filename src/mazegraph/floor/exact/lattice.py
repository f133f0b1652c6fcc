"""Floors that are taken cell for cell: masks, and mazes whose corridors and walls are one pixel wide."""

import cv2
import numpy as np

from mazegraph.floor.model import Floor, Marker
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Levels, bounds, tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.tones import grey, is_crisp, sampled
from mazegraph.raster.widths import typical_width, widths

SAMPLE = 200
"""Cells along the side of the patch that is examined."""
BLOCKS = 0.06
"""The most of a lattice's floor, or wall, that lies in blocks of two by two cells."""
RING = 0.9
"""The outer wall covers at least this share of the maze's edge."""
VIVID = 60
"""The least spread between the red, green and blue of a pixel that has a colour."""
MOST_MARKERS, WIDEST_MARKER = 8, 3
"""Of the spots of colour that mark ends, in cells. Any other colour is a drawn route."""


def is_lattice(mask: Mask) -> bool:
    """Whether the corridors of `mask` are one cell wide.

    >>> is_lattice(np.eye(4, dtype=bool)), is_lattice(np.ones((4, 4), bool))
    (True, False)
    """
    stride = max(1, max(mask.shape) // SAMPLE) | 1
    first, second = np.s_[:-1:stride], np.s_[1::stride]
    corners = [mask[rows, columns] for rows in (first, second) for columns in (first, second)]
    blocks = np.count_nonzero(np.logical_and.reduce(corners))
    return bool(blocks <= BLOCKS * sum(map(np.count_nonzero, corners)) / 4)


def lattice_floor(pixels: Levels, placement: Placement, walls: str | None) -> Floor | None:
    """The floor of a picture, if it shows a lattice in two tones. Pixels of any third colour are floor."""
    sample = sampled(pixels)
    tones = _two_tones(sample)
    if not is_crisp(np.where(_coloured(sample, tones), grey(tones)[0, 0], grey(sample))):
        return None
    light = cv2.threshold(grey(pixels), grey(tones).mean(), 1, cv2.THRESH_BINARY)[1].view(bool)
    # Whatever differs from the corner lies within the margin, if there is one.
    box = bounds(~light if light[0, 0] else light)
    if min(light[box].shape, default=0) < 3 or not (is_lattice(light[box]) and is_lattice(~light[box])):
        return None
    mask = ~light if (walls or _wall_tone(light, box)) == "light" else light
    markers: tuple[Marker, ...] = ()
    if pixels.ndim == 3:
        mask |= (coloured := _coloured(pixels, tones))
        markers = colour_markers(pixels, coloured, placement, WIDEST_MARKER)
    outside = _margin(mask)
    mask = mask if outside is None else mask & ~outside
    return Floor(mask, 1, placement, lattice=True, outside=outside, markers=markers)


def block_floor(pixels: Levels, corner: Point, walls: str | None) -> Floor | None:
    """The same for a lattice that is enlarged by a whole factor, and has coloured blocks for its ends."""
    if pixels.ndim == 2:
        return None
    height, width = pixels.shape[:2]
    lines = (*pixels[height // 4 :: height // 4 + 1], *pixels.swapaxes(0, 1)[width // 4 :: width // 4 + 1])
    edges = [np.flatnonzero(np.diff(line, axis=0).any(axis=1)) + 1 for line in lines]
    side = int(np.gcd.reduce(np.concatenate([(height, width), *edges])))
    small = np.ascontiguousarray(pixels[::side, ::side])
    floor = lattice_floor(small, Placement.resized(side, corner), walls) if side > 1 else None
    return (
        floor if floor and floor.markers and (small.repeat(side, 0).repeat(side, 1) == pixels).all() else None
    )


def _two_tones(sample: Levels) -> Levels:
    """The two commonest colours that are not near each other in grey, as a picture of two pixels."""
    greys = grey(sample)
    counts = np.bincount(greys.ravel(), minlength=256)
    first = int(counts.argmax())
    counts[max(0, first - 16) : first + 17] = 0
    second = int(counts.argmax()) if counts.any() else first
    return np.array([[sample[greys == tone][0] for tone in (first, second)]])


def _coloured(pixels: Levels, tones: Levels) -> Mask:
    """Where a pixel is vivid, and unlike both `tones`."""
    if pixels.ndim == 2:
        return np.zeros(pixels.shape, bool)
    like = (cv2.inRange(pixels, tone - VIVID / 2, tone + VIVID / 2) for tone in tones[0].astype(float))
    other = np.asarray(cv2.bitwise_or(*like) == 0)
    other[other] = np.ptp(pixels[other], axis=1) >= VIVID
    return other


def colour_markers(pixels: Levels, coloured: Mask, placement: Placement, widest: float) -> tuple[Marker, ...]:
    """One for each piece that is `coloured`, and no more than `widest` cells across."""
    if not coloured.any():
        return ()
    labels, boxes = label_pieces(coloured, 8)
    spots = np.flatnonzero(boxes[:, 2:4].max(axis=1) <= widest)[1:]
    markers = []
    for spot in spots if len(spots) <= MOST_MARKERS else ():
        cells = np.argwhere(labels == spot)
        hue = cv2.cvtColor(
            np.median(pixels[tuple(cells.T)], axis=0).astype(np.uint8)[None, None], cv2.COLOR_RGB2HSV
        )[0, 0, 0]
        radius = boxes[spot, 2] / 2 * placement.cell_length
        markers.append(Marker(placement.point(cells.mean(axis=0)), radius, "colour", 2.0 * hue))
    return tuple(markers)


def _margin(mask: Mask) -> Mask | None:
    """The open ground round the maze: unlike any corridor, it holds blocks of two by two cells."""
    open_sides = [int(side.all()) for side in (mask[0], mask[-1], mask[:, 0], mask[:, -1])]
    corners = (mask[rows, columns] for rows in (np.s_[:2], np.s_[-2:]) for columns in (np.s_[:2], np.s_[-2:]))
    if not (any(open_sides) or any(corner.all() for corner in corners)):
        return None
    top, bottom, left, right = open_sides
    padded = np.pad(mask, ((top, bottom), (left, right)), "edge").view(np.uint8)
    block = np.ones((2, 2), np.uint8)
    blocks = cv2.dilate(cv2.erode(padded, block, anchor=(0, 0), borderValue=(0,)), block, anchor=(1, 1))
    labels, boxes = label_pieces(blocks.view(bool), 4)
    edge = np.pad(np.zeros(np.subtract(labels.shape, 2), bool), 1, constant_values=True)
    outside = (tally(labels, edge, len(boxes)) > 0)[labels]
    return np.ascontiguousarray(outside[top : top + mask.shape[0], left : left + mask.shape[1]])


def _wall_tone(light: Mask, box: tuple[slice, slice]) -> str:
    """The tone of the outer wall, which is a ring with openings or else the very edge of the picture."""
    corner, other = ("light", "dark") if light[0, 0] else ("dark", "light")
    margin = min(box[0].start, box[1].start)
    ring = _edge_share(light[box]) if other == "light" else 1 - _edge_share(light[box])
    if margin >= 2 or (margin == 1 and ring >= RING and other == "dark"):
        return other
    return corner if margin else "light" if _edge_share(light) > 0.5 else "dark"


def _edge_share(mask: Mask) -> float:
    return float(np.concatenate([mask[0], mask[-1], mask[1:-1, 0], mask[1:-1, -1]]).mean())


def mask_floor(mask: Mask, corner: Point = (0, 0), *, mapped: bool = False) -> Floor:
    """The floor that is True in `mask`, whose first cell lies at `corner`. `mapped` says it is a robot's map.

    >>> mask_floor(np.ones((3, 9), bool)).mask.shape
    (3, 9)
    """
    if mapped and mask.any():  # Most of a map may be unknown. One cell of wall round the rest is enough.
        rows, columns = known = bounds(mask, 1)
        mask, corner = np.ascontiguousarray(mask[known]), (corner[0] + columns.start, corner[1] + rows.start)
    if is_lattice(mask):
        return Floor(mask, 1, Placement(corner), lattice=True, mapped=mapped)
    return Floor(mask, typical_width(widths(mask)), Placement(corner), mapped=mapped)
