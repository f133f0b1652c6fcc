"""A marked attempt in words, as JSON and as a drawing."""

from dataclasses import replace
from os import PathLike
from typing import Any

from mazegraph.files import write_whole
from mazegraph.floor.model import Doubt
from mazegraph.judging.model import Verdict
from mazegraph.output import exports, symbols, views
from mazegraph.output.canvas import Canvas
from mazegraph.output.colours import BLUE, GREEN, VERMILION
from mazegraph.output.flat import flattened
from mazegraph.output.formats import VERDICT_FORMATS, check_target, checked_format, suffix_of
from mazegraph.output.report import as_json, as_typed, position
from mazegraph.output.write import drawing, raster_side
from mazegraph.route.model import Route


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    """The solution's object, with the attempt's status."""
    fault = verdict.fault
    return as_json(verdict.solution) | {
        "status": verdict.status,
        "shortest": bool(verdict.shortest),
        "fault": fault
        and {"at": position(fault.at), "why": fault.why} | ({"step": fault.step} if fault.step else {}),
    }


def in_words(verdict: Verdict) -> str:
    if verdict.fault:
        words = f"wrong at {as_typed(verdict.fault.at)}: {verdict.fault.why}"
    elif verdict.finished and verdict.solution.route is None:
        words = "right: there is no route"
    elif verdict.finished:
        words = f"right, {'and' if verdict.shortest else 'but not'} a shortest route"
    else:
        words = f"unfinished: it stops at {as_typed(verdict.points[-1])}"
    if verdict.status == "uncertain":
        return f"Uncertain, since the maze may have been misread. It seems {words}"
    return words[0].upper() + words[1:]


def render(verdict: Verdict, suffix: str, *, flat: bool = False) -> bytes:
    """The attempt as far as it holds, with a circle at its fault. The answer is not given away."""
    if (suffix := checked_format(suffix, VERDICT_FORMATS)) == ".json":
        return exports.json_file(verdict_json(verdict))
    floor, fault = verdict.solution.floor, verdict.fault
    circles = [Doubt(fault.at, fault.why, 0.7 * floor.width)] if fault else []
    circles += verdict.solution.doubts if verdict.status == "uncertain" else ()
    shown = replace(verdict.solution, alternatives=(Route(verdict.points, 0),), doubts=tuple(circles))
    shown = flattened(shown) if flat else shown
    canvas = Canvas.of(shown.picture, shown.floor, raster_side(suffix))
    colour = {"right": GREEN, "wrong": VERMILION}.get(verdict.status, BLUE)
    layers = [
        symbols.route(canvas, shown.alternatives[0], colour),
        views.ends(canvas, shown),
        symbols.doubts(canvas, shown.doubts),
    ]
    return drawing(canvas, in_words(verdict), layers)


def save(verdict: Verdict, path: str | PathLike[str]) -> None:
    check_target(path, verdict.solution.picture.files)
    write_whole(path, render(verdict, suffix_of(path)))
