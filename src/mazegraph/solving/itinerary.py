"""Which of several ends to go to, and in which order to visit the checkpoints."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazegraph.ends.anchors import Anchor, anchor_at
from mazegraph.geometry import Point, Points
from mazegraph.march.front import march
from mazegraph.route.clearance import step_clear
from mazegraph.solving.question import Question
from mazegraph.solving.terrain import Terrain
from mazegraph.solving.wayfinding import routed

EXACT = 10
"""The most checkpoints whose every order is tried; and the most places that are measured by whole routes."""
FAR = 1e12
"""The length of a leg that cannot be walked."""


class Itinerary(NamedTuple):
    anchors: Sequence[Anchor]
    """The start, the checkpoints and the end, as they are visited."""
    goals: Sequence[Anchor]
    """Every end that would do."""
    order: tuple[int, ...] | None
    """Of the checkpoints, if it was left open."""


def itinerary(
    terrain: Terrain, start: Point, via: Sequence[Point], goals: Sequence[Point], question: Question
) -> Itinerary:
    floor = terrain.floor
    first = anchor_at(floor, start, "start")
    between = [anchor_at(floor, at, f"checkpoint {i}") for i, at in enumerate(via, 1)]
    ends, order = [anchor_at(floor, at, "end") for at in goals], None
    if question.any_order:
        order = _best_order(_table(terrain, [first, *between], ends, question)) if between else ()
        between = [between[i] for i in order]
    before = [first, *between]
    nearest = _lengths(terrain, before[-1], ends, question, len(ends)).argmin() if len(ends) > 1 else 0
    return Itinerary([*before, ends[nearest]], ends, order)


def _table(terrain: Terrain, stops: Sequence[Anchor], ends: Sequence[Anchor], question: Question) -> Points:
    """The length from each of the `stops` to each. The start's column holds that to the nearest end."""
    table, places = np.zeros((len(stops), len(stops))), max(len(stops) - 1, len(ends))
    for i, stop in enumerate(stops):
        lengths = _lengths(terrain, stop, [*stops[i + 1 :], *ends], question, places)
        table[i, i + 1 :] = table[i + 1 :, i] = lengths[: -len(ends)]
        table[i, i] = lengths[-len(ends) :].min()
    table[:, 0] = table.diagonal()
    return table


def _lengths(
    terrain: Terrain, here: Anchor, others: Sequence[Anchor], question: Question, places: int
) -> Points:
    """In pixels. Among many `places`, one front to all stands in for a route to each."""
    floor, radius = terrain.floor, terrain.radius
    source, *cells = (
        None if a.shut_out else step_clear(floor, [a.cell], radius) if radius else (a.cell,)
        for a in (here, *others)
    )
    if source is None:
        return np.full(len(others), FAR)
    front = march(terrain.room, source[0]) * floor.placement.cell_length
    lengths = np.array([front[cell[0]] if cell else np.inf for cell in cells], float)
    for i, cell in enumerate(cells if places <= EXACT and not floor.lattice else ()):
        if cell and lengths[i] < np.inf and (route := routed(terrain, source + cell, question.method)):
            lengths[i] = route.length
    lengths += [a.walk.length if a.walk else 0 for a in others]
    return lengths.clip(max=FAR)


def _best_order(table: Points) -> tuple[int, ...]:
    """The checkpoints, from 0, in the order of the shortest tour from the start and back to its column."""
    checkpoints, lengths = range(1, len(table)), table.tolist()
    if len(checkpoints) > EXACT:
        graph = nx.from_numpy_array((table + 1) * (1 - np.eye(len(table))), create_using=nx.DiGraph)
        tour = nx.approximation.threshold_accepting_tsp(
            graph, "greedy", source=0, move=_reversal, N_inner=10 * len(table), seed=0
        )
        return tuple(stop - 1 for stop in tour[1:-1])
    # A node is the checkpoints seen so far and the last of them, so a path through these is a tour.
    graph = nx.DiGraph()
    for count in range(len(table)):
        for seen in map(frozenset, combinations(checkpoints, count)):
            for last in seen or [0]:
                steps = [stop for stop in checkpoints if stop not in seen] or [0]
                graph.add_weighted_edges_from(
                    ((seen, last), (seen | {stop}, stop), lengths[last][stop]) for stop in steps
                )
    path = nx.dijkstra_path(graph, (frozenset(), 0), (frozenset(range(len(table))), 0))
    return tuple(stop - 1 for _, stop in path[1:-1])


def _reversal(tour: list[int], dice: Random) -> list[int]:
    """The tour with a stretch of it turned round, which undoes a crossing."""
    first, last = sorted(dice.sample(range(1, len(tour)), 2))
    return tour[:first] + tour[first:last][::-1] + tour[last:]
