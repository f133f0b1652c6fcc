"""The shortest path in a graph of arrays, found by networkx."""

from itertools import pairwise

import networkx as nx
import numpy as np

from mazegraph.geometry import Points
from mazegraph.raster.labelling import Offsets

LARGE = 20_000
"""Edges. A larger graph is cut down first: networkx takes microseconds just to hold an edge."""


def search(ends: Offsets, weights: Points, source: int, target: int) -> list[tuple[int, int]] | None:
    """Each edge of the shortest path, after the node at which it is entered; None if there is no path.

    >>> search(np.array([[0, 1], [1, 0], [2, 1]]), np.array([5.0, 2.0, 1.0]), 0, 2)
    [(0, 1), (1, 2)]
    """
    edges = _useful(ends, weights, source, target)
    graph = nx.Graph()
    graph.add_nodes_from((source, target))
    for edge, (a, b), weight in zip(
        edges.tolist(), ends[edges].tolist(), weights[edges].tolist(), strict=True
    ):
        graph.add_edge(a, b, weight=weight, edge=edge)
    try:
        nodes = nx.shortest_path(graph, source, target, weight="weight")
    except nx.NetworkXNoPath:
        return None
    return [(a, graph[a][b]["edge"]) for a, b in pairwise(nodes)]


def _useful(ends: Offsets, weights: Points, source: int, target: int) -> Offsets:
    """The edges that can lie on a shortest path."""
    low, high = np.sort(ends, axis=1).T
    count = max(int(high.max(initial=0)), source, target) + 1
    pairs = low * count + high
    order = np.lexsort((weights, pairs))
    edges = order[np.diff(pairs[order], prepend=-1) != 0]  # the shortest of parallel edges
    if len(edges) <= LARGE:
        return np.asarray(edges)

    from scipy.sparse import csgraph, csr_array

    low, high, weights = low[edges], high[edges], weights[edges]
    matrix = csr_array((weights, (low.astype(np.int32), high.astype(np.int32))), shape=(count, count))
    out, back = csgraph.dijkstra(matrix, directed=False, indices=[source, target])
    through = np.minimum(out[low] + back[high], out[high] + back[low]) + weights
    return np.asarray(edges[through < out[target] * (1 + 1e-9)])
