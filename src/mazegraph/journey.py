"""From ends on the floor to a route, its cross-checks and its doubts."""

import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from mazegraph.checks.automaton import check_by_filling, route_by_filling
from mazegraph.checks.barrier import barrier, too_tight
from mazegraph.checks.doubts import doubts_about
from mazegraph.checks.fronts import check_by_fronts
from mazegraph.checks.model import Check
from mazegraph.doubt import Doubt
from mazegraph.ends import Anchor
from mazegraph.floor import Floor
from mazegraph.geometry import Cell
from mazegraph.graph import Network
from mazegraph.picture import Picture
from mazegraph.request import Scale
from mazegraph.route.clearance import step_clear, with_clearance
from mazegraph.route.model import Route
from mazegraph.route.shortest import shortest_route
from mazegraph.route.taut import taut_route
from mazegraph.route.waypoints import poses, waypoints

Method = Literal["graph", "fronts", "automaton"]

progress = logging.getLogger("mazegraph.progress").debug


class Journey(NamedTuple):
    """The part of a solution that depends on the ends."""

    network: Network
    stops: tuple[Cell, ...]
    route: Route | None
    checks: Mapping[str, Check]
    doubts: Sequence[Doubt]


def travel(
    picture: Picture,
    floor: Floor,
    anchors: Sequence[Anchor],
    network_of: Callable[[Floor], Network],
    method: Method,
    radius: float,
    scale: Scale,
) -> Journey:
    """Visit `anchors` in order, keeping `radius` pixels from the walls."""
    cells = tuple(anchor.cell for anchor in anchors)
    doubts = [anchor.doubt for anchor in anchors if anchor.doubt]
    if _shut_out(anchors):
        radius = floor.corridor * floor.placement.cell_length
        same = Doubt(floor.placement.point(cells[0]), "this is the nearest opening to both ends", radius)
        return Journey(network_of(floor), cells, None, {}, doubts or [same])
    stops = step_clear(floor, cells, radius) if radius else cells
    if stops is None:
        return Journey(
            network_of(floor), cells, None, {}, too_tight(floor, cells, scale) or barrier(floor, cells)
        )

    network = network_of(with_clearance(floor, radius) if radius else floor)
    room = network.skeleton.floor
    progress("finding the route")
    route = _route(network, stops, method)
    progress("checking the route")
    checks = {
        "automaton": check_by_filling(room, stops, network.skeleton, route),
        "fronts": check_by_fronts(room, stops, route),
    }
    place = floor.placement
    for name, check in checks.items():
        if not check.agrees:
            why = f"the cross-check by {name} takes another way"
            doubts.append(Doubt(check.at or place.point(stops[0]), why, floor.corridor * place.cell_length))
    if route is None:
        blocks = barrier(floor, cells) or (too_tight(floor, cells, scale) if radius else [])
        return Journey(network, stops, None, checks, doubts + blocks)
    doubts += doubts_about(picture, floor, stops, route)
    route = _with_walks(route, anchors[0], anchors[-1], scale)
    if floor.mapped:
        doubts += _moved_ends(floor, anchors, stops, scale)
    if picture.occupancy:
        route = replace(route, waypoints=poses(picture.occupancy.frame, waypoints(room, route, stops)))
    return Journey(network, stops, route, checks, doubts)


def _moved_ends(
    floor: Floor, anchors: Sequence[Anchor], stops: Sequence[Cell], scale: Scale
) -> Iterator[Doubt]:
    """A robot that is told to start or stop where it cannot stand must hear of it."""
    for anchor, stop in zip(anchors, stops, strict=True):
        if floor.placement.cell(anchor.point) != stop:
            moved = math.dist(anchor.point, floor.placement.point(stop))
            far = f"{moved * scale.per_pixel:.3g} {scale.unit}"
            why = f"the {anchor.name} is not free for the robot, and was moved {far}"
            yield Doubt(anchor.point, why, max(2 * moved, 4))


def _shut_out(anchors: Sequence[Anchor]) -> bool:
    """An end has no way in, or both have only the same one, which is no way through."""
    one_door = len(anchors) == 2 and anchors[0].cell == anchors[1].cell and all(a.walk for a in anchors)
    return one_door or any(anchor.shut_out for anchor in anchors)


def _route(network: Network, stops: Sequence[Cell], method: Method) -> Route | None:
    floor = network.skeleton.floor
    if method == "automaton":
        return route_by_filling(floor, stops, network.skeleton)[0]
    return taut_route(floor, stops) if method == "fronts" else shortest_route(network, stops)


def _with_walks(route: Route, start: Anchor, end: Anchor, scale: Scale) -> Route:
    """With the walks over the margin at each end, and its length in the unit of `scale`."""
    before = start.walk.points[:-1] if start.walk else route.points[:0]
    after = end.walk.points[-2::-1] if end.walk else route.points[:0]
    length = route.length + sum(anchor.walk.length for anchor in (start, end) if anchor.walk)
    under = tuple(i + len(before) for i in route.under)
    return Route(np.concatenate([before, route.points, after]), length * scale.per_pixel, scale.unit, under)
