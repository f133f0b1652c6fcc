"""From what the user gave, and what the picture shows, to two points. Nothing is guessed."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.ends.candidates import Candidate, middle_of
from mazegraph.errors import EndsNotFoundError, MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.march.front import march
from mazegraph.picture import Board
from mazegraph.raster.grids import bounds
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import nearest_cell
from mazegraph.request.points import COLOURS, PLACES

SAME_END = 3
"""In corridors: a given end this near a candidate is that candidate."""
SAME_SIDE = 0.25
"""An opening belongs to a named side or corner if it lies within this share of the maze's size of it."""
SAME_HUE = 40
"""Degrees between a marker and the colour that names it."""
NAMED = 0.5
"""A candidate whose role is this far from 0 is plainly called the start or the end."""
WORD = 0.95
"""A role this far from 0 is a word's. A mere dot is given lesser ones by chance."""
MOST_LISTED = 20
MOST_GUESSED = 6
"""Among more likely ends than this, no pair can be taken for the one that was meant."""


def choose_ends(
    floor: Floor, candidates: Sequence[Candidate], start: Point | None, end: Point | None, board: Board | None
) -> tuple[Point, Point]:
    """Both ends, with those that are None found. Raises `EndsNotFoundError` unless the choice is plain."""
    if board is not None:
        start, end = _lettered(floor, candidates, board, start, end)
    if start is not None and end is not None:
        return start, end
    reach = SAME_END * floor.corridor * floor.placement.cell_length
    pair, given = _plain_pair(candidates), start or end
    if (
        len(candidates) > len(pair) > 0
        and pair[0].kind == "opening"
        and math.dist(pair[0].at, pair[1].at) <= reach
    ):
        pair = ()  # One sign may stand beside both.
    if given is None and pair:
        return pair[0].at, pair[1].at
    if given is not None:
        for group in pair, candidates:
            others = sorted(group, key=lambda candidate: math.dist(candidate.at, given))
            if others and (math.dist(others[0].at, given) <= reach or _walks_to(floor, given, others[0])):
                others = others[1:]
            if len(others) == 1:
                return start or others[0].at, end or others[0].at
    raise _not_found(candidates, "--start and --end" if given is None else "--end" if start else "--start")


def mere_spots(floor: Floor, candidates: Sequence[Candidate], found: Sequence[Point]) -> list[Doubt]:
    """Doubts about the ends that were `found`. With one opening, a dot off the middle may be a blot."""
    ends = [candidate for candidate in candidates if candidate.at in found]
    if sorted(end.kind for end in ends) != ["dot", "opening"]:
        return []
    dot = next(end for end in ends if end.kind == "dot")
    spans = zip(floor.placement.cell(dot.at), middle_of(floor), strict=True)
    if abs(dot.role) > WORD or all(span.start <= at < span.stop for at, span in spans):
        return []
    why = "this end is only a spot of ink, which may mean nothing"
    return [Doubt(dot.at, why, floor.corridor * floor.placement.cell_length)]


def likeliest_first(candidates: Sequence[Candidate], board: Board | None) -> list[Point]:
    """For when nobody can be asked: the places that may be ends, beginning with the likeliest start and end.

    Marked places come first, and then the two farthest apart. Whether they connect has no say.
    """
    letters = [at for points in board.marks.values() for at in points] if board else []
    likely = [Candidate(at, "figure") for at in letters[: MOST_GUESSED + 1]]
    likely += [c for c in candidates if all(math.dist(c.at, letter.at) > 1 for letter in likely)]
    undotted = [candidate for candidate in likely if candidate.kind != "dot"]
    if not 2 < len(likely := undotted if len(undotted) > 2 else likely) <= MOST_GUESSED:
        return []
    pair = max(combinations(likely, 2), key=lambda ab: (sum(map(_weight, ab)), math.dist(ab[0].at, ab[1].at)))
    return [c.at for c in (*sorted(pair, key=_lateness), *(c for c in likely if c not in pair))]


def _weight(candidate: Candidate) -> int:
    return (candidate.signed or candidate.kind in ("colour", "figure", "dot")) + (abs(candidate.role) > NAMED)


def locate(name: str, floor: Floor, candidates: Sequence[Candidate]) -> Point:
    """The point that a place such as "top-left", or a marker's colour, names."""
    return _marker(name, floor, candidates) if name in COLOURS else _place(name, floor, candidates)


