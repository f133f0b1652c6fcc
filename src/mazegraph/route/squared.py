"""A route on a grid: through the centres of its cells, turning at right angles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Points
from mazegraph.grid import Grid
from mazegraph.grid.ruling import Ruling
from mazegraph.march.straightening import in_sight, straightened
from mazegraph.raster.rays import between
from mazegraph.route.model import Route
from mazegraph.route.search import search

BEND = 0.04
"""In corridors: how far a straight run may leave the centres of its cells, on a page that is bent."""


def lattice_stops(grid: Grid, floor: Floor, stops: Sequence[Cell]) -> list[Cell] | None:
    """The places in the grid's lattice of the cells that hold `stops`; None if one of those is not floor."""
    places = grid.places_of(grid.cells_under(floor, stops))
    return [(row, column) for row, column in places.tolist()] if grid.lattice[tuple(places.T)].all() else None


def visited(grid: Grid, route: Route) -> Grid:
    """The grid with only the cells that `route` passes or grazes."""
    places = np.concatenate([between(a, b) for a, b in pairwise(route.points)])
    near = grid.layout.cells(places)[:, None] + np.array([(-0.1, -0.1), (-0.1, 0.1), (0.1, -0.1), (0.1, 0.1)])
    kept = np.zeros_like(grid.lattice)
    if grid.kind == "walls":
        kept[::2] = kept[:, ::2] = True
    kept[tuple(grid.places_of(grid.cells_at(near.reshape(-1, 2))).T)] = True
    return replace(grid, lattice=grid.lattice & kept)


def by_length(grid: Grid, stops: Sequence[Cell]) -> Grid:
    """If its cells differ in size: the grid with only the places on the shortest way between some `stops`."""
    if not isinstance(grid.layout, Ruling) or grid.layout.is_square:
        return grid
    lattice, numbers = grid.lattice, np.arange(grid.lattice.size).reshape(grid.lattice.shape)
    steps = [
        (numbers[a], numbers[b], lattice[a] & lattice[b])
        for a, b in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]))
    ]
    ends = np.concatenate([np.column_stack([here[free], there[free]]) for here, there, free in steps])
    first, second = grid.layout.points(np.stack(np.divmod(ends.T, lattice.shape[1]), axis=-1))
    # Of two ways that are about equally long, the one of fewer moves wins.
    weights, kept = np.linalg.norm(second - first, axis=1) + 1, np.zeros_like(lattice)
    for here, there in pairwise(stops):
        kept[here] = True
        kept.flat[ends[[edge for _, edge in search(ends, weights, numbers[here], numbers[there]) or ()]]] = (
            True
        )
    return replace(grid, lattice=kept)


def through_centres(grid: Grid, floor: Floor, stops: Sequence[Cell], steps: Route) -> Route | None:
    """`steps`, a route over the grid's cells, as a line on the floor; None if that would touch a wall."""
    assert steps.cells is not None
    centres = floor.placement.cells(grid.layout.points(grid.places_of(steps.cells)))
    line = _joined(_joined(centres, np.array(stops[0], float))[::-1], np.array(stops[-1], float))[::-1]
    ground = floor.ground  # Each use of the property goes over the whole picture.
    if not all(in_sight(ground, tuple(a), tuple(b)) for a, b in pairwise(line)):
        return None
    # Only the straight runs are thinned out, so that a checkpoint on the way there and back stays.
    headings = np.diff(line, axis=0) @ (1, 1j)
    turns = np.flatnonzero(abs(np.angle(headings[1:] * headings[:-1].conj())) > 0.5) + 1
    runs = pairwise([0, *turns.tolist(), len(line) - 1])
    line = np.vstack(
        [line[:1], *(straightened(ground, line[a : b + 1], BEND * floor.corridor)[1:] for a, b in runs)]
    )
    length = np.linalg.norm(np.diff(line, axis=0), axis=1).sum() * floor.placement.cell_length
    return Route(floor.placement.points(line), float(length), turns=steps.turns, squared=True)


def _joined(centres: Points, stop: Points) -> Points:
    """From `stop` to the nearest point of the first step, and on from there."""
    step = centres[min(1, len(centres) - 1)] - centres[0]
    foot = centres[0] + step * np.clip((stop - centres[0]) @ step / max(step @ step, 1e-9), 0, 1)
    return np.vstack(
        [stop, centres[1:]]
        if len(centres) > 1 and np.hypot(*(foot - stop)) < 1.5
        else [stop, foot, centres[1:]]
    )
