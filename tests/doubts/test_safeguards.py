"""Pictures that tempt a reader to a false route, and what must not change a reading."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

import mazegraph
from mazegraph import Edits, EndsNotFoundError, NoMazeError
from mazegraph.checks.model import Check
from mazegraph.solving import wayfinding
from mazegraph.synthetic import generate, photograph
from specimens.attempts import attempted

OPEN, SEALED = (generate(size=8, seed=3, corridor=22, wall=4, sealed=sealed) for sealed in (False, True))
ENDS = {"start": OPEN.start, "end": OPEN.end}
SEAL = OPEN.floor & ~SEALED.floor
"""The one wall by which the two differ."""
AT_SEAL = np.argwhere(SEAL).mean(axis=0)[::-1]


def reasons(solution):
    return " ".join(doubt.why for doubt in solution.doubts)


def sealed_in(colour):
    return np.where(SEAL[..., None], np.uint8(colour), OPEN.pixels)


@pytest.mark.parametrize("check", ["check_by_filling", "check_by_fronts"])
def test_a_cross_check_that_disagrees_is_a_doubt(check, monkeypatch):
    monkeypatch.setattr(wayfinding, check, lambda *_: Check(agrees=False))
    assert "cross-check" in reasons(mazegraph.solve(OPEN.floor, **ENDS))


@pytest.mark.parametrize("colour", [(255, 30, 30), (250, 230, 0), (90, 220, 255), 170, 205])
@pytest.mark.parametrize("photographed", [False, True])
def test_a_wall_in_any_colour_is_never_crossed_without_a_doubt_at_that_wall(colour, photographed):
    puzzle = replace(SEALED, pixels=sealed_in(colour))
    puzzle = photograph(puzzle, perspective=0) if photographed else puzzle
    solution = mazegraph.solve(puzzle.pixels, **ENDS)
    assert solution.route is None or min(math.dist(d.at, AT_SEAL) for d in solution.doubts) < 12


@pytest.mark.parametrize("colour", [(220, 30, 30), 200])
def test_a_wall_just_beside_an_end_is_checked_too(colour):
    beside = OPEN.route[np.hypot(*(OPEN.route - AT_SEAL).T).argsort()[1]]
    start = tuple(AT_SEAL + 0.6 * (beside - AT_SEAL))
    maze = mazegraph.Maze(sealed_in(colour))
    assert [maze.solve(start=start, end=end).status for end in ENDS.values()].count("solved") <= 1


@pytest.mark.parametrize("colour", [(200, 30, 30), (40, 60, 190)])
def test_a_wall_is_not_lifted_with_a_drawn_line(colour):
    line = attempted(OPEN, "right", pen="crayon").pixels
    line[SEAL] = colour
    assert mazegraph.solve(line, **ENDS).status != "solved"


def test_a_blot_is_not_plainly_an_end():
    pixels = OPEN.pixels.copy()
    x, y = np.rint(OPEN.end).astype(int)
    pixels[y - 1 : y + 3, x - 12 : x + 12] = 0
    cv2.circle(pixels, np.rint(OPEN.route[-3]).astype(int), 5, (0, 0, 0), -1)
    try:
        assert "one of the ends" in reasons(mazegraph.solve(pixels))
    except EndsNotFoundError as error:
        assert len(error.candidates) == 2


@pytest.mark.parametrize("seed", [0, 9, 14])
def test_a_small_maze_of_thin_walls_is_not_taken_for_tiles(seed):
    for size in 5, 6, 7:
        puzzle = generate(size=size, seed=seed, corridor=22, wall=5, ends="markers", margin=5)
        assert puzzle.fault(mazegraph.solve(puzzle.pixels).route.points) is None


def test_an_end_on_a_marker_outside_is_not_moved_through_the_outer_wall():
    x, y = np.rint(np.add(OPEN.start, (4 * OPEN.pitch, -14))).astype(int).tolist()
    pixels = cv2.circle(OPEN.pixels.copy(), (x, y), 13, (0, 170, 0), -1)
    pixels[OPEN.pixels[..., 0] == 0] = 0
    solution = mazegraph.solve(pixels, start=(x, y), end=OPEN.end)
    first_step = np.linspace(*solution.route.points[:2], 60).round().astype(int)
    assert not (OPEN.pixels[tuple(first_step.T[::-1])] == 0).any()
    assert solution.route.length > 0.9 * OPEN.length


def test_a_face_is_no_maze():
    face = np.full((400, 400, 3), 255, np.uint8)
    cv2.circle(face, (200, 200), 150, (0, 0, 0), 5)
    cv2.ellipse(face, (200, 210), (90, 80), 0, 20, 160, (0, 0, 0), 5)
    for x, colour in (145, (0, 170, 0)), (255, (220, 0, 0)):
        cv2.circle(face, (x, 150), 18, colour, -1)
    with pytest.raises(NoMazeError):
        mazegraph.solve(face)


@pytest.mark.parametrize("shape", ["square", "weave"])
@pytest.mark.parametrize(
    "given", [{"ruler": "0,0,99,0,2m"}, {"scale": "1cm"}, {"corners": "20,20,300,25,305,300,25,295"}]
)
def test_a_ruler_a_scale_or_corners_do_not_change_the_reading(shape, given):
    puzzle = generate(shape, 8, seed=2, corridor=16)
    plain, other = (
        mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, **how) for how in ({}, given)
    )
    assert (other.reading, other.status) == (plain.reading, "solved")
    assert puzzle.fault(other.route.points) is None


def test_corners_may_leave_out_some_bridges():
    puzzle = generate("weave", 12, seed=2, corridor=16)
    x, y = puzzle.start
    corners = [(x - 60, y), (x + 60, y), (x + 60, y + 120), (x - 60, y + 120)]
    solution = mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.route[1], corners=corners)
    assert solution.route.length < puzzle.pitch


def test_a_drawn_wall_that_blocks_the_way_is_no_route_on_the_same_reading():
    photo = photograph(OPEN, perspective=0, blur=2, noise=10)
    maze, (first, last) = mazegraph.Maze(photo.pixels), np.argwhere(SEAL)[[0, -1], ::-1].tolist()
    walled = maze.solve(**ENDS, edits=Edits(walls=[(*first, *last)]))
    assert (walled.status, walled.doubts) == ("no-route", ())
    assert walled.edits.reading == walled.reading == maze.solve(**ENDS).reading


def test_corrections_keep_the_reading_that_they_name():
    edits = Edits(**ENDS, gaps=[(5, 5, 9, 9)], reading="thorough: colours")
    assert '"version": 3' in edits.to_json() and Edits.from_json(edits.to_json()) == edits
    maze, wall = (
        mazegraph.Maze(cv2.circle(OPEN.pixels.copy(), (5, 5), 3, (0, 0, 0), -1)),
        (*OPEN.start, *OPEN.start),
    )
    assert maze.solve(edits=replace(edits, gaps=[wall])).reading == "thorough: colours"
    assert maze.solve(edits=replace(edits, gaps=[])).reading != "thorough: colours"
