"""Any file, Pillow image or array becomes an upright, opaque `Picture`."""

from mazegraph.picture.model import Board, Picture
from mazegraph.picture.source import Source, decode, decode_map, is_pdf, load, page_count

__all__ = ["Board", "Picture", "Source", "decode", "decode_map", "is_pdf", "load", "page_count"]
