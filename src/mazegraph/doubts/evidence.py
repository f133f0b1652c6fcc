"""Testing a route against the picture itself. The solving methods share one mask, and its mistakes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.doubts.closer_look import is_settled
from mazegraph.doubts.hidden_walls import hidden_walls
from mazegraph.doubts.trail import Trail, stretches
from mazegraph.doubts.weak_walls import weak_walls
from mazegraph.floor.model import Floor
from mazegraph.floor.outside.ring import ring
from mazegraph.geometry import Cell, Mask, Points
from mazegraph.picture import Picture
from mazegraph.raster.grids import Levels, square
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import cells_at, run, sample, sideways
from mazegraph.route.model import Route

FAINT = (44, 88)
"""Ink that may be a wall, on a clean floor and on a stained one. Walls begin at 128."""
NARROW = 0.56
"""A gap of less than this share of the corridors, and of the doors near it, may be a flaw in a wall."""
STRIPE = 0.5
"""A stripe of any colour with this share of the walls' contrast may be a wall."""
BEYOND = (0.4, 8)
"""The share of the route, and the length in corridors, that may lie in a ring round the inner walls."""
AT_END, ON_END = 1.5, 0.25
"""In corridors. Ragged mouths lie within the first of an end, but a wall may lie beyond the second."""
MOST = 8


def doubts_about(picture: Picture, floor: Floor, stops: Sequence[Cell], route: Route) -> list[Doubt]:
    """The spots at which another reading of the picture would give another route."""
    if floor.ink is None:
        return _apart([*_off_the_maze(Trail.of(floor, route))])[:MOST] if floor.rivals else []
    whole = Trail.of(floor, route)
    pixels = floor.pen.lifted(picture.bare) if floor.pen else picture.bare
    trail = whole.away_from(stops, AT_END * floor.corridor)
    by_ink = [*_faint_walls(trail), *_stripes(pixels, trail)] if len(trail) else []
    if len(nearer := whole.away_from(stops, ON_END * floor.corridor)):
        by_ink += (doubt for doubt in _faint_walls(nearer) if not _explained(floor, doubt))
    by_ink += weak_walls(floor, stops)
    if floor.reader == "ink" and not floor.bridges:
        by_ink = [
            doubt
            for i, doubt in enumerate(_apart(by_ink))
            if i >= MOST or not is_settled(doubt, pixels, floor)
        ]
    by_shape = [*_narrow_gaps(trail), *_round_the_outside(trail)] if len(trail) else []
    unseen = [*_rival_walls(whole), *hidden_walls(whole)] if len(whole) else []
    return _apart([*by_ink, *by_shape, *unseen])[:MOST]


def _apart(doubts: Sequence[Doubt]) -> list[Doubt]:
    """Without those that lie in the circle of an earlier one."""
    kept: list[Doubt] = []
    for doubt in doubts:
        if all(math.dist(doubt.at, other.at) > other.radius for other in kept):
            kept.append(doubt)
    return kept


def _faint_walls(trail: Trail) -> Iterator[Doubt]:
    """Where faint ink lies right across the route, and is darker than the stains elsewhere on it."""
    floor = trail.floor
    assert floor.ink is not None
    faint = np.clip(2 * trail.usual_peak(floor.ink[tuple(cells_at(trail.places).T)]) + FAINT[0], *FAINT)
    for i in _blocked(floor.mask & (floor.ink < faint), trail.places, floor.corridor):
        yield trail.doubt(i, "a faint wall may cross the route here")


def _rival_walls(trail: Trail) -> Iterator[Doubt]:
    """Where a reading that is nearly as good has a wall right across the route."""
    for rival in trail.floor.rivals:
        places = rival.placement.cells(trail.floor.placement.points(trail.places))
        corridor = trail.floor.corridor * trail.floor.placement.cell_length / rival.placement.cell_length
        for i in _blocked(rival.ground, places.clip(0, np.subtract(rival.mask.shape, 1)), corridor):
            yield trail.doubt(i, "another reading of the picture has a wall here")


