"""Files of data, for other programs to read. Positions are x, y in picture pixels."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from operator import add
from typing import Any

import numpy as np

from mazegraph.geometry import Points
from mazegraph.output.polygons import polygons
from mazegraph.output.report import figure, position
from mazegraph.route.waypoints import waypoints
from mazegraph.solution import Solution


def json_file(content: dict[str, Any]) -> bytes:
    """One object on one line."""
    return f"{json.dumps(content, separators=(',', ':'))}\n".encode()


def csv_file(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    """A table under its header."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows([header, *rows])
    return file.getvalue().encode()


def feature(shape: str, coordinates: Any, **properties: Any) -> dict[str, Any]:
    """One item of a GeoJSON file."""
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": shape, "coordinates": coordinates},
    }


def line(points: Points, **properties: Any) -> dict[str, Any]:
    """A GeoJSON line, which has two points even if it has no length."""
    return feature("LineString", position(points) * (2 if len(points) == 1 else 1), **properties)


def geojson_file(features: Iterable[dict[str, Any]]) -> bytes:
    """A collection of features."""
    return json_file({"type": "FeatureCollection", "features": list(features)})


def floor_and_route(solution: Solution) -> bytes:
    """GeoJSON: a polygon for each piece of the floor, a line for each bridge, and the route."""
    floor, route = solution.floor, solution.route
    features = [
        feature("Polygon", [position(ring, 4) for ring in rings], kind="floor")
        for rings in polygons(floor.mask, floor.placement)
    ]
    features += [line(floor.placement.points(bridge), kind="bridge") for bridge in floor.bridges]
    if route is not None:
        length = figure(route.length)
        features.append(
            line(route.points, kind="route", status=solution.status, length=length, unit=route.unit)
        )
    return geojson_file(features)


def waypoint_table(solution: Solution) -> bytes:
    """CSV: a few points joined by straight lines that keep to the floor; with a scale, in its unit too."""
    route, scale = solution.route, solution.scale
    rows = (
        []
        if route is None
        else position(waypoints(solution.floor, route, solution.stops, (solution.start, solution.end)), 4)
    )
    if solution.picture.occupancy:
        poses = [] if route is None or route.waypoints is None else position(route.waypoints, 6)
        return csv_file(["x", "y", "x_m", "y_m", "heading"], map(add, rows, poses))
    if not scale.is_real:
        return csv_file(["x", "y"], rows)
    real = solution.floor.placement.on_plane(np.reshape(rows, (-1, 2))) * scale.per_pixel
    scaled = ([*row, figure(x), figure(y)] for row, (x, y) in zip(rows, real.tolist(), strict=True))
    return csv_file(["x", "y", f"x_{scale.unit}", f"y_{scale.unit}"], scaled)
