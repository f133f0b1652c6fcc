"""What the reader measures in a case, beside what is true of it."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.doubts.answers import Answer
from mazegraph.doubts.ranking import fields, in_company
from mazegraph.ends.pairs import measured_pairs
from mazegraph.floor import Reader
from mazegraph.floor.cutting import EVEN
from mazegraph.floor.forest import Measures, Question
from mazegraph.picture import load
from training.ranking.cases import Case

ENOUGH, GO_ON = (0.9, 0.6, 0.2, 0), 0.3
"""After each step: the share of right readings with which a case is left, but for a share of the cases."""
AT_THE_END = 2.8
"""In corridors: a candidate this near a true end is that end."""


class Lesson(NamedTuple):
    question: Question
    step: int
    reading: str
    measures: Measures
    right: bool


class Taught(NamedTuple):
    """The lessons of one case."""

    source: str
    sealed: bool
    shows_ends: bool
    lessons: list[Lesson]


def taught(make: Callable[[], Case]) -> Taught:
    cv2.setNumThreads(1)
    case = make()
    return Taught(case.source, case.is_right is None, case.shows_ends, list(_lessons(case)))


def _lessons(case: Case) -> Iterator[Lesson]:
    reader, ends = Reader(load(case.pixels)), [(x, y) for x, y in case.ends.tolist()]
    if reader.exact.floor(ends):
        return
    right: dict[Answer, bool] = {}
    dice = np.random.default_rng(case.pixels.sum())
    steps = zip(fields(reader, ends), reader.steps(ends), strict=True)
    for step, (field, readings) in enumerate(steps):
        right |= {answer: _is_right(answer, case) for answer in field if answer not in right}
        for answer in field:
            question: Question = "route" if answer.evidence else "no route"
            yield Lesson(
                question,
                step,
                answer.reading.name,
                answer.measures | in_company(answer, field),
                right[answer],
            )
        for reading in readings:
            # With no ends to go by, the floor is cut at even odds, and that floor must give the right answer.
            own = [a for a in field if a.reading is reading and (a.level <= EVEN) == bool(a.evidence)]
            if case.is_right or not case.is_maze or not any(right[a] for a in own):
                yield Lesson("floor", step, reading.name, reading.measures, any(right[a] for a in own))
            yield Lesson("maze", step, reading.name, reading.measures, case.is_maze)
            for pair, measures in measured_pairs(reading.floor) if case.source != "painted" else ():
                gaps = np.array([[math.dist(c.at, end) for end in ends] for c in pair])
                found = min(gaps.diagonal().max(), gaps[::-1].diagonal().max()) <= AT_THE_END * case.corridor
                yield Lesson(
                    "ends",
                    step,
                    reading.name,
                    measures | {"at": [c.at for c in pair], "corridor": case.corridor},
                    bool(found and case.shows_ends),
                )
        # The reader would seldom go on from here, and the next step costs several times as much.
        plain = [right[a] for a in field if (a.level <= EVEN) == bool(a.evidence)]
        if np.mean(plain or 0) > ENOUGH[step] and dice.random() > GO_ON:
            return


def _is_right(answer: Answer, case: Case) -> bool:
    if answer.evidence is None:
        return case.is_maze and case.is_right is None
    return case.is_right is not None and case.is_right(answer.evidence.route.points)
