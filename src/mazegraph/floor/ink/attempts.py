"""The readings of a picture that are worth making, the likeliest first."""

from collections.abc import Iterator
from dataclasses import replace

from mazegraph.floor.hints import Hinted
from mazegraph.floor.ink.cues import BARE, DARK, DARK_BLOCKS, INKY, LIGHT, LIGHT_BLOCKS, UNUSUAL, Cue
from mazegraph.floor.ink.merit import wholeness
from mazegraph.floor.ink.reading import Reading, read_as
from mazegraph.floor.ink.survey import Copies, Survey
from mazegraph.raster.tones import is_crisp

PROMISING = 0.5
"""Dark or light walls that survey this clearly are read at once, since they are usually plain."""
HOPELESS = 0.55
"""A survey with less than this share of the clearest one's clarity is not read."""
CHOPPED = 0.5
"""Floor less whole than this may lie under a grid."""
CONVINCING = 0.8
"""A last resort can lose real walls, so it counts only with this share of the merit that it could have."""


def attempts(hinted: Hinted) -> Iterator[Reading]:
    """Each reading is made only when it is asked for."""
    copies, chopped, trusted = Copies(hinted.pixels), False, False
    for reading in _by_strokes(hinted, copies):
        chopped |= reading.floor.outside is not None and wholeness(reading.floor) < CHOPPED
        trusted |= reading.trusted
        yield reading
    if hinted.walls is None:
        yield from _last_resort(hinted, copies, UNUSUAL, blocks_only=False)
    for cue in DARK_BLOCKS, LIGHT_BLOCKS:
        if (chopped or not trusted) and _fits(cue, False, hinted.walls):
            yield from _last_resort(hinted, copies, cue, blocks_only=not chopped)


def _last_resort(hinted: Hinted, copies: Copies, cue: Cue, *, blocks_only: bool) -> Iterator[Reading]:
    """The reading by `cue`, if it convinces. With `blocks_only` its walls must be about a corridor wide."""
    survey = copies.best_survey(copies.first_survey(cue))
    if survey.clarity >= PROMISING and (not blocks_only or survey.stroke > survey.gap / 2):
        reading = read_as(hinted.pixels, hinted.corner, survey, paths=False)
        if reading.merit >= CONVINCING * cue.prior:
            yield reading


def _by_strokes(hinted: Hinted, copies: Copies) -> Iterator[Reading]:
    ways = _ways(hinted)
    firsts: dict[Cue, Survey] = {}
    done = set()
    for cue, paths in ways:
        if cue not in firsts:
            firsts[cue] = copies.first_survey(cue)
            if not paths and len(firsts) <= 2 and firsts[cue].clarity >= PROMISING:
                done.add((firsts[cue], paths))
                yield read_as(hinted.pixels, hinted.corner, firsts[cue], paths=paths)
    surveys = {cue: copies.best_survey(first) for cue, first in firsts.items()}
    clearest = max(survey.clarity for survey in surveys.values())
    for cue, paths in ways:
        if (surveys[cue], paths) not in done and surveys[cue].clarity > HOPELESS * clearest:
            yield read_as(hinted.pixels, hinted.corner, surveys[cue], paths=paths)


def _ways(hinted: Hinted) -> list[tuple[Cue, bool]]:
    """Each cue to try, and whether its strokes are the floor."""
    ways = [(DARK, False), (LIGHT, False), (DARK, True), (LIGHT, True)]
    if is_crisp(hinted.pixels):
        ways = [(replace(cue, flat=True), paths) for cue, paths in ways]
    elif hinted.pixels.ndim == 3:
        ways += [(INKY, False), (BARE, True)]
    return [(cue, paths) for cue, paths in ways if _fits(cue, paths, hinted.walls)]


def _fits(cue: Cue, paths: bool, walls: str | None) -> bool:
    """Whether the walls that it finds have the tone that the user gave."""
    return walls is None or (cue.shaded and (cue.light != paths) == (walls == "light"))
