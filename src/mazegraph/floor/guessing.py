"""Choosing between ink and the network: by what looks like a maze, never by whether the ends connect."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.attempts import Attempts
from mazegraph.floor.ink.cleaning import THIN
from mazegraph.floor.ink.reading import Reading
from mazegraph.floor.learned.choice import Choice
from mazegraph.floor.learned.lines import find_pen, shows_a_line
from mazegraph.floor.learned.reading import second_opinion, support
from mazegraph.floor.learned.search import side_with, sight_of
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.likeness import holds, is_clear_of_walls, is_small
from mazegraph.floor.model import Floor, doubt_about_all
from mazegraph.floor.pen import Pen
from mazegraph.geometry import Point

PLAIN = 0.85
"""A reading in ink of this merit is taken without trying any other."""
FAIR, NO_MAZE = 0.5, 0.1
"""Ink of less merit than the first yields to the network's best guess. Below the second there is no maze."""
OPPOSITE = 0.9
"""An opposite reading with this share of the best one's merit makes the result uncertain."""
RIVAL = 0.75
"""The route is tested against the walls of each like reading with this share of the best one's merit."""
AGREES = (0.75, 0.93)
"""With this `Support` for a reading in ink, the network sees the same maze, and may correct and check it."""
AGREES_ON_LINES = (0.75, 0.7)
"""The same for thin lines that ink has chosen. If they outline hollow walls, the network may fill those."""


