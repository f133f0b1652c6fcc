"""The walls, gaps and bridges that a user draws, applied to a floor."""

from dataclasses import replace

import numpy as np

from mazegraph.errors import EditError
from mazegraph.floor.corrections.rough_lines import gap_stroke, nearest, parapet, wall_stroke
from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Points
from mazegraph.raster.rays import cells_at, on_grid, sample
from mazegraph.request.edits import Edits, Line


def corrected(floor: Floor, edits: Edits) -> Floor:
    """The floor with the gaps of `edits` opened, then its walls drawn, then its bridges built.

    Lines are x, y, x, y in picture pixels. A wall that stops within half a corridor of another is joined to
    it. A gap is drawn through a wall, or along the part to remove. A bridge whose line crosses a corridor
    at floor level is walled off from that corridor. `floor` is left as it was.

    >>> crossroads = np.zeros((5, 5), bool)
    >>> crossroads[2, :] = crossroads[:, 2] = True
    >>> bridged = corrected(Floor(crossroads, 1, lattice=True), Edits(bridges=[(0, 2, 4, 2)]))
    >>> bridged.bridges, bridged.mask[2].tolist()
    ((((2, 0), (2, 4)),), [True, False, True, False, True])
    """
    if not (edits.gaps or edits.walls or edits.bridges):
        return floor
    draft = replace(
        floor,
        mask=floor.mask.copy(),
        outside=None if floor.outside is None else floor.outside.copy(),
        chance=None if floor.chance is None else floor.chance.copy(),
    )
    for line in edits.gaps:
        opened = gap_stroke(draft.ground, *_clipped(draft, "gap", line), draft.corridor)
        if opened is None:
            raise _refusal("gap", line, "ends deep inside a wall: draw it from floor to floor")
        _open(draft, opened)
    for line in edits.walls:
        _close(draft, wall_stroke(draft.ground, *_clipped(draft, "wall", line), draft.corridor))

    # Every bridge is measured before any is built, since one may begin where another ends.
    built = [_bridge(draft, line) for line in edits.bridges]
    for _, walls in built:
        _close(draft, walls)
    for line, (ends, _) in zip(edits.bridges, built, strict=True):
        if not sample(draft.mask, ends).all():
            raise _refusal("bridge", line, "ends at the very edge of a crossing: move that end further back")
    kept = [(a, b) for a, b in floor.bridges if draft.mask[a] and draft.mask[b]]
    added = [(_cell(a), _cell(b)) for (a, b), _ in built]
    return replace(draft, bridges=tuple(dict.fromkeys(kept + added)))


def _bridge(floor: Floor, line: Line) -> tuple[Points, Points]:
    """The two ends of a bridge, and the walls that part it from what it crosses."""
    landings = []
    for x, y in line[:2], line[2:]:
        landing = nearest(floor.mask, floor.placement.cells((x, y)), floor.corridor, want=True)
        if landing is None:
            raise _refusal("bridge", line, f"has an end at {x:g},{y:g} that is not on the floor of the maze")
        landings.append(landing)
    a, b = landings
    if (a == b).all():
        raise _refusal("bridge", line, "begins where it ends: give a point on each side of the crossing")
    here, there = parapet(floor.mask, a, b, floor.corridor), parapet(floor.mask, b, a, floor.corridor)
    if here is None or there is None:
        raise _refusal("bridge", line, "lies in open floor: put its ends in the two corridors that it joins")
    return np.array([here[0], there[0]]), np.concatenate([here[1], there[1]])


def _clipped(floor: Floor, kind: str, line: Line) -> tuple[Points, Points]:
    """The part of a line that lies on the grid, as fractional rows and columns."""
    a, b = floor.placement.cells(np.reshape(line, (2, 2)))
    first, last = 0.0, 1.0
    for start, change, size in zip(a, b - a, floor.mask.shape, strict=True):
        if abs(change) > 1e-9:
            enters, leaves = sorted(((-0.5 - start) / change, (size - 0.5 - start) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not -0.5 <= start < size - 0.5:
            last = -1.0
    if first > last:
        (x0, y0), (x1, y1) = floor.placement.points(np.array([(1, 1), floor.mask.shape]) - 1)
        raise _refusal(kind, line, f"is off the maze, which lies from {x0:.0f},{y0:.0f} to {x1:.0f},{y1:.0f}")
    ends = np.clip([a + first * (b - a), a + last * (b - a)], 0, np.subtract(floor.mask.shape, 1))
    return ends[0], ends[1]


def _open(draft: Floor, places: Points) -> None:
    at = _index(draft, places)
    draft.mask[at] = True if draft.outside is None else ~draft.outside[at]
    if draft.chance is not None:
        draft.chance[at] = 0


def _close(draft: Floor, places: Points) -> None:
    at = _index(draft, places)
    draft.mask[at] = False
    if draft.outside is not None:
        draft.outside[at] = False
    if draft.chance is not None:
        draft.chance[at] = 255


def _index(floor: Floor, places: Points) -> tuple[np.ndarray, ...]:
    cells = cells_at(places)
    return tuple(cells[on_grid(cells, floor.mask.shape)].T)


def _cell(place: Points) -> Cell:
    row, column = cells_at(place).tolist()
    return row, column


def _refusal(kind: str, line: Line, why: str) -> EditError:
    return EditError(f"the {kind} {','.join(f'{number:g}' for number in line)} {why}", f"{kind}s", line)
