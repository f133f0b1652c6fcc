"""Marking a list of points, or a string of moves on a grid."""

from itertools import pairwise

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Points
from mazegraph.judging.model import Fault, Verdict
from mazegraph.march.flood import steps_between
from mazegraph.march.front import march
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import cells_at, cells_on, sample, stretches
from mazegraph.solution import Solution

AT_END = 0.9
"""In corridors, by walking: an attempt that comes this near an end is at it."""
GRAZE = 0.5
"""In corridors: an attempt may clip a wall, if the way round that spot is no longer by more than this."""
MOST_BACK, MOST_ASIDE = 0.9, 3
"""In corridors. With no grid, a shortest attempt goes back by less, and passes no place that adds more."""
MOST_SAMPLES = 20_000_000
STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def mark_path(solution: Solution, points: Points) -> Verdict:
    floor = solution.floor
    places = _sampled(floor.placement.cells(points))
    on_floor = np.flatnonzero(sample(floor.mask, places))
    first = int(on_floor[0]) if len(on_floor) else 0
    over_a_wall = (~sample(floor.ground, places[:first], beyond=True)).any() and floor.lattice
    if not len(on_floor) or over_a_wall or not near(solution, 0)[tuple(cells_at(places[first]))]:
        return Verdict(
            solution,
            points[:1],
            fault=Fault(floor.placement.point(places[0]), "it does not begin at the start"),
        )
    crossing = _first_crossing(floor, places[first:])
    legal = places[first : None if crossing is None else first + crossing]
    rows, columns = cells_on(floor.mask, legal)

    reached = 0
    for stop in range(1, len(solution.stops)):
        there = np.flatnonzero(near(solution, stop)[rows[reached:], columns[reached:]])
        if not len(there):
            break
        reached += int(there[0])
    else:
        walked = floor.placement.points(legal[: reached + 1])
        return Verdict(solution, _few(walked), True, is_shortest(solution, walked))
    walked = _few(floor.placement.points(legal))
    if crossing is None:
        return Verdict(solution, walked)
    at = places[first + crossing]
    why = "it leaves the maze" if sample(floor.ground & ~floor.mask, at, beyond=True) else "it crosses a wall"
    return Verdict(solution, walked, fault=Fault(floor.placement.point(at), why))


def near(solution: Solution, stop: int) -> np.ndarray:
    """The cells at which one has reached the start (0), a checkpoint or the end."""
    floor, cell = solution.floor, solution.stops[stop]
    if floor.lattice:
        return np.asarray(
            march(floor, cell) <= (solution.grid is not None and solution.grid.kind == "walls") * (stop == 0)
        )
    point = floor.placement.point(cell)
    marked = max(
        (m.radius for m in floor.markers if np.hypot(*np.subtract(m.at, point)) < m.radius), default=0
    )
    reach = AT_END * floor.corridor * (1.5 if stop == 0 else 1)
    return np.asarray(march(floor, cell) <= max(reach, marked / floor.placement.cell_length))


def is_shortest(solution: Solution, points: Points) -> bool:
    """Whether a way from start to end, in close points, wastes no cell of the grid, or no corridor."""
    grid, floor = solution.grid, solution.floor
    if grid is None:
        cells = np.column_stack(cells_on(floor.mask, floor.placement.cells(points)))
        level = floor.mask.astype(np.uint8)  # Under a bridge, a cell belongs to the corridor above.
        cv2.polylines(
            level,
            [np.array(bridge, np.int32)[:, ::-1] for bridge in floor.bridges],
            False,
            (0,),
            int(floor.corridor),
        )
        cells = cells[level[tuple(cells.T)] > 0]
        for here, there in pairwise(solution.stops):
            to_go = march(floor, there)
            last = int(to_go[tuple(cells.T)].argmin())
            leg, cells = cells[: last + 1], cells[last:]
            left, gone = to_go[tuple(leg.T)], march(floor, here)[tuple(leg.T)]
            back, aside = left - np.minimum.accumulate(left), left + gone - to_go[here]
            if (back > MOST_BACK * floor.corridor).any() or (aside > MOST_ASIDE * floor.corridor).any():
                return False
        return True
    places = grid.layout.cells(points)
    cells = grid.cells_at(places)
    # A hand may waver over the line between two cells, so only their middles count.
    middle = abs(places - grid.places_of(cells)).max(axis=1) < 0.4 * (2 if grid.kind == "walls" else 1)
    ends = grid.cells_under(floor, [solution.stops[0], solution.stops[-1]])
    return bool(
        abs(np.diff(np.vstack([ends[0], cells[middle], ends[1]]), axis=0)).sum() <= fewest_moves(solution)
    )


