"""One look by the network at a maze that ink has read: to confirm it, lift its marks and check its routes."""

from functools import cached_property

from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.cleaning import THIN
from mazegraph.floor.ink.cues import INKY
from mazegraph.floor.ink.reading import Reading
from mazegraph.floor.learned.lines import hints_at_a_pen
from mazegraph.floor.learned.reading import Support, support
from mazegraph.floor.learned.search import sight_of, sights_at_the_ends
from mazegraph.floor.learned.sight import Sight

AGREES = (0.75, 0.93)
"""With this `Support` for a reading in ink, the network sees the same maze."""
AGREES_ON_LINES = (0.75, 0.7)
"""The same for thin lines that ink has chosen. If they outline hollow walls, the network may fill those."""


class Glance:
    def __init__(self, reading: Reading, hinted: Hinted) -> None:
        self._reading, self._floor, self._hinted = reading, reading.floor, hinted
        self._pitch = (self._floor.corridor + reading.wall) * self._floor.placement.cell_length
        # The network knows no weaves, and paths have no marks.
        self._worthwhile = not self._floor.bridges and self._floor.outside is not None

    @property
    def confirms(self) -> bool:
        """Whether the network sees the same maze with no help."""
        return self._support.reaches(AGREES)

    @property
    def thin_walled(self) -> bool:
        """Whether it also finds the walls thin. Ink alone takes the gap beside a mark for a corridor."""
        if self._sight is None or not self.confirms:
            return False
        return self._reading.wall * self._floor.placement.cell_length < self._sight.pitch_in_pixels / 3

    @cached_property
    def agreeing(self) -> Sight | None:
        """The look, if it shows the same maze. Of thick walls, it may be told which tone they have."""
        if self._reading.survey.cue is INKY:  # The network may see the ruled lines that this cue looks past.
            return None
        thickness = self._reading.wall / self._floor.corridor
        if self._support.reaches(AGREES_ON_LINES if thickness < THIN else AGREES):
            return self._sight
        if self._sight is None or thickness <= 0.5:
            return None
        toned = self._sight.toned("light" if self._reading.survey.cue.light else "dark")
        return toned if support(toned, self._floor).reaches(AGREES) else None

    @cached_property
    def shows_a_line(self) -> bool:
        """A maze may be too dense to see whole, but whoever draws on it begins at an end."""
        if self._sight is None and self._worthwhile:
            pixels, corner, _ = self._hinted
            return any(map(hints_at_a_pen, sights_at_the_ends(self._floor, self._pitch, pixels, corner)))
        return self._sight is not None and hints_at_a_pen(self._sight)

    @cached_property
    def _sight(self) -> Sight | None:
        pixels, corner, _ = self._hinted
        return sight_of(self._floor, self._pitch, pixels, corner) if self._worthwhile else None

    @cached_property
    def _support(self) -> Support:
        return support(self._sight, self._floor) if self._sight else Support(0, 0)
