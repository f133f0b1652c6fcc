"""Marking a line that was drawn on the picture."""

from dataclasses import replace

import cv2
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.geometry import Mask
from mazegraph.judging.model import Fault, Verdict
from mazegraph.judging.paths import is_shortest, near
from mazegraph.march.descent import shortest_walks
from mazegraph.march.front import march
from mazegraph.raster.grids import dilated, distance
from mazegraph.raster.rays import between, nearest_cell, sample
from mazegraph.solution import Solution

SKIP = 0.3
"""In corridors: half of the longest gap that a pen may leave in a line."""
ASIDE = 0.9
"""In corridors. Line that lies further than this from the way that was taken is a wrong turning."""


def mark_drawn(solution: Solution) -> Verdict:
    """The line has no order, so what counts is what it joins without passing through a wall."""
    floor = solution.floor
    if (pen := floor.pen) is None:
        advice = "give the attempt as --moves or --path"
        raise MazeError("no drawn line was found in the picture", advice, needs="attempt")
    covered = line = floor.mask & pen
    for _ in range(max(1, round(SKIP * floor.corridor))):  # A cell at a time, so never through a wall.
        covered = dilated(covered, 1) & floor.mask
    ends = [near(solution, stop) for stop in range(len(solution.stops))]
    bridges = tuple((a, b) for a, b in floor.bridges if covered[a] and covered[b])
    trodden = replace(floor, mask=covered | ends[0] | ends[-1], bridges=bridges)
    distances = march(trodden, solution.stops[0])
    joined = line & np.isfinite(distances)
    if not joined.any():
        row, column = nearest_cell(line, solution.stops[0], sum(line.shape)) or solution.stops[0]
        return Verdict(
            solution,
            np.array([solution.start]),
            fault=Fault(floor.placement.point((row, column)), "it does not begin at the start"),
        )

    finished = all(
        (joined & end).any() or (end is ends[-1] and np.isfinite(distances[solution.stops[-1]]))
        for end in ends[1:]
    )
    last, fault = solution.stops[-1], None
    if not finished:
        last, fault = _leap(solution, joined, line & ~joined, distances, ends[-1])
    walk = np.concatenate(shortest_walks(trodden, solution.stops[0], last) or [])
    points = floor.placement.points(walk)
    elsewhere = np.ones(line.shape, bool)
    elsewhere[tuple(walk.T)] = False
    strays = len(solution.stops) == 2 and (distance(elsewhere)[joined] > ASIDE * floor.corridor).any()
    shortest = finished and not strays and is_shortest(solution, points)
    # The walk cuts corners, so it is shown drawn back onto the line.
    some = map(tuple, walk[:: max(1, int(floor.corridor / 4))].tolist())
    traced = [nearest_cell(joined, cell, 2 * SKIP * floor.corridor) or cell for cell in some]
    return Verdict(solution, floor.placement.points(traced), finished, shortest, fault)


def _leap(
    solution: Solution, joined: Mask, rest: Mask, distances: np.ndarray, at_the_end: Mask
) -> tuple[tuple[int, int], Fault | None]:
    """Where the line goes on beyond a wall, if it does; or else where it stops."""
    floor = solution.floor
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(
        dilated(rest, SKIP * floor.corridor).view(np.uint8)
    )
    # A short piece is a stain, unless it is the last of the line.
    is_line = boxes[:, 2:4].max(axis=1) > (0.6 + 2 * SKIP) * floor.corridor
    is_line[labels[rest & at_the_end]] = True
    rest = rest & is_line[labels]
    cells = np.argwhere(joined)
    tip = tuple(cells[distances[joined].argmax()].tolist())
    if not rest.any():
        return tip, None
    # A crossing is where the two parts come closest, which is also near the tip unless the line forks.
    gaps = distance(~rest)[joined] + 0.02 * (distances[tip] - distances[joined])
    here = tuple(cells[gaps.argmin()].tolist())
    there = nearest_cell(rest, here, sum(rest.shape))
    across = between(np.array(here, float), np.array(there, float))
    walled = across[~sample(floor.mask, across)]
    if len(walled):
        return here, Fault(floor.placement.point(walled[0]), "it crosses a wall")
    return here, None
