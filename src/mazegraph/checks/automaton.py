"""Checking a route by filling the dead ends."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazegraph.checks.coverage import strays
from mazegraph.checks.filling import Filling, fill
from mazegraph.checks.model import Check
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask
from mazegraph.march.flood import reachable, walk
from mazegraph.raster.frame import Frame, Indices, count_links
from mazegraph.route.model import Route
from mazegraph.skeleton import Skeleton


class Run(NamedTuple):
    """What the check needs of a run of the automaton."""

    approaches: list[Indices]
    way: Mask | None
    figures: dict[str, float]


def run_automaton(floor: Floor, stops: Sequence[Cell], skeleton: Skeleton) -> Run:
    approaches = _approaches(floor, stops, skeleton)
    filling, way = _run(floor, approaches, skeleton)
    figures = {"generations": filling.generations, "filled": round(filling.share, 4)}
    return Run(approaches, way, figures | {"loops_left": way is not None and _has_loops(way, floor)})


def fill_dead_ends(floor: Floor, stops: Sequence[Cell], skeleton: Skeleton) -> Filling:
    """Run the automaton with the stops pinned: on a lattice's own cells, or else on the skeleton.

    >>> from mazegraph.skeleton import thin
    >>> floor = Floor(np.ones((1, 5), bool), corridor=1, lattice=True)
    >>> fill_dead_ends(floor, [(0, 0), (0, 2)], thin(floor)).generation.tolist()
    [[0, 0, 0, 2, 1]]
    """
    return _run(floor, _approaches(floor, stops, skeleton), skeleton)[0]


def check_by_filling(
    floor: Floor, stops: Sequence[Cell], skeleton: Skeleton, route: Route | None, run: Run | None = None
) -> Check:
    """Whether the route lies in what the automaton leaves and, where it leaves no loop, is all of it.

    The figures are `generations`, `filled` (the share of the cells, from 0 to 1) and `loops_left`. The
    automaton does not need the route, so its `run` may have been made meanwhile.

    >>> from mazegraph.skeleton import thin
    >>> floor = Floor(np.ones((1, 5), bool), corridor=1, lattice=True)
    >>> too_far = Route(np.array([[0.0, 0], [3, 0], [2, 0]]), 4)
    >>> check_by_filling(floor, [(0, 0), (0, 2)], thin(floor), too_far)
    Check(agrees=False, at=(3.0, 0.0), figures={'generations': 2, 'filled': 0.4, 'loops_left': False})
    """
    approaches, way, figures = run or run_automaton(floor, stops, skeleton)
    if route is None or way is None:
        agrees = route is None and way is None
        return Check(agrees, None if agrees else floor.placement.point(stops[-1]), figures)
    at = strays(floor, route, way, approaches, whole=not figures["loops_left"])
    return Check(at is None, at, figures)


def _approaches(floor: Floor, stops: Sequence[Cell], skeleton: Skeleton) -> list[Indices]:
    """The rows and columns from each stop to the cell that is pinned for it."""
    alone = [np.array([stop], np.int32) for stop in stops]
    if floor.lattice:
        return alone
    lines = Frame(floor.mask.shape).listed(skeleton.cells)
    walks = (walk(floor.mask, stop, lines) for stop in stops)
    return [stop if cells is None else cells for stop, cells in zip(alone, walks, strict=True)]


def _run(floor: Floor, approaches: list[Indices], skeleton: Skeleton) -> tuple[Filling, Mask | None]:
    """The filling, and the piece of its survivors that holds all the stops, if there is one."""
    pins = [(int(cells[-1, 0]), int(cells[-1, 1])) for cells in approaches]
    filling = fill(floor.mask if floor.lattice else skeleton.cells, pins, floor.bridges)
    piece = reachable(filling.survivors, pins[0], floor.bridges)
    return filling, piece if all(piece[pin] for pin in pins) else None


def _has_loops(piece: Mask, floor: Floor) -> bool:
    """One piece without loops has a link fewer than it has cells."""
    bridges = sum(bool(piece[here] and piece[there]) for here, there in floor.bridges)
    return bool(count_links(piece) + bridges >= np.count_nonzero(piece))
