"""The same lines, followed by sknw."""

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.geometry import Mask
from mazegraph.graph.lines import Lines
from mazegraph.graph.tracing import DEGREE, follow
from mazegraph.limits import MAX_PIXELS
from mazegraph.raster.frame import AROUND, HEADINGS, Bytes, Frame

ZOOM = 4
"""sknw joins all pixels that touch, and merges touching junctions. Drawn this large, only links touch."""
# Past these sknw gives wrong answers or crashes: it counts in 16 bits, and has a buffer of fixed size.
MAX_NODES = 65_526
MAX_SIDE = 32_767 // ZOOM - 1
MAX_EDGE = 131_072 // ZOOM - 1


def follow_with_sknw(cells: Mask, rule: Bytes) -> Lines:
    """As `tracing.follow`. Raises MazeError for a skeleton that sknw cannot hold."""
    _refuse_past_limits(cells, rule)
    import sknw

    frame = Frame(cells.shape)
    graph = sknw.build_sknw(_drawn(cells, rule), multi=True, iso=True, ring=True, full=True)
    nodes = frame.index([(centre + 1) // ZOOM for _, centre in graph.nodes(data="o")])
    chains = []
    for _, _, pixels in graph.edges(data="pts"):
        chain = frame.index((pixels + 1) // ZOOM)[(pixels % ZOOM != ZOOM // 2).all(axis=1)]
        chains.append(chain[np.diff(chain, prepend=-1) != 0])
    offsets = np.cumsum([0, *map(len, chains)])
    return Lines(frame, np.sort(nodes), np.concatenate([nodes[:0], *chains]), offsets)


def _refuse_past_limits(cells: Mask, rule: Bytes) -> None:
    lines = follow(cells, rule)
    for size, limit, what in (
        (len(lines.nodes), MAX_NODES, "nodes"),
        (max(cells.shape), MAX_SIDE, "cells along a side"),
        (cells.size, MAX_PIXELS // ZOOM**2, "cells"),
        (np.diff(lines.offsets).max(initial=0), MAX_EDGE, "cells in one corridor"),
    ):
        if size > limit:
            raise MazeError(f"sknw cannot hold {size:,} {what}: its limit is {limit:,}; use the tracer 'own'")


def _drawn(cells: Mask, rule: Bytes) -> Mask:
    """The links, as lines of pixels."""
    frame = Frame(cells.shape)
    grid, at = frame.round(cells), np.argwhere(cells)
    around = grid[frame.index(at)[:, None] + frame.steps]
    links = rule[np.packbits(around, axis=1, bitorder="little")[:, 0]]
    picture = np.zeros(np.multiply(cells.shape, ZOOM), bool)
    # sknw takes the three pixels of a square bend for a junction, so the bend is cut.
    bends = (DEGREE == 2) & np.any([AROUND[k] & AROUND[(k + 2) % 8] for k in (0, 2, 4, 6)], axis=0)
    picture[tuple(ZOOM * at[~bends[links]].T)] = True
    for heading, step in enumerate(HEADINGS):
        for reach in (1, 2):
            picture[tuple((ZOOM * at[AROUND[heading, links]] + np.multiply(step, reach)).T)] = True
    return picture
