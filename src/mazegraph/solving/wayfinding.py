"""From ends on the floor to a route, its cross-checks and its doubts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from mazegraph.checks.automaton import check_by_filling, run_automaton
from mazegraph.checks.fronts import check_by_fronts
from mazegraph.checks.model import Check
from mazegraph.doubts.barrier import barrier, too_tight
from mazegraph.ends.anchors import Anchor, shut_out
from mazegraph.floor import Floor
from mazegraph.floor.model import Doubt
from mazegraph.geometry import Cell
from mazegraph.graph import Network, trace
from mazegraph.grid import Grid
from mazegraph.raster.rays import sample
from mazegraph.request import Scale
from mazegraph.route.clearance import step_clear
from mazegraph.route.model import Route
from mazegraph.route.others import other_routes
from mazegraph.route.shortest import shortest_route, taut_route
from mazegraph.route.squared import by_length, lattice_stops, through_centres, visited
from mazegraph.skeleton import Skeleton, thin
from mazegraph.solving.question import Method
from mazegraph.solving.terrain import Terrain

VAST = 1_000_000
"""Cells of a lattice that are worth a second thread."""


class Way(NamedTuple):
    """The part of a solution that depends on the ends. Lengths are in pixels."""

    network: Network
    stops: tuple[Cell, ...]
    route: Route | None
    checks: Mapping[str, Check]
    doubts: Sequence[Doubt]


class Steps(NamedTuple):
    """A route over the lattice of a grid."""

    network: Network
    places: Sequence[Cell]
    route: Route


def find_way(terrain: Terrain, anchors: Sequence[Anchor], method: Method) -> Way:
    """Visit `anchors` in order."""
    floor, cells = terrain.floor, tuple(anchor.cell for anchor in anchors)
    doubts = [anchor.doubt for anchor in anchors if anchor.doubt]
    stops = step_clear(floor, cells, terrain.radius) if terrain.radius else cells
    if (is_shut := shut_out(anchors, floor.corridor)) or stops is None:
        same = Doubt(floor.placement.point(cells[0]), "this is the nearest opening to both ends", floor.width)
        blocks = (doubts or [same]) if is_shut else _blocks(terrain, cells)
        return Way(
            (replace(terrain, radius=0) if terrain.radius else terrain).network, cells, None, {}, blocks
        )
    route, checks = _checked(terrain, stops, method)
    for name, check in checks.items():
        if not check.agrees:
            why = f"the cross-check by {name} takes another way"
            doubts.append(Doubt(check.at or floor.placement.point(stops[0]), why, floor.width))
    return Way(terrain.network, stops, route, checks, doubts + ([] if route else _blocks(terrain, cells)))


def routed(terrain: Terrain, stops: Sequence[Cell], method: Method) -> Route | None:
    """The route alone."""
    route = route_by(method, terrain.network, stops)
    return route and _on_grid(terrain, stops, route, method)[0]


def alternatives(terrain: Terrain, stops: Sequence[Cell], route: Route, count: int) -> list[Route]:
    """Up to `count` next shortest routes, which keep to the centres of a grid's cells if `route` does."""
    grid, floor = terrain.grid, terrain.room
    if not count:
        return []
    if floor.lattice or not (grid and route.squared and (places := lattice_stops(grid, floor, stops))):
        return other_routes(terrain.network, stops, route, count)
    assert route.turns is not None
    own = Route(grid.places_of(route.turns)[:, ::-1].astype(float), 0)
    others = other_routes(trace(thin(grid.floor)), places, own, count)
    squared = (through_centres(grid, floor, stops, _with_turns(grid, steps)) for steps in others)
    return sorted(filter(None, squared), key=lambda other: other.length)


def blocked_leg(terrain: Terrain, anchors: Sequence[Anchor]) -> tuple[str, str] | None:
    """The names of the first two stops that no way joins, if there are checkpoints."""
    for leg in pairwise(anchors if len(anchors) > 2 else ()):
        cells = [anchor.cell for anchor in leg]
        stops = step_clear(terrain.floor, cells, terrain.radius) if terrain.radius else cells
        if not stops or any(a.shut_out for a in leg) or not terrain.room.reach(stops[0])[stops[1]]:
            return leg[0].name, leg[1].name
    return None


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
            why = f"{anchor.title} {fault}, and was moved {'1 step' if far == '1 steps' else far}"
            yield Doubt(anchor.point, why, max(2 * moved, 4 * floor.placement.cell_length))


