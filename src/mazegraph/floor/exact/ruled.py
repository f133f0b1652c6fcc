"""A clean drawing of upright and level walls, with nothing else in it but spots of colour at its ends."""

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.exact.lattice import colour_markers
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Point
from mazegraph.raster.grids import Grid, Levels, dilated, filled, pooled, rim, shut, square
from mazegraph.raster.labelling import boxes_of
from mazegraph.raster.rules import Rules, rules_of
from mazegraph.raster.tones import sampled

PLAIN = 10
"""Grey levels by which the paper may vary. Anything more may be a faint wall or a mark."""
THICK = 0.4
"""Walls that take more of a cell than this may be the floor themselves."""
WALLED = 0.6
"""The least share of the outline that is wall. With less, the maze may have another shape."""
TIES, SMALL = 2, 4
"""The bars that may join a frame to its maze; and the cells across a drawing that has no room for both."""
NARROWEST, SLIT = 7, 5
"""Pixels: the least corridor, and the gap that is shut because a wall only just misses its post."""
ROUND = 0.7
"""The least share of the square round it that a dot fills. An arrow or a letter fills less."""
CORRIDOR, ENOUGH = 16, 250_000
"""Cells that are kept: across the narrowest corridor, and in all."""


def ruled_floor(pixels: Levels, corner: Point, walls: str | None) -> Floor | None:
    """All within the outermost lines is the maze, however wide its openings."""
    paper = np.median(sampled(pixels), axis=(0, 1))
    ink, tinted = _ink(sampled(pixels), paper)  # A quick look, which turns most pictures away.
    if tinted.mean() > min(1.5 * THICK, 3 * ink.mean()):
        return None
    if walls == ("light" if paper.mean() > 127 else "dark"):
        return None
    ink, tinted = _ink(pixels, paper)
    spots = _spots(pixels, paper, ink)
    ink &= ~spots
    if (tinted & ~dilated(ink | spots, 3)).any() or (rules := rules_of(ink, strict=True)) is None:
        return None
    thin = rules.thickness <= min(THICK * rules.least, rules.least - NARROWEST)
    if not (thin and _hide_no_wall(spots, rules) and _is_plainly_a_maze(ink, rules)):
        return None
    ink = shut(np.pad(ink, SLIT), square(SLIT))[SLIT:-SLIT, SLIT:-SLIT]
    step = max(1, int(min((rules.least - rules.thickness) / CORRIDOR, np.sqrt(ink.size / ENOUGH))))
    free = ~pooled(ink, step)
    rows, columns = (
        slice(round(lines[0]) // step, round(lines[-1]) // step + 1) for lines in (rules.down, rules.across)
    )
    mask = np.zeros(free.shape, bool)
    mask[rows, columns] = free[rows, columns]
    if len(boxes_of(mask, 4)[1:]) > 2:  # A table, a weave or hollow walls have so many pieces.
        return None
    corridor = np.median(np.r_[np.diff(rules.across), np.diff(rules.down)]) - rules.thickness
    corridor = float(min(corridor, rules.least)) / step
    markers = colour_markers(pixels, spots, Placement(corner), math.inf)
    return Floor(mask, corridor, Placement.resized(step, corner), outside=free & ~mask, markers=markers)


def _ink(pixels: Levels, paper: np.ndarray) -> tuple[Mask, Mask]:
    """What is far from the paper's colour, and what differs from it at all."""
    depth = _unlike(pixels, paper)
    return depth > max(4 * PLAIN, depth.max() / 3), depth > PLAIN


def _unlike(pixels: Grid, colour: ArrayLike) -> Levels:
    """How far each pixel is from a colour, in the channel where that is most."""
    return np.asarray(np.maximum.reduce(cv2.split(cv2.absdiff(pixels, np.full_like(pixels, colour)))))


def _spots(pixels: Levels, paper: np.ndarray, ink: Mask) -> Mask:
    """What is no blend of the paper and the walls, if that is one or two solid dots or squares."""
    if pixels.ndim == 2 or not (outline := sampled(rim(ink))).any():
        return np.zeros_like(ink)
    walls = np.median(sampled(pixels)[outline], axis=0) - paper  # Most of that outline is the walls'.
    # This takes every blend of the two to a middle grey.
    aside = np.eye(3) - np.outer(walls, walls) / (walls @ walls + 1)
    tints = cv2.transform(pixels, np.column_stack([aside, 128 - aside @ paper]))
    spots = np.asarray(_unlike(tints, 128) > np.maximum(PLAIN, _unlike(pixels, paper) // 5))
    boxes = boxes_of(spots, 8)[1:]
    are_dots = len(boxes) <= 2 and (boxes[:, 4] > ROUND * boxes[:, 2:4].max(axis=1) ** 2).all()
    return spots if are_dots and len(boxes) and (filled(spots) == spots).all() else np.zeros_like(ink)


def _hide_no_wall(spots: Mask, rules: Rules) -> bool:
    """Whether any wall that they lie on would show beside them, as a stub. Nor may they be specks."""
    xs, ys = (lines.round().astype(int) for lines in rules[:2])
    covered = max(spots[:, xs].sum(axis=0).max(), spots[ys].sum(axis=1).max())
    are_specks = (boxes_of(spots, 8)[1:, 2:4] < rules.least / 4).any()
    return bool(covered <= max(0, rules.least - rules.thickness - 2 * SLIT) and not are_specks)


def _is_plainly_a_maze(ink: Mask, rules: Rules) -> bool:
    """Its outline has doors, and no bay. Nor is it a frame round a margin and another outline."""
    xs, ys = (lines.round().astype(int) for lines in rules[:2])
    across, down = ((lines[1:] + lines[:-1]) // 2 for lines in (xs, ys))
    sides = *ink[ys[[0, -1]]][:, across], *ink[down][:, xs[[0, -1]]].T
    posts = ink[ys[1:-1]][:, xs[1:-1]]
    # Two doors may lie side by side. Unlike a bay, they have a post behind them.
    pairs = np.concatenate([~side[1:] & ~side[:-1] for side in sides])
    behind = np.concatenate([posts[0], posts[-1], posts[:, 0], posts[:, -1]])
    if pairs.sum() > 1 or (pairs & ~behind).any() or np.concatenate(sides).mean() < WALLED:
        return False
    ties = ink[down[[0, -1]]][:, xs[1:-1]].sum() + ink[ys[1:-1]][:, across[[0, -1]]].sum()
    return bool(ties > TIES or min(len(across), len(down)) <= SMALL)
