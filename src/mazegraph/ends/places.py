"""The points that names such as "top-left" and "red" stand for."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from mazegraph.ends.candidates import Candidate, find_candidates
from mazegraph.ends.choosing import SAME_END, SAME_HUE, not_found, numbered
from mazegraph.ends.pairs import hue_gap
from mazegraph.errors import EndsNotFoundError, MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.picture import Board
from mazegraph.raster.grids import bounds
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import nearest_cell
from mazegraph.request.points import COLOURS, PLACES

SAME_SIDE = 0.25
"""An opening belongs to a named side or corner if it lies within this share of the maze's size of it."""


def locate(name: str, floor: Floor, board: Board | None) -> list[Point]:
    """The point that a place, a colour or a number names. In a text, a place between cells names them all."""
    if name.isdigit():
        if int(name) > len(listed := numbered(floor, board)):
            raise MazeError(f"there is no candidate {name}: the picture has {len(listed)}; give X,Y")
        return [listed[int(name) - 1].at]
    candidates = find_candidates(floor)
    if name in COLOURS:
        return [_marker(name, floor, candidates)]
    if floor.placement.cell_length >= 1 or not floor.lattice:
        return [_place(name, floor, candidates)]
    # The lattice of a text with thin walls has a row and a column between each two cells.
    last = np.array(floor.mask.shape[::-1]) // 2 - 1
    at = np.clip(last / 2 if name == "centre" else _place(name, floor, candidates), 0, last)
    cells = product(*({float(math.floor(axis)), float(math.ceil(axis))} for axis in at))
    return sorted((x, y) for x, y in cells)


def _place(name: str, floor: Floor, candidates: Sequence[Candidate]) -> Point:
    rows, columns = bounds(floor.mask)
    size = np.array([rows.stop - rows.start, columns.stop - columns.start])
    share = np.array(PLACES[name][::-1])
    target = (rows.start, columns.start) + share * (size - 1)
    if name != "centre":
        offsets = {
            c.at: abs(floor.placement.cells(c.at) - target) / size for c in candidates if c.kind == "opening"
        }
        on_side = [at for at, offset in offsets.items() if (offset[share != 0.5] <= SAME_SIDE).all()]
        if on_side:
            return min(on_side, key=lambda at: float(np.hypot(*offsets[at])))
    mask = floor.mask
    if not floor.lattice:
        sizes = np.bincount(floor.pieces.ravel(), mask.ravel())
        mask = (sizes >= 0.03 * sizes.max())[floor.pieces] & mask
    row, column = target.round().astype(int).tolist()
    cell = nearest_cell(mask, (row, column), 4 * floor.corridor) or nearest_cell(
        mask, (row, column), size.sum()
    )
    if cell is None:
        raise MazeError(f"there is no floor near the {name}")
    if not floor.lattice:  # The middle of that corridor, and not the foot of its wall.
        first = np.maximum(np.subtract(cell, int(floor.corridor / 2)), 0)
        box = np.s_[
            first[0] : cell[0] + int(floor.corridor / 2) + 1, first[1] : cell[1] + int(floor.corridor / 2) + 1
        ]
        labels = label_pieces(np.ascontiguousarray(floor.mask[box]), 4)[0]
        room = np.minimum(floor.clearance[box], floor.corridor / 2) * (labels == labels[tuple(cell - first)])
        roomiest = np.argwhere(room == room.max()) + first
        return floor.placement.point(roomiest[np.hypot(*(roomiest - cell).T).argmin()])
    return floor.placement.point(cell)


def _marker(name: str, floor: Floor, candidates: Sequence[Candidate]) -> Point:
    hues = {
        marker.at: hue_gap(marker.hue, COLOURS[name]) for marker in floor.markers if marker.hue is not None
    }
    best = min(hues.values(), default=360)
    if best > SAME_HUE:
        advice = "give the point as X,Y. If the picture is an array from OpenCV, that is BGR: reverse it"
        raise EndsNotFoundError(f"no {name} marker was found", advice, [c.at for c in candidates])
    alike = [at for at, gap in hues.items() if gap <= best + SAME_HUE / 4]
    if max(math.dist(at, alike[0]) for at in alike) > SAME_END * floor.width:
        raise not_found(candidates, f"the {name} one as X,Y")
    return alike[0]
