"""What each view lays over the picture."""

from collections.abc import Sequence

from mazegraph.errors import MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.graph import Network
from mazegraph.output import fields, svg, symbols, washes
from mazegraph.output.canvas import Canvas
from mazegraph.output.colours import BLUE
from mazegraph.output.report import verdict
from mazegraph.solution import Solution

MOST_TRACED = 1_000_000
"""Cells along the edges of a graph. A viewer takes many seconds to draw more as lines."""


def overlay(solution: Solution, *, show: str = "route", picture: bool = True) -> str:
    """A self-contained SVG of the view `show`: route, walls, graph, filled or front.

    Its units are the picture's pixels. With ``picture=False`` it is transparent, to be laid over the picture.

    >>> import mazegraph, numpy as np
    >>> solution = mazegraph.solve(np.ones((1, 9), bool), start=(0, 0), end=(8, 0))
    >>> '<g id="route"' in overlay(solution)
    True
    """
    canvas = Canvas.of(solution.picture, solution.floor)
    backdrop = canvas.backdrop() if picture else ""
    return canvas.document(svg.title(verdict(solution)), backdrop, *layers(canvas, solution, show))


def layers(canvas: Canvas, solution: Solution, show: str) -> list[str]:
    """The layers of a view, from the bottom up."""
    floor, above = solution.floor, ""
    match show:
        # If the floor joins the ends, what blocks the way is no wall, and two colours would mislead.
        case "route" if solution.route or all(
            map(fields.reached(floor, solution.stops[0]).item, solution.stops)
        ):
            beneath = ""
        case "route":
            beneath = washes.veil(canvas, 0.35) + washes.reach(canvas, floor, solution.stops)
        case "walls":
            beneath = washes.veil(canvas) + washes.walls(canvas, floor) + symbols.grid(canvas, solution.grid)
        case "graph":
            beneath, above = washes.veil(canvas), graph(canvas, solution.network)
        case "filled":
            beneath = washes.filled(canvas, floor, fields.generations(solution))
        case "front" | "fronts":
            beneath = svg.layer("fronts", washes.shaded(canvas, floor, fields.front(solution)))
        case _:
            raise MazeError(f"{show!r} is no overlay; choose from route, walls, graph, filled, front")
    return [beneath, *answer(canvas, solution, above)]


def graph(canvas: Canvas, network: Network) -> str:
    """The graph as lines or, where those would be too many, as the cells of its skeleton."""
    if len(network.lines.path) <= MOST_TRACED or network.skeleton.cells.ndim > 2:
        return symbols.graph(canvas, network)
    skeleton = network.skeleton
    return svg.layer("graph", washes.tint(canvas, skeleton.floor, skeleton.cells, BLUE, 0.6))


def answer(canvas: Canvas, solution: Solution, above_route: str = "") -> list[str]:
    """The layers that every view ends with."""
    return [
        symbols.corrections(canvas, solution.edits),
        symbols.alternatives(canvas, solution.alternatives),
        symbols.route(canvas, solution.route),
        above_route,
        ends(canvas, solution),
        symbols.doubts(canvas, solution.doubts),
    ]


def ends(canvas: Canvas, solution: Solution) -> str:
    """The badges of the two ends and the checkpoints."""
    via = [solution.floor.placement.point(stop) for stop in solution.stops[1:-1]]
    others = [goal.point for goal in solution.goals if goal.point != solution.end]
    order = solution.route.order if solution.route else None
    numbered = [at for _, at in sorted(zip(order, via, strict=True))] if order else via
    return symbols.ends(canvas, solution.start, solution.end, numbered, others)


def unsolved(canvas: Canvas, floor: Floor, candidates: Sequence[Point], show: str) -> list[str]:
    """The layers for a maze whose ends were not found."""
    beneath = [washes.veil(canvas), washes.walls(canvas, floor)] if show == "walls" else []
    return [*beneath, symbols.candidates(canvas, candidates)]
