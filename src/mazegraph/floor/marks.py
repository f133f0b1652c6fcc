"""What people put on a maze that is no wall: arrows, words, dots, figures and spots of colour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.model import Marker, apart
from mazegraph.floor.network import ROLE, Look
from mazegraph.floor.view import View
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Box, Grid, dilated, eroded, filled, line, square, tally
from mazegraph.raster.labelling import Counts, boxes_of, label_pieces

LIKELY_MARK, SURE_MARK = 0.35, 0.6
"""Chances by the network. A mark is a patch that is likely all over, and sure somewhere."""
SMALLEST, LARGEST = 0.1, 5
"""The width of a mark, in rooms."""
THIN = 0.36
"""A bar that is thinner than this many rooms may be a wall, faint or in another colour, and so is no mark."""
VIVID = 30
"""How far a spot's colour lies from the picture's usual one, in the chroma of YCbCr."""
RARE = 0.04
"""The most of a maze that a spot's colour covers, unless that is under two rooms."""
FEW_SPOTS, MOST_SPOTS = 4, 40
HIDDEN_WALL = 0.42
"""The chance that a wall goes on under a spot that it runs into."""
LONG, STUB = 0.7, 0.45
"""In rooms: the least length of a wall that is found at a spot of colour, and of one at another mark."""
ANGLES = np.linspace(0, np.pi, 12, endpoint=False)


class Marks(NamedTuple):
    markers: tuple[Marker, ...]
    cover: Mask
    """The cells that they hide."""
    spots: Mask
    """Those of them under spots of colour."""


def marks_in(view: View) -> Marks:
    """The spots of a rare colour, and the other marks that the network sees."""
    look, patches = view.look, list(_spots(view)) if view.pixels.ndim == 3 else []
    if look and len(patches) > FEW_SPOTS:  # Where walls have many colours, some of them are rare.
        patches = [cells for cells in patches if (look.wall - look.mark)[tuple(cells.T)].mean() < 0.5]
    spotted, seen = _painted(patches, view.shape), list(_seen(look, view.pitch)) if look else []
    spots = [_marker(view, cells, spot=True) for cells in _words(spotted, view.pitch)]
    others = [_marker(view, cells, spot=False) for cells in seen]
    spotted = dilated(spotted, 1.5 + view.pitch / 30)
    return Marks((*spots, *apart(others, spots)), spotted | dilated(_painted(seen, view.shape), 1.5), spotted)


def carried_on(chance: Grid, spots: Mask, pitch: float) -> Grid:
    """With each thin wall that runs in under a spot of colour carried on beneath it, as a doubtful one."""
    chance, boxes = chance.copy(), boxes_of(spots, 8)
    for box, size in zip(_boxes_round(boxes, pitch), boxes[1:, 2:4].max(axis=1), strict=True):
        walls = (chance[box] > 0.5) & ~spots[box]
        thin = walls & ~dilated(eroded(walls, 0.22 * pitch), 0.35 * pitch)
        for angle in ANGLES:
            grown, step = _runs(thin, angle, LONG * pitch), line(angle, 5)
            for _ in range(size // 2 + 1 if grown.any() else 0):
                grown |= cv2.dilate(grown.view(np.uint8), step).view(bool) & spots[box]
            np.maximum(chance[box], HIDDEN_WALL * (grown & spots[box]), out=chance[box])
    return chance


def walls_along(view: View, seen: Mask, marks: Marks) -> Mask:
    """The thin walls that join the `seen` ones and touch a mark. The network takes them for a part of it."""
    found, (labels, boxes) = np.zeros(view.shape, bool), label_pieces(marks.cover, 8)
    for label, box in enumerate(_boxes_round(boxes, 2 * view.pitch), 1):
        spots, own = marks.spots[box], labels[box] == label
        if not (walls := seen[box] & ~marks.cover[box]).any():
            continue
        # In this channel, or its negative, a wall is darker than the spot and the floor. An edge is not.
        channels = np.dstack([view.pixels[box], ~view.pixels[box]])
        parts = [part for part in (own & spots, ~walls) if part.any()]
        paler = np.min([np.median(channels[part], axis=0) for part in parts], axis=0)
        tones = channels[..., (paler - np.quantile(channels[walls], 0.2, axis=0)).argmax()]
        ground = cv2.morphologyEx(tones, cv2.MORPH_CLOSE, square(max(5, THIN * view.pitch)))
        depth = (ground - tones) / (ground + np.float32(30))
        full = np.quantile(depth[walls], 0.9)
        # A mark's own lines are round, or else stand clear of the walls.
        clear = walls & ~dilated(own, THIN * view.pitch)
        # A hairline that is spread over two cells is faint. Off the spots so is a shadow, and it is no wall.
        for part, share, length in (own & spots, 0.25, LONG), (own & ~spots, 0.7, STUB):
            pieces, sizes = label_pieces(depth > max(0.1, share * full), 8)
            joined = (tally(pieces, clear, len(sizes)) > 0).take(pieces)
            if (joined & part).any():
                found[box] |= part & np.any([_runs(joined, a, length * view.pitch) for a in ANGLES], axis=0)
    return found


def _boxes_round(boxes: Grid, spare: float) -> Iterator[Box]:
    """The rows and columns of each piece that `label_pieces` found, and so many more on each side."""
    by = int(spare)
    for left, top, width, height, _ in boxes[1:].tolist():
        yield np.s_[max(0, top - by) : top + height + by, max(0, left - by) : left + width + by]


def _runs(mask: Mask, angle: float, length: float) -> Mask:
    """The cells in straight lines of at least this `length`."""
    along = line(angle, length)
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, along, borderValue=(0,)).view(bool)


