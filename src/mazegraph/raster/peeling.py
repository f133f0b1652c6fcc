"""Taking cells off a floor, layer by layer, without changing its pieces or its loops.

Each cell is one bit of a word, so 64 are judged at a stroke. That is safe because cells which are bare
on the same side can all go at once (Rosenfeld, 1975).
"""

import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask
from mazegraph.raster.kernel import kernel
from mazegraph.raster.labelling import Offsets

Word = np.uint64
Words = NDArray[np.uint64]

BLOCK = 32
"""Words, one below another, that are looked at or passed over together."""
NONE, ALL = Word(0), Word(2**64 - 1)
IN_SQUARES, ALL_BUT_TIPS, ANY = range(3)
"""Kinds of cells that may go. The first are those in blocks of 2 by 2."""


def peel(mask: Mask, kept: Mask, connectivity: int, kind: int = ALL_BUT_TIPS) -> Mask:
    """Remove the cells of that kind that are not `kept`, until none can go.

    Only the blocks beside the last layer are looked at, so the time is linear at any width.

    >>> bar = np.ones((3, 7), bool)
    >>> peel(bar, ~bar, 4).astype(int)
    array([[0, 0, 0, 0, 0, 0, 0],
           [1, 1, 1, 1, 1, 1, 1],
           [0, 0, 0, 0, 0, 0, 0]])
    """
    words, (height, width) = _packed(mask), mask.shape
    spare = np.zeros((2, words.size), Word), np.zeros((2, words.size // BLOCK), np.int64)
    _peel(words.ravel(), ~_packed(kept).ravel(), words.shape[1], connectivity == 8, kind, *spare)
    rows = np.ascontiguousarray(words[2:-2, :height].T, "<u8").view(np.uint8)
    return np.unpackbits(rows, axis=1, count=width, bitorder="little").view(bool)


def _packed(mask: Mask) -> Words:
    """A row of words for each strip of 64 columns. Empty words lie all round, so no step meets an edge."""
    bits = np.packbits(mask, axis=1, bitorder="little")
    rows = np.pad(bits, ((0, BLOCK - len(mask) % BLOCK), (16, 16 + -bits.shape[1] % 8)))
    return np.ascontiguousarray(rows.view("<u8").T, Word)


@kernel
def _peel(
    words: Words,
    loose: Words,
    strip: int,
    corners_join: bool,
    kind: int,
    by_word: Words,
    by_block: Offsets,
) -> None:
    layer, going, touched, busy, across = by_word[0], by_word[1], by_block[0], by_block[1], strip // BLOCK
    depth, count = 0, 1
    while count:
        # Layers grow by side steps and by all steps in turn: an octagon is nearly as fair as a circle.
        count, by_sides = 0, NONE if depth % 2 else ALL
        for block in range(2 * across, len(touched) - 2 * across):
            if touched[block] == depth:
                busy[count] = block * BLOCK
                count += 1
                for i in range(BLOCK):
                    at = Word(block * BLOCK + i)
                    e, se, s, sw, w, nw, n, ne = _around(words, at, Word(strip))
                    layer[at] = loose[at] & ~(e & s & w & n & (by_sides | se & sw & nw & ne))
        depth += 1
        for side in range(4):
            _choose(words, busy[:count], Word(strip), side, corners_join, kind, going)
            for first in busy[:count]:
                gone = NONE
                for i in range(BLOCK):
                    at = Word(first + i)
                    words[at] ^= going[at] & layer[at]
                    gone |= going[at] & layer[at]
                if gone:
                    for beside in range(first // BLOCK - across, first // BLOCK + across + 1, across):
                        touched[beside - 1] = touched[beside] = touched[beside + 1] = depth


@kernel
def _choose(
    words: Words, busy: Offsets, strip: Word, side: int, corners_join: bool, kind: int, going: Words
) -> None:
    """Set `going` to the cells that are bare on one side, have floor on the other, and join nothing."""
    for first in busy:
        for i in range(BLOCK):
            at = Word(first + i)
            e, se, s, sw, w, nw, n, ne = _around(words, at, strip)
            # Turned, so that the bare side is the north.
            if side >= 2:
                n, ne, e, se, s, sw, w, nw = w, nw, n, ne, e, se, s, sw
            if side % 2:
                n, ne, e, se, s, sw, w, nw = s, sw, w, nw, n, ne, e, se
            joins = ne & ~e | nw & ~w if corners_join else e & ~se | w & ~sw
            # A tip has under three neighbours: that of a staircase has two.
            thick = e & se | w & sw
            if kind != IN_SQUARES:
                thick |= (e | se | ne) & (w | sw | nw) | ne & (e | se) | nw & (w | sw)
            going[at] = words[at] & s & ~n & ~joins & (ALL if kind == ANY else thick)


@kernel
def _around(words: Words, at: Word, strip: Word) -> tuple[Word, ...]:
    """The neighbours of a word's cells, clockwise from east. Unsigned indices let numba use vector units."""
    one, last = Word(1), Word(63)
    above, below = at - one, at + one
    return (
        words[at] >> one | words[at + strip] << last,
        words[below] >> one | words[below + strip] << last,
        words[below],
        words[below] << one | words[below - strip] >> last,
        words[at] << one | words[at - strip] >> last,
        words[above] << one | words[above - strip] >> last,
        words[above],
        words[above] >> one | words[above + strip] << last,
    )
