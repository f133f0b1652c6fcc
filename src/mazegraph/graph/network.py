"""The graph of a floor."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.errors import MazeError
from mazegraph.geometry import Mask, Points
from mazegraph.graph.lines import Lines
from mazegraph.graph.links import link_rule
from mazegraph.graph.measuring import Shapes, shapes, widths
from mazegraph.graph.merging import Merged, merged
from mazegraph.graph.pruning import pruned
from mazegraph.graph.sknw_tracing import follow_with_sknw
from mazegraph.graph.tracing import Census, census_of, follow
from mazegraph.raster.labelling import Offsets, unite
from mazegraph.skeleton import Skeleton

if TYPE_CHECKING:
    import networkx as nx

TRACERS = ("own", "sknw")
KINDS = ("isolated", "endpoint", "waypoint", "junction")
"""By the number of edges at a node. A waypoint is the mouth of a bridge, or the one node of a ring."""
EDGE_KINDS = ("link", "branch", "isolated", "ring")
"""By how many of an edge's two nodes are endpoints. A ring has the same node at both."""


@dataclass(frozen=True, eq=False)
class Network:
    """Junctions, endpoints and the corridors between them, in arrays that are made when first asked for.

    Nodes and edges are numbered from 0. Positions are x, y and lengths are in picture pixels.
    """

    skeleton: Skeleton
    tracer: str = "own"
    prune: float = 0.0
    """Dead ends shorter than this are left out, as whiskers always are."""

    def follow(self, cells: Mask, *, rooms: bool = False) -> Lines:
        """The lines of any cells on this floor, with its bridges."""
        rule = link_rule(self.skeleton.connectivity, rooms=rooms)
        lines = follow_with_sknw(cells, rule) if self.tracer == "sknw" else follow(cells, rule)
        return lines.bridged(self.skeleton.floor.bridges)

    @cached_property
    def lines(self) -> Lines:
        """The graph cell by cell, before the junctions of each crossing are merged."""
        return pruned(self.skeleton, self.follow, self.prune / self._cell_length)

    @property
    def junctions(self) -> int:
        return self._census.junctions

    @property
    def dead_ends(self) -> int:
        """The nodes with one edge. An opening in the outer wall is one too."""
        return self._census.dead_ends

    @property
    def loops(self) -> int:
        """How many edges could be cut without parting anything."""
        return self._census.loops

    @property
    def positions(self) -> Points:
        """Of the nodes, shape (nodes, dimensions)."""
        return self.skeleton.floor.placement.points(self._merged.centres(self.lines))

    @cached_property
    def degrees(self) -> Offsets:
        """How many edges meet at each node."""
        return np.bincount(self.ends.ravel(), minlength=self._merged.node_of.max(initial=-1) + 1)

    @property
    def kinds(self) -> list[str]:
        """One of KINDS for each node."""
        return list(np.array(KINDS, object)[self.degrees.clip(max=3)].tolist())

    @property
    def ends(self) -> Offsets:
        """The two nodes of each edge, shape (edges, 2). Its polyline runs from the first to the second."""
        return self._merged.ends

    @property
    def lengths(self) -> Points:
        return self._shapes.lengths * self._cell_length

    @property
    def widths(self) -> Points:
        """The narrowest width of each edge."""
        return np.asarray(self._widths[0])

    @property
    def is_bridge(self) -> Mask:
        return self.lines.is_bridge[self._merged.edges]

    @property
    def points(self) -> Points:
        """The polylines of all edges, one after another: edge i is `points[offsets[i]:offsets[i + 1]]`."""
        return self.skeleton.floor.placement.points(self._shapes.cells)

    @property
    def offsets(self) -> Offsets:
        return self._shapes.offsets

    @property
    def polylines(self) -> list[Points]:
        """The points of each edge."""
        points = self.points
        return [points[first:last] for first, last in pairwise(self.offsets.tolist())]

    def to_networkx(
        self, per_pixel: float = 1.0, unit: str = "px", image: ArrayLike | None = None
    ) -> "nx.MultiGraph":
        """A new graph, whose lengths and widths are multiplied by `per_pixel`, and so are in `unit`.

        Nodes have `pos` (x, y, and z in a volume) and `kind`. Edges have `weight` (length), `width`
        (narrowest), `mean_width`, `bridge`, `kind`, `piece`, `chord`, and `points`, which run from the node
        with the lower number. With an `image`, they have its `mean_value` along their centre lines.
        """
        import networkx as nx

        graph = nx.MultiGraph(unit=unit)
        nodes = zip(zip(*self.positions.T.tolist(), strict=True), self.kinds, strict=True)
        graph.add_nodes_from(range(len(self.degrees)))
        for about, (pos, kind) in zip(graph.nodes.values(), nodes, strict=True):
            about["pos"], about["kind"] = pos, kind
        first, second = self.ends.T
        centres, stretch = self._merged.centres(self.lines), self.skeleton.floor.stretch
        chords = np.linalg.norm((centres[first] - centres[second]) * stretch, axis=1) * self._cell_length
        tips = np.where(first == second, 3, (self.degrees[self.ends] == 1).sum(axis=1))
        pieces = np.unique(unite(self.ends, len(self.degrees))[0][first], return_inverse=True)[1]
        lengths = np.vstack([self.lengths, self._widths, chords]) * per_pixel
        columns = (*self.ends.T, *lengths, self.is_bridge, np.array(EDGE_KINDS, object)[tips], pieces)
        rows = zip(self.polylines, *(column.tolist() for column in columns), strict=True)
        means = [] if image is None else self._means(np.asarray(image)).tolist()
        for i, (points, a, b, weight, width, mean_width, chord, bridge, kind, piece) in enumerate(rows):
            # Plain keywords take a third less time than a dictionary does.
            key = graph.add_edge(
                a,
                b,
                points=points if a <= b else points[::-1],
                weight=weight,
                width=width,
                mean_width=mean_width,
                chord=chord,
                bridge=bridge,
                kind=kind,
                piece=piece,
            )
            if means:
                graph.edges[a, b, key]["mean_value"] = means[i]
        return graph

    def _means(self, image: NDArray[Any]) -> Points:
        path, offsets = self.lines.chains(self._merged.edges)
        places = self.skeleton.floor.placement.points(self.lines.frame.cells(path))[:, ::-1]
        values = image[tuple(places.round().astype(int).clip(0, np.subtract(image.shape, 1)).T)]
        return np.asarray(np.add.reduceat(values, offsets[:-1], dtype=float) / np.diff(offsets))

    @cached_property
    def _census(self) -> Census:
        if self.skeleton.floor.lattice and not (self.prune or self.skeleton.floor.bridges):
            return census_of(self.skeleton)
        found = self.degrees > 2, self.degrees == 1, unite(self.ends, len(self.degrees))[1]
        return Census(*(int(np.count_nonzero(each)) for each in found))

    @cached_property
    def _widths(self) -> Points:
        return widths(self.lines, self.skeleton.floor)[:, self._merged.edges] * self._cell_length

    @cached_property
    def _shapes(self) -> Shapes:
        ends = self._merged.centres(self.lines)[self.ends]
        return shapes(self.lines, self.skeleton, self._merged.edges, ends)

    @cached_property
    def _merged(self) -> Merged:
        return merged(self.lines, self.skeleton.floor)

    @property
    def _cell_length(self) -> float:
        return self.skeleton.floor.placement.cell_length


def trace(skeleton: Skeleton, tracer: str = "own", *, prune: float = 0.0) -> Network:
    """The graph of a skeleton, without dead ends shorter than `prune` pixels. `tracer` is own or sknw.

    >>> from mazegraph.floor.model import Floor
    >>> from mazegraph.skeleton import thin
    >>> tee = np.array([[1, 1, 1, 1, 1], [0, 0, 1, 0, 0]], bool)
    >>> network = trace(thin(Floor(tee, corridor=1, lattice=True)))
    >>> network.junctions, network.dead_ends, network.loops, network.lengths.tolist()
    (1, 3, 0, [2.0, 2.0, 1.0])
    """
    if tracer not in TRACERS:
        raise MazeError(f"there is no tracer {tracer!r}; choose from {', '.join(TRACERS)}")
    network = Network(skeleton, tracer, prune)
    if tracer == "sknw":
        _ = network.lines  # a refusal belongs here, not wherever the graph is first read
    return network
