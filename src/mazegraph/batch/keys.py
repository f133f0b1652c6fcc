"""The answer key: the original pages, with the routes drawn over them."""

import ctypes
import io
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from mazegraph.batch.binding import Binder
from mazegraph.batch.model import Finding, Findings, Page
from mazegraph.geometry import Points
from mazegraph.output.colours import BLUE, VERMILION
from mazegraph.picture import Picture
from mazegraph.picture.vector import PDFIUM

PAPER = 842
"""Points along the longer side of a picture's page, as in A4."""
SMALLEST, USUAL, LARGEST = 1200, 2000, 8000
"""Pixels along an embedded picture's longer side. It is above the usual only to keep its corridors clear."""
CLEAR_CORRIDOR = 8
QUALITY = 88
LINE, BOLDEST = 0.4, 1 / 200
"""The width of a route: in corridors, and at most as a share of the page."""
LETTERS = 1 / 60
"""The height of a label, as a share of the page."""
FINE_GRID = 1 << 20
"""pdfium converts only whole positions on a page, so it is asked about a very fine grid."""


def as_jpeg(picture: Picture, corridor: float) -> bytes:
    """A picture whose corridors are `corridor` pixels wide, at a size fit for a page of the key."""
    image, side = Image.fromarray(picture.drawn), max(picture.drawn.shape)
    image = image.convert("L") if image.mode == "1" else image
    if side < SMALLEST:
        image = image.resize(
            [length * -(-SMALLEST // side) for length in image.size], Image.Resampling.NEAREST
        )
    else:
        image.thumbnail((int(np.clip(side * CLEAR_CORRIDOR / corridor, USUAL, LARGEST)),) * 2)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()


class Key:
    """A PDF that grows a page at a time, in the order of the input.

    Routes are drawn on each source in turn, which is then bound into the key.
    """

    def __init__(self) -> None:
        import pypdfium2

        self._pdfium, self._binder = pypdfium2, Binder()
        self._document: Any = None
        self._source: str | None = None
        """The PDF that `_document` is; None for one of our own that holds pictures."""
        self._pages: list[int] = []

    def add(self, page: Page, findings: Findings) -> None:
        """Add a page with its routes. What could not be opened has no page."""
        with PDFIUM, suppress(self._pdfium.PdfiumError, FileNotFoundError):
            if page.is_pdf and page.number is not None:
                self._open(page.path, afresh=page.number == 1)
                index = page.number - 1
            elif findings.jpeg:
                self._open(None, afresh=False)
                index = self._pictured(findings.jpeg, findings.size)
            else:
                return
            with closing(self._document[index]) as sheet:
                self._pages.append(index)
                if mazes := [maze for maze in findings.mazes if maze.row.maze]:
                    self._draw(sheet, mazes, findings.size)

    def __len__(self) -> int:
        return len(self._binder) + len(self._pages)

    def content(self) -> bytes:
        """The PDF file."""
        with PDFIUM:
            self._bind()
        return self._binder.content()

    def close(self) -> None:
        if self._document is not None:
            with PDFIUM:
                self._document.close()
        self._document, self._pages = None, []

    def _open(self, source: str | None, *, afresh: bool) -> None:
        if afresh or self._document is None or source != self._source:
            self._bind()
            opener = self._pdfium.PdfDocument
            self._document, self._source = opener(source) if source else opener.new(), source

    def _bind(self) -> None:
        if self._pages:
            self._document.save(file := io.BytesIO(), flags=self._pdfium.raw.FPDF_REMOVE_SECURITY)
            self._binder.add(file, self._pages)
        self.close()

    def _pictured(self, jpeg: bytes, size: tuple[int, int]) -> int:
        """Add a page that a picture fills, and return its index."""
        width, height = (PAPER * length / max(size) for length in size)
        with closing(self._document.new_page(width, height)) as sheet:
            image = self._pdfium.PdfImage.new(self._document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            image.set_matrix(self._pdfium.PdfMatrix().scale(width, height))
            sheet.insert_obj(image)
            sheet.gen_content()
        return len(self._document) - 1

    def _draw(self, sheet: Any, mazes: list[Finding], size: tuple[int, int]) -> None:
        raw, matrix = self._pdfium.raw, self._from_pixels(sheet, size)
        for maze in mazes:
            for mark in self._marks(maze, max(size)):
                raw.FPDFPageObj_Transform(mark, *matrix)
                raw.FPDFPage_InsertObject(sheet, mark)
        sheet.gen_content()

    def _from_pixels(self, sheet: Any, size: tuple[int, int]) -> list[float]:
        """The matrix from the rendered picture to the page, however that is turned and cropped."""
        grid = self._pdfium.PdfPosConv(sheet, (0, 0, FINE_GRID, FINE_GRID, 0))
        corner, right, bottom = np.array(
            [grid.to_page(*at) for at in ((0, 0), (FINE_GRID, 0), (0, FINE_GRID))]
        )
        across, down = (right - corner) / size[0], (bottom - corner) / size[1]
        return [*across, *down, *(corner + (across + down) / 2)]

    def _marks(self, maze: Finding, side: int) -> Iterator[Any]:
        """In picture pixels. Only a solved maze gets a plain red line and no label."""
        width, status = min(LINE * maze.corridor, BOLDEST * side), maze.row.status
        if maze.route is not None:
            for stretch in np.split(maze.route.points, [at + 1 for at in sorted(maze.route.under)]):
                yield self._line(stretch, VERMILION if status == "solved" else BLUE, width)
        if status == "solved":
            return
        circle = np.exp(1j * np.linspace(0, 2 * np.pi, 49)).view(float).reshape(-1, 2)
        for doubt in maze.doubts:
            yield self._line(doubt.at + circle * max(doubt.radius, LETTERS * side), BLUE, BOLDEST * side / 2)
        left, top = (maze.row.crop or (0, 0))[:2]
        words = "ends not found" if status == "error" else status.replace("-", " ")
        yield from self._label(words.upper(), left, top, LETTERS * side)

    def _line(self, points: Points, colour: str, width: float) -> Any:
        raw = self._pdfium.raw
        path = raw.FPDFPageObj_CreateNewPath(*points[0])
        for x, y in points[len(points) > 1 :].tolist():
            raw.FPDFPath_LineTo(path, x, y)
        raw.FPDFPageObj_SetStrokeColor(path, *ImageColor.getrgb(colour), 255)
        raw.FPDFPageObj_SetStrokeWidth(path, width)
        raw.FPDFPageObj_SetLineCap(path, raw.FPDF_LINECAP_ROUND)
        raw.FPDFPageObj_SetLineJoin(path, raw.FPDF_LINEJOIN_ROUND)
        raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_NONE, True)
        return path

    def _label(self, words: str, left: float, top: float, height: float) -> Iterator[Any]:
        """White on a blue bar, which shows on any page. Courier's letters are 0.6 as wide as high."""
        raw, x, y = self._pdfium.raw, left + height, top + height
        yield self._line(np.array([[x, y], [x + 0.6 * height * len(words), y]]), BLUE, 1.4 * height)
        text = raw.FPDFPageObj_NewTextObj(self._document, b"Courier-Bold", height)
        raw.FPDFText_SetText(text, (ctypes.c_ushort * (len(words) + 1))(*map(ord, words)))
        raw.FPDFPageObj_SetFillColor(text, 255, 255, 255, 255)
        raw.FPDFPageObj_Transform(text, 1, 0, 0, -1, x, y + 0.3 * height)
        yield text
