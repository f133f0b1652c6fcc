"""A graph in the formats that other programs read."""

import io
import re
from collections.abc import Mapping
from os import PathLike
from typing import Any

import networkx as nx
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.files import write_whole
from mazegraph.output.exports import csv_file, feature, geojson_file, json_file, line
from mazegraph.output.formats import DRAWINGS, GRAPH_FORMATS, check_target, checked_format, suffix_of
from mazegraph.output.report import figure, position

AXES = "xyz"


def save_graph(graph: nx.MultiGraph, path: str | PathLike[str]) -> None:
    """Write a graph of ours as .graphml, .gexf, .json, .csv (edges), .geojson, .svg or .png.

    It may be part of one, and may have gained attributes that are numbers or text. It is left as it was.
    """
    check_target(path, [])
    suffix = checked_format(suffix_of(path), GRAPH_FORMATS)
    placed = isinstance(graph, nx.Graph) and all(at is not None for _, at in graph.nodes(data="pos"))
    if not placed or any(points is None for *_, points in graph.edges(data="points")):
        raise MazeError("this is not a graph from mazegraph: its nodes need `pos`, and its edges `points`")
    if suffix in DRAWINGS:
        from mazegraph.output.axes import drawing_file

        write_whole(path, drawing_file(graph, suffix))
    else:
        write_whole(path, graph_file(graph, suffix))


def graph_file(graph: nx.MultiGraph, suffix: str) -> bytes:
    """The graph as .json (node-link), .csv (edges), .geojson, .graphml or .gexf."""
    if suffix == ".csv":
        return edge_table({"": graph})
    plain = _plain(graph)
    match suffix:
        case ".json":
            return json_file(nx.node_link_data(plain, edges="edges"))
        case ".geojson":
            return _features(plain)
    return _xml(plain, suffix)


def _plain(graph: nx.MultiGraph) -> nx.MultiGraph:
    """The graph with Python's own numbers and lists, which are all that the writers take."""
    plain = nx.MultiGraph(**_simple(graph.graph))
    for node, about in graph.nodes(data=True):
        at = position(about["pos"])
        plain.add_node(node, **_simple(about) | {"pos": at} | dict(zip(AXES, at, strict=False)))
    # The key is an edge's id in GraphML, so no two may share one.
    for key, (source, target, about) in enumerate(graph.edges(data=True)):
        plain.add_edge(source, target, key, **_simple(about), points=position(about["points"]))
    return plain


def _simple(about: dict[str, Any]) -> dict[str, Any]:
    values = {name: value.item() if isinstance(value, np.generic) else value for name, value in about.items()}
    return {
        name: figure(value) if isinstance(value, float) else value
        for name, value in values.items()
        if isinstance(value, str | int | float)
    }


def edge_table(graphs: Mapping[str, nx.MultiGraph], *, named: bool = False) -> bytes:
    """One row an edge. If the `graphs` are `named`, a first column has the name of each."""
    dimensions = max((len(pos) for g in graphs.values() for _, pos in g.nodes(data="pos")), default=2)
    places = [f"{end}_{axis}" for end in ("source", "target") for axis in AXES[:dimensions]]
    valued = any("mean_value" in edge for g in graphs.values() for *_, edge in g.edges(data=True))
    later = ["mean_width", "kind", "piece", "chord", *["mean_value"] * valued]
    rows = []
    for name, graph in graphs.items():
        at = {node: [*position(pos), 0][:dimensions] for node, pos in graph.nodes(data="pos")}
        for u, v, about in graph.edges(data=True):
            edge = _simple(about)
            first = [u, v, edge.get("weight"), edge.get("width"), int(edge.get("bridge", 0))]
            rows.append([*[name] * named, *first, *at[u], *at[v], *map(edge.get, later)])
    return csv_file(
        [*["file"] * named, "source", "target", "weight", "width", "bridge", *places, *later], rows
    )


def _features(graph: nx.MultiGraph) -> bytes:
    nodes = [feature("Point", node["pos"], id=n, kind=node.get("kind")) for n, node in graph.nodes(data=True)]
    edges = [line(edge.pop("points"), source=u, target=v, **edge) for u, v, edge in graph.edges(data=True)]
    return geojson_file([*nodes, *edges])


def _xml(graph: nx.MultiGraph, suffix: str) -> bytes:
    """These formats hold no lists, so `pos` stays only as x, y and z, and `points` becomes "x,y x,y"."""
    for _, node in graph.nodes(data=True):
        del node["pos"]
        if suffix == ".gexf":
            node["viz"] = {"position": {axis: node.get(axis, 0.0) for axis in AXES}}
    for _, _, edge in graph.edges(data=True):
        edge["points"] = " ".join(",".join(f"{n:.9g}" for n in point) for point in edge["points"])
    file = io.BytesIO()
    (nx.write_gexf if suffix == ".gexf" else nx.write_graphml_xml)(graph, file)
    # networkx spells booleans as Python does, and the schema does not.
    content = (
        file.getvalue().replace(b">True</data>", b">true</data>").replace(b">False</data>", b">false</data>")
    )
    return re.sub(rb' lastmodifieddate="[^"]*"', b"", content, count=1)  # The same file on any day.
