"""Whether a second route joins two ends, and the next shortest ones."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.geometry import Cell, Points
from mazegraph.graph import Network
from mazegraph.graph.lines import Lines
from mazegraph.limits import MAX_CHOICES, MAX_CORRIDORS
from mazegraph.raster.labelling import Offsets, unite
from mazegraph.raster.polylines import distances, resampled
from mazegraph.route.model import Route
from mazegraph.route.search import search
from mazegraph.route.shortest import Leg, assembled
from mazegraph.route.smoothing import smoothed
from mazegraph.skeleton.thinning import knots

ONE_PLACE = 0.33
"""In corridors. A loop that rejoins a route this near where it left only touches it, at a crossroads."""
TRIES = 20
"""Paths that are looked at for each that is wanted, since some only go round such a loop."""


class Branches(NamedTuple):
    """Without a route's edges, each node of it holds one branch, unless a second way joins two of them."""

    nodes: Offsets
    along: Points
    """The length of the route up to each of them."""
    others: Offsets
    """The two nodes of each edge that is not on it."""
    branch: Offsets
    """For each node of the graph."""

    @classmethod
    def of(cls, ends: Offsets, lengths: Points, count: int, start: int, end: int) -> "Branches":
        path = search(ends, lengths, start, end) or []
        nodes, edges = np.array([*(node for node, _ in path), end]), np.array([edge for _, edge in path], int)
        others = np.delete(ends, edges, axis=0)
        return cls(nodes, np.r_[0, lengths[edges].cumsum()], others, unite(others, count)[0])

    @property
    def bypassed(self) -> float:
        """The longest stretch that has a second way round it."""
        _, first, which = np.unique(self.branch[self.nodes], return_index=True, return_inverse=True)
        return float((self.along - self.along[first][which]).max())


def is_unique(network: Network, stops: Sequence[Cell]) -> bool:
    """Whether just one way joins each stop to the next without passing any place twice."""
    floor = network.skeleton.floor
    # Four cells of a lattice that make a square are a loop too.
    if not network.loops and not (floor.lattice and knots(floor.mask).any()):
        return True
    legs = (Leg.of(_every_line(network), network, *ends) for ends in pairwise(stops))
    return all(
        Branches.of(leg.lines.ends, leg.weights, len(leg.lines.nodes), *leg.nodes).bypassed
        < ONE_PLACE * floor.corridor
        for leg in legs
        if leg
    )


def other_routes(network: Network, stops: Sequence[Cell], route: Route, count: int) -> list[Route]:
    """Up to `count` routes between two `stops` that are shortest after `route`, and pass no place twice.

    >>> from mazegraph.floor import Floor
    >>> from mazegraph.graph import trace
    >>> from mazegraph.skeleton import thin
    >>> ring = trace(thin(Floor(np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], bool), 1, lattice=True)))
    >>> top = Route(np.array([[0.0, 0], [2, 0]]), 2)
    >>> [other.length for other in other_routes(ring, [(0, 0), (0, 2)], top, 5)]
    [6.0]
    """
    floor = network.skeleton.floor
    if is_unique(network, stops) or not (leg := Leg.of(_every_line(network), network, *stops)):
        return []
    kept: list[Offsets] = []
    for edges in islice(_simple_paths(leg), TRIES * (count + 1)):
        if all(leg.weights[np.setdiff1d(old, edges)].sum() >= ONE_PLACE * floor.corridor for old in kept):
            kept.append(edges)
        if len(kept) > count:
            break
    routes = []
    for edges in kept:
        path = search(leg.lines.ends[edges], leg.weights[edges], *leg.nodes) or []
        walk = leg.walked([(node, edges[edge]) for node, edge in path])
        routes.append(assembled(floor, [[smoothed(floor, stretch) for stretch in walk]]))
    # One of them is `route`, though another method or a grid may have drawn that differently.
    routes.remove(min(routes, key=lambda other: gaps(other, route).max() + gaps(route, other).max()))
    return sorted(routes, key=lambda other: other.length)


def gaps(route: Route, other: Route, samples: int = 2000) -> Points:
    """For evenly spaced places along a `route`, how far each is from the `other`."""
    from scipy.spatial import KDTree

    here, there = (
        resampled(line, along := distances(line), np.linspace(0, along[-1], count))
        for line, count in ((route.points, samples), (other.points, 10 * samples))
    )
    return np.asarray(KDTree(there).query(here)[0])


def _every_line(network: Network) -> Lines:
    floor = network.skeleton.floor
    return network.follow(floor.mask, rooms=True) if floor.lattice else network.lines


def _simple_paths(leg: Leg) -> Iterator[Offsets]:
    """The edges of each, the shortest first."""
    ends, (start, end) = leg.lines.ends, leg.nodes
    if len(ends) > MAX_CORRIDORS:
        raise MazeError(f"the maze is too large to list its routes: the limit is {MAX_CORRIDORS:,} corridors")
    # Only the loops through both ends matter, once a further edge joins those.
    blocks = nx.biconnected_components(nx.Graph([*ends.tolist(), (start, end)]))
    block = list(next(nodes for nodes in blocks if {start, end} <= nodes))
    edges = np.flatnonzero(np.isin(ends, block).all(axis=1) & (ends[:, 0] != ends[:, 1]))
    # Each chain of edges between two forks becomes one node, since networkx takes no parallel edges here.
    nodes, owners = ends[edges].ravel(), np.arange(len(edges)).repeat(2)
    is_fork = (np.bincount(nodes)[nodes] != 2) | np.isin(nodes, leg.nodes)
    chains = unite(owners[~is_fork][nodes[~is_fork].argsort()].reshape(-1, 2), len(edges))[0]
    if np.count_nonzero(is_fork) > 2 * MAX_CHOICES:
        raise MazeError(f"the maze has too many loops to list its routes: the limit is {MAX_CHOICES:,} ways")
    halves, chain = np.bincount(chains, leg.weights[edges]) / 2, chains[owners[is_fork]]
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(nodes[is_fork].tolist(), (~chain).tolist(), halves[chain], strict=True))
    for path in nx.shortest_simple_paths(graph, start, end, "weight"):
        yield edges[np.isin(~chains, path)]
