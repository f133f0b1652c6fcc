"""What a setter wants to know of a maze's graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazegraph.geometry import Cell, Points
from mazegraph.graph import Network
from mazegraph.graph.measuring import shapes
from mazegraph.graph.merging import merged
from mazegraph.march.flood import walk
from mazegraph.raster.union import Offsets, unite
from mazegraph.route.search import search

ONE_PLACE = 0.33
"""In corridors. A loop that rejoins the route this near where it left only touches it, at a crossroads."""


@dataclass(frozen=True)
class Measures:
    """As in `Row`. With no route, only the first is known."""

    unreachable: float | None = None
    unique: bool | None = None
    decisions: int | None = None
    difficulty: float | None = None


def measure(network: Network, stops: Sequence[Cell], *, routed: bool) -> Measures:
    """The figures of a maze, given the floor cells of its ends and whether a route joins them.

    >>> import mazegraph
    >>> comb = np.array([[1, 1, 1, 1, 1], [0, 1, 0, 1, 0]], bool)
    >>> solution = mazegraph.solve(comb, start=(0, 0), end=(4, 0))
    >>> measure(solution.network, solution.stops, routed=True)
    Measures(unreachable=0.0, unique=True, decisions=2, difficulty=2.0)
    """
    floor, lines = network.skeleton.floor, network.lines
    cells = np.r_[lines.nodes, lines.path]
    walks = [way for stop in stops if (way := walk(floor.mask, stop, cells)) is not None]
    if len(walks) < len(stops):
        return Measures()
    landings = lines.frame.index([way[-1] for way in walks])
    lines = lines.split(landings)
    nodes = lines.nodes.searchsorted(landings)
    graph = merged(lines, floor)
    ends, count = graph.ends, int(graph.node_of.max()) + 1
    every = shapes(lines, network.skeleton).lengths
    lengths, (start, end) = every[graph.edges], graph.node_of[nodes].tolist()

    piece = unite(ends, count)[0]
    unreachable = round(float(lengths[piece[ends[:, 0]] != piece[start]].sum() / (lengths.sum() or 1)), 4)
    if not routed or piece[start] != piece[end]:
        return Measures(unreachable)
    route = _Route.of(ends, lengths, count, start, end)
    forks = route.branch[route.nodes[np.bincount(ends.ravel(), minlength=count)[route.nodes] > 2]]
    behind = np.bincount(route.branch[route.others[:, 0]], minlength=count)[forks] / np.bincount(forks)[forks]
    # A loop can leave and rejoin the route within what is merged into one junction, so here none is.
    bypassed = _Route.of(lines.ends, every, len(lines.nodes), *nodes.tolist()).bypassed
    return Measures(
        unreachable,
        unique=bypassed < ONE_PLACE * floor.corridor,
        decisions=len(forks),
        difficulty=round(float(np.log2(1 + behind).sum()), 1),
    )


class _Route(NamedTuple):
    """Without the route's edges, each node of it holds one branch, unless a second way joins two of them."""

    nodes: Offsets
    along: Points
    """The length of the route up to each of them."""
    others: Offsets
    """The two nodes of each edge that is not on it."""
    branch: Offsets
    """For each node of the graph."""

    @classmethod
    def of(cls, ends: Offsets, lengths: Points, count: int, start: int, end: int) -> "_Route":
        path = search(ends, lengths, start, end) or []
        nodes, edges = np.array([*(node for node, _ in path), end]), np.array([edge for _, edge in path], int)
        others = np.delete(ends, edges, axis=0)
        return cls(nodes, np.r_[0, lengths[edges].cumsum()], others, unite(others, count)[0])

    @property
    def bypassed(self) -> float:
        """The longest stretch that has a second way round it."""
        _, first, which = np.unique(self.branch[self.nodes], return_index=True, return_inverse=True)
        return float((self.along - self.along[first][which]).max())
