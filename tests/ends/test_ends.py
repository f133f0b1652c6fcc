"""Finding the ends, and putting them on the floor."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from solving import assert_right

import mazegraph
from mazegraph import EndsNotFoundError, MazeError
from mazegraph.ends.openings import find_openings
from mazegraph.floor import Floor
from mazegraph.picture import decode
from mazegraph.synthetic import Look, generate, photograph


@pytest.mark.parametrize("shape", ["square", "circular"])
@pytest.mark.parametrize("ends", ["openings", "markers", "centre"])
def test_plain_ends_are_found_in_a_photograph(shape, ends):
    assert_right(photograph(generate(shape, seed=1, corridor=22, wall=4, ends=ends)))


@pytest.mark.parametrize("signs", ["arrows", "letters"])
def test_signs_tell_the_ends_from_other_openings(signs):
    assert_right(generate(seed=2, corridor=20, spare_openings=1, look=Look(signs=signs)))


def test_one_opening_leads_to_a_central_room():
    puzzle = generate("circular", 12, seed=3, corridor=16, ends="centre")
    pixels = puzzle.pixels.copy()
    cv2.circle(pixels, np.rint(puzzle.end).astype(int), 13, (255, 255, 255), -1)
    assert math.dist(mazegraph.solve(pixels).end, puzzle.end) < 8


def test_three_openings_are_listed_and_not_guessed():
    puzzle = generate(seed=4, spare_openings=1)
    with pytest.raises(EndsNotFoundError, match=r"give --start and --end.*3: \d+,\d+") as raised:
        mazegraph.solve(puzzle.pixels)
    assert len(raised.value.candidates) == 3
    assert min(math.dist(puzzle.start, at) for at in raised.value.candidates) < puzzle.pitch


@pytest.mark.parametrize("given", ["start", "end"])
def test_one_end_is_given_and_the_other_found(given):
    puzzle = generate(seed=5)
    assert_right(puzzle, **{given: getattr(puzzle, given)})


def test_places_colours_and_percentages():
    opened, marked = generate(seed=6), generate(seed=6, ends="markers")
    assert_right(opened, start="top", end="bottom")
    assert_right(opened, start="15%,10%", end="bottom right")
    assert math.dist(mazegraph.solve(marked.pixels, start="red", end="green").start, marked.end) < 2
    with pytest.raises(EndsNotFoundError, match="no blue marker"):
        mazegraph.solve(marked.pixels, start="blue")


def test_an_end_in_the_far_margin_walks_to_the_nearest_opening():
    puzzle = generate(seed=7, margin=200)
    far, near = (mazegraph.solve(puzzle.pixels, start=at, end=puzzle.end) for at in ((3, 3), puzzle.start))
    assert far.status == "solved"
    assert math.dist(far.route.points[0], (3, 3)) < 2
    assert far.route.length - near.route.length == pytest.approx(math.dist((3, 3), puzzle.start), abs=40)


def test_two_ends_outside_one_opening_have_no_route():
    puzzle = generate(seed=8, ends="centre")
    solution = mazegraph.solve(puzzle.pixels, start=(2, 2), end=np.subtract(puzzle.floor.shape[::-1], 3))
    assert solution.status == "no-route"


def test_ends_on_walls_move_to_the_floor():
    puzzle = generate(seed=9, ends="markers")
    left, right = np.add(puzzle.start, (-7, 0)), np.add(puzzle.end, (7, 0))
    assert not puzzle.floor[round(left[1]), round(left[0])]
    # In a clean drawing it may be a mistake, as in a text. In a photo it is a tap that fell a little wide.
    exact = mazegraph.solve(puzzle.pixels, start=left, end=right)
    assert puzzle.fault(exact.route.points) is None and "lies on a wall" in exact.doubts[0].why
    shaded = np.uint8(puzzle.pixels * np.linspace(0.7, 1, len(puzzle.pixels))[:, None, None])
    assert_right(replace(puzzle, pixels=shaded), start=left, end=right)


def test_an_end_deep_in_a_wall_or_off_the_picture_is_refused():
    mask = np.zeros((60, 60), bool)
    mask[2:7] = True
    with pytest.raises(MazeError, match="end 30,50 is deep inside a wall"):
        mazegraph.solve(mask, start=(3, 4), end=(30, 50))
    with pytest.raises(MazeError, match="70,4 is off the picture"):
        mazegraph.solve(mask, start=(70, 4), end=(3, 4))


def test_a_wall_goes_on_under_a_marker_that_overlaps_it():
    puzzle = generate(size=8, seed=10, corridor=14, wall=4, ends="markers", sealed=True)
    pixels = puzzle.pixels.copy()
    row, column = next(
        (row, column)
        for row, column in np.argwhere(~puzzle.floor[50:-50, 50:-50]) + 50
        if not puzzle.floor[row - 22 : row + 23, column : column + 4].any()
        and puzzle.floor[row - 12 : row + 13, [column - 1, column + 4]].all()
    )
    cv2.circle(pixels, (int(column) - 5, int(row)), 10, (0, 0, 255), -1)
    floor = mazegraph.Maze(pixels).floor
    across = [floor.mask[floor.placement.cell((column + dx, row))] for dx in range(-5, 8)]
    assert across[0] and across[-1] and not all(across)


def test_a_text_maze_runs_to_its_nearest_goal():
    solution = mazegraph.solve(decode(b"#########\n#G   S G#\n#########"))
    assert (solution.start, solution.end, solution.route.length) == ((5, 1), (7, 1), 2)


def test_an_arrow_close_before_an_opening_does_not_part_it_in_two():
    puzzle = generate(size=9, seed=11, corridor=30, wall=4, margin=110)
    pixels = puzzle.pixels.copy()
    for (x, y), out in ((puzzle.start, -1), (puzzle.end, 1)):
        cv2.arrowedLine(
            pixels, (int(x), int(y) + 40 * out), (int(x), int(y) + 8 * out), (0, 0, 0), 4, tipLength=0.3
        )
    photo = photograph(replace(puzzle, pixels=pixels), desk=(80, 55, 40))
    assert len(mazegraph.Maze(photo.pixels).candidates) == 2
    route = mazegraph.solve(photo.pixels).route.points  # Both arrows point in, so either may be the start.
    assert None in (photo.fault(route), photo.fault(route[::-1]))


def test_a_short_piece_of_outer_wall_between_two_openings_is_no_sign():
    corner = [(0, 0), (0, 1), (1, 1), (0, 1), (0, 2)]
    top = [(1, 0), (4, 0), (4, 1), (4, 0), (6, 0), (6, 3), (5, 3), (5, 5), (5, 3), (6, 3), (6, 6), (5, 6)]
    left = [(0, 3), (0, 6), (4, 6), (4, 5), (4, 6), (0, 6), (0, 4), (1, 4), (1, 2), (2, 2), (2, 1), (3, 1)]
    middle = [(3, 1), (3, 2), (5, 2), (5, 1)], [(5, 4), (2, 4), (2, 5), (1, 5), (3, 5)]
    pixels = np.full((420, 420), 255, np.uint8)
    cv2.polylines(pixels, [60 + 50 * np.array(wall) for wall in (corner, top, left, *middle)], False, 0, 7)
    openings = mazegraph.Maze(pixels).candidates
    assert np.allclose(openings, [(85, 60), (60, 185), (285, 360)], atol=12)


def shut_behind_the_entrance(rooms):
    """A maze whose entrance leads into so many rooms along the top, and no further."""
    puzzle = generate(size=14, seed=3, corridor=24, wall=4)
    pixels, pitch = puzzle.pixels.copy(), round(puzzle.pitch)
    top = int(np.flatnonzero((pixels[..., 0] == 0).any(axis=1))[0]) + 2
    left = round(puzzle.start[0]) - pitch // 2
    right, bottom = left + rooms * pitch, top + pitch
    pixels[top + 2 : bottom, left:right] = 255
    cv2.polylines(
        pixels, [np.array([(left, top), (left, bottom), (right, bottom), (right, top)])], False, 0, 3
    )
    return puzzle, pixels


@pytest.mark.parametrize("rooms", [1, 2])
def test_an_entrance_that_is_shut_just_behind_is_still_an_end(rooms):
    puzzle, pixels = shut_behind_the_entrance(rooms)
    solution = mazegraph.solve(pixels)
    assert solution.status == "no-route"
    assert math.dist(solution.start, puzzle.start) < 1.5 * puzzle.pitch


def test_an_end_in_a_shut_entrance_does_not_walk_round_to_the_other_end():
    puzzle, pixels = shut_behind_the_entrance(1)
    bottom = int(np.flatnonzero((pixels[..., 0] == 0).any(axis=1))[-1])
    assert mazegraph.solve(pixels, start=puzzle.start, end=(puzzle.end[0], bottom - 8)).status == "no-route"


def test_a_mark_that_stands_in_an_opening_does_not_part_it():
    ground, outside = np.ones((2, 60, 90), bool)
    ground[20:23] = outside[20:] = False
    ground[20:23, 30:54], ground[12:27, 41:43] = True, False
    floor = Floor(np.pad((ground & ~outside)[:-1, 1:-1], ((0, 1), (1, 1))), 24, outside=outside & ground)
    assert [o.cell[1] // 6 for o in find_openings(floor) if o.cell[0] == 20] in ([6], [7])


def test_signs_are_read_in_a_maze_that_is_too_dense_for_the_network():
    assert_right(generate(size=45, seed=0, corridor=10, wall=2, spare_openings=1, look=Look(signs="arrows")))