def _sampled(corners: Points) -> Points:
    """Places along a polyline, too close together to step over a cell."""
    along = distances(corners)
    if along[-1] > MOST_SAMPLES / 3:
        raise MazeError("the path is too long, or runs far off the picture")
    steps = np.union1d(np.arange(0, along[-1], 1 / 3), along)
    return resampled(corners, along, steps)


def _first_crossing(floor: Floor, places: Points) -> int | None:
    """The first place at which the line goes through a wall, or round the outside."""
    cells, off = cells_at(places), ~sample(floor.mask, places)
    # A diagonal step may slip between two cells of wall that meet at a corner.
    corners = (
        np.column_stack([a[:, 0], b[:, 1]]) for a, b in ((cells[:-1], cells[1:]), (cells[1:], cells[:-1]))
    )
    squeezed = [~sample(floor.mask, corner.astype(float)) for corner in corners]
    off[1:] |= squeezed[0] | squeezed[1] if floor.lattice else squeezed[0] & squeezed[1]
    for stretch in stretches(off):
        before, after = int(stretch[0]) - 1, int(stretch[-1]) + 1
        if after == len(places):  # It stops off the floor.
            return int(stretch[0]) if floor.lattice or len(stretch) / 3 > GRAZE * floor.corridor else None
        a, b = (tuple(cells[i].tolist()) for i in (before, after))
        if not _is_bridge(floor, a, b) and (
            floor.lattice or _way_round(floor, a, b) > GRAZE * floor.corridor
        ):
            return int(stretch[0])
    return None


def _is_bridge(floor: Floor, a: Cell, b: Cell) -> bool:
    """Whether a step from `a` to `b` runs along a bridge or an underpass."""
    for ends in np.array(floor.bridges).reshape(-1, 2, 2) @ (1j, 1):
        span = ends[1] - ends[0]
        from_middle = (np.array([a, b]) @ (1j, 1) - ends.mean()) * abs(span) / span
        if (
            2 * np.maximum(abs(from_middle.imag), abs(from_middle.real) - abs(span) / 2) <= floor.corridor
        ).all():
            return True
    return False


def _way_round(floor: Floor, a: Cell, b: Cell) -> float:
    """How much longer it is to walk from `a` to `b` than to go straight."""
    first = np.maximum(np.minimum(a, b) - int(floor.corridor) - 2, 0)
    last = np.maximum(a, b) + int(floor.corridor) + 3
    nearby = Floor(np.ascontiguousarray(floor.mask[first[0] : last[0], first[1] : last[1]]), floor.corridor)
    here, there = (tuple((cell - first).tolist()) for cell in (a, b))
    return float(march(nearby, here)[there] - np.hypot(*np.subtract(a, b)))


def _few(points: Points) -> Points:
    return np.asarray(cv2.approxPolyDP(points.astype(np.float32), 0.2, closed=False)[:, 0], float)


def mark_moves(solution: Solution, moves: str) -> Verdict:
    if (grid := solution.grid) is None:
        raise MazeError("moves need a square grid, and this maze has none: give the attempt as --path")
    stops = grid.cells_under(solution.floor, solution.stops)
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
    stops = grid.places_of(grid.cells_under(solution.floor, solution.stops))
    legs = (steps_between(grid.floor, tuple(a), tuple(b)) or 0 for a, b in pairwise(stops.tolist()))
    return sum(legs) // (2 if grid.kind == "walls" else 1)
