"""The doubts that the user has answered."""

import math
from collections.abc import Sequence

from mazegraph.doubt import Doubt
from mazegraph.request.edits import Edits, Line


def unanswered(doubts: Sequence[Doubt], edits: Edits, corridor: float) -> tuple[Doubt, ...]:
    """Those that `edits` leave open. `corridor` is in picture pixels."""
    left = [doubt for doubt in doubts if not _drawn_over(doubt, edits, corridor)]
    for point in edits.accepted:
        nearest = min(left, key=lambda doubt: math.dist(doubt.at, point), default=None)
        if nearest and math.dist(nearest.at, point) <= max(corridor / 2, 1):
            left.remove(nearest)
    return tuple(left)


def _drawn_over(doubt: Doubt, edits: Edits, corridor: float) -> bool:
    """Whether it suspects a wall where the user drew a gap, or questions a wall that the user drew."""
    middles = (((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in edits.gaps)
    if doubt.across and any(math.dist(at, doubt.at) <= doubt.radius for at in middles):
        return True
    of_a_wall = doubt.squeeze or (doubt.through and not doubt.across)
    return bool(of_a_wall) and any(_distance(doubt, wall) <= corridor / 2 for wall in edits.walls)


def _distance(doubt: Doubt, line: Line) -> float:
    at, a, b = complex(*doubt.at), complex(*line[:2]), complex(*line[2:])
    along = 0 if a == b else min(max(((at - a) / (b - a)).real, 0), 1)
    return abs(a + along * (b - a) - at)
