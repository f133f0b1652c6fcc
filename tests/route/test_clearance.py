"""Routes for a robot: clearance from the walls, the gap that blocks, and waypoints."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.route.clearance import step_clear, tightest_gap, with_clearance
from mazegraph.route.driving import few_points
from mazegraph.route.model import Route
from mazegraph.route.shortest import taut_route
from mazegraph.synthetic import lattice

STOPS = [(40, 20), (40, 130)]


def rooms():
    """Three rooms in a row. The first wall has doors 5 and 13 wide; the second has one 9 wide."""
    mask = np.pad(np.ones((78, 148), bool), 1)
    mask[:, 49:52] = mask[:, 99:102] = False
    mask[38:43, 49:52] = mask[5:18, 49:52] = mask[60:69, 99:102] = True
    return Floor(mask, 48)


def nearest_wall(floor, points):
    """From any point of a polyline to the edge of any wall cell, by brute force."""
    samples = np.concatenate([np.linspace(a, b, 60) for a, b in pairwise(points)])
    apart = (abs(samples[:, None, ::-1] - np.argwhere(~floor.mask)) - 0.5).clip(0)
    return np.hypot(*apart.T).min()


def robot_route(floor, stops, radius):
    moved = step_clear(floor, stops, radius)
    return moved and taut_route(with_clearance(floor, radius), moved)


def test_a_wider_robot_takes_the_wider_door():
    assert robot_route(rooms(), STOPS, 2).points[:, 1].min() > 30
    route = robot_route(rooms(), STOPS, 4)
    assert route.points[:, 1].min() < 18
    assert nearest_wall(rooms(), route.points) >= 4


def test_the_gap_that_blocks_is_named_in_picture_pixels():
    floor = replace(rooms(), placement=Placement.resized(3))
    gap, radius = tightest_gap(floor, STOPS)
    assert radius == 3 * 4
    assert math.dist(gap, floor.placement.point((64, 100))) < 3 * 5
    assert robot_route(floor, STOPS, radius)
    assert not robot_route(floor, STOPS, radius + 0.1)


def test_an_end_beside_a_wall_is_not_the_gap():
    assert tightest_gap(rooms(), [(1, 1), (78, 148)])[1] == 4


def test_an_end_in_a_narrow_place_is_the_gap():
    floor = rooms()
    floor.mask[60:, :40] = False
    floor.mask[70:73, 5:40] = True
    assert tightest_gap(floor, [(71, 10), (30, 20)]) == ((10, 71), 1)
    assert step_clear(floor, [(71, 10)], 2) is None


def test_no_gap_without_a_way_or_without_a_wall():
    floor = rooms()
    floor.mask[:, 100] = False
    assert tightest_gap(floor, STOPS) is None
    assert tightest_gap(Floor(np.ones((5, 5), bool), 5), [(0, 0), (4, 4)]) is None


def test_an_opening_onto_the_outside_stays_open():
    mask, outside = np.zeros((2, 11, 20), bool)
    mask[1:-1, 5:] = outside[:, :5] = True
    assert with_clearance(Floor(mask, 9, outside=outside), 4).mask[5, 5:].all()


def test_a_bridge_moves_clear_of_the_wall_that_it_crosses():
    floor = replace(rooms(), bridges=(((20, 98), (20, 102)),))
    assert with_clearance(floor, 6).bridges == (((20, 92), (20, 108)),)
    assert tightest_gap(floor, STOPS)[1] == 6


def test_half_a_cell_passes_in_a_lattice():
    floor = Floor(lattice(9).floor, 1, lattice=True)
    assert np.array_equal(with_clearance(floor, 0.5).mask, floor.mask)
    assert not with_clearance(floor, 0.6).mask.any()


@given(st.integers(0, 2**32))
def test_the_largest_radius_passes_and_is_kept(seed):
    rng = np.random.default_rng(seed)
    mask = np.pad(rng.random((38, 38)) > 0.02, 1)
    floor, stops = Floor(mask, 8), [tuple(cell) for cell in rng.choice(np.argwhere(mask), 3).tolist()]
    _, radius = tightest_gap(floor, stops)
    route = robot_route(floor, stops, radius)
    assert nearest_wall(floor, few_points(with_clearance(floor, radius), route)) >= radius - 1e-3
    assert not robot_route(floor, stops, radius + 0.01)


def test_waypoints_follow_a_bend_in_few_points_without_touching_it():
    rows, columns = np.indices((110, 110))
    floor = Floor(abs(np.hypot(rows, columns) - 100) < 2, corridor=100)
    angles = np.linspace(0, np.pi / 2, 5000)
    arc = 100 * np.column_stack([np.cos(angles), np.sin(angles)])
    points = few_points(floor, Route(arc, 50 * np.pi))
    assert len(points) <= 10
    assert np.array_equal(points[[0, -1]], arc[[0, -1]])
    assert nearest_wall(floor, points) > 0


@pytest.mark.parametrize(
    ("xs", "under", "expected"),
    [
        ([0, 1, 2, 5, 6, 7], (2,), [0, 2, 5, 7]),
        ([0, 3, 7, 5, 2], (), [0, 7, 2]),
        ([-9, -4, 0, 3, 7], (), [-9, -4, 0, 7]),
        ([3, 3], (), [3, 3]),
    ],
    ids=["bridge", "turning back", "off the floor", "no distance"],
)
def test_waypoints_keep_what_matters(xs, under, expected):
    route = Route(np.array([[x, 0.0] for x in xs]), 0.0, under=under)
    assert few_points(Floor(np.ones((1, 8), bool), 1), route)[:, 0].tolist() == expected