def _blocks(terrain: Terrain, cells: Sequence[Cell]) -> list[Doubt]:
    floor = terrain.floor
    return barrier(floor, cells) or (too_tight(floor, cells, terrain.scale) if terrain.radius else [])


def _checked(
    terrain: Terrain, stops: Sequence[Cell], method: Method
) -> tuple[Route | None, dict[str, Check]]:
    """The route and its checks. One through the centres of a grid is checked on that grid's lattice."""
    network, floor, grid, steps = terrain.network, terrain.room, terrain.grid, None
    with ThreadPoolExecutor(1) as thread:
        is_vast = floor.lattice and floor.mask.size > VAST
        run = thread.submit(run_automaton, floor, stops, network.skeleton) if is_vast else None
        if route := route_by(method, network, stops):
            route, steps = _on_grid(terrain, stops, route, method)
        network, stops, checked = steps or (network, stops, route)
        floor = network.skeleton.floor
        fronts = check_by_fronts(floor, stops, checked)
    filling = check_by_filling(floor, stops, network.skeleton, checked, run.result() if run else None)
    checks = {"automaton": filling, "fronts": fronts}
    for name, check in checks.items():
        if grid and steps and check.at is not None:
            x, y = grid.layout.points(check.at[::-1]).tolist()
            checks[name] = replace(check, at=(x, y))
    return route, checks


def _on_grid(
    terrain: Terrain, stops: Sequence[Cell], route: Route, method: Method
) -> tuple[Route, Steps | None]:
    """The route with its cells, and the steps over them if it now runs through their centres.

    The taut route stays as it is, and so does one whose cells' centres are blocked or too near a wall.
    """
    grid, floor = terrain.grid, terrain.room
    if grid and floor.lattice:
        return replace(route, turns=grid.cells_at(grid.layout.cells(route.points)), squared=True), None
    if grid is None or (places := lattice_stops(grid, floor, stops)) is None:
        return route, None

    def over(cells: Grid) -> Steps | None:
        network = trace(thin(cells.floor))
        steps = route_by(method, network, places)
        return Steps(network, places, _with_turns(grid, steps)) if steps else None

    # The grid must hold the graph's own route too, or it has a wall that the floor lacks.
    if (own := over(visited(grid, route))) is None:
        return route, None
    steps = over(by_length(grid, places))
    if steps and method != "fronts" and (squared := through_centres(grid, floor, stops, steps.route)):
        return squared, steps
    return replace(route, turns=own.route.turns), None


def _with_turns(grid: Grid, steps: Route) -> Route:
    return replace(steps, turns=grid.cells_at(steps.points[:, ::-1]))


def route_by(method: Method, network: Network, stops: Sequence[Cell]) -> Route | None:
    floor = network.skeleton.floor
    if method == "automaton":
        return route_by_filling(floor, stops, network.skeleton)[0]
    return taut_route(floor, stops) if method == "fronts" else shortest_route(network, stops)


def route_by_filling(floor: Floor, stops: Sequence[Cell], skeleton: Skeleton) -> tuple[Route | None, bool]:
    """The route that the automaton leaves, and whether it left loops too. If so, the shortest way is taken.

    >>> import numpy as np
    >>> from mazegraph.skeleton import thin
    >>> floor = Floor(np.ones((1, 5), bool), corridor=1, lattice=True)
    >>> route, loops_left = route_by_filling(floor, [(0, 0), (0, 2)], thin(floor))
    >>> route.length, loops_left
    (2.0, False)
    """
    _, way, figures = run_automaton(floor, stops, skeleton)
    if way is None:
        return None, False
    left = Skeleton(replace(floor, mask=way) if floor.lattice else floor, way)
    return shortest_route(trace(left), stops), bool(figures["loops_left"])
