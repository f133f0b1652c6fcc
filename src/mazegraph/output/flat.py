"""A solution as it would look from straight above."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazegraph.geometry import Point
from mazegraph.graph import Network
from mazegraph.grid.plane import Plane
from mazegraph.picture import Picture
from mazegraph.request import Edits
from mazegraph.solution import Solution


def flattened(solution: Solution) -> Solution:
    """For drawing only: the same solution, with the straightened picture and every position on it."""
    if solution.picture.board:
        return solution
    view, size = (solution.plane or Plane.of(None, None, solution.grid)).placement(1)
    to_flat = np.linalg.inv(view.matrix)

    def moved(points: ArrayLike) -> np.ndarray:
        return view.cells(np.reshape(points, (-1, 2)))[:, ::-1]

    def point(at: Point) -> Point:
        x, y = moved(at)[0].tolist()
        return x, y

    pixels = solution.picture.pixels
    pixels = pixels * np.uint8(255) if pixels.dtype == bool else pixels
    old, route, edits = solution.floor.placement, solution.route, solution.edits
    warp = to_flat @ np.reshape(old.warp or np.eye(3), (3, 3))
    floor = replace(solution.floor, placement=replace(old, warp=tuple(warp.ravel().tolist())))
    skeleton = replace(solution.skeleton, floor=floor)
    lines = {
        kind: moved(getattr(edits, kind)).reshape(-1, 4).tolist() for kind in ("walls", "gaps", "bridges")
    }
    return replace(
        solution,
        picture=Picture(cv2.warpPerspective(pixels, to_flat, size, borderValue=(255, 255, 255))),
        floor=floor,
        skeleton=skeleton,
        network=Network(skeleton, solution.network.tracer),
        start=point(solution.start),
        end=point(solution.end),
        route=route and replace(route, points=moved(route.points)),
        alternatives=tuple(replace(other, points=moved(other.points)) for other in solution.alternatives),
        goals=tuple(replace(goal, point=point(goal.point)) for goal in solution.goals),
        doubts=tuple(replace(doubt, at=point(doubt.at)) for doubt in solution.doubts),
        edits=Edits(**lines),
        grid=None,
    )
