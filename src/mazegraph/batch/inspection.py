"""A worker's job: from one page to the mazes on it."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from mazegraph import output
from mazegraph.batch.finding import Found, mazes_on
from mazegraph.batch.model import Finding, Findings, Page, Row
from mazegraph.batch.verdict import verdict
from mazegraph.ends.candidates import BESIDE
from mazegraph.errors import MazeError
from mazegraph.output.pdf import original_of
from mazegraph.picture import Picture, load
from mazegraph.raster.grids import bounds
from mazegraph.request import Edits


def inspect(page: Page, *, overlays: bool, keys: bool) -> Findings:
    """Find, solve and measure each maze on a page. `overlays` and `keys` ask for what those are made from."""
    try:
        picture = load(page.path, page=page.number or 1)
        found: dict[int, Found | None] = dict(enumerate(mazes_on(picture, is_pdf=page.is_pdf), 1))
    except MazeError as error:
        return Findings.failure(page, str(error).removeprefix(f"{page.path}: "))
    remedies = {remedy.maze: remedy for remedy in page.remedies}
    mazes = []
    for number in sorted(found.keys() | remedies.keys()):
        maze, remedy = found.get(number), remedies.get(number)
        row = Row(page.file, page.number, number, crop=maze.crop if maze else None)
        if remedy and remedy.skip:
            mazes.append(Finding(replace(row, status="skipped")))
            continue
        try:
            maze = _remedied(picture, maze, remedy.edits, len(found)) if remedy else maze
        except MazeError as error:
            mazes.append(Finding(replace(row, problems=(str(error),))))
        else:
            assert maze is not None
            mazes.append(_finding(replace(row, crop=maze.crop), maze, overlays))
    corridor = min((maze.corridor for maze in mazes if maze.corridor), default=np.inf)
    return Findings(tuple(mazes), original_of(picture, corridor) if keys else None)


def _remedied(picture: Picture, found: Found | None, edits: Edits, count: int) -> Found:
    """The maze with its edits. One that was not found at all needs a crop, unless it is alone on its page."""
    crop = edits.hints.crop if edits.hints else None
    if found is None and count and not crop:
        raise MazeError(f"the edits name a maze that was not found: the page has {count}; give it a crop")
    if crop:
        x0, y0, x1, y1 = map(round, crop)
        return Found.of(picture, (x0, y0, x1, y1), edits)
    return Found.of(picture, found.crop if found else None, edits)


def _box(found: Found) -> tuple[float, ...]:
    """What is drawn within the crop, and the labels that lie by the ends."""
    picture, floor = found.maze.picture, found.network.skeleton.floor
    left, top, right, bottom = found.crop or (0, 0, *picture.size)
    part = np.atleast_3d(picture.bare[top : bottom + 1, left : right + 1])
    rows, columns = bounds((part != part[0, 0]).any(axis=2) | (part.dtype == bool))
    corners: list[Any] = [
        (left + columns.start - 2, top + rows.start - 2),
        (left + columns.stop + 1, top + rows.stop + 1),
    ]
    ends = (found.solution.start, found.solution.end) if found.solution else ()
    reach = BESIDE * floor.width
    for label in picture.printed.labels if picture.printed else ():
        if any(math.dist(label.at, end) <= label.radius + reach for end in ends):
            corners += [np.add(label.at, sign * (label.radius + 2)) for sign in (-1, 1)]
    return (*np.min(corners, axis=0).tolist(), *np.max(corners, axis=0).tolist())


def _finding(row: Row, found: Found, overlays: bool) -> Finding:
    maze, solution = found.maze, found.solution
    if solution and solution.unique is False and not solution.edits.via:
        with suppress(MazeError):  # It may be too large to list its routes.
            solution = replace(solution, alternatives=maze.solve(edits=solution.edits, routes=2).alternatives)
    finding = replace(verdict(row, found.network, solution), box=_box(found))
    if not overlays:
        return finding
    if solution is None:
        drawing = output.render_unsolved(maze.picture, maze.floor, maze.candidates, ".svg")
    else:
        drawing = output.render(solution, ".svg")
    return replace(finding, overlay=drawing)
