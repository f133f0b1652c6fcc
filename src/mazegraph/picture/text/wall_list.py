"""The .num file of the mms micromouse simulator: a line `X Y N E S W` for each cell, with y up."""

import re
from collections.abc import Sequence

import numpy as np

from mazegraph.picture.model import Board, Picture
from mazegraph.picture.text.lines import Line

_CELL = re.compile(r"\s*\d{1,4}\s+\d{1,4}(?:\s+[01]){4}")
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The step in rows and columns to the north, east, south and west."""


def read(lines: Sequence[Line]) -> Picture | None:
    """The maze, or None if the text is no such list.

    >>> from mazegraph.picture.text.lines import numbered
    >>> read(numbered("0 0 1 0 1 1\\n1 0 1 0 1 0\\n2 0 1 1 1 0")).board.rows[1]
    '|           |'
    """
    lines = [line for line in lines if line.text]
    if not lines or not all(_CELL.fullmatch(line.text) for line in lines):
        return None
    table = np.array([line.text.split() for line in lines], int)
    width, height = table[:, :2].max(axis=0) + 1
    if max(width, height) <= 2:  # These are tiles of 0 and 1.
        return None
    if len(np.unique(table[:, :2], axis=0)) != width * height or len(table) != width * height:
        raise lines[-1].error(f"a maze of {width} x {height} needs one line, X Y N E S W, for each cell")
    cells = np.ones((2 * height + 1, 2 * width + 1), bool)
    cells[::2, ::2] = False
    rows, columns = 2 * (height - table[:, 1]) - 1, 2 * table[:, 0] + 1
    for (down, across), walled in zip(SIDES, table[:, 2:].T > 0, strict=True):
        cells[rows[walled] + down, columns[walled] + across] = False
    return Picture.of(Board.of_walls(cells, {}))
