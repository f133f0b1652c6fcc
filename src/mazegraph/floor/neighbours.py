"""A page may hold several mazes, each at its own scale. The ends say which is meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazegraph.floor.hints import Hinted
from mazegraph.floor.learned.search import around
from mazegraph.floor.likeness import holds, is_small
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.raster.labelling import label_pieces

Crop = tuple[int, int, int, int]
"""The top, bottom, left and right of a part of the picture."""


def away_from_neighbours(floor: Floor, ends: Sequence[Point], hinted: Hinted) -> Iterator[Crop]:
    """For each maze in `floor` that lacks the `ends`: the side of it on which they all lie, if any."""
    if floor.outside is None or len(ends) < 2:
        return
    labels, boxes = label_pieces(~floor.outside, 8)
    places, (height, width) = np.subtract(ends, hinted.corner)[:, ::-1], hinted.pixels.shape[:2]
    for label in range(1, len(boxes)):
        maze = floor if len(boxes) == 2 else replace(floor, mask=floor.mask & (labels == label))
        if is_small(maze) or holds(maze, ends):
            continue
        rows, columns = around(maze, hinted.pixels.shape, hinted.corner, margin=0.5)
        above, below = (0, rows.start, 0, width), (rows.stop, height, 0, width)
        for side in above, below, (0, height, 0, columns.start), (0, height, columns.stop, width):
            if ((side[::2] <= places) & (places < side[1::2])).all():
                yield side
                break


def part_of(hinted: Hinted, crop: Crop) -> Hinted:
    (top, bottom, left, right), (x, y) = crop, hinted.corner
    return Hinted(
        np.ascontiguousarray(hinted.pixels[top:bottom, left:right]), (x + left, y + top), hinted.walls
    )
