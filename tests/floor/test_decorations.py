"""What people put in a maze and round it must neither open a way nor shut one."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from solving import assert_right, assert_solves, ball_by_a_stub, both, drawn_on, stays_on, walls_box

import mazegraph
from mazegraph.floor.tiles import TileMap
from mazegraph.floor.tiles.kinds import Kinds
from mazegraph.floor.tiles.periods import Tiling
from mazegraph.geometry import Placement
from mazegraph.synthetic import generate


def centres(puzzle, size):
    """x, y of each room of a square maze."""
    first, last = walls_box(puzzle)
    wall = np.count_nonzero(puzzle.pixels[first[1] + 12, first[0] : first[0] + 12].max(axis=1) < 128)
    steps = (np.argwhere(np.ones((size, size))) + 0.5) / size
    return np.rint(first + (wall - 1) / 2 + steps * (last - first - wall)).astype(int).tolist()


@both
@pytest.mark.parametrize("seed", range(2))
def test_a_number_in_every_room_does_not_let_the_route_out(seed, sealed):
    puzzle = generate(size=5, seed=seed, corridor=28, wall=3, margin=110, sealed=sealed)
    picture, numbers = Image.fromarray(puzzle.pixels), np.random.default_rng(seed).integers(99, size=25)
    for number, centre in zip(numbers, centres(puzzle, 5), strict=True):
        ImageDraw.Draw(picture).text(centre, str(number), "black", font_size=14, anchor="mm")
    floor = assert_solves(replace(puzzle, pixels=np.array(picture))).floor
    # Measured between the numbers, the corridors would seem so narrow that every room was open ground.
    assert floor.corridor * floor.placement.cell_length == pytest.approx(28, abs=2)


@both
@pytest.mark.parametrize("corridor", [18, 30])
def test_a_highlighter_is_lifted_and_leaves_the_wall_that_it_crosses(corridor, sealed):
    open_, puzzle = (generate(size=9, seed=2, corridor=corridor, wall=2, sealed=s) for s in (False, sealed))

    def highlight(pixels):
        line = np.full_like(pixels, 255)
        cv2.polylines(line, [open_.route.astype(np.int32)], False, (255, 255, 64), int(0.7 * corridor))
        np.minimum(pixels, line, out=pixels)

    marked = drawn_on(puzzle, highlight)
    solution = assert_solves(marked)
    assert solution.floor.pen is not None


def test_the_outline_of_a_coloured_figure_goes_with_it():
    puzzle = generate(size=9, seed=4, corridor=26, wall=2)
    star = np.resize([12, 5], 10) * np.exp(0.2j * np.pi * np.arange(10)) * -1j

    def stars(pixels):
        for centre in puzzle.route[3:-3:8][:3]:
            corners = np.rint(centre + np.column_stack([star.real, star.imag])).astype(np.int32)
            cv2.fillPoly(pixels, [corners], (255, 215, 0))
            cv2.polylines(pixels, [corners], True, (0, 0, 0))

    solution = mazegraph.solve(drawn_on(puzzle, stars).pixels, start=puzzle.start, end=puzzle.end)
    assert puzzle.fault(solution.route and solution.route.points) is None


@pytest.mark.parametrize(("seed", "corridor", "margin"), [(1, 30, 45), (1, 30, 58), (1, 30, 75), (0, 18, 96)])
def test_a_small_maze_that_is_tied_to_its_frame_is_not_solved_round_the_margin(seed, corridor, margin):
    puzzle = generate(size=6, seed=seed, corridor=corridor, wall=corridor // 9, margin=110, sealed=True)
    first, last = walls_box(puzzle)

    def frame(pixels):
        cv2.rectangle(pixels, first - margin, last + margin, (0, 0, 0), 2)
        pixels[len(pixels) // 2 :][:3, first[0] - margin : first[0]] = 0

    assert (
        mazegraph.solve(drawn_on(puzzle, frame).pixels, start=puzzle.start, end=puzzle.end).status != "solved"
    )


@pytest.mark.parametrize("seed", range(4))
def test_rooms_with_pellets_are_no_tiles(seed):
    puzzle = generate(size=8, seed=seed, corridor=18, wall=5, margin=115)
    pixels = np.where(puzzle.pixels < 128, np.uint8([30, 40, 230]), np.uint8(0))
    rooms = centres(puzzle, 8)
    for centre in rooms:
        cv2.circle(pixels, centre, 2, (255, 208, 160), -1)
    grid = mazegraph.solve(pixels, start=rooms[0], end=rooms[2]).grid
    assert (grid.kind, grid.columns) == ("walls", 8)


def test_a_wall_between_posts_is_no_decoration_of_a_tile():
    puzzle = generate(size=8, seed=0, corridor=16, wall=3, margin=110)
    pixels, rooms = np.where(puzzle.pixels < 128, np.uint8([220, 30, 30]), np.uint8(20)), centres(puzzle, 8)
    for corner in np.argwhere(np.ones((9, 9))) * 19 + walls_box(puzzle)[0] + 1:
        cv2.circle(pixels, corner.tolist(), 3, (255, 255, 255), -1)
    tiles = TileMap.find(pixels[110:-110, 110:-110].copy(), (110, 110))
    assert not any(tiles.floor([room, room]) for room in rooms)


def test_a_few_large_squares_of_a_picture_are_no_tiles():
    """Four of the twelve hold parts of one maze, and the rest are bare ground."""
    patches, labels = np.zeros((3, 4, 8, 8, 3), np.int16), np.zeros((3, 4), int)
    labels[1:, 1:3] = [[1, 2], [3, 4]]
    for kind, (row, column) in enumerate(np.argwhere(labels)):
        patches[row, column, 2:6, 2:6] = 50 + 40 * kind
    models = np.array([patches[labels == kind][0] for kind in range(5)])
    tiles = TileMap(
        Kinds(Tiling(100, 0, 0, 4, 3, ruled=True), patches, labels, models), Placement.resized(100)
    )
    assert tiles.floor(()) is None


def test_green_and_red_are_the_ends_among_visited_rooms():
    puzzle = generate(size=10, seed=3, corridor=28, wall=3, ends="markers")

    def visit(pixels):
        for x, y in np.random.default_rng(0).permutation(centres(puzzle, 10))[:50]:
            room = pixels[y - 13 : y + 14, x - 13 : x + 14]
            room[room.min(axis=2) > 200] = 255, 224, 128

    assert_right(drawn_on(puzzle, visit))


def with_stickers(seed, radius):
    """A maze whose start is shut in by four walls, with a disc on each end."""
    puzzle = generate(size=7, seed=seed, corridor=32, wall=2, ends="markers")
    pixels = np.where(np.ptp(puzzle.pixels, axis=2, keepdims=True) > 0, 255, puzzle.pixels).astype(np.uint8)
    start, end = np.rint([puzzle.start, puzzle.end]).astype(int)
    cv2.rectangle(pixels, start - 17, start + 17, (0, 0, 0))
    cv2.rectangle(pixels, start - 18, start + 18, (0, 0, 0))
    for centre, colour in (start, (30, 170, 50)), (end, (220, 30, 30)):
        cv2.circle(pixels, centre, radius, colour, -1)
    return mazegraph.solve(pixels, start=puzzle.start, end=puzzle.end)


@pytest.mark.parametrize("seed", range(4))
def test_a_wall_of_which_a_marker_leaves_only_stubs_is_not_crossed_without_a_doubt(seed):
    assert with_stickers(seed, 20).status != "solved"


def test_a_marker_that_can_hide_a_whole_wall_is_a_doubt():
    assert "may hide a wall" in " ".join(doubt.why for doubt in with_stickers(1, 26).doubts)


@pytest.mark.parametrize("seed", range(4))
def test_a_short_wall_that_a_ball_rests_against_is_gone_round(seed):
    puzzle = ball_by_a_stub(seed)
    route = mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end).route
    assert stays_on(puzzle.floor, route.points)


def with_filled_ends(seed, sealed):
    """Hairline walls, and the two end rooms in solid colour. A seal is the first door from the start."""
    puzzle = generate(size=8, seed=seed, corridor=28, wall=1, ends="markers", margin=90)
    pixels = puzzle.pixels.copy()
    for end, colour in (puzzle.start, (0, 128, 0)), (puzzle.end, (244, 67, 54)):
        cv2.rectangle(pixels, *np.rint([np.subtract(end, 13.5), np.add(end, 13.5)]).astype(int), colour, -1)
    if sealed:
        middle, side = puzzle.route[1], (puzzle.route[1] - puzzle.route[0])[::-1]
        cv2.line(pixels, *np.rint([middle - side, middle + side]).astype(int), (0, 0, 0))
    return replace(puzzle, pixels=pixels)


@both
@pytest.mark.parametrize("seed", range(3))
def test_a_clean_drawing_with_filled_ends_is_exact(seed, sealed):
    puzzle = with_filled_ends(seed, sealed)
    solution = mazegraph.solve(puzzle.pixels)
    assert (solution.status, solution.reading) == ("no-route" if sealed else "solved", None)
    assert solution.start == pytest.approx(puzzle.start, abs=2)
    assert sealed or puzzle.fault(solution.route.points) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_blurred_room_of_colour_keeps_the_hairline_walls_round_it(seed):
    pixels = with_filled_ends(seed, sealed=True).pixels
    file = cv2.imencode(".jpg", cv2.GaussianBlur(pixels, (0, 0), 0.6), [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    assert mazegraph.solve(cv2.imdecode(file, cv2.IMREAD_COLOR)).status == "no-route"


def test_a_drawing_is_not_exact_if_a_spot_may_hide_a_wall():
    puzzle = with_filled_ends(0, sealed=True)
    x, y = np.rint(puzzle.start).astype(int)
    puzzle.pixels[y - 16 : y + 17, x - 16 : x + 17] = (0, 128, 0)
    assert mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end).status != "solved"


@both
@pytest.mark.parametrize("paper, ink", [((255, 255, 255), (0, 0, 0)), ((20, 20, 30), (0, 200, 255))])
@pytest.mark.parametrize("seed", range(2))
def test_a_dot_that_touches_hairline_walls_opens_none(seed, paper, ink, sealed):
    puzzle = with_filled_ends(seed, sealed)
    pixels = np.full_like(puzzle.pixels, paper)
    for end, colour in (puzzle.start, (76, 175, 80)), (puzzle.end, (139, 0, 0)):
        cv2.circle(pixels, np.rint(end).astype(int), 15, colour, -1)
    pixels[puzzle.pixels.max(axis=2) == 0] = ink
    solution = mazegraph.solve(pixels)
    assert np.array([solution.start, solution.end]) == pytest.approx(
        np.array([puzzle.start, puzzle.end]), abs=4
    )
    assert solution.route is None if sealed else puzzle.fault(solution.route.points) is None


@pytest.mark.parametrize("corridor, half, width", [(32, 12, 1), (18, 7.5, 2)])
def test_the_outline_of_a_square_marker_is_no_wall(corridor, half, width):
    puzzle = generate(size=8, seed=0, corridor=corridor, wall=3, ends="markers")
    picture = Image.fromarray(puzzle.pixels)
    for end, colour in (puzzle.start, "#4caf50"), (puzzle.end, "#f44336"):
        box = [*np.subtract(end, half), *np.add(end, half)]
        ImageDraw.Draw(picture).rectangle(box, colour, "black", width)
    route = mazegraph.solve(picture).route
    assert puzzle.fault(route and route.points) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_dot_that_bites_through_a_hairline_wall_is_not_a_way_out(seed):
    puzzle = with_filled_ends(seed, sealed=True)
    pixels = np.where(puzzle.pixels.max(axis=2, keepdims=True) == 0, puzzle.pixels, np.uint8(255))
    picture = Image.fromarray(pixels)
    for end, colour in (puzzle.start, "#4caf50"), (puzzle.end, "#f44336"):
        ImageDraw.Draw(picture).ellipse([*np.subtract(end, 14.5), *np.add(end, 14.5)], colour)
    assert mazegraph.solve(picture, start=puzzle.start, end=puzzle.end).status != "solved"
