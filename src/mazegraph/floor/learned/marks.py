"""The marks that the network sees."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazegraph.floor.learned import channels
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.model import Marker
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, dilated, tally
from mazegraph.raster.labelling import Counts, label_pieces

MARK = (0.35, 0.65)
"""A mark is where its chance is over the first, in patches that somewhere pass the second."""
WORD_SPACE, SMALLEST = 0.12, 0.1
"""In pitches: half the widest gap within one mark, and the side of the smallest."""
BAR = (0.33, 2)
"""What is thinner than this many pitches, and this many times as long, may be a wall, and so is no mark."""
WORD = 1
"""The log odds of its role at which even such a bar is a word."""
VIVID = (110, 45)
"""The least saturation of a colour, and the least spread between its channels, of 255."""


def marks(sight: Sight) -> Iterator[Counts]:
    """The rows and columns of each arrow, word, letter, dot or figure."""
    chance, pitch = sight.chance(channels.MARK), sight.pitch
    labels, boxes = label_pieces(dilated(chance > MARK[0], WORD_SPACE * pitch), 8)
    for label in np.flatnonzero(tally(labels, chance > MARK[1], len(boxes)) > (SMALLEST * pitch) ** 2):
        left, top, width, height, _ = boxes[label].tolist()
        box = np.s_[top : top + height, left : left + width]
        cells = np.argwhere((labels[box] == label) & (chance[box] > MARK[0])) + np.array([top, left])
        short, long = sorted(np.add(cv2.minAreaRect(cells.astype(np.float32))[1], 1))
        is_word = abs(sight.signs[tuple(cells.T)][:, channels.ROLE].mean()) > WORD
        if is_word or short > BAR[0] * pitch or long < BAR[1] * short:
            yield cells


def marked(sight: Sight) -> Mask:
    """The cells that marks cover."""
    covered = np.zeros(sight.wall.shape, bool)
    for cells in marks(sight):
        covered[tuple(cells.T)] = True
    return covered


def markers_seen(sight: Sight) -> list[Marker]:
    """Where a mark lies decides its kind later."""
    chance, markers = sight.chance(channels.MARK), []
    for cells in marks(sight):
        role, right, down = np.average(
            sight.signs[tuple(cells.T)], axis=0, weights=chance[tuple(cells.T)]
        ).tolist()
        at = sight.placement.point((cells.min(axis=0) + cells.max(axis=0)) / 2)
        radius = (np.ptp(cells, axis=0).max() + 1) / 2 * sight.placement.cell_length
        hue = _hue(sight.pixels[tuple(cells.T)])
        markers.append(
            Marker(
                at,
                float(radius),
                "dot" if hue is None else "colour",
                hue,
                np.tanh(role / 2),
                complex(right, down),
            )
        )
    return markers


def _hue(colours: Levels) -> float | None:
    """In degrees, if the usual one of some colours is vivid."""
    if colours.ndim == 1:
        return None
    usual = np.median(colours, axis=0).astype(np.uint8)[None, None]
    hue, saturation, value = cv2.cvtColor(usual, cv2.COLOR_RGB2HSV)[0, 0].tolist()
    return 2.0 * hue if saturation >= VIVID[0] and saturation * value / 255 >= VIVID[1] else None
