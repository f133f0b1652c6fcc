"""The graph in the formats that other programs read. Lengths and widths are in the unit of the scale."""

import io
import re

import networkx as nx

from mazegraph.graph import Network
from mazegraph.output.exports import csv_file, feature, geojson_file, json_file, line
from mazegraph.output.report import figure, position
from mazegraph.request import Scale


def graph_file(network: Network, scale: Scale, suffix: str) -> bytes:
    """The graph as .json (node-link), .csv (edges), .geojson, .graphml or .gexf."""
    graph = _plain(network.to_networkx(scale.per_pixel), scale.unit)
    match suffix:
        case ".json":
            return json_file(nx.node_link_data(graph, edges="edges"))
        case ".csv":
            return _edge_table(graph)
        case ".geojson":
            return _features(graph)
    return _xml(graph, suffix)


def _plain(graph: nx.MultiGraph, unit: str) -> nx.MultiGraph:
    """The graph with Python's own numbers and lists, which are all that the writers take."""
    plain = nx.MultiGraph(unit=unit)
    for node, about in graph.nodes(data=True):
        x, y = position(about["pos"])
        plain.add_node(int(node), kind=str(about["kind"]), pos=[x, y], x=x, y=y)
    # The key is an edge's id in GraphML, so no two may share one.
    for key, (source, target, about) in enumerate(graph.edges(data=True)):
        sizes = {name: figure(about[name]) for name in ("weight", "width")}
        plain.add_edge(
            int(source), int(target), key, **sizes, bridge=about["bridge"], points=position(about["points"])
        )
    return plain


def _edge_table(graph: nx.MultiGraph) -> bytes:
    header = ["source", "target", "weight", "width", "bridge", "source_x", "source_y", "target_x", "target_y"]
    at = graph.nodes(data="pos")
    rows = (
        [u, v, edge["weight"], edge["width"], int(edge["bridge"]), *at[u], *at[v]]
        for u, v, edge in graph.edges(data=True)
    )
    return csv_file(header, rows)


def _features(graph: nx.MultiGraph) -> bytes:
    nodes = [feature("Point", node["pos"], id=n, kind=node["kind"]) for n, node in graph.nodes(data=True)]
    edges = [line(edge.pop("points"), source=u, target=v, **edge) for u, v, edge in graph.edges(data=True)]
    return geojson_file([*nodes, *edges])


def _xml(graph: nx.MultiGraph, suffix: str) -> bytes:
    """These formats hold no lists, so `pos` stays only as x and y, and `points` becomes "x,y x,y"."""
    for _, node in graph.nodes(data=True):
        del node["pos"]
        if suffix == ".gexf":
            node["viz"] = {"position": {"x": node["x"], "y": node["y"], "z": 0.0}}
    for _, _, edge in graph.edges(data=True):
        edge["points"] = " ".join(f"{x:.9g},{y:.9g}" for x, y in edge["points"])
    file = io.BytesIO()
    (nx.write_gexf if suffix == ".gexf" else nx.write_graphml_xml)(graph, file)
    # networkx spells booleans as Python does, and the schema does not.
    content = (
        file.getvalue().replace(b">True</data>", b">true</data>").replace(b">False</data>", b">false</data>")
    )
    return re.sub(rb' lastmodifieddate="[^"]*"', b"", content, count=1)  # The same file on any day.
