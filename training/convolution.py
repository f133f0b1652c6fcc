"""A 3 x 3 convolution that trains in bfloat16, on processors where only the forward pass of that is quick.

On Arm, PyTorch's own backward pass in bfloat16 is 50 times slower than in float32. Written as one forward
convolution and one matrix product, it is more than twice as fast.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class QuickConv(nn.Conv2d):
    def __init__(self, width: int) -> None:
        super().__init__(width, width, 3, padding=1, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        if self.training and x.is_cpu and torch.ops.mkldnn._is_mkldnn_bf16_supported():
            return _InBfloat.apply(x, self.weight)  # type: ignore[no-any-return, no-untyped-call]
        return super().forward(x)


class _InBfloat(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor) -> Tensor:
        x, weight = x.bfloat16(), weight.bfloat16()
        context.save_for_backward(x, weight)
        with torch.backends.mkldnn.flags(enabled=True, allow_tf32=None):
            return functional.conv2d(x, weight, padding=1).float()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        (x, weight), gradient = context.saved_tensors, gradient.bfloat16()
        mirrored = weight.flip(2, 3).transpose(0, 1).contiguous(memory_format=torch.channels_last)
        with torch.backends.mkldnn.flags(enabled=True, allow_tf32=None):
            return functional.conv2d(gradient, mirrored, padding=1).float(), _for_weight(x, gradient).float()


def _for_weight(x: Tensor, gradient: Tensor) -> Tensor:
    """With all pixels in one padded list, a step to the right or down is only an offset in that list."""
    width, row = x.shape[1], x.shape[3] + 2
    inputs, outputs = (
        functional.pad(part.permute(0, 2, 3, 1), (0, 0, 1, 1, 1, 1)).reshape(-1, width)
        for part in (x, gradient)
    )
    # `inputs` at p + (0, 1, 2) across meets `outputs` at p + 1 + (-1, 0, 1) down. Zeros pad both ends.
    outputs = functional.pad(outputs, (0, 0, row - 1, row))
    count = len(inputs) - 2
    across = inputs.as_strided((count, 3 * width), (width, 1)).contiguous()
    down = outputs.as_strided((count, 3, width), (width, row * width, 1)).reshape(count, 3 * width)
    return (down.T @ across).view(3, width, 3, width).flip(0).permute(1, 3, 0, 2)
