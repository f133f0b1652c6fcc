"""Pages of several PDFs in one. pdfium can do that too, but forgets which layers were hidden."""

import io
from collections.abc import Sequence
from typing import Any


class Binder:
    """A PDF that takes only the pages of others, each looking as it did."""

    def __init__(self) -> None:
        from pypdf import PdfWriter

        self._writer = PdfWriter()
        self._layers: dict[str, list[Any]] = {"/OCGs": [], "/OFF": [], "/AS": []}
        """All the layers, those that are hidden, and the rules that hide some in print."""

    def add(self, file: io.BytesIO, pages: Sequence[int]) -> None:
        from pypdf import PdfReader

        source = PdfReader(file)
        for page in pages:
            self._writer.add_page(source.pages[page])
        properties: Any = _entry(source.root_object, "/OCProperties", {})
        layers, shown = _entry(properties, "/OCGs", []), _entry(properties, "/D", {})
        hidden = list(_entry(shown, "/OFF", []))
        if shown.get("/BaseState") == "/OFF":
            hidden += [layer for layer in layers if layer not in _entry(shown, "/ON", [])]
        for name, parts in ("/OCGs", layers), ("/OFF", hidden), ("/AS", _entry(shown, "/AS", [])):
            self._layers[name] += [part.clone(self._writer) for part in parts]

    def __len__(self) -> int:
        return len(self._writer.pages)

    def content(self) -> bytes:
        from pypdf.generic import ArrayObject, DictionaryObject, NameObject

        if self._layers["/OCGs"]:
            layers, *shown = ((NameObject(name), ArrayObject(parts)) for name, parts in self._layers.items())
            properties = DictionaryObject([layers, (NameObject("/D"), DictionaryObject(shown))])
            self._writer.root_object[NameObject("/OCProperties")] = properties
        self._writer.write(file := io.BytesIO())
        return file.getvalue()


def _entry(dictionary: Any, key: str, default: Any) -> Any:
    """Indexing follows a reference to its object, and `get` does not."""
    value = dictionary[key] if key in dictionary else None  # noqa: SIM401
    return value if isinstance(value, type(default)) else default
