"""Solving generated puzzles, and drawing on them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import mazegraph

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
