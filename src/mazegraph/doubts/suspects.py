"""The doubts about a route: the spots that weigh most against it, less those that are answered."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazegraph.doubts.evidence import Evidence, spots_at_the_ends, usual
from mazegraph.doubts.trail import from_line, wall_between
from mazegraph.floor.model import Doubt, doubt_about_all
from mazegraph.raster.grids import Grid
from mazegraph.raster.rays import sample, stretches
from mazegraph.request.edits import Edits

NOTICED = 0.25
"""The suspicion, from 0 to 1, from which a spot is worth asking about."""
UNCLEAR = 0.3
"""Below this confidence, the whole reading is in doubt too."""
LAPS_OVER = 0.52
"""In corridors: the radius of a marker that covers the walls of its room."""
MOST = 6
FAINT_LINE = "a line in another colour crosses the route here"
NARROW_GAP = "the route passes a gap much narrower than the corridors"
STANDS_OUT = 4.5
"""A stripe this many times as strong as the route's usual one is no grain or noise."""
AS_A_WALL = 0.8
"""A line from wall to wall with this share of their contrast is one, even under a highlighter."""
A_LINE, FAINT_INK = 27, 0.1
"""A line in a clean drawing stands out by so many grey levels, and has at least this chance of wall."""
CLEAN, PINCHED = 2, 0.62
"""The usual stripe of a clean drawing, in grey levels; and the share of its corridors that is only a gap."""


def suspects(evidence: Evidence, confidence: float) -> list[Doubt]:
    """The weightiest first. There is always at least one."""
    spots = sorted([*_on_the_route(evidence), *_in_the_way(evidence)], key=lambda spot: -spot[0])
    doubts: list[Doubt] = []
    for weight, doubt in spots:
        if weight > spots[0][0] / 2 and all(math.dist(doubt.at, other.at) > other.radius for other in doubts):
            doubts.append(doubt)
    whole = [doubt_about_all(evidence.floor)] * (not doubts or len(doubts) > MOST or confidence < UNCLEAR)
    return [*doubts[:MOST], *whole]


def plain_faults(evidence: Evidence) -> list[Doubt]:
    """What the pixels show beyond question, which no confidence may overrule."""
    doubts, noise = list(_large_markers(evidence)), usual(evidence.stripes, evidence.room_length)
    if evidence.measures["stripe to the usual"] > STANDS_OUT:
        worst = _peaks(evidence.stripes * evidence.unmarked * evidence.away / evidence.measures["stripe"])[0]
        doubts.append(evidence.trail.doubt(worst, FAINT_LINE))
    elif noise >= CLEAN > usual(evidence.stripes, evidence.room_length, 0.15):  # Clean, between many lines.
        inked = evidence.away & (evidence.barriers["own"] > FAINT_INK)
        lone = evidence.lone_stripes * evidence.unmarked * inked
        doubts += [evidence.trail.doubt(int(lone.argmax()), FAINT_LINE)] * int(lone.max() > A_LINE)
    if noise < CLEAN:
        if evidence.measures["stripe from wall to wall"] > AS_A_WALL:
            doubts.append(evidence.trail.doubt(int(evidence.wall_to_wall.argmax()), FAINT_LINE))
        widths = np.where(evidence.away & (evidence.unmarked > 0.5), evidence.widths, np.inf)
        if widths.min() < PINCHED * np.quantile(evidence.widths, 0.1):
            doubts.append(replace(evidence.trail.doubt(int(widths.argmin()), NARROW_GAP), squeeze=True))
    return doubts


def _on_the_route(evidence: Evidence) -> Iterator[tuple[float, Doubt]]:
    own, *others = (profile - usual(profile, evidence.room_length) for profile in evidence.barriers.values())
    stripes = evidence.stripes * evidence.unmarked - usual(evidence.stripes, evidence.room_length)
    stripes = np.maximum(stripes, evidence.wall_to_wall - usual(evidence.wall_to_wall, evidence.room_length))
    narrow = 1 - evidence.widths / (np.quantile(evidence.widths, 0.2) + 0.01)
    reasons: dict[str, Grid] = {
        "a faint wall may cross the route here": 2 * own,
        "another reading of the picture has a wall here": np.mean(others, axis=0)
        + np.max(others, axis=0) / 3,
        FAINT_LINE: np.minimum(stripes / evidence.contrast, 1) * 1.5,
        NARROW_GAP: (narrow - 0.15) * evidence.away,
        "the route may go round the outside of the maze here": np.maximum(
            0.8 - evidence.inside, np.maximum(evidence.beyond * evidence.beyond.mean(), evidence.skirts)
        )
        * evidence.away,
    }
    for why, profile in reasons.items():
        for i in _peaks(profile):
            yield float(profile[i]), replace(evidence.trail.doubt(i, why), squeeze=why == NARROW_GAP)
    yield from ((1, doubt) for doubt in _large_markers(evidence))


def _large_markers(evidence: Evidence) -> Iterator[Doubt]:
    for i in 0, len(evidence.points) - 1:
        reading, (end,) = evidence.reading, evidence.points[[i]].tolist()
        blots = [
            mark for mark in reading.among.markers if mark.solid and math.dist(mark.at, end) < mark.radius
        ]
        spots = *spots_at_the_ends(reading, [end]), *blots
        if any(spot.radius > LAPS_OVER * evidence.floor.width for spot in spots):
            yield evidence.trail.doubt(i, "this marker is so large that it may hide a wall")


def _in_the_way(evidence: Evidence) -> Iterator[tuple[float, Doubt]]:
    """The weak walls that a much shorter route would cross."""
    if (places := evidence.shortcut) is not None and (saving := evidence.measures["shortcut"]) > 0.05:
        for crossing in stretches(~sample(evidence.floor.mask, places))[:MOST]:
            a, b = places.take([crossing[0] - 1, crossing[-1] + 1], 0, mode="clip")
            why = "a faint wall here stands in the way of a shorter route"
            yield NOTICED + saving, wall_between(evidence.floor, a, b, why)


def _peaks(profile: Grid) -> Sequence[int]:
    """The middle of the highest part of each of the worst stretches."""
    runs = sorted(stretches(profile > NOTICED), key=lambda run: -profile[run].max())[: MOST + 1]
    return [
        int(np.quantile(run[profile[run] >= 0.9 * profile[run].max()], 0.5, method="nearest")) for run in runs
    ]


def unanswered(doubts: Sequence[Doubt], edits: Edits, corridor: float) -> tuple[Doubt, ...]:
    """Those that `edits` leave open. `corridor` is in picture pixels."""
    left = (doubt for doubt in doubts if not _drawn_over(doubt, edits, corridor))
    return tuple(d for d in left if all(math.dist(d.at, at) > max(corridor, 1) for at in edits.accepted))


def _drawn_over(doubt: Doubt, edits: Edits, corridor: float) -> bool:
    """Whether it suspects a wall where the user drew a gap, or questions a wall that the user drew."""
    middles = (((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in edits.gaps)
    if doubt.across and any(math.dist(at, doubt.at) <= doubt.radius for at in middles):
        return True
    of_a_wall = doubt.squeeze or (doubt.through and not doubt.across)
    return bool(of_a_wall) and any(from_line(doubt.at, wall) <= corridor / 2 for wall in edits.walls)
