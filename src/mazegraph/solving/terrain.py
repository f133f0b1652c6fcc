"""The floor as the user corrects, straightens and narrows it, with its grid and its graph."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazegraph.floor import Floor
from mazegraph.floor.corrections import corrected
from mazegraph.graph import Network, trace
from mazegraph.grid import Grid, Lines, grid_of
from mazegraph.grid.plane import Plane
from mazegraph.picture import Picture
from mazegraph.request import Scale
from mazegraph.request.units import Size
from mazegraph.route.clearance import with_clearance
from mazegraph.skeleton import thin
from mazegraph.solving.question import Question, Tracer


@dataclass(frozen=True, eq=False)
class Terrain:
    """All that holds for any ends."""

    floor: Floor
    grid: Grid | None
    plane: Plane | None
    scale: Scale
    radius: float
    """The clearance, in pixels."""
    tracer: Tracer

    @classmethod
    def of(cls, picture: Picture, read: Floor, mesh: Lines | None, question: Question) -> "Terrain":
        edits, scale, plane = question.edits, question.scale, None
        floor = corrected(read, edits)
        grid = grid_of(floor, mesh, thin_walls=bool(picture.board and picture.board.span))
        if edits.size or edits.corners:
            size = Size.parse(edits.size) if edits.size else None
            plane = Plane.of(np.array(edits.corners) if edits.corners else None, size, grid)
            floor, scale = plane.straightened(floor), plane.scale(size) if size else scale
        return cls(floor, grid, plane, scale, scale.pixels(edits.clearance or 0), question.tracer)

    @staticmethod
    def key(question: Question) -> tuple[object, ...]:
        """The parts of a question that `of` goes by."""
        edits = question.edits
        drawn = edits.walls, edits.gaps, edits.bridges
        return *drawn, edits.corners, edits.size, edits.clearance, question.scale, question.tracer

    @cached_property
    def room(self) -> Floor:
        """The part of the floor that keeps the clearance."""
        return with_clearance(self.floor, self.radius) if self.radius else self.floor

    @cached_property
    def network(self) -> Network:
        return trace(thin(self.room), self.tracer)
