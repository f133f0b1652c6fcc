"""Train a few steps: it resumes from the shipped weights, changes them, and exports what the reader runs.

Then refit the ranking to a few pictures.
"""

import shutil
from pathlib import Path

import numpy as np

from mazegraph import solve
from mazegraph.floor import forest, network
from mazegraph.floor.network import WEIGHTS
from mazegraph.synthetic import generate
from training.__main__ import main
from training.ranking.__main__ import main as refit


def walls_seen(weights):
    network.WEIGHTS = weights
    network._network.cache_clear()
    return network.Look.at(generate(corridor=18, wall=4).pixels).wall


trained = Path(shutil.copy(WEIGHTS, "trained.onnx"))
main(["--minutes", "0.05", "--side", "96", "--mazes", "3", "--rate", "0.1", "0.1", "--weights", str(trained)])
before, after = walls_seen(WEIGHTS), walls_seen(trained)
assert not np.allclose(before, after)
assert np.mean((before > 0.5) == (after > 0.5)) > 0.95
print("Training resumes, learns and exports.")

refit(["lessons", "--generated", "20", "--model", "refitted.npz"])
forest.FORESTS = Path("refitted.npz")
assert solve(generate().pixels, start="top", end="bottom").route is not None
print("The ranking is refitted, and the reader uses it.")
