"""A first look at a small copy of the picture: where the maze lies, and at what scale."""

from dataclasses import dataclass, replace

import numpy as np

from mazegraph.floor.ink.contrast import ink_of
from mazegraph.floor.ink.cues import Cue
from mazegraph.floor.ink.level import count_pieces
from mazegraph.floor.ink.merit import clarity, steadiness
from mazegraph.floor.outside.footprint import footprint
from mazegraph.floor.outside.shapes import Shapes
from mazegraph.geometry import Mask
from mazegraph.raster.grids import Levels, hull, resized
from mazegraph.raster.widths import gap_widths, typical_width, widths

SIDE = 800
"""Cells along the longer side of the copy."""
FINE_PITCH = 6
"""A stroke and a gap that take fewer cells than this are measured again on a larger copy."""
CLEAR = 0.6
"""A survey less clear than this may be of texture, or of a maze too fine for the copy."""
PROBE = 400
"""Pixels along the side of the patch, at full size, that tells which."""
CLEARER = 1.15
"""How many times clearer a smaller copy must be, to be preferred."""
FAIR_INK = 110
"""Ink from here up is a stroke, until the right level is known."""
COVER = 0.08
"""The share of the picture below which a maze is more likely to be a detail of something else."""
WINDOW = 1 / 12
"""Of the picture's longer side: wider than nearly any stroke."""
MAIN_STROKE = 0.2
"""Strokes with this share of the greatest slenderness give the first widths."""
FRAME = 0.15
"""Of the picture's longer side: how far in a frame may reach. The margin within it is no corridor."""
SPECK = 4
"""A mark shorter than this many stroke widths is no stroke."""


@dataclass(frozen=True, eq=False)
class Survey:
    """Widths are in picture pixels."""

    cue: Cue
    region: Mask
    """The area that the strokes cover, on the small copy."""
    clarity: float
    """From 0 to 1, with the next two as factors."""
    steadiness: float
    cover: float
    zoom: float
    """Cells of that copy to a pixel."""
    stroke: float
    thinnest: float
    thickest: float
    gap: float
    narrow_gap: float
    rough: bool = False
    """It is clear only in a smaller copy, where texture is averaged away."""

    @property
    def pitch(self) -> float:
        """A stroke and a gap together, in cells of the copy."""
        return (self.stroke + self.gap) * self.zoom


def survey(pixels: Levels, cue: Cue, small: Levels) -> Survey:
    """Measure the strokes that `cue` shows on `small`, a reduced copy of `pixels`."""
    zoom = small.shape[1] / pixels.shape[1]
    window = max(WINDOW * max(small.shape[:2]), 9)
    ink = ink_of(cue.tones(small), cue, window, window / 2)
    inked = ink >= FAIR_INK
    shapes = Shapes.of(inked)
    is_main = shapes.slenderness >= max(1, MAIN_STROKE * shapes.slenderness.max())
    unframed = is_main & ~shapes.frame(is_main, FRAME * max(small.shape))
    main = (unframed if unframed.any() else is_main).take(shapes.labels)
    shortest = min(SPECK * typical_width(widths(main), 0.25), window / 2)
    strokes = (is_main | (shapes.boxes[:, 2:4].max(axis=1) >= shortest)).take(shapes.labels)
    region = footprint(strokes, typical_width(gap_widths(~strokes, hull(main))))
    across, between = widths(strokes, region), gap_widths(~strokes, region)
    stroke, gap = typical_width(across), typical_width(between)
    clear = clarity(ink, strokes, region, stroke + gap, count_pieces(inked, region, stroke + gap))
    steady = max(steadiness(across, stroke), steadiness(between, gap))
    cover = min(1, np.count_nonzero(region) / region.size / COVER)
    return Survey(
        cue,
        region,
        clear * steady * cover,
        steady,
        cover,
        zoom,
        stroke=stroke / zoom,
        thinnest=float(across[len(across) // 5]) / zoom,
        thickest=typical_width(across, 0.9) / zoom,
        gap=gap / zoom,
        narrow_gap=typical_width(between, 0.2) / zoom,
    )


class Copies:
    """One picture at several sizes. Texture vanishes in small copies, and fine walls need a large one."""

    def __init__(self, pixels: Levels) -> None:
        self._pixels = pixels
        self._usual = resized(pixels, min(1, SIDE / max(pixels.shape[:2])))

    def first_survey(self, cue: Cue) -> Survey:
        """At the usual size, or as much larger as its strokes need."""
        found = survey(self._pixels, cue, self._usual)
        if found.zoom == 1 or (found.pitch >= FINE_PITCH and found.clarity >= CLEAR):
            return found
        top, left = (max(0, (size - PROBE) // 2) for size in self._pixels.shape[:2])
        middle = np.ascontiguousarray(self._pixels[top : top + PROBE, left : left + PROBE])
        probe = survey(middle, cue, middle)
        zoom = min(1, 1.3 * FINE_PITCH / probe.pitch)
        if probe.clarity >= CLEAR and zoom > 1.1 * found.zoom:
            return survey(self._pixels, cue, resized(self._pixels, zoom))
        return found

    def best_survey(self, first: Survey) -> Survey:
        """The clearest of `first` and the surveys of smaller copies."""
        best = first
        for halvings in (1, 2):
            zoom = SIDE / 2**halvings / max(self._usual.shape[:2])
            if zoom < 0.75 and best.clarity * CLEARER < 1:
                found = survey(self._pixels, first.cue, resized(self._usual, zoom))
                if found.clarity > CLEARER * best.clarity and found.pitch >= FINE_PITCH:
                    best = replace(found, rough=True)
        return best
