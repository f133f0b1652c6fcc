"""Choosing between ink and the network: by what looks like a maze, never by whether the ends connect."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from mazegraph.floor.glance import Glance
from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.attempts import Attempts
from mazegraph.floor.ink.reading import Reading
from mazegraph.floor.learned.choice import Choice
from mazegraph.floor.learned.lines import find_pen, shows_a_line
from mazegraph.floor.learned.reading import second_opinion
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.likeness import holds, is_clear_of_walls, is_mostly_margin, is_small
from mazegraph.floor.model import Floor, doubt_about_all
from mazegraph.floor.neighbours import Crop, away_from_neighbours, part_of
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


class Guesser:
    """Reads a picture that has no one exact reading, and keeps what it has read."""

    def __init__(self, hinted: Hinted, pen: Pen | None = None) -> None:
        """`pen` is the line that has been lifted off the picture already."""
        self._pen = pen
        self._hinted, self._ink, self._network = hinted, Attempts(hinted), Choice(hinted)
        self._glances: dict[Reading, Glance] = {}
        self._parts: dict[Crop, Guesser] = {}
        self._floors: dict[tuple[object, ...], Floor] = {}

    def floor(self, ends: Sequence[Point] = ()) -> Floor | None:
        """The floor, which the `ends` are taken to lie on; None if the picture shows nothing like a maze."""
        plain = None
        for reading in self._ink.usual():
            if reading.trusted and (alone := self._alone(reading, ends)):
                return alone
            if self._is_plain(reading, ends):
                plain = reading
                break
        if self._pen is None and self._shows_a_line(plain) and self._without_line:
            return self._without_line.floor(ends)
        floor = self._inked(plain) if plain else None
        if floor is None or floor.dubious:
            floor = self._best(ends)
        elif is_mostly_margin(floor) and (seen := self._network.best(())) and seen.sure:
            floor = seen.floor
        if floor is None or (pen := self._pen) is None:
            return floor
        # Where the line crossed a wall or doubled back, a fleck of it may be left.
        fleck = floor.corridor * floor.placement.cell_length / 4
        markers = tuple(m for m in floor.markers if m.radius > fleck or not pen.crosses(m.at, fleck))
        return self._floors.setdefault((floor, pen), replace(floor, pen=pen, markers=markers))

    def has_thin_walls(self) -> bool:
        """Whether it is plainly a maze of lines. The outlines of sprites are only somewhat like one."""
        return any(
            (r.merit >= PLAIN and r.wall < r.floor.corridor / 2)
            or (r.trusted and self._glance(r).thin_walled)
            for r in self._ink.usual()
        )

    @cached_property
    def opinion(self) -> Floor | None:
        """The floor that the network sees, if it sees a maze with no help."""
        seen = self._network.best(())
        return seen.floor if seen and seen.sight.walls is None else None

    @cached_property
    def _without_line(self) -> "Guesser | None":
        (pixels, corner, walls), sight = self._hinted, self._network.sight
        pen = find_pen(sight, pixels, corner) if sight else None
        return Guesser(Hinted(pen.lifted(pixels, corner), corner, walls), pen) if pen else None

    def _shows_a_line(self, plain: Reading | None) -> bool:
        if plain:
            return self._glance(plain).shows_a_line
        return self._network.sight is not None and shows_a_line(self._network.sight)

    def _alone(self, reading: Reading, ends: Sequence[Point]) -> Floor | None:
        """If `reading` shows another maze than that of the `ends`: their floor, read without it."""
        if (crop := next(away_from_neighbours(reading.floor, ends, self._hinted), None)) is None:
            return None
        if crop not in self._parts:
            self._parts[crop] = Guesser(part_of(self._hinted, crop), self._pen)
        floor = self._parts[crop].floor(ends)
        return floor if floor and not floor.unclear and holds(floor, ends) else None

    def _is_plain(self, reading: Reading, ends: Sequence[Point]) -> bool:
        """Whether it is very like a maze, or the network sees the same one."""
        if not holds(reading.floor, ends) or reading.weighed(ends)[1]:
            return False
        return reading.merit >= PLAIN or (reading.trusted and self._glance(reading).confirms)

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
            agreeing = self._glance(reading).agreeing
            floor = reading.with_sight(agreeing).floor if agreeing else reading.floor
            opinions = [second_opinion(seen) for seen in (agreeing or sight,) if seen and not floor.bridges]
            floor = replace(floor, rivals=(*rivals, *opinions))
            self._floors[key] = self._doubted(floor, dubious=True) if is_small(floor) else floor
        return self._floors[key]

    def _glance(self, reading: Reading) -> Glance:
        return self._glances.setdefault(reading, Glance(reading, self._hinted))

    def _doubted(self, floor: Floor, *, dubious: bool) -> Floor:
        doubt = doubt_about_all(floor, "the walls are hard to tell from the floor in this picture")
        return self._floors.setdefault(
            (floor,), replace(floor, doubts=(doubt, *floor.doubts), unclear=True, dubious=dubious)
        )
