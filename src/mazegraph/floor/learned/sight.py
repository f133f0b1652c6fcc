"""What the network sees in part of a picture, at one scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazegraph.floor.learned import channels, network
from mazegraph.geometry import Placement
from mazegraph.raster.grids import Box, Grid, Levels, resized, stretched


@dataclass(frozen=True, eq=False)
class Sight:
    """Each layer has a value for every cell."""

    placement: Placement
    odds: Grid
    """The log odds of each of the network's channels, which come last."""
    signs: Grid
    """On marks: their role and their heading, which come last."""
    pitches: Grid
    """A corridor and a wall together, in cells."""

    @classmethod
    def of(cls, pixels: Levels, box: Box, zoom: float, *, mirrored: bool = False) -> "Sight":
        """The view of a `box` of `pixels`, enlarged by `zoom`. A `mirrored` view errs in other places."""
        part = pixels[box]
        small = resized(part, zoom)
        across, down = np.divide(part.shape[1::-1], small.shape[1::-1]).tolist()
        first = box[1].start + (across - 1) / 2, box[0].start + (down - 1) / 2
        layers = network.run(small.swapaxes(0, 1) if mirrored else small)
        odds, signs, pitches = (layer.swapaxes(0, 1) for layer in layers) if mirrored else layers
        signs = np.zeros_like(signs) if mirrored else signs  # No word can be read in a mirror.
        return cls(Placement(first, (across, down), 1 / zoom), odds, signs, np.exp(pitches[..., 0]))

    @cached_property
    def wall(self) -> Grid:
        return self.chance(channels.WALL)

    @cached_property
    def inside(self) -> Grid:
        return self.chance(channels.INSIDE)

    def chance(self, channel: int) -> Grid:
        return np.asarray(0.5 + 0.5 * np.tanh(self.odds[..., channel] / 2))

    def onto(self, layer: Grid, placement: Placement, shape: tuple[int, ...]) -> Grid:
        """One of its layers on another grid of cells. What lies beyond it is 0."""
        matrix = np.linalg.inv(self.placement.matrix) @ placement.matrix
        return cv2.warpPerspective(
            layer, matrix, (shape[1], shape[0]), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )


def averaged(sights: Sequence[Sight]) -> Sight:
    """Several views of one box together, on the grid of the finest."""
    finest = max(sights, key=lambda sight: sight.pitches.size)
    shape = finest.pitches.shape
    odds = np.mean([stretched(sight.odds, shape) for sight in sights], axis=0)
    signs = np.mean([stretched(sight.signs, shape) for sight in sights if sight.signs.any()], axis=0)
    pitches = [stretched(sight.pitches, shape) * shape[0] / len(sight.pitches) for sight in sights]
    return Sight(finest.placement, odds, signs, np.mean(pitches, axis=0))
