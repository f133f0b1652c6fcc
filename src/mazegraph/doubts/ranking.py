"""Ranking the answers of all the readings, and looking harder only while the best is unsure."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from mazegraph.doubts.answers import Answer, answers_under
from mazegraph.doubts.evidence import Evidence
from mazegraph.doubts.suspects import plain_faults, suspects
from mazegraph.ends import Anchor
from mazegraph.errors import MazeError
from mazegraph.floor.cutting import EVEN
from mazegraph.floor.forest import ABOUT_AS_SURE, Measures, confidence
from mazegraph.floor.model import Doubt, Floor, doubt_about_all
from mazegraph.floor.reader import THREADS, Reader
from mazegraph.floor.reading import Reading
from mazegraph.geometry import Point
from mazegraph.raster.grids import dilated
from mazegraph.request.edits import Line
from mazegraph.route.model import Route

SURE = 0.85
"""The confidence from which an answer needs no doubt."""
LIKELY = 0.4
"""The confidence below which a "no route" may be a misreading."""
SEALED_ODDS = 0.2
"""The odds of "no route" are cut by this, since the model saw far more sealed mazes than people have."""
SETTLED = (0.92, 0.65, 0.4, 0)
"""After each step of reading: the confidence at which no further one is taken."""
AGAINST_TILES = 0.75
"""The most confidence in an answer that a tile map contradicts: to other readers an odd tile is a figure."""
SKIRTING = 0.3
"""The most confidence in a route that skirts the maze. Too few do for the model to learn of them."""
LITERAL = ("flat", "tiles")
"""The readings that take a picture as it is. Where there is one, it is seldom wrong."""
AGAINST = ("stripe over the usual", "stripe to the usual", "network: worst", "ink: worst", "any look: worst")
"""The measures by which a "no route" is told how good the routes of other readings are."""


@dataclass(frozen=True, eq=False)
class Ranked:
    """The answer that ranks first."""

    best: Answer
    confidence: float
    company: Measures
    """What the other readings say to it."""

    def doubts(
        self, floor: Floor, anchors: Sequence[Anchor], route: Route | None, gaps: Sequence[Line]
    ) -> list[Doubt]:
        """About the final `route`. Corrections or a clearance may have made it another than was ranked."""
        best = self.best
        if route is None:
            return [doubt_about_all(floor)] * (self.confidence < LIKELY)
        evidence, chance = Evidence(best.reading, floor, route, gaps), self.confidence
        if gaps or not (best.evidence and _alongside(evidence, best.evidence)):
            # The other readings know nothing of the change, so they count as they did for the first answer.
            level = round(255 * evidence.measures["own: worst"])
            company = (self.company if best.evidence else _backed(self.company)) | {"skirts": evidence.skirts}
            chance = _chance(Answer(best.reading, anchors, level, evidence), company)
        elif chance >= SURE and not best.faults:
            return []  # What bars a corridor meets both lines along it. A number or a dot meets only one.
        doubts = suspects(evidence, chance) if chance < SURE else plain_faults(evidence)
        # A narrow gap in a plan that is taken as it stands is a door.
        return [doubt for doubt in doubts if not (doubt.squeeze and best.is_literal)]


def rank(reader: Reader, points: Sequence[Point], reading: str | None = None) -> Ranked | None:
    """The likeliest answer, under the named `reading` if there is one. None if no reading holds the ends."""
    ranked = None
    for step, field in enumerate(fields(reader, points)):
        named = [answer for answer in field if answer.reading.name == reading]
        scores = [_scored(answer, field) for answer in named or (_still_running(field) if step else field)]
        if scores:
            ranked = _most_literal(max(scores, key=lambda score: score.confidence), scores)
        if ranked and reader.is_sprites(points):
            return replace(ranked, confidence=max(ranked.confidence, SURE))
        is_settled = (
            ranked and ranked.confidence >= SETTLED[step] and (step or not ranked.best.crosses_a_line)
        )
        if named or (is_settled and reading is None):
            break
    return ranked


def _still_running(field: Sequence[Answer]) -> list[Answer]:
    """A closer look decides on the corridors in which any quick route crosses a plain line."""
    quick = {a: a.evidence for a in field if a.evidence and a.reading.name.startswith("quick")}
    crossed = [route for answer, route in quick.items() if answer.crosses_a_line]
    return [a for a in field if not (a in quick and any(_alongside(quick[a], route) for route in crossed))]


def _chance(answer: Answer, company: Measures) -> float:
    (chance,) = confidence("route" if answer.evidence else "no route", [answer.measures | company])
    return min(chance, SKIRTING) if company.get("skirts") else chance


def _scored(answer: Answer, field: Sequence[Answer]) -> Ranked:
    chance = _chance(answer, company := in_company(answer, field))
    chance = chance if company.get("tiles agree", True) else min(chance, AGAINST_TILES)
    odds = 1 if answer.evidence else SEALED_ODDS
    return Ranked(answer, odds * chance / (odds * chance + 1 - chance), company)


def _most_literal(first: Ranked, scores: Sequence[Ranked]) -> Ranked:
    """Of the readings that give the `first` answer about as surely, the one nearest to the pixels."""
    for score in sorted(scores, key=lambda score: (not score.best.lifts_the_line, not score.best.is_literal)):
        a, b = score.best.evidence, first.best.evidence
        same = _alongside(a, b) if a and b else a is b and score.best.level > EVEN
        faithful = score.best.is_literal or score.best.lifts_the_line
        if same and (faithful or score.confidence > first.confidence - ABOUT_AS_SURE):
            return replace(score, confidence=first.confidence)
    return first


def fields(reader: Reader, points: Sequence[Point]) -> Iterator[list[Answer]]:
    """After each step of reading, all the answers so far."""

    def measured(reading: Reading) -> list[Answer]:
        try:
            return [answer for answer in answers_under(reading, points) if answer.measures]
        except MazeError:  # To this reading an end lies deep in a wall.
            return []

    field: list[Answer] = []
    for readings in reader.steps(points):
        with ThreadPoolExecutor(THREADS) as pool:
            field = [*field, *chain.from_iterable(pool.map(measured, readings))]
        yield field


def in_company(answer: Answer, field: Sequence[Answer]) -> Measures:
    """What the other readings in the `field` say to an answer."""
    others = [other for other in field if other.reading is not answer.reading]
    weights = {other.reading: _weight(other.reading) for other in others}
    total = sum(weights.values()) + 0.01
    routes = [other for other in others if other.evidence]

    def share(answers: list[Answer]) -> float:
        return sum(weights[other.reading] for other in answers) / total

    clear = [other for other in routes if other.level <= EVEN]
    found = {
        "company": total,
        "weight to the best": _weight(answer.reading) / max([0.01, *weights.values()]),
        "others with a route": share(clear),
        "others barred": 1 - share(routes),
    }
    for name in LITERAL:
        for other in (other for other in others if other.reading.name == name):
            a, b = answer.evidence, other.evidence
            found[f"{name} agree"] = _alongside(a, b) if a and b else a is b
    if answer.evidence is None:
        likely = [other for other in routes if weights[other.reading] > max(weights.values()) / 2]
        least = {name: [o.measures[name] for o in likely if name in o.measures] for name in AGAINST}
        return found | {f"others' least {name}": min(values, default=9) for name, values in least.items()}
    same = [other for other in routes if other.evidence and _alongside(answer.evidence, other.evidence)]
    length = answer.evidence.route.length
    shorter = [o for o in clear if o not in same and o.evidence and o.evidence.route.length < 0.9 * length]
    return found | {
        "skirts": any(other.evidence and other.evidence.skirts for other in (answer, *same)),
        "others that agree": share(same),
        "weight that agrees": share(same) * total,
        "others that are shorter": share(shorter),
        "others that are longer": share([o for o in clear if o not in same and o not in shorter]),
    }


def _backed(company: Measures) -> Measures:
    """The `company` of a "no route", once the user has opened a way: those that agreed agree still."""
    share = company["others barred"]
    others = {
        "with a route": share,
        "that agree": share,
        "barred": 0,
        "that are shorter": 0,
        "that are longer": 0,
    }
    return (
        company
        | {f"others {what}": n for what, n in others.items()}
        | {"weight that agrees": share * company["company"]}
    )


def _alongside(a: Evidence, b: Evidence) -> bool:
    """Whether two routes take the same corridors: each keeps within about a room of the other."""
    view, first = a.reading.among.view, np.minimum(a.points.min(axis=0), b.points.min(axis=0))
    zoom = 3 / view.room
    cells = [((line[::3] - first) * zoom).astype(int) for line in (a.points, b.points)]
    drawn = np.zeros((2, *np.vstack(cells).max(axis=0) + 1), bool)
    for layer, own in zip(drawn, cells, strict=True):
        layer[tuple(own.T)] = True
    return all(dilated(drawn[i], 2.9)[tuple(cells[1 - i].T)].all() for i in (0, 1))


def _weight(reading: Reading) -> float:
    """A reading that is in shreds has little say."""
    return float(reading.measures["two largest pieces"] * reading.measures["crispness"]) ** 2
