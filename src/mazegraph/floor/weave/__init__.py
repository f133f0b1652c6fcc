"""Weave mazes: outlined tubes that pass over and under one another.

outlines -> crossings -> regions; `woven` then asks whether the whole drawing bears that reading out.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from mazegraph.floor.model import Bridge
from mazegraph.floor.weave.crossings import DOUBLE, STRETCH, Crossings, find_crossings
from mazegraph.floor.weave.outlines import Outlines, flat_ends
from mazegraph.floor.weave.regions import SPACING, find_contacts, find_tubes, open_ground
from mazegraph.geometry import Cell, Mask, Points
from mazegraph.raster.grids import dilated, square
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import cells_at, sample, values_at

PARTED = 0.003
"""Crossings cut the ground into pieces, so at least this share of the walls borders the lesser ones."""
GLANCE = 7
"""One row and column in so many is enough to estimate that share."""
FEWEST = 3
"""Underpasses that make a weave if all are at its edge, where lines across a hollow wall can mimic two."""
SHARED_WALLS = 0.1
"""The most of the tubes' outline that may have another tube right behind it, away from any bridge."""
TUBE_SHARE = 0.3
"""The least share of all outlines that belongs to tubes; they have half when nothing else is drawn."""


@dataclass(frozen=True, eq=False)
class Weave:
    """A weave maze, on the grid of its wall mask."""

    tubes: Mask
    """The floor: the insides of the tubes."""
    outside: Mask
    """The open ground round the maze. It touches the tubes where they open."""
    corridor: float
    """The usual width of a tube, in cells."""
    bridges: tuple[Bridge, ...]
    unsure: tuple[Cell, ...]
    """Where one tube stops against another, and no underpass could be made out."""


def woven(walls: Mask) -> Weave | None:
    """The weave maze that `walls` (True on ink) shows, or None for any other picture.

    Tubes should be 6 to 50 cells wide, and their outlines at least 2.

    >>> from mazegraph.synthetic import generate
    >>> weave = woven(generate("weave", 8).pixels[..., 0] < 128)
    >>> weave.corridor, len(weave.bridges)
    (12.0, 5)
    >>> woven(generate("square", 8).pixels[..., 0] < 128) is None
    True
    """
    ground = np.ascontiguousarray(~walls)
    if not _in_pieces(ground):
        return None
    outlines = Outlines.of(ground)
    ends = flat_ends(outlines)
    if not len(ends.width):
        return None
    crossings = find_crossings(ground, ends)
    return _confirmed(ground, outlines, crossings) if crossings.clear.any() else None


def _in_pieces(ground: Mask) -> bool:
    """A quick look that turns away most ordinary mazes, whose walls have the same floor on both sides."""
    _, labels = cv2.connectedComponents(ground.view(np.uint8), connectivity=4)
    scans = labels[::GLANCE], labels[:, ::GLANCE].T
    met = np.concatenate([lines[:, 1:][(lines[:, 1:] > 0) & (lines[:, :-1] == 0)] for lines in scans])
    # The margin, and the floor in a closed border.
    plain = labels[0, 0], np.bincount(met, minlength=1).argmax()
    return bool(np.count_nonzero(np.diff(np.where(np.isin(met, plain), 0, met))) > PARTED * len(met))


def _confirmed(ground: Mask, outlines: Outlines, crossings: Crossings) -> Weave | None:
    """The tubes and those crossings that join them, if the drawing as a whole is one of tubes."""
    thickest = DOUBLE * float(np.quantile(crossings.wall, 0.25)) + 0.5
    crossings = crossings.only(crossings.wall <= thickest)

    outside = open_ground(~ground, float(np.quantile(crossings.width, 0.9)))
    labels, _ = label_pieces(ground & ~outside, 4)
    contacts = find_contacts(ground, labels, outlines, thickest)
    tube = find_tubes(labels, crossings, contacts)
    ends = values_at(labels, crossings.mouths)
    real = tube[ends].all(axis=1) & tube[values_at(labels, crossings.over)]
    proven = real & crossings.clear & (ends[:, 0] != ends[:, 1])
    if not proven.any():
        return None
    corridor = float(np.median(crossings.width[proven]))
    if real.sum() < FEWEST and sample(dilated(outside, corridor), crossings.over[proven]).all():
        return None
    crossings = crossings.only(real & (abs(np.log(crossings.width / corridor)) < np.log(STRETCH)))

    # In an ordinary maze too, dead ends face each other across corridors: but there every wall is shared.
    lining = tube[contacts.here]
    shared = contacts.at[lining & tube[contacts.across]]
    shared = shared[~sample(crossings.decks(ground.shape), shared)]
    if len(shared) > SHARED_WALLS * lining.sum() or lining.mean() < TUBE_SHARE:
        return None
    bridges = tuple(((a, b), (c, d)) for (a, b), (c, d) in cells_at(crossings.mouths).tolist())
    unsure = _spots(shared, corridor, ground.shape)
    return (
        Weave(tube[labels], outside, corridor, bridges, unsure) if len(unsure) <= 2 * len(bridges) else None
    )


def _spots(places: Points, corridor: float, shape: tuple[int, ...]) -> tuple[Cell, ...]:
    """A few cells from each cluster of places that lines both sides of half a tube's width of wall."""
    marks = np.zeros(shape, np.uint8)
    cells = cells_at(places)
    marks[cells[:, 0], cells[:, 1]] = 1
    clusters, _ = label_pieces(cv2.dilate(marks, square(corridor)).view(bool), 8)
    cluster = values_at(clusters, places)
    cells = cells[np.bincount(cluster)[cluster] * SPACING >= corridor]
    _, first = np.unique(cells // (2 * corridor), axis=0, return_index=True)
    return tuple((row, column) for row, column in cells[first].tolist())
