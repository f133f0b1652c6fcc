"""The network, on scenes of its own kind that it has not seen, and on marks."""

import cv2
import numpy as np
import pytest
from solving import assert_solves, both, drawn_on

import mazegraph
from mazegraph.floor import network
from mazegraph.synthetic import generate, photograph
from specimens.attempts import attempted
from training.scenes import scene


def test_the_weights_are_small_and_find_the_walls_of_new_scenes():
    assert network.WEIGHTS.stat().st_size < 4_000_000
    rng, shared, either = np.random.default_rng(0), 0, 0
    for made in (scene(rng) for _ in range(30)):
        seen, true = network.Look.at(made.pixels).wall > 0.5, made.wall > 0.3
        shared, either = shared + (seen & true).sum(), either + (seen | true).sum()
    assert shared > 0.5 * either


@both
def test_walls_of_the_floors_own_colour_are_known_by_their_shadows(sealed):
    puzzle = generate(size=6, seed=2, corridor=44, wall=7, ends="markers", sealed=sealed)
    walls = (puzzle.pixels.max(axis=2) == 0).astype(np.float32)
    shade = cv2.GaussianBlur(np.roll(walls, (4, 4), (0, 1)), (0, 0), 2.5) * (1 - walls)
    light = (1 + 0.12 * walls - 0.55 * shade)[..., None] * (190, 160, 115)
    assert_solves(photograph(drawn_on(puzzle, lambda pixels: np.copyto(pixels, light, "unsafe"))))


@pytest.mark.parametrize("words", [("START", "FINISH"), ("EXIT", "ENTER"), ("Exit", "Enter")])
def test_words_say_which_end_is_the_start(words):
    puzzle = generate(size=8, seed=6, corridor=26, margin=80)
    pixels = puzzle.pixels.copy()
    for word, (x, y), down in zip(words, (puzzle.start, puzzle.end), (-12, 30), strict=True):
        cv2.putText(pixels, word, (int(x) - 35, int(y) + down), cv2.FONT_HERSHEY_SIMPLEX, 0.75, (0, 0, 0), 2)
    solution = mazegraph.solve(pixels)
    assert (solution.status, solution.start[1] < solution.end[1]) == ("solved", words[0] == "START")


@pytest.mark.parametrize("pen", ["pencil", "biro"])
def test_somebodys_line_is_no_wall(pen):
    assert_solves(photograph(attempted(generate(size=9, seed=1, corridor=26), "detour", pen=pen)))


def test_a_line_is_found_in_a_maze_that_is_too_dense_to_see_at_a_glance():
    puzzle = attempted(generate(size=34, seed=7, corridor=24, wall=3), "right", pen="biro")
    assert mazegraph.solve(puzzle.pixels).floor.pen is not None
