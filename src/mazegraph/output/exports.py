"""Files of data, for other programs to read. Positions are x, y in picture pixels."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from mazegraph.geometry import Points
from mazegraph.output.polygons import polygons
from mazegraph.output.report import figure, poses, position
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
    header = ["x", "y", f"x_{scale.unit}", f"y_{scale.unit}", "heading"]
    columns = 5 if solution.picture.occupancy else 4 if scale.is_real else 2
    rows = [] if route is None else position(route.corners, 4)
    if route and route.waypoints is not None:
        rows = [[*row, *pose][:columns] for row, pose in zip(rows, poses(route.waypoints), strict=True)]
    return csv_file(header[:columns], rows)
