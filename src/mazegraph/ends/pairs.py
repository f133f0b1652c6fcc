"""Ranking the pairs of places that may be the two ends. Whether they connect has no say."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mazegraph.ends.candidates import Candidate, find_candidates
from mazegraph.floor.forest import Measures, confidence
from mazegraph.floor.model import Floor
from mazegraph.floor.outside import without_neighbours
from mazegraph.floor.reader import Reader
from mazegraph.raster.grids import bounds
from mazegraph.raster.rays import STEP, nearest_cell, sample

MOST_PAIRED = 9
"""Only so many candidates, the most striking, are paired."""
STANDS_OUT, LEAD = 0.18, 1.5
"""A pair is taken only with this confidence, and this many times that of the next."""
VOTERS = 5
"""So many of the likeliest readings have a say."""
SETTLED = 0.6
"""The chance that both a floor and its ends are right at which no closer look is taken."""
SAME_PLACE = 2
"""In corridors: candidates of two readings that lie this near each other are one."""
AROUND = 3
"""In corridors: how far round a candidate the walls are measured."""
RAYS = np.exp(1j * np.radians(np.arange(0, 360, 15))).view(float).reshape(-1, 2)


class Pair(NamedTuple):
    ends: tuple[Candidate, Candidate]
    confidence: float


def likeliest_pair(reader: Reader) -> Pair | None:
    """The picture is read more closely only while no pair stands out."""
    pair = None
    for field in reader.fields():
        pair = voted([(floor, chance**2) for floor, chance in field[:VOTERS]])
        if pair and pair.confidence * field[0][1] >= SETTLED:
            break
    return pair


def voted(floors: Sequence[tuple[Floor, float]]) -> Pair | None:
    """By the vote of several readings' floors, each with its weight. None if no pair stands out."""
    votes: list[dict[Floor, Pair]] = []
    reach = SAME_PLACE * floors[0][0].width
    for floor, weight in floors:
        pairs = dict(measured_pairs(floor))
        for pair, chance in zip(pairs, confidence("ends", list(pairs.values())), strict=True):
            same = next((vote for vote in votes if _same(next(iter(vote.values())).ends, pair, reach)), None)
            if same is None:
                votes.append(same := {})
            if floor not in same or same[floor].confidence < chance * weight:
                same[floor] = Pair(pair, chance * weight)
    if not votes:
        return None
    sums = [
        sum(pair.confidence for pair in vote.values()) / sum(weight for _, weight in floors) for vote in votes
    ]
    *_, second, first = sorted([0, *sums])
    ends = max(votes[sums.index(first)].values(), key=lambda pair: pair.confidence).ends
    return Pair(ends, first) if first >= max(STANDS_OUT, LEAD * second) else None


def measured_pairs(floor: Floor) -> Iterator[tuple[tuple[Candidate, Candidate], Measures]]:
    """The more striking of each pair comes first."""
    floor = without_neighbours(floor)
    unsorted = find_candidates(floor)
    salience = {c: _salience(c, unsorted) for c in unsorted}
    candidates = sorted(unsorted, key=salience.__getitem__, reverse=True)
    corridor, (rows, columns) = floor.width, bounds(floor.mask)
    corners = floor.placement.points([(rows.start, columns.start), (rows.stop, columns.stop)])
    own = {c: _measures(c, candidates, floor, corners) for c in candidates[:MOST_PAIRED]}
    counts = {
        f"{kind}s": sum(c.kind == kind for c in candidates) for kind in ("opening", "colour", "dot", "sign")
    }
    for a, b in combinations(own, 2):
        if math.dist(a.at, b.at) < SAME_PLACE * corridor * 0.75:
            continue
        others = [c for c in candidates if c not in (a, b)]
        found = {
            f"{which} {name}": value
            for which, c in (("first", a), ("second", b))
            for name, value in own[c].items()
        }
        yield (
            (a, b),
            found
            | counts
            | {
                "others": len(others),
                "other openings": sum(c.kind == "opening" for c in others),
                "other marked openings": sum(c.kind == "opening" and c.mark is not None for c in others),
                "lead over the others": salience[b] - max(map(salience.__getitem__, others), default=-1),
                "apart": math.dist(a.at, b.at) / math.dist(*corners),
                "corridors apart": min(8, math.dist(a.at, b.at) / corridor),
                "roles differ": -np.clip(a.role, -1, 1) * np.clip(b.role, -1, 1),
                "same kind": a.kind == b.kind,
                "sizes differ": abs(math.log((0.1 + own[a]["size"]) / (0.1 + own[b]["size"]))),
                "hues differ": np.nan if a.hue is None or b.hue is None else hue_gap(a.hue, b.hue),
            },
        )


