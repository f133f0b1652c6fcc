"""Routes as vector lines on the original pages: original -> outlines -> strokes -> binding."""

from mazegraph.output.pdf.binding import Binder
from mazegraph.output.pdf.original import Original, original_of
from mazegraph.output.pdf.single import as_pdf
from mazegraph.output.pdf.strokes import Style

__all__ = ["Binder", "Original", "Style", "as_pdf", "original_of"]
