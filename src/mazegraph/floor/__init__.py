"""Telling floor from wall. `exact` reads what has one reading; all else is read in several ways.

scales -> view (with the `network`) -> readers and marks -> chances -> outside and cutting -> reading.
`reader` takes those steps, and `doubts` ranks what comes of them.
"""

from mazegraph.floor.masks import mask_of
from mazegraph.floor.model import Floor
from mazegraph.floor.reader import Reader

__all__ = ["Floor", "Reader", "mask_of"]
