"""A printer refuses a PDF whose fonts are not embedded. Text in such a font is redrawn as its outlines."""

import ctypes
import io
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from mazegraph.picture.vector import PDFIUM


def self_contained(source: Path | bytes, indices: list[int]) -> io.BytesIO:
    """A copy of a PDF with no password, in which those pages need no font that it lacks."""
    import pypdfium2 as pdfium

    with PDFIUM, closing(pdfium.PdfDocument(source)) as document:
        for index in indices:
            with closing(document[index]) as page:
                _outline(page)
        document.save(file := io.BytesIO(), flags=pdfium.raw.FPDF_REMOVE_SECURITY)
    return file


def _outline(page: Any) -> None:
    from pypdfium2 import raw

    with closing(page.get_textpage()) as text:
        own = {_address(each.raw): each for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1)}
        lacking = {at: each for at, each in own.items() if _lacks_its_font(each)}
        owners = (
            (i, lacking.get(_address(raw.FPDFText_GetTextObject(text, i)))) for i in range(text.count_chars())
        )
        glyphs = [path for i, owner in owners if owner for path in _glyph(text, i, owner)]
    for each in lacking.values():
        page.remove_obj(each)
        each.close()
    for path in glyphs:
        raw.FPDFPage_InsertObject(page, path)
    if lacking:
        page.gen_content()


def _address(pointer: Any) -> int | None:
    return ctypes.cast(pointer, ctypes.c_void_p).value


def _lacks_its_font(owner: Any) -> bool:
    """Text that is invisible, or in a layer that may be hidden, stays as it is: its outlines would show."""
    from pypdfium2 import raw

    name, size = (ctypes.c_ushort * 8)(), ctypes.c_ulong()
    for i in range(raw.FPDFPageObj_CountMarks(owner)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(owner, i), name, ctypes.sizeof(name), size)
        if bytes(name)[: size.value] == "OC\0".encode("utf-16-le"):
            return False
    visible = raw.FPDFTextObj_GetTextRenderMode(owner) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return bool(visible and not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(owner)))


def _glyph(text: Any, i: int, owner: Any) -> Iterator[Any]:
    """The outline of one character, in its place and colour; nothing for a space."""
    from pypdfium2 import raw

    size, font = raw.FPDFText_GetFontSize(text, i), raw.FPDFTextObj_GetFont(owner)
    if not (glyph := raw.FPDFFont_GetGlyphPath(font, raw.FPDFText_GetUnicode(text, i), size)):
        return
    path, curve, x, y = raw.FPDFPageObj_CreateNewPath(0, 0), list[float](), ctypes.c_float(), ctypes.c_float()
    for n in range(raw.FPDFGlyphPath_CountGlyphSegments(glyph)):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(glyph, n)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if (kind := raw.FPDFPathSegment_GetType(segment)) != raw.FPDF_SEGMENT_BEZIERTO:
            (raw.FPDFPath_MoveTo if kind == raw.FPDF_SEGMENT_MOVETO else raw.FPDFPath_LineTo)(path, x, y)
        elif len(curve := [*curve, x.value, y.value]) == 6:
            raw.FPDFPath_BezierTo(path, *curve)
            curve = []
    matrix, left, base = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    colour = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetMatrix(text, i, matrix)
    raw.FPDFText_GetCharOrigin(text, i, left, base)
    raw.FPDFText_GetFillColor(text, i, *colour)
    raw.FPDFPageObj_SetFillColor(path, *colour)
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_WINDING, False)
    raw.FPDFPageObj_Transform(path, *(size * n for n in (matrix.a, matrix.b, matrix.c, matrix.d)), left, base)
    yield path
