"""Which side of each obstacle to pass.

Centre lines run to the middle of every room, so the shortest of them may not lead the shortest way. The lines
part the floor into faces, one round each obstacle. To change sides, a path trades the edges that it uses on
that face for the ones that it does not.
"""

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask
from mazegraph.graph.lines import Lines
from mazegraph.march.descent import shortest_walks
from mazegraph.raster.frame import Indices
from mazegraph.raster.grids import tally
from mazegraph.raster.labelling import label_pieces


def edges_to_trade(floor: Floor, lines: Lines, cells: Indices) -> Mask:
    """The edges round the obstacles that the walk over `cells` passes on the wrong side."""
    start, end = map(tuple, cells[[0, -1]].tolist())
    (shortest,) = shortest_walks(floor, start, end) or [cells]
    between = np.zeros(floor.mask.shape, np.uint8)
    cv2.fillPoly(between, [np.concatenate([cells, shortest[::-1]])[:, ::-1].astype(np.int32)], (1,))
    obstacles = np.pad(between.view(bool) & ~floor.mask, 1)
    if not obstacles.any():
        return np.zeros(len(lines.ends), bool)

    on_lines, off_lines = lines.frame.cells(lines.path) + 1, np.ones(obstacles.shape, bool)
    off_lines[tuple(on_lines.T)] = False
    faces, boxes = label_pieces(off_lines, 8)
    wrong = tally(faces, obstacles, len(boxes)) > 0
    first, second = on_lines[lines.offsets[:-1]], on_lines[lines.offsets[:-1] + 1]
    aside = (second - first)[:, ::-1]
    left, right = (
        wrong[faces[tuple((first + way).T)]] | wrong[faces[tuple((second + way).T)]]
        for way in (aside, -aside)
    )
    return np.asarray(left != right)
