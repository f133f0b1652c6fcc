"""A maze at one scale: its pixels and what the network sees, on one grid of cells."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.hints import Hinted
from mazegraph.floor.network import Look
from mazegraph.floor.scales import Scale, box_round_the_maze
from mazegraph.geometry import Mask, Placement
from mazegraph.raster.grids import Grid, Levels, resized, stretched
from mazegraph.raster.tones import is_crisp

FINEST_PITCH, WIDEST_PITCH = 12, 44
"""Cells to a room: the fewest that a picture is reduced to, and the most that are worth keeping."""
MOST_ZOOM = 2.5
"""No further look enlarges the picture more than this, since it would show nothing new."""
LEGIBLE_PITCH = 10
"""Cells to a room, below which the network is not asked."""
MOST_ENLARGED = 1_000_000
"""Pixels. A larger maze is never enlarged."""


class Effort(NamedTuple):
    """How much to spend on a view."""

    cells: int
    """In its grid, if its rooms allow so few."""
    blurred: int
    """Rooms of fewer pixels than this are enlarged, unless the picture is crisp."""
    looks: tuple[int, ...]
    """The network looks once at each of these pitches, as far as it may."""
    look_cells: int
    """In all those looks together."""


QUICK, THOROUGH = Effort(330_000, 9, (22, 44), 170_000), Effort(700_000, 13, (24, 16, 36, 54), 1_300_000)


@dataclass(frozen=True, eq=False)
class View:
    original: Hinted
    pixels: Levels
    placement: Placement
    pitch: float
    """A corridor and a wall together, in cells."""
    evidence: float
    """For a maze of that pitch."""
    look: Look | None
    """The mean of the network's looks. None if the maze is too dense for it."""
    glimpsed: Grid | None
    """The highest chance of wall that any one look gave."""

    @classmethod
    def of(cls, hinted: Hinted, scale: Scale, effort: Effort) -> "View":
        rows, columns = box_round_the_maze(hinted.pixels, scale, effort.look_cells / 2)
        part = hinted.pixels[rows, columns]
        rooms = math.prod(part.shape[:2]) / scale.pitch**2
        zoom = min(1, np.clip(math.sqrt(effort.cells / rooms), FINEST_PITCH, WIDEST_PITCH) / scale.pitch)
        if scale.pitch < effort.blurred and math.prod(part.shape[:2]) < MOST_ENLARGED and not is_crisp(part):
            zoom = 2
        pixels = np.ascontiguousarray(resized(part, zoom), np.uint8)
        across, down = np.divide(part.shape[1::-1], pixels.shape[1::-1]).tolist()
        x, y = hinted.corner[0] + columns.start, hinted.corner[1] + rows.start
        placement = Placement((x + (across - 1) / 2, y + (down - 1) / 2), (across, down), 1 / zoom)
        wanted = [pitch for pitch in effort.looks if pitch <= max(effort.looks[0], MOST_ZOOM * scale.pitch)]
        pitches = _affordable(wanted, effort.look_cells / rooms)
        looks = [_fitted(Look.at(resized(part, pitch / scale.pitch)), pixels.shape) for pitch in pitches]
        if not looks:
            return cls(hinted, pixels, placement, scale.pitch * zoom, scale.evidence, None, None)
        layers = zip(*(vars(look).values() for look in looks), strict=True)
        mean = Look(*(np.mean(alike, axis=0) for alike in layers))
        glimpsed = np.maximum.reduce([look.wall for look in looks])
        return cls(hinted, pixels, placement, scale.pitch * zoom, scale.evidence, mean, glimpsed)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.pixels.shape[:2]

    @property
    def room(self) -> float:
        """The pitch, in pixels of the picture."""
        return self.pitch * self.placement.cell_length

    @cached_property
    def region(self) -> Mask:
        """Where to take measurements: the maze as the network sees it, or else the middle of the view."""
        if self.look and np.count_nonzero(inside := self.look.inside > 0.5) > 4 * self.pitch**2:
            return inside
        region, (down, across) = np.zeros(self.shape, bool), np.floor_divide(self.shape, 6)
        region[down : len(region) - down, across : region.shape[1] - across] = True
        return region

    def sample(self, layer: Grid) -> Grid:
        """Some of a layer's values within the region, always from the same cells."""
        return np.asarray(layer.reshape(-1, *layer.shape[2:])[self._sampled])

    def likeness(self, a: Grid, b: Grid) -> float:
        """The correlation of two layers within the region."""
        a, b = (values - values.mean() for values in (self.sample(a), self.sample(b)))
        return float((a * b).mean() / (a.std() * b.std() + 1e-6))

    @cached_property
    def _sampled(self) -> Grid:
        cells = np.flatnonzero(self.region)
        return np.sort(np.random.default_rng(0).choice(cells, 20_000))


def _affordable(pitches: list[int], cells_a_room: float) -> list[float]:
    """The first of the `pitches` that fit in so many cells together; or else one lesser, if it is legible."""
    fitting: list[float] = [
        p for p, spent in zip(pitches, np.square(pitches).cumsum(), strict=True) if spent <= cells_a_room
    ]
    return fitting or [math.sqrt(cells_a_room)] * (cells_a_room >= LEGIBLE_PITCH**2)


def _fitted(look: Look, shape: tuple[int, ...]) -> Look:
    """A look on a grid of another size."""
    zoom = shape[0] / len(look.wall)
    how = cv2.INTER_AREA if zoom < 0.7 else cv2.INTER_LINEAR
    # A hairline wall must not fade as it is reduced.
    kept = cv2.dilate(look.wall, np.ones((2, 2), np.uint8)) if zoom < 0.7 else look.wall
    wall, lighter, inside, mark, line = (
        cv2.resize(layer, (shape[1], shape[0]), interpolation=how)
        for layer in (kept, look.lighter, look.inside, look.mark, look.line)
    )
    coarse = shape[0] // 4 + 1, shape[1] // 4 + 1
    signs, pitches = stretched(look.signs, coarse), zoom * stretched(look.pitches, coarse)
    return Look(wall, lighter, inside, mark, line, signs, pitches)
