"""Gaps that are no doors: where two strokes failed to meet, or a hedge is worn through."""

import cv2
import numpy as np

from mazegraph.floor.tidy import NOOK
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, dilated, line
from mazegraph.raster.labelling import Labels, label_pieces
from mazegraph.raster.union import unite

HAIRLINE = 0.28
"""A gap narrower than this many corridors is never a door."""
SLIT = 0.38
"""Nor is a short one narrower than this, unless it is the only way into some floor."""
NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def hairlines(floor: Mask, corridor: float, *, crisp: bool) -> Mask:
    """The floor that is far too narrow to walk on. A crisp drawing keeps its corners sharp."""
    narrow = _narrower(floor, HAIRLINE * corridor)
    return _through(narrow, floor) if crisp and narrow.any() else narrow


def slits(floor: Mask, region: Mask, ink: Levels, corridor: float, wall: float) -> Mask:
    """Short, narrow gaps in walls. Of those that join the same floor in `region`, the cleanest stays."""
    labels, boxes = label_pieces(_through(_narrower(floor, SLIT * corridor + 0.5), floor), 8)
    short = boxes[:, 2:4].max(axis=1) <= wall + 2 * SLIT * corridor
    short[0] = False
    if not short.any():
        return np.zeros_like(floor)
    closed = short.take(labels)
    rooms, sizes = label_pieces(floor & ~closed & region, 4)
    roomy = (sizes[:, cv2.CC_STAT_AREA] > NOOK * corridor**2)[rooms]
    passages, sizes = label_pieces((closed | floor & region) & ~roomy, 8)
    stains = np.bincount(passages[closed], ink[closed], len(sizes)) / np.maximum(
        1, np.bincount(passages[closed], minlength=len(sizes))
    )
    sides = _contacts(passages, rooms * roomy)
    links = [
        (passage, min(sides[passage]), room)
        for passage in sorted(sides, key=stains.__getitem__)
        for room in sides[passage]
    ]
    through, pairs = np.split(np.array(links, int).reshape(-1, 3), [1], axis=1)
    is_door = np.zeros(len(sizes), bool)
    is_door[through[~unite(pairs, int(rooms.max()) + 1)[1]]] = True
    return np.asarray(closed & ~is_door[passages])


def _narrower(floor: Mask, width: float) -> Mask:
    """The floor that lies between walls no more than `width` cells apart.

    A disc would not do: it bulges through the gap in a thin wall from both sides.
    """
    wide = floor.copy()
    for angle in np.linspace(0, np.pi, 0 if width < 2 else 4 if width < 6 else 8, endpoint=False):
        wide &= cv2.morphologyEx(floor.view(np.uint8), cv2.MORPH_OPEN, line(angle, width)).view(bool)
    return floor & ~wide


def _through(gaps: Mask, floor: Mask) -> Mask:
    """Those gaps that have floor on two sides. The others are corners."""
    labels, boxes = label_pieces(gaps, 8)
    mouths = _contacts(labels, label_pieces(floor & ~gaps & dilated(gaps, 1.5), 8)[0])
    passes = np.zeros(len(boxes), bool)
    passes[[gap for gap, sides in mouths.items() if len(sides) > 1]] = True
    return np.asarray(passes.take(labels))


def _contacts(labels: Labels, others: Labels) -> dict[int, set[int]]:
    """For each piece of `labels`, the pieces of `others` that it touches."""
    cells = np.argwhere(labels)
    beside = np.clip(cells[:, None] + NEIGHBOURS, 0, np.subtract(labels.shape, 1))
    touched = others[beside[..., 0], beside[..., 1]]
    pairs = (labels[tuple(cells.T)].astype(np.int64)[:, None] << 32 | touched)[touched > 0]
    contacts: dict[int, set[int]] = {}
    for pair in np.unique(pairs).tolist():
        contacts.setdefault(pair >> 32, set()).add(pair & 0xFFFFFFFF)
    return contacts
