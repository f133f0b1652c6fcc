"""The doubts that the user has answered."""

import math
from collections.abc import Sequence

from mazegraph.doubt import Doubt
from mazegraph.doubts.trail import from_line
from mazegraph.request.edits import Edits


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
