"""Telling floor from wall. `reader` chooses among the readers, and each gives a `Floor`.

exact: masks, lattices and robots' maps. tiles: repeated sprites. ink: two tones under uneven light, at full
size. learned: the network, for all else. `guessing` chooses between the last two, and `outside` serves both.
"""

from mazegraph.floor.masks import mask_of
from mazegraph.floor.model import Floor
from mazegraph.floor.reader import Known, Reader

__all__ = ["Floor", "Known", "Reader", "mask_of"]
