"""Putting an end on the floor: off a wall, or in from the margin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mazegraph.ends.openings import find_openings
from mazegraph.errors import EditError, MazeError
from mazegraph.floor.model import Doubt, Floor
from mazegraph.geometry import Cell, Point, Points
from mazegraph.march.descent import shortest_walks
from mazegraph.march.front import march
from mazegraph.march.straightening import straightened
from mazegraph.raster.grids import hull
from mazegraph.raster.polylines import distances
from mazegraph.raster.rays import between, nearest_cell, sample

REACH = 1.2
"""In corridors: how far an end on a wall or a marker may move."""
FAR = 5
"""In corridors. An end against the outer wall that walks further than this may have met an unseen opening."""
AMONG = 2.5
"""In corridors. An end among the walls that walks further than this may be in a part that was misread."""


@dataclass(frozen=True, eq=False)
class Walk:
    points: Points
    """x, y in the picture."""
    length: float


@dataclass(frozen=True)
class Anchor:
    """Where an end joins the floor."""

    point: Point
    """Where the end was put, in the picture."""
    name: str
    """Which end it is."""
    cell: Cell
    walk: Walk | None = None
    """The way over the margin, from the end to `cell`."""
    doubt: Doubt | None = None
    shut_out: bool = False
    """The end lies outside a maze that has no opening for it. `cell` is then just the nearest floor."""

    @property
    def title(self) -> str:
        return titled(self.name)


def titled(name: str) -> str:
    """The name of a stop as it stands in a sentence."""
    return name if name[-1].isdigit() else f"the {name}"


def anchored(floor: Floor, points: Sequence[Point]) -> list[Anchor]:
    """The start, each checkpoint and the end, joined to the floor."""
    names = ["start", *(f"checkpoint {i}" for i in range(1, len(points) - 1)), "end"]
    return [anchor_at(floor, point, name) for point, name in zip(points, names, strict=True)]


def shut_out(anchors: Sequence[Anchor], corridor: float) -> bool:
    """An end has no way in, or both have only the same one, which is no way through."""
    # An end that stands in an opening may be a little way in from where the other one's walk arrives.
    reach = corridor if any(anchor.doubt for anchor in anchors) else 0
    together = len(anchors) == 2 and math.dist(anchors[0].cell, anchors[1].cell) <= reach
    one_door = together and any(anchor.walk for anchor in anchors)
    return one_door or any(anchor.shut_out for anchor in anchors)


def anchor_at(floor: Floor, point: Point, name: str) -> Anchor:
    """Join `point`, x, y in the picture, to the floor. `name` says which end it is in any complaint."""
    cell, reach = floor.placement.cell(point), REACH * floor.corridor + 1
    near = nearest_cell(floor.mask, cell, reach)
    row, column = np.clip(cell, 0, np.subtract(floor.mask.shape, 1)).tolist()
    if near is not None and _through_a_wall(floor, (row, column), near):
        near = None
    if near is None and floor.outside is not None and (row, column) != cell and floor.outside[row, column]:
        return _from_afar(_walk_in(floor, point, (row, column), name))
    if near is not None and _on_marker(floor, point, near):
        return Anchor(point, name, near)
    outside = None if floor.outside is None or near == cell else nearest_cell(floor.outside, cell, reach)
    if near is not None and (
        outside is None or (outside != cell and math.dist(cell, near) <= 2 * math.dist(cell, outside) + 1)
    ):
        return Anchor(point, name, near)
    if outside is None:
        where = f"{titled(name)} {point[0]:g},{point[1]:g} is deep inside a wall, or away from the maze"
        raise EditError(f"{where}: put it on the floor", name.replace("checkpoint", "via"), point)
    return _walk_in(floor, point, outside, name)


def _through_a_wall(floor: Floor, cell: Cell, near: Cell) -> bool:
    """Whether the straight way from `cell` to `near` goes from open ground into a wall. Off one is fine."""
    if floor.outside is None or cell == near:
        return False
    open_ = sample(floor.ground, between(np.array(cell, float), np.array(near, float)))
    return bool((open_[:-1] & ~open_[1:]).any() and floor.outside[cell])


def _on_marker(floor: Floor, point: Point, near: Cell) -> bool:
    """Whether `point` is on a patch of colour that reaches the floor at `near`."""
    spare = floor.width / 4
    farthest = (
        max(math.dist(m.at, point), math.dist(m.at, floor.placement.point(near)) - spare) - m.radius
        for m in floor.markers
        if m.kind == "colour"
    )
    return min(farthest, default=1) <= 0


def _from_afar(anchor: Anchor) -> Anchor:
    """The grid leaves out the far margin, so a walk from there begins with a straight line."""
    if (walk := anchor.walk) is None:
        return anchor
    points = np.vstack([anchor.point, walk.points])
    return replace(anchor, walk=Walk(points, walk.length + math.dist(points[0], points[1])))


def _walk_in(floor: Floor, point: Point, cell: Cell, name: str) -> Anchor:
    assert floor.outside is not None
    openings = find_openings(floor)
    doors = [o.cell for o in openings if o.plain or math.dist(o.cell, cell) <= 2 * floor.corridor]
    ground = floor.outside.copy()
    for row, column in doors:
        ground[row, column] = True
    margin = replace(floor, mask=ground, bridges=())
    # No walk is shorter than the straight line, so the front need only pass the nearest opening.
    doors.sort(key=lambda door: math.dist(door, cell))
    field = march(margin, cell, doors[:1]) if doors else None
    nearest = nearest_cell(floor.mask, cell, 4 * floor.corridor) or nearest_cell(
        floor.mask, cell, sum(ground.shape)
    )
    if nearest is None:
        raise MazeError("the maze has no floor")
    radius = floor.width
    closed = Doubt(
        floor.placement.point(nearest), f"the outer wall has no opening near {titled(name)}", radius
    )
    door = None if field is None else min(doors, key=lambda door: float(field[door]))
    if door is None or (walks := shortest_walks(margin, cell, door)) is None:
        return Anchor(point, name, nearest, doubt=closed, shut_out=True)
    line = walks[0].astype(float) if floor.lattice else straightened(ground, walks[0].astype(float), np.inf)
    walk = Walk(floor.placement.points(line), float(distances(line)[-1]) * floor.placement.cell_length)
    against = math.dist(cell, nearest) <= 2 * floor.corridor and walk.length > FAR * radius
    astray = against or (walk.length > AMONG * radius and hull(~floor.outside)[cell])
    return Anchor(point, name, door, walk, closed if astray else None)
