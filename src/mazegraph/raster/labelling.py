"""The pieces of a mask or of a graph. Working on runs of cells is quicker than OpenCV's statistics."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.geometry import Mask
from mazegraph.raster.kernel import kernel

Labels = NDArray[np.int32]
Counts = NDArray[np.int64]
Offsets = NDArray[np.int64]


def label_pieces(mask: Mask, connectivity: int) -> tuple[Labels, NDArray[np.int32]]:
    """A number for each piece, 0 off the mask; and for each number: left, top, width, height, area.

    >>> [part.tolist() for part in label_pieces(np.array([[1, 0, 1], [0, 0, 1]], bool), 4)]
    [[[1, 0, 2], [0, 0, 2]], [[0, 0, 0, 0, 0], [0, 0, 1, 1, 1], [2, 0, 1, 2, 2]]]
    """
    labels = np.zeros(mask.shape, np.int32)
    return labels, _boxes(mask, connectivity, labels)


def boxes_of(mask: Mask, connectivity: int) -> NDArray[np.int32]:
    """The second half of `pieces`, which is quicker alone."""
    return _boxes(mask, connectivity, np.zeros((0, 0), np.int32))


def _boxes(mask: Mask, connectivity: int, labels: Labels) -> NDArray[np.int32]:
    height, width = mask.shape
    flat = np.zeros(height * (width + 1) + 1, bool)  # A False cell parts each row from the next.
    flat[1:].reshape(height, width + 1)[:, :-1] = mask
    runs = np.flatnonzero(flat[1:] != flat[:-1]).reshape(-1, 2)
    numbers = np.arange(len(runs))
    boxes = np.zeros((_number(runs, width + 1, int(connectivity == 8), numbers) + 1, 5), np.int32)
    _measure(runs, width + 1, numbers, boxes, labels)
    boxes[:, 2:4] -= boxes[:, :2]
    return boxes


@kernel
def _number(runs: Counts, width: int, reach: int, parent: Counts) -> int:
    """Join each run to those that it touches in the row above. Leaves the numbers of pieces in `parent`."""
    first = 0
    for run in range(len(runs)):
        while runs[first, 1] + reach <= runs[run, 0] - width:
            first += 1
        above, root = first, run
        while runs[above, 0] < runs[run, 1] - width + reach:
            other = root_of(parent, above)
            parent[max(root, other)] = min(root, other)
            above, root = above + 1, min(root, other)
    count = 0
    for run in range(len(runs)):
        count += parent[run] == run
        parent[run] = count if parent[run] == run else parent[parent[run]]
    return count


@kernel
def _measure(runs: Counts, width: int, numbers: Counts, boxes: NDArray[np.int32], labels: Labels) -> None:
    """Gives each piece its left, top, right, bottom and area. Paints `labels` unless it is empty."""
    for run in range(len(runs)):
        number, row = numbers[run], runs[run, 0] // width
        left, right = runs[run, 0] - row * width, runs[run, 1] - row * width
        if not boxes[number, 4]:
            boxes[number, 0], boxes[number, 1] = left, row
        boxes[number, 0] = min(boxes[number, 0], left)
        boxes[number, 2] = max(boxes[number, 2], right)
        boxes[number, 3] = row + 1
        boxes[number, 4] += right - left
        if len(labels):
            for column in range(np.uint64(left), np.uint64(right)):
                labels[row, column] = number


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
