"""Which neighbouring cells of a skeleton are linked. The links make no loop that the cells do not have."""

from functools import cache
from itertools import combinations

import numpy as np

from mazegraph.geometry import Mask
from mazegraph.raster.frame import (
    AROUND,
    EAST,
    HEADINGS_IN,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    WEST,
    Bytes,
    Indices,
)

Link = tuple[int, int, int]
"""How many axes it crosses, and its two cells."""


@cache
def link_rule(connectivity: int, *, rooms: bool = False) -> Bytes:
    """For each neighbourhood in a plane, a bit for each heading along which its centre is linked.

    Of the cells of a block two wide, which all touch, only the shortest links that join them are kept. With
    `rooms` every side step is a link, so that each counts.
    """
    links = AROUND.copy()
    links[1::2] &= (connectivity == 8) & ~AROUND[::2] & ~np.roll(AROUND[::2], -1, axis=0)
    if not rooms:  # A full block loses its lower link.
        links[EAST] &= ~(AROUND[NORTH] & AROUND[NORTH_EAST])
        links[WEST] &= ~(AROUND[NORTH] & AROUND[NORTH_WEST])
    return np.array(np.packbits(links, axis=0, bitorder="little")[0])


def volume_links(solid: Mask, cells: Indices, steps: Indices) -> Mask:
    """For each of the `steps` in a flat volume, and each of its `cells`: whether it is linked that way.

    Three voxels that touch one another enclose nothing, and nor does any sum of such triangles. So each
    triangle, less those before it that share its longest link, gives up its own longest.
    """
    links, headings = solid[cells + steps[:, None]], HEADINGS_IN[3]
    lengths = dict(zip(steps.tolist(), abs(headings).sum(axis=1).tolist(), strict=True))
    onward = len(steps) // 2
    dropped: dict[Link, set[Link]] = {}
    for i, j in combinations(range(onward), 2):
        if abs(headings[i] - headings[j]).max() == 1:
            for corner in cells[links[i] & links[j]].tolist():
                corners = sorted((corner, corner + int(steps[i]), corner + int(steps[j])))
                ring = {(lengths[b - a], a, b) for a, b in combinations(corners, 2)}
                while ring and max(ring) in dropped:
                    ring ^= dropped[max(ring)]
                if ring:
                    dropped[max(ring)] = ring
    _, first, second = np.array(list(dropped), int).reshape(-1, 3).T
    for here, there in (first, second), (second, first):
        links[(steps[:, None] == there - here).argmax(axis=0), cells.searchsorted(here)] = False
    return np.asarray(links)
