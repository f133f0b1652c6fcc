"""Batches of scenes, and how wrong the network is about them."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mazegraph.floor.network import (
    DOWN,
    INSIDE,
    LIGHTER,
    LINE,
    MARK,
    RIGHT,
    ROLE,
    STRIDE,
    WALL,
    features,
)
from training.scenes import Scene, scene
from training.scenes.layouts import READABLE

BATCH = 250_000
"""Pixels. Painting takes half as long as learning, so half of the scenes are earlier ones, mirrored."""
MEMORY = 500
LEAK = 0.4
"""The weight of the loss on holes in walls, and on bars across corridors. One of either changes a route."""
ACROSS = 3
"""Pixels over which a wall may be misplaced and still hold."""


class Lesson(NamedTuple):
    """One scene, or a batch of them. Channels come before rows and columns."""

    features: Tensor
    pixels: Tensor
    marks: Tensor
    pitch: Tensor
    two_toned: Tensor
    """Walls and floor differ in brightness, so `LIGHTER` has a meaning."""


def batches(rng: np.random.Generator, side: int) -> Iterator[Lesson]:
    memory: deque[Lesson] = deque(maxlen=MEMORY)
    half = max(1, BATCH // side**2 // 2)
    while True:
        fresh = [_lesson(scene(rng, side)) for _ in range(half)]
        memory += fresh
        again = [_mirrored(memory[i], int(rng.integers(-1, 8))) for i in rng.integers(len(memory), size=half)]
        yield Lesson(*map(torch.stack, zip(*fresh, *again, strict=True)))


def losses(outputs: tuple[Tensor, Tensor, Tensor], lesson: Lesson) -> dict[str, Tensor]:
    pixels, marks, pitch = outputs
    with torch.no_grad():
        wall, inside, mark = (lesson.pixels[:, channel] for channel in (WALL, INSIDE, MARK))
        readable = torch.where((lesson.pitch > 0.9 * READABLE[0]) & (lesson.pitch < READABLE[1]), 1, 0.25)
        weights = torch.ones_like(lesson.pixels)
        # One lost pixel opens a thin wall, and one blocked corridor shuts the way.
        around = functional.avg_pool2d(wall, 4).repeat_interleave(4, 1).repeat_interleave(4, 2)
        weights[:, WALL] += 1.5 * (wall - around).abs() + 2 * (mark + lesson.pixels[:, LINE])
        weights[:, LIGHTER] = 0.25 * inside * lesson.two_toned.view(-1, 1, 1)
        weights[:, INSIDE] = 0.35
        weights[:, MARK] = 0.6 + 1.2 * mark
        weights[:, LINE] = 0.6 + 2 * lesson.pixels[:, LINE]
        weights *= readable.view(-1, 1, 1, 1)
        roles, headings = lesson.marks[:, ROLE], lesson.marks[:, RIGHT:]
        marked, covered = functional.max_pool2d(mark, 4), functional.avg_pool2d(inside, STRIDE)
    by_pixel = functional.binary_cross_entropy_with_logits(pixels, lesson.pixels, weights, reduction="none")
    by_channel = by_pixel.mean((0, 2, 3))
    pointing = marked * (0.2 + headings.abs().amax(1))
    return {
        "wall": by_channel[WALL],
        "leak": LEAK * _worst(pixels[:, WALL], wall > 0.9, readable),
        "block": LEAK * _worst(-pixels[:, WALL], (wall < 0.1) & (inside > 0.9), readable),
        "other": by_channel.sum() - by_channel[WALL],
        "role": 14 * (functional.softplus(-roles * marks[:, ROLE]) * roles.abs()).mean(),
        "heading": 9 * ((marks[:, RIGHT:] - headings).square().sum(1) * pointing).mean(),
        "pitch": 0.3 * ((pitch[:, 0] - lesson.pitch.log().view(-1, 1, 1)).abs() * covered).mean(),
    }


def _worst(odds: Tensor, true: Tensor, readable: Tensor) -> Tensor:
    """The loss of each block's weakest spot. A wall or a corridor holds if any pixel across it does."""
    held = functional.max_pool2d(odds.masked_fill(~true, -20), ACROSS, 1, ACROSS // 2)
    worst = functional.max_pool2d(functional.softplus(-held) * true, STRIDE)
    return (worst * readable.view(-1, 1, 1)).mean()


def _lesson(made: Scene) -> Lesson:
    # A wall thinner than a pixel covers little of any, and must still be whole.
    wall, mark, line = (np.clip(3.5 * cover - 0.6, 0, 1) for cover in (made.wall, made.mark, made.line))
    floor, grey = made.inside * (1 - wall), made.pixels[..., 1]
    gap = (grey * wall).sum() / (wall.sum() + 1) - (grey * floor).sum() / (floor.sum() + 1)
    pixels = np.stack([wall, wall if gap > 0 else 1 - wall, made.inside, mark, line], dtype=np.float32)
    marks = np.stack([made.role, made.heading.real, made.heading.imag])
    coarse = functional.avg_pool2d(torch.from_numpy(marks), 4)
    return Lesson(
        torch.from_numpy(features(made.pixels)).permute(2, 0, 1),
        torch.from_numpy(pixels),
        coarse / functional.avg_pool2d(torch.from_numpy(marks.any(axis=0)[None]).float(), 4).clamp(min=0.01),
        torch.tensor(made.pitch, dtype=torch.float32),
        torch.tensor(float(abs(gap) > 20)),
    )


def _mirrored(lesson: Lesson, way: int) -> Lesson:
    """The three bits of `way` mirror the rows, mirror the columns, and exchange the two."""
    if way <= 0:
        return lesson
    axes = [axis for axis in (1, 2) if way & axis]
    seen, pixels, marks = (part.flip(axes) for part in lesson[:3])
    # No word can be read in a mirror, so the roles go.
    marks = marks * torch.tensor([0, -1 if way & 2 else 1, -1 if way & 1 else 1]).view(3, 1, 1)
    if way & 4:
        seen, pixels, marks = seen.mT, pixels.mT, marks[[ROLE, DOWN, RIGHT]].mT
    return Lesson(seen, pixels, marks, *lesson[3:])
