"""The network, a small U-Net, and its ONNX file."""

import warnings
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

from mazegraph.floor.network import OUTPUTS
from training.convolution import QuickConv

WIDTHS = (24, 48, 80, 112)
"""Channels at a half, a quarter, an eighth and a sixteenth of the picture's size."""
DEPTHS = (1, 2, 3, 4)


def _layer(convolution: nn.Conv2d) -> nn.Module:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(QuickConv(width))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)  # type: ignore[no-any-return]


class Network(nn.Module):
    """From `channels.features` to the three outputs that `mazegraph.floor.network` describes."""

    def __init__(self) -> None:
        super().__init__()
        halvings = [nn.Conv2d(6, WIDTHS[0], 4, 2, 1, bias=False)]
        halvings += [nn.Conv2d(fine, coarse, 2, 2, bias=False) for fine, coarse in pairwise(WIDTHS)]
        self.down = nn.ModuleList(
            nn.Sequential(_layer(halving), *(Residual(halving.out_channels) for _ in range(depth)))
            for halving, depth in zip(halvings, DEPTHS, strict=True)
        )
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(WIDTHS))
        self.up = nn.ModuleList(Residual(width) for width in WIDTHS[:-1])
        self.pixels = nn.Conv2d(WIDTHS[0], 5 * 4, 1)
        # This is `pixel_shuffle`, whose exported form only OpenCV 5.1 and later can load.
        self.register_buffer("shuffle", torch.eye(5 * 4).view(5 * 4, 5, 2, 2))
        self.marks = nn.Conv2d(WIDTHS[1], 3, 1)
        self.pitch = nn.Conv2d(WIDTHS[-1], 1, 1)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        levels = []
        for down in self.down:
            levels.append(x := down(x))
        for i in reversed(range(len(self.up))):
            coarser = functional.interpolate(self.narrow[i](levels[i + 1]), scale_factor=2)
            levels[i] = self.up[i](levels[i] + coarser)
        pixels = functional.conv_transpose2d(self.pixels(levels[0]), self.shuffle, stride=2)
        return pixels, self.marks(levels[1]), self.pitch(levels[-1]) + 2.8


def export(network: Network, path: Path) -> None:
    """Nothing is folded together, so that training can resume from this file alone."""
    sizes = {name: {2: f"{name}_rows", 3: f"{name}_columns"} for name in ("features", *OUTPUTS)}
    draft = path.with_suffix(".part")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 6, 32, 32),),
            draft,
            input_names=["features"],
            output_names=list(OUTPUTS),
            dynamic_axes=sizes,
            do_constant_folding=False,
            opset_version=10,  # OpenCV cannot run the unfolded Resize of later ones.
            dynamo=False,
        )
    draft.replace(path)


def resume(network: Network, path: Path) -> None:
    weights = {tensor.name: torch.tensor(to_array(tensor)) for tensor in onnx.load(path).graph.initializer}
    counters = {name: value for name, value in network.state_dict().items() if value.ndim == 0}
    network.load_state_dict(weights | counters)
