"""The exact reader: texts, masks, lattices and robots' maps.

Each has one reading. No cell is added or erased, and nothing here imports a reader that guesses.
"""

from mazegraph.floor.exact.cells import mask_floor
from mazegraph.floor.exact.lattice import block_floor, lattice_floor
from mazegraph.floor.exact.maps import BareMap

__all__ = ["BareMap", "block_floor", "lattice_floor", "mask_floor"]
