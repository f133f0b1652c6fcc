"""The fitted model: small decision trees whose sum says how likely an answer is to be right."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from mazegraph.raster.grids import Grid

FORESTS = Path(__file__).with_name("ranking.npz")
ABOUT_AS_SURE = 0.03
"""A difference in confidence that means nothing."""
Question = Literal["maze", "floor", "route", "no route", "ends"]
Measures = dict[str, Any]
"""Numbers, by name. One that could not be taken is left out."""


def confidence(question: Question, answers: Sequence[Measures]) -> list[float]:
    """For the measures of each answer to a question, the chance that it is right."""
    names, trees = _forest(question)
    values = np.array([[answer.get(name, np.nan) for name in names] for answer in answers], float)
    # Every tree is whole and equally deep, so node n has the children 2n + 1 and 2n + 2.
    node, tree = np.zeros((len(answers), len(trees)), int), np.arange(len(trees))
    for _ in range(trees.shape[1].bit_length() - 1 if answers else 0):
        split = trees[tree, node]
        value = np.take_along_axis(values, split["measure"], axis=1)
        node = 2 * node + 1 + np.where(np.isnan(value), split["missing is more"], value > split["value"])
    return [float(chance) for chance in 1 / (1 + np.exp(-trees["value"][tree, node].sum(axis=1)))]


@cache
def _forest(question: Question) -> tuple[list[str], Grid]:
    with np.load(FORESTS) as stored:
        return stored[f"{question} measures"].tolist(), stored[f"{question} trees"]
