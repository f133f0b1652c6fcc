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
TEXT = 60
"""More marks than this outside the maze are text or grain, and point at nothing."""
ARROW = 0.35
"""A mark whose heading is at least this long is an arrow."""
LABEL = 4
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
    signed: bool = False
    """An opening with a marker, an arrow or a letter beside it."""
    role: float = 0
    """From -1 if a letter, a word or an arrow shows that it is the start, to 1 if the end."""
    labelled: bool = False
    """A PDF's text layer marks it."""


def find_candidates(floor: Floor) -> list[Candidate]:
    """The openings, the markers and any central room, from top to bottom."""
    corridor = floor.corridor * floor.placement.cell_length
    openings = find_openings(floor)
    cells = [opening.cell for opening in openings if opening.plain]
    if len(cells) == 1 and (blind := blind_opening(floor, openings)):
        cells.append(blind)
    found = [Candidate(floor.placement.point(cell), "opening") for cell in cells]
    doors, unused = len(found), []
    wordy = sum(marker.kind == "sign" for marker in floor.markers) > TEXT
    for marker in (marker for marker in floor.markers if marker.kind != "sign" or not wordy):
        gaps = [math.dist(marker.at, door.at) - marker.radius for door in found[:doors]]
        inside = marker.kind != "sign" and _is_inside(floor, marker)
        # What the text layer says outweighs any guess; and of two labels, the nearer is this door's.
        weight = LABEL / (1 + max(0, min(gaps, default=0)) / corridor) if marker.kind == "label" else 1
        if gaps and marker.kind != "figure" and min(gaps) <= (1 if inside else BESIDE) * corridor:
            nearest = int(np.argmin(gaps))
            door = found[nearest]
            found[nearest] = replace(
                door,
                hue=marker.hue if door.hue is None else door.hue,
                signed=True,
                labelled=door.labelled or marker.kind == "label",
                role=door.role + weight * _role(marker, door.at, floor),
            )
        elif marker.kind == "label" and (inside or _is_plain(marker, floor)):
            found.append(
                Candidate(marker.at, "figure" if inside else "sign", None, True, marker.role, labelled=True)
            )
        elif inside and marker.kind not in ("sign", "label"):
            found.append(Candidate(marker.at, marker.kind, marker.hue, role=marker.role))
        else:
            unused.append(marker)
    if (
        len(found) == doors == 1
        and (goal := _central_room(floor))
        and math.dist(goal, found[0].at) > 2 * corridor
    ):
        found.append(Candidate(goal, "goal"))
    if len(found) < 2:  # A sealed opening is a mere notch, but its arrow or its word still shows an end.
        found += [
            Candidate(m.at, "sign", signed=True, role=_role(m, m.at, floor))
            for m in unused
            if _is_plain(m, floor, ARROW / 2 if found and found[0].signed else ARROW)
        ]
    return sorted(found, key=lambda candidate: (round(candidate.at[1] / (2 * corridor)), candidate.at[0]))


def _role(marker: Marker, door: Point, floor: Floor) -> float:
    """What a mark says of the opening beside it. An arrow that points in shows the start."""
    cell, reach = (
        np.array(floor.placement.cell(door)),
        int(floor.corridor * (4 if door == marker.at else 1)) + 1,
    )
    first = np.maximum(cell - reach, 0)
    behind = np.argwhere(floor.mask[first[0] : cell[0] + reach + 1, first[1] : cell[1] + reach + 1]) + first
    inwards = (behind.mean(axis=0) - cell) @ (1j, 1) if len(behind) else 0
    pointing = -(marker.heading * np.conj(inwards)).real / (abs(inwards) or 1)
    return float(pointing if abs(marker.heading) > ARROW else marker.role)


def _is_plain(marker: Marker, floor: Floor, least: float = ARROW) -> bool:
    """Whether a mark is an arrow or a word for an end, and stands by the maze."""
    reach = marker.radius / floor.placement.cell_length + BESIDE * floor.corridor
    near = nearest_cell(floor.mask, floor.placement.cell(marker.at), reach)
    return near is not None and max(abs(marker.heading), abs(marker.role)) > least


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


def middle_of(floor: Floor) -> Box:
    """The cells in which a central goal may lie."""
    rows, columns = (
        slice(*np.interp((0.5 - MIDDLE, 0.5 + MIDDLE), (0, 1), (span.start, span.stop + 1)).astype(int))
        for span in bounds(floor.mask)
    )
    return rows, columns


def _central_room(floor: Floor) -> Point | None:
    if floor.lattice:
        return None
    box = middle_of(floor)
    room = floor.clearance[box]
    if not room.size or 2 * room.max() - 1 < GOAL_ROOM * floor.corridor or room.max() < floor.clearance.max():
        return None
    widest = np.argwhere(room >= room.max() - 0.5)
    return floor.placement.point(widest[len(widest) // 2] + [span.start for span in box])
