"""The filling of the dead ends, or the flooding of the two fronts, as a GIF."""

import io

import numpy as np
from PIL import Image

from mazegraph.floor.model import Floor
from mazegraph.output import fields, views, washes
from mazegraph.output.canvas import Canvas
from mazegraph.raster.rays import values_at
from mazegraph.solution import Solution

LONGEST_SIDE = 800
FRAMES = 48
FIRST_MS, FRAME_MS, LAST_MS = 600, 80, 3000


def animation(solution: Solution, show: str) -> bytes:
    """From the bare picture to the route, by way of the fronts if `show` names them, or else the filling."""
    canvas, floor = Canvas.of(solution.picture, solution.floor, LONGEST_SIDE), solution.floor
    if show == "fronts":
        field = np.fmin(fields.distances(solution, 0), fields.distances(solution, -1))
        wash = washes.shaded(canvas, floor, field)
    else:
        field = fields.generations(solution)
        wash = washes.filled(canvas, floor, field)
    picture, ends = canvas.backdrop(), views.ends(canvas, solution)
    stills = [[picture, ends], [picture, wash, ends], [picture, wash, *views.answer(canvas, solution)]]
    # One palette for all, so that a frame differs from the one before only where the colour has spread.
    strip = Image.fromarray(np.vstack([np.asarray(canvas.pixels(*layers)) for layers in stills]))
    indexed = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    before, after, last = np.split(np.asarray(indexed), 3)

    time = _on_canvas(canvas, floor, field)
    known = time[~np.isnan(time)]
    # Each frame colours as many pixels: in even steps of time, one long dead end would take most of them.
    moments = np.unique(np.quantile(known, np.linspace(0, 1, FRAMES + 1)[1:])).tolist() if known.size else []
    between = (np.where(time <= moment, after, before) for moment in moments)
    frames = [Image.fromarray(frame) for frame in (before, *between, last)]
    for frame in frames:
        frame.putpalette(indexed.getpalette() or [])
    file, pauses = io.BytesIO(), [FIRST_MS, *[FRAME_MS] * len(moments), LAST_MS]
    frames[0].save(file, "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()


def _on_canvas(canvas: Canvas, floor: Floor, field: fields.Field) -> fields.Field:
    """The value of `field` at each pixel shown; where it has none, as on a wall, one from beside it."""
    (width, height), (columns, rows) = canvas.picture.size, canvas.shown
    x, y = (np.arange(columns) + 0.5) * width / columns - 0.5, (np.arange(rows) + 0.5) * height / rows - 0.5
    cells = floor.placement.cells(np.stack(np.meshgrid(x, y), axis=-1))
    time = np.full((rows, columns), np.nan, np.float32)
    for shift in ((0, 0), (0, 1), (1, 0), (1, 1), (0, -1), (-1, 0)):
        time = np.where(np.isnan(time), values_at(field, cells + shift), time)
    return time
