"""The places in a picture that may be ends."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mazegraph.ends.openings import blind_opening, find_openings
from mazegraph.floor.model import Floor, Marker
from mazegraph.geometry import Point
from mazegraph.raster.grids import Box, bounds
from mazegraph.raster.rays import nearest_cell, sample

BESIDE = 2.5
"""In corridors: a mark this near an opening points at it."""
ARROW = 0.35
"""A mark whose heading is at least this long is an arrow."""
LABEL = 4
"""How many times the word of a PDF's text layer outweighs a mark that was seen."""
GOAL_ROOM = 1.45
"""In corridors: the width of a room that is a goal. A crossroads is 1.41 across."""
MIDDLE = 0.12
"""How far from the middle a central goal may lie, as a share of the maze's size."""


@dataclass(frozen=True)
class Candidate:
    """A likely end, in picture pixels."""

    at: Point
    kind: Literal["opening", "colour", "dot", "figure", "goal", "sign"]
    hue: float | None = None
    """Of the coloured marker on or beside it, in degrees."""
    role: float = 0
    """From -1 if a letter, a word or an arrow shows that it is the start, to 1 if the end."""
    labelled: bool = False
    """A PDF's text layer marks it."""
    mark: Marker | None = None
    """The surest mark on it or beside it."""
    width: float = 0
    """Of an opening, in corridors."""


def find_candidates(floor: Floor) -> list[Candidate]:
    """The openings, the markers and any central room, from top to bottom."""
    corridor = floor.width
    openings = find_openings(floor)
    doors = [
        Candidate(floor.placement.point(o.cell), "opening", width=o.width / floor.corridor)
        for o in openings
        if o.plain
    ]
    if len(doors) == 1 and (blind := blind_opening(floor, openings)):
        doors.append(Candidate(floor.placement.point(blind), "opening"))
    found, unused = [], []
    for marker in sorted(floor.markers, key=lambda marker: -marker.sure - marker.vivid):
        gaps = [math.dist(marker.at, door.at) - marker.radius for door in doors]
        inside, labelled = _is_inside(floor, marker), marker.kind == "label"
        if gaps and marker.kind != "figure" and min(gaps) <= (1 if inside else BESIDE) * corridor:
            door = doors[nearest := int(np.argmin(gaps))]
            # What the text layer says outweighs any guess; and of two labels, the nearer is this door's.
            weight = LABEL / (1 + max(0, min(gaps)) / corridor) if labelled else 1
            doors[nearest] = replace(
                door,
                hue=marker.hue if door.hue is None else door.hue,
                role=door.role + weight * _role(marker, door.at, floor),
                labelled=door.labelled or labelled,
                mark=door.mark or marker,
            )
        elif inside or (labelled and _is_beside(marker, floor)):
            kind = marker.kind if marker.kind != "label" else "figure" if inside else "sign"
            found.append(Candidate(marker.at, kind, marker.hue, marker.role, labelled, marker))
        elif (
            _is_beside(marker, floor) and max(abs(marker.heading), abs(marker.role), marker.vivid) > ARROW / 2
        ):
            unused.append(
                Candidate(marker.at, "sign", marker.hue, _role(marker, marker.at, floor), mark=marker)
            )
    if len(doors) == 1 and (goal := _central_room(floor)):
        found += [Candidate(goal, "goal")] * all(math.dist(goal, c.at) > 2 * corridor for c in doors + found)
    # A sealed opening is a mere notch, but its arrow or its word still shows an end.
    found += doors + unused * (len(doors) < 2)
    return sorted(found, key=lambda candidate: (round(candidate.at[1] / (2 * corridor)), candidate.at[0]))


def _role(marker: Marker, door: Point, floor: Floor) -> float:
    """What a mark says of the opening beside it. An arrow that points in shows the start."""
    cell = np.array(floor.placement.cell(door))
    reach = int(floor.corridor * (4 if door == marker.at else 1)) + 1
    first = np.maximum(cell - reach, 0)
    behind = np.argwhere(floor.mask[first[0] : cell[0] + reach + 1, first[1] : cell[1] + reach + 1]) + first
    inwards = (behind.mean(axis=0) - cell) @ (1j, 1) if len(behind) else 0
    pointing = -(marker.heading * np.conj(inwards)).real / (abs(inwards) or 1)
    return float(pointing if abs(marker.heading) > ARROW else marker.role)


def _is_beside(marker: Marker, floor: Floor) -> bool:
    reach = marker.radius / floor.placement.cell_length + BESIDE * floor.corridor
    return nearest_cell(floor.mask, floor.placement.cell(marker.at), reach) is not None


def _is_inside(floor: Floor, marker: Marker) -> bool:
    """Whether the marker lies on the floor, or reaches it."""
    reach = marker.radius / floor.placement.cell_length + floor.corridor / 2
    cell = floor.placement.cell(marker.at)
    if marker.kind == "label":
        return bool(sample(floor.mask, np.array(cell, float)))
    inside = nearest_cell(floor.mask, cell, reach)
    if inside is None or floor.outside is None:
        return inside is not None
    # A patch of colour that plugs an opening has its centre outside the wall.
    return not floor.outside[cell] or math.dist(cell, inside) <= reach - floor.corridor / 4


def _middle_of(floor: Floor) -> Box:
    """The cells in which a central goal may lie."""
    rows, columns = (
        slice(*np.interp((0.5 - MIDDLE, 0.5 + MIDDLE), (0, 1), (span.start, span.stop + 1)).astype(int))
        for span in bounds(floor.mask)
    )
    return rows, columns


def _central_room(floor: Floor) -> Point | None:
    if floor.lattice:
        return None
    box = _middle_of(floor)
    room = floor.clearance[box]
    if not room.size or 2 * room.max() - 1 < GOAL_ROOM * floor.corridor or room.max() < floor.clearance.max():
        return None
    widest = np.argwhere(room >= room.max() - 0.5)
    return floor.placement.point(widest[len(widest) // 2] + [span.start for span in box])
