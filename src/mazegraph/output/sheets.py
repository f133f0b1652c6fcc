"""Several drawings side by side, with axes in picture pixels. Made without pyplot, so no state is shared."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.output import fields, svg, symbols, views, washes
from mazegraph.output.canvas import Canvas
from mazegraph.output.colours import BLACK, BLUE, VERMILION
from mazegraph.output.report import census, verdict
from mazegraph.picture import Picture
from mazegraph.solution import Solution

PANEL_PIXELS = 760
PANEL_INCHES = 5.0
DOTS_PER_INCH = 150
LEFT, RIGHT, ABOVE, BELOW, HEADING, BAR = 0.6, 1.1, 0.4, 0.35, 0.45, 0.15
"""Inches: round a panel, for its axes, colour bar and title; over the sheet; and across a colour bar."""
NARROWEST = 2.8
"""Inches that a panel gets in width and height, however slender its picture, so that its labels fit."""


@dataclass(frozen=True)
class _Panel:
    title: str
    layers: Sequence[str]
    scale: tuple[str, float, float, float] | None = None
    """What the colours measure, its least and most, and the power that spreads it."""


def fronts(solution: Solution, suffix: str) -> bytes:
    """The distance from the start, from the end, their sum, and the band of best routes."""
    canvas, floor = Canvas.of(solution.picture, solution.floor, PANEL_PIXELS), solution.floor
    found, unit = fields.fronts(solution), solution.scale.unit
    base, ends = canvas.backdrop() + washes.veil(canvas, 0.4), views.ends(canvas, solution)
    none = "" if found.band.any() else ": the fronts never meet"
    band = washes.cells(canvas, floor, found.band, VERMILION)
    panels = [
        _shaded("Distance from the start", canvas, floor, found.from_start, unit, base, ends),
        _shaded("Distance from the end", canvas, floor, found.from_end, unit, base, ends),
        _shaded(f"Their sum{none}", canvas, floor, found.total, unit, base, ends),
        _Panel(f"The band of best routes{none}", [base, band, ends]),
    ]
    return _sheet(verdict(solution), canvas, panels, suffix)


def stages(solution: Solution, suffix: str) -> bytes:
    """Each step from the picture to the route."""
    canvas, floor = Canvas.of(solution.picture, solution.floor, PANEL_PIXELS), solution.floor
    picture, ends = canvas.backdrop(), views.ends(canvas, solution)
    plan = washes.walls(canvas, floor, 0.3)
    front, unit = fields.distances(solution, 0), solution.scale.unit
    panels = [
        *_reading(canvas, floor, picture),
        _Panel("Skeleton", [plan, washes.cells(canvas, floor, solution.skeleton.cells, BLUE)]),
        _Panel(f"Graph: {census(solution.network)}", [plan, views.graph(canvas, solution.network)]),
        _shaded("Dead ends filled", canvas, floor, fields.generations(solution), "generation", plan, ends),
        _shaded("Front from the start", canvas, floor, front, unit, plan, ends),
        _Panel(
            "Route" if solution.route else "No route", [picture, *views.layers(canvas, solution, "route")]
        ),
    ]
    return _sheet(verdict(solution), canvas, panels, suffix)


def unsolved(picture: Picture, floor: Floor, candidates: Sequence[Point], suffix: str) -> bytes:
    """The steps that were taken before the ends were needed."""
    canvas = Canvas.of(picture, floor, PANEL_PIXELS)
    backdrop = canvas.backdrop()
    last = _Panel("Possible ends", [backdrop, symbols.candidates(canvas, candidates)])
    return _sheet("The ends were not found", canvas, [*_reading(canvas, floor, backdrop), last], suffix)


def _reading(canvas: Canvas, floor: Floor, backdrop: str) -> Iterator[_Panel]:
    yield _Panel("Picture", [backdrop])
    if floor.chance is not None:
        yield _Panel("How much it looks like wall", [washes.tint(canvas, floor, floor.chance, BLACK)])
    outside = "" if floor.outside is None else ", outside blue"
    yield _Panel(f"As read: floor white{outside}", [washes.walls(canvas, floor, 1)])


def _shaded(
    title: str, canvas: Canvas, floor: Floor, field: fields.Field, unit: str, beneath: str, above: str
) -> _Panel:
    least, most = fields.extremes(field)
    power = washes.GENERATIONS_POWER if unit == "generation" else 1
    layers = [beneath, washes.shaded(canvas, floor, field, power=power), above]
    return _Panel(title, layers, (unit, least, most, power) if least < most else None)


def _sheet(heading: str, canvas: Canvas, panels: Sequence[_Panel], suffix: str) -> bytes:
    width, height = canvas.picture.size
    across, down = (max(PANEL_INCHES * side / max(width, height), NARROWEST) for side in (width, height))
    columns = math.ceil(len(panels) / 2) if len(panels) > 3 else len(panels)
    columns = min(columns, 3) if width > height else columns
    rows = math.ceil(len(panels) / columns)
    pitch = LEFT + across + RIGHT, ABOVE + down + BELOW
    size = columns * pitch[0], rows * pitch[1] + HEADING
    figure = Figure(size, DOTS_PER_INCH)
    figure.suptitle(heading, y=1 - HEADING / 2 / size[1], va="center", fontsize="x-large")

    def place(left: float, bottom: float, inches: float) -> Axes:
        return figure.add_axes((left / size[0], bottom / size[1], inches / size[0], down / size[1]))

    for number, panel in enumerate(panels):
        left, bottom = number % columns * pitch[0] + LEFT, (rows - 1 - number // columns) * pitch[1] + BELOW
        axes = place(left, bottom, across)
        axes.set_title(panel.title, fontsize="medium")
        axes.tick_params(labelsize="small")
        axes.imshow(canvas.pixels(*panel.layers), extent=(-0.5, width - 0.5, height - 0.5, -0.5))
        if panel.scale:
            unit, least, most, power = panel.scale
            colours = ScalarMappable(PowerNorm(power, least, most), "viridis")
            figure.colorbar(colours, place(left + across + BAR / 2, bottom, BAR), label=unit)
    file = io.BytesIO()
    figure.savefig(file, format=suffix[1:], dpi=DOTS_PER_INCH, metadata={"Date": None})
    if suffix == ".png":
        return file.getvalue()
    return _renumbered(file.getvalue()).replace(b"<image", f"{svg.RELIEF}<image".encode())


def _renumbered(drawing: bytes) -> bytes:
    """matplotlib's ids are random unless a global setting is changed; these are the same on every run."""
    ids: dict[bytes, bytes] = {}
    pattern = rb'(?:(?<=id=")|(?<=#))(?:image|[mp])[0-9a-f]{10}\b'
    return re.sub(pattern, lambda match: ids.setdefault(match[0], b"id%d" % len(ids)), drawing)
