"""The exact reader: texts, masks, lattices and robots' maps.

Each has one reading. No cell is added or erased, and nothing here imports a reader that guesses.
"""

from mazegraph.floor.exact.reader import ExactReader

__all__ = ["ExactReader"]
