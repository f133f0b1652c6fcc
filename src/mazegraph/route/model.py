"""The way through."""

from dataclasses import dataclass

from mazegraph.geometry import Points


@dataclass(frozen=True, eq=False)
class Route:
    """A polyline from the start to the end."""

    points: Points
    """x, y in picture pixels, shape (n, 2)."""
    length: float
    unit: str = "px"
    """The unit of `length`; the points stay in pixels."""
    under: tuple[int, ...] = ()
    """Each i for which the segment from points[i] to points[i + 1] is a bridge or an underpass."""
    waypoints: Points | None = None
    """On a map with a YAML file: x, y and heading in its frame, in metres and radians, shape (m, 3)."""
