"""The raster layers: the floor's cells, coloured and laid over the picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask, Placement
from mazegraph.output import svg
from mazegraph.output.canvas import Canvas, blocks, reduced
from mazegraph.output.colours import BLACK, BLUE, ORANGE, PINK, SKY, WHITE
from mazegraph.output.fields import Field, extremes, reached
from mazegraph.raster.grids import pooled

Rgba = tuple[int, ...]

GENERATIONS_POWER = 0.5
"""Most dead ends are short, so an even scale would give nearly all of them one colour."""
SHADES = 255
"""A palette holds these and one entry for cells that are left clear."""


def _indexed(canvas: Canvas, pixels: Image.Image, placement: Placement, colours: Sequence[Rgba]) -> str:
    pixels.putpalette(np.array(colours, np.uint8).tobytes(), "RGBA")
    return canvas.image(pixels, placement)


def _rgba(colour: str, opacity: float) -> Rgba:
    return *ImageColor.getrgb(colour), round(255 * opacity)


def _classes(canvas: Canvas, floor: Floor, index: NDArray[np.uint8], colours: Sequence[Rgba]) -> str:
    """A cell whose index is i takes the ith colour, counting from 1; 0 is clear."""
    step = canvas.step(min(floor.placement.pitch))
    pixels = Image.fromarray(pooled(index, step) if step > 1 else index)  # A mean would be another class.
    return _indexed(canvas, pixels, blocks(floor.placement, step, step), [(0, 0, 0, 0), *colours])


def cells(canvas: Canvas, floor: Floor, mask: Mask, colour: str, opacity: float = 1) -> str:
    """The cells of `mask` in one colour."""
    return _classes(canvas, floor, mask.view(np.uint8), [_rgba(colour, opacity)])


def tint(canvas: Canvas, floor: Floor, levels: NDArray[np.generic], colour: str, opacity: float = 1) -> str:
    """One colour, as strong as `levels`: 0 to 255, or a mask."""
    pixels, placement = reduced(levels, floor.placement, canvas.step(min(floor.placement.pitch)))
    return _indexed(canvas, pixels, placement, [_rgba(colour, opacity * level / 255) for level in range(256)])


def veil(canvas: Canvas, opacity: float = 0.55) -> str:
    """White over the whole picture, so that what is drawn next stands out."""
    width, height = canvas.picture.size
    sheet = svg.element("rect", x=-0.5, y=-0.5, width=width, height=height, fill=WHITE, opacity=opacity)
    return svg.layer("veil", sheet)


def walls(canvas: Canvas, floor: Floor, opacity: float = 0.75) -> str:
    """The picture as it was read: walls black, floor clear, and the ground outside the maze blue."""
    if floor.outside is None:
        return svg.layer("walls", tint(canvas, floor, ~floor.mask, BLACK, opacity))
    outside = tint(canvas, floor, floor.outside & ~floor.mask, SKY, 0.5)
    return svg.layer("walls", outside, tint(canvas, floor, ~floor.ground, BLACK, opacity))


def reach(canvas: Canvas, floor: Floor, stops: Sequence[Cell]) -> str:
    """What can be walked to from the start (orange), from the end (blue), and from checkpoints alone."""
    index = np.zeros(floor.mask.shape, np.uint8)
    for shade, stop in [(1, stops[0]), (2, stops[-1]), *((3, stop) for stop in stops[1:-1])]:
        if not index[stop]:
            index[reached(floor, stop)] = shade
    colours = [_rgba(colour, 0.55) for colour in (ORANGE, BLUE, PINK)]
    return svg.layer("reach", _classes(canvas, floor, index, colours))


def shaded(canvas: Canvas, floor: Floor, field: Field, *, power: float = 1) -> str:
    """`field` in viridis, purple at its least and yellow at its most. A `power` under 1 spreads the low."""
    least, most = extremes(field)
    shades = field - least
    shades /= most - least or 1
    shades **= power
    shades *= SHADES - 1
    shades += 1
    index = np.fmax(shades, 0, out=shades).astype(np.uint8)
    ramp = cv2.applyColorMap(np.arange(SHADES, dtype=np.uint8), cv2.COLORMAP_VIRIDIS).reshape(-1, 3)
    return _classes(canvas, floor, index, [(int(r), int(g), int(b), 255) for b, g, r in ramp])


def filled(canvas: Canvas, floor: Floor, generations: Field) -> str:
    """The dead ends, from purple for those filled first to yellow for the last."""
    return svg.layer("filled", shaded(canvas, floor, generations, power=GENERATIONS_POWER))
