"""Removing short dead ends. They are rubbed out and the rest traced again, which joins up the edges."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazegraph.graph.lines import Lines
from mazegraph.graph.measuring import half_widths, shapes
from mazegraph.graph.merging import merged
from mazegraph.graph.whiskers import whiskers
from mazegraph.raster.frame import Indices
from mazegraph.skeleton import Skeleton

WHISKER_ROUNDS = 3
"""Whiskers fork, but seldom more often than this."""


def pruned(skeleton: Skeleton, follow: Callable[..., Lines], shortest: float) -> Lines:
    """The lines of a skeleton without its whiskers, and without dead ends under `shortest` cells long."""
    cells, rounds = skeleton.cells, 0 if skeleton.floor.lattice else WHISKER_ROUNDS
    if cells.ndim > 2:
        follow = partial(follow, cut=_tangles(follow(cells), skeleton))
    while True:
        lines = follow(cells)
        doomed = whiskers(lines, skeleton.floor) if rounds else lines.path[:0]
        rounds = rounds - 1 if doomed.size else 0
        if shortest and not doomed.size:
            doomed = _twigs(lines, skeleton, shortest)
        if not doomed.size:
            return lines
        cells = cells.copy()
        cells[tuple(lines.frame.cells(doomed).T)] = False


def _tangles(lines: Lines, skeleton: Skeleton) -> Indices:
    """One link, as two cells, of each loop that is too small to go round a hole. Thinning leaves a few."""
    graph = merged(lines, skeleton.floor)
    loops = np.arange(len(lines.ends))[graph.edges][np.equal(*graph.ends.T)]
    room = half_widths(skeleton.floor, lines.frame.cells(lines.nodes[lines.ends[loops, 0]]))
    firsts = lines.offsets[loops[(np.diff(lines.offsets)[loops] <= 2 * room) & (room > 1)]]
    return np.column_stack([lines.path[firsts], lines.path[firsts + 1]])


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
