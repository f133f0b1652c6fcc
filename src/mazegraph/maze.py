"""The pipeline: picture, floor, ends, then the way between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from typing import Any, Literal, get_args

import numpy as np

from mazegraph.doubt import Doubt
from mazegraph.doubts.answered import unanswered
from mazegraph.doubts.choice import Choice, Chooser
from mazegraph.ends import Anchor, anchored, find_candidates
from mazegraph.errors import MazeError, NoMazeError
from mazegraph.floor import Floor
from mazegraph.floor.corrections import corrected
from mazegraph.floor.model import doubt_about_all
from mazegraph.geometry import Point, Points
from mazegraph.graph import Network, trace
from mazegraph.grid import Grid, Lines, find_mesh, grid_of
from mazegraph.methods import Method
from mazegraph.perspective import Plane
from mazegraph.picture import Source, load
from mazegraph.raster.rays import cells_at
from mazegraph.request import Edits, Hints, Scale
from mazegraph.request.points import Metres, Percent, Place, parse_place
from mazegraph.request.units import Size
from mazegraph.route.clearance import with_clearance
from mazegraph.scaling import scale_of
from mazegraph.skeleton import thin
from mazegraph.solution import Solution
from mazegraph.wayfinding import Way, find_way, moved_ends, progress

Tracer = Literal["own", "sknw"]
CHOOSERS = 3
DARK_FLOOR = "the dark part was taken for floor, which on a map it is not; if it is, give --walls light"
RING = 40
"""In corridors: the length of all the ways in a maze that has no dead ends."""


def solve(
    source: Source,
    *,
    start: Place | None = None,
    end: Place | None = None,
    via: Iterable[Place] = (),
    edits: Edits | str | PathLike[str] | None = None,
    walls: Literal["dark", "light"] | None = None,
    threshold: float | None = None,
    floor: Point | None = None,
    wall_colour: Point | None = None,
    crop: tuple[float, float, float, float] | None = None,
    page: int = 1,
    scale: str | Scale | None = None,
    ruler: str | None = None,
    corners: str | Sequence[Any] | None = None,
    size: str | Sequence[str] | None = None,
    clearance: float | str | None = None,
    method: Method = "graph",
    tracer: Tracer = "own",
) -> Solution:
    """Find the shortest route through the maze in a file, a Pillow image or an array.

    Positions are x, y in pixels. `start`, `end` and each checkpoint in `via` may also be percentages
    ("10%,90%"), a place ("top"), a marker's colour ("red") or, given a map's YAML, metres in its frame
    ("-2m,0.5m"); an end left out is found. `edits` holds corrections, or names their file. `walls`,
    `threshold`, `floor`, `wall_colour` and `crop` help to read the picture (see `Hints`). `scale` ("0.05m" a
    pixel) or `ruler` ("X,Y,X,Y,12m") gives lengths a unit. `clearance` keeps the route that far from the
    walls: pixels or, with a scale, a length with its unit ("0.2m", "4px"). In a slanted view, `size`
    ("2.88m,2.16m") is the real width and height between the four `corners`, or those of the maze's grid.

    No route is a result. Bad input raises `MazeError`.

    >>> from mazegraph.synthetic import generate
    >>> solution = solve(generate("square", 5, corridor=1, wall=1).pixels)
    >>> solution.status, solution.route.unit, solution.graph.number_of_nodes() > 2
    ('solved', 'px', True)
    """
    hints = Hints(walls, threshold, floor, wall_colour, crop)
    edits = _merged(
        edits, start=start, end=end, via=via, ruler=ruler, hints=hints, corners=corners, size=size
    )
    maze = Maze(source, page=page, hints=edits.hints, edits=edits)
    return maze.solve(edits=edits, scale=scale, clearance=clearance, method=method, tracer=tracer)


class Maze:
    """A picture that is read once and may be solved many times.

    >>> from mazegraph.synthetic import generate
    >>> maze = Maze(generate(spare_openings=1).pixels)
    >>> first, *others = maze.candidates
    >>> [maze.solve(start=first, end=other).status for other in others]
    ['solved', 'solved']
    """

    def __init__(
        self, source: Source, *, page: int = 1, hints: Hints | None = None, edits: Edits | None = None
    ) -> None:
        """The ends in `edits` only show which digit is floor, in a text of 0 and 1."""
        progress("loading the picture")
        ends = [end for end in (edits.start, edits.end) if isinstance(end, tuple)] if edits else []
        self.picture = load(source, page=page, walls=hints.walls if hints else None, ends=ends)
        self._hints = hints or Hints()
        self._choosers = {self._hints: Chooser(self.picture, self._hints)}
        self._meshes: dict[Floor, Lines | None] = {}
        self._last: tuple[Floor, Edits, Floor, Grid | None] | None = None
        self._traced: tuple[tuple[Floor, Tracer, float], Network] | None = None

    @property
    def floor(self) -> Floor:
        """The floor as it is read with no ends and no corrections."""
        return self.floor_with(Edits())

    def floor_with(self, edits: Edits) -> Floor:
        """The floor as it is read with the hints of `edits`, but nothing else of them."""
        return self._chooser(edits).reader.likeliest[0]

    @cached_property
    def candidates(self) -> tuple[Point, ...]:
        """The x, y of each likely end."""
        return tuple(candidate.at for candidate in find_candidates(self.floor))

    def solve(
        self,
        *,
        start: Place | None = None,
        end: Place | None = None,
        via: Iterable[Place] = (),
        edits: Edits | str | PathLike[str] | None = None,
        scale: str | Scale | None = None,
        ruler: str | None = None,
        corners: str | Sequence[Any] | None = None,
        size: str | Sequence[str] | None = None,
        clearance: float | str | None = None,
        method: Method = "graph",
        tracer: Tracer = "own",
    ) -> Solution:
        """As `mazegraph.solve`, without reading the picture again."""
        given = _merged(edits, start=start, end=end, via=via, ruler=ruler, corners=corners, size=size)
        edits = Edits(hints=self._hints).merged(given)
        units = scale_of(self.picture, scale, edits.ruler)
        rectangle = None if edits.corners is None else np.array(edits.corners)
        real = None if edits.size is None else Size.parse(edits.size)
        if units.is_real and (real or rectangle is not None):
            raise MazeError("a slanted view has no one scale: with --corners or --size, give no other scale")
        if method not in get_args(Method):
            raise MazeError(f"there is no method {method!r}: choose from {', '.join(get_args(Method))}")
        places = [self._on_picture(place) for place in (edits.start, *edits.via, edits.end)]

        progress("reading the walls")
        chooser = self._chooser(edits)
        choice = chooser.choose(places, edits)
        ends, reading = choice.ends, choice.ranked.best.reading.name if choice.ranked else None
        floor, grid = self._prepared(choice.floor, edits)
        plane = Plane.of(rectangle, real, grid) if real or rectangle is not None else None
        if plane:
            floor, units = plane.straightened(floor), plane.scale(real) if real else units
        radius = 0 if clearance is None else units.pixels(clearance)
        anchors = anchored(floor, [ends.start, *choice.via, ends.end])
        way = find_way(
            self.picture, floor, grid, anchors, partial(self._network, floor, tracer), method, radius, units
        )
        unasked = places[0] is None and places[-1] is None
        if unasked and floor.chance is not None and not _branches(way.network):
            raise NoMazeError
        doubts = list(_doubts(choice, floor, anchors, way, edits, units, blocked=not radius))
        if (
            reading == "flat"
            and units.is_real
            and chooser.reader.exact.is_dark(floor.placement.point(way.stops[0]))
        ):
            doubts.append(doubt_about_all(floor, DARK_FLOOR))
        edits = replace(
            edits, start=ends.start, end=ends.end, reading=reading if edits.has_corrections else None
        )
        return Solution(
            picture=self.picture,
            floor=way.network.skeleton.floor,
            skeleton=way.network.skeleton,
            network=way.network,
            start=ends.start,
            end=ends.end,
            stops=way.stops,
            route=way.route,
            doubts=unanswered(doubts, edits, floor.corridor * floor.placement.cell_length),
            checks=way.checks,
            edits=edits,
            scale=units,
            grid=way.grid,
            plane=plane,
            reading=reading,
            goals=tuple(ends.goals),
            directed=ends.directed,
        )

    def _chooser(self, edits: Edits) -> Chooser:
        """Only the last few are kept, since each holds its readings."""
        hints = self._hints.merged(edits.hints or Hints())
        chooser = self._choosers.pop(hints, None) or Chooser(self.picture, hints)
        self._choosers = dict([*self._choosers.items(), (hints, chooser)][-CHOOSERS:])
        return chooser

    def _on_picture(self, place: Place | None) -> Point | str | None:
        parsed = None if place is None else parse_place(place)
        if isinstance(parsed, Percent):
            return parsed.of(self.picture.size)
        if isinstance(parsed, Metres):
            return self._on_map(parsed)
        if isinstance(parsed, tuple):
            (x, y), (width, height) = parsed, self.picture.size
            if not (-0.5 <= x <= width and -0.5 <= y <= height):
                raise MazeError(f"{x:g},{y:g} is off the picture, which is {width} x {height}")
        return parsed

    def _on_map(self, place: Metres) -> Point:
        if self.picture.occupancy is None:
            raise MazeError(f"{place} is in a map's frame: open the map's YAML file, or give X,Y in pixels")
        frame, (width, height) = self.picture.occupancy.frame, self.picture.size
        x, y = frame.pixel((place.x, place.y))
        if not (-0.5 <= x < width - 0.5 and -0.5 <= y < height - 0.5):
            corners = (
                Metres(*at.round(2)) for at in frame.metres([(-0.5, height - 0.5), (width - 0.5, -0.5)])
            )
            raise MazeError(f"{place} is off the map, whose corners are {' and '.join(map(str, corners))}")
        return x, y

    def _prepared(self, read: Floor, edits: Edits) -> tuple[Floor, Grid | None]:
        """The floor as the user corrects it, and its grid."""
        drawn, last = Edits(walls=edits.walls, gaps=edits.gaps, bridges=edits.bridges), self._last
        if last is None or last[0] is not read or last[1] != drawn:
            if read not in self._meshes:
                self._meshes = {read: find_mesh(read)}
            mesh, board = self._meshes[read], self.picture.board
            floor = corrected(read, drawn)
            self._last = last = (
                read,
                drawn,
                floor,
                grid_of(floor, mesh, thin_walls=bool(board and board.span)),
            )
        return last[2], last[3]

    def _network(self, floor: Floor, tracer: Tracer, radius: float) -> Network:
        key = floor, tracer, radius
        if self._traced is None or self._traced[0] != key:
            progress("tracing the corridors")
            self._traced = key, trace(thin(with_clearance(floor, radius) if radius else floor), tracer)
        return self._traced[1]


def _doubts(
    choice: Choice,
    floor: Floor,
    anchors: Sequence[Anchor],
    way: Way,
    edits: Edits,
    units: Scale,
    *,
    blocked: bool,
) -> Iterator[Doubt]:
    yield from (*choice.ends.doubts, *choice.doubts)
    stops, ranked = floor.placement.points(way.stops), choice.ranked
    # If it is the user's own walls that block the way, there is nothing to ask about.
    if way.route or not (blocked and edits.walls and _joins(choice.floor, stops)):
        yield from way.doubts
        route = way.route and replace(way.route, length=way.route.length / units.per_pixel)
        yield from ranked.doubts(floor, anchors, route, edits.gaps) if ranked else ()
    yield from floor.doubts
    is_map = floor.mapped or (ranked and ranked.best.reading.name == "flat" and units.is_real)
    if way.route and (is_map or not ranked):
        yield from moved_ends(floor, anchors, way.stops if is_map else None, units)


def _branches(network: Network) -> bool:
    """A face or a logo may have two spots in a ring, but no dead ends and little length."""
    floor = network.skeleton.floor
    return (
        network.dead_ends > 1 or network.lengths.sum() > RING * floor.corridor * floor.placement.cell_length
    )


def _joins(floor: Floor, points: Points) -> bool:
    cells = cells_at(floor.placement.cells(points)).clip(0, np.subtract(floor.mask.shape, 1))
    pieces = floor.pieces[tuple(cells.T)]
    return bool(pieces[0] and (pieces == pieces[0]).all())


def _merged(saved: Edits | str | PathLike[str] | None, **given: Any) -> Edits:
    return (saved if isinstance(saved, Edits) else Edits() if saved is None else Edits.load(saved)).merged(
        Edits(**given)
    )
