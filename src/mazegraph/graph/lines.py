"""A graph whose edges are chains of cells, held in arrays."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazegraph.floor.model import Bridge
from mazegraph.geometry import Mask
from mazegraph.raster.frame import Frame, Indices
from mazegraph.raster.labelling import Offsets


@dataclass(frozen=True, eq=False)
class Lines:
    """Nodes and edges on a grid. Cells are indices in `frame`."""

    frame: Frame
    nodes: Indices
    """The cell of each node, in rising order."""
    path: Indices
    """The cells of every edge, from node to node, one edge after another."""
    offsets: Offsets
    """Edge i is `path[offsets[i]:offsets[i + 1]]`."""
    bridges: int = 0
    """The last so many edges are bridges, of two cells each."""

    @cached_property
    def ends(self) -> Offsets:
        """The two nodes of each edge, shape (edges, 2)."""
        first, last = self.path[self.offsets[:-1]], self.path[self.offsets[1:] - 1]
        return np.column_stack([self.nodes.searchsorted(first), self.nodes.searchsorted(last)])

    @cached_property
    def degrees(self) -> Offsets:
        return np.bincount(self.ends.ravel(), minlength=len(self.nodes))

    @property
    def cells(self) -> Indices:
        """All that lie on the lines, some of them more than once."""
        return np.concatenate([self.nodes, self.path])

    @property
    def is_bridge(self) -> Mask:
        count = len(self.offsets) - 1
        return np.arange(count) >= count - self.bridges

    def chain(self, edge: int) -> Indices:
        return self.path[self.offsets[edge] : self.offsets[edge + 1]]

    def chains(self, edges: Offsets | slice) -> tuple[Indices, Offsets]:
        """The `path` and `offsets` of some of the edges, in rising order."""
        sizes, chosen = np.diff(self.offsets), np.zeros(len(self.offsets) - 1, bool)
        chosen[edges] = True
        return self.path[chosen.repeat(sizes)], np.r_[0, sizes[chosen].cumsum()]

    def split(self, cells: Indices) -> "Lines":
        """With a node at each of `cells`, which lie on the lines."""
        new = np.setdiff1d(cells, self.nodes)
        if not new.size:
            return self
        at = np.flatnonzero(np.isin(self.path, new))
        offsets = np.r_[self.offsets + at.searchsorted(self.offsets), at + np.arange(1, len(at) + 1)]
        path = np.insert(self.path, at, self.path[at])
        return replace(self, nodes=np.sort(np.r_[self.nodes, new]), path=path, offsets=np.sort(offsets))

    def bridged(self, bridges: tuple[Bridge, ...]) -> "Lines":
        """With an edge for each bridge whose two mouths lie on the lines."""
        if not bridges:
            return self
        mouths = self.frame.index(bridges).reshape(-1, 2)
        mouths = mouths[(np.isin(mouths, self.path) | np.isin(mouths, self.nodes)).all(axis=1)]
        lines = self.split(mouths.ravel())
        offsets = np.r_[lines.offsets, len(lines.path) + 2 * np.arange(1, len(mouths) + 1)]
        return replace(lines, path=np.r_[lines.path, mouths.ravel()], offsets=offsets, bridges=len(mouths))
