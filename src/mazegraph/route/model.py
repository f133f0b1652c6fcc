"""The way through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazegraph.ends.anchors import Anchor
from mazegraph.geometry import Points
from mazegraph.request import Scale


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
    turns: NDArray[np.intp] | None = None
    """On a grid: column, row of the first cell, of each at which the route turns, and of the last."""
    squared: bool = False
    """It runs through the centres of those cells."""

    @cached_property
    def cells(self) -> NDArray[np.intp] | None:
        """On a grid: column, row of every cell, in order."""
        if self.turns is None:
            return None
        legs = np.diff(self.turns, axis=0)
        steps = np.sign(legs).repeat(abs(legs).sum(axis=1), axis=0)
        return np.asarray(np.vstack([self.turns[:1], steps]).cumsum(axis=0))

    @cached_property
    def moves(self) -> str | None:
        """On a grid: U, D, L or R for each step from a cell to the next.

        >>> Route(np.zeros((2, 2)), 3, turns=np.array([[0, 0], [2, 0], [2, 1]])).moves
        'RRD'
        """
        if self.cells is None:
            return None
        across, down = np.diff(self.cells, axis=0).T
        return bytes(np.frombuffer(b"UL?RD", np.uint8)[2 + across + 2 * down]).decode()

    def in_units(self, scale: Scale) -> "Route":
        return replace(self, length=self.length * scale.per_pixel, unit=scale.unit)


def with_walks(route: Route, anchors: Sequence[Anchor]) -> Route:
    """With the walks over the margin at each end."""
    start, end = anchors[0].walk, anchors[-1].walk
    before = start.points[:-1] if start else route.points[:0]
    after = end.points[-2::-1] if end else route.points[:0]
    length = route.length + sum(walk.length for walk in (start, end) if walk)
    under = tuple(i + len(before) for i in route.under)
    return replace(route, points=np.concatenate([before, route.points, after]), length=length, under=under)
