"""Trees of tubes in a volume, whose branches have known lengths."""

from typing import NamedTuple

import numpy as np

from mazegraph.geometry import Mask, Points


class Tubes(NamedTuple):
    mask: Mask
    """By slice, row and column."""
    branches: Points
    """The two ends of each, as x, y, z in the unit of the spacing: shape (branches, 2, 3)."""
    radius: float


def tubes(
    side: int, radius: float, *, seed: int = 0, spacing: tuple[float, ...] = (1, 1, 1), most: int = 15
) -> Tubes:
    """A tree that forks in two, in a cube `side` long, with at most so many branches.

    >>> tubes(60, 2).mask.shape
    (60, 60, 60)
    """
    rng, clear = np.random.default_rng(seed), 3 * radius + 2 * max(spacing)
    branches = [np.array([[side / 2, side / 2, clear], [side / 2, side / 2, side / 3 + clear / 2]])]
    tips = [0]
    for _ in range(60 * most):
        if len(branches) + 2 > most:
            break
        parent = tips[rng.integers(len(tips))]
        root, fork = branches[parent]
        ahead, aside = (fork - root) / np.linalg.norm(fork - root), np.cross(fork - root, rng.normal(size=3))
        ways = ahead * 0.64 + np.outer((0.77, -0.77), aside / np.linalg.norm(aside))
        ends = fork + ways * rng.uniform(2.5, 4, (2, 1)) * clear
        others = np.array([branch for i, branch in enumerate(branches) if i != parent]).reshape(-1, 2, 3)
        along = np.linspace(fork, ends, 12).reshape(-1, 3)
        if (
            clear <= ends.min()
            and ends.max() < side - clear
            and all(_away(along, other).min() > clear for other in others)
        ):
            tips = [tip for tip in tips if tip != parent] + [len(branches), len(branches) + 1]
            branches += [np.array([fork, end]) for end in ends]
    mask = np.zeros(np.divide(side, spacing[::-1]).astype(int), bool)
    for branch in branches:
        low, high = (
            np.rint(edge / spacing).astype(int)[::-1]
            for edge in (branch.min(0) - radius, branch.max(0) + radius)
        )
        box = tuple(map(slice, low, high + 1))
        mask[box] |= _away(np.moveaxis(np.mgrid[box], 0, -1)[..., ::-1] * spacing, branch) <= radius
    return Tubes(mask, np.array(branches), radius)


def _away(points: Points, branch: Points) -> Points:
    way = branch[1] - branch[0]
    share = ((points - branch[0]) @ way / (way @ way)).clip(0, 1)
    return np.asarray(np.linalg.norm(points - branch[0] - share[..., None] * way, axis=-1))
