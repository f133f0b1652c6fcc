"""A robot that drives through a generated maze, before a camera that drifts."""

import cv2
import numpy as np

from mazegraph.geometry import Point
from mazegraph.raster.grids import Levels
from mazegraph.raster.polylines import distances, resampled
from mazegraph.synthetic.generator import generate

CORRIDOR = 36


def clip(count: int = 60, *, seed: int = 0, speed: float = 4) -> tuple[list[Levels], Point]:
    """The frames of a red robot that goes `speed` pixels in each, and its end in the first."""
    maze = generate("square", 7, seed=seed, corridor=CORRIDOR, wall=6)
    assert maze.route is not None
    picture = 30 + (np.atleast_3d(maze.pixels) * (0.78, 0.76, 0.7)).astype(np.uint8)
    places = resampled(maze.route, distances(maze.route), 1.5 * CORRIDOR + speed * np.arange(count))
    frames = []
    for number, place in enumerate(places.round().astype(int).tolist()):
        frame = cv2.circle(picture.copy(), place, CORRIDOR // 4, (210, 30, 30), -1, cv2.LINE_AA)
        drift = cv2.getRotationMatrix2D((0, 0), np.sin(number / 9), 1)
        frames.append(cv2.warpAffine(frame, drift, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))
    return [np.asarray(frame, np.uint8) for frame in frames], maze.end
