"""Whether a route is right, where no generated puzzle is at hand to say."""

from pathlib import Path
from typing import Any

import numpy as np
from contenders import Pair, dijkstra3d_route
from PIL import Image

from mazegraph.floor import Floor
from mazegraph.march.front import march

ASTRAY, JUMP = 4, 1.5
"""Corridors: how far a route may go off the reference floor, and how far ahead on it it may jump."""
DETOUR = 1.2
"""The best route through any point of a right one is no more than so many times the best of all."""


def shortest_in_lattice(
    mask: np.ndarray, start: Pair, end: Pair, steps: float | None, route: dict[str, Any]
) -> bool:
    """Whether it joins the ends by side steps on the floor, in `steps` or else as few as dijkstra3d takes."""
    points = np.array(route["points"]).round().astype(int)
    moves = np.diff(points, axis=0)
    x, y = np.vstack([points[:1], np.sign(moves).repeat(abs(moves).sum(axis=1), axis=0)]).cumsum(axis=0).T
    fewest = steps or len(dijkstra3d_route(mask, start, end)) - 1
    joins = {(x[0], y[0]), (x[-1], y[-1])} == {start, end}
    return bool(not moves.all(axis=1).any() and joins and len(x) - 1 == fewest and mask[y, x].all())


def on_reference_floor(folder: Path, entry: dict[str, Any], route: dict[str, Any]) -> bool:
    """Whether it joins the ends of an entry of cases.json on its floor, by nearly the shortest way.

    Where a route crosses a wall, its distances along the floor from the two ends jump.
    """
    step, points = entry.get("step", 1), np.array(route["points"], float)
    corridor = entry["corridor"] + step
    mask = np.asarray(Image.open(folder / entry["floor"]).convert("L")) > 127
    cells = np.argwhere(mask)

    def nearest(point: list[float]) -> Pair:
        return tuple(cells[np.hypot(*(cells * step - point[::-1]).T).argmin()].tolist())

    bridges = tuple((nearest(line[:2]), nearest(line[2:4])) for line in entry.get("tunnels", ()))
    floor, ends = (
        Floor(mask, corridor / step, bridges=bridges),
        [nearest(entry[end]) for end in ("start", "end")],
    )
    fields = step * np.dstack([march(floor, end) for end in ends])

    marks = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    along = np.arange(0, marks[-1], step)
    x, y = (((np.interp(along, marks, axis) + 0.5) // step).astype(int) for axis in points.T)
    reached = fields[y.clip(0, len(mask) - 1), x.clip(0, len(mask.T) - 1)]
    under = np.isin(marks.searchsorted(along, "right") - 1, route.get("under", ()))
    seen = np.isfinite(reached).all(axis=1) & ~under
    if not seen.any():
        return False
    walked, reached = np.diff(along[seen]), reached[seen]
    astray = step * np.diff(np.cumsum(~seen & ~under)[seen])
    jumps = abs(np.diff(reached, axis=0)).max(axis=1) - walked
    return bool(
        max(reached[0, 0], reached[-1, 1], astray.max(initial=0)) <= ASTRAY * corridor
        and (jumps <= JUMP * corridor).all()
        and reached.sum(axis=1).max() <= DETOUR * fields[ends[1]][0] + ASTRAY * corridor
    )
