"""Spots of a colour that the rest of the maze lacks. They mark ends, and are no walls."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.model import Marker
from mazegraph.geometry import Mask, Placement
from mazegraph.raster.grids import Box, Grid, Levels, dilated, distance, filled
from mazegraph.raster.labelling import label_pieces

VIVID = (90, 36)
"""The least saturation, and the least spread between the channels, of 255."""
NEUTRAL = 130
"""Floor less saturated than this is taken as white under coloured light."""
HUE_SPREAD = 20
"""Degrees either way within which two hues are one colour."""
RARE = 0.04
"""The most of the maze that a marker's colour covers, unless that is under two square corridors."""
SMALLEST, LARGEST = 0.12, 5.0
"""The width of a marker: at least so many corridors, and at most so many corridors and walls."""
SOLID = (0.3, 0.5)
"""The share of its box that a marker fills: a small one, and one as large as a tangle of coloured walls."""
OWN = 0.4
"""The least share of a marker's colour that lies in spots."""
MOST = 8
"""More spots than this are decoration."""


class Spot(NamedTuple):
    """A marker, and the cells that it covers within a box that leaves room round it."""

    marker: Marker
    box: Box
    covered: Mask


def find_spots(
    pixels: Levels, floor: Mask, region: Mask, near: Mask, corridor: float, wall: float, placement: Placement
) -> list[Spot]:
    """The markers within `near`, for a maze that covers `region`. Widths are in cells."""
    if pixels.ndim == 2 or not floor.any():
        return []
    balanced = _balanced(pixels, floor, region & ~floor)
    hue, saturation, value = cv2.split(cv2.cvtColor(balanced, cv2.COLOR_RGB2HSV))
    spread = cv2.multiply(saturation, value, scale=1 / 255)
    vivid = near & (saturation >= VIVID[0]) & (spread >= VIVID[1])
    if not vivid.any():
        return []
    alike = _alike(np.bincount(hue[vivid], minlength=180))
    most = min(2 * (LARGEST * (corridor + wall)) ** 2, max(RARE * np.count_nonzero(near), 2 * corridor**2))
    rare = vivid & cv2.LUT(hue, np.resize(alike <= most, 256).view(np.uint8)).view(bool)
    spots = list(_spots(rare, hue, corridor, wall, placement))
    # A corner where walls of one colour meet is compact too, but holds little of that colour.
    in_spots = np.zeros(180)
    for spot in spots:
        in_spots += np.bincount(hue[spot.box][spot.covered], minlength=180)
    owned = _alike(in_spots) >= OWN * alike
    spots = [spot for spot in spots if owned[hue[spot.box][spot.covered].astype(int)].mean() > 0.5]
    # Beside real markers, a spot that is both smaller and duller is a stain.
    strengths = [float(spread[spot.box][spot.covered].sum(dtype=float)) for spot in spots]
    if len(spots) > 2:
        spots = [
            spot
            for spot, strength in zip(spots, strengths, strict=True)
            if strength >= sorted(strengths)[-2] / 4
        ]
    return spots if len(spots) <= MOST else []


def _alike(counts: Grid) -> Grid:
    """For each of OpenCV's 180 hues, the sum of the counts of those like it."""
    return np.sum([np.roll(counts, shift) for shift in range(-HUE_SPREAD // 2, HUE_SPREAD // 2 + 1)], axis=0)  # type: ignore[no-any-return]


def _spots(rare: Mask, hue: Grid, corridor: float, wall: float, placement: Placement) -> Iterator[Spot]:
    labels, boxes = label_pieces(dilated(rare, max(1, 0.1 * corridor)), 8)
    spare = int(3 * wall + corridor) + 4
    for label in np.argsort(-boxes[:, cv2.CC_STAT_AREA], kind="stable")[: min(4 * MOST, len(boxes) - 1)]:
        left, top, width, height, _ = boxes[label]
        box = np.s_[max(0, top - spare) : top + height + spare, max(0, left - spare) : left + width + spare]
        spot = _body(rare[box] & (labels[box] == label))
        cells = np.argwhere(spot)
        short, long = sorted(np.add(cv2.minAreaRect(cells.astype(np.float32))[1], 1))
        # A bar that fills a corridor is a marker; a thinner one may be a wall in another colour.
        compact = long <= 3 * short or (short >= 0.6 * corridor and corridor > wall)
        sized = short >= SMALLEST * corridor and long <= LARGEST * (corridor + wall)
        solid = SOLID[1] if long > 2 * (corridor + wall) else SOLID[0]
        if compact and sized and len(cells) >= solid * short * long:
            at = placement.point(cells.mean(axis=0) + np.array([box[0].start, box[1].start]))
            radius = float(short + long) / 4 * placement.cell_length
            yield Spot(Marker(at, radius, "colour", _mean_hue(hue[box][spot])), box, filled(spot))


def _body(spot: Mask) -> Mask:
    """A spot without the thin lines that touch it."""
    depth = distance(spot)
    thin = float(depth.max()) / 3
    labels, _ = label_pieces(spot & dilated(depth > thin, thin + 1), 8)
    return np.asarray(labels == labels.flat[depth.argmax()]) if thin > 1 else spot


def _mean_hue(hues: Grid) -> float:
    """In degrees, from OpenCV's half degrees."""
    return float(np.degrees(np.angle(np.exp(2j * np.radians(hues.astype(float))).mean())) % 360)


def _balanced(pixels: Levels, floor: Mask, walls: Mask) -> Levels:
    """With the lighter of the floor and the walls made grey, unless it has a colour of its own."""
    tint = max(usual_colour(pixels, floor), usual_colour(pixels, walls), key=min) + 1
    if 255 * np.ptp(tint) / tint.max() > NEUTRAL or tint.max() < VIVID[1]:
        return pixels
    return np.asarray(cv2.transform(pixels, np.diag(tint.min() / tint)), np.uint8)


def usual_colour(pixels: Levels, where: Mask) -> Grid:
    step = 5 if np.count_nonzero(where[::5, ::5]) > 100 else 1
    chosen = pixels[::step, ::step][where[::step, ::step]]
    return np.asarray(np.median(chosen, axis=0) if len(chosen) else np.zeros(3))