def _off_the_maze(trail: Trail) -> Iterator[Doubt]:
    """Where a route over a mask leaves the floor of a maze that the network sees in it, except at an end."""
    for rival in trail.floor.rivals:
        places = rival.placement.cells(trail.floor.placement.points(trail.places))
        for off in stretches(~sample(rival.mask, places)):
            if 0 < off[0] <= off[-1] < len(trail) - 1 or len(off) > BEYOND[0] * len(trail):
                yield trail.doubt(int(off[len(off) // 2]), "another reading of the picture has no floor here")


def _blocked(ground: Mask, places: Points, corridor: float) -> Iterator[int]:
    """The middle of each stretch of `places` that is off the `ground`, and has no way round it nearby."""
    cells, span = cells_at(places), int(1.5 * corridor) + 2
    for stain in stretches(~ground[tuple(cells.T)]):
        first, last = int(stain[0]), int(stain[-1]) + 1
        before, after = cells[max(0, first - span) : first], cells[last : last + span]
        if len(before) and len(after):
            corner = np.maximum(cells[max(0, first - span) : last + span].min(axis=0) - span, 0)
            far = cells[max(0, first - span) : last + span].max(axis=0) + span + 1
            labels = label_pieces(ground[corner[0] : far[0], corner[1] : far[1]], 4)[0]
            if not np.intersect1d(*(labels[tuple((side - corner).T)] for side in (before, after))).any():
                yield (first + last) // 2


def _stripes(pixels: Levels, trail: Trail) -> Iterator[Doubt]:
    """Where the original pixels show a line across the route, in a colour that the reading missed."""
    floor, across = trail.floor, sideways(trail.headings())
    if floor.reader != "ink":
        return
    left, right = (run(floor.mask, trail.places, side * across, floor.corridor) for side in (-1, 1))
    left, right = left.clip(max=floor.corridor), right.clip(max=floor.corridor)

    def colours(offsets: Points) -> Points:
        x, y = cells_at(floor.placement.points(trail.places + offsets[:, None] * across)).T
        height, width = pixels.shape[:2]
        return np.asarray(np.atleast_3d(pixels)[y.clip(0, height - 1), x.clip(0, width - 1)], float)

    lanes = [colours(share * (left + right) - left) for share in (0.25, 0.5, 0.75)]
    walls = np.abs(colours(right + 1) - lanes[1]).max(axis=1)
    window = square(floor.corridor)[:, :1]
    # A wall stands out from the floor before and after it, in every lane.
    depths = [
        np.max(
            [cv2.morphologyEx(lane, how, window) for how in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)],
            axis=(0, 2),
        )
        for lane in lanes
    ]
    depth = np.min([cv2.dilate(depth, np.ones((3, 1), np.uint8)).ravel() for depth in depths], axis=0)
    least = max(STRIPE * np.quantile(walls, 0.75), 2 * trail.usual_peak(depth), 20)
    for stripe in stretches(depth > least):
        doubt = trail.doubt(int(stripe[len(stripe) // 2]), "a line in another colour crosses the route here")
        if floor.ink is not None and not _explained(floor, doubt):
            yield doubt


def _explained(floor: Floor, doubt: Doubt) -> bool:
    return any(math.dist(m.at, doubt.at) < m.radius + doubt.radius / 2 for m in floor.markers)


def _round_the_outside(trail: Trail) -> Iterator[Doubt]:
    """Where much of the route lies round all the inner walls, or where the network sees little of a maze."""
    floor = trail.floor
    if floor.bridges:
        return
    walked = floor.pieces == floor.pieces[tuple(cells_at(trail.places).T)].max()
    beyond = np.flatnonzero(sample(ring(floor, walked), trail.places))
    if len(beyond) <= BEYOND[1] * floor.corridor:
        heart, points = floor.heart, floor.placement.points(trail.places)
        beyond = np.flatnonzero(~sample(heart.mask, heart.placement.cells(points))) if heart else beyond[:0]
    if len(beyond) > BEYOND[0] * len(trail):
        yield trail.doubt(
            int(beyond[len(beyond) // 2]), "the route may go round the outside of the maze here"
        )


def _narrow_gaps(trail: Trail) -> Iterator[Doubt]:
    """Where the route squeezes through. In some mazes every door is narrow, so those near it count."""
    floor = trail.floor
    if floor.corridor * min(1, floor.placement.cell_length) < 5:
        return
    clearance = floor.clearance[tuple(cells_at(trail.places).T)]
    span, step = int(6 * floor.corridor), max(1, int(floor.corridor / 5))
    for close in stretches(2 * clearance - 1 < NARROW * floor.corridor):
        i = int(close[clearance[close].argmin()])
        width = _widths(floor, trail.places[max(0, i - 2) : i + 3]).min()
        if width < NARROW * floor.corridor:
            near = _widths(floor, trail.places[max(0, i - span) : i + span : step])
            if width < NARROW * np.sort(near)[len(near) // 12]:
                doubt = trail.doubt(i, "the route passes a gap much narrower than the corridors")
                yield replace(doubt, squeeze=True)


def _widths(floor: Floor, places: Points) -> Points:
    """The shortest line from wall to wall through each place, in cells."""
    turns = np.linspace(0, np.pi, 12, endpoint=False)
    ways = np.column_stack([np.sin(turns), np.cos(turns)])
    ahead, behind = (run(floor.mask, places[:, None], way, floor.corridor) for way in (ways, -ways))
    return np.asarray((ahead + behind).min(axis=1))
