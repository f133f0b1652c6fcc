"""Routes as vector lines on the original pages: original -> operators -> binding."""

from mazegraph.output.pdf.binding import Binder, as_pdf
from mazegraph.output.pdf.operators import Style
from mazegraph.output.pdf.original import Original, original_of

__all__ = ["Binder", "Original", "Style", "as_pdf", "original_of"]
