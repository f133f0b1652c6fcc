"""The answer key. Only a solved maze gets a route: a key is printed as it is, and must not be wrong."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mazegraph.batch.model import Finding, Findings
from mazegraph.output.pdf import Binder, Original, Style, operators

MARGIN, GUTTER, CAPTION = 0.07, 0.035, 0.02
"""As shares of the page's width."""
SMALLEST_CAPTION = 6
"""Points."""
A4 = 595.28, 841.89


def answer_key(pages: Sequence[Findings], style: Style, per_page: int | None) -> bytes | None:
    """The original pages or, with `per_page`, so many mazes to a page; None if there is nothing to show."""
    originals = [(page.original, page.mazes) for page in pages if page.original]
    mazes = [(original, maze) for original, found in originals for maze in found if maze.box]
    if not (mazes if per_page else originals):
        return None
    binder = Binder(list(dict(mazes if per_page else originals)))
    if per_page is None:
        for original, found in originals:
            binder.add_page(original, "".join(_route(maze, style, _per_pixel(original)) for maze in found))
        return binder.content()
    first = mazes[0][0]
    width, height = (
        np.multiply(first.size, _per_pixel(first)).tolist() if isinstance(first.source, Path) else A4
    )
    captions = _captions([maze for _, maze in mazes])
    slots = _slots(width, height, per_page)
    for start in range(0, len(mazes), per_page):
        some = list(enumerate(mazes[start : start + per_page]))
        drawing = "".join(
            _in_slot(
                f"M{i}", maze, captions[start + i], slots[i], style, max(SMALLEST_CAPTION, CAPTION * width)
            )
            for i, (_, maze) in some
        )
        binder.add_sheet((width, height), drawing, {f"M{i}": original for i, (original, _) in some})
    return binder.content()


def _per_pixel(original: Original) -> float:
    return math.hypot(*original.matrix[:2])


def _route(maze: Finding, style: Style, per_pixel: float) -> str:
    return operators.route(maze.route, maze.corridor, style, per_pixel) if maze.route else ""


def _captions(mazes: Sequence[Finding]) -> list[str]:
    """Where each maze is in the book. That stays true whichever pages were checked."""
    rows = [maze.row for maze in mazes]
    files, sharing = {row.file for row in rows}, Counter((row.file, row.page) for row in rows)
    paged = {row.file for row in rows if row.page != 1 or len(files) == 1}
    parts = (
        [Path(row.file).stem] * (len(files) > 1)
        + [f"{'page' if len(files) > 1 else 'Page'} {row.page}"] * (row.file in paged)
        + [f"maze {row.maze}"] * (sharing[row.file, row.page] > 1 or row.maze != 1)
        for row in rows
    )
    return list(map(", ".join, parts))


def _slots(width: float, height: float, count: int) -> list[tuple[float, ...]]:
    """Left, bottom, width and height, in reading order, in the columns that leave a square most room."""
    margin, gutter = MARGIN * width, GUTTER * width
    across, down = width - 2 * margin + gutter, height - 2 * margin + gutter
    columns = max(range(1, count + 1), key=lambda n: min(across / n, down / math.ceil(count / n)))
    wide, high = across / columns, down / math.ceil(count / columns)
    return [
        (margin + i % columns * wide, margin + down - (i // columns + 1) * high, wide - gutter, high - gutter)
        for i in range(count)
    ]


def _in_slot(name: str, maze: Finding, words: str, slot: Sequence[float], style: Style, size: float) -> str:
    """A maze, as large as fits, over its caption."""
    assert maze.box is not None
    (left, bottom, wide, high), (x0, y0, x1, y1) = slot, maze.box
    scale = min(wide / (x1 - x0), (high - 2 * size) / (y1 - y0))
    x, y = left + wide / 2, bottom + size + high / 2
    matrix = operators.numbers([scale, 0, 0, -scale, x - scale * (x0 + x1) / 2, y + scale * (y0 + y1) / 2])
    clip = operators.numbers([x0, y0, x1 - x0, y1 - y0])
    caption = operators.caption(
        words, x, y - scale * (y1 - y0) / 2 - 1.6 * size, min(size, 1.6 * wide / len(words))
    )
    return f"q {matrix} cm {clip} re W n /{name} Do {_route(maze, style, scale)}Q\n{caption}"
