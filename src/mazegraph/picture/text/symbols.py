"""Which symbols of a text are wall."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.picture.text.lines import MARKS, Line, holding, padded

WALLS = "#█▓▒■⬛🧱🟫🟦🌲🌳"
FLOORS = " ._·░□⬜"
TRAILS = "*o+@\N{BULLET}"
"""A route is drawn with the first of these that the board does not use. Beside `WALLS`, they are floor."""
RINGED = 0.85
"""The share of its border that is wall, in a maze that has an outer wall."""


def walls_among(rows: Sequence[Line], hint: str | None) -> str:
    """The symbols that are wall; none if the rows are no maze.

    Symbols in common use are known. Of others, the wall is whichever lines the border.
    """
    counts = Counter("".join(row.text for row in rows))
    marks = {s for s in counts if s.upper() in MARKS}
    if (
        not marks.isdisjoint(commonest := [s for s, _ in counts.most_common(1)])
        and len(counts) - len(marks) < 2
    ):
        marks -= set(commonest)
    symbols = [s for s, _ in counts.most_common() if s not in marks]
    if solid := [s for s in symbols if s in WALLS]:
        floors = FLOORS + TRAILS[:2] + TRAILS[-1] + "X"  # X is a route as maze-dataset prints it.
        others = [s for s in symbols if s not in solid]
        floors += others[0] if others and counts[others[0]] > counts.total() / 5 else ""
    elif {"0", "1"} <= set(symbols):
        solid, floors = [_wall_digit(rows, hint)], "01"
    else:
        unknown = [s for s in symbols if s not in FLOORS]
        solid = [s for s in unknown if s in "@T"] or sorted(unknown[:2], key=lambda s: -_border(rows, s))[:1]
        if not solid or (solid[0] not in "@TXx" and _border(rows, solid[0]) < 0.5):
            return ""
        floors = FLOORS + TRAILS + ("" if len(unknown) < len(symbols) else "".join(unknown[:2]))
    known = {*solid, *floors, *marks}
    strange = [row for row in rows if not set(row.text) <= known]
    if len(strange) > len(rows) / 2 or len(rows) - len(strange) < 2:
        return ""
    for row in strange:
        symbol = next(s for s in row.text if s not in known)
        raise row.error(f"{symbol!r} is neither wall ({solid[0]}), floor nor a mark (S, E, G, A or B)")
    return "".join(solid)


def _wall_digit(rows: Sequence[Line], hint: str | None) -> str:
    """1, unless the border is a ring of 0 with openings in it."""
    if hint is not None:
        return "0" if hint == "dark" else "1"
    zeros = _border(rows, "0")
    if zeros < min(RINGED, 1 - 2.5 / (2 * len(rows) + 2 * len(rows[0].text) - 4)):
        return "1"
    # A ring of 0 may also be open ground round some obstacles. Unlike walls one tile thick, that has blocks.
    ring = holding(padded(rows), "0")
    blocks = [(m[1:, 1:] & m[1:, :-1] & m[:-1, 1:] & m[:-1, :-1]).sum() for m in (ring, ~ring)]
    if blocks[0] > blocks[1] or (zeros == 1 and _border(rows, "1", 1) >= RINGED):
        cause = "the border does not show whether 1 or 0 is wall"
        raise MazeError(cause, "give --walls 1 or --walls 0", needs="walls")
    return "0"


def _border(rows: Sequence[Line], symbol: str, inset: int = 0) -> float:
    """The share of the outermost tiles, or of those so far in, that hold `symbol`."""
    held = holding(padded(rows), symbol)[inset : -inset or None, inset : -inset or None]
    if not held.size:
        return 0
    return float(np.concatenate([held[0], held[-1], held[1:-1, 0], held[1:-1, -1]]).mean())
