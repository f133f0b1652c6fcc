"""What a setter wants to know of a maze's graph."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mazegraph.geometry import Cell
from mazegraph.graph import Network
from mazegraph.graph.measuring import shapes
from mazegraph.graph.merging import merged
from mazegraph.march.flood import walk
from mazegraph.raster.union import unite
from mazegraph.route.others import Branches, is_unique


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
    lengths, (start, end) = (
        shapes(lines, network.skeleton).lengths[graph.edges],
        graph.node_of[nodes].tolist(),
    )

    piece = unite(ends, count)[0]
    unreachable = round(float(lengths[piece[ends[:, 0]] != piece[start]].sum() / (lengths.sum() or 1)), 4)
    if not routed or piece[start] != piece[end]:
        return Measures(unreachable)
    route = Branches.of(ends, lengths, count, start, end)
    forks = route.branch[route.nodes[np.bincount(ends.ravel(), minlength=count)[route.nodes] > 2]]
    behind = np.bincount(route.branch[route.others[:, 0]], minlength=count)[forks] / np.bincount(forks)[forks]
    return Measures(
        unreachable,
        unique=is_unique(network, stops),
        decisions=len(forks),
        difficulty=round(float(np.log2(1 + behind).sum()), 1),
    )
