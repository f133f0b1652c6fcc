"""A route that depends on a faint wall or a narrow gap is never called solved."""

import math
from itertools import pairwise

import cv2
import numpy as np
import pytest
from solving import walls_box

import mazegraph
from mazegraph import Edits
from mazegraph.raster.grids import distance, hull
from mazegraph.synthetic import Look, generate, photograph


def across_the_route(puzzle):
    """The two ends of a line across a doorway halfway along the route."""
    a, b = puzzle.route[len(puzzle.route) // 2 :][:2]
    side = (b - a)[::-1] / np.hypot(*(b - a)) * puzzle.pitch / 2
    door = a if np.isclose(np.abs(a - puzzle.route[1]) % puzzle.pitch, puzzle.pitch / 2).any() else b
    return door - side, door + side


def barred(puzzle, colour, open_share=0.0):
    pixels, (a, b) = puzzle.pixels.copy(), across_the_route(puzzle)
    bar = np.zeros(puzzle.floor.shape, np.uint8)
    cv2.line(bar, *np.rint([a + (b - a) * open_share, b]).astype(int), 1, 3)
    pixels[(bar > 0) & puzzle.floor] = colour
    return pixels


@pytest.mark.parametrize("grey", [60, 120, 160, 190, 210])
def test_a_faded_wall_blocks_the_route_or_is_circled(grey):
    puzzle = generate(seed=1, corridor=24)
    solution = mazegraph.solve(barred(puzzle, grey))
    assert solution.status in ("no-route", "uncertain")
    if solution.status == "uncertain":
        assert math.dist(solution.doubts[0].at, np.mean(across_the_route(puzzle), axis=0)) < 12


@pytest.mark.parametrize("share", [0.2, 0.35, 0.45, 0.55])
def test_a_wall_that_stops_short_blocks_the_route_or_is_circled(share):
    assert mazegraph.solve(barred(generate(seed=2, corridor=24), 0, share)).status in (
        "no-route",
        "uncertain",
    )


def test_a_light_line_among_dark_walls_blocks_the_route_or_is_circled():
    puzzle = generate(seed=3, corridor=24, look=Look(floor=(130, 130, 130)))
    solution = mazegraph.solve(barred(puzzle, 255))
    assert solution.route is None or "another colour" in solution.doubts[0].why


def test_a_doubt_is_settled_by_its_wall_or_by_a_gap():
    maze = mazegraph.Maze(barred(generate(seed=1, corridor=24), 212))
    (doubt,) = maze.solve().doubts
    assert maze.solve(edits=Edits(walls=[doubt.across])).status == "no-route"
    assert maze.solve(edits=Edits(gaps=[doubt.through])).status == "solved"


def test_a_slit_that_would_be_a_shortcut_is_closed():
    puzzle = generate(size=8, seed=4, corridor=30, wall=4)
    rooms = puzzle.route[1:-1]
    apart = np.linalg.norm(rooms[:, None] - rooms, axis=2)
    i, j = max(np.argwhere(np.isclose(apart, puzzle.pitch)).tolist(), key=lambda pair: pair[1] - pair[0])
    pixels = puzzle.pixels.copy()
    cv2.line(pixels, *np.rint(rooms[[i, j]]).astype(int), (255, 255, 255), 9)
    assert puzzle.fault(mazegraph.solve(pixels).route.points) is None


def test_several_faint_walls_are_not_taken_for_ruled_lines():
    puzzle = generate(size=8, seed=1, corridor=40, ends="markers")
    pixels = puzzle.pixels.copy()
    for a, b in list(pairwise(puzzle.route))[5:-4:8]:
        side = (b - a)[::-1] / np.hypot(*(b - a)) * puzzle.pitch / 2
        cv2.line(pixels, *np.rint([a - side, a + side]).astype(int), (200, 200, 200), 2)
    assert mazegraph.solve(np.minimum(pixels, puzzle.pixels)).status in ("no-route", "uncertain")


def test_an_end_that_walks_far_among_the_walls_is_doubted():
    puzzle = generate(seed=2, corridor=16, outline="horseshoe")
    bay = hull(puzzle.floor) & (puzzle.rooms < 0)
    y, x = np.unravel_index(distance(bay).argmax(), bay.shape)
    solution = mazegraph.solve(puzzle.pixels, start=(x, y), end=tuple(puzzle.route[9]))
    assert any("no opening near the start" in doubt.why for doubt in solution.doubts)


@pytest.mark.parametrize(("size", "margin", "status"), [(8, 24, "uncertain"), (45, 36, "no-route")])
def test_a_frame_that_touches_the_maze_is_no_way_round(size, margin, status):
    puzzle = generate(size=size, seed=1, corridor=12, wall=2, sealed=True, margin=70)
    pixels = puzzle.pixels.copy()
    first, last = (int(n) for n in np.flatnonzero((pixels == 0).any(axis=(0, 2)))[[0, -1]])
    cv2.rectangle(pixels, (first - margin,) * 2, (last + margin,) * 2, 0, 2)
    cv2.line(pixels, (first - margin, 100), (first, 100), 0, 2)
    assert mazegraph.solve(pixels, start=puzzle.start, end=puzzle.end).status in (status, "no-route")


@pytest.mark.parametrize(("size", "seed", "ties"), [(14, 1, 3), (20, 3, 4), (14, 5, 10)])
def test_a_route_that_only_skirts_the_maze_is_doubted(size, seed, ties):
    puzzle = generate(size=size, seed=seed, corridor=12, wall=3, margin=50, sealed=True)
    pixels, (first, last) = puzzle.pixels.copy(), walls_box(puzzle)
    cv2.rectangle(pixels, first - 14, last + 14, (0, 0, 0), 3)
    for tie in range(ties):
        pixels[first[1] + 16 + 15 * tie :, first[0] - 14 : first[0]][:3] = 0
    solution = mazegraph.solve(pixels, start=puzzle.start, end=puzzle.end)
    assert solution.route is None or "round the outside" in solution.doubts[0].why


@pytest.mark.parametrize(("seed", "corridor"), [(2, 25), (5, 20)])
def test_a_black_dot_that_fills_its_room_does_not_open_the_wall_that_it_touches(seed, corridor):
    puzzle = generate(size=9, seed=seed, corridor=corridor, wall=4, margin=60, ends="markers")
    pixels = np.where(np.ptp(puzzle.pixels, axis=2, keepdims=True) > 0, np.uint8(255), puzzle.pixels)
    start, door = puzzle.route[:2]
    side = (door - start)[::-1]
    cv2.rectangle(pixels, *np.rint([door - side - 1.5, door + side + 1.5]).astype(int), (0, 0, 0), -1)
    cv2.circle(pixels, start.round().astype(int), corridor // 2 + 1, (0, 0, 0), -1)
    assert mazegraph.solve(pixels, start=puzzle.start, end=puzzle.end).status != "solved"


def test_a_gap_through_the_wall_that_seals_a_maze_solves_it():
    maze = mazegraph.Maze(photograph(generate(seed=1, corridor=24, ends="markers", sealed=True)).pixels)
    sealed = maze.solve()
    assert sealed.status == "no-route"
    assert maze.solve(edits=Edits(gaps=[sealed.doubts[0].through])).status == "solved"
