import numpy as np
import pytest
from floors import blobs, drawn, fewest_steps, floor_of, keeps_to, masks, route_on, seeds, some_cells, stroke
from hypothesis import given
from hypothesis import strategies as st

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.route import search, shortest
from mazegraph.synthetic import generate, lattice


@given(masks, seeds, st.integers(2, 3), st.integers(0, 2))
def test_a_lattice_route_has_the_fewest_steps_even_through_rooms(mask, seed, count, spans):
    stops, mouths = some_cells(mask, seed, count), some_cells(mask, seed + 1, 2 * spans)
    bridges = tuple(zip(mouths[::2], mouths[1::2], strict=True))
    route = route_on(Floor(mask, 1, lattice=True, bridges=bridges), stops)
    assert (route and route.length) == fewest_steps(mask, stops, bridges)
    assert route is None or keeps_to(mask, route)


@given(masks, seeds, st.integers(0, 2), st.sampled_from([1, 3, 10]))
def test_a_route_is_found_if_there_is_one_and_keeps_to_the_floor(mask, seed, spans, corridor):
    stops, mouths = some_cells(mask, seed, 3), some_cells(mask, seed + 1, 2 * spans)
    bridges = tuple(zip(mouths[::2], mouths[1::2], strict=True))
    floor, steps = Floor(mask, corridor, bridges=bridges), fewest_steps(mask, stops, bridges)
    route = route_on(floor, stops)
    assert (route is None) == (steps is None)
    if route:
        assert keeps_to(mask, route)
        assert [tuple(point[::-1]) for point in route.points[[0, -1]]] == [stops[0], stops[-1]]
        assert steps / 1.42 <= route.length <= 1.5 * steps + 6 * floor.clearance.max()


@pytest.mark.parametrize("corridor", [3, 8, 30, 100])
@pytest.mark.parametrize("shape", ["square", "hexagonal", "circular"])
def test_generated_mazes_give_their_known_route(shape, corridor):
    size = 4 if corridor == 100 else 8
    for seed, loops in enumerate((0, 6)):
        upright = generate(shape, size, seed=seed, corridor=corridor, loops=loops, margin=4)
        puzzle = upright.rotated(37) if seed else upright.mirrored()
        # The puzzle measures from room to room, and wide corridors let a route cut their corners.
        slack = 0.25 if corridor == 100 else 0.1
        assert puzzle.fault(route_on(*floor_of(puzzle, corridor)).points, slack=slack) is None
    assert (
        route_on(*floor_of(generate(shape, size, corridor=corridor, sealed=True, margin=4), corridor)) is None
    )


@pytest.mark.parametrize("width", [3, 9, 60])
@pytest.mark.parametrize("degrees", [0, 10, 22.5, 45, 60, 107])
def test_length_is_right_at_any_angle(degrees, width):
    mask, stops = stroke(degrees, 400, width)
    route = route_on(Floor(mask, width), stops)
    assert route.length == pytest.approx(400, rel=0.01)
    assert len(route.points) <= (2 if width > 3 else 40)


def test_the_route_keeps_to_the_middle_round_a_bend():
    radius = np.hypot(*np.mgrid[-130:1, -130:131])
    route = route_on(Floor(abs(radius - 100) <= 10, 20), [(129, 30), (129, 230)])
    assert route.length == pytest.approx(np.pi * 100, rel=0.015)
    assert abs(np.hypot(*(route.points - 130).T) - 100).max() < 2.5


def test_an_end_joins_its_own_corridor_though_another_is_nearer():
    mask = np.ones((44, 120), bool)
    mask[40, :110] = False
    route = route_on(Floor(mask, 3), [(39, 30), (42, 5)])
    assert keeps_to(mask, route) and route.length > 80 + 105


@pytest.mark.parametrize("corridor", [10, 300])
def test_no_detour_to_the_middle_of_a_field(corridor):
    route = route_on(Floor(np.ones((300, 300), bool), corridor), [(5, 5), (5, 295)])
    assert route.length < 1.08 * 290


def test_two_ends_in_one_corner_of_a_hall_do_not_walk_to_its_middle():
    assert route_on(Floor(np.ones((300, 300), bool), 300), [(60, 40), (40, 60)]).length < 40


def test_a_short_way_across_a_hall_beats_a_longer_corridor():
    mask = np.zeros((420, 400), bool)
    mask[:300] = mask[300:, 150:160] = mask[300:, 240:250] = mask[410:, 150:250] = True
    route = route_on(Floor(mask, 10), [(320, 155), (320, 245)])
    assert route.points[:, 1].max() == 320 and route.length < 160


def test_bridges_are_listed_and_checkpoints_kept_in_order():
    mask = drawn("##.## ##.## ##### ..... ##### ##.## ##.##")
    floor = Floor(mask, 1, Placement(cell_length=0.5), lattice=True, bridges=(((1, 2), (5, 2)),))
    route = route_on(floor, [(0, 2), (6, 2), (1, 2)])
    assert route.points[:, 1].tolist() == [0, 1, 5, 6, 5, 1]
    assert (route.under, route.length) == ((1, 4), 5.5)
    assert route_on(floor, [(0, 2), (3, 2)]) is None


@pytest.mark.parametrize("lattice", [False, True])
def test_a_route_may_end_where_it_starts(lattice):
    route = route_on(Floor(np.ones((9, 30), bool), 9, lattice=lattice), [(1, 4), (1, 4)])
    assert route.points.tolist() == [[4, 1], [4, 1]] and route.length == 0


def test_a_large_lattice_is_exact():
    puzzle = lattice(601, loops=2000)
    assert route_on(Floor(puzzle.floor, 1, lattice=True), [(0, 1), (600, 599)]).length == puzzle.length


@pytest.mark.parametrize("ties", [0, 1, 7, 100])
def test_any_allowance_for_ties_leaves_a_shortest_walk(ties, monkeypatch):
    monkeypatch.setattr(shortest, "LARGE", ties)
    for seed in range(8):
        mask = blobs(seed, 25, 0, 0.85)
        stops = some_cells(mask, seed, 2)
        route = route_on(Floor(mask, 1, lattice=True), stops)
        assert (route and route.length) == fewest_steps(mask, stops)


def test_cutting_a_graph_down_keeps_its_shortest_path(monkeypatch):
    rng = np.random.default_rng(0)
    ends, weights = rng.integers(60, size=(70, 2)), rng.random(70) + 0.1
    whole = [search.search(ends, weights, 3, target) for target in range(60)]
    monkeypatch.setattr(search, "LARGE", 0)
    assert [search.search(ends, weights, 3, target) for target in range(60)] == whole
    assert None in whole and max(len(path or ()) for path in whole) > 3


def test_a_corridor_of_a_million_cells():
    snake = np.zeros((1415, 1415), bool)
    snake[::2] = snake[1::4, -1] = snake[3::4, 0] = True
    stops = [(0, 0), (1414, 0)]
    assert route_on(Floor(snake, 1, lattice=True), stops).length == snake.sum() - 1
    assert route_on(Floor(snake, 1), stops).length == pytest.approx(snake.sum(), rel=0.01)
