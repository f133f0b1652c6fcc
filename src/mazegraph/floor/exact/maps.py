"""Pictures of a few flat tones: robots' maps that came without their YAML, floor plans and tracks."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from mazegraph.geometry import Cell, Mask
from mazegraph.picture.occupancy import UNKNOWN
from mazegraph.raster.grids import Levels, dilated, eroded
from mazegraph.raster.labelling import boxes_of
from mazegraph.raster.tones import grey, sampled, shares

FREE = 254
"""The grey that ROS saves for free cells. By its usual thresholds, all lighter than `UNKNOWN` is free."""
OCCUPIED = 89
"""By the same thresholds, the lightest grey that is an obstacle."""
SPREAD = 3
"""Greys this near a flat tone are that tone, as compression leaves it."""
FLAT = 0.85
"""The share of a mask that has one of its three commonest tones. The rest is soft edges."""
COLOURED = 0.02
"""The most of a map that has colour: a robot's pose, or a note."""
SURROUNDS = 0.6
"""Unknown ground that lies round a map spans this share of the picture both ways."""
WALLED_WITHIN, WALLED_AROUND = 0.7, 0.3
"""Unknown ground has obstacles along this share of its edge: within a map, and round one."""


class BareMap:
    """A picture, seen as an occupancy map or a mask. `clear` is where it is transparent, and so unknown."""

    def __init__(self, pixels: Levels, clear: Mask | None = None) -> None:
        self._pixels, self._clear = pixels, clear

    @cached_property
    def tones(self) -> Levels:
        tones = grey(self._pixels)
        return tones if self._clear is None else np.where(self._clear, np.uint8(UNKNOWN), tones)

    @cached_property
    def palette(self) -> list[int]:
        """The picture's two or three flat tones, the commonest first; none if it is not made of such."""
        left, palette = self._shares.copy(), list[int]()
        while len(palette) < 3 and left.max() > 0.001:
            palette.append(tone := int(left.argmax()))
            left[max(0, tone - 4 * SPREAD) : tone + 4 * SPREAD + 1] = 0
        return palette if len(palette) > 1 and sum(map(self._share, palette)) >= FLAT else []

    @cached_property
    def is_saved_by_ros(self) -> bool:
        """Whether it has the very greys that ROS writes, which no drawing has by chance."""
        free, unknown = self._shares[[FREE, UNKNOWN]]
        if not (self.palette and self._is_grey and free > self._shares[255]):
            return False
        # With no unknown ground, it is black all round.
        return bool(unknown > 0.001 or not (self.tones[[0, -1]].any() or self.tones[:, [0, -1]].any()))

    @cached_property
    def looks_like_a_map(self) -> bool:
        """Whether it has light floor, and large areas of one grey round that floor or behind its walls."""
        if self.unknown is None or not self._is_grey:
            return False
        between = self._shares[OCCUPIED + 1 : UNKNOWN + 1].sum() - self._share(self.unknown)
        if between > 1 - FLAT or self.tones.min() > OCCUPIED:
            return False
        unknown = eroded(cv2.inRange(self.tones, self.unknown - SPREAD, self.unknown + SPREAD) > 0, 2)
        if unknown.mean() < 0.003 or not eroded(self.free, 2).any():  # A glint on grey paper is no floor.
            return False
        around = (boxes_of(unknown, 4)[:, 2:4] >= SURROUNDS * np.array(unknown.shape[::-1])).all(axis=1).any()
        edge = dilated(unknown, 4)
        walled, open_ = (np.count_nonzero(edge & side) for side in (self.tones <= OCCUPIED, self.free))
        return bool(walled > (WALLED_AROUND if around else WALLED_WITHIN) * (walled + open_))

    @cached_property
    def unknown(self) -> int | None:
        """The grey between black and white that stands out from those near it, if one does."""
        tone = int(self._shares[OCCUPIED + 1 : 245].argmax()) + OCCUPIED + 1
        nearby = self._shares[tone - 5 * SPREAD : min(245, tone + 5 * SPREAD)].sum()
        return tone if self._shares[tone] > max(0.01, nearby / 2) else None

    @cached_property
    def free(self) -> Mask:
        """The cells that ROS would take for free, but never the unknown grey."""
        level = max(UNKNOWN, self.unknown or 0)
        if self.unknown and self.unknown > UNKNOWN - 8 * SPREAD and self._is_noisy(self.unknown):
            level = (self.unknown + FREE) // 2
        return np.asarray(self.tones > level)

    def is_unknown(self, cell: Cell) -> bool:
        return bool(self.tones[cell] > OCCUPIED and not self.free[cell])

    def like(self, cells: Sequence[Cell], walls: str | None) -> Mask:
        """The pixels of one tone: that opposite the `walls`, or that of all the `cells`, or the lightest."""
        under = {min(self.palette, key=lambda tone: abs(tone - int(self.tones[cell]))) for cell in cells}
        floor = min(self.palette) if walls == "light" else max(self.palette)
        if walls is None and len(under) == 1:
            floor = under.pop()
        reach = min(FREE - UNKNOWN, *(abs(tone - floor) // 2 for tone in self.palette if tone != floor))
        return np.asarray(cv2.inRange(self.tones, floor - reach, floor + reach) > 0)

    @cached_property
    def _shares(self) -> np.ndarray:
        return shares(self._pixels if self._clear is None else self.tones)

    def _share(self, tone: int) -> float:
        return float(self._shares[max(0, tone - SPREAD) : tone + SPREAD + 1].sum())

    def _is_noisy(self, tone: int) -> bool:
        return bool(self._shares[tone] < 0.98 * self._share(tone))

    @cached_property
    def _is_grey(self) -> bool:
        sample = np.atleast_3d(sampled(self._pixels))
        return bool((np.ptp(sample, axis=2) > 8 * SPREAD).mean() <= COLOURED)
