"""Mazes as games, worksheets, toys and robots draw them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from solving import assert_right, assert_solves, both, drawn_on, walls_box

from mazegraph.synthetic import Look, generate, photograph


def walls_of(puzzle):
    return puzzle.pixels.max(axis=2) < 100


@both
def test_light_walls_with_dark_shadows(sealed):
    puzzle = generate(size=9, seed=1, corridor=30, wall=9, sealed=sealed)
    walls = walls_of(puzzle)
    shadow = cv2.GaussianBlur(np.roll(walls, (4, 4), (0, 1)).astype(float), (0, 0), 3)
    assert_solves(replace(puzzle, pixels=np.where(walls, 250, 200 - 100 * shadow).astype(np.uint8)))


@both
def test_tape_that_is_as_bright_as_the_floor(sealed):
    look = Look(walls=((40, 100, 200),), floor=(105, 95, 105))
    puzzle = generate(size=6, seed=2, corridor=70, wall=9, look=look, sealed=sealed)
    assert_solves(photograph(puzzle, noise=12))


@both
@pytest.mark.parametrize("line", [0, 120])
def test_a_games_grid_lines_are_no_walls(line, sealed):
    puzzle = generate(size=8, seed=3, corridor=20, wall=20, margin=0, sealed=sealed)

    def grid(pixels):
        pixels[::20] = pixels[:, ::20] = pixels[1::20] = pixels[:, 1::20] = line

    assert_solves(drawn_on(puzzle, grid))


@both
@pytest.mark.parametrize("shape", ["square", "hexagonal"])
def test_walls_drawn_in_outline(shape, sealed):
    puzzle = generate(shape, 10, seed=4, corridor=22, wall=12, sealed=sealed)
    hollow = cv2.erode(walls_of(puzzle).view(np.uint8), np.ones((5, 5), np.uint8)) > 0
    assert_solves(replace(puzzle, pixels=np.where(hollow[..., None], 255, puzzle.pixels).astype(np.uint8)))


@both
@pytest.mark.parametrize("shape", ["square", "circular"])
def test_a_wide_margin_within_a_border_is_no_corridor(shape, sealed):
    puzzle = generate(shape, 7, seed=5, corridor=30, wall=8, margin=190, sealed=sealed)

    def border(pixels):
        pixels[:8] = pixels[-8:] = pixels[:, :8] = pixels[:, -8:] = (60, 160, 220)

    assert_solves(drawn_on(puzzle, border))


@both
def test_light_blocks_on_a_dark_ground_are_not_read_inside_out(sealed):
    look = Look(walls=((255, 255, 255),), floor=(0, 0, 0))
    assert_solves(
        generate(size=9, seed=6, corridor=18, wall=18, ends="markers", margin=18, look=look, sealed=sealed)
    )


def test_walls_that_run_through_a_rainbow_are_no_markers():
    puzzle = generate(size=10, seed=7, corridor=24, wall=8)
    hues = np.indices(puzzle.floor.shape).sum(axis=0) * 180 // sum(puzzle.floor.shape)
    rainbow = cv2.cvtColor(
        np.dstack([hues, 0 * hues + 255, 0 * hues + 245]).astype(np.uint8), cv2.COLOR_HSV2RGB
    )
    assert_right(replace(puzzle, pixels=rainbow * walls_of(puzzle)[..., None]))


def test_a_blue_marker_is_found_among_white_walls_on_wood():
    puzzle = generate(
        size=7,
        seed=8,
        corridor=40,
        wall=8,
        ends="markers",
        look=Look(walls=((235, 235, 235),), floor=(200, 165, 115)),
    )
    assert_right(
        drawn_on(puzzle, lambda p: cv2.circle(p, np.rint(puzzle.start).astype(int), 17, (30, 60, 200), -1))
    )


def test_marked_openings_win_over_a_third_spot():
    puzzle = generate(size=8, seed=9, corridor=30)

    def spots(pixels):
        places = puzzle.start, puzzle.end, puzzle.route[len(puzzle.route) // 2]
        for place, colour in zip(places, ((0, 200, 0), (220, 0, 0), (0, 0, 220)), strict=True):
            cv2.circle(pixels, np.rint(place).astype(int), 8, colour, -1)

    assert_right(drawn_on(puzzle, spots))


@both
def test_a_small_map_on_a_large_unknown_ground_with_stray_laser_rays(sealed):
    puzzle = generate(size=5, seed=10, corridor=20, wall=2, ends="markers", margin=400, sealed=sealed)
    cells = np.where(puzzle.rooms >= 0, 254, 205).astype(np.uint8)
    first, last = walls_box(puzzle)
    for y in range(first[1] - 60, last[1] + 60, 9):
        cv2.line(cells, (first + last) // 2, (last[0] + 80, y), 254)
    cells[walls_of(puzzle)] = 0
    assert_solves(replace(puzzle, pixels=cells))


def test_a_marker_that_overlaps_a_wall_does_not_open_it():
    puzzle = generate(size=12, seed=13, corridor=13, wall=6, ends="markers")
    between_corridors = np.tile(np.repeat([-1, 1, -1], [9, 6, 9]), (30, 1))
    places = cv2.morphologyEx(walls_of(puzzle).view(np.uint8), cv2.MORPH_HITMISS, between_corridors)
    y, x = np.argwhere(places[80:-80, 80:-80])[0] + 80
    marked = drawn_on(puzzle, lambda pixels: cv2.circle(pixels, (x + 3, y), 6, (0, 0, 220), -1))
    graph = assert_solves(marked).graph
    assert graph.number_of_edges() == graph.number_of_nodes() - 1
