"""From ink to floor: markers, flaws and dirt are cleared away, and the outside is set apart."""

import math

import numpy as np
from numpy.typing import NDArray

from mazegraph.doubt import Doubt
from mazegraph.floor.gaps import hairlines, slits
from mazegraph.floor.ink.closeup import Closeup
from mazegraph.floor.ink.contrast import HALF
from mazegraph.floor.ink.erasing import marked_ink
from mazegraph.floor.ink.signs import dots, signs
from mazegraph.floor.ink.under_markers import under_marker
from mazegraph.floor.learned.marks import marked, markers_seen
from mazegraph.floor.learned.reading import INK, WALL, WIDEST
from mazegraph.floor.learned.sight import OUTSIDE, Sight
from mazegraph.floor.model import WEAK_WALL, Floor, Marker, apart
from mazegraph.floor.outside.enclosing import enclosed, trimmed
from mazegraph.floor.outside.footprint import footprint
from mazegraph.floor.spots import find_spots
from mazegraph.floor.tidy import without_nooks, without_specks
from mazegraph.floor.weave import Weave, woven
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, dilated, eroded
from mazegraph.raster.rays import sample
from mazegraph.raster.widths import gap_widths, typical_width, up_to, widths

SLIT_CORRIDOR = 5
"""Pixels. In narrower corridors a slit cannot be told from a tight spot."""
WIDE_PATH = 10
"""Cells. Narrower paths fade to a thread and go on, so no gap in them is closed."""
THIN = 0.3
"""In corridors. Blur takes the contrast from walls that are thinner."""


def floor_of(
    closeup: Closeup, *, paths: bool, crisp: bool, may_weave: bool, sight: Sight | None = None
) -> tuple[Floor, float]:
    """The floor, and the usual width of a wall in cells. With `paths` nothing is outside."""
    ink, place = closeup.ink.copy(), closeup.placement
    drawn = ink >= HALF
    gaps = gap_widths(~drawn, closeup.region) if sight is None else _gaps_seen(closeup, drawn, sight)
    corridor = typical_width(gaps)
    narrow = max(typical_width(gaps, 0.25), corridor / 2)  # Anything less is cracks, or a laser's stray rays.
    wall = closeup.wall if paths else typical_width(widths(drawn, closeup.region))
    markers, coloured = _lift_markers(closeup, drawn, ink, corridor, wall)
    if sight is not None:
        spots = [marker for marker in markers if marker.kind == "colour"]
        seen = spots + apart(_lift_seen(closeup, drawn, ink, sight, coloured, corridor, wall), spots)
        markers = seen + apart(markers, seen)

    def mended() -> Mask:
        """The walls with their flaws closed, and without dirt."""
        walls = drawn.copy()
        if not paths or narrow >= WIDE_PATH:
            _paint(walls, ink, hairlines(~walls, narrow, crisp=crisp), 255)
            if narrow * place.cell_length >= SLIT_CORRIDOR:
                _paint(walls, ink, slits(~walls, eroded(closeup.region, 2), ink, narrow, wall), WEAK_WALL)
        tidy = without_specks(walls, corridor, wall, crisp=crisp)
        _paint(drawn, ink, walls & ~tidy, 0)
        return tidy

    walls = mended()
    if paths:
        mask = without_nooks(~walls, narrow)
        return Floor(mask, corridor, place, ink=ink, markers=(*markers,), reader="ink"), wall
    inside = footprint(drawn, corridor)
    if may_weave and (weave := woven(drawn & dilated(inside, 2))):
        return _woven_floor(weave, closeup, ink, markers), wall
    in_the_way, outer = signs(drawn, inside, corridor, place)
    if in_the_way.any():
        _paint(drawn, ink, in_the_way | (walls & ~drawn & dilated(in_the_way, narrow)), 0)
        walls, inside = mended(), footprint(drawn & inside, corridor)
    markers += apart(outer, markers)
    if sight is not None:
        inside = trimmed(inside, walls, sight.onto(sight.inside, place, inside.shape) < OUTSIDE)
    floor = Floor(~walls, corridor, place, ink=ink, markers=(*markers,), reader="ink")
    return enclosed(floor, inside, narrow), wall


