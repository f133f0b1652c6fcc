"""Union-find."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.geometry import Mask
from mazegraph.kernel import kernel

Offsets = NDArray[np.int64]


def unite(ends: ArrayLike, count: int) -> tuple[Offsets, Mask]:
    """For each of `count` nodes, the lowest node of its piece; and for each edge, whether it closes a loop.

    >>> [found.tolist() for found in unite(np.array([[1, 2], [2, 1]]), 3)]
    [[0, 1, 1], [False, True]]
    """
    pairs = np.asarray(ends, np.int64)
    roots, closes = np.arange(count), np.zeros(len(pairs), bool)
    _unite(pairs, roots, closes)
    return roots, closes


@kernel
def root_of(parent: Offsets, node: int) -> int:
    """Shortens the way there as it goes. A root is the lowest node of its piece."""
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@kernel
def _unite(ends: Offsets, parent: Offsets, closes: Mask) -> None:
    for edge in range(len(ends)):
        a, b = root_of(parent, ends[edge, 0]), root_of(parent, ends[edge, 1])
        closes[edge] = a == b
        parent[max(a, b)] = min(a, b)
    for node in range(len(parent)):
        parent[node] = parent[parent[node]]
