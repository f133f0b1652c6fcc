"""The words and symbols in a PDF's text layer that show the ends of a maze."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from mazegraph.geometry import Points

STARTS = (
    "s start begin enter entrance entry in anfang eingang départ depart début entrée entrada inicio inizio"
)
ENDS = "e f g finish end exit goal out home ziel ende ausgang arrivée sortie fin salida meta fine uscita"
ROLES = dict.fromkeys(STARTS.split(), -1) | dict.fromkeys(ENDS.split(), 1)
FILLERS = {"here", "hier", "ici", "aquí"}
ARROWS, BOXES = range(0x2190, 0x2200), range(0x2500, 0x25A0)
"""Blocks of Unicode. A maze may be typeset in the second."""
SPACE = 0.8
"""In heights of a letter: the widest gap within a phrase."""
MOST_CHARACTERS = 20_000
"""A page with more is not searched."""


class Phrase(NamedTuple):
    characters: list[int]
    box: Points
    """Left, bottom, right and top on the page."""
    role: int
    """-1 for the start, 1 for the end, and 0 for a symbol that could be either."""


def labels_on(text: Any) -> list[Phrase]:
    """Those of a pdfium text page. A label stands alone: the same word in a sentence is none."""
    if text.count_chars() > MOST_CHARACTERS:
        return []
    found = []
    for characters, boxes, words in _phrases(text):
        plain = [word for word in re.findall(r"\w+", words.lower()) if word not in FILLERS]
        role = ROLES.get(" ".join(plain))
        if role or (not plain and len(words.strip("\ufe0f ")) == 1 and _is_symbol(words.strip()[0])):
            found.append(
                Phrase(characters, np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)], role or 0)
            )
    return found


def hide(text: Any, labels: list[Phrase]) -> None:
    """Stop the labels from being drawn, where no other text would go with them."""
    from pypdfium2 import raw

    def owner(character: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(text, character), ctypes.c_void_p).value

    inked = [i for i in range(text.count_chars()) if not _character(text, i).isspace()]
    sizes, mine = Counter(map(owner, inked)), Counter(owner(i) for label in labels for i in label.characters)
    for address, count in mine.items():
        if address and count >= sizes[address]:
            raw.FPDFPageObj_SetIsActive(ctypes.cast(address, raw.FPDF_PAGEOBJECT), False)


def _phrases(text: Any) -> Iterator[tuple[list[int], Points, str]]:
    """Each run of characters that lie close together in a line: their numbers, boxes and words."""
    characters, boxes, words = list[int](), list[tuple[float, ...]](), ""
    for i in range(text.count_chars()):
        if (character := _character(text, i)).isspace():
            words += " "
            continue
        box = text.get_charbox(i)
        if boxes and _are_apart(boxes[-1], box):
            yield characters, np.array(boxes), words
            characters, boxes, words = [], [], ""
        characters, boxes, words = [*characters, i], [*boxes, box], words + character
    if boxes:
        yield characters, np.array(boxes), words


def _are_apart(a: tuple[float, ...], b: tuple[float, ...]) -> bool:
    """Text may run up the page as well as across it."""
    size = max(max(box[2] - box[0], box[3] - box[1]) for box in (a, b))
    gaps = [max(a[axis], b[axis]) - min(a[axis + 2], b[axis + 2]) for axis in (0, 1)]
    return max(gaps) > SPACE * size or min(gaps) > 0.2 * size


def _character(text: Any, i: int) -> str:
    from pypdfium2 import raw

    code = raw.FPDFText_GetUnicode(text, i)
    # What lies beyond 16 bits may come in two halves. The first stands for the whole.
    return (
        "♥" if 0xD800 <= code < 0xDC00 else " " if 0xDC00 <= code < 0xE000 or code > 0x10FFFF else chr(code)
    )


def _is_symbol(character: str) -> bool:
    return ord(character) in ARROWS or (
        unicodedata.category(character) == "So" and ord(character) not in BOXES
    )
