"""Choosing the reader: exact if the input has one reading, and otherwise by what the picture shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegraph.errors import MazeError, NoMazeError
from mazegraph.floor.exact import BareMap, block_floor, lattice_floor, mask_floor
from mazegraph.floor.guessing import Guesser
from mazegraph.floor.hints import cropped, with_hints
from mazegraph.floor.likeness import is_plan
from mazegraph.floor.model import Floor, Marker, doubt_about_all
from mazegraph.floor.tiles import TileMap
from mazegraph.geometry import Cell, Mask, Placement, Point
from mazegraph.picture import Picture
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import sample
from mazegraph.raster.tones import is_crisp
from mazegraph.request import Hints


class Known(NamedTuple):
    """What the request says of a picture."""

    points: Sequence[Point] = ()
    """The ends and checkpoints that were given as positions, in order."""
    ends: bool = False
    """Both ends were given, as positions or as places."""
    scale: bool = False


class Reader:
    """Reads the floor of one picture, and keeps what it has read.

    >>> from mazegraph.picture import load
    >>> from mazegraph.synthetic import generate
    >>> floor = Reader(load(generate(corridor=12).pixels)).floor()
    >>> floor.corridor * floor.placement.cell_length
    12.0
    """

    def __init__(self, picture: Picture, hints: Hints | None = None) -> None:
        self._picture, self._hints = picture, hints or Hints()
        if picture.occupancy and self._hints != Hints(crop=self._hints.crop):
            raise MazeError("a map's YAML says what is free: change its thresholds, and give no other hint")
        self._hinted = with_hints(picture.bare, self._hints)
        self._guesser = Guesser(self._hinted)
        self._labelled: dict[Floor, Floor] = {}
        self._masks: dict[tuple[bytes, bool, Floor | None], Floor] = {}

    def floor(self, known: Known = Known()) -> Floor:  # noqa: B008 (it is immutable)
        """The floor. Of several ways to read it, one is preferred that has the known points on it."""
        floor = self._floor(known)
        if not (self._picture.printed and (labels := self._picture.printed.labels)):
            return floor
        markers = (Marker(label.at, label.radius, "label", role=label.role) for label in labels)
        dubious = floor.dubious and not self._picture.has_labelled_ends(self._hints.crop)
        labelled = replace(floor, markers=(*floor.markers, *markers), dubious=dubious)
        return self._labelled.setdefault(floor, labelled)

    def _floor(self, known: Known) -> Floor:
        if (exact := self.exact(known)) is not None:
            return exact
        # In flat tones, blocks have an outside and a plan has small obstacles, and tiles know of neither.
        crisp = is_crisp(self._hinted.pixels)
        if not crisp and (tiled := self._tiled(known)) and not self._guesser.has_thin_walls():
            return tiled
        maze = self._guesser.floor(known.points)
        if crisp and (maze is None or maze.dubious) and self._tiles and self._tiles.is_patterned:
            maze = self._tiled(known) or maze
        if known.ends and (maze is None or maze.unclear or (crisp and is_plan(maze))) and self._flat.palette:
            mask = self._flat.like(() if known.scale else self._cells(known), self._hinted.walls)
            if maze is None or maze.dubious or not self._has_margin(mask, known):
                # A drawing's walls may be dashed or hollow, and then its tones alone let a route through.
                drawn = maze is not None and maze.unclear and not known.scale and mask.mean() > 0.5
                return self._kept(mask, mapped=known.scale, rival=self._guesser.opinion if drawn else None)
        if maze is None:
            raise NoMazeError(ends_given=known.ends)
        if known.scale and self._flat.palette and not self._hinted.walls and self._is_dark(maze):
            why = "the dark part was taken for floor, which on a map it is not; if it is, give --walls light"
            return replace(maze, doubts=(doubt_about_all(maze, why), *maze.doubts))
        return maze

    def exact(self, known: Known) -> Floor | None:
        """The floor of a text, a mask, a lattice or a robot's map; None if the picture is none of these."""
        if self._always_exact is not None:
            return self._always_exact
        if not (known.ends or known.scale):
            return None
        cells = self._cells(known)
        if self._may_be_map and self._bare.looks_like_a_map:
            # A drawing on a grey or clear ground looks much the same, but may have its ends on that ground.
            if known.scale or not any(map(self._bare.is_unknown, cells)):
                return self._kept(self._free, mapped=True)
        elif known.scale and known.ends and self._flat.palette:
            free = self._flat.like((), self._hinted.walls)
            on_walls = len(cells) > 1 and not any(free[cell] for cell in cells)
            if not on_walls and not (self._has_margin(free, known) and self._shows_a_maze(known)):
                return self._kept(free, mapped=True)
        return None

    @cached_property
    def _always_exact(self) -> Floor | None:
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
            return mask_floor(self._free, corner, mapped=True)
        return lattice_floor(pixels, Placement(corner), walls) or block_floor(pixels, corner, walls)

    def _tiled(self, known: Known) -> Floor | None:
        return self._tiles.floor(known.points if len(known.points) > 1 else ()) if self._tiles else None

    @cached_property
    def _tiles(self) -> TileMap | None:
        hinted = self._hints != Hints(crop=self._hints.crop)
        return None if hinted else TileMap.find(self._hinted.pixels, self._hinted.corner)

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

    @cached_property
    def _free(self) -> Mask:
        threshold = self._hints.threshold
        return self._bare.free() if threshold is None else self._bare.tones > threshold

    def _has_margin(self, free: Mask, known: Known) -> bool:
        """Whether an end can reach open ground round the picture, by which a maze must not be left."""
        labels = label_pieces(free, 4)[0]
        edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        margin = np.bincount(edge).argmax()
        return bool(margin) and any(labels[cell] in (0, margin) for cell in self._cells(known) or [(0, 0)])

    def _shows_a_maze(self, known: Known) -> bool:
        maze = self._guesser.floor(known.points)
        return maze is not None and not maze.dubious

    def _is_dark(self, floor: Floor) -> bool:
        cells = Placement(self._hinted.corner).cells(floor.placement.points(np.argwhere(floor.mask)))
        return bool(sample(self._flat.like((), None), cells).mean() < 0.5)

    def _cells(self, known: Known) -> list[Cell]:
        place, last = Placement(self._hinted.corner), np.subtract(self._hinted.pixels.shape[:2], 1)
        return [tuple(np.clip(place.cell(point), 0, last).tolist()) for point in known.points]

    def _kept(self, mask: Mask, *, mapped: bool, rival: Floor | None = None) -> Floor:
        """The same floor for the same mask, so that its graph need not be traced again."""
        key = np.packbits(mask).tobytes(), mapped, rival
        if key not in self._masks:
            floor = mask_floor(mask, self._hinted.corner, mapped=mapped)
            self._masks[key] = replace(floor, rivals=(rival,)) if rival else floor
        return self._masks[key]
