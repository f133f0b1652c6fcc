"""A solution in words, and as JSON."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.doubt import Doubt
from mazegraph.geometry import Points
from mazegraph.graph import Network
from mazegraph.request import Scale
from mazegraph.request.edits import Line
from mazegraph.solution import Solution

DECIMALS = 2
"""Of a pixel. More would only lengthen the file."""


def position(points: ArrayLike, decimals: int = DECIMALS) -> Any:
    """x, y, or an array of them, as plain rounded numbers."""
    return _rounded(points, decimals).tolist()


def _rounded(points: ArrayLike, decimals: int = DECIMALS) -> Points:
    return np.asarray(np.round(np.asarray(points, float), decimals) + 0.0)


def figure(length: float) -> float:
    """A length in any unit, without the noise in its last digits."""
    return float(f"{length:.10g}")


def as_json(solution: Solution) -> dict[str, Any]:
    """What ``--json`` prints. Positions are in pixels, whatever the unit of the length."""
    result = with_arrays(solution)
    if route := result["route"]:
        route.update({name: value.tolist() for name, value in route.items() if isinstance(value, np.ndarray)})
    return result


def with_arrays(solution: Solution) -> dict[str, Any]:
    """The same for `json_text`. A route may have millions of points and cells, so they stay arrays."""
    route, grid = solution.route, solution.grid
    return {
        "status": solution.status,
        "start": position(solution.start),
        "end": position(solution.end),
        "route": route
        and {
            "points": _rounded(route.points),
            "length": figure(route.length),
            "unit": route.unit,
            "under": [int(segment) for segment in route.under],
            "cells": route.cells,
            "moves": route.moves,
            "waypoints": None if route.waypoints is None else position(route.waypoints, 6),
        },
        "grid": grid
        and {
            "kind": grid.kind,
            "columns": grid.columns,
            "rows": grid.rows,
            "corners": position(grid.corners),
        },
        "doubts": [
            {"at": position(doubt.at), "why": doubt.why, "radius": position(doubt.radius)}
            | {name: position(line) for name, line in _answers(doubt).items()}
            for doubt in solution.doubts
        ],
        "checks": {
            name: {"agrees": bool(check.agrees)}
            | {key: np.asarray(n).item() for key, n in check.figures.items()}
            for name, check in solution.checks.items()
        },
        "graph": counts(solution.network),
    }


def _answers(doubt: Doubt) -> dict[str, Line]:
    """The corrections that would settle a doubt, by the name of their flag."""
    return {name: line for name, line in (("wall", doubt.across), ("gap", doubt.through)) if line}


def counts(network: Network) -> dict[str, int]:
    """How many junctions, dead ends and loops a graph has."""
    return {
        "junctions": int(network.junctions),
        "dead_ends": int(network.dead_ends),
        "loops": int(network.loops),
    }


def census(network: Network) -> str:
    """`counts` in words."""
    return ", ".join(
        f"{count:,} {name.replace('_', ' ').removesuffix('s' if count == 1 else '')}"
        for name, count in counts(network).items()
    )


def as_typed(point: ArrayLike) -> str:
    """A position as the flags take it.

    >>> as_typed((11.6, 40))
    '12,40'
    """
    return ",".join(str(round(number)) for number in position(point))


def verdict(solution: Solution) -> str:
    """The result in one line."""
    between = f"from {as_typed(solution.start)} to {as_typed(solution.end)}"
    if solution.route is None:
        return f"No route {between}"
    length = _measured(solution.route.length, solution.route.unit)
    return f"{solution.status.capitalize()}: a route of {length} {between}"


def _measured(length: float, unit: str) -> str:
    return f"{length:,.0f} {unit}" if length >= 1000 else f"{length:.4g} {unit}"


def summary(solution: Solution) -> str:
    """The verdict, the graph's counts, and the doubts numbered as they are drawn."""
    lines = [verdict(solution)]
    for number, doubt in enumerate(solution.doubts, 1):
        lines.append(f"  {number}. at {as_typed(doubt.at)}: {doubt.why}")
        for name, line in _answers(doubt).items():
            lines.append(f"     if it is a {name}, add --{name} {as_typed(line)}")
    if solution.route and solution.doubts:
        first = as_typed(solution.doubts[0].at)
        lines.append(f"  If the reading is right at a circle, add its place, as in --accept {first}")
    return "\n".join([*lines, census(solution.network)])


def graph_json(network: Network, scale: Scale) -> dict[str, Any]:
    """What ``mazegraph graph --json`` prints. The length is that of all edges together."""
    length = figure(network.lengths.sum() * scale.per_pixel)
    sizes = {"nodes": len(network.degrees), "edges": len(network.ends), "length": length, "unit": scale.unit}
    return {"status": "ok", "graph": counts(network) | sizes}


def graph_summary(network: Network, scale: Scale) -> str:
    """The graph's counts and its whole length."""
    return f"{census(network)}; {_measured(network.lengths.sum() * scale.per_pixel, scale.unit)} in all"
