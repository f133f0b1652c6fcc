"""What speaks for an answer and against it: in its own reading, in the others, and in the original pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazegraph.doubts.trail import Trail
from mazegraph.ends.anchors import Anchor
from mazegraph.floor.forest import Measures
from mazegraph.floor.model import Floor, Marker
from mazegraph.floor.reading import Reading
from mazegraph.geometry import Mask, Placement, Point, Points
from mazegraph.raster.grids import Grid, count_walls, depth, dilated, distance, eroded, hull, pooled, square
from mazegraph.raster.labelling import boxes_of, label_pieces
from mazegraph.raster.rays import STEP, cells_at, run, sample, sideways, stretches, values_at
from mazegraph.request.edits import Line
from mazegraph.route.model import Route
from mazegraph.route.shortest import middle_route

LANES = (-0.6, 0, 0.6)
"""Shares of the way to the nearest wall. What bars the route must lie across all three."""
WEAK = 185
"""A wall with less chance than this, of 255, may not be there."""
SKIRTING, LONG = 0.85, 18
"""A route skirts the maze if this share of it is one stretch by the rim, and it is so many rooms long."""
SPARSE = 4
"""The walls to each side are looked for at one place in so many."""
AT_END = 0.35
"""In rooms. An end may stand on a mark, so what lies this near it is measured apart."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """About a `route` over a `floor` that was cut from a `reading`. A profile has a value for each place."""

    reading: Reading
    floor: Floor
    route: Route
    gaps: Sequence[Line] = ()
    """The user has opened these, so what the picture shows there counts for nothing."""

    @cached_property
    def trail(self) -> Trail:
        view = self.reading.among.view
        pixels = max(0.8, view.placement.cell_length / 2)
        trail = Trail.of(self.floor, self.route, pixels / self.floor.placement.cell_length)
        # Of a long walk over the margin, only the part by the opening is in view.
        within = np.flatnonzero(values_at(self.floor.mask, trail.places))
        spare = int(1.5 * self.floor.corridor / trail.step)
        kept = slice(max(0, within[0] - spare), within[-1] + spare + 1) if len(within) else slice(None)
        return replace(trail, places=trail.places[kept]).beyond(self.gaps)

    @cached_property
    def points(self) -> Points:
        return self.floor.placement.points(self.trail.places)

    @cached_property
    def away(self) -> Mask:
        """A profile: which places are not by an end."""
        view = self.reading.among.view
        gaps = np.minimum(*(np.hypot(*(self.points - end).T) for end in self.points[[0, -1]]))
        away = gaps > AT_END * view.room
        return np.asarray(away | ~away.any())

    @cached_property
    def clearance(self) -> Grid:
        """A profile of the distance to the nearest wall, in corridors."""
        return np.asarray((values_at(self._room, self.trail.places) - 0.5) / self.floor.corridor)

    @cached_property
    def barriers(self) -> dict[str, Grid]:
        """Profiles of the chance that a wall lies right across the route, to each reader."""
        among, look = self.reading.among, self.reading.among.view.look
        unpenned = 1 - self._along(among.pen.smear) if among.pen else 1
        layers = {"own": self.reading.chance, "ink": among.ink}
        if look and among.view.glimpsed is not None:
            layers |= {"network": among.network, "any look": among.view.glimpsed, "colours": among.colours}
        return {
            name: self._across(self._along(layer) * (unpenned if name in ("ink", "colours") else 1))
            for name, layer in layers.items()
        }

    @cached_property
    def stripes(self) -> Grid:
        """A profile of how far the original pixels stand out from those before and after, in any colour."""
        return self._stripes(self._colours)

    @cached_property
    def sides(self) -> tuple[Grid, Grid]:
        """Profiles of the distance to the wall on the left and on the right, in cells."""
        floor, count, reach = self.floor, len(self.points), self.floor.corridor
        some = np.append(np.arange(0, count - 1, SPARSE), count - 1)
        places, aside = self.trail.places[some], sideways(self.trail.headings[some])
        runs = [run(floor.ground, places, side * aside, reach) for side in (-1, 1)]
        left, right = np.minimum(runs, reach)[:, some.searchsorted(np.arange(count))]
        return left, right

    @property
    def widths(self) -> Grid:
        """A profile of the distance from wall to wall, in cells."""
        return np.asarray(np.add(*self.sides))

    @cached_property
    def wall_to_wall(self) -> Grid:
        """As `stripes`, but of what touches both walls. A mark seldom does, so none is excused."""
        # The sides are measured only here and there, so the lanes draw in before a wall comes nearer.
        floor, window = self.floor, np.ones((2 * SPARSE + 1, 1), np.uint8)
        left, right = (cv2.erode(side, window).ravel() for side in self.sides)
        places, aside = self.trail.places, sideways(self.trail.headings)
        offsets = np.outer(left + right, (0.14, 0.32, 0.5, 0.68, 0.86)) - left[:, None]
        return self._stripes(
            self._colours_at(floor.placement.points(places[:, None] + offsets[..., None] * aside[:, None]))
        )

    @cached_property
    def lone_stripes(self) -> Grid:
        """As `wall_to_wall`, less what runs on into the next corridor, as a ruled line does."""
        place = self.floor.placement
        aside = sideways(self.trail.headings) * self.reading.among.view.room / place.cell_length
        lanes = (place.points(self.trail.places + side * aside)[:, None] for side in (-1, 1))
        beyond = np.maximum(*(self._stripes(self._colours_at(lane)) for lane in lanes))
        return np.asarray(self.wall_to_wall - beyond)

    @cached_property
    def unmarked(self) -> Grid:
        """A profile: 0 where a mark or a drawn line explains what the pixels show, and elsewhere 1."""
        among = self.reading.among
        covered = self._along(among.marks.cover) + (self._along(among.pen.smear) if among.pen else 0)
        spread = among.view.room / 6  # A stripe is spread along the route, since a wall may cross it aslant.
        for spot in (marker for marker in among.markers if marker.kind == "colour"):
            near = np.hypot(*(self.points - spot.at).T) < spot.radius + spread
            covered[near & (near[0] or near[-1])] = 1
        return np.asarray(1 - cv2.dilate(covered.min(axis=1).clip(0, 1), np.ones((7, 1), np.uint8)).ravel())

    @cached_property
    def contrast(self) -> float:
        """How far the usual wall stands out from the floor, in grey levels."""
        view = self.reading.among.view
        colours, chance = view.sample(np.atleast_3d(view.pixels))[::8], view.sample(self.reading.chance)[::8]
        floor = np.average(colours, 0, (chance < 0.2) + 1e-6)
        return float(np.average(abs(colours - floor).max(axis=1), 0, (chance > 0.7) + 1e-6)) + 8

    @cached_property
    def inside(self) -> Grid:
        """A profile of the chance of being in the maze, by the network."""
        look = self.reading.among.view.look
        return self._along(look.inside)[:, 1] if look else np.ones(len(self.points))

    @cached_property
    def shortcut(self) -> Points | None:
        """The rows and columns of a shorter way through weak walls, if there is one."""
        floor = self.floor
        if floor.chance is None or floor.outside is None or floor.bridges:
            return None
        lenient = replace(floor, mask=floor.mask | ((floor.chance < WEAK) & ~floor.outside))
        if len(self._on_floor) < 2 or count_walls(lenient.mask) <= count_walls(
            floor.mask
        ):  # None is cut in two.
            return None
        route = middle_route(lenient, [(row, column) for row, column in self._on_floor[[0, -1]].tolist()])
        places = Trail.of(floor, route, STEP).places if route else self._on_floor
        return None if values_at(floor.mask, places).all() else places

    @cached_property
    def measures(self) -> Measures:
        floor, view, places = self.floor, self.reading.among.view, self.trail.places
        room = view.room
        away = self.away
        stripes, common = self.stripes * self.unmarked, usual(self.stripes, self.room_length)
        tints = abs(self._colours - np.median(self._colours[:, 1], axis=0))
        tint = self._across(np.maximum.reduce(cv2.split(tints))) * self.unmarked / self.contrast
        reached = np.unique(values_at(floor.pieces, places))
        found = {
            "stripe": stripes[away].max(),
            "stripe to the walls": stripes[away].max() / self.contrast,
            "stripe over the usual": (stripes[away].max() - common) / self.contrast,
            "stripe to the usual": stripes[away].max() / (common + 6),
            "stripe by an end": stripes[~away].max(initial=0) / self.contrast,
            "stripe under a mark": self.stripes[away].max() / self.contrast,
            "stripe from wall to wall": (self.wall_to_wall.max() - usual(self.wall_to_wall, self.room_length))
            / self.contrast,
            "stripe that stops": (self.lone_stripes * self.unmarked)[away].max() / self.contrast,
            "other colour": tint[away].max(),
            "usual other colour": np.quantile(tint, 0.8),
            "under marks": np.count_nonzero(self.unmarked[away] < 0.5) / self.room_length,
            "least inside": self.inside[away].min(),
            "mean inside": self.inside.mean(),
            "narrowest": self.clearance[away].min(),
            "narrowest to the usual": self.clearance[away].min() / (np.quantile(self.clearance, 0.2) + 0.01),
            "clearance": np.median(self.clearance),
            "widest": np.quantile(self.clearance, 0.9),
            "length": math.log(1 + len(places) / self.room_length),
            "winding": math.log((1 + self.route.length) / max(room, math.dist(*self.points[[0, -1]]))),
            "floor reached": np.isin(floor.pieces[::3, ::3], reached[reached > 0]).sum()
            / (1 + floor.mask[::3, ::3].sum()),
            "shortcut": self._saving,
            "round the inner walls": self.beyond.mean(),
            "drawn line": self._along(view.look.line)[:, 1].mean() if view.look else 0,
            "along the rim": self._by_the_rim.mean(),
        }
        for name, barrier in self.barriers.items():
            found |= {
                f"{name}: worst": barrier[away].max(),
                f"{name}: usual": usual(barrier, self.room_length),
            }
            found[f"{name}: by an end"] = barrier[~away].max(initial=0)
        return found

    @cached_property
    def beyond(self) -> Mask:
        """A profile: which places lie in a ring of floor round all the inner walls, as a margin does."""
        floor, step = self.floor, max(1, int(self.floor.corridor / 4))
        walked = np.isin(floor.pieces[::step, ::step], values_at(floor.pieces, self.trail.places))
        walked &= floor.mask[::step, ::step]
        walls = pooled(~floor.ground, step)
        # Opening by a disc takes off the one or two bars that may tie a frame to its maze.
        reach = floor.corridor / step
        labels, boxes = label_pieces(walls & eroded(np.pad(hull(walked), 1), reach / 3 + 1)[1:-1, 1:-1], 8)
        inner = (boxes[:, 2:4].max(axis=1) > 2 * reach).take(labels)
        core = hull(dilated(eroded(dilated(inner, reach), 1.7 * reach), 0.7 * reach + 1))
        branches = len(boxes_of(dilated(core, 2.5) & ~dilated(core, 1) & walls, 8)) - 1
        return np.asarray(~values_at(core, self.trail.places / step) & core.any() & (branches <= 2))

    @cached_property
    def skirts(self) -> bool:
        """Whether the route is long and never leaves the rim, as one in the margin within a frame."""
        unbroken = max(map(len, stretches(self._by_the_rim)), default=0)
        return unbroken > SKIRTING * len(self.points) and len(self.points) > LONG * self.room_length

    @cached_property
    def _by_the_rim(self) -> Mask:
        """A profile: which places are in the rooms next to the outside."""
        floor = self.floor
        within = np.ones_like(floor.mask) if floor.outside is None else ~floor.outside
        step = max(1, int(floor.corridor / 4))
        depths = depth(within[::step, ::step])
        pixels = values_at(depths, self.trail.places / step) * step * floor.placement.cell_length
        return np.asarray(pixels < 1.2 * self.reading.among.view.room)

    @property
    def _saving(self) -> float:
        """The share of the route that the shortcut would save."""
        if self.shortcut is None:
            return 0
        length = STEP * len(self.shortcut) + 2 * self.floor.corridor
        return max(0, 1 - length / (1 + self.trail.step * len(self._on_floor)))

    @cached_property
    def _on_floor(self) -> Grid:
        """The cells of the places that are not on a walk over the margin."""
        return np.asarray(cells_at(self.trail.places)[values_at(self.floor.mask, self.trail.places)])

    @cached_property
    def _room(self) -> Grid:
        return distance(self.floor.ground)

    @cached_property
    def room_length(self) -> float:
        """How many places a room takes."""
        view = self.reading.among.view
        return view.room / (self.trail.step * self.floor.placement.cell_length)

    @cached_property
    def _lanes(self) -> Points:
        """x, y for each place and lane."""
        aside = sideways(self.trail.headings) * self.floor.corridor * self.clearance.clip(0, 0.5)[:, None]
        return self.floor.placement.points(self.trail.places[:, None] + aside[:, None] * np.c_[list(LANES)])

    @cached_property
    def _cells(self) -> Grid:
        view = self.reading.among.view
        return np.asarray(
            np.ravel_multi_index(tuple(cells_at(view.placement.cells(self._lanes)).T), view.shape, "clip").T
        )

    @cached_property
    def _colours(self) -> Grid:
        return self._colours_at(self._lanes)

    def _stripes(self, colours: Grid) -> Grid:
        window = square(self.room_length)[:, :1]
        light, dark = (
            cv2.morphologyEx(colours, how, window) for how in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
        )
        return self._across(np.maximum.reduce([*cv2.split(light), *cv2.split(dark)]))

    def _colours_at(self, lanes: Points) -> Grid:
        pixels, corner, _ = self.reading.among.view.original
        # As floats, since some versions of OpenCV make 0 of the mean of two bytes of 255.
        return np.asarray(
            cv2.blur(values_at(pixels, Placement(corner).cells(lanes)).astype(np.float32), (1, 2))
        )

    def _along(self, layer: Grid) -> Grid:
        return np.asarray(layer.take(self._cells), np.float32)

    def _across(self, lanes: Grid) -> Grid:
        """The least of the lanes. A wall may cross them aslant, and so meet each at another place."""
        widened = cv2.dilate(np.ascontiguousarray(lanes, np.float32), square(self.room_length / 3)[:, :1])
        return np.asarray(np.minimum.reduce(list(widened.T)))


def usual(profile: Grid, room: float, share: float = 0.5) -> float:
    """What a profile reaches in all but a `share` of its stretches of two rooms: ruled lines, or grain."""
    starts = np.arange(0, len(profile), max(1, int(2 * room)))
    return float(np.quantile(np.maximum.reduceat(profile, starts), share, method="lower"))


def about_ends(reading: Reading, anchors: Sequence[Anchor]) -> Measures:
    """How well the ends fit a reading. People put them on the floor, or just outside an opening."""
    floor, view = reading.floor, reading.among.view
    room, cells = view.room, view.placement.cells([a.point for a in anchors])
    moves = [0 if a.walk else math.dist(a.point, floor.placement.point(a.cell)) for a in anchors]
    return {
        "most wall at an end": values_at(reading.chance, cells).max(),
        "least wall at an end": values_at(reading.chance, cells).min(),
        "end moved": max(moves) / room,
        "end walked": max(min(a.walk.length / room, 2) if a.walk else 0 for a in anchors),
        "end on a large spot": max(
            (spot.radius for spot in spots_at_the_ends(reading, [a.point for a in anchors])), default=0
        )
        / room,
        "end in doubt": any(a.doubt for a in anchors),
        "end shut out": any(a.shut_out for a in anchors),
    }


def spots_at_the_ends(reading: Reading, ends: Sequence[Point]) -> list[Marker]:
    """The spots of colour that some ends lie on. One that is larger than its room may hide a wall."""
    among = reading.among
    ends = [at for at in ends if sample(among.marks.spots, among.view.placement.cells(at))]
    return [
        m for m in among.markers if m.kind == "colour" and any(math.dist(m.at, at) < m.radius for at in ends)
    ]


def about_the_barrier(floor: Floor, anchors: Sequence[Anchor]) -> Measures:
    """A sealed maze falls into two pieces that lie side by side. A misread one falls into many."""
    sizes = np.bincount(floor.pieces[floor.mask])
    here, there = (floor.pieces[anchor.cell] for anchor in (anchors[0], anchors[-1]))
    gap = distance(floor.pieces != there)[floor.pieces == here].min()
    return {
        "lesser piece": math.log(min(sizes[here], sizes[there]) / floor.corridor**2),
        "floor reached": sizes[list({here, there})].sum() / sizes.sum(),
        "gap between the pieces": gap / floor.corridor,
    }
