"""The mazes on a page."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mazegraph.batch.layout import Marks, find_crops
from mazegraph.batch.model import Crop
from mazegraph.batch.verdict import solved
from mazegraph.errors import NoMazeError
from mazegraph.floor import Floor
from mazegraph.graph import Network, trace
from mazegraph.maze import Maze
from mazegraph.picture import Picture
from mazegraph.request import Edits, Hints
from mazegraph.skeleton import thin
from mazegraph.solution import Solution

FILLS = 0.8
"""A lone cluster that covers this share of a picture is read with all of it."""
SMALLEST_PHOTOGRAPHED = 0.03
"""The share of a photo or a scan that each of several mazes covers. Smaller clusters are clutter."""
SLIVER = 0.03
"""A cluster with less than this share of the largest one's area is not worth reading as a second maze."""
PLAIN = 3
"""Junctions in each of two clusters that show a photo to hold several mazes, and not one in pieces."""
SHORTEST = 7
"""In their own widths: the length of the corridors in a maze of three rooms by three."""
WHOLE, LONG = 0.85, 50
"""With no route, the two largest pieces of a maze's floor are this share of it, or so many corridors long."""


@dataclass(frozen=True, eq=False)
class Found:
    crop: Crop | None
    maze: Maze
    network: Network
    solution: Solution | None

    @classmethod
    def of(cls, picture: Picture, crop: Crop | None, edits: Edits) -> "Found":
        maze = Maze(picture, hints=Hints(crop=crop))
        solution = solved(maze, edits)
        return cls(
            crop, maze, solution.network if solution else trace(thin(maze.floor_with(edits))), solution
        )


def several_mazes(maze: Maze) -> list[Crop]:
    """The crop of each maze, if a picture holds more than one."""
    picture = maze.picture
    if picture.pixels.dtype == bool or picture.occupancy:
        return []
    crops = find_crops(Marks.of(picture.bare), picture.size)
    areas = [(x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in crops]
    if sum(area > SLIVER * max(areas) for area in areas) < 2 or _is_one(maze.floor, crops):
        return []
    crops = [found.crop for found in mazes_on(picture, is_pdf=True) if found.crop]
    return crops if len(crops) > 1 else []


def _is_one(floor: Floor, crops: Sequence[Crop]) -> bool:
    """Whether the clusters of marks are only the parts of one maze, whose floor runs on between them."""
    largest = floor.pieces == np.bincount(floor.pieces[floor.mask], minlength=1).argmax()
    x, y = floor.placement.points(3 * np.argwhere(largest[::3, ::3])).T
    held = max(np.mean((x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1)) for x0, y0, x1, y1 in crops)
    return floor.outside is not None and not floor.doubts and bool(held < FILLS)


def mazes_on(picture: Picture, *, is_pdf: bool) -> list[Found]:
    """A photo's edges are too faint to crop by, so it is read whole unless it plainly shows several mazes."""
    if picture.pixels.dtype == bool:
        return _read(picture, [None])
    marks = Marks.of(picture.bare)
    crops = find_crops(marks, picture.size)
    if not crops and marks.is_text:
        return []
    shares = [(x1 - x0) * (y1 - y0) / math.prod(picture.size) for x0, y0, x1, y1 in crops]
    if not marks.is_drawing:
        large = [crop for crop, share in zip(crops, shares, strict=True) if share >= SMALLEST_PHOTOGRAPHED]
        found = _read(picture, large) if len(large) > 1 else []
        if sum(each.network.junctions >= PLAIN and not each.maze.floor.doubts for each in found) > 1:
            return found
        return _read(picture, [None], doubted=not is_pdf)
    if len(crops) == 1 and shares[0] >= FILLS:
        return _read(picture, [None], doubted=True)
    found = _read(picture, crops)
    if len(found) > 1 or (crops and is_pdf and not found) or (found and found[0].solution):
        return found
    # What shows the ends may lie beyond the crop.
    whole = _read(picture, [None], doubted=max(shares, default=0) >= FILLS)
    return whole if not found or (whole and whole[0].solution) else found


def _read(picture: Picture, crops: Sequence[Crop | None], *, doubted: bool = False) -> list[Found]:
    """The mazes in some crops. With `doubted`, one counts even if its walls and its ends are both unclear."""
    found = []
    for crop in crops:
        with suppress(NoMazeError):
            each = Found.of(picture, crop, Edits())
            is_clear = doubted or each.solution or not each.maze.floor.doubts
            if (is_clear and _is_maze(each.network, each.solution)) or (
                crop and picture.has_labelled_ends(crop)
            ):
                found.append(each)
    return found


def _is_maze(network: Network, solution: Solution | None) -> bool:
    """As against a grid, large lettering or an illustration."""
    floor = network.skeleton.floor
    if floor.lattice:
        return True
    length = network.lengths.sum() / floor.width
    if length < SHORTEST or network.junctions + network.dead_ends <= 1:
        return False
    if solution and solution.route:
        return True
    sizes = np.sort(np.bincount(floor.pieces[floor.mask], minlength=2))
    halves = sizes[-2:].sum() / max(1, sizes.sum())
    is_whole = halves >= WHOLE or halves * length >= LONG
    is_branched = min(network.junctions, network.dead_ends) > 1 or length >= LONG
    return bool(is_whole and (solution or is_branched))