def _plain_pair(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The two candidates that stand out, the start first; or nothing."""
    openings = [c for c in candidates if c.kind == "opening"]
    coloured = [c for c in candidates if c.hue is not None]
    marked = [c for c in candidates if c.signed or c.kind in ("colour", "figure")]
    undotted = [c for c in candidates if c.kind != "dot"]
    # Many spots in the corridors are things to collect, but one or two may be the goal.
    decorated = len(candidates) - len(openings) > 2
    coloured_openings = [c for c in coloured if c.signed]
    named = [c for c in candidates if abs(c.role) > NAMED]
    # Dirt can look a little like a letter, so only plain ones outrank a pair of openings.
    if len(openings) == 2 and any(c.kind == "dot" and abs(c.role) <= WORD for c in named):
        named = []
    named = named if len({c.role > 0 for c in named}) == 2 else []
    for group in (
        [c for c in candidates if c.labelled],
        coloured,
        coloured_openings,
        named,
        marked,
        candidates,
        undotted,
        openings if decorated else (),
        _green_and_red(coloured),
    ):
        if len(group) == 2:
            return sorted(group, key=_lateness)
    return ()


def _green_and_red(coloured: Sequence[Candidate]) -> list[Candidate]:
    """Among spots of other colours, such as the cells that a search has visited: one of each, or none."""
    green, red = ([c for c in coloured if _is_called(name, c)] for name in ("green", "red"))
    return green + red if len(green) == len(red) == 1 else []


def _is_called(name: str, candidate: Candidate) -> bool:
    return candidate.hue is not None and _hue_gap(candidate.hue, COLOURS[name]) < SAME_HUE


def _lateness(candidate: Candidate) -> float:
    """A route runs from green to red, as words and arrows say, and from an opening to a goal."""
    green, red = (_is_called(name, candidate) for name in ("green", "red"))
    said = math.copysign(1, candidate.role) * sum(abs(candidate.role) > least for least in (NAMED / 2, 1))
    return -5 if green else red + 2 * (candidate.kind != "opening") + 1.5 * said


def _walks_to(floor: Floor, point: Point, candidate: Candidate) -> bool:
    row, column = np.clip(floor.placement.cell(point), 0, np.subtract(floor.mask.shape, 1))
    return candidate.kind == "opening" and floor.outside is not None and bool(floor.outside[row, column])


def _lettered(
    floor: Floor, candidates: Sequence[Candidate], board: Board, start: Point | None, end: Point | None
) -> tuple[Point | None, Point | None]:
    """The ends that a text maze marks: S or A, and the nearest E, G or B."""
    starts = board.marks.get("S") or board.marks.get("A", ())
    goals = board.marks.get("E") or board.marks.get("G") or board.marks.get("B", ())
    if start is None and len(starts) > 1:
        raise _not_found([Candidate(at, "dot") for at in starts], "--start")
    start = start or next(iter(starts), None)
    if end is not None or len(goals) <= 1:
        return start, end or next(iter(goals), None)
    start = start or choose_ends(floor, candidates, None, goals[0], None)[0]
    source = nearest_cell(floor.mask, floor.placement.cell(start), 2)
    if source is None:
        return start, goals[0]
    steps = march(floor, source)
    return start, min(goals, key=lambda goal: float(steps[floor.placement.cell(goal)]))


def _place(name: str, floor: Floor, candidates: Sequence[Candidate]) -> Point:
    rows, columns = bounds(floor.mask)
    size = np.array([rows.stop - rows.start, columns.stop - columns.start])
    share = np.array(PLACES[name][::-1])
    target = (rows.start, columns.start) + share * (size - 1)
    if name != "centre":
        offsets = {
            c.at: abs(floor.placement.cells(c.at) - target) / size for c in candidates if c.kind == "opening"
        }
        on_side = [at for at, offset in offsets.items() if (offset[share != 0.5] <= SAME_SIDE).all()]
        if on_side:
            return min(on_side, key=lambda at: float(np.hypot(*offsets[at])))
    mask = floor.mask
    if not floor.lattice:
        sizes = np.bincount(floor.pieces.ravel(), mask.ravel())
        mask = (sizes >= 0.03 * sizes.max())[floor.pieces] & mask
    row, column = target.round().astype(int).tolist()
    cell = nearest_cell(mask, (row, column), 4 * floor.corridor) or nearest_cell(
        mask, (row, column), size.sum()
    )
    if cell is None:
        raise MazeError(f"there is no floor near the {name}")
    if not floor.lattice:  # The middle of that corridor, and not the foot of its wall.
        first = np.maximum(np.subtract(cell, int(floor.corridor / 2)), 0)
        box = np.s_[
            first[0] : cell[0] + int(floor.corridor / 2) + 1, first[1] : cell[1] + int(floor.corridor / 2) + 1
        ]
        labels = label_pieces(np.ascontiguousarray(floor.mask[box]), 4)[0]
        room = np.minimum(floor.clearance[box], floor.corridor / 2) * (labels == labels[tuple(cell - first)])
        roomiest = np.argwhere(room == room.max()) + first
        return floor.placement.point(roomiest[np.hypot(*(roomiest - cell).T).argmin()])
    return floor.placement.point(cell)


def _marker(name: str, floor: Floor, candidates: Sequence[Candidate]) -> Point:
    hues = {
        marker.at: _hue_gap(marker.hue, COLOURS[name]) for marker in floor.markers if marker.hue is not None
    }
    best = min(hues.values(), default=360)
    if best > SAME_HUE:
        raise EndsNotFoundError(
            f"no {name} marker was found: give the point as X,Y", [c.at for c in candidates]
        )
    alike = [at for at, gap in hues.items() if gap <= best + SAME_HUE / 4]
    if max(math.dist(at, alike[0]) for at in alike) > SAME_END * floor.corridor * floor.placement.cell_length:
        raise _not_found([Candidate(at, "colour") for at in alike], f"the {name} one as X,Y")
    return alike[0]


def _hue_gap(a: float, b: float) -> float:
    return abs((a - b + 180) % 360 - 180)


def _not_found(candidates: Sequence[Candidate], flags: str) -> EndsNotFoundError:
    points = [candidate.at for candidate in candidates[:MOST_LISTED]]
    if not points:
        return EndsNotFoundError(f"no opening or marker shows where the ends are: give {flags}")
    listed = "; ".join(f"{number}: {x:.0f},{y:.0f}" for number, (x, y) in enumerate(points, 1))
    more = f"; and {len(candidates) - len(points)} more" if len(candidates) > len(points) else ""
    return EndsNotFoundError(f"the ends are not plain: give {flags}. Candidates: {listed}{more}", points)
