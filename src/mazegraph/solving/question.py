"""What is asked of a picture, checked, and with its places in pixels."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from mazegraph.errors import MazeError
from mazegraph.geometry import Point
from mazegraph.limits import MAX_ENDS, MAX_ROUTES, MAX_UNORDERED
from mazegraph.picture import Picture
from mazegraph.picture.model import scale_of
from mazegraph.request import Edits, Scale
from mazegraph.request.points import Metres, Percent, Place, parse_heading, parse_place

Method = Literal["graph", "fronts", "automaton"]
Tracer = Literal["own", "sknw"]


@dataclass(frozen=True)
class Question:
    """A place is a position, or a name that the floor will give a position to."""

    edits: Edits
    start: Place | None
    via: tuple[Place, ...]
    goals: tuple[Place, ...]
    """The ends that would do. With none, one is to be found."""
    scale: Scale
    method: Method
    tracer: Tracer
    heading: float | None
    """In degrees, clockwise from the right."""
    any_order: bool
    routes: int

    @classmethod
    def of(
        cls,
        picture: Picture,
        edits: Edits,
        *,
        scale: str | Scale | None = None,
        method: Method = "graph",
        tracer: Tracer = "own",
        heading: str | float | None = None,
        any_order: bool = False,
        routes: int = 1,
    ) -> "Question":
        units = scale_of(picture, scale, edits.ruler)
        if units.is_real and (edits.size or edits.corners):
            advice = "with --corners or --size, give no other scale"
            raise MazeError("a slanted view has no one scale", advice, needs="one scale")
        if method not in get_args(Method):
            raise MazeError(f"there is no method {method!r}: choose from {', '.join(get_args(Method))}")
        if not (isinstance(routes, Integral) and 1 <= routes <= MAX_ROUTES):
            raise MazeError(f"the number of routes must be from 1 to {MAX_ROUTES}, not {routes!r}")
        if routes > 1 and edits.via:
            raise MazeError("other routes are found between two ends only: give no checkpoints")
        if any_order and len(edits.via) > MAX_UNORDERED:
            raise MazeError(f"there are too many checkpoints to put in order: the limit is {MAX_UNORDERED}")
        if len(edits.ends) > MAX_ENDS:
            raise MazeError(f"there are too many ends: the limit is {MAX_ENDS}")
        return cls(
            edits,
            edits.start and _on_picture(picture, edits.start),
            tuple(_on_picture(picture, place) for place in edits.via),
            tuple(_on_picture(picture, place) for place in (edits.end, *edits.ends) if place),
            units,
            method,
            tracer,
            None if heading is None else parse_heading(heading),
            any_order,
            routes,
        )


def _on_picture(picture: Picture, place: Place) -> Place:
    parsed = parse_place(place)
    if isinstance(parsed, Percent):
        return parsed.of(picture.size)
    if isinstance(parsed, Metres):
        return _on_map(picture, parsed)
    if isinstance(parsed, tuple):
        (x, y), (width, height) = parsed, picture.size
        if not (-0.5 <= x <= width and -0.5 <= y <= height):
            raise MazeError(f"{x:g},{y:g} is off the picture, which is {width} x {height}")
    return parsed


def _on_map(picture: Picture, place: Metres) -> Point:
    if picture.occupancy is None:
        raise MazeError(f"{place} is in a map's frame: open the map's YAML file, or give X,Y in pixels")
    frame, (width, height) = picture.occupancy.frame, picture.size
    x, y = frame.pixel((place.x, place.y))
    if not (-0.5 <= x < width - 0.5 and -0.5 <= y < height - 0.5):
        corners = (Metres(*at.round(2)) for at in frame.metres([(-0.5, height - 0.5), (width - 0.5, -0.5)]))
        raise MazeError(f"{place} is off the map, whose corners are {' and '.join(map(str, corners))}")
    return x, y