def _painted(marks: Sequence[Counts], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    for cells in marks:
        mask[tuple(cells.T)] = True
    return mask


def _words(letters: Mask, pitch: float) -> list[Counts]:
    """The rows and columns of each piece, with small ones that stand close in a row as one."""
    words, cells = letters.view(np.uint8).copy(), np.argwhere(letters)
    for left, top, width, height, _ in boxes_of(letters, 8)[1:].tolist():
        space = (
            round(0.2 * pitch)
            if max(width, height) < 0.6 * pitch
            else round(0.1 * min(width, height) + 0.1 * pitch)
        )
        words[top : top + height, max(0, left - space) : left + width + space] = 1
    word_of = label_pieces(words.view(bool), 8)[0][tuple(cells.T)]
    return [cells[word_of == word] for word in np.flatnonzero(np.bincount(word_of) > (SMALLEST * pitch) ** 2)]


def _seen(look: Look, pitch: float) -> Iterator[Counts]:
    """The rows and columns of each mark that the network sees."""
    labels, boxes = label_pieces(look.mark > LIKELY_MARK, 8)
    for own in _words((tally(labels, look.mark > SURE_MARK, len(boxes)) > 0).take(labels), pitch):
        short, long = _sides(own)
        is_word = abs(look.signs[tuple(own.T // 4)][:, ROLE].mean()) > 1
        is_all = short > min(labels.shape) / 2  # A lone ring is a track, however like a letter.
        if (is_word or short > THIN * pitch or long < 2 * short) and not is_all:
            yield own


def _spots(view: View) -> Iterator[Counts]:
    """The rows and columns of each solid patch of a vivid colour that few walls, and little floor, have."""
    _, red, blue = cv2.split(cv2.cvtColor(view.pixels, cv2.COLOR_RGB2YCrCb) // 4)
    bins = red.astype(np.int16) * 64 + blue
    shares = np.bincount(view.sample(bins), minlength=64 * 64).reshape(64, 64) / len(view.sample(bins))
    tints = 4 * (np.add.outer(np.arange(64), 1j * np.arange(64)) - complex(*divmod(int(shares.argmax()), 64)))
    # A colour keeps its hue as it fades at an edge or in a shadow.
    hues = np.rint(np.angle(tints) * 18 / np.pi).astype(int) % 36
    by_hue = np.bincount(hues.ravel(), (shares * (abs(tints) > VIVID / 2)).ravel(), 36)
    alike = (np.roll(by_hue, -1) + by_hue + np.roll(by_hue, 1))[hues]
    most = max(RARE, 2.5 * view.pitch**2 / np.count_nonzero(view.region))
    rare = ((alike < most) & (abs(tints) > VIVID)).take(bins)
    if not rare.any():
        return
    labels, boxes = label_pieces(_without_threads(rare, view.pitch), 8)
    for label in np.argsort(-boxes[:, cv2.CC_STAT_AREA])[: min(MOST_SPOTS, len(boxes) - 1)]:
        left, top, width, height, _ = boxes[label].tolist()
        cells = np.argwhere(filled(labels[top : top + height, left : left + width] == label))
        short, long = _sides(cells)
        sized = short >= SMALLEST * view.pitch and long <= LARGEST * view.pitch
        if sized and short >= min(long / 2, THIN * view.pitch) and len(cells) > 0.4 * short * long:
            yield cells + np.array([top, left])


def _sides(cells: Counts) -> list[float]:
    """Of the least rectangle round some cells, the shorter first."""
    return sorted(side + 1 for side in cv2.minAreaRect(cells.astype(np.float32))[1])


def _without_threads(mask: Mask, pitch: float) -> Mask:
    return mask & dilated(eroded(mask, pitch / 20), pitch / 20 + 1)


def _marker(view: View, cells: Counts, *, spot: bool) -> Marker:
    at = view.placement.point((cells.min(axis=0) + cells.max(axis=0)) / 2)
    radius = float(np.ptp(cells, axis=0).max() + 1) / 2 * view.placement.cell_length
    colour = np.resize(np.median(view.pixels[tuple(cells.T)], axis=0), (1, 1, 3)).astype(np.uint8)
    hue, saturation, value = cv2.cvtColor(colour, cv2.COLOR_RGB2HSV)[0, 0].tolist()
    sure = role = right = down = 0.0
    near = 1.0
    if view.look:
        chances = view.look.mark[tuple(cells.T)] + 1e-6
        role, right, down = np.average(view.look.signs[tuple(cells.T // 4)], 0, chances).tolist()
        sure = float(chances.mean())
        first, last = (cells.min(axis=0) - int(view.pitch)).clip(0), cells.max(axis=0) + int(view.pitch) + 1
        near = float(view.look.inside[first[0] : last[0], first[1] : last[1]].max())
    vivid = saturation * value / 255**2
    coloured = spot or (saturation > 110 and vivid > 0.18)
    heading = complex(right, down) * min(1, 2 * sure)
    role = float(np.tanh(role / 2)) * min(1, 2 * sure)
    own = 2.0 * hue if coloured else None
    alike = np.count_nonzero(
        abs(np.atleast_3d(view.pixels)[tuple(cells.T)] - colour[0].astype(int)).max(axis=1) < VIVID
    )
    solid = alike > (np.ptp(cells, axis=0).max() + 1) ** 2 / 2
    return Marker(at, radius, "colour" if spot else "dot", own, role, heading, sure, vivid, near, bool(solid))
