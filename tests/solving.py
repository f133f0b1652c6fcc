"""Solving generated puzzles, and drawing on them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import mazegraph
from mazegraph.raster.polylines import distances, resampled
from mazegraph.synthetic import generate

both = pytest.mark.parametrize("sealed", [False, True])


def assert_solves(puzzle, **options):
    solution = mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, **options)
    assert puzzle.fault(solution.route and solution.route.points) is None
    assert solution.status == ("no-route" if puzzle.route is None else "solved")
    assert all(check.agrees for check in solution.checks.values())
    return solution


def assert_right(puzzle, **ends):
    solution = mazegraph.solve(puzzle.pixels, **ends)
    assert solution.status == "solved"
    assert puzzle.fault(solution.route.points) is None
    return solution


def true_moves(puzzle):
    """Of an upright maze with thin walls. Its route's points are doors and the centres of rooms by turns."""
    steps = np.sign(np.diff(puzzle.route[1:-1:2], axis=0).round())
    return "".join(
        {(0, -1): "U", (0, 1): "D", (-1, 0): "L", (1, 0): "R"}[tuple(step)] for step in steps.tolist()
    )


def drawn_on(puzzle, draw):
    pixels = puzzle.pixels.copy()
    draw(pixels)
    return replace(puzzle, pixels=pixels)


def walls_box(puzzle):
    left, top, width, height = cv2.boundingRect((puzzle.pixels.max(axis=2) < 128).astype(np.uint8))
    return np.array([left, top]), np.array([left + width, top + height])


def stays_on(floor, points):
    x, y = resampled(points, along := distances(points), np.arange(along[-1])).round().astype(int).T
    return floor[y, x].all()


def ball_by_a_stub(seed):
    """A photo in which an orange ball is the start. It rests against a short wall that narrows the way."""
    rng = np.random.default_rng(seed)
    wall = int(rng.integers(3, 9))
    puzzle = generate(size=5, seed=seed, corridor=48, wall=wall)
    room, door = puzzle.route[2:4]
    onward = np.sign(door - room)
    side = onward[::-1] * rng.choice([-1, 1])
    post, floor = room + (onward + side) * (24 + wall / 2), np.uint8(puzzle.pixels[..., 0] > 128)
    cv2.line(floor, *np.rint([post, post - side * rng.uniform(24, 30)]).astype(int), 0, wall)
    radius = int(rng.integers(7, 11))
    ball = (
        post - (onward + side) * (wall / 2 + radius) - onward * rng.uniform(0, 4) - side * rng.uniform(0, 6)
    )
    shadow = np.zeros(floor.shape)
    cv2.circle(shadow, np.rint(ball + rng.uniform(-4, 4, 2)).astype(int), radius, 0.45, -1)
    pixels = (
        np.where(floor[..., None], (220, 215, 200), 30)
        * (1 - cv2.GaussianBlur(shadow, (0, 0), 1.5))[..., None]
    )
    pixels = cv2.circle(np.uint8(pixels), np.rint(ball).astype(int), radius, (220, 135, 30), -1, cv2.LINE_AA)
    pixels = np.uint8(cv2.GaussianBlur(pixels, (0, 0), 1) + rng.normal(0, 2, pixels.shape))
    return replace(puzzle, pixels=pixels, floor=floor > 0, start=tuple(ball))
