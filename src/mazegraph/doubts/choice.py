"""From a picture and the places that were asked for to one floor and the points on it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mazegraph.doubts.ranking import LIKELY, Ranked, rank
from mazegraph.ends.choosing import Found, choose_ends
from mazegraph.ends.pairs import likeliest_pair, voted
from mazegraph.ends.places import locate
from mazegraph.errors import NoMazeError
from mazegraph.floor import Floor, Reader
from mazegraph.floor.corrections import corrected
from mazegraph.floor.model import Doubt, doubt_about_all
from mazegraph.floor.outside import without_neighbours
from mazegraph.geometry import Point
from mazegraph.picture import Picture
from mazegraph.request import Edits, Hints
from mazegraph.request.points import COLOURS, Place

NO_SIGN = 0.5
"""With less evidence of a maze than this, to find no route may mean nothing."""
Key = TypeVar("Key")
Value = TypeVar("Value")


class Choice(NamedTuple):
    floor: Floor
    """Before any correction."""
    ends: Found
    via: Sequence[Point]
    ranked: Ranked | None = None
    """None if the floor is exact."""
    doubts: Sequence[Doubt] = ()

    @property
    def reading(self) -> str | None:
        return self.ranked.best.reading.name if self.ranked else None


class Chooser:
    """Only the picture, the hints and the ends choose the reading."""

    def __init__(self, picture: Picture, hints: Hints) -> None:
        self.reader, self._board = Reader(picture, hints), picture.board
        self._labelled = picture.has_labelled_ends(hints.crop)
        self._last: Floor | None = None

    def choose(
        self, start: Place | None, via: Sequence[Place], goals: Sequence[Place], edits: Edits
    ) -> Choice:
        """A place is a position or a name. An end that is left out is found."""
        ends = [start, *goals] if goals else [start, None]
        both = not any(end is None or end in COLOURS or str(end).isdigit() for end in ends)
        given = [place for place in (start, *via, *goals) if isinstance(place, tuple)]
        exact = self.reader.exact.floor(given if both else None)
        if both and len(given) == len(ends) + len(via):
            found, between = Found(given[0], given[1 + len(via) :]), given[1 : 1 + len(via)]
        else:
            found, between = self._points(exact, start, via, goals, edits)
        if exact:
            return Choice(exact, found, between)
        ranked, doubts = self._to_the_nearest([found.start, *between], found.goals, edits)
        hopeless = ranked is None or (not ranked.best.evidence and ranked.best.measures["evidence"] < NO_SIGN)
        if hopeless and not self.reader.shows_a_maze:
            raise NoMazeError(ends_given=both)
        if ranked is None:  # An end lies deep in a wall, unless a correction has opened it.
            return Choice(floor := self.reader.likeliest[0], found, between, None, [doubt_about_all(floor)])
        floor = without_neighbours(ranked.best.floor, [anchor.cell for anchor in ranked.best.anchors])
        if self._last and floor.chance is self._last.chance and np.array_equal(floor.mask, self._last.mask):
            floor = self._last  # Its graph has been traced.
        self._last = floor
        return Choice(floor, found, between, ranked, doubts)

    def _to_the_nearest(
        self, stops: Sequence[Point], goals: Sequence[Point], edits: Edits
    ) -> tuple[Ranked | None, list[Doubt]]:
        """The likeliest answer for the goal with the shortest route, and doubts about those with none."""
        pinned = edits.reading if edits.has_corrections else None
        best, length, unclear = None, math.inf, []
        for goal in sorted(goals, key=lambda goal: math.dist(goal, stops[-1])):
            if math.dist(goal, stops[-1]) > length:
                break
            ranked = rank(self.reader, [*stops, goal], pinned)
            route = ranked and ranked.best.evidence and ranked.best.evidence.route
            if best is None or (route and route.length < length):
                best, length = ranked, route.length if route else length
            if ranked and not route and ranked.confidence < LIKELY:
                unclear.append(
                    Doubt(goal, "this end may be nearer, if a way leads to it", ranked.best.floor.width)
                )
        return best, unclear if length < math.inf else []

    def _points(
        self,
        exact: Floor | None,
        start: Place | None,
        via: Sequence[Place],
        goals: Sequence[Place],
        edits: Edits,
    ) -> tuple[Found, list[Point]]:
        read = self.reader.labelled(exact) if exact else self.reader.likeliest[0]
        floor, unasked = corrected(read, edits), not (start and goals)
        if not floor.mask.any() or (unasked and not (exact or self._labelled or self.reader.shows_a_maze)):
            raise NoMazeError(ends_given=not unasked)

        def points(place: Place) -> list[Point]:
            return locate(place, floor, self._board) if isinstance(place, str) else [place]

        pair = None
        if unasked and not exact:
            pair = likeliest_pair(self.reader) if floor is read else voted([(floor, 1)])
        every = [at for goal in goals for at in points(goal)]
        found = choose_ends(floor, pair, points(start)[0] if start else None, every, self._board)
        return found, [points(place)[0] for place in via]


def recalled(kept: dict[Key, Value], key: Key, make: Callable[[], Value], most: int = 1) -> Value:
    """`make()`, unless it is among the last few that are `kept`. Unlike `lru_cache`, this can be pickled."""
    value = kept[key] = kept.pop(key) if key in kept else make()
    for old in list(kept)[:-most]:
        kept.pop(old, None)
    return value
