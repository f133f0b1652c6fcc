"""From ends on the floor to a route, its cross-checks and its doubts."""

import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from mazegraph.checks.automaton import check_by_filling, run_automaton
from mazegraph.checks.fronts import check_by_fronts
from mazegraph.checks.model import Check
from mazegraph.doubt import Doubt
from mazegraph.doubts.barrier import barrier, too_tight
from mazegraph.ends.anchors import Anchor, shut_out
from mazegraph.floor import Floor
from mazegraph.geometry import Cell
from mazegraph.graph import Network, trace
from mazegraph.grid import Grid
from mazegraph.methods import Method, route_by
from mazegraph.picture import Picture
from mazegraph.raster.rays import sample
from mazegraph.request import Scale
from mazegraph.route.clearance import step_clear
from mazegraph.route.model import Route, with_walks
from mazegraph.route.squared import by_length, lattice_stops, through_centres, visited
from mazegraph.route.waypoints import poses, waypoints
from mazegraph.skeleton import thin

VAST = 1_000_000
"""Cells of a lattice that are worth a second thread."""

progress = logging.getLogger("mazegraph.progress").debug


class Way(NamedTuple):
    """The part of a solution that depends on the ends."""

    network: Network
    stops: tuple[Cell, ...]
    route: Route | None
    checks: Mapping[str, Check]
    doubts: Sequence[Doubt]
    grid: Grid | None


def find_way(
    picture: Picture,
    floor: Floor,
    grid: Grid | None,
    anchors: Sequence[Anchor],
    network_of: Callable[[float], Network],
    method: Method,
    radius: float,
    scale: Scale,
) -> Way:
    """Visit `anchors` in order, keeping `radius` pixels from the walls.

    `network_of` gives the graph of the floor that is left for a radius.
    """
    cells = tuple(anchor.cell for anchor in anchors)
    doubts = [anchor.doubt for anchor in anchors if anchor.doubt]
    if shut_out(anchors, floor.corridor):
        radius = floor.corridor * floor.placement.cell_length
        same = Doubt(floor.placement.point(cells[0]), "this is the nearest opening to both ends", radius)
        return Way(network_of(0), cells, None, {}, doubts or [same], grid)
    stops = step_clear(floor, cells, radius) if radius else cells
    if stops is None:
        return Way(
            network_of(0), cells, None, {}, too_tight(floor, cells, scale) or barrier(floor, cells), grid
        )

    network = network_of(radius)
    room = network.skeleton.floor
    progress("finding the route")
    checks: dict[str, Check] | None
    if room.lattice and room.mask.size > VAST:
        route, checks = _side_by_side(network, stops, method)
    else:
        route, checks = route_by(method, network, stops), None
    progress("checking the route")
    if grid and route:
        route, on_cells = _on_grid(grid, room, stops, route, method)
        grid, checks = None if route.turns is None else grid, checks or on_cells
    checks = checks or _checks(network, stops, route)
    place = floor.placement
    for name, check in checks.items():
        if not check.agrees:
            why = f"the cross-check by {name} takes another way"
            doubts.append(Doubt(check.at or place.point(stops[0]), why, floor.corridor * place.cell_length))
    if route is None:
        blocks = barrier(floor, cells) or (too_tight(floor, cells, scale) if radius else [])
        return Way(network, stops, None, checks, doubts + blocks, grid)
    route = with_walks(route, anchors)
    route = replace(route, length=route.length * scale.per_pixel, unit=scale.unit)
    if picture.occupancy:
        route = replace(
            route,
            waypoints=poses(
                picture.occupancy.frame, waypoints(room, route, stops, (anchors[0].point, anchors[-1].point))
            ),
        )
    return Way(network, stops, route, checks, doubts, grid)


def moved_ends(
    floor: Floor, anchors: Sequence[Anchor], stops: Sequence[Cell] | None, scale: Scale
) -> Iterator[Doubt]:
    """On an exact floor, an end on a wall is a mistake. So is one that a robot's `stops` had to leave."""
    for anchor, stop in zip(anchors, stops or [anchor.cell for anchor in anchors], strict=True):
        walled = not sample(floor.ground, floor.placement.cells(anchor.point), beyond=True)
        if floor.placement.cell(anchor.point) != stop and (stops or walled):
            moved = math.dist(anchor.point, floor.placement.point(stop))
            fault = "is not free for the robot" if stops else "lies on a wall"
            far = f"{moved * scale.per_pixel:.3g} {scale.unit}"
            why = f"the {anchor.name} {fault}, and was moved {'1 step' if far == '1 steps' else far}"
            yield Doubt(anchor.point, why, max(2 * moved, 4 * floor.placement.cell_length))


def _checks(network: Network, stops: Sequence[Cell], route: Route | None) -> dict[str, Check]:
    floor = network.skeleton.floor
    return {
        "automaton": check_by_filling(floor, stops, network.skeleton, route),
        "fronts": check_by_fronts(floor, stops, route),
    }


def _side_by_side(
    network: Network, stops: Sequence[Cell], method: Method
) -> tuple[Route | None, dict[str, Check]]:
    """The route and its checks, with the automaton on a second core."""
    floor = network.skeleton.floor
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(run_automaton, floor, stops, network.skeleton)
        route = route_by(method, network, stops)
        fronts = check_by_fronts(floor, stops, route)
    return route, {
        "automaton": check_by_filling(floor, stops, network.skeleton, route, run.result()),
        "fronts": fronts,
    }


def _on_grid(
    grid: Grid, floor: Floor, stops: Sequence[Cell], route: Route, method: Method
) -> tuple[Route, dict[str, Check] | None]:
    """The route with its cells and, if it now runs through their centres, its checks on the grid's lattice.

    The taut route stays as it is, and so does one whose cells' centres are blocked or too near a wall.
    """
    if floor.lattice:
        return replace(route, turns=grid.cells_at(grid.layout.cells(route.points))), None
    if (places := lattice_stops(grid, floor, stops)) is None:
        return route, None

    def over(cells: Grid) -> tuple[Network, Route | None]:
        network = trace(thin(cells.floor))
        steps = route_by(method, network, places)
        return network, steps and replace(steps, turns=grid.cells_at(steps.points[:, ::-1]))

    # The grid must hold the graph's own route too, or it has a wall that the floor lacks.
    if (own := over(visited(grid, route))[1]) is None:
        return route, None
    network, steps = over(by_length(grid, places))
    if steps and method != "fronts" and (squared := through_centres(grid, floor, stops, steps)):
        checks = _checks(network, places, steps)
        for name, check in checks.items():
            if check.at is not None:
                x, y = grid.layout.points(check.at[::-1]).tolist()
                checks[name] = replace(check, at=(x, y))
        return squared, checks
    return replace(route, turns=own.turns), None
