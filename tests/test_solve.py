"""The whole pipeline, on generated mazes whose answers are known."""

from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from solving import assert_solves

import mazegraph
from mazegraph import Edits, MazeError
from mazegraph.synthetic import generate, lattice, photograph


@pytest.mark.parametrize("shape", ["square", "hexagonal", "circular", "weave"])
@pytest.mark.parametrize("sealed", [False, True])
def test_every_shape(shape, sealed):
    assert_solves(generate(shape, 10, seed=1, sealed=sealed))


@pytest.mark.parametrize(("corridor", "wall"), [(1, 1), (2, 2), (3, 1), (5, 5), (30, 2), (30, 45), (100, 12)])
def test_every_width(corridor, wall):
    assert_solves(generate("square", 7, seed=2, corridor=corridor, wall=wall))


@pytest.mark.parametrize("degrees", [17, 45, 90, 200])
def test_turned_and_mirrored(degrees):
    assert_solves(generate("hexagonal", 8, seed=3, loops=3).mirrored().rotated(degrees))


@settings(max_examples=15)
@given(
    shape=st.sampled_from(["square", "hexagonal", "circular"]),
    seed=st.integers(0, 10_000),
    corridor=st.integers(8, 30),
    sealed=st.booleans(),
    ends=st.sampled_from(["openings", "markers", "centre"]),
)
def test_any_clean_maze(shape, seed, corridor, sealed, ends):
    assert_solves(generate(shape, 8, seed=seed, corridor=corridor, sealed=sealed, ends=ends))


@given(
    seed=st.integers(0, 10_000), loops=st.integers(0, 30), light=st.booleans(), margin=st.sampled_from([0, 4])
)
def test_a_lattice_has_the_exact_step_count(seed, loops, light, margin):
    puzzle = generate("square", 6, seed=seed, corridor=1, wall=1, loops=loops, margin=margin)
    grid = nx.grid_2d_graph(*puzzle.floor.shape).subgraph(map(tuple, np.argwhere(puzzle.floor).tolist()))
    steps = nx.shortest_path_length(grid, *((int(y), int(x)) for x, y in (puzzle.start, puzzle.end)))
    assert mazegraph.solve(~puzzle.pixels if light else puzzle.pixels).route.length == steps


@pytest.mark.parametrize("method", ["graph", "fronts", "automaton"])
def test_every_method(method):
    assert_solves(generate(seed=4), method=method)


def test_a_boolean_array_is_taken_as_it_is():
    mask = np.ones((40, 60), bool)
    mask[10:30, 28:32] = False
    solution = mazegraph.solve(mask, start=(5, 20), end=(55, 20))
    assert solution.status == "solved"
    assert np.array_equal(solution.floor.mask, mask)


def test_a_checkpoint_is_visited():
    puzzle = lattice(9, seed=1)
    corner = (1, puzzle.floor.shape[0] - 2)
    legs = [mazegraph.solve(puzzle.floor, start=corner, end=end).route for end in (puzzle.start, puzzle.end)]
    route = mazegraph.solve(puzzle.floor, start=puzzle.start, end=puzzle.end, via=[corner]).route
    assert route.length == legs[0].length + legs[1].length


def test_a_scale_changes_the_length_and_not_the_points():
    pixels = generate().pixels
    plain, scaled = mazegraph.solve(pixels).route, mazegraph.solve(pixels, scale="5cm").route
    assert (scaled.length, scaled.unit) == (pytest.approx(5 * plain.length), "cm")
    assert np.array_equal(scaled.points, plain.points)


def test_the_largest_radius_that_is_named_does_pass():
    maze = mazegraph.Maze(generate(corridor=20).pixels)
    blocked = maze.solve(clearance=15)
    radius = float(blocked.doubts[0].why.split()[-2])
    assert blocked.status == "no-route"
    assert 8 <= radius <= 10
    assert maze.solve(clearance=radius).status == "solved"


def test_a_barrier_names_a_gap_that_opens_the_way():
    maze = mazegraph.Maze(generate(seed=5, sealed=True).pixels)
    (doubt,) = maze.solve().doubts
    assert maze.solve(edits=Edits(gaps=[doubt.through])).status == "solved"


def test_the_same_input_gives_the_same_route_from_any_thread():
    pixels = photograph(generate(corridor=16)).pixels
    before, maze = pixels.copy(), mazegraph.Maze(pixels)
    with ThreadPoolExecutor(3) as pool:
        routes = [solution.route.points for solution in pool.map(lambda _: maze.solve(), range(3))]
    assert all(np.array_equal(route, mazegraph.solve(pixels).route.points) for route in routes)
    assert np.array_equal(pixels, before)


def test_an_unknown_method_is_named():
    with pytest.raises(MazeError, match="no method 'guess'"):
        mazegraph.solve(generate().pixels, method="guess")
