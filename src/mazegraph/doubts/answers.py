"""The likeliest route under a reading, and the likeliest way for it to have none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazegraph.doubts.evidence import Evidence, about_ends, about_the_barrier
from mazegraph.doubts.suspects import FAINT_LINE, plain_faults
from mazegraph.ends.anchors import Anchor, anchored, shut_out
from mazegraph.floor.cutting import CLEAR, EVEN, SOLID, bottleneck, trimmed
from mazegraph.floor.forest import Measures
from mazegraph.floor.model import Doubt, Floor
from mazegraph.floor.reading import Reading
from mazegraph.geometry import Cell, Point
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import sample
from mazegraph.route.model import with_walks
from mazegraph.route.shortest import middle_route


@dataclass(frozen=True, eq=False)
class Answer:
    reading: Reading
    anchors: Sequence[Anchor]
    level: int
    """The least resistance, of 255, that a way between the ends must overcome."""
    evidence: Evidence | None
    """Along the route. None if the answer is that there is no route."""

    @cached_property
    def floor(self) -> Floor:
        """The mask on which this is the answer."""
        if self.evidence:
            return self.evidence.floor
        if self.level > EVEN or self.reading.hard is None:
            return self.reading.floor
        return self.reading.recut(EVEN, apart=_clearest_cells(self.reading, self.anchors))

    @property
    def is_literal(self) -> bool:
        """Whether the floor is the picture's own tiles, or its flat tones with no mark under an end."""
        view, cover = self.reading.among.view, self.reading.among.marks.cover
        marked = sample(cover, view.placement.cells([anchor.point for anchor in self.anchors])).any()
        return self.reading.name == "tiles" or (self.reading.name == "flat" and not marked)

    @cached_property
    def lifts_the_line(self) -> bool:
        """Whether somebody has drawn a line, and it is floor here. A route may also pass beside it."""
        pen, floor = self.reading.floor.pen, self.reading.floor
        return pen is not None and bool(pen.any() and floor.ground[pen].mean() > 0.95)

    @cached_property
    def faults(self) -> list[Doubt]:
        """The plain ones. The joints between tiles cross every route, so they have none."""
        return plain_faults(self.evidence) if self.evidence and self.reading.name != "tiles" else []

    @property
    def crosses_a_line(self) -> bool:
        return any(doubt.why == FAINT_LINE for doubt in self.faults)

    @cached_property
    def measures(self) -> Measures:
        own = self.evidence.measures if self.evidence else about_the_barrier(self.reading.floor, self.anchors)
        return (
            self.reading.measures | about_ends(self.reading, self.anchors) | {"bottleneck": self.level} | own
        )


def answers_under(reading: Reading, points: Sequence[Point]) -> Iterator[Answer]:
    """A route unless a solid wall bars it, and "no route" unless the way is quite clear."""
    floor = reading.floor
    anchors = anchored(floor, points)
    cells, level = [anchor.cell for anchor in anchors], 255
    joined = len({floor.pieces[cell] for cell in cells}) == 1
    if not shut_out(anchors, floor.corridor):
        level = 0 if joined else 255
        if reading.hard is not None:
            level = bottleneck(reading.hard, _clearest_cells(reading, anchors))
            level = min(level, EVEN) if joined else max(level, EVEN + 1)
    if level <= SOLID:
        if reading.hard is not None:
            floor = trimmed(floor if joined else reading.recut(level), cells)
        if route := middle_route(floor, cells):
            yield Answer(reading, anchors, level, Evidence(reading, floor, with_walks(route, anchors)))
    if level > CLEAR + 16:
        yield Answer(reading, anchors, level, None)


def _clearest_cells(reading: Reading, anchors: Sequence[Anchor]) -> list[Cell]:
    """For each end, the easiest cell of the floor round it. An end may stand against a wall."""
    assert reading.hard is not None
    cells, reach = [], int(reading.floor.corridor / 2) + 1
    for row, column in (anchor.cell for anchor in anchors):
        top, left = max(0, row - reach), max(0, column - reach)
        box = np.s_[top : row + reach + 1, left : column + reach + 1]
        labels = label_pieces(reading.floor.mask[box], 4)[0]
        near = np.argwhere(labels == labels[row - top, column - left])
        cost = (
            reading.hard[box][tuple(near.T)].clip(CLEAR - 1)
            + abs(near - (row - top, column - left)).sum(axis=1) / reach
        )
        down, across = near[cost.argmin()].tolist()
        cells.append((top + down, left + across))
    return cells
