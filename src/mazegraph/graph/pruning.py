"""Removing short dead ends. They are rubbed out and the rest traced again, which joins up the edges."""

from collections.abc import Callable

import numpy as np

from mazegraph.graph.lines import Lines
from mazegraph.graph.measuring import shapes
from mazegraph.graph.whiskers import twins, whiskers
from mazegraph.raster.frame import Indices
from mazegraph.skeleton import Skeleton

WHISKER_ROUNDS = 3
"""Whiskers fork, but seldom more often than this."""


def pruned(skeleton: Skeleton, follow: Callable[..., Lines], shortest: float) -> Lines:
    """The lines of a skeleton without its whiskers, and without dead ends under `shortest` cells long."""
    cells, rounds = skeleton.cells, 0 if skeleton.floor.lattice else WHISKER_ROUNDS
    while True:
        lines = follow(cells)
        doomed = whiskers(lines, skeleton.floor) if rounds else lines.path[:0]
        rounds = rounds - 1 if doomed.size else 0
        if cells.ndim > 2 and not doomed.size and (doomed := twins(lines, skeleton.floor)).size:
            rounds = WHISKER_ROUNDS
        if shortest and not doomed.size:
            doomed = _twigs(lines, skeleton, shortest)
        if not doomed.size:
            return lines
        cells = cells.copy()
        cells[tuple(lines.frame.cells(doomed).T)] = False


def _twigs(lines: Lines, skeleton: Skeleton, shortest: float) -> Indices:
    """The cells of short spurs. A junction keeps two edges, so a line that forks at its tip stays as long."""
    degrees = lines.degrees[lines.ends]
    spurs = np.flatnonzero((degrees.min(axis=1) == 1) & (degrees.max(axis=1) > 2) & ~lines.is_bridge)
    roots, length = lines.ends[spurs, degrees[spurs].argmax(axis=1)], shapes(lines, skeleton, spurs).lengths
    order = np.lexsort((length, roots))
    spurs, roots, length = spurs[order], roots[order], length[order]
    rank = np.arange(len(roots)) - roots.searchsorted(roots)
    cells, _ = lines.chains(spurs[(length < shortest) & (rank < lines.degrees[roots] - 2)])
    return np.asarray(cells[~np.isin(cells, lines.nodes[roots])])
