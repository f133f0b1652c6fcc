"""The maze alone, clean enough to print or to cut: its `outline`, and that in each of the `formats`."""

from mazegraph.redrawing.formats import Redrawing, redraw

__all__ = ["Redrawing", "redraw"]
