"""What the network sees in part of a picture, at one scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazegraph.floor.learned import channels, network
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Box, Grid, Levels, filled, moved, resized, square, stretched

OUTSIDE = 0.15
"""The chance of being in the maze below which a cell is not."""
READABLE = ((6, 11, 32, 48), (0.1, 1, 1, 0.1))
"""Pitches in cells, and how far the network can be believed at each."""


@dataclass(frozen=True, eq=False)
class Sight:
    """Each layer has a value for every cell."""

    placement: Placement
    pixels: Levels
    chances: Grid
    """Of each of the network's channels, which come last."""
    signs: Grid
    """On marks: their role and their heading, which come last."""
    pitches: Grid
    """A corridor and a wall together, in cells."""
    walls: str | None = None
    """Their tone, "dark" or "light", if it is known. Of two equally wide kinds, either could be the floor."""
    most: Grid | None = None
    """Of an average: the highest chance of wall that any of its views gave."""

    @classmethod
    def of(
        cls, pixels: Levels, box: Box, zoom: float, corner: Point = (0, 0), *, mirrored: bool = False
    ) -> "Sight":
        """The view of a `box` of `pixels`, whose first lies at `corner`, enlarged by `zoom`.

        A `mirrored` view errs in other places, and so is worth averaging with a plain one.
        """
        part = pixels[box]
        small = resized(part, zoom)
        across, down = np.divide(part.shape[1::-1], small.shape[1::-1]).tolist()
        first = corner[0] + box[1].start + (across - 1) / 2, corner[1] + box[0].start + (down - 1) / 2
        layers = network.run(small.swapaxes(0, 1) if mirrored else small)
        odds, signs, pitches = (layer.swapaxes(0, 1) for layer in layers) if mirrored else layers
        signs = np.zeros_like(signs) if mirrored else signs  # No word can be read in a mirror.
        return cls(
            Placement(first, (across, down), 1 / zoom),
            small,
            0.5 + 0.5 * np.tanh(odds / 2),
            signs,
            np.exp(pitches[..., 0]),
        )

    @cached_property
    def wall(self) -> Grid:
        if self.walls is None:
            return self.chance(channels.WALL)
        lighter = self.chance(channels.LIGHTER)
        unmarked = 1 - np.maximum(self.chance(channels.MARK), self.chance(channels.LINE))
        return np.asarray((lighter if self.walls == "light" else 1 - lighter) * unmarked * self.within)

    @cached_property
    def inside(self) -> Grid:
        return self.chance(channels.INSIDE)

    @cached_property
    def within(self) -> Mask:
        """All but what is surely outside. A wide field between paths looks like outside, and is not."""
        return filled(self.inside > OUTSIDE)

    def toned(self, walls: str | None) -> "Sight":
        return replace(self, walls=walls)

    @cached_property
    def pitch(self) -> float:
        """The usual pitch of the maze, in cells."""
        weights = self.evidence[::4, ::4] ** 2 + 1e-9
        return float(np.exp(np.average(np.log(self.pitches[::4, ::4]), weights=weights)))

    @property
    def pitch_in_pixels(self) -> float:
        return self.pitch * self.placement.cell_length

    @cached_property
    def evidence(self) -> Grid:
        """For each cell, how surely it lies among clear walls and clear floor at a scale that can be read."""
        window = square(READABLE[0][1] * 1.5)
        clear = [
            (cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, window) * cv2.blur((2 * tone - 1) ** 2, window.shape))
            ** 2
            for tone in map(self.chance, (channels.WALL, channels.LIGHTER))
        ]
        readable = stretched(
            np.interp(self.pitches[::4, ::4], *READABLE).astype(np.float32), self.inside.shape
        )
        return np.asarray(self.inside * (2 * clear[0] + clear[1]) * readable)

    def chance(self, channel: int) -> Grid:
        return np.ascontiguousarray(self.chances[..., channel])

    def onto(self, layer: Grid, placement: Placement, shape: tuple[int, ...]) -> Grid:
        """One of its layers on another grid of cells. What lies beyond it is 0."""
        return moved(layer, self.placement, placement, shape)


def averaged(sights: Sequence[Sight]) -> Sight:
    """Several views of one box together, on the grid of the finest."""
    finest = max(sights, key=lambda sight: sight.pitches.size)
    shape = finest.pitches.shape
    views = np.array([stretched(sight.chances, shape) for sight in sights])
    signs = np.mean([stretched(sight.signs, shape) for sight in sights if sight.signs.any()], axis=0)
    pitches = [stretched(sight.pitches, shape) * shape[0] / len(sight.pitches) for sight in sights]
    most = views[..., channels.WALL].max(axis=0)
    return Sight(
        finest.placement, finest.pixels, views.mean(axis=0), signs, np.mean(pitches, axis=0), most=most
    )
