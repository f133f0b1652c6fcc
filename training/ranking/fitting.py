"""From lessons to forests, and their score on cases that they were not fitted to."""

import zlib
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import get_args

import lightgbm
import numpy as np

from mazegraph.doubts.ranking import SEALED_ODDS, SETTLED, SURE
from mazegraph.floor.forest import Question
from training.ranking.lessons import Lesson, Taught

DEPTH, TREES, FOLDS = 5, 350, 5
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.035,
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "min_data_in_leaf": 25,
    "lambda_l2": 1,
    "feature_fraction_bynode": 0.2,
    "extra_trees": True,
    "verbose": -1,
    "deterministic": True,
    "num_threads": 1,
}
GENERATED = {"generated", "painted", "tiles", "plans", "no maze"}
GENERATED_WEIGHT = 0.6
FOR = {
    "maze": ["evidence", "floor inside", "two largest pieces"],
    "floor": ["crispness", "like *", "two largest pieces", "floor inside", "evidence"],
    "route": [
        "crispness",
        "like *",
        "* inside",
        "narrowest*",
        "* agree*",
        "others with a route",
        "evidence",
    ],
    "no route": [
        "* agree",
        "crispness",
        "like *",
        "bottleneck",
        "floor reached",
        "others barred",
        "others' least *",
    ],
    "ends": ["* sure", "* by a maze", "* role", "lead over the others", "corridors apart", "roles differ"],
}
AGAINST = {
    "maze": [],
    "floor": ["pieces a room"],
    "route": [
        *(
            "*: worst",
            "*: by an end",
            "stripe*",
            "other colour",
            "bottleneck",
            "shortcut",
            "end *",
            "* wall at an end",
        ),
        *("others barred", "others that are *", "along the rim", "round the inner walls", "under marks"),
    ],
    "no route": ["others with a route", "end moved", "* wall at an end", "pieces a room"],
    "ends": ["other*"],
}
"""Measures that may only raise the confidence, and those that may only lower it. So more evidence of a wall
on a route can never make that route surer, even in a picture unlike any lesson."""
NODE = np.dtype([("measure", "i2"), ("missing is more", "?"), ("value", "f4")])


def fitted(question: Question, cases: Sequence[Taught]) -> tuple[list[str], lightgbm.Booster]:
    """Each case counts alike, however many lessons it has."""
    rows = [
        (case, own) for case in cases if (own := [one for one in case.lessons if one.question == question])
    ]
    lessons = [lesson for _, own in rows for lesson in own]
    names = sorted({name for lesson in lessons for name in lesson.measures} - {"at", "corridor"})
    weights = [
        (GENERATED_WEIGHT if case.source in GENERATED else 1) * 4 / (4 + len(own)) ** 0.7
        for case, own in rows
        for _ in own
    ]
    ways = [
        sum(way * any(fnmatch(n, p) for p in by[question]) for way, by in ((1, FOR), (-1, AGAINST)))
        for n in names
    ]
    data = lightgbm.Dataset(table(names, lessons), [lesson.right for lesson in lessons], weight=weights)
    return names, lightgbm.train(SETTINGS | {"monotone_constraints": ways}, data, TREES)


def table(names: Sequence[str], lessons: Sequence[Lesson]) -> np.ndarray:
    return np.array([[lesson.measures.get(name, np.nan) for name in names] for lesson in lessons], float)


def export(cases: Sequence[Taught], path: Path) -> None:
    stored = {}
    for question in get_args(Question):
        names, booster = fitted(question, cases)
        trees = np.zeros((booster.num_trees(), 2 ** (DEPTH + 1) - 1), NODE)
        for tree, dumped in zip(trees, booster.dump_model()["tree_info"], strict=True):
            _lay_out(tree, 0, dumped["tree_structure"])
        stored |= {f"{question} measures": np.array(names), f"{question} trees": trees}
    np.savez_compressed(path, **stored)


def held_out(cases: Sequence[Taught]) -> list[np.ndarray]:
    """The confidence in each lesson of each case, by forests that saw no picture from the same source."""
    folds = [
        i % FOLDS if c.source in GENERATED else zlib.crc32(c.source.encode()) % FOLDS
        for i, c in enumerate(cases)
    ]
    found = [np.zeros(len(case.lessons)) for case in cases]
    for fold in range(FOLDS):
        for question in get_args(Question):
            names, booster = fitted(
                question, [case for case, own in zip(cases, folds, strict=True) if own != fold]
            )
            for case, own, chances in zip(cases, folds, found, strict=True):
                asked = [
                    i for i, lesson in enumerate(case.lessons) if own == fold and lesson.question == question
                ]
                if asked:
                    chances[asked] = booster.predict(
                        table(names, [case.lessons[i] for i in asked]), num_threads=1
                    )
    return found


def outcome(case: Taught, chances: np.ndarray) -> tuple[str, int]:
    """What would come of a case with its ends given, and the number of the lesson that is its answer."""
    best, odds = -1, np.array([SEALED_ODDS if one.question == "no route" else 1 for one in case.lessons])
    chances = odds * chances / (odds * chances + 1 - chances)
    for step, settled in enumerate(SETTLED):
        field = [i for i, one in enumerate(case.lessons) if one.step == step and "route" in one.question]
        best = max(field, key=chances.__getitem__, default=best)
        if best >= 0 and chances[best] >= settled:
            break
    if best < 0 or case.lessons[best].question == "no route":
        return "right" if case.sealed else "missed", best
    return [["flagged", "FALSE"], ["right but uncertain", "right"]][case.lessons[best].right][
        bool(chances[best] >= SURE)
    ], best


def report(cases: Sequence[Taught], confidences: Sequence[np.ndarray]) -> None:
    counts: dict[str, Counter[str]] = {}
    for case, chances in zip(cases, confidences, strict=True):
        if case.lessons:
            kind = (case.source if case.source in GENERATED else "corpus") + ", sealed" * case.sealed
            counts.setdefault(kind, Counter())[outcome(case, chances)[0]] += 1
    for kind, count in sorted(counts.items()):
        print(f"{kind}: of {count.total()},", ", ".join(f"{n} {name}" for name, n in count.most_common()))


def _lay_out(tree: np.ndarray, at: int, node: dict) -> None:
    """A leaf above the last level is repeated in all that lies below it."""
    if at < len(tree) and "leaf_value" in node:
        tree[at] = 0, False, node["leaf_value"]
        _lay_out(tree, 2 * at + 1, node)
        _lay_out(tree, 2 * at + 2, node)
    elif at < len(tree):
        as_zero = node["missing_type"] == "None"
        limit = np.clip(node["threshold"], -1e30, 1e30)
        tree[at] = node["split_feature"], limit < 0 if as_zero else not node["default_left"], limit
        _lay_out(tree, 2 * at + 1, node["left_child"])
        _lay_out(tree, 2 * at + 2, node["right_child"])
