"""From what the user gave, and what the picture shows, to two points. Nothing is guessed."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mazegraph.ends.candidates import Candidate, find_candidates
from mazegraph.ends.pairs import Pair, hue_gap
from mazegraph.errors import EndsNotFoundError
from mazegraph.floor.model import Doubt, Floor
from mazegraph.geometry import Point
from mazegraph.picture import Board
from mazegraph.raster.rays import values_at
from mazegraph.request.points import COLOURS

SAME_END = 3
"""In corridors: a given end this near a candidate is that candidate."""
SAME_HUE = 40
"""Degrees between a marker and the colour that names it."""
NAMED = 0.5
"""A candidate whose role is this far from 0 is plainly called the start or the end."""
PLAINLY_ENDS, ONLY_ENDS = 0.7, 0.45
"""The confidence in a pair of ends that needs no doubt; and if they stand alone, and neither is a dot."""
MOST_LISTED = 20
MOST_GUESSED = 6
"""Among more likely ends than this, no pair can be taken for the one that was meant."""


class Found(NamedTuple):
    start: Point
    goals: Sequence[Point]
    """Each end that would do."""
    doubts: Sequence[Doubt] = ()
    directed: bool = True
    """Something shows which of the two is the start."""


def choose_ends(
    floor: Floor, pair: Pair | None, start: Point | None, goals: Sequence[Point], board: Board | None
) -> Found:
    """Both ends, with any that is missing found. Raises `EndsNotFoundError` unless the choice is plain.

    `pair` is the likeliest in a picture that had to be guessed at.
    """
    if board is not None:
        if len(starts := [start] if start else _starts(board)) > 1:
            raise not_found(numbered(floor, board), "--start")
        start = starts[0] if starts else None
        goals = goals or board.marks.get("E") or board.marks.get("G") or board.marks.get("B", ())
    found = Found(start, goals) if start and goals else _found(floor, pair, start, goals)
    if board is not None and board.span:  # An opening in a thin wall belongs to the cell behind it.
        cells = np.clip([found.start, *found.goals], 0, np.array(board.cells.shape[::-1]) // 2 - 1)
        start, *goals = ((x, y) for x, y in cells.tolist())
        found = found._replace(start=start, goals=goals)
    return found


def numbered(floor: Floor, board: Board | None) -> list[Candidate]:
    """The places that a user may choose by their number."""
    starts = _starts(board) if board else ()
    return [Candidate(at, "dot") for at in starts] if len(starts) > 1 else find_candidates(floor)


def _starts(board: Board) -> Sequence[Point]:
    return board.marks.get("S") or board.marks.get("A", ())


def _found(floor: Floor, pair: Pair | None, start: Point | None, goals: Sequence[Point]) -> Found:
    candidates, corridor = find_candidates(floor), floor.width
    plain = _plain_pair(candidates, exact=floor.chance is None)
    pair = None if plain else pair
    ends = sorted(pair.ends if pair else plain, key=_lateness)
    if (given := start or next(iter(goals), None)) is None:
        if not ends:
            raise not_found(candidates, "--start and --end")
        enough = ONLY_ENDS if len(candidates) == 2 and all(c.kind != "dot" for c in ends) else PLAINLY_ENDS
        unsure = [pair.ends[1].at] if pair and pair.confidence < enough else []
        directed = any(abs(c.role) > NAMED or _is_called("green", c) or _is_called("red", c) for c in ends)
        return Found(
            ends[0].at,
            [ends[1].at],
            [Doubt(at, "this may not be one of the ends", corridor) for at in unsure],
            directed,
        )
    for group in ends, candidates:
        others = sorted(group, key=lambda candidate: math.dist(candidate.at, given))
        if others and (
            math.dist(others[0].at, given) <= SAME_END * corridor or _walks_to(floor, given, others[0])
        ):
            others = others[1:]
        if len(others) == 1:
            return Found(start or others[0].at, goals or [others[0].at])
    raise not_found(candidates, "--end" if start else "--start")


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
    return (candidate.mark is not None or candidate.kind == "figure") + (abs(candidate.role) > NAMED)


def _plain_pair(candidates: Sequence[Candidate], *, exact: bool) -> Sequence[Candidate]:
    """The two that a PDF's text names or, on an `exact` floor, that are coloured or are all there is."""
    groups = [[c for c in candidates if c.labelled]]
    if exact:
        groups += [
            [c for c in candidates if c.hue is not None],
            [c for c in candidates if c.mark],
            list(candidates),
        ]
        groups.append([c for c in candidates if _is_called("green", c) or _is_called("red", c)])
    return next((group for group in groups if len(group) == 2), ())


def _is_called(name: str, candidate: Candidate) -> bool:
    return candidate.hue is not None and hue_gap(candidate.hue, COLOURS[name]) < SAME_HUE


def _lateness(candidate: Candidate) -> float:
    """A route runs from green to red, as words and arrows say, and from an opening to a goal."""
    green, red = (_is_called(name, candidate) for name in ("green", "red"))
    said = math.copysign(1, candidate.role) * sum(abs(candidate.role) > least for least in (NAMED / 2, 1))
    if said:  # Both words may look like the end's, but one does so more.
        said += candidate.role / 10
    return -5 if green else red + 2 * (candidate.kind != "opening") + 1.5 * said


def _walks_to(floor: Floor, point: Point, candidate: Candidate) -> bool:
    is_outside = floor.outside is not None and values_at(floor.outside, floor.placement.cells(point))
    return candidate.kind == "opening" and bool(is_outside)


def not_found(candidates: Sequence[Candidate], flags: str) -> EndsNotFoundError:
    points = [candidate.at for candidate in candidates[:MOST_LISTED]]
    if not points:
        return EndsNotFoundError("no opening or marker shows where the ends are", f"give {flags}")
    listed = "; ".join(f"{number}: {x:.0f},{y:.0f}" for number, (x, y) in enumerate(points, 1))
    more = f"; and {len(candidates) - len(points)} more" if len(candidates) > len(points) else ""
    return EndsNotFoundError("the ends are not plain", f"give {flags}. Candidates: {listed}{more}", points)
