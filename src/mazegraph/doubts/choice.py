"""From a picture and the places that were asked for to one floor and the points on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.doubts.ranking import Ranked, rank
from mazegraph.ends.choosing import Found, choose_ends
from mazegraph.ends.pairs import likeliest_pair, voted
from mazegraph.ends.places import locate
from mazegraph.errors import NoMazeError
from mazegraph.floor import Floor, Reader
from mazegraph.floor.corrections import corrected
from mazegraph.floor.model import doubt_about_all
from mazegraph.floor.outside import without_neighbours
from mazegraph.geometry import Point
from mazegraph.graph import Network, trace
from mazegraph.picture import Picture
from mazegraph.request import Edits, Hints
from mazegraph.request.points import COLOURS
from mazegraph.skeleton import thin

NO_SIGN = 0.5
"""With less evidence of a maze than this, to find no route may mean nothing."""
KEPT_NETWORKS = 50


class Choice(NamedTuple):
    floor: Floor
    """Before any correction."""
    ends: Found
    via: Sequence[Point]
    ranked: Ranked | None = None
    """None if the floor is exact."""
    doubts: Sequence[Doubt] = ()


class Chooser:
    """Only the picture, the hints and the ends choose the reading."""

    def __init__(self, picture: Picture, hints: Hints) -> None:
        self.reader, self._board = Reader(picture, hints), picture.board
        self._labelled = picture.has_labelled_ends(hints.crop)
        self._networks: dict[Floor, Network] = {}
        self._last: Floor | None = None

    def choose(self, places: Sequence[Point | str | None], edits: Edits) -> Choice:
        """`places` are the start, each checkpoint and the end: positions, names, or None to find one."""
        both = not any(end is None or end in COLOURS for end in (places[0], places[-1]))
        exact = self.reader.exact.floor(
            [place for place in places if isinstance(place, tuple)] if both else None
        )
        ends, via = self._points(exact, places, edits)
        if exact:
            return Choice(exact, ends, via)
        pinned = edits.reading if edits.has_corrections else None
        ranked = rank(self.reader, [ends.start, *via, ends.end], self._rough_network, pinned)
        hopeless = ranked is None or (not ranked.best.evidence and ranked.best.measures["evidence"] < NO_SIGN)
        if hopeless and not self.reader.shows_a_maze:
            raise NoMazeError(ends_given=both)
        if ranked is None:  # An end lies deep in a wall, unless a correction has opened it.
            return Choice(floor := self.reader.likeliest[0], ends, via, None, [doubt_about_all(floor)])
        floor = without_neighbours(ranked.best.floor, [anchor.cell for anchor in ranked.best.anchors])
        if self._last and floor.chance is self._last.chance and np.array_equal(floor.mask, self._last.mask):
            floor = self._last  # Its graph has been traced.
        self._last = floor
        return Choice(floor, ends, via, ranked)

    def _points(
        self, exact: Floor | None, places: Sequence[Point | str | None], edits: Edits
    ) -> tuple[Found, list[Point]]:
        if len(given := [place for place in places if isinstance(place, tuple)]) == len(places):
            return Found(given[0], given[-1]), given[1:-1]
        read = self.reader.labelled(exact) if exact else self.reader.likeliest[0]
        floor, unasked = corrected(read, edits), None in (places[0], places[-1])
        if not floor.mask.any() or (unasked and not (exact or self._labelled or self.reader.shows_a_maze)):
            raise NoMazeError(ends_given=not unasked)
        start, *via, goals = (locate(p, floor) if isinstance(p, str) else [p] if p else [] for p in places)
        pair = None
        if unasked and not exact:
            pair = likeliest_pair(self.reader) if floor is read else voted([(floor, 1)])
        ends = choose_ends(floor, pair, start[0] if start else None, goals, self._board)
        return ends, [each[0] for each in via]

    def _rough_network(self, floor: Floor) -> Network:
        """Good enough to rank a reading by, and several times as quick as the final one."""
        network = self._networks.pop(floor, None) or trace(thin(floor, guided=False))
        self._networks = dict([*self._networks.items(), (floor, network)][-KEPT_NETWORKS:])
        return network
