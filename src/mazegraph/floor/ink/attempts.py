"""The readings in ink that are worth making of a picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.cues import BARE, DARK, INKY, LIGHT, Cue
from mazegraph.floor.ink.reading import Reading, read_as
from mazegraph.floor.ink.survey import Copies, Survey
from mazegraph.raster.tones import is_crisp

PROMISING = 0.5
"""Dark or light walls that survey this clearly are read at once, since they are usually plain."""
HOPELESS = 0.55
"""A survey with less than this share of the clearest one's clarity is not read."""

Way = tuple[Cue, bool]
"""A cue, and whether its strokes are the floor."""


class Attempts:
    """Makes each survey and each reading once, when it is first asked for."""

    def __init__(self, hinted: Hinted) -> None:
        self._hinted = hinted
        self._surveys: dict[Cue, Survey] = {}
        self._clearest_surveys: dict[Cue, Survey] = {}
        self._readings: dict[tuple[Survey, bool], Reading] = {}

    def usual(self) -> Iterator[Reading]:
        """Dark walls and then light ones, where they look likely."""
        cues = [cue for cue, paths in self._ways[:2] if not paths]
        for survey in chain(map(self._survey, cues), map(self._clearest, cues)):
            if survey.clarity >= PROMISING:
                yield self._reading(survey, paths=False)

    @cached_property
    def every(self) -> list[Reading]:
        """Those, and all the other ways that have some hope."""
        surveys = {cue: self._clearest(cue) for cue in dict(self._ways)}
        clearest = max(survey.clarity for survey in surveys.values())
        hopeful = [
            (surveys[cue], paths) for cue, paths in self._ways if surveys[cue].clarity > HOPELESS * clearest
        ]
        return list(dict.fromkeys([*self.usual(), *(self._reading(*way) for way in hopeful)]))

    @cached_property
    def _ways(self) -> list[Way]:
        pixels, _, walls = self._hinted
        ways = [(DARK, False), (LIGHT, False), (DARK, True), (LIGHT, True)]
        if is_crisp(pixels):
            ways = [(replace(cue, flat=True), paths) for cue, paths in ways]
        elif pixels.ndim == 3:
            ways += [(INKY, False), (BARE, True)]
        return [
            (cue, paths)
            for cue, paths in ways
            if walls is None or (cue.shaded and (cue.light != paths) == (walls == "light"))
        ]

    @cached_property
    def _copies(self) -> Copies:
        return Copies(self._hinted.pixels)

    def _survey(self, cue: Cue) -> Survey:
        if cue not in self._surveys:
            self._surveys[cue] = self._copies.first_survey(cue)
        return self._surveys[cue]

    def _clearest(self, cue: Cue) -> Survey:
        if cue not in self._clearest_surveys:
            self._clearest_surveys[cue] = self._copies.best_survey(self._survey(cue))
        return self._clearest_surveys[cue]

    def _reading(self, survey: Survey, paths: bool) -> Reading:
        if (survey, paths) not in self._readings:
            self._readings[survey, paths] = read_as(
                self._hinted.pixels, self._hinted.corner, survey, paths=paths
            )
        return self._readings[survey, paths]
