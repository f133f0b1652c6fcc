"""Pages of several PDFs in one. pdfium can do that too, but forgets which layers were hidden."""

import io
import math
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from mazegraph.output.pdf import operators
from mazegraph.output.pdf.operators import numbers
from mazegraph.output.pdf.original import Original, original_of
from mazegraph.picture.vector import PDFIUM
from mazegraph.solution import Solution


class Binder:
    """A PDF made of the pages of others, each looking as it did."""

    def __init__(self, originals: list[Original]) -> None:
        from pypdf import PdfReader, PdfWriter

        self._writer = PdfWriter()
        self._layers: dict[str, list[Any]] = {"/OCGs": [], "/OFF": [], "/AS": []}
        """All the layers, those that are hidden, and the rules that hide some in print."""
        self._sources = {
            source: PdfReader(_unlocked(source)) for source in dict.fromkeys(o.source for o in originals)
        }
        self._forms: dict[tuple[Original, bool], Any] = {}
        for source in self._sources.values():
            self._take_layers(source)

    def add_page(self, original: Original, drawing: str) -> None:
        """The page as it is, under a `drawing` in the picture's pixels."""
        page = self._writer.add_page(self._page(original))
        if drawing:
            # As a form, the page cannot leave its colours, its clipping or its matrix to the drawing.
            self._fill(
                page, f"/Page Do {numbers(original.matrix)} cm\n{drawing}", {"Page": self._form(original)}
            )

    def add_sheet(self, size: tuple[float, float], drawing: str, shown: Mapping[str, Original]) -> None:
        """A new page. `/NAME Do` in the `drawing` paints one of those `shown`, in its picture's pixels."""
        forms = {name: self._form(each, in_pixels=True) for name, each in shown.items()}
        self._fill(self._writer.add_blank_page(*size), drawing, forms)

    def content(self) -> bytes:
        from pypdf.generic import ArrayObject, DictionaryObject, NameObject

        if self._layers["/OCGs"]:
            layers, *shown = ((NameObject(name), ArrayObject(parts)) for name, parts in self._layers.items())
            properties = DictionaryObject([layers, (NameObject("/D"), DictionaryObject(shown))])
            self._writer.root_object[NameObject("/OCProperties")] = properties
        self._writer.pdf_header = max("%PDF-1.5", *(source.pdf_header for source in self._sources.values()))
        self._writer.write(file := io.BytesIO())
        return file.getvalue()

    def _page(self, original: Original) -> Any:
        return self._sources[original.source].pages[original.index]

    def _fill(self, page: Any, drawing: str, forms: Mapping[str, Any]) -> None:
        from pypdf.generic import DictionaryObject, NameObject

        named = DictionaryObject({NameObject(f"/{name}"): form for name, form in forms.items()})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): named})
        page[NameObject("/Contents")] = self._stream(drawing.encode(), {})

    def _stream(self, content: bytes, about: Mapping[str, Any]) -> Any:
        from pypdf.generic import DecodedStreamObject, NameObject

        stream = DecodedStreamObject()
        stream.set_data(content)
        packed = stream.flate_encode()
        packed.update({NameObject(name): value for name, value in about.items()})
        return self._writer._add_object(packed)  # pypdf has no public way to add a stream.

    def _form(self, original: Original, *, in_pixels: bool = False) -> Any:
        """A page as something that other pages can paint, held once however often they do."""
        from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject

        if (original, in_pixels) not in self._forms:
            page = self._page(original)
            inverse = np.linalg.inv(np.column_stack([np.reshape(original.matrix, (3, 2)), (0, 0, 1)]))
            about = {
                "/Subtype": NameObject("/Form"),
                "/BBox": page.mediabox,
                "/Matrix": ArrayObject(
                    map(FloatObject, (inverse if in_pixels else np.eye(3))[:, :2].ravel().tolist())
                ),
                "/Resources": _entry(page, "/Resources", DictionaryObject()).clone(self._writer),
            }
            self._forms[original, in_pixels] = self._stream(_content(page), about)
        return self._forms[original, in_pixels]

    def _take_layers(self, source: Any) -> None:
        properties: Any = _entry(source.root_object, "/OCProperties", {})
        layers, shown = _entry(properties, "/OCGs", []), _entry(properties, "/D", {})
        hidden = list(_entry(shown, "/OFF", []))
        if shown.get("/BaseState") == "/OFF":
            hidden += [layer for layer in layers if layer not in _entry(shown, "/ON", [])]
        for name, parts in ("/OCGs", layers), ("/OFF", hidden), ("/AS", _entry(shown, "/AS", [])):
            self._layers[name] += [part.clone(self._writer) for part in parts]


def _unlocked(source: Path | bytes) -> io.BytesIO:
    """A copy of a PDF with no password. No page is rewritten."""
    import pypdfium2 as pdfium

    with PDFIUM, closing(pdfium.PdfDocument(source)) as document:
        document.save(file := io.BytesIO(), flags=pdfium.raw.FPDF_REMOVE_SECURITY)
    return file


def _content(page: Any) -> bytes:
    contents = page.get_contents()
    return b"" if contents is None else bytes(contents.get_data())


def _entry(dictionary: Any, key: str, default: Any) -> Any:
    """Indexing follows a reference to its object, and `get` does not."""
    value = dictionary[key] if key in dictionary else None  # noqa: SIM401
    return value if isinstance(value, type(default)) else default


def as_pdf(solution: Solution, style: operators.Style) -> bytes:
    """An uncertain route is dotted, and each doubt has a ring."""
    corridor = solution.floor.width
    original = original_of(solution.picture, corridor)
    per_pixel, way = math.hypot(*original.matrix[:2]), solution.route
    line = operators.route(way, corridor, style, per_pixel, dotted=bool(solution.doubts)) if way else ""
    binder = Binder([original])
    binder.add_page(original, line + operators.rings(solution.doubts, per_pixel))
    return binder.content()
