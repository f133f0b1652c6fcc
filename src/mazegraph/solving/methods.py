"""The three ways to find a route."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from mazegraph.checks.automaton import run_automaton
from mazegraph.floor import Floor
from mazegraph.geometry import Cell
from mazegraph.graph import Network, trace
from mazegraph.route.model import Route
from mazegraph.route.shortest import shortest_route
from mazegraph.route.taut import taut_route
from mazegraph.skeleton import Skeleton

Method = Literal["graph", "fronts", "automaton"]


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
