"""From a format and a view to bytes, and from those to a file. Each format loads only what it needs."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from mazegraph.files import write_whole
from mazegraph.floor.model import Floor
from mazegraph.geometry import Point
from mazegraph.graph import Network
from mazegraph.output import exports, svg, views, washes
from mazegraph.output.animation import animation
from mazegraph.output.canvas import LONGEST_SHOWN, Canvas
from mazegraph.output.flat import flattened
from mazegraph.output.formats import (
    DRAWINGS,
    GRAPH_FORMATS,
    SOLUTION_FORMATS,
    check_target,
    checked_format,
    suffix_of,
    unsolved_formats,
)
from mazegraph.output.json_text import json_text
from mazegraph.output.large import large_png
from mazegraph.output.report import census, verdict, with_arrays
from mazegraph.output.text import as_text, filled_text
from mazegraph.picture import Picture
from mazegraph.request import Scale
from mazegraph.solution import Solution

progress = logging.getLogger("mazegraph.progress").debug


def save(solution: Solution, path: str | PathLike[str], **how: Any) -> None:
    """Write what `render` gives for the extension of `path`, whole or not at all, never over the input."""
    check_target(path, solution.picture.files)
    write_whole(path, render(solution, suffix_of(path), **how))


def render(
    solution: Solution,
    suffix: str,
    *,
    show: str = "route",
    flat: bool = False,
    line_colour: str | None = None,
    line_width: str | float | None = None,
) -> bytes:
    """The content of a .svg, .png, .pdf, .gif, .txt, .json, .csv, .geojson, .graphml or .gexf file.

    `show` chooses what is drawn: route, walls, graph, filled, front, fronts or stages. The last two are
    sheets of several drawings. `flat` draws on the straightened picture;
    files of data keep the original positions. `line_colour` and `line_width` are for a PDF.

    >>> import mazegraph, numpy as np
    >>> solution = mazegraph.solve(np.ones((1, 9), bool), start=(0, 0), end=(8, 0))
    >>> render(solution, ".csv").split()
    [b'x,y', b'0.0,0.0', b'8.0,0.0']
    """
    progress(f"making the {suffix} file")
    suffix = checked_format(suffix, SOLUTION_FORMATS, show)
    if flat and suffix in (*DRAWINGS, ".pdf", ".gif"):
        solution = flattened(solution)
    match suffix:
        case ".json":
            return f"{json_text(with_arrays(solution))}\n".encode()
        case ".csv":
            return exports.waypoint_table(solution)
        case ".geojson":
            return exports.floor_and_route(solution)
        case ".txt":
            return as_text(solution, show=show).encode()
        case ".pdf":
            from mazegraph.output.pdf import Style, as_pdf

            return as_pdf(solution, Style.parse(line_colour, line_width))
        case ".gif":
            return animation(solution, show)
        case ".graphml" | ".gexf":
            return render_graph(solution.picture, solution.network, suffix, scale=solution.scale)
    if show in ("fronts", "stages"):
        from mazegraph.output import sheets

        return (sheets.fronts if show == "fronts" else sheets.stages)(solution, suffix)
    canvas = Canvas.of(solution.picture, solution.floor, raster_side(suffix))
    if (suffix, show) == (".png", "route") and (painted := large_png(canvas, solution)):
        return painted
    return drawing(canvas, verdict(solution), views.layers(canvas, solution, show))


def render_unsolved(
    picture: Picture, floor: Floor, candidates: Sequence[Point], suffix: str, *, show: str = "route"
) -> bytes:
    """The content of a .svg or .png file of a maze whose ends were not found, with the likely ones numbered.

    The automaton needs no ends, so ``show="filled"`` may be written as .txt too.
    """
    suffix = checked_format(suffix, unsolved_formats(show), show)
    if suffix == ".txt":
        return filled_text(picture, floor).encode()
    if show == "stages":
        from mazegraph.output import sheets

        return sheets.unsolved(picture, floor, candidates, suffix)
    canvas = Canvas.of(picture, floor, raster_side(suffix))
    return drawing(canvas, "The ends were not found", views.unsolved(canvas, floor, candidates, show))


def render_graph(
    picture: Picture, network: Network, suffix: str, *, scale: Scale | None = None, image: Any = None
) -> bytes:
    """The content of a .svg, .png, .json, .csv, .geojson, .graphml or .gexf file of the graph alone."""
    suffix = checked_format(suffix, GRAPH_FORMATS)
    progress(f"making the {suffix} file")
    if suffix not in DRAWINGS:
        from mazegraph.output.graphs import graph_file

        scale = scale or Scale()
        return graph_file(network.to_networkx(scale.per_pixel, scale.unit, image), suffix)
    floor = network.skeleton.floor
    area, length = (int(np.count_nonzero(cells)) or 1 for cells in (floor.mask, network.skeleton.cells))
    corridor = (area / length) ** (1 / (floor.mask.ndim - 1))
    canvas = Canvas.of(picture, replace(floor, corridor=corridor), raster_side(suffix))
    return drawing(canvas, census(network), [washes.veil(canvas), views.graph(canvas, network)])


def raster_side(suffix: str) -> int | None:
    return LONGEST_SHOWN if suffix == ".png" else None


def drawing(canvas: Canvas, title: str, layers: Sequence[str]) -> bytes:
    document = canvas.document(svg.title(title), canvas.backdrop(), *layers)
    return svg.as_png(document) if canvas.raster else document.encode()
