"""One way to read a picture: chances of wall, the floor that is cut from them, and its measures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from mazegraph.floor.chances import Chances
from mazegraph.floor.cutting import EVEN, cut, resistance
from mazegraph.floor.forest import Measures
from mazegraph.floor.model import Doubt, Floor
from mazegraph.floor.outside import Outline, beside, outside_of
from mazegraph.floor.weave import woven
from mazegraph.geometry import Cell, Mask
from mazegraph.raster.grids import Grid, Levels, hull, moved, rim
from mazegraph.raster.labelling import boxes_of, label_pieces
from mazegraph.raster.widths import gap_widths, typical_width, up_to

HALL = 1.5
"""In rooms. A wider gap is a hall or a margin, and says nothing of the corridors."""
OUTER_WALL = 96
"""The chance of wall, of 255, that keeps the outside out. A faint outer wall is likelier than many doors."""
NOOK = 0.4
"""Closed floor of fewer square corridors than this is a hollow in a wall."""
SPECK = 0.25
"""A loose wall shorter than this many corridors is dirt."""
KINDS = (
    *("network", "colours", "strokes", "shade", "paths", "tiles", "flat", "weave"),
    *("light", "line", "bold", "quick", "loose", "bare"),
)
"""Words in the names of readings, which the ranking is told of."""


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    among: Chances
    """The other chances in the same view."""
    chance: Grid
    floor: Floor
    """As it is with no ends to go by."""
    hard: Levels | None = None
    """How hard each cell is to pass. None if the floor was given whole, and cannot be cut another way."""
    _cuts: dict[tuple[object, ...], Floor] = field(default_factory=dict)
    """The last other cut, since a moved end often needs the same one."""

    @classmethod
    def of(cls, name: str, among: Chances, chance: Grid, outline: Outline = "tight") -> "Reading":
        view, levels = among.view, _levels(chance)
        gaps = up_to(gap_widths(levels < EVEN, view.region), HALL * view.pitch)
        corridor = typical_width(gaps)
        _clear_specks(levels, corridor)
        outside = outside_of(view, levels >= OUTER_WALL, corridor, outline) & ("paths" not in name)
        hard = resistance(levels, outside, max(typical_width(gaps, 0.25), corridor / 2))
        mask, pen = _without_nooks(cut(levels, hard), corridor), among.pen and among.pen.line
        floor = Floor(
            mask, corridor, view.placement, outside=outside, chance=levels, markers=among.markers, pen=pen
        )
        return cls(name if outline == "tight" else f"{name}, {outline}", among, chance, floor, hard)

    @classmethod
    def of_floor(cls, name: str, among: Chances, floor: Floor) -> "Reading":
        ground = moved(floor.ground.view(np.uint8), floor.placement, among.view.placement, among.view.shape)
        return cls(name, among, 1 - ground.astype(np.float32), floor)

    @classmethod
    def of_weave(cls, step: str, among: Chances) -> "Reading | None":
        """If the view shows outlined tubes that pass over and under one another."""
        place = among.view.placement
        for tone in among.tones:
            chance = among.strokes(tone) * ~among.marks.spots
            if (chance > 0.5).mean() < 0.5 and (weave := woven(chance > 0.5)):
                why = "one passage may or may not run on under another here"
                floor = Floor(
                    weave.tubes, weave.corridor, place, bridges=weave.bridges, outside=weave.outside
                )
                doubts = tuple(Doubt(place.point(cell), why, floor.width) for cell in weave.unsure)
                floor = replace(floor, chance=_levels(chance), markers=among.markers, doubts=doubts)
                return cls(f"{step}: weave", among, chance, floor)
        return None

    def recut(self, level: int, apart: Sequence[Cell] = ()) -> Floor:
        """The floor that `cut` gives for these."""
        assert self.floor.chance is not None and self.hard is not None
        if (key := (level, *apart)) not in self._cuts:
            mask = _without_nooks(cut(self.floor.chance, self.hard, level, apart), self.floor.corridor)
            self._cuts.clear()
            self._cuts[key] = replace(self.floor, mask=mask)
        return self._cuts[key]

    @cached_property
    def measures(self) -> Measures:
        """How like a maze it is, whatever the ends."""
        view, floor, chance = self.among.view, self.floor, self.among.view.sample(self.chance)
        area = max(1, int(np.count_nonzero(floor.mask)))
        rooms, sizes = area / floor.corridor**2, np.sort(np.bincount(floor.pieces[floor.mask], minlength=2))
        walls = boxes_of(np.pad(~floor.mask, 1, constant_values=True), 8)[2:, 2:4].max(axis=1, initial=0)
        corridor = floor.width / view.placement.cell_length
        doors = 0 if floor.outside is None else np.count_nonzero(floor.mask & beside(floor.outside))
        found = {
            "evidence": view.evidence,
            "rooms": math.log(rooms),
            "largest piece": sizes[-1] / area,
            "two largest pieces": sizes[-2:].sum() / area,
            "pieces a room": np.count_nonzero(sizes) / rooms,
            "loops a room": np.count_nonzero(walls > floor.corridor) / rooms,
            "specks a room": np.count_nonzero(walls <= floor.corridor) / rooms,
            "outline a room": np.count_nonzero(rim(floor.mask)) / floor.corridor / rooms,
            "doors": doors / floor.corridor / math.sqrt(rooms),
            "corridor to pitch": corridor / view.pitch,
            "pitch in pixels": min(view.room, 16),
            "crispness": np.square(2 * chance - 1).mean(),
            "share of wall": (chance > 0.5).mean(),
            "hull outside": 0
            if floor.outside is None
            else floor.outside[::3, ::3][hull(floor.mask[::3, ::3])].sum() * 9 / area,
            "like ink": view.likeness(self.chance, self.among.ink),
        } | {f"is {kind}": kind in self.name for kind in KINDS}
        if view.look is None:
            return found
        on_view = moved(floor.mask.view(np.uint8), floor.placement, view.placement, view.shape).view(bool)
        return found | {
            "like the network": view.likeness(self.chance, self.among.network),
            "pitch as seen": np.median(view.look.pitches[view.region[::4, ::4].nonzero()]) / view.pitch,
            "like colours": view.likeness(self.chance, self.among.colours),
            "ink like the network": view.likeness(self.among.ink, self.among.network),
            "network's crispness": np.square(2 * view.sample(view.look.wall) - 1).mean(),
            "floor inside": cv2.mean(view.look.inside, on_view.view(np.uint8))[0],
            "inside covered": view.sample(on_view | (self.chance > 0.5)).mean(),
        }


def _levels(chance: Grid) -> Levels:
    return np.asarray(cv2.convertScaleAbs(chance, alpha=255), np.uint8)


def _clear_specks(chance: Levels, corridor: float) -> None:
    labels, boxes = label_pieces(chance >= EVEN / 2, 8)
    chance[(boxes[:, 2:4].max(axis=1) < SPECK * corridor).take(labels) & (labels > 0)] = 0


def _without_nooks(floor: Mask, corridor: float) -> Mask:
    labels, boxes = label_pieces(floor, 4)
    return np.asarray((boxes[:, cv2.CC_STAT_AREA] >= max(1, NOOK * corridor**2)).take(labels))
