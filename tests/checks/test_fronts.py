"""Fast marching, the taut route, and the cross-check by two fronts."""

import math
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegraph.checks.fronts import check_by_fronts
from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.graph import trace
from mazegraph.march.front import march
from mazegraph.route.model import Route
from mazegraph.route.shortest import shortest_route, taut_route
from mazegraph.skeleton import thin
from mazegraph.synthetic import generate, lattice


@st.composite
def rubble(draw, is_lattice):
    """A floor strewn with blocks, perhaps with bridges, and two or three stops on it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    block = draw(st.sampled_from([1, 1, 3]))
    mask = np.kron(rng.random(rng.integers(1, 14, 2)) > rng.uniform(0, 0.45), np.ones((block, block), bool))
    mask[0, 0] = True
    cells = [tuple(cell) for cell in rng.choice(np.argwhere(mask), 9).tolist()]
    bridges = tuple(zip(cells[3:6], cells[6:], strict=True))[: rng.integers(4)]
    return Floor(mask, block, lattice=is_lattice, bridges=bridges), cells[: rng.integers(2, 4)]


def fewest_steps(floor, stops):
    graph = nx.MultiGraph(nx.grid_2d_graph(*floor.mask.shape))
    graph.remove_nodes_from(map(tuple, np.argwhere(~floor.mask).tolist()))
    graph.add_weighted_edges_from((a, b, abs(np.subtract(a, b)).sum()) for a, b in floor.bridges)
    try:
        return sum(nx.shortest_path_length(graph, a, b, "weight") for a, b in pairwise(stops))
    except nx.NetworkXNoPath:
        return None


def keeps_to_the_floor(floor, route):
    segments = (ends for i, ends in enumerate(pairwise(route.points)) if i not in route.under)
    return all(
        floor.mask[tuple(np.linspace(a, b, 997).round().astype(int).T[::-1])].all() for a, b in segments
    )


def through(*cells, under=()):
    return Route(np.array(cells, float)[:, ::-1], 0.0, under=under)


def ring(scale=1):
    """A corridor round a block: from the top left to the top right is 90 by the top, 270 by the bottom."""
    mask = np.ones((100, 100), bool)
    mask[10:90, 10:90] = False
    return Floor(mask.repeat(scale, 0).repeat(scale, 1), 10 * scale)


@pytest.mark.parametrize("source", [(100, 100), (0, 0), (3, 200)])
def test_open_space_is_within_one_percent_everywhere(source):
    rows, columns = np.indices((201, 201))
    exact = np.hypot(rows - source[0], columns - source[1])
    assert np.allclose(march(Floor(np.ones(exact.shape, bool), 201), source), exact, rtol=0.01)


def test_round_a_corner_is_within_one_percent():
    mask = np.ones((300, 300), bool)
    mask[:150, 150:] = False
    rows, columns = np.indices(mask.shape)
    exact = math.dist((20, 60), (149.5, 149.5)) + np.hypot(rows - 149.5, columns - 149.5)
    hidden = (rows >= 150) & (columns > rows + 50)
    distances = march(Floor(mask, 150), (20, 60))
    assert np.allclose(distances[hidden], exact[hidden], rtol=0.01)
    assert np.isinf(distances[~mask]).all()


def test_a_diagonal_wall_one_cell_thick_holds():
    floor = Floor(~np.eye(20, dtype=bool), 10)
    assert np.array_equal(np.isfinite(march(floor, (1, 0))), np.tri(20, k=-1, dtype=bool))
    assert taut_route(floor, [(1, 0), (0, 1)]) is None


def test_a_front_that_stops_early_has_the_same_distances():
    whole, part = march(ring(), (5, 5)), march(ring(), (5, 5), [(5, 50), (30, 5)])
    assert np.isfinite(part[[5, 30], [50, 5]]).all()
    assert np.isinf(part[95, 95])
    assert np.array_equal(part[np.isfinite(part)], whole[np.isfinite(part)])


@pytest.mark.parametrize("is_lattice", [False, True])
def test_a_bridge_joins_its_ends_and_nothing_between(is_lattice):
    floor = Floor(np.array([[1, 1, 0, 1, 0, 1, 1]], bool), 1, lattice=is_lattice, bridges=(((0, 5), (0, 1)),))
    assert march(floor, (0, 0)).tolist() == [[0, 1, np.inf, np.inf, np.inf, 5, 6]]
    route = taut_route(floor, [(0, 0), (0, 6)])
    assert (route.points[:, 0].tolist(), route.under, route.length) == ([0, 1, 5, 6], (1,), 6)


def test_one_bridge_may_follow_another():
    floor = Floor(
        np.array([[1, 0, 1, 0, 1]], bool), 1, lattice=True, bridges=(((0, 0), (0, 2)), ((0, 2), (0, 4)))
    )
    assert march(floor, (0, 0))[0, ::2].tolist() == [0, 2, 4]
    assert taut_route(floor, [(0, 4), (0, 0)]).under == (0, 1)


def test_the_taut_route_bends_only_at_the_corners():
    mask = np.ones((100, 100), bool)
    mask[:60, 40:50] = False
    route = taut_route(Floor(mask, 40, Placement.resized(2)), [(10, 10), (20, 90)])
    cells = [(10, 10), (60, 39), (60, 50), (20, 90)]
    assert np.allclose(route.points, Placement.resized(2).points(cells), atol=2)
    assert route.length == pytest.approx(2 * sum(math.dist(*leg) for leg in pairwise(cells)), rel=0.002)


@settings(max_examples=150)
@given(rubble(is_lattice=True))
def test_a_lattice_route_has_the_fewest_steps(case):
    floor, stops = case
    route = taut_route(floor, stops)
    assert (route and route.length) == fewest_steps(floor, stops)
    assert route is None or keeps_to_the_floor(floor, route)
    assert check_by_fronts(floor, stops, route).agrees
    assert check_by_fronts(floor, stops, None).agrees == (route is None)


@settings(max_examples=150)
@given(rubble(is_lattice=False))
def test_a_taut_route_keeps_to_the_floor_and_is_no_longer_than_the_steps(case):
    floor, stops = case
    route, steps = taut_route(floor, stops), fewest_steps(floor, stops)
    assert (route is None) == (steps is None)
    assert check_by_fronts(floor, stops, route).agrees
    if route:
        assert keeps_to_the_floor(floor, route)
        assert steps / math.sqrt(2) - 1e-6 <= route.length <= 1.05 * steps + 1e-6


@pytest.mark.parametrize("shape", ["square", "hexagonal", "circular"])
@pytest.mark.parametrize(("corridor", "loops"), [(4, 0), (9, 12), (40, 12)])
def test_generated_mazes(shape, corridor, loops):
    puzzle = generate(shape, 10, corridor=corridor, wall=2, loops=loops, ends="markers")
    floor = Floor(np.ascontiguousarray(puzzle.floor), corridor)
    stops = [floor.placement.cell(end) for end in (puzzle.start, puzzle.end)]
    route = taut_route(floor, stops)
    assert puzzle.fault(route.points, slack=0.2) is None
    assert route.length == pytest.approx(march(floor, stops[0])[stops[1]], rel=0.03)
    assert check_by_fronts(floor, stops, shortest_route(trace(thin(floor)), stops)).agrees


def test_a_large_lattice():
    puzzle = lattice(501, loops=300)
    floor, stops = Floor(puzzle.floor, 1, lattice=True), [(0, 1), (500, 499)]
    assert taut_route(floor, stops).length == puzzle.length
    assert check_by_fronts(floor, stops, Route(puzzle.route, puzzle.length)).agrees
    assert not {"clearance", "pieces"} & set(vars(floor))


@pytest.mark.parametrize("scale", [1, 6])
def test_the_long_way_round_disagrees_where_it_parts(scale):
    cells = scale * np.array([(5, 5), (95, 5), (95, 95), (5, 95)])
    stops = [tuple(cells[0]), tuple(cells[-1])]
    check = check_by_fronts(ring(scale), stops, through(*cells))
    assert not check.agrees
    assert check.at[1] > 80 * scale
    assert check.figures["detour"] > 1
    assert check_by_fronts(ring(scale), stops, through(*stops)).agrees


def test_nearly_equal_ways_both_agree():
    for corner in ([(5, 95), (95, 95)], [(95, 5)]):
        assert check_by_fronts(ring(), [(5, 5), (95, 90)], through((5, 5), *corner, (95, 90))).agrees


def test_small_detours_add_up():
    mask = np.ones((30, 2000), bool)
    for left in range(0, 2000, 100):
        mask[4:26, left + 4 : left + 46] = mask[4:, left + 50 : left + 100] = False
    dips = [cell for x in range(2, 1000, 100) for cell in ((2, x), (28, x), (28, x + 46), (2, x + 46))]
    stops = [(2, 0), (2, 1999)]
    assert check_by_fronts(Floor(mask, 4), stops, through(stops[0], *dips[:4], stops[1])).agrees
    assert not check_by_fronts(Floor(mask, 4), stops, through(stops[0], *dips, stops[1])).agrees


def test_a_short_cut_through_a_narrow_gap_is_noticed():
    floor = ring(6)
    floor.mask[301, :] = True
    stops = [(300, 30), (300, 570)]
    assert not check_by_fronts(floor, stops, through(stops[0], (30, 30), (30, 570), stops[1])).agrees


def test_a_route_over_a_wall_disagrees_at_the_wall():
    stops = [(50, 5), (50, 95)]
    check = check_by_fronts(ring(), stops, through(*stops))
    assert not check.agrees
    assert check.at == pytest.approx((9.5, 50), abs=1)
    assert not check_by_fronts(ring(), stops, through(*stops, under=(0,))).agrees
    bridged = replace(ring(), bridges=(tuple(stops),))
    assert check_by_fronts(bridged, stops, through(*stops, under=(0,))).agrees
    assert not check_by_fronts(bridged, stops, through(stops[0], (5, 5), (5, 95), stops[1])).agrees


@pytest.mark.parametrize("is_lattice", [False, True])
def test_every_stop_must_be_visited(is_lattice):
    floor, stops = replace(ring(), lattice=is_lattice), [(5, 5), (95, 5), (95, 95)]
    assert check_by_fronts(floor, stops, through(*stops)).agrees
    assert check_by_fronts(floor, stops, through((5, 5), (5, 95), (95, 95))).at == (5, 95)
    assert check_by_fronts(floor, stops, through(*stops[:2])).at == (95, 95)
    assert check_by_fronts(floor, stops, through(*stops[1:])).at == (5, 5)


def test_in_a_lattice_two_steps_too_many_disagree():
    floor = Floor(np.ones((2, 200), bool), 1, lattice=True)
    route = through((0, 0), (0, 90), (1, 90), (1, 91), (0, 91), (0, 199))
    assert check_by_fronts(floor, [(0, 0), (0, 199)], route).at == (90, 1)


def test_the_wrong_side_of_an_obstacle_in_an_open_room_is_noticed():
    mask = np.ones((120, 200), bool)
    mask[25:66, 95:105] = False
    floor, stops = Floor(mask, 50), [(60, 10), (60, 190)]
    assert check_by_fronts(floor, stops, through(stops[0], (92, 100), stops[1])).agrees
    assert not check_by_fronts(floor, stops, through(stops[0], (12, 100), stops[1])).agrees
