"""Which neighbouring cells of a skeleton are linked. The links make no loop that the cells do not have."""

from functools import cache
from itertools import combinations, product

import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.frame import AROUND, HEADINGS_IN, Bytes
from mazegraph.raster.union import unite


def linked(around: Mask, dimensions: int) -> Mask:
    """For each heading and each cell, whether it is linked that way, given whether it has a neighbour there.

    The cells of a block two wide all touch. Of their links, only the shortest that join them are kept.
    """
    headings = {tuple(step): i for i, step in enumerate(HEADINGS_IN[dimensions].tolist())}
    corners, kept = np.array(list(product((0, 1), repeat=dimensions))), around.copy()
    for me, corner in enumerate(corners):
        others = {i: headings[tuple(step)] for i, step in enumerate((corners - corner).tolist()) if i != me}
        blocks = sum(around[heading].astype(np.intp) << i for i, heading in others.items()) | 1 << me
        for i, heading in others.items():
            kept[heading] &= _forests(dimensions)[blocks, me, i]
    return kept


@cache
def link_rule(connectivity: int, *, rooms: bool = False) -> Bytes:
    """For each neighbourhood in a plane, a bit for each heading along which its centre is linked.

    With `rooms` every side step is a link, so that each counts.
    """
    links = linked(AROUND, 2)
    links[1::2] &= connectivity == 8
    links[::2] |= AROUND[::2] & rooms
    return np.array(np.packbits(links, axis=0, bitorder="little")[0])


@cache
def _forests(dimensions: int) -> Mask:
    """For each filling of a block, which two of its cells are linked. All blocks rank their links alike."""
    corners = np.array(list(product((0, 1), repeat=dimensions)))

    def rank(pair: tuple[int, int]) -> tuple[int, ...]:
        step = corners[pair[1]] - corners[pair[0]]
        return abs(step).sum(), *-step, pair[0]

    pairs = np.array(sorted(combinations(range(len(corners)), 2), key=rank))
    table = np.zeros((1 << len(corners), len(corners), len(corners)), bool)
    for filling, links in enumerate(table):
        present = pairs[(filling >> pairs & 1).all(axis=1)]
        links[tuple(present[~unite(present, len(corners))[1]].T)] = True
    return np.asarray(table | table.swapaxes(1, 2))
