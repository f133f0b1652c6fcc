"""A worker's job: from one page to the mazes on it."""

from dataclasses import replace

import numpy as np

from mazegraph import output
from mazegraph.batch.finding import Found, mazes_on
from mazegraph.batch.keys import as_jpeg
from mazegraph.batch.model import Finding, Findings, Page, Row
from mazegraph.batch.verdict import verdict
from mazegraph.errors import MazeError
from mazegraph.picture import load


def inspect(page: Page, *, overlays: bool, keys: bool) -> Findings:
    """Find, solve and measure each maze on a page. `overlays` and `keys` ask for what those are made from."""
    try:
        picture = load(page.path, page=page.number or 1)
        found = mazes_on(picture, is_pdf=page.is_pdf)
    except MazeError as error:
        return Findings.failure(page, str(error).removeprefix(f"{page.path}: "))
    mazes = tuple(
        _finding(Row(page.file, page.number, number, crop=maze.crop), maze, overlays)
        for number, maze in enumerate(found, 1)
    )
    corridor = min((maze.corridor for maze in mazes), default=np.inf)
    return Findings(mazes, picture.size, as_jpeg(picture, corridor) if keys and not page.is_pdf else None)


def _finding(row: Row, found: Found, overlays: bool) -> Finding:
    finding, maze = verdict(row, found.network, found.solution), found.maze
    if not overlays:
        return finding
    if found.solution is None:
        drawing = output.render_unsolved(maze.picture, maze.floor, maze.candidates, ".svg")
    else:
        drawing = output.render(found.solution, ".svg")
    return replace(finding, overlay=drawing)
