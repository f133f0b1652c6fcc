from dataclasses import replace

import numpy as np
import pytest
from floors import drawn, floor_of, keeps_to, masks, route_on, seeds, some_cells
from hypothesis import given
from hypothesis import strategies as st

from mazegraph.checks.automaton import check_by_filling, fill_dead_ends
from mazegraph.checks.filling import fill
from mazegraph.floor.model import Floor
from mazegraph.route.model import Route
from mazegraph.skeleton import thin
from mazegraph.solving.wayfinding import route_by_filling
from mazegraph.synthetic import generate, lattice


def by_the_rule(mask, pinned, open_edge):
    """The generation of each cell, by looking at the whole board again and again."""
    cells, generation = mask.copy(), np.zeros(mask.shape, int)
    while True:
        wall = np.pad(~cells, 1, constant_values=not open_edge).astype(int)
        doomed = cells & (wall[:-2, 1:-1] + wall[2:, 1:-1] + wall[1:-1, :-2] + wall[1:-1, 2:] >= 3)
        for cell in pinned:
            doomed[cell] = False
        if not doomed.any():
            return generation
        generation[doomed] = generation.max() + 1
        cells &= ~doomed


def check(floor, stops, route):
    return check_by_filling(floor, stops, thin(floor), route)


@given(masks, seeds, st.integers(0, 2), st.booleans(), st.booleans())
def test_filling_follows_the_rule_generation_by_generation(mask, seed, pins, open_edge, thinned):
    cells = thin(Floor(mask, 3)).cells if thinned else mask
    pinned = some_cells(cells, seed, pins)
    filling, expected = fill(cells, pinned, open_edge=open_edge), by_the_rule(cells, pinned, open_edge)
    assert (filling.generation == expected).all()
    assert (filling.survivors == cells & (expected == 0)).all()
    assert filling.generations == expected.max()
    assert filling.share == (expected > 0).sum() / cells.sum()


def test_openings_survive_where_off_the_board_is_not_wall():
    board = drawn("#.### #...# #.#.# ###.#")
    assert (fill(board, open_edge=True).survivors == drawn("#.### #...# ###.# ###.#")).all()
    assert not fill(board).survivors.any()


def test_filling_passes_over_a_bridge():
    floor = Floor(drawn("...#.."), 1, lattice=True, bridges=(((0, 2), (0, 4)),))
    assert fill_dead_ends(floor, [(0, 0), (0, 1)], thin(floor)).generation.tolist() == [[0, 0, 3, 0, 2, 1]]
    assert not fill_dead_ends(floor, [(0, 0), (0, 5)], thin(floor)).generations


@given(masks, seeds, st.integers(2, 3), st.integers(0, 2), st.sampled_from([0, 2, 6, 30]))
def test_no_false_alarm_on_ragged_floors(mask, seed, count, spans, corridor):
    stops, mouths = some_cells(mask, seed, count), some_cells(mask, seed + 1, 2 * spans)
    bridges = tuple(zip(mouths[::2], mouths[1::2], strict=True))
    floor = Floor(mask, max(corridor, 1), lattice=not corridor, bridges=bridges)
    route = route_on(floor, stops)
    assert check(floor, stops, route).agrees
    filled, _ = route_by_filling(floor, stops, thin(floor))
    assert (filled is None) == (route is None)
    assert filled is None or keeps_to(mask, filled)


@pytest.mark.parametrize("corridor", [1, 4, 12, 60])
def test_the_check_fails_for_each_kind_of_wrong_route(corridor):
    puzzle = generate("square", 8, corridor=corridor, wall=min(corridor, 3))
    floor, stops = floor_of(puzzle, corridor)
    floor = replace(floor, lattice=corridor == 1)
    right = check(floor, stops, route_on(floor, stops))
    assert right.agrees and not right.figures["loops_left"] and 0 < right.figures["filled"] < 1

    filled = np.argwhere(fill_dead_ends(floor, stops, thin(floor)).generation > 0)
    astray = max(
        map(tuple, filled[::7].tolist()), key=lambda cell: np.hypot(*(puzzle.route - cell[::-1]).T).min()
    )
    through_walls = Route(np.array(stops, float)[:, ::-1], 1)
    halfway = floor.placement.cell(puzzle.route[len(puzzle.route) // 2])
    for wrong in (
        route_on(floor, [stops[0], astray, stops[1]]),
        route_on(floor, [stops[0], halfway]),
        through_walls,
        replace(through_walls, under=(0,)),
        replace(through_walls, points=through_walls.points - 1000),
        None,
    ):
        verdict = check(floor, stops, wrong)
        assert not verdict.agrees and verdict.at is not None


def test_a_floor_wider_than_16_bits_is_checked():
    floor, stops = Floor(np.ones((5, 70_000), bool), 5), [(2, 0), (2, 69_999)]
    route = route_on(floor, stops)
    assert route.length == 69_999 and check(floor, stops, route).agrees


def test_a_sealed_maze_agrees_only_with_no_route():
    floor, stops = floor_of(generate("hexagonal", 6, sealed=True, loops=4), 12)
    assert check(floor, stops, None).agrees
    assert not check(floor, stops, Route(np.array(stops, float)[:, ::-1], 1)).agrees
    assert route_by_filling(floor, stops, thin(floor)) == (None, False)


@pytest.mark.parametrize("loops", [0, 5])
@pytest.mark.parametrize("shape", ["square", "hexagonal", "circular"])
def test_filling_alone_solves_and_says_when_loops_are_left(shape, loops):
    puzzle = generate(shape, 9, corridor=7, loops=loops).rotated(25)
    floor, stops = floor_of(puzzle, 7)
    route, loops_left = route_by_filling(floor, stops, thin(floor))
    assert puzzle.fault(route.points) is None
    assert loops_left == (loops > 0)


def test_what_survives_in_a_perfect_lattice_is_the_route():
    puzzle = lattice(201)
    floor, stops = Floor(puzzle.floor, 1, lattice=True), [(0, 1), (200, 199)]
    assert fill_dead_ends(floor, stops, thin(floor)).survivors.sum() == puzzle.length + 1
    assert route_by_filling(floor, stops, thin(floor))[0].length == puzzle.length
