"""Counting the junctions, dead ends and loops of a lattice without tracing it."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.graph.links import link_rule
from mazegraph.graph.tracing import DEGREE
from mazegraph.kernel import kernel
from mazegraph.raster.frame import Bytes, Frame, neighbourhood
from mazegraph.skeleton import Skeleton


class Census(NamedTuple):
    junctions: int
    dead_ends: int
    loops: int


def census_of(skeleton: Skeleton) -> Census:
    """Each piece without a loop has one link fewer than it has cells."""
    frame, seen = Frame(skeleton.cells.shape), np.zeros(256, np.int64)
    with ThreadPoolExecutor(1) as aside:
        labelling = aside.submit(_pieces, skeleton)
        _tally(frame.round(skeleton.cells), frame.width, seen)
    degrees, pieces = DEGREE[link_rule(skeleton.connectivity)], labelling.result()
    return Census(
        int(seen[degrees > 2].sum()),
        int(seen[degrees == 1].sum()),
        int(seen @ degrees // 2 - seen.sum() + pieces),
    )


def _pieces(skeleton: Skeleton) -> int:
    count, _ = cv2.connectedComponents(skeleton.cells.view(np.uint8), connectivity=skeleton.connectivity)
    return int(count) - 1


@kernel
def _tally(grid: Bytes, width: int, seen: NDArray[np.int64]) -> None:
    for cell in range(width + 1, grid.size - width - 1):
        seen[np.uint64(neighbourhood(grid, cell, width))] += grid[np.uint64(cell)]
