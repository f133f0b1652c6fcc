"""Marking a string of moves on a grid."""

from itertools import pairwise

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.judging.model import Fault, Verdict
from mazegraph.march.flood import steps_between
from mazegraph.raster.rays import sample
from mazegraph.solution import Solution

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def mark_moves(solution: Solution, moves: str) -> Verdict:
    if (grid := solution.grid) is None:
        raise MazeError("moves need a square grid, and this maze has none: give the attempt as --path")
    stops = grid.cells_at(grid.layout.cells(solution.floor.placement.points(solution.stops)))
    cells = np.array([stops[0], *(STEPS[move] for move in moves)]).cumsum(axis=0)
    places = grid.places_of(cells)
    doors = places[:-1] + np.sign(np.diff(places, axis=0))
    blocked = np.flatnonzero(~(sample(grid.lattice, doors) & sample(grid.lattice, places[1:])))
    legal = int(blocked[0]) if len(blocked) else len(moves)

    reached = 0
    for stop in stops[1:]:
        there = np.flatnonzero((cells[reached : legal + 1] == stop).all(axis=1))
        if not len(there):
            break
        reached += int(there[0])
    else:
        return Verdict(
            solution, grid.layout.points(places[: reached + 1]), True, reached <= fewest_moves(solution)
        )
    points = grid.layout.points(places[: legal + 1])
    if legal == len(moves):
        return Verdict(solution, points)
    x, y = grid.layout.points((places[legal] + places[legal + 1]) / 2).tolist()
    leaves = sample(grid.lattice, doors[legal], beyond=True)
    why = f"move {legal + 1} ({moves[legal]}) {'leaves the maze' if leaves else 'runs into a wall'}"
    return Verdict(solution, points, fault=Fault((x, y), why, legal + 1))


def fewest_moves(solution: Solution) -> int:
    """Whatever the method, which may have taken a way of more cells because it cuts more corners."""
    grid = solution.grid
    assert grid is not None
    stops = grid.places_of(grid.cells_at(grid.layout.cells(solution.floor.placement.points(solution.stops))))
    legs = (steps_between(grid.floor, tuple(a), tuple(b)) or 0 for a, b in pairwise(stops.tolist()))
    return sum(legs) // (2 if grid.kind == "walls" else 1)