def hue_gap(a: float, b: float) -> float:
    """In degrees."""
    return abs((a - b + 180) % 360 - 180)


def _measures(
    candidate: Candidate, among: Sequence[Candidate], floor: Floor, corners: np.ndarray
) -> Measures:
    mark, corridor = candidate.mark, floor.width
    cell = nearest_cell(floor.mask, floor.placement.cell(candidate.at), 2 * floor.corridor)
    from_middle = abs(np.subtract(candidate.at, corners.mean(axis=0))) / (np.ptp(corners, axis=0) / 2)
    hue, some = candidate.hue, floor.pieces[::3, ::3]
    steps = np.arange(0, AROUND * floor.corridor, STEP)[:, None, None] * RAYS
    ground = sample(floor.ground, floor.placement.cells(candidate.at) + steps, beyond=True)
    rays = np.logical_and.accumulate(ground).mean(axis=0)
    return {f"is {kind}": candidate.kind == kind for kind in ("opening", "colour", "dot", "goal", "sign")} | {
        "salience": _salience(candidate, among),
        "wall in it": floor.chance[
            max(0, cell[0] - 2) : cell[0] + 3, max(0, cell[1] - 2) : cell[1] + 3
        ].mean()
        if cell and floor.chance is not None
        else 0,
        "width": candidate.width,
        "role": abs(candidate.role),
        "size": mark.radius / corridor if mark else 0,
        "sure": mark.sure if mark else 0,
        "by a maze": mark.by_a_maze if mark else 1,
        "vivid": mark.vivid if mark else 0,
        "arrow": abs(mark.heading) if mark else 0,
        "green or red": hue is not None and min(hue_gap(hue, 0), hue_gap(hue, 120)) < 30,
        "between walls": rays.reshape(2, -1).sum(axis=0).min(),
        "open ground": rays.mean(),
        "walls near": (ground[:-1] & ~ground[1:]).sum(axis=0).mean(),
        "like it": _alike(candidate, among),
        "from the middle": from_middle.max(),
        "in a corner": from_middle.min(),
        "floor reached": np.count_nonzero(some == floor.pieces[cell]) / (1 + np.count_nonzero(some))
        if cell
        else 0,
    }


def _salience(candidate: Candidate, among: Sequence[Candidate]) -> float:
    """Roughly how much it stands out, to put the candidates in order."""
    mark, is_door = candidate.mark, candidate.kind in ("opening", "goal", "figure")
    marked = (
        mark.sure / 2 + 1.5 * mark.vivid + min(1, abs(candidate.role) + abs(mark.heading)) / 2 if mark else 0
    )
    marked *= (0.3 + mark.by_a_maze) / 1.3 if mark else 1
    return float((marked + is_door) / max(2, _alike(candidate, among)) ** (0.1 if is_door else 0.5))


def _alike(one: Candidate, among: Sequence[Candidate]) -> int:
    """How many have its kind and its colour."""
    kin = (other.hue for other in among if other.kind == one.kind)
    return sum(
        hue is one.hue if hue is None or one.hue is None else hue_gap(hue, one.hue) < 20 for hue in kin
    )


def _same(a: Sequence[Candidate], b: Sequence[Candidate], reach: float) -> bool:
    return any(
        all(math.dist(p.at, q.at) <= reach for p, q in zip(a, way, strict=True)) for way in (b, b[::-1])
    )
