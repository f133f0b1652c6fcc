"""The vector layers: lines and badges, each cased in white or black so that it shows on any background."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from mazegraph.floor.model import Doubt
from mazegraph.geometry import Point, Points
from mazegraph.graph import Network
from mazegraph.grid import Grid
from mazegraph.output import svg
from mazegraph.output.canvas import Canvas
from mazegraph.output.colours import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, SKY, VERMILION, WHITE, YELLOW
from mazegraph.request import Edits
from mazegraph.route.model import Route


class Size(NamedTuple):
    """It follows the corridors, within bounds that are given in dots of the canvas."""

    corridors: float
    least: float
    most: float

    def on(self, canvas: Canvas) -> float:
        return min(max(self.corridors * canvas.corridor, self.least * canvas.dot), self.most * canvas.dot)


LINE, BADGE = Size(corridors=0.35, least=3.2, most=10), Size(corridors=0.45, least=14, most=22)
EDGE_SHARE, WIDEST_EDGE = 0.16, 4
"""A part of the space between neighbouring edges, and the most in dots."""
MOST_SHIFTS = 8
"""How many of its own widths a number may move to be seen."""
GLOW = 0.55
CASING = 1.7
"""The width of a line's casing, in widths of the line."""
FINE_LINE = 0.6
"""No route is wider than this part of a corridor, or it would hide which corridor it takes."""


def cased(shapes: str, colour: str, width: float, casing: str = WHITE, **style: str) -> str:
    """The outlines of `shapes` with a rim of another colour."""
    return svg.stroked(shapes, casing, width * CASING, **style) + svg.stroked(shapes, colour, width, **style)


def _dashed(shapes: str, colour: str, width: float) -> str:
    return cased(shapes, colour, width, stroke_dasharray=f"{width:.4g}", stroke_linecap="butt")


def route(canvas: Canvas, way: Route | None, colour: str = VERMILION) -> str:
    """The route, dashed where it takes a bridge or an underpass."""
    if way is None:
        return ""
    open_air = "".join(map(svg.polyline, open_stretches(way)))
    covered = "".join(svg.polyline(way.points[at : at + 2]) for at in way.under)
    if (fine := fine_route(canvas, way)) is None:
        width = LINE.on(canvas)
        return svg.layer("route", _dashed(covered, colour, width), cased(open_air, colour, width))
    glow = svg.stroked(svg.polyline(fine.glow), YELLOW, fine.glow_width, opacity=GLOW)
    return svg.layer(
        "route", glow, _dashed(covered, colour, fine.width), svg.stroked(open_air, colour, fine.width)
    )


def alternatives(canvas: Canvas, ways: Sequence[Route]) -> str:
    """Further routes, each in its own colour and beneath the shorter ones, so it shows where it differs."""
    width = min(LINE.on(canvas), FINE_LINE * canvas.corridor)
    lines = [
        cased(svg.polyline(way.points), colour, width)
        for way, colour in zip(ways, cycle((BLUE, PINK, GREEN, SKY, YELLOW, BLACK, ORANGE)), strict=False)
    ]
    return svg.layer("alternatives", *lines[::-1])


class FineRoute(NamedTuple):
    """Where corridors are finer than a screen shows: a glow to find it by, and a line to zoom in on."""

    glow: Points
    glow_width: float
    width: float


def fine_route(canvas: Canvas, way: Route) -> FineRoute | None:
    if (width := LINE.on(canvas)) <= FINE_LINE * canvas.corridor:
        return None
    return FineRoute(_coarse(way.points, canvas.dot), 2.5 * width, FINE_LINE * canvas.corridor)


def open_stretches(way: Route) -> list[Points]:
    """The parts of a route between its bridges and underpasses."""
    return np.split(way.points, [at + 1 for at in sorted(way.under)])


def grid(canvas: Canvas, cells: Grid | None) -> str:
    """The lines between the cells, unless they would be too close to tell apart."""
    if cells is None or canvas.corridor < 3 * canvas.dot:
        return ""
    rows, columns = (
        np.arange(0, size, 2) if cells.kind == "walls" else np.arange(size + 1) - 0.5
        for size in cells.lattice.shape
    )
    knots = cells.layout.points(np.stack(np.meshgrid(rows, columns, indexing="ij"), axis=-1))
    lines = "".join(map(svg.polyline, (*knots, *knots.swapaxes(0, 1))))
    return svg.layer("grid", svg.stroked(lines, GREEN, canvas.dot, opacity=0.8))


def _coarse(points: Points, step: float) -> Points:
    """`points` without those in the same square of side `step` as the one before."""
    squares = np.floor(points * (1 / step)).astype(np.int32).view(np.int64)[:, 0]
    moved = np.append(True, squares[1:] != squares[:-1])
    return np.vstack([points[moved], points[-1:]])


