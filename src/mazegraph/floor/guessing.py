"""Choosing how to read a picture: by what looks most like a maze, never by whether the ends connect."""

from collections.abc import Sequence
from dataclasses import replace

from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.attempts import attempts
from mazegraph.floor.ink.reading import Reading
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point

PLAIN = 0.8
NO_MAZE = 0.1
OPPOSITE = 0.9
RIVAL = 0.75


class Guesser:
    def __init__(self, hinted: Hinted) -> None:
        self._hinted = hinted
        self._readings: list[Reading] = []
        self._all = False
        self._floors: dict[tuple[Reading, ...], Floor] = {}

    def floor(self, ends: Sequence[Point] = ()) -> Floor | None:
        merits = self._merits(ends)
        best = max(merits, key=merits.__getitem__, default=None)
        if best is None or best.merit < NO_MAZE:
            return None
        close = [other for other in merits if other is not best and merits[other] >= RIVAL * merits[best]]
        opposite = [other for other in close if other.opposes(best)]
        off_the_ends = not best.flawless and best.weighed(ends)[1]
        if not best.trusted or off_the_ends or any(merits[o] >= OPPOSITE * merits[best] for o in opposite):
            return best.doubted
        rivals = [other for other in close if other not in opposite]
        floor = replace(best.floor, rivals=tuple(other.floor for other in rivals)) if rivals else best.floor
        return self._floors.setdefault((best, *rivals), floor)

    def _merits(self, ends: Sequence[Point]) -> dict[Reading, float]:
        for fresh in False, True:
            merits = {}
            for reading in attempts(self._hinted) if fresh else self._readings:
                merits[reading], both_on_walls = reading.weighed(ends)
                if reading.merit >= PLAIN and not both_on_walls:
                    break
            else:
                if not (fresh or self._all):
                    continue
                self._all = True
            break
        if fresh:
            self._readings = list(merits)
        return merits
