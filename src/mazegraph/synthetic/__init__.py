"""Mazes with known answers, and a camera that photographs them: ground truth for tests and benchmarks.

tilings -> carving -> painting -> puzzle -> camera; `lattice` is the short way to a very large maze.
"""

from mazegraph.synthetic.camera import clip, photograph, printed
from mazegraph.synthetic.generator import generate
from mazegraph.synthetic.lattices import lattice
from mazegraph.synthetic.painting import Look
from mazegraph.synthetic.puzzle import Puzzle

__all__ = ["Look", "Puzzle", "clip", "generate", "lattice", "photograph", "printed"]
