"""Train a few steps: it resumes from the shipped weights, changes them, and exports what the reader runs."""

import shutil
from pathlib import Path

import numpy as np

from mazegraph.floor.learned import channels, network
from mazegraph.floor.learned.network import WEIGHTS
from mazegraph.synthetic import generate
from training.__main__ import main


def walls_seen(weights):
    network.WEIGHTS = weights
    network._network.cache_clear()
    return network.run(generate(corridor=18, wall=4).pixels)[0][..., channels.WALL]


trained = Path(shutil.copy(WEIGHTS, "trained.onnx"))
main(["--minutes", "0.05", "--side", "96", "--rate", "0.1", "0.1", "--weights", str(trained)])
before, after = walls_seen(WEIGHTS), walls_seen(trained)
assert not np.allclose(before, after)
assert np.mean((before > 0) == (after > 0)) > 0.95
print("Training resumes, learns and exports.")
