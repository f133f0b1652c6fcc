"""Muon (Keller Jordan and others, 2024): momentum whose steps are equally large in every direction.

PyTorch has it too, but as a fused bfloat16 operation that takes most of a step's time on Arm.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.9, 0.02
QUINTIC = (3.4445, -4.775, 2.0315)
"""An odd polynomial that, repeated, takes every singular value to about 1."""


class Muon:
    def __init__(self, filters: Sequence[Tensor]) -> None:
        self._momenta = {weight: torch.zeros_like(weight) for weight in filters}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta.items():
            assert weight.grad is not None
            ahead = weight.grad + MOMENTUM * momentum.mul_(MOMENTUM).add_(weight.grad)
            weight.mul_(1 - DECAY * rate).sub_(_evened(ahead.flatten(1)).view(weight.shape), alpha=rate)


def _evened(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    first, third, fifth = QUINTIC
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = first * matrix + (third * gram + fifth * gram @ gram) @ matrix
    return matrix
