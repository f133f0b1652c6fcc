"""One node for each crossing. Thinning draws most crossroads as two junctions a few cells apart."""

from dataclasses import dataclass

import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Points
from mazegraph.graph.lines import Lines
from mazegraph.graph.measuring import half_widths
from mazegraph.raster.labelling import Offsets, unite

CLOSE = 1.2
"""In half widths of the floor. Junctions in neighbouring rooms are at least 1.4 apart."""


@dataclass(frozen=True, eq=False)
class Merged:
    """What is left of some lines when the edges inside each crossing are drawn together."""

    edges: Offsets | slice
    """Which edges of the lines remain."""
    ends: Offsets
    """The two nodes of each of those."""
    node_of: Offsets
    """For each node of the lines, the node that it has become."""

    def centres(self, lines: Lines) -> Points:
        """The place of each node."""
        cells, members = lines.frame.cells(lines.nodes), np.bincount(self.node_of)
        return np.column_stack([np.bincount(self.node_of, axis) / members for axis in cells.T])


def merged(lines: Lines, floor: Floor) -> Merged:
    """Junctions become one where they are about as close to each other as to a wall. No loop is lost."""
    if floor.lattice:
        return Merged(slice(None), lines.ends, np.arange(len(lines.nodes)))
    room = half_widths(floor, lines.frame.cells(lines.nodes))[lines.ends].min(axis=1)
    first, last = lines.frame.cells(lines.nodes)[lines.ends.T]
    length = np.maximum(
        np.linalg.norm((last - first) * floor.stretch, axis=1), (np.diff(lines.offsets) - 1) / np.sqrt(2)
    )
    between_junctions = (lines.degrees[lines.ends] > 2).all(axis=1) & ~lines.is_bridge
    inner = np.flatnonzero(between_junctions & (length < CLOSE * room))
    roots, closes_loop = unite(lines.ends[inner], len(lines.nodes))
    node_of = (np.cumsum(roots == np.arange(len(roots))) - 1)[roots]
    edges = np.delete(np.arange(len(lines.ends)), inner[~closes_loop])
    return Merged(edges, node_of[lines.ends[edges]], node_of)
