"""A clean drawing of upright and level walls, with nothing else in it."""

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Levels, dilated, square
from mazegraph.raster.labelling import Counts, boxes_of
from mazegraph.raster.rules import Rules, rules_of
from mazegraph.raster.tones import sampled

PLAIN = 10
"""Grey levels by which the paper may vary. Anything more may be a faint wall or a mark."""
THICK = 0.4
"""Walls that take more of a cell than this may be the floor themselves."""
WALLED = 0.6
"""The least share of the outline that is wall. With less, the maze may have another shape."""
TIES = 2
"""Bars that may join a frame to its maze."""
NARROWEST, SLIT = 7, 5
"""Pixels: the least corridor; and a gap under the second, where a wall nearly meets its post, is shut."""
CORRIDOR = 16
"""Cells that are kept across the narrowest corridor."""


def ruled_floor(pixels: Levels, corner: Point, walls: str | None) -> Floor | None:
    """All within the outermost lines is the maze, however wide its openings."""
    paper = np.median(sampled(pixels), axis=(0, 1))
    ink, tinted = _ink(sampled(pixels), paper)  # A quick look, which turns most pictures away.
    if tinted.mean() > min(1.5 * THICK, 3 * ink.mean()):
        return None
    if walls == ("light" if paper.mean() > 127 else "dark"):
        return None
    ink, tinted = _ink(pixels, paper)
    if (tinted & ~dilated(ink, 3)).any() or (rules := rules_of(ink)) is None:
        return None
    if rules.thickness > min(THICK * rules.least, rules.least - NARROWEST) or not _is_plainly_a_maze(
        ink, rules
    ):
        return None
    ink = (
        cv2.morphologyEx(np.pad(ink, SLIT).view(np.uint8), cv2.MORPH_CLOSE, square(SLIT))[
            SLIT:-SLIT, SLIT:-SLIT
        ]
        > 0
    )
    step = max(1, int((rules.least - rules.thickness) / CORRIDOR))
    free = ~cv2.dilate(ink.view(np.uint8), np.ones((step, step), np.uint8), anchor=(0, 0))[
        ::step, ::step
    ].view(bool)
    rows, columns = (
        slice(round(lines[0]) // step, round(lines[-1]) // step + 1) for lines in (rules.down, rules.across)
    )
    mask = np.zeros(free.shape, bool)
    mask[rows, columns] = free[rows, columns]
    corridor = (np.median(np.r_[np.diff(rules.across), np.diff(rules.down)]) - rules.thickness) / step
    floor = Floor(
        mask, float(min(corridor, rules.least / step)), Placement.resized(step, corner), outside=free & ~mask
    )
    return (
        floor if len(boxes_of(mask, 4)) <= 3 else None
    )  # A table, a weave or hollow walls have more pieces.


def _ink(pixels: Levels, paper: np.ndarray) -> tuple[Mask, Mask]:
    """What is far from the paper's colour, and what differs from it at all."""
    depth = np.maximum.reduce(cv2.split(cv2.absdiff(pixels, np.full_like(pixels, paper))))
    return depth > max(4 * PLAIN, depth.max() / 3), depth > PLAIN


def _is_plainly_a_maze(ink: Mask, rules: Rules) -> bool:
    """Its outline is mostly wall, and is no frame, which has a margin and then another such outline."""
    xs, ys = (lines.round().astype(int) for lines in rules[:2])

    def walled(xs: Counts, ys: Counts) -> float:
        return float(
            np.r_[ink[ys[[0, -1]], xs[0] : xs[-1]].ravel(), ink[ys[0] : ys[-1], xs[[0, -1]]].ravel()].mean()
        )

    across, down = ((lines[[0, -1]] + lines[[1, -2]]) // 2 for lines in (xs, ys))
    ties = np.count_nonzero(ink[down][:, xs[1:-1]]) + np.count_nonzero(ink[ys[1:-1]][:, across])
    is_frame = min(len(xs), len(ys)) > 4 and ties <= TIES and walled(xs[1:-1], ys[1:-1]) >= WALLED
    return walled(xs, ys) >= WALLED and not is_frame
