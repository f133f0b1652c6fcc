"""The learned reader: a small network says which pixels are wall, and which are marks."""

from mazegraph.floor.learned.marks import drawn_line

__all__ = ["drawn_line"]
