"""A solution in words, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.ends.anchors import titled
from mazegraph.floor.model import Doubt
from mazegraph.geometry import Points
from mazegraph.graph import Network
from mazegraph.request import Scale
from mazegraph.request.edits import Line
from mazegraph.route.journey import Journey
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
        and route_json(route)
        | {
            "narrowest": {"at": position(route.narrowest.at), "width": figure(route.narrowest.width)},
            "order": route.order,
            "order_is_exact": route.order_is_exact,
        },
        "unique": solution.unique,
        "alternatives": [
            {"points": position(other.points), "length": figure(other.length)}
            for other in solution.alternatives
        ],
        "blocked_leg": solution.blocked_leg and list(solution.blocked_leg),
        "grid": grid
        and {
            "kind": grid.kind,
            "columns": grid.columns,
            "rows": grid.rows,
            "corners": position(grid.corners),
        },
        "doubts": list(map(doubt_json, solution.doubts)),
        "checks": {
            name: {"agrees": bool(check.agrees)}
            | {key: np.asarray(n).item() for key, n in check.figures.items()}
            for name, check in solution.checks.items()
        },
        "graph": counts(solution.network),
    }


def route_json(route: Journey) -> dict[str, Any]:
    """What a robot needs of a route."""
    return {
        "points": _rounded(route.points),
        "length": figure(route.length),
        "unit": route.unit,
        "under": [int(segment) for segment in route.under],
        "cells": route.cells,
        "moves": route.moves,
        "waypoints": None if route.waypoints is None else poses(route.waypoints),
        "commands": route.commands,
    }


def poses(waypoints: Points) -> list[list[float]]:
    return [[figure(number) for number in pose] for pose in position(waypoints, 12)]


def doubt_json(doubt: Doubt) -> dict[str, Any]:
    answers = {name: position(line) for name, line in _answers(doubt).items()}
    return {"at": position(doubt.at), "why": doubt.why, "radius": position(doubt.radius)} | answers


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
        leg = solution.blocked_leg and ": none leads from {} to {}".format(*map(titled, solution.blocked_leg))
        return f"No route {between}{leg or ''}"
    length = measured(solution.route.length, solution.route.unit)
    return f"{solution.status.capitalize()}: a route of {length} {between}"


def measured(length: float, unit: str) -> str:
    return f"{length:,.0f} {unit}" if length >= 1000 else f"{length:.4g} {unit}"


def summary(solution: Solution) -> str:
    """The verdict, the graph's counts, and the doubts numbered as they are drawn."""
    lines, route = [verdict(solution)], solution.route
    if route and route.order:
        how = "the best order" if route.order_is_exact else "a good order, though perhaps not the best"
        lines.append(f"  Checkpoints in {how}: {', '.join(str(i + 1) for i in route.order)}")
    for number, other in enumerate(solution.alternatives, 2):
        lines.append(f"  Route {number}: {measured(other.length, other.unit)}")
    lines += doubts_in_words(solution.doubts)
    if solution.route and solution.doubts:
        first = as_typed(solution.doubts[0].at)
        lines.append(f"  If the reading is right at a circle, add its place, as in --accept {first}")
    return "\n".join([*lines, census(solution.network)])


def doubts_in_words(doubts: Sequence[Doubt]) -> Iterator[str]:
    for number, doubt in enumerate(doubts, 1):
        yield f"  {number}. at {as_typed(doubt.at)}: {doubt.why}"
        for name, line in _answers(doubt).items():
            yield f"     if it is a {name}, add --{name} {as_typed(line)}"


def graph_json(network: Network, scale: Scale) -> dict[str, Any]:
    """What ``mazegraph graph --json`` prints. The length is that of all edges together."""
    length = figure(network.lengths.sum() * scale.per_pixel)
    sizes = {"nodes": len(network.degrees), "edges": len(network.ends), "length": length, "unit": scale.unit}
    return {"status": "ok", "graph": counts(network) | sizes}


def graph_summary(network: Network, scale: Scale) -> str:
    """The graph's counts and its whole length."""
    return f"{census(network)}; {measured(network.lengths.sum() * scale.per_pixel, scale.unit)} in all"
