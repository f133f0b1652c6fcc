"""The pipeline: picture, floor, ends, then the way between them."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from os import PathLike
from typing import Any, Literal

from mazegraph.doubts.choice import Choice, Chooser, recalled
from mazegraph.doubts.suspects import unanswered
from mazegraph.ends import Anchor
from mazegraph.ends.choosing import numbered
from mazegraph.errors import NoMazeError
from mazegraph.floor import Floor
from mazegraph.floor.model import Doubt, doubt_about_all
from mazegraph.geometry import Point, Points
from mazegraph.graph import Network
from mazegraph.grid import Lines, find_mesh
from mazegraph.picture import Source, load
from mazegraph.raster.rays import values_at
from mazegraph.request import Edits, Hints, Scale
from mazegraph.request.points import Place
from mazegraph.route.journey import Journey
from mazegraph.route.model import Route, with_walks
from mazegraph.solution import Solution
from mazegraph.solving.itinerary import EXACT, Itinerary, itinerary
from mazegraph.solving.question import Method, Question, Tracer
from mazegraph.solving.terrain import Terrain
from mazegraph.solving.wayfinding import Way, alternatives, blocked_leg, find_way, moved_ends

progress = logging.getLogger("mazegraph.progress").debug

KEPT_IN_EDITS = ("start", "end", "ends", "via", "ruler", "corners", "size", "clearance")
CHOOSERS = 3
"""How many sets of hints keep their readings."""
DARK_FLOOR = "the dark part was taken for floor, though on a map it is wall"
RING = 40
"""In corridors: the length of all the ways in a maze that has no dead ends."""


def solve(
    source: Source,
    *,
    start: Place | None = None,
    end: Place | None = None,
    ends: Iterable[Place] = (),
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
    heading: str | float | None = None,
    any_order: bool = False,
    routes: int = 1,
) -> Solution:
    """Find the shortest route through the maze in a file, a Pillow image or an array.

    Positions are x, y in pixels. `start`, `end` and each checkpoint in `via` may also be percentages
    ("10%,90%"), a place ("top"), a marker's colour ("red") or, given a map's YAML, metres in its frame
    ("-2m,0.5m"); an end left out is found. `edits` holds corrections, or names their file. `walls`,
    `threshold`, `floor`, `wall_colour` and `crop` help to read the picture (see `Hints`). `scale` ("0.05m" a
    pixel) or `ruler` ("X,Y,X,Y,12m") gives lengths a unit. `clearance` keeps the route that far from the
    walls: pixels or, with a scale, a length with its unit ("0.2m", "4px"). In a slanted view, `size`
    ("2.88m,2.16m") is the real width and height between the four `corners`, or those of the maze's grid.

    Of several `ends` the nearest is taken. `any_order` visits the checkpoints in the best order. `routes`
    asks for so many routes in all. `heading` ("up", or degrees) is the way that a robot faces at the start.

    No route is a result. Bad input raises `MazeError`.

    >>> from mazegraph.synthetic import generate
    >>> solution = solve(generate("square", 5, corridor=1, wall=1).pixels)
    >>> solution.status, solution.route.unit, solution.graph.number_of_nodes() > 2
    ('solved', 'px', True)
    """
    options = locals()
    edits, how = split_options({name: options[name] for name in options.keys() - {"source", "page"}})
    return Maze(source, page=page, hints=edits.hints, edits=edits).solve(edits=edits, **how)


def split_options(options: Mapping[str, Any]) -> tuple[Edits, dict[str, Any]]:
    """The keywords of `solve` that an edits file can hold, laid over any such file; and the rest."""
    rest = dict(options)
    hints = Hints(**{field.name: rest.pop(field.name, None) for field in fields(Hints)})
    given = Edits(hints=hints, **{name: rest.pop(name) for name in KEPT_IN_EDITS if name in rest})
    return Edits.of(rest.pop("edits", None)).merged(given), rest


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
        ends = (
            [end for end in (edits.start, edits.end, *edits.ends) if isinstance(end, tuple)] if edits else []
        )
        self.picture = load(source, page=page, walls=hints.walls if hints else None, ends=ends)
        self._hints = hints or Hints()
        self._choosers = {self._hints: Chooser(self.picture, self._hints)}
        self._meshes: dict[Floor, Lines | None] = {}
        self._terrains: dict[object, Terrain] = {}

    @property
    def floor(self) -> Floor:
        """The floor as it is read with no ends and no corrections."""
        return self.floor_with(Edits())

    def floor_with(self, edits: Edits) -> Floor:
        """The floor as it is read with the hints of `edits`, but nothing else of them."""
        return self._chooser(edits).reader.likeliest[0]

    def confidence(self, edits: Edits) -> float:
        """The chance that `floor_with` is right."""
        return self._chooser(edits).reader.likeliest[1]

    @cached_property
    def candidates(self) -> tuple[Point, ...]:
        """The x, y of each likely end."""
        return tuple(candidate.at for candidate in numbered(self.floor, self.picture.board))

    def solve(self, **options: Any) -> Solution:
        """As `mazegraph.solve`, without reading the picture again."""
        edits, how = split_options(options)
        question = self.question(edits, **how)
        return self.answer(question, self.choose(question))

    def question(self, edits: Edits, **how: Any) -> Question:
        return Question.of(self.picture, Edits(hints=self._hints).merged(edits), **how)

    def choose(self, question: Question) -> Choice:
        """The reading that ranks first, and the points that the places stand for."""
        progress("reading the walls")
        return self._chooser(question.edits).choose(
            question.start, question.via, question.goals, question.edits
        )

    def answer(self, question: Question, choice: Choice) -> Solution:
        """Correct the chosen floor, thin it, trace it, find the route, check it, and list its doubts."""
        progress("finding the route")
        terrain, found = self.terrain(choice.floor, question), choice.ends
        plan = itinerary(terrain, found.start, choice.via, found.goals, question)
        way = find_way(terrain, plan.anchors, question.method)
        if not (question.start or question.goals or terrain.floor.chance is None or _branches(way.network)):
            raise NoMazeError
        route = way.route and with_walks(way.route, plan.anchors)
        others = way.route and alternatives(terrain, way.stops, way.route, question.routes - 1)
        doubts = list(self._doubts(question, choice, terrain, plan.anchors, way._replace(route=route)))
        edits = _settled(question.edits, choice, plan)
        return Solution(
            picture=self.picture,
            floor=way.network.skeleton.floor,
            skeleton=way.network.skeleton,
            network=way.network,
            start=found.start,
            end=plan.anchors[-1].point,
            stops=way.stops,
            route=self._journey(route, terrain, plan, way, question) if route else None,
            doubts=unanswered(doubts, edits, terrain.floor.width),
            checks=way.checks,
            edits=edits,
            scale=terrain.scale,
            grid=None if route and route.turns is None else terrain.grid,
            plane=terrain.plane,
            reading=choice.reading,
            goals=tuple(plan.goals) * (len(plan.goals) > 1),
            alternatives=tuple(
                with_walks(other, plan.anchors).in_units(terrain.scale) for other in others or ()
            ),
            blocked_leg=None if route else blocked_leg(terrain, plan.anchors),
            directed=found.directed,
        )

    def terrain(self, read: Floor, question: Question) -> Terrain:
        """The last one is kept, since a moved end needs the same."""
        mesh = recalled(self._meshes, read, partial(find_mesh, read))
        make = partial(Terrain.of, self.picture, read, mesh, question)
        return recalled(self._terrains, (read, Terrain.key(question)), make)

    def _chooser(self, edits: Edits) -> Chooser:
        hints = self._hints.merged(edits.hints or Hints())
        return recalled(self._choosers, hints, partial(Chooser, self.picture, hints), CHOOSERS)

    def _journey(
        self, route: Route, terrain: Terrain, plan: Itinerary, way: Way, question: Question
    ) -> Journey:
        return Journey(
            **{field.name: getattr(route.in_units(terrain.scale), field.name) for field in fields(Route)},
            floor=terrain.floor,
            room=terrain.room,
            stops=way.stops,
            ends=(plan.anchors[0].point, plan.anchors[-1].point),
            scale=terrain.scale,
            grid=terrain.grid,
            frame=self.picture.occupancy.frame if self.picture.occupancy else None,
            heading=question.heading,
            order=None if plan.order is None else list(plan.order),
            order_is_exact=None if plan.order is None else len(plan.order) <= EXACT,
        )

    def _doubts(
        self, question: Question, choice: Choice, terrain: Terrain, anchors: Sequence[Anchor], way: Way
    ) -> Iterator[Doubt]:
        floor, ranked, edits = terrain.floor, choice.ranked, question.edits
        yield from (*choice.ends.doubts, *choice.doubts)
        # If it is the user's own walls that block the way, there is nothing to ask about.
        stops = floor.placement.points(way.stops)
        if way.route or terrain.radius or not (edits.walls and _joins(choice.floor, stops)):
            yield from way.doubts
            yield from ranked.doubts(floor, anchors, way.route, edits.gaps) if ranked else ()
        yield from floor.doubts
        is_plan = choice.reading == "flat" and terrain.scale.is_real
        if way.route and (floor.mapped or is_plan or not ranked):
            yield from moved_ends(
                floor, anchors, way.stops if floor.mapped or is_plan else None, terrain.scale
            )
        if is_plan and self._chooser(edits).reader.exact.is_dark(floor.placement.point(way.stops[0])):
            yield doubt_about_all(floor, DARK_FLOOR)


def _settled(edits: Edits, choice: Choice, plan: Itinerary) -> Edits:
    """With all that was found or chosen, so that they give the same solution again."""
    return replace(
        edits,
        start=plan.anchors[0].point,
        end=None if edits.ends else plan.anchors[-1].point,
        via=edits.via if plan.order is None else tuple(edits.via[i] for i in plan.order),
        reading=choice.reading if edits.has_corrections else None,
    )


def _branches(network: Network) -> bool:
    """A face or a logo may have two spots in a ring, but no dead ends and little length."""
    floor = network.skeleton.floor
    return network.dead_ends > 1 or network.lengths.sum() > RING * floor.width


def _joins(floor: Floor, points: Points) -> bool:
    pieces = values_at(floor.pieces, floor.placement.cells(points))
    return bool(pieces[0] and (pieces == pieces[0]).all())
