"""The shortest route: through the graph, or down a front and round every corner."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Cell, Mask, Points
from mazegraph.graph import Network
from mazegraph.graph.lines import Lines
from mazegraph.graph.measuring import shapes
from mazegraph.march.descent import shortest_walks
from mazegraph.march.flood import shortest_cells, walk
from mazegraph.march.straightening import in_sight, straightened
from mazegraph.raster.frame import Frame, Indices
from mazegraph.raster.grids import depth, dilated, tally
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.polylines import lengths
from mazegraph.route.model import Route
from mazegraph.route.search import LARGE, search
from mazegraph.route.smoothing import smoothed
from mazegraph.skeleton import thin

WIDE = 12
"""Cells across a corridor that are enough to tell which way round an obstacle is the shorter."""


def shortest_route(network: Network, stops: Sequence[Cell]) -> Route | None:
    """The shortest route that visits the floor cells `stops` in order, or None if there is none.

    Its points and its length are in picture pixels.

    >>> from mazegraph.graph import trace
    >>> from mazegraph.skeleton import thin
    >>> bend = np.array([[1, 1, 1], [0, 0, 1]], bool)
    >>> route = shortest_route(trace(thin(Floor(bend, corridor=1, lattice=True))), [(0, 0), (1, 2)])
    >>> route.points.tolist(), route.length
    ([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0]], 3.0)
    """
    floor = network.skeleton.floor
    return _through(floor, stops, partial(_shortest_walk, network), partial(smoothed, floor))


def _through(
    floor: Floor,
    stops: Sequence[Cell],
    walks: Callable[[Cell, Cell], list[Indices] | None],
    drawn: Callable[[Indices], Points],
) -> Route | None:
    legs = []
    for start, end in pairwise(stops):
        if (stretches := walks(start, end)) is None:
            return None
        legs.append([drawn(stretch) for stretch in stretches])
    return assembled(floor, legs)


def assembled(floor: Floor, legs: Sequence[Sequence[Points]]) -> Route:
    """One route from its legs. A leg is polylines of rows and columns, with a bridge from each to the next.

    >>> hall = Floor(np.ones((1, 9), bool), corridor=1)
    >>> route = assembled(hall, [[np.array([[0.0, 0], [0, 2]]), np.array([[0.0, 6], [0, 8]])]])
    >>> route.length, route.under
    (8.0, (1,))
    """
    parts, under, size = [legs[0][0][:1]], [], 1
    for first, *others in legs:
        parts.append(first[1:])  # it begins where the last leg ended
        size += len(first) - 1
        for stretch in others:
            under.append(size - 1)
            parts.append(stretch)
            size += len(stretch)
    cells = np.concatenate(parts * 2 if size == 1 else parts)
    length = lengths(cells, np.array([0, len(cells)]), steps=floor.lattice)[0] * floor.placement.cell_length
    return Route(floor.placement.points(cells), float(length), under=tuple(under))


class Leg(NamedTuple):
    """Two stops, joined to the lines of a graph."""

    lines: Lines
    """With a node where each lands."""
    weights: Points
    nodes: tuple[int, int]
    way_in: Indices
    way_out: Indices
    """Rows and columns from each stop to its node."""

    @classmethod
    def of(cls, lines: Lines, network: Network, start: Cell, end: Cell) -> "Leg | None":
        floor, frame, on_lines = network.skeleton.floor, lines.frame, lines.cells
        way_in = _join(floor, start, on_lines)
        way_out = None if way_in is None else _join(floor, end, np.r_[on_lines, frame.index(way_in)])
        if way_in is None or way_out is None:
            return None
        landings = frame.index([way_in[-1], way_out[-1]])
        if (met := np.flatnonzero((way_in == way_out[-1]).all(axis=1))).size:  # before the graph is reached
            way_in, landings = way_in[: met[0] + 1], landings[[0, 0]]
        lines = lines.split(landings)
        first, last = lines.nodes.searchsorted(landings).tolist()
        return cls(lines, shapes(lines, network.skeleton).lengths, (first, last), way_in, way_out)

    def walked(self, path: list[tuple[int, int]]) -> list[Indices]:
        """The rows and columns along a path that `search` gave, in stretches that are parted by bridges."""
        lines, stretches, is_bridge = self.lines, [[self.way_in]], self.lines.is_bridge
        for node, edge in path:
            cells = lines.frame.cells(lines.chain(edge))
            if is_bridge[edge]:
                stretches.append([])
            stretches[-1].append(cells[1:] if lines.ends[edge, 0] == node else cells[-2::-1])
        stretches[-1].append(self.way_out[-2::-1])
        return [np.concatenate(stretch) for stretch in stretches]


def _shortest_walk(network: Network, start: Cell, end: Cell) -> list[Indices] | None:
    floor = network.skeleton.floor
    leg = Leg.of(_lattice_lines(network, start, end) if floor.lattice else network.lines, network, start, end)
    if leg is None or (path := search(leg.lines.ends, leg.weights, *leg.nodes)) is None:
        return None
    stretches = leg.walked(path)
    choice = path and not floor.lattice and not floor.bridges and network.loops
    if choice and (wanted := edges_to_trade(floor, leg.lines, stretches[0])).any():
        wanted[[edge for _, edge in path]] ^= True
        return leg.walked(search(leg.lines.ends, leg.weights + leg.weights.sum() * ~wanted, *leg.nodes) or [])
    return stretches


def _join(floor: Floor, stop: Cell, targets: Indices) -> Indices | None:
    """Rows and columns from a stop to the nearest of `targets`: by walking, so never across a wall.

    Targets whose free disc reaches the stop come first. A nearer one may lie round a corner, the wrong way.
    """
    if not floor.lattice:
        places = Frame(floor.mask.shape).cells(targets)
        facing = np.hypot(*(places - stop).T) < floor.clearance[tuple(places.T)] + 1
        targets = targets[facing] if facing.any() else targets
    cells = walk(floor.mask, stop, targets)
    if cells is None:
        return None
    (top, left), (bottom, right) = cells[[0, -1]].astype(float).tolist()
    return (
        _straight_walk(cells[0], cells[-1]) if in_sight(floor.mask, (top, left), (bottom, right)) else cells
    )


def _straight_walk(start: Indices, end: Indices) -> Indices:
    """The rows and columns that the straight line from one cell to another passes, by side steps."""
    counts = np.abs(end - start)
    crossings = np.concatenate([(np.arange(count) + 0.5) / count for count in counts])
    steps = np.diag(np.sign(end - start)).repeat(counts, axis=0)[crossings.argsort(kind="stable")]
    return np.asarray(np.vstack([start, steps]).cumsum(axis=0), np.int32)


def _lattice_lines(network: Network, start: Cell, end: Cell) -> Lines:
    """The part of a lattice that can hold a shortest route, with every step through its open rooms."""
    floor = network.skeleton.floor
    # A flood counts steps, so it cannot weigh a bridge.
    part = floor.mask if floor.bridges else shortest_cells(floor.mask, start, end, ties=LARGE)
    return network.follow(part, rooms=True)


def taut_route(floor: Floor, stops: Sequence[Cell]) -> Route | None:
    """The shortest route through `stops` in order, pulled taut round the corners; None if there is none.

    It touches no wall. Points and length are in picture pixels. In a lattice it keeps to rows and columns.

    >>> taut_route(Floor(np.ones((40, 50), bool), corridor=40), [(0, 0), (30, 40)]).length
    50.0
    """
    return _through(floor, stops, partial(shortest_walks, floor), partial(_pulled, floor))


def middle_route(floor: Floor, stops: Sequence[Cell]) -> Route | None:
    """Much like `shortest_route`, but with no graph, and so several times as quick."""
    if floor.lattice:
        return taut_route(floor, stops)
    lines, room = thin(floor, guided=False).cells, depth(floor.mask)
    targets = Frame(lines.shape).listed(lines)
    for stop in stops:
        if (way_in := walk(floor.mask, stop, targets)) is None:
            return None
        lines[tuple(way_in.T)] = True
    # A front needs some breadth to measure a slanting line by its length, and not by its steps.
    band = lines | (dilated(lines, 1) & (room > 1.5)) | (room > floor.corridor / 2 + 1)
    return taut_route(replace(floor, mask=band), stops)


def _pulled(floor: Floor, cells: Indices) -> Points:
    return smoothed(floor, cells) if floor.lattice else straightened(floor.mask, cells.astype(float), np.inf)


def edges_to_trade(floor: Floor, lines: Lines, cells: Indices) -> Mask:
    """The edges round the obstacles that the walk over `cells` passes on the wrong side.

    Centre lines run to the middle of every room, so the shortest of them may not lead the shortest way. They
    part the floor into faces, one round each obstacle. To change sides, a path trades the edges that it uses
    on that face for the ones that it does not.
    """
    between = np.zeros(floor.mask.shape, np.uint8)
    cv2.fillPoly(between, [_out_and_back(floor, cells)[:, ::-1].astype(np.int32)], (1,))
    if not (obstacles := between.view(bool) > floor.mask).any():
        return np.zeros(len(lines.ends), bool)
    obstacles = np.pad(obstacles, 1)
    on_lines, off_lines = lines.frame.cells(lines.path) + 1, np.ones(obstacles.shape, bool)
    off_lines[tuple(on_lines.T)] = False
    faces, boxes = label_pieces(off_lines, 8)
    wrong = tally(faces, obstacles, len(boxes)) > 0
    first, second = on_lines[lines.offsets[:-1]], on_lines[lines.offsets[:-1] + 1]
    aside = (second - first)[:, ::-1]
    left, right = (
        wrong[faces[tuple((first + way).T)]] | wrong[faces[tuple((second + way).T)]]
        for way in (aside, -aside)
    )
    return np.asarray(left != right)


def _out_and_back(floor: Floor, cells: Indices) -> Indices:
    """Out along `cells`, and back by the shortest way. Wide corridors show that on a coarser grid too."""
    for factor, grid in (*(pair for pair in floor.coarser[-1:] if pair[1].corridor >= WIDE), (1, floor)):
        if len(free := np.flatnonzero(grid.mask[tuple(cells.T // factor)])):
            start, end = map(tuple, (cells[free[[0, -1]]] // factor).tolist())
            if walks := shortest_walks(grid, start, end):
                return np.concatenate([cells[free[0] : free[-1] + 1], walks[0][::-1] * factor + factor // 2])
    return cells[:1]
