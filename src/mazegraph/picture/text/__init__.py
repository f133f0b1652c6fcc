"""Mazes typed as text: data files with a header, lists of walls, walls drawn in strokes, and tiles."""

from collections.abc import Sequence

from mazegraph.geometry import Point
from mazegraph.picture.model import Picture
from mazegraph.picture.text import datafile, thin_walls, tiles
from mazegraph.picture.text.lines import numbered


def read_text(text: str, walls: str | None = None, ends: Sequence[Point] = ()) -> Picture:
    """Read a text maze. A pixel is a cell. Of digits, 0 is wall if `walls` is "dark", and 1 if it is "light".

    >>> read_text("x:3\\ny=2\\nwall=*\\nscreen=\\n* *\\n*").pixels.astype(int).tolist()
    [[0, 1, 0], [0, 1, 1]]
    """
    lines = numbered(text)
    return (
        datafile.read_settings_and_board(lines)
        or datafile.read_wall_list(lines)
        or thin_walls.read(lines)
        or tiles.read(lines, walls, ends)
    )
