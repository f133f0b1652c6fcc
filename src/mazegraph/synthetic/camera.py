"""What happens to a maze between the drawing and the file: paper, then a camera."""

from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from mazegraph.geometry import Point, Points
from mazegraph.raster.grids import Levels
from mazegraph.raster.polylines import distances, resampled
from mazegraph.synthetic.generator import generate
from mazegraph.synthetic.painting import Colour, Pixels
from mazegraph.synthetic.puzzle import Puzzle

RULING = np.array([0.68, 0.78, 0.92])
"""The share of red, green and blue that a ruled line lets through."""
RULING_PITCH = 1.37
"""In rooms, and out of step with them."""
DESK_BORDER = 0.12
"""How much desk shows on each side, as a share of the sheet."""
PENUMBRA = 0.03
"""The width of a shadow's soft edge, as a share of the picture."""
CORRIDOR = 36


def printed(
    puzzle: Puzzle,
    *,
    paper: Literal["plain", "ruled", "squared"] = "plain",
    show_through: float = 0.0,
    caption: str = "",
) -> Puzzle:
    """The puzzle on paper. `show_through`, from 0 to 1, is the strength of a maze on the other side.

    >>> from mazegraph.synthetic import generate
    >>> printed(generate(), paper="ruled", caption="No. 1").pixels.shape
    (273, 243, 3)
    """
    sheet = _in_colour(puzzle.pixels)
    height, width = puzzle.floor.shape
    back = np.roll(sheet[:, ::-1], round(puzzle.pitch / 2), axis=(0, 1))
    through = 1 - show_through * (1 - cv2.GaussianBlur(back, (0, 0), 1.2) / 255)
    puzzle = replace(puzzle, pixels=_bytes(sheet * through))
    if caption:
        line = round(2 * puzzle.pitch)
        puzzle = puzzle.projected(np.eye(3), (width, height + line))
        ink = (0, 0, 0) if sheet[0, 0].mean() > 127 else (255, 255, 255)
        font, pen = cv2.FONT_HERSHEY_SIMPLEX, max(1, line // 20)
        cv2.putText(
            puzzle.pixels, caption, (line, height + line // 2), font, line / 60, ink, pen, cv2.LINE_AA
        )
    ruled = puzzle.pixels.astype(np.float32)
    spacing = max(4, round(RULING_PITCH * puzzle.pitch))
    if paper != "plain":
        ruled[spacing // 2 :: spacing] *= RULING
    if paper == "squared":
        ruled[:, spacing // 2 :: spacing] *= RULING
    return replace(puzzle, pixels=_bytes(ruled))


def photograph(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    perspective: float = 0.06,
    curl: float = 0.0,
    desk: Colour | None = None,
    shadow: float = 0.35,
    vignette: float = 0.2,
    flash: float = 0.0,
    blur: float = 0.7,
    noise: float = 4.0,
    jpeg: int | None = 80,
) -> Puzzle:
    """A photograph of the puzzle, with its answer moved to match. The defaults are a fair phone snapshot.

    `perspective` is how far a corner may move and `curl` how far the page bows, as shares of its size.
    `desk` is the colour round the sheet; without it the paper fills the frame. `shadow`, `vignette` and
    `flash` are the shares of light lost in the shadow, lost in the corners, and added by glare. `blur` is
    in pixels, `noise` in grey levels, and `jpeg` is a quality up to 100.

    >>> from mazegraph.synthetic import generate
    >>> photo = photograph(generate("circular"), curl=0.04, desk=(110, 75, 50))
    >>> photo.fault(photo.route) is None
    True
    """
    rng = np.random.default_rng(seed)
    puzzle = replace(puzzle, pixels=_in_colour(puzzle.pixels))
    if curl:
        puzzle = _curled(puzzle, curl, desk)
    puzzle = _tilted(puzzle, perspective, desk, rng)

    height, width = puzzle.floor.shape
    place = np.linspace(-0.5, 0.5, width) + 1j * np.linspace(-0.5, 0.5, height)[:, None]
    beyond_edge = (place * np.exp(2j * np.pi * rng.random())).real - rng.uniform(0, 0.2)
    light = (1 - shadow * (1 + np.tanh(beyond_edge / PENUMBRA)) / 2) * (1 - 2 * vignette * abs(place) ** 2)
    glare = flash * np.exp(-((abs(place - complex(*rng.uniform(-0.2, 0.2, 2))) / 0.2) ** 2))
    lit = puzzle.pixels * light[..., None]
    lit += (255 - lit) * glare[..., None]
    if blur:
        lit = cv2.GaussianBlur(lit, (0, 0), blur)
    pixels = _bytes(lit + rng.normal(0, noise, lit.shape))
    if jpeg:
        _, data = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, jpeg])
        pixels = np.array(np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))[..., ::-1], order="C")
    return replace(puzzle, pixels=pixels)


def _curled(puzzle: Puzzle, curl: float, desk: Colour | None) -> Puzzle:
    """The page of an open book: flat at the right, rising and then diving into the spine at the left."""
    height, width = puzzle.floor.shape

    def sag(x: Points) -> Points:
        return np.asarray(
            abs(curl) * height * (1 - np.sin(np.pi * ((x + 1) / (width + 1)).clip(0, 1) ** 0.6))
        )

    x, y = np.meshgrid(np.arange(width, dtype=float), np.arange(round(height * (1 + abs(curl))), dtype=float))
    source = np.dstack([x, y - sag(x)]).astype(np.float32)
    return puzzle.warped(
        lambda image, how, fill: cv2.remap(image, source[..., 0], source[..., 1], how, borderValue=fill),
        lambda points: points + np.outer(sag(points[:, 0]), (0, 1)),
        desk,
    )


def _tilted(puzzle: Puzzle, perspective: float, desk: Colour | None, rng: np.random.Generator) -> Puzzle:
    size = np.array(puzzle.floor.shape[::-1])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    border = np.rint((perspective + (DESK_BORDER if desk else 0)) * size)
    moved = corners + border + rng.uniform(-perspective, perspective, (4, 2)) * size
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), moved.astype(np.float32))
    return puzzle.projected(matrix, tuple((size + 2 * border).astype(int).tolist()), desk)


def _in_colour(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def _bytes(levels: np.ndarray) -> Pixels:
    return np.asarray(np.rint(levels).clip(0, 255), np.uint8)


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
