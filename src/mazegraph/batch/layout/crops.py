"""The part of the page to read for each cluster."""

import cv2
import numpy as np

from mazegraph.batch.layout.clusters import Cluster, find_clusters
from mazegraph.batch.layout.print_marks import LARGE, Marks, enclosing, overlap, slices, widened, within
from mazegraph.batch.model import Crop
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, filled, square, tally

OUTER_WALL, MARGIN = 2.2, 3.0
"""In gaps: how far from the rest a bare stretch of the outer wall may lie, and the arrows by the ends."""
MOSTLY = 0.7
"""A long mark with this share of its box within the cluster's is part of the maze, wherever it ends."""
LEAST_GAP = 0.005
"""Of the page's longer side. The signs by a finer maze are no smaller for that."""


def find_crops(marks: Marks, size: tuple[int, int]) -> list[Crop]:
    """A box round each cluster and its signs, in reading order, on a page of `size` pixels.

    >>> from mazegraph.synthetic import generate
    >>> page = np.hstack([generate(seed=seed).pixels for seed in (1, 2)])
    >>> [x0 > 200 for x0, _, _, _ in find_crops(Marks.of(page), page.shape[1::-1])]
    [False, True]
    """
    clusters = _in_reading_order(find_clusters(marks))
    lettering = marks.lettering(~marks.is_large)
    scale = np.tile(np.divide(size, marks.labels.shape[::-1]), 2)
    crops = []
    for cluster in clusters:
        taken = lettering.copy()
        for other in clusters:
            taken[slices(other.box)] |= other is not cluster
        x0, y0, x1, y1 = np.rint(_with_margin(cluster, marks, taken) * scale).astype(int).tolist()
        crops.append((x0, y0, x1 - 1, y1 - 1))
    return crops


def _in_reading_order(clusters: list[Cluster]) -> list[Cluster]:
    """Row by row, from the left. A row is all that begins above the middle of its highest member."""
    ordered: list[Cluster] = []
    rest = sorted(clusters, key=lambda cluster: cluster.box[1])
    while rest:
        row = [cluster for cluster in rest if cluster.box[1] <= rest[0].box[1::2].mean()]
        ordered, rest = ordered + sorted(row, key=lambda cluster: cluster.box[0]), rest[len(row) :]
    return ordered


def _with_margin(cluster: Cluster, marks: Marks, taken: Mask) -> Grid:
    """The cluster's box, moved out on each side until it meets a frame or what is `taken`, or cuts a mark."""
    labels, boxes = marks.labels, marks.boxes
    gap, is_long = max(cluster.gap, LEAST_GAP * marks.side), marks.sizes.max(axis=1) >= 2 * LARGE
    is_own = is_long & within(boxes, widened(cluster.box, OUTER_WALL * gap, labels.shape))
    is_own &= tally(labels, taken, len(boxes)) == 0
    for label in np.flatnonzero(is_long).tolist():
        is_near = is_own[label] or overlap(boxes[label], cluster.box) >= MOSTLY
        is_own[label] = is_near and not _is_frame(label, marks, cluster)
    box = enclosing(np.vstack([cluster.box, boxes[is_own]]))
    farthest = widened(box, MARGIN * gap, labels.shape)
    is_foreign = ~is_own & (is_long | ~within(boxes, farthest))
    is_foreign[0] = False
    foreign = cv2.dilate((is_foreign[labels] | taken).view(np.uint8), square(3))
    for side in 0, 2, 1, 3:
        wider = box.copy()
        wider[side] = farthest[side]
        blocked = np.flatnonzero(foreign[slices(wider)].any(axis=side % 2)) + wider[side % 2]
        beyond = blocked[blocked < box[side]] + 1 if side < 2 else blocked[blocked >= box[side]]
        box[side] = min([*beyond, farthest[side]], key=lambda edge: abs(edge - box[side]))
    return box


def _is_frame(label: int, marks: Marks, cluster: Cluster) -> bool:
    """A closed line clear of the cluster's box is no outer wall, however near: it has no stub or door."""
    box = marks.boxes[label]
    if not within(cluster.box[None], box)[0] or (marks.labels[slices(cluster.box)] == label).any():
        return False
    return bool(filled(marks.labels[slices(box)] == label).mean() > 0.5)
