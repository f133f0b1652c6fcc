"""What the two cross-checks work out, as a number for each cell of the floor; NaN where there is none."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazegraph.checks.automaton import fill_dead_ends
from mazegraph.doubts.trail import Trail
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask
from mazegraph.march.flood import reachable
from mazegraph.march.front import march
from mazegraph.raster.rays import cells_on, nearest_cell
from mazegraph.solution import Solution

Field = NDArray[np.float32]

BAND_CORRIDORS, BAND_SHARE = 0.25, 0.005
"""A route is among the best if it is longer by one cell, or by no more than both these: so many corridor
widths, and such a share of the best."""


def extremes(field: Field) -> tuple[float, float]:
    """The least and the greatest number; NaN if there is none."""
    return float(np.fmin.reduce(field, axis=None)), float(np.fmax.reduce(field, axis=None))


def reached(floor: Floor, stop: Cell) -> Mask:
    """The cells that can be walked to from `stop`."""
    if floor.lattice:
        return reachable(floor.mask, stop, floor.bridges)
    return np.asarray((floor.pieces == floor.pieces[stop]) & floor.mask)


def distances(solution: Solution, stop: int) -> Field:
    """Along the floor from the stop of this number, in the unit of the route."""
    field = march(solution.floor, solution.stops[stop])
    field[np.isinf(field)] = np.nan
    field *= _cell_length(solution)
    return field


def front(solution: Solution) -> Field:
    """The distance from the start or, if there are several ends, to the nearest of them."""
    floor, cells = solution.floor, [goal.cell for goal in solution.goals if not goal.shut_out]
    cells = [cell for at in cells if (cell := nearest_cell(floor.mask, at, floor.corridor))]
    if not cells:
        return distances(solution, 0)
    return np.asarray(reduce(np.fmin, (distances(replace(solution, stops=(cell,)), 0) for cell in cells)))


def _cell_length(solution: Solution) -> float:
    return solution.floor.placement.cell_length * solution.scale.per_pixel


def generations(solution: Solution) -> Field:
    """The generation that fills each cell. The automaton fills centre lines; a corridor follows its own."""
    floor = solution.floor
    filling = fill_dead_ends(floor, solution.stops, solution.skeleton)
    generation = filling.generation
    if not floor.lattice:
        from skimage.segmentation import watershed

        # Whiskers are no seeds, or they would speckle the corridors that survive.
        lines, seeded = solution.network.lines, filling.survivors.copy()
        seeded[tuple(lines.frame.cells(lines.cells).T)] = True
        seeds = np.where(seeded & solution.skeleton.cells, generation + 1, 0)
        if solution.route:  # On a grid it passes the corners that the centre lines cut.
            seeds[cells_on(seeds, Trail.of(floor, solution.route).places)] = 1
        # Spread along the floor, because the nearest centre line may lie across a wall.
        generation = watershed(np.zeros(seeds.shape, np.uint8), seeds, mask=floor.mask) - 1
    field = generation.astype(np.float32)
    field[generation <= 0] = np.nan
    return field


@dataclass(frozen=True, eq=False)
class Fronts:
    """Distances along the floor, in the unit of the route."""

    from_start: Field
    from_end: Field
    total: Field
    """The length of the best route that passes each cell, and every checkpoint."""
    band: NDArray[np.bool_]
    """The cells that a best route passes."""


def fronts(solution: Solution) -> Fronts:
    """A front marched from each stop, and their sum."""
    marched = [distances(solution, stop) for stop in range(len(solution.stops))]
    best, total = 0.0, np.full(marched[0].shape, np.nan, np.float32)
    for here, there in pairwise(marched):
        detour = here + there
        least, _ = extremes(detour)
        detour -= least
        best += least
        np.fmin(total, detour, out=total)
    cell = _cell_length(solution)
    band = total <= max(cell, min(BAND_CORRIDORS * solution.floor.corridor * cell, BAND_SHARE * best))
    total += best
    return Fronts(marched[0], marched[-1], total, band & ~np.isnan(total))
