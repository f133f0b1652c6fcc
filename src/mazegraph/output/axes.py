"""A graph on matplotlib's axes."""

import io
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mazegraph.output.colours import BLUE, ORANGE, VERMILION

NODES = {"junction": (VERMILION, "o"), "endpoint": (ORANGE, "s"), "isolated": (ORANGE, "D")}


def draw_graph(
    graph: nx.MultiGraph, mask: ArrayLike | None = None, *, ax: Axes | None = None, **lines: Any
) -> Axes:
    """Draw a graph over its `mask`, on `ax` or else on pyplot's current axes, and return those.

    A volume is seen through its slices. Other keywords, such as `color` or `linewidth`, are for the edges.

    >>> from mazegraph import skeleton_graph
    >>> mask = np.eye(9, dtype=bool)
    >>> len(draw_graph(skeleton_graph(mask), mask, ax=Figure().subplots()).images)
    1
    """
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    if mask is not None:
        cells = np.asarray(mask) != 0
        ax.imshow(cells.any(axis=0) if cells.ndim == 3 else cells, cmap="gray", vmin=-4, vmax=1)
    edges = [np.asarray(points)[:, :2] for *_, points in graph.edges(data="points")]
    lines.setdefault("color", BLUE)
    ax.add_collection(LineCollection(edges, **lines))
    for kind, (colour, marker) in NODES.items():
        places = [node["pos"][:2] for node in graph.nodes.values() if node.get("kind") == kind]
        x, y = np.reshape(places, (-1, 2)).T
        ax.scatter(x, y, s=14, c=colour, marker=marker, zorder=3)
    if not ax.images:
        ax.set_aspect("equal")
        ax.yaxis.set_inverted(True)
    return ax


def drawing_file(graph: nx.MultiGraph, suffix: str) -> bytes:
    """The graph alone, as .svg or .png."""
    figure, file = Figure((8, 8), dpi=150), io.BytesIO()
    draw_graph(graph, ax=figure.subplots())
    figure.savefig(file, format=suffix[1:], bbox_inches="tight")
    return file.getvalue()
