"""Choosing among the network's readings: as it sees the walls, or with dark walls, or with light ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from mazegraph.floor.hints import Hinted
from mazegraph.floor.learned.reading import Support, floor_seen, glimpses, second_opinion, support
from mazegraph.floor.learned.search import best_sight
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.likeness import holds, is_small, wholeness
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point

SURE, SURE_OF_TONE, LIKELY = (0.65, 0.95), (0.85, 0.94), (0.55, 0.75)
"""The `Support` that a reading needs: to be believed; the same, if it goes by tone; and to be offered."""
UNDECIDED = 0.4
"""A reading by tone is believed only if the network gave its corridors this chance of being floor."""
WHOLE = 0.75
"""The share of a reading's floor that must lie in two pieces."""


class Learned(NamedTuple):
    floor: Floor
    sight: Sight
    sure: bool


class Choice:
    """Looks at a picture once, and makes each reading when it is first asked for."""

    def __init__(self, hinted: Hinted) -> None:
        self._hinted = hinted
        self._readings: dict[str | None, tuple[Learned, float] | None] = {}

    def best(self, ends: Sequence[Point]) -> Learned | None:
        """The likeliest reading that has the `ends` on its floor or, failing that, near it."""
        for reach in 0, 0.5:
            offered = []
            for reading, score in self._offered():
                if holds(reading.floor, ends, reach):
                    if reading.sure and reading.sight.walls is None:
                        return reading
                    offered.append((reading, score))
            if offered:
                return max(offered, key=lambda pair: (pair[0].sure, pair[1]))[0]
        return None

    def _offered(self) -> Iterator[tuple[Learned, float]]:
        for walls in [self._hinted.walls] if self._hinted.walls else [None, "dark", "light"]:
            if walls not in self._readings:
                self._readings[walls] = self._read(self.sight, walls) if self.sight else None
            if found := self._readings[walls]:
                yield found

    @cached_property
    def sight(self) -> Sight | None:
        return best_sight(self._hinted.pixels, self._hinted.corner)

    def _read(self, plain: Sight, walls: str | None) -> tuple[Learned, float] | None:
        """A reading, and how well it fits what the network saw before it was told the tone."""
        sight = plain.toned(walls)
        floor = floor_seen(sight)
        if is_small(floor) or wholeness(floor) < WHOLE or not (own := support(sight, floor)).reaches(LIKELY):
            return None
        if walls is None:
            return Learned(replace(floor, rivals=glimpses(sight)), sight, own.reaches(SURE)), sum(own)
        fit: Support = support(plain, floor)
        sure = own.reaches(SURE_OF_TONE) and (fit.corridors > UNDECIDED or walls == self._hinted.walls)
        rivals = (second_opinion(plain, sure=True),) if fit.corridors > UNDECIDED else ()
        return Learned(replace(floor, rivals=rivals), sight, sure), sum(fit)
