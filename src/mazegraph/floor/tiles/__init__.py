"""The tile reader: games and benchmarks, whose walls and floor are sprites repeated on a grid.

periods (where the tiles may lie) -> kinds (which are alike) -> `TileMap` (which of them are floor).
"""

from mazegraph.floor.tiles.maps import TileMap

__all__ = ["TileMap"]
