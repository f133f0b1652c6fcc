"""Third stage, for the mazes that have one: the square grid that the walls stand on.

faces (the sides of the walls) -> mesh (lines through them) -> cells (each wall or tile decided).
An upright drawing needs no fitting: `ruling` reads its lines off, however they are spaced.
"""

from mazegraph.grid.cells import Lines, find_mesh, grid_of
from mazegraph.grid.model import Grid

__all__ = ["Grid", "Lines", "find_mesh", "grid_of"]
