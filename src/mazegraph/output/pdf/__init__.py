"""Routes as vector lines on the original pages: original -> operators -> binding."""

from mazegraph.output.pdf.binding import Binder
from mazegraph.output.pdf.operators import Style
from mazegraph.output.pdf.original import Original, original_of
from mazegraph.output.pdf.single import as_pdf

__all__ = ["Binder", "Original", "Style", "as_pdf", "original_of"]
