"""Following the lines of a skeleton from node to node, or only counting them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask
from mazegraph.graph.lines import Lines
from mazegraph.graph.links import link_rule, volume_links
from mazegraph.raster.frame import AROUND, Bytes, Frame, Indices, mostly_zeros, neighbourhood
from mazegraph.raster.kernel import kernel
from mazegraph.raster.labelling import Offsets
from mazegraph.skeleton import Skeleton

Links = NDArray[Any]
"""For each cell of a grid, a bit for each heading along which it is linked."""

NODE = 3
"""Marks a cell of the grid; the lowest bit still says that it is on a line."""
SMALLEST_RING = 3
DEGREE = AROUND.sum(axis=0).astype(np.uint8)
FIRST_HEADING = AROUND.argmax(axis=0).astype(np.uint8)


def follow(cells: Mask, rule: Bytes) -> Lines:
    """The lines of `cells`, 2-D or 3-D. A cell without exactly two links is a node; a ring gets one.

    In a plane the links are looked up in `rule`. A volume has too many neighbourhoods for a table.

    >>> from mazegraph.graph.links import link_rule
    >>> tee = follow(np.array([[1, 1, 1], [0, 1, 0]], bool), link_rule(4))
    >>> tee.degrees.tolist(), tee.ends.tolist()
    ([1, 3, 1, 1], [[0, 1], [1, 2], [1, 3]])
    """
    frame = Frame(cells.shape)
    if cells.ndim > 2:
        return follow_voxels(frame, frame.listed(cells))
    grid = frame.round(cells)
    links, nodes = np.zeros(grid.size, np.uint8), np.empty(np.count_nonzero(grid), np.int32)
    return _lines(frame, grid, links, nodes, _link(grid, frame.width, rule, links, nodes))


def follow_voxels(frame: Frame, cells: Indices) -> Lines:
    """As `follow`, from rising indices. The lines fill so little of a volume that it is not worth a scan."""
    grid = frame.holding(cells)
    links, kept = mostly_zeros(grid.size, np.uint32), volume_links(grid.view(bool), cells, frame.steps)
    links[cells] = (1 << np.arange(len(kept))) @ kept
    found = cells[kept.sum(axis=0) != 2]
    grid[found] = NODE
    return _lines(frame, grid, links, np.resize(found, len(cells)), len(found))


def _lines(frame: Frame, grid: Bytes, links: Links, nodes: Indices, found: int) -> Lines:
    """`nodes` has room for every cell, and begins with the `found` that are known to be nodes."""
    at_nodes, plain = int(np.bitwise_count(links[nodes[:found]]).sum()), len(nodes) - found
    most = at_nodes // 2 + plain // SMALLEST_RING
    path, offsets = np.empty(plain + 2 * most, np.int32), np.zeros(most + 1, np.int64)
    found, edges = _follow(grid, frame.steps, links, at_nodes + 2 * plain, nodes, found, path, offsets)
    return Lines(frame, np.sort(nodes[:found], kind="stable"), path[: offsets[edges]], offsets[: edges + 1])


@kernel
def _link(grid: Bytes, width: int, rule: Bytes, links: Links, nodes: Indices) -> int:
    """Give each cell its links, list the nodes, and return how many they are."""
    found = 0
    for cell in range(grid.size):
        if grid[cell]:
            links[cell] = rule[neighbourhood(grid, cell, width)]
            if DEGREE[links[cell]] != 2:
                grid[cell], nodes[found] = NODE, cell
                found += 1
    return found


@kernel
def _follow(
    grid: Bytes,
    steps: Indices,
    links: Links,
    unused: int,
    nodes: Indices,
    found: int,
    path: Indices,
    offsets: Offsets,
) -> tuple[int, int]:
    """Walk the edges, using up each link at both its ends. Returns the numbers of nodes and of edges."""
    done = edges = size = ring = 0
    half = len(steps) // 2
    while unused:
        if done == found:  # what is left is rings
            while not links[ring]:
                ring += 1
            grid[ring], nodes[found] = NODE, ring
            found += 1
        cell = nodes[done]
        if not links[cell]:
            done += 1
            continue
        path[size] = cell
        size += 1
        while True:
            heading = 0
            while not links[cell] >> heading & 255:
                heading += 8
            heading += FIRST_HEADING[links[cell] >> heading & 255]
            links[cell] ^= 1 << heading
            cell += steps[heading]
            links[cell] ^= 1 << (heading + half if heading < half else heading - half)
            path[size] = cell
            size += 1
            unused -= 2
            if grid[cell] == NODE:
                break
        edges += 1
        offsets[edges] = size
    return found, edges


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
