"""One worker's loop: a batch, a step, and now and then an export."""

import argparse
import copy
import os
import time
from collections import defaultdict

import cv2
import numpy as np
import torch

from training.lessons import batches, losses
from training.muon import Muon
from training.network import Network, export

WARM_UP = 50
"""Steps over which the learning rate rises."""
SETTLED = 0.15
"""Below this rate the layers are normalised as they will be in use, and no longer by each small batch."""
REPORT = 250
"""Steps between exports."""


def train(network: Network, options: argparse.Namespace, began: float, worker: int) -> None:
    if worker:
        os.nice(19)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]  # Its backward pass is slow on Arm.
    filters = [weight for weight in network.parameters() if weight.ndim == 4 and weight.shape[-1] > 1]
    others = [weight for weight in network.parameters() if all(weight is not other for other in filters)]
    muon = Muon(filters)
    adam = torch.optim.AdamW(others, weight_decay=0.01)
    average, history = copy.deepcopy(network), defaultdict(list)

    for step, lesson in enumerate(batches(np.random.default_rng(), options.side), 1):
        done = min(1, (time.time() - began) / 60 / options.minutes)
        rate = min(1, step / WARM_UP) * float(np.interp(done, (0, 1), options.rate))
        adam.param_groups[0]["lr"] = 0.003 * rate
        if step > WARM_UP and rate < SETTLED:
            for layer in network.modules():
                layer.training = not isinstance(layer, torch.nn.BatchNorm2d)
        lesson = type(lesson)(*(part.to(options.device) for part in lesson))
        parts = losses(network(lesson.features.contiguous(memory_format=torch.channels_last)), lesson)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        muon.step(0.02 * rate)
        adam.step()

        for mean, now in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
            mean.copy_(mean.lerp(now, max(0.01, 1 / step)) if mean.is_floating_point() else now)
        for name, loss in parts.items():
            history[name].append(loss.item())
        if step % REPORT == 0 or done == 1:
            means = " ".join(f"{name} {np.mean(values[-REPORT:]):.4f}" for name, values in history.items())
            print(f"worker {worker}, {done * options.minutes:.1f} min, step {step}: {means}", flush=True)
            if not worker:
                export(copy.deepcopy(average).cpu(), options.weights)
        if done == 1:
            return
