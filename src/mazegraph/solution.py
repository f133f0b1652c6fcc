"""The answer, with every stage that led to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from mazegraph.checks.model import Check
from mazegraph.ends import Anchor
from mazegraph.floor.model import Doubt, Floor
from mazegraph.geometry import Cell, Point
from mazegraph.graph import Network
from mazegraph.grid import Grid
from mazegraph.grid.plane import Plane
from mazegraph.picture import Picture
from mazegraph.request import Edits, Scale
from mazegraph.route.journey import Journey
from mazegraph.route.model import Route
from mazegraph.route.others import is_unique
from mazegraph.skeleton import Skeleton

if TYPE_CHECKING:
    import networkx as nx

Status = Literal["solved", "uncertain", "no-route"]


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A solved maze, or one shown to have no route."""

    picture: Picture
    floor: Floor
    skeleton: Skeleton
    network: Network
    start: Point
    end: Point
    stops: tuple[Cell, ...]
    """The floor cells of the start, each checkpoint and the end."""
    route: Journey | None
    doubts: tuple[Doubt, ...]
    """What could change the route or, where there is none, what blocks it."""
    checks: Mapping[str, Check]
    edits: Edits
    """The ends and corrections that give this solution again."""
    scale: Scale
    grid: Grid | None = None
    """The square grid that explains the walls, if one does."""
    plane: Plane | None = None
    """The view from straight above, if corners or a size were given. Lengths are measured on it."""
    reading: str | None = None
    """The name of the reading that ranked first. None if the input has one exact reading."""
    goals: tuple[Anchor, ...] = ()
    """If several ends would do: all of them. `end` is the nearest."""
    alternatives: tuple[Route, ...] = ()
    """The next shortest routes, if more than one was asked for."""
    blocked_leg: tuple[str, str] | None = None
    """With checkpoints and no route: the names of the first two stops that no way joins."""
    directed: bool = True
    """The user or the picture has shown which end is the start."""

    @property
    def status(self) -> Status:
        if self.route is None:
            return "no-route"
        return "uncertain" if self.doubts else "solved"

    @cached_property
    def unique(self) -> bool | None:
        """Whether just one route joins the ends without passing any place twice. None if none does."""
        return is_unique(self.network, self.stops) if self.route else None

    @cached_property
    def graph(self) -> "nx.MultiGraph":
        """Junctions and endpoints, with lengths and widths in the unit of the route."""
        return self.network.to_networkx(self.scale.per_pixel, self.scale.unit)

    def save(self, path: str | PathLike[str], *, show: str = "route", **how: Any) -> None:
        """Write it in the format that the extension of `path` names.

        `flat=True` straightens a drawing. `line_colour` and `line_width` are for the route in a PDF.
        """
        from mazegraph.output import save

        save(self, path, show=show, **how)

    def _repr_svg_(self) -> str:
        from mazegraph.output import overlay

        return overlay(self)

    def __repr__(self) -> str:
        length = f", {self.route.length:.6g} {self.route.unit}" if self.route else ""
        return f"<Solution: {self.status}{length}>"
