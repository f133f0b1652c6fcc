"""The main path of a graph."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx


def main_path(graph: "nx.Graph") -> list[int]:
    """The nodes of the longest of all the shortest paths, by `weight`. It lies within one piece.

    >>> import mazegraph, numpy as np
    >>> graph = mazegraph.skeleton_graph(np.array([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0]], bool))
    >>> sorted(graph.nodes[node]["pos"][0] for node in main_path(graph))
    [0.0, 2.0, 4.0]
    """
    import networkx as nx

    # Of parallel edges only the shortest counts, and a plain graph is searched several times as fast.
    # Its weights are whole numbers, since rounding can keep networkx's bounds from ever meeting.
    plain, unit = nx.Graph(), graph.size("weight") / 2**40 or 1
    edges = ((a, b, round(weight / unit)) for a, b, weight in graph.edges(data="weight", default=1))
    plain.add_nodes_from(graph)
    plain.add_weighted_edges_from(sorted(edges, key=lambda edge: -edge[2]))
    longest, path = -1.0, []
    for nodes in sorted(nx.connected_components(plain), key=len, reverse=True):
        if plain.subgraph(nodes).size("weight") > longest:
            piece = plain.subgraph(nodes).copy()
            first = nx.periphery(piece, usebounds=True, weight="weight")[0]
            lengths = nx.single_source_dijkstra_path_length(piece, first)
            if lengths[last := max(lengths, key=lengths.__getitem__)] > longest:
                longest, path = lengths[last], nx.bidirectional_dijkstra(piece, first, last)[1]
    return path
