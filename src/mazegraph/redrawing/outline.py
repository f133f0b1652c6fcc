"""From a floor to clean walls: straight ones on its grid, or else smooth ones."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from mazegraph.floor import Floor
from mazegraph.geometry import Cell, Mask, Placement, Points
from mazegraph.grid import Grid
from mazegraph.grid.ruling import Ruling
from mazegraph.output.polygons import polygons
from mazegraph.raster.grids import bounds, dilated, resized

PITCH, LONGEST = 36, 4000
"""Dots to a room; and along the longer side, unless the rooms would then be too small to draw."""
WALL = 1 / 6
"""A thin wall's share of a room."""
OUTER_WALL = 0.6
"""In corridors: how far from the floor a wall is kept. All beyond that is the picture's background."""


class Outline(NamedTuple):
    """On a fine grid of dots, seen from straight above."""

    walls: Mask
    floor: Mask
    rings: Sequence[Points]
    """x, y round each wall and each hole in one."""
    ends: Points
    """x, y of the start and the end, if they are known."""
    corridor: float
    dot: float
    """The length of a dot, in pixels of the picture."""


def on_grid(grid: Grid, floor: Floor, stops: Sequence[Cell]) -> Outline:
    """Each column and row keeps its own width, unless the view is slanted and has no true size."""
    lattice, thin = grid.lattice, grid.kind == "walls"
    edges = [np.arange(0, size, 2) if thin else np.arange(size + 1) - 0.5 for size in lattice.shape]
    knots = floor.placement.on_plane(
        grid.layout.points(np.stack(np.meshgrid(*edges, indexing="ij"), axis=-1))
    )
    steps = [np.linalg.norm(np.diff(knots, axis=axis), axis=2) for axis in (0, 1)]
    sizes = [step.mean(axis=1 - axis) for axis, step in enumerate(steps)]
    if floor.placement.warp is None and not isinstance(grid.layout, Ruling):
        sizes = [np.full(len(size), np.concatenate(sizes).mean()) for size in sizes]
    least = min(size.min() for size in sizes)
    pitch = np.clip(LONGEST * least / max(size.sum() for size in sizes), 1 + thin, PITCH).round()
    wall = max(1, round(WALL * pitch)) * thin
    spans = [
        np.diff(np.append(0, size.cumsum() * pitch / least).round()).astype(int) - wall for size in sizes
    ]
    rows, columns = (np.insert(span, range(len(span) + 1), wall) if thin else span for span in spans)
    free = lattice.repeat(rows, 0).repeat(columns, 1)
    places = grid.places_of(grid.cells_under(floor, stops))
    ends = np.column_stack([(s.cumsum() - s / 2 - 0.5)[places[:, i]] for i, s in ((1, columns), (0, rows))])
    rings = [ring for polygon in polygons(~free, Placement()) for ring in polygon]
    return Outline(~free, free, rings, ends, float(pitch - wall), float(least / pitch))


def freehand(floor: Floor, stops: Sequence[Cell]) -> Outline:
    box = bounds(floor.mask, OUTER_WALL * floor.corridor + 2)
    zoom = float(np.clip(PITCH / floor.corridor, 1, max(1, LONGEST / max(floor.mask[box].shape))))

    def smooth(mask: Mask) -> Mask:
        levels = cv2.GaussianBlur(resized(mask[box] * np.uint8(255), zoom), (0, 0), 0.5 * zoom)
        return np.asarray(levels > 110)  # Under half, so that a wall of single cells stays whole.

    walls = smooth(~floor.ground & dilated(floor.mask, max(1.5, OUTER_WALL * floor.corridor)))
    free = smooth(floor.mask) & ~walls
    outlines = cv2.findContours(walls.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    rings = [_rounded(outline[:, 0].astype(np.float32), zoom) for outline in outlines if len(outline) > 4]
    ends = (np.reshape(stops, (-1, 2)) - (box[0].start, box[1].start) + 0.5)[:, ::-1] * zoom - 0.5
    return Outline(walls, free, rings, ends, floor.corridor * zoom, floor.placement.cell_length / zoom)


def _rounded(ring: Points, zoom: float) -> Points:
    """A ring of dots as a smooth one of fewer points, moved out to the dots' edges."""
    soft = gaussian_filter1d(ring, max(1.5, zoom), axis=0, mode="wrap")
    along = np.roll(soft, -1, axis=0) - np.roll(soft, 1, axis=0)
    soft += 0.5 * along[:, ::-1] * (-1, 1) / (np.hypot(*along.T)[:, None] + 1e-6)
    few = cv2.approxPolyDP(soft.astype(np.float32), 0.15, closed=True)[:, 0]
    return np.vstack([few, few[:1]], dtype=float)
