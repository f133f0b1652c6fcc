"""Telling the marks that may be a maze's walls from frames and tables, and gathering them."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.batch.layout.print_marks import TALLEST, Marks, area_of, enclosing, overlap, slices, widened
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Grid, Levels, depth, dilated, distance, hull, rim, tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.widths import typical_width, widths

BORDER = 0.08
"""Of a mark's smaller side. A frame has nothing further in from its outline than this."""
OWN_SHARE = 0.2
"""A mark with less than this share of the strokes within it just surrounds or divides them."""
STUBS, NEIGHBOUR = 0.04, 1.6
"""A wall has this share of itself in stubs that leave its outline, and other walls within so many gaps."""
THINNEST = 4
"""Cells that the two edges of a thin line take."""
RECTANGLE = 0.92
"""The share of its box that a cell of a table fills."""
JOIN = 0.6
"""In gaps. Marks are widened by this much, so that the two sides of a corridor meet."""
WALLED = 0.8
"""The share of its outline that a whole maze has a wall along."""
FEWEST_GAPS = 1.8
"""A maze is at least this many gaps across, each way."""
OVERLAP = 0.4
"""Boxes that share this much of the smaller one hold parts of one maze."""


@dataclass(frozen=True, eq=False)
class Cluster:
    box: Grid
    gap: float
    """The usual width between its strokes."""


def find_clusters(marks: Marks) -> list[Cluster]:
    """The large marks that wind about, gathered where they meet."""
    labels, boxes, large = marks.labels, marks.boxes, marks.is_large
    strokes, gaps = large[labels], np.zeros(labels.shape, np.float32)
    hulls, covered = np.zeros((2, *labels.shape), bool)
    for label in np.flatnonzero(large):
        part = slices(boxes[label])
        mark = labels[part] == label
        if gap := _gap_beside(mark, labels[part] > 0, strokes[part], marks.contrast[part]):
            gaps[part][mark] = gap
            part = slices(widened(boxes[label], gap, labels.shape))
            hulls[part] |= (outline := hull(labels[part] == label))
            covered[part] |= dilated(outline, JOIN * gap)

    groups, stats = label_pieces(covered, 8)
    clusters = []
    for group, (left, top, width, height, _) in enumerate(stats[1:], 1):
        part = np.s_[top : top + height, left : left + width]
        walls = (groups[part] == group) & (gaps[part] > 0)
        for each in _parted(walls, hulls[part], gaps[part]):
            x, y, width, height = cv2.boundingRect(each.view(np.uint8))
            box = np.array([left + x, top + y, left + x + width, top + y + height])
            clusters.append(Cluster(box, float(np.median(gaps[part][each]))))
    least = TALLEST * marks.side
    return [c for c in _united(clusters) if min(c.box[2:] - c.box[:2]) >= max(FEWEST_GAPS * c.gap, least)]


def _parted(walls: Mask, hulls: Mask, gaps: Grid) -> list[Mask]:
    """Mazes may stand as close as the sides of a corridor. Unlike the parts of one, each is walled round."""
    labels, boxes = label_pieces(hulls, 8)
    whole = []
    for label in np.flatnonzero(tally(labels, walls, len(boxes))) if len(boxes) > 2 else ():
        own = walls & (labels == label)
        gap, outline = float(np.median(gaps[own])), rim(np.pad(hull(own), 1))[1:-1, 1:-1]
        if boxes[label, 2:4].min() >= 3 * gap and np.mean(distance(~own)[outline] <= gap / 3 + 1) >= WALLED:
            whole.append(own)
    return whole if len(whole) > 1 and sum(map(np.count_nonzero, whole)) > 0.8 * walls.sum() else [walls]


def _gap_beside(mark: Mask, edges: Mask, strokes: Mask, contrast: Levels) -> float | None:
    """The usual gap within a mark that may be a maze's wall; None for a frame, a divider or a table."""
    outline = hull(mark)
    depths = depth(outline)
    inner = depths > BORDER * min(mark.shape)
    if np.count_nonzero(mark & inner) > OWN_SHARE * np.count_nonzero(strokes & inner):
        return None if _is_table(mark, contrast) else typical_width(widths(~edges, outline), 0.6)
    # The outer wall of a maze with many loops has little of its own, but it has stubs and close neighbours.
    if np.mean(depths[mark] > THINNEST) < STUBS:
        return None
    gap = typical_width(widths(~edges, outline), 0.6)
    is_close = np.median(distance(~edges | mark)[mark]) <= NEIGHBOUR * gap
    return gap if is_close and np.mean(depths[mark] > gap / 2) >= STUBS else None


def _is_table(mark: Mask, contrast: Levels) -> bool:
    """Whether it is mostly closed rectangles. Faint lines do not count, since a maze may lie on a grid."""
    bold = mark & (contrast > np.quantile(contrast[mark], 0.9) / 2)
    left, top, width, height, area = label_pieces(~bold, 4)[1][1:].T
    is_closed = (left > 0) & (top > 0) & (left + width < mark.shape[1]) & (top + height < mark.shape[0])
    cells = area[is_closed & (area >= RECTANGLE * width * height) & (area < mark.size / 2)]
    return bool(len(cells) > 2 and cells.sum() > area.sum() / 2)


def _united(clusters: list[Cluster]) -> list[Cluster]:
    """The islands of wall in a maze with many loops need not meet, but their boxes overlap."""
    united: list[Cluster] = []
    for small in sorted(clusters, key=lambda cluster: -area_of(cluster.box)):
        for i, large in enumerate(united):
            if overlap(small.box, large.box) >= OVERLAP:
                united[i] = Cluster(enclosing(np.array([small.box, large.box])), large.gap)
                break
        else:
            united.append(small)
    return united