class Guesser:
    """Reads a picture that has no one exact reading, and keeps what it has read."""

    def __init__(self, hinted: Hinted, pen: Pen | None = None) -> None:
        """`pen` is the line that has been lifted off the picture already."""
        self._pen = pen
        self._hinted, self._ink, self._network = hinted, Attempts(hinted), Choice(hinted)
        self._sights: dict[Reading, Sight | None] = {}
        self._sides: dict[tuple[object, ...], Guesser] = {}
        self._floors: dict[tuple[object, ...], Floor] = {}

    def floor(self, ends: Sequence[Point] = ()) -> Floor | None:
        """The floor, which the `ends` are taken to lie on; None if the picture shows nothing like a maze."""
        plain = next((reading for reading in self._ink.usual() if self._is_plain(reading, ends)), None)
        if plain is None and (beside := self._beside_another(ends)):
            return beside
        sight = self._glance(plain) if plain else self._network.sight
        if self._pen is None and sight and shows_a_line(sight) and self._without_line:
            return self._without_line.floor(ends)
        floor = self._inked(plain) if plain else self._best(ends)
        if floor is None or (pen := self._pen) is None:
            return floor
        # Where the line crossed a wall or doubled back, a fleck of it may be left.
        fleck = floor.corridor * floor.placement.cell_length / 4
        markers = tuple(m for m in floor.markers if m.radius > fleck or not pen.crosses(m.at, fleck))
        return self._floors.setdefault((floor, pen), replace(floor, pen=pen, markers=markers))

    def has_thin_walls(self) -> bool:
        """Whether it is plainly a maze of lines. The outlines of sprites are only somewhat like one."""
        return any(r.merit >= PLAIN and r.wall < r.floor.corridor / 2 for r in self._ink.usual())

    @cached_property
    def _without_line(self) -> "Guesser | None":
        (pixels, corner, walls), sight = self._hinted, self._network.sight
        pen = find_pen(sight, pixels, corner) if sight else None
        return Guesser(Hinted(pen.lifted(pixels, corner), corner, walls), pen) if pen else None

    def _beside_another(self, ends: Sequence[Point]) -> Floor | None:
        """On a page of several mazes the plainest may be the wrong one: read the side that has the `ends`."""
        pixels, corner, walls = self._hinted
        for reading in self._ink.usual() if len(ends) > 1 else ():
            if reading.merit < PLAIN or holds(reading.floor, ends):
                continue
            if box := side_with(ends, reading.floor, pixels.shape, corner):
                first = corner[0] + box[1].start, corner[1] + box[0].start
                guesser = Guesser(Hinted(np.ascontiguousarray(pixels[box]), first, walls), self._pen)
                floor = self._sides.setdefault((first, pixels[box].shape), guesser).floor(ends)
                return floor if floor and not floor.unclear and holds(floor, ends) else None
        return None

    def _is_plain(self, reading: Reading, ends: Sequence[Point]) -> bool:
        """Whether it is very like a maze, or the network sees the same one with no help."""
        if not holds(reading.floor, ends) or reading.weighed(ends)[1]:
            return False
        return reading.merit >= PLAIN or (
            reading.trusted and self._agreeing(reading, toned=False) is not None
        )

    def _best(self, ends: Sequence[Point]) -> Floor | None:
        learned = self._network.best(ends)
        if learned and learned.sure:
            return learned.floor

        merits = {reading: reading.weighed(ends)[0] for reading in self._ink.every}
        best = max(merits, key=merits.__getitem__, default=None)
        if learned and (best is None or merits[best] < FAIR or not holds(best.floor, ends)):
            return self._doubted(learned.floor, dubious=True)
        seen = self._network.best(()) if best is None or merits[best] < FAIR else None
        if seen and seen.sure and seen.sight.walls is None and is_clear_of_walls(seen.floor, ends):
            return self._doubted(seen.floor, dubious=False)  # It is a maze, though an end is far from it.
        if best is None or best.merit < NO_MAZE:
            return None
        close = [other for other in merits if other is not best and merits[other] >= RIVAL * merits[best]]
        opposite = [other for other in close if other.opposes(best)]
        off_the_ends = not best.flawless and best.weighed(ends)[1]
        if not best.trusted or off_the_ends or any(merits[o] >= OPPOSITE * merits[best] for o in opposite):
            return self._doubted(best.floor, dubious=best.dubious)
        rivals = [other.floor for other in close if other not in opposite]
        return self._inked(best, *rivals, sight=learned and learned.sight)

    def _inked(self, reading: Reading, *rivals: Floor, sight: Sight | None = None) -> Floor:
        """A reading in ink, without the network's marks, and with the network's walls to check routes by."""
        if (key := (reading, sight, *rivals)) not in self._floors:
            agreeing = self._agreeing(reading)
            floor = reading.with_sight(agreeing).floor if agreeing else reading.floor
            opinions = [second_opinion(seen) for seen in (agreeing or sight,) if seen and not floor.bridges]
            floor = replace(floor, rivals=(*rivals, *opinions))
            self._floors[key] = self._doubted(floor, dubious=True) if is_small(floor) else floor
        return self._floors[key]

    def _glance(self, reading: Reading) -> Sight | None:
        """One look by the network at the maze of `reading`."""
        floor = reading.floor
        if floor.bridges or floor.outside is None:  # The network knows no weaves, and paths have no marks.
            return None
        if reading not in self._sights:
            pitch = (floor.corridor + reading.wall) * floor.placement.cell_length
            self._sights[reading] = sight_of(floor, pitch, self._hinted.pixels, self._hinted.corner)
        return self._sights[reading]

    def _agreeing(self, reading: Reading, *, toned: bool = True) -> Sight | None:
        """That look, if it shows the same maze. Of thick walls, it may be told which tone they have."""
        sights = [sight] if (sight := self._glance(reading)) else []
        if sight and toned and reading.wall > reading.floor.corridor / 2:
            sights.append(sight.toned("light" if reading.survey.cue.light else "dark"))
        least = AGREES_ON_LINES if toned and reading.wall < THIN * reading.floor.corridor else AGREES
        return next((seen for seen in sights if support(seen, reading.floor).reaches(least)), None)

    def _doubted(self, floor: Floor, *, dubious: bool) -> Floor:
        doubt = doubt_about_all(floor, "the walls are hard to tell from the floor in this picture")
        return self._floors.setdefault(
            (floor,), replace(floor, doubts=(doubt, *floor.doubts), unclear=True, dubious=dubious)
        )
