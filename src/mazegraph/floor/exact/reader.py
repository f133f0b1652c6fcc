"""Telling whether a picture has one exact reading."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mazegraph.floor.exact.lattice import block_floor, lattice_floor, mask_floor
from mazegraph.floor.exact.maps import BareMap
from mazegraph.floor.exact.ruled import ruled_floor
from mazegraph.floor.hints import Hinted, cropped
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask, Placement, Point
from mazegraph.picture import Picture
from mazegraph.raster.labelling import label_pieces
from mazegraph.request import Hints


class ExactReader:
    def __init__(self, picture: Picture, hints: Hints, hinted: Hinted) -> None:
        self._picture, self._hints, self._hinted = picture, hints, hinted
        self._flats: dict[bytes, Floor] = {}

    def floor(self, ends: Sequence[Point] | None = None) -> Floor | None:
        """The floor of a text, a mask, a lattice or a robot's map; None if the picture is none of these.

        `ends` are those given as positions, or None if the ends are to be found: a map shows none.
        """
        if self._always is not None or ends is None:
            return self._always
        # A drawing on a grey or clear ground looks much like a map, but may have its ends on that ground.
        on_grey = bool(ends) and all(map(self._bare.is_unknown, self._cells(ends)))
        return self._map if self._may_be_map and not on_grey and self._bare.looks_like_a_map else None

    def flat(self, ends: Sequence[Point]) -> Floor | None:
        """Of a picture in flat tones, the lightest or, of two, the one under the `ends`. None by a margin."""
        if not ends or not self._flat.palette:
            return None
        cells, palette = self._cells(ends), self._flat.palette
        mask = self._flat.like(cells if len(palette) == 2 else (), self._hinted.walls)
        labels = label_pieces(mask, 4)[0]
        margin = np.bincount(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])).argmax()
        if margin and any(labels[cell] in (0, margin) for cell in cells):
            return None
        if (key := np.packbits(mask).tobytes()) not in self._flats:
            outside = (labels == margin) & mask
            floor = mask_floor(mask & ~outside, self._hinted.corner)
            chance = None if floor.lattice else ~mask * np.uint8(255)
            self._flats[key] = replace(floor, outside=outside if margin else None, chance=chance)
        return self._flats[key]

    def is_dark(self, point: Point) -> bool:
        """Whether a point lies off the lightest of the picture's flat tones, with no hint that it may."""
        return not self._hinted.walls and not self._flat.like((), None)[self._cells([point])[0]]

    @cached_property
    def _always(self) -> Floor | None:
        """What is exact whatever the request."""
        board, occupancy = self._picture.board, self._picture.occupancy
        pixels, corner, walls = self._hinted
        if board is not None:
            return Floor(board.cells, 1, board.placement, lattice=True)
        if occupancy is not None:
            return mask_floor(*cropped(occupancy.free, self._hints), mapped=True)
        if pixels.dtype == bool:
            return mask_floor(pixels, corner)
        if self._may_be_map and self._bare.is_saved_by_ros:
            return self._map
        floor = lattice_floor(pixels, Placement(corner), walls) or block_floor(pixels, corner, walls)
        return floor or ruled_floor(pixels, corner, walls)

    @cached_property
    def _map(self) -> Floor:
        threshold = self._hints.threshold
        free: Mask = self._bare.free if threshold is None else self._bare.tones > threshold
        return mask_floor(free, self._hinted.corner, mapped=True)

    @property
    def _may_be_map(self) -> bool:
        return not (self._hints.floor or self._hints.wall_colour or self._hints.walls == "light")

    @cached_property
    def _bare(self) -> BareMap:
        """The picture as it is, but cropped."""
        clear = self._picture.clear
        return BareMap(
            cropped(self._picture.pixels, self._hints)[0],
            None if clear is None else cropped(clear, self._hints)[0],
        )

    @cached_property
    def _flat(self) -> BareMap:
        """The picture as the hints leave it."""
        return BareMap(self._hinted.pixels)

    def _cells(self, points: Sequence[Point]) -> list[Cell]:
        place, last = Placement(self._hinted.corner), np.subtract(self._hinted.pixels.shape[:2], 1)
        return [tuple(np.clip(place.cell(point), 0, last).tolist()) for point in points]
