"""PDF and SVG, rendered finely enough for their thinnest walls."""

import io
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.geometry import Points
from mazegraph.picture.labels import hide, labels_on
from mazegraph.picture.model import Label, Picture, Printed
from mazegraph.picture.pixels import Pixels, from_image
from mazegraph.picture.raster import decoding

SIDES = (1600, 3200, 6400, 12800)
"""The longer side of each rendering that is tried, in pixels."""
VISIBLE = 10
"""Grey levels by which a line must stand out to count."""
SOLID = 100
"""Grey levels that a black line one pixel wide keeps even when it straddles two."""
CROWDED = 48
"""Mean contrast of thin lines, in grey levels, over a patch where they are under about 5 pixels apart."""
TOLERATED = 0.03
"""The share of all edges that may be too thin: lettering has fine strokes that no wall depends on."""
FINE_GRID = 1 << 20
"""pdfium converts only whole positions on a page, so it is asked about a very fine grid."""

PDFIUM = threading.RLock()
"""Held round every call to pdfium, which is not thread-safe."""


@dataclass(frozen=True)
class Pdf:
    """An open PDF, valid within `open_pdf`."""

    document: Any

    @property
    def pages(self) -> int:
        return len(self.document)

    def render(self, page: int) -> Picture:
        """The whole of a page (from 1), as a viewer shows it."""
        with closing(self.document[page - 1]) as sheet, closing(sheet.get_textpage()) as text:

            def draw(side: int) -> Pixels:
                with closing(sheet.render(scale=side / max(sheet.get_size()), rev_byteorder=True)) as bitmap:
                    return from_image(bitmap.to_pil())

            side, pixels = _fine_enough(draw)
            matrix = _to_page(sheet, pixels.shape[1::-1])
            if not (phrases := labels_on(text)):
                return Picture(pixels, printed=Printed(tuple(matrix.ravel().tolist())))
            hide(text, phrases)
            boxes = ((phrase.box.reshape(2, 2) - matrix[2]) @ np.linalg.inv(matrix[:2]) for phrase in phrases)
            labels = tuple(
                Label(tuple(box.mean(axis=0).tolist()), float(np.ptp(box, axis=0).max() / 2), phrase.role)
                for phrase, box in zip(phrases, boxes, strict=True)
            )
            return Picture(pixels, printed=Printed(tuple(matrix.ravel().tolist()), labels, draw(side)))


def _to_page(sheet: Any, size: tuple[int, ...]) -> Points:
    """The steps across and down of a rendering of this `size`, and where its first pixel lies on the page."""
    import pypdfium2 as pdfium

    grid = pdfium.PdfPosConv(sheet, (0, 0, FINE_GRID, FINE_GRID, 0))
    corner, right, bottom = np.array([grid.to_page(*at) for at in ((0, 0), (FINE_GRID, 0), (0, FINE_GRID))])
    across, down = (right - corner) / size[0], (bottom - corner) / size[1]
    return np.array([across, down, corner + (across + down) / 2])


@contextmanager
def open_pdf(file: BinaryIO) -> Iterator[Pdf]:
    """Open a PDF, and hold the lock until it is closed."""
    import pypdfium2 as pdfium

    with PDFIUM:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                yield Pdf(document)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise MazeError("the PDF is encrypted: save a copy without its password") from error
            raise MazeError("the PDF is damaged, cut short or has no pages: export it again") from error


def render_svg(data: bytes) -> Pixels:
    """An SVG, without anything that it links to."""
    import resvg_py

    from mazegraph.picture.svg import self_contained

    svg = self_contained(data)

    def draw(side: int) -> Pixels:
        try:
            png = resvg_py.svg_to_bytes(
                svg,
                width=side,
                height=side,
                dpi=96,
                skip_system_fonts="text>" not in svg,
                resources_dir=os.devnull,  # A link such as "#a" may be tried as a file's name too.
            )
        except ValueError as error:
            raise MazeError(f"the SVG cannot be drawn ({error}): export it again, or as PNG") from error
        with decoding():
            return from_image(Image.open(io.BytesIO(png)))

    return _fine_enough(draw)[1]


def _fine_enough(draw: Callable[[int], Pixels]) -> tuple[int, Pixels]:
    """The least side that shows every wall, and that rendering."""
    for side in SIDES[:-1]:
        pixels = draw(side)
        if not _too_coarse(pixels, first=side == SIDES[0]):
            return side, pixels
    return SIDES[-1], draw(SIDES[-1])


def _too_coarse(pixels: Pixels, *, first: bool) -> bool:
    """Whether many lines, dark or light, are under about two pixels wide.

    A PDF's hairlines stay one pixel wide at every size, so after the first rendering thin lines
    count only where they are also faint or crowded.
    """
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    narrow, wide = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)
    thin = 0
    for hat in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        contrast = cv2.morphologyEx(grey, hat, narrow)
        # A wider line loses only its crest to the narrow filter, and all of itself to the wide one.
        lines = (contrast > VISIBLE) & (
            contrast > cv2.convertScaleAbs(cv2.morphologyEx(grey, hat, wide), alpha=0.75)
        )
        if not first:
            lines &= (cv2.dilate(contrast, narrow) < SOLID) | (cv2.blur(contrast, (25, 25)) > CROWDED)
        thin += int(np.count_nonzero(lines))
    edges = np.count_nonzero(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, narrow) > VISIBLE)
    return bool(thin > TOLERATED * edges)