def graph(canvas: Canvas, network: Network) -> str:
    """Edges as lines, junctions as discs and endpoints as squares."""
    floor, degrees = network.skeleton.floor, network.degrees
    spacing = np.prod(floor.mask.shape[-2:]) / max(len(network.lines.path), 1) * min(floor.placement.pitch)
    width = min(EDGE_SHARE * spacing, WIDEST_EDGE * canvas.dot)
    junctions, tips = (svg.dots(network.positions[kind, :2]) for kind in (degrees > 2, degrees < 2))
    return svg.layer(
        "graph",
        svg.layer("edges", svg.stroked(svg.paths(network.points[:, :2], network.offsets), BLUE, width)),
        svg.layer("junctions", svg.stroked(junctions, BLACK, 3.2 * width)),
        svg.layer("endpoints", svg.stroked(tips, ORANGE, 2.6 * width, stroke_linecap="square")),
    )


def _badge(
    canvas: Canvas, at: Point, label: str, colour: str, *, square: bool = False, ink: str = WHITE
) -> str:
    """A lettered disc or square, moved in from the picture's edge as far as shows all of it."""
    radius = BADGE.on(canvas)
    rim = radius / 6
    x, y = np.clip(at, radius + rim - 0.5, np.subtract(canvas.picture.size, radius + rim + 0.5)).tolist()
    shape = svg.element(
        "rect",
        x=-10,
        y=-10,
        width=20,
        height=20,
        rx=2 if square else 10,
        fill=colour,
        stroke=ink,
        stroke_width=2,
    )
    size = 14 if len(label) == 1 else 21 / len(label)
    text = svg.element("text", label, y=0.36 * size, font_size=size, fill=ink)
    # Drawn at one size and scaled, because viewers round very small fonts.
    place = f"translate({x:.2f} {y:.2f}) scale({radius / 10:.4g})"
    return svg.element("g", shape, text, transform=place, text_anchor="middle", font_weight="bold")


def ends(
    canvas: Canvas, start: Point, end: Point, via: Sequence[Point] = (), others: Sequence[Point] = ()
) -> str:
    """A round S, a square E, a number on each checkpoint, and a grey E on each end that is not taken."""
    checkpoints = (_badge(canvas, at, str(number), BLUE) for number, at in enumerate(via, 1))
    both = _badge(canvas, start, "S", GREEN), _badge(canvas, end, "E", BLUE, square=True)
    unused = (_badge(canvas, at, "E", GREY, square=True) for at in others)
    return svg.layer("checkpoints", *checkpoints) + svg.layer("ends", *unused, *both)


def candidates(canvas: Canvas, points: Sequence[Point]) -> str:
    """The places that may be ends, numbered from 1. A number that would hide another moves in on a line."""
    apart, centre = 2.2 * BADGE.on(canvas), np.divide(canvas.picture.size, 2)
    placed, leaders = np.empty((len(points), 2)), []
    for number, at in enumerate(points):
        inwards = (centre - at) / (np.hypot(*(centre - at)) or 1)
        for place in at + inwards * apart * np.arange(MOST_SHIFTS + 1)[:, None]:
            if (np.hypot(*(placed[:number] - place).T) >= apart).all():
                break
        placed[number] = place
        leaders.append(svg.polyline([at, place]))
    badges = (_badge(canvas, (x, y), str(number), BLUE) for number, (x, y) in enumerate(placed, 1))
    return svg.layer("candidates", cased("".join(leaders), BLUE, 2 * canvas.dot), *badges)


def doubts(canvas: Canvas, spots: Sequence[Doubt]) -> str:
    """A numbered ring round each doubt, which gives its reason under the pointer."""
    rings = []
    for number, doubt in enumerate(spots, 1):
        (x, y), badge = doubt.at, BADGE.on(canvas)
        radius = max(doubt.radius, 2 * badge)
        ring = cased(svg.element("circle", cx=x, cy=y, r=radius), YELLOW, 5 * canvas.dot, BLACK)
        inwards = np.where(np.less(doubt.at, np.divide(canvas.picture.size, 2)), 1, -1)
        beside = doubt.at + inwards * (radius + badge) / np.sqrt(2)
        label = _badge(canvas, tuple(beside), str(number), YELLOW, ink=BLACK)
        rings.append(svg.element("g", svg.title(doubt.why), ring, label))
    return svg.layer("doubts", *rings)


def corrections(canvas: Canvas, edits: Edits) -> str:
    """The user's walls as solid lines, gaps as dotted ones and bridges as dashed ones."""
    walls, gaps, bridges = (
        "".join(svg.polyline(np.reshape(line, (2, 2))) for line in lines)
        for lines in (edits.walls, edits.gaps, edits.bridges)
    )
    width = LINE.on(canvas)
    return svg.layer(
        "corrections",
        cased(walls, PINK, width, BLACK),
        cased(gaps, GREEN, 1.5 * width, stroke_dasharray=f"0 {3 * width:.4g}"),
        _dashed(bridges, SKY, 1.5 * width),
    )
