"""Train the network on generated scenes, and export it. It resumes from the weights, if any."""

import argparse
import time
from pathlib import Path

import torch
from torch import multiprocessing

from training.loop import train
from training.network import Network, resume
from training.validation import score

SHIPPED = Path(__file__).parents[1] / "src/mazegraph/floor/weights.onnx"


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--weights", type=Path, default=SHIPPED)
    parser.add_argument(
        "--rate",
        type=float,
        nargs=2,
        default=(1, 0),
        metavar=("FIRST", "LAST"),
        help="share of the full learning rate",
    )
    parser.add_argument(
        "--workers", type=int, default=1, help="processes; all but the first use only idle time"
    )
    parser.add_argument("--side", type=int, default=208, help="of a scene, in pixels: a multiple of 16")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--mazes", type=int, default=300, help="whole mazes to score, before and after")
    options = parser.parse_args(words)
    network = Network()
    if options.weights.exists():
        resume(network, options.weights)
        print("Before:", score(options.weights, options.mazes), flush=True)
    network.to(options.device, memory_format=torch.channels_last).share_memory()  # type: ignore[call-overload]
    began = time.time()
    # The workers change one shared set of weights without locks, which costs little when steps are small.
    spawn = multiprocessing.get_context("spawn")
    helpers = [
        spawn.Process(target=train, args=(network, options, began, worker), daemon=True)
        for worker in range(1, options.workers)
    ]
    for helper in helpers:
        helper.start()
    train(network, options, began, 0)
    print("After:", score(options.weights, options.mazes))


if __name__ == "__main__":
    main()
