"""Third stage, for the mazes that have one: the square grid that the walls stand on.

faces (the sides of the walls) -> mesh (lines through them) -> cells (each wall or tile decided).
"""

from mazegraph.grid.cells import find_mesh, grid_of, mended
from mazegraph.grid.mesh import Mesh
from mazegraph.grid.model import Grid

__all__ = ["Grid", "Mesh", "find_mesh", "grid_of", "mended"]