def _gaps_seen(closeup: Closeup, drawn: Mask, sight: Sight) -> NDArray[np.float32]:
    """The widths of the corridors. Ink alone is misled by marks in them, and by a wide margin."""
    place = closeup.placement
    marks = sight.onto(dilated(marked(sight), 1.5) * (1 - sight.wall), place, drawn.shape) > 0.5
    pitch = sight.pitch_in_pixels / place.cell_length
    return up_to(gap_widths(~drawn | marks, closeup.region), WIDEST * pitch)


def _lift_seen(
    closeup: Closeup,
    walls: Mask,
    ink: Levels,
    sight: Sight,
    coloured: Mask,
    corridor: float,
    wall: float,
) -> list[Marker]:
    """Take the marks that the network sees out of `walls` and `ink`. The `coloured` ones are out already."""
    chance = sight.onto(sight.wall, closeup.placement, ink.shape)
    # A coloured spot may have taken a wall with it, and a thin wall may be too faint to have counted.
    faintest = HALF / 2 if wall < THIN * corridor else HALF
    missed = (closeup.ink >= faintest) & ~walls & (chance > WALL[0])
    _paint(walls, ink, missed & dilated(missed & ~dilated(walls, 1.5) & (chance > WALL[1]), 3), 255)
    erased = marked_ink(closeup, walls, sight, coloured, corridor + wall, wall)
    walls &= ~erased
    # What is left in doubt: erased ink that may yet be wall, and walls that the network does not see.
    ink[erased] = np.minimum(ink[erased], np.interp(chance[erased], *INK))
    ink[walls & ~dilated(chance > INK[0][1], 2)] = WEAK_WALL
    place = closeup.placement
    return [m for m in markers_seen(sight) if m.hue is None or not sample(walls, place.cells(m.at))]


def _lift_markers(
    closeup: Closeup, walls: Mask, ink: Levels, corridor: float, wall: float
) -> tuple[list[Marker], Mask]:
    """Take the dots and the coloured spots out of `walls` and `ink`. The mask is what the spots cover."""
    dotted, markers = dots(walls, corridor, wall, closeup.placement)
    _paint(walls, ink, dotted, 0)
    near = dilated(closeup.region, 2 * (corridor + wall)) if closeup.pixels.ndim == 3 else closeup.region
    floor, coloured = closeup.region & ~walls, np.zeros_like(walls)
    for spot in find_spots(closeup.pixels, floor, closeup.region, near, corridor, wall, closeup.placement):
        hidden, continued = under_marker(closeup.pixels, walls, spot, corridor, wall)
        _paint(walls[spot.box], ink[spot.box], hidden, 0)
        _paint(walls[spot.box], ink[spot.box], continued, 255)
        markers = [m for m in markers if math.dist(m.at, spot.marker.at) > spot.marker.radius]
        markers.append(spot.marker)
        coloured[spot.box] |= spot.covered
    return markers, coloured


def _paint(walls: Mask, ink: Levels, cells: Mask, level: int) -> None:
    np.putmask(walls, cells, level >= HALF)
    np.putmask(ink, cells, level)


def _woven_floor(weave: Weave, closeup: Closeup, ink: Levels, markers: list[Marker]) -> Floor:
    place, why = closeup.placement, "one passage may or may not run on under another here"
    doubts = tuple(Doubt(place.point(cell), why, weave.corridor * place.cell_length) for cell in weave.unsure)
    return Floor(
        weave.tubes,
        weave.corridor,
        place,
        False,
        weave.bridges,
        weave.outside,
        ink,
        (*markers,),
        doubts,
        reader="ink",
    )
