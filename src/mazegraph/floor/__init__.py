"""Second stage: telling floor from wall.

`reader` tries each of the `cues`: survey (where, and at what scale) -> sheet (ink and its level) -> clearing
(markers, gaps, dirt, footprint, weave) -> reading (its merit). The best reading gives the `Floor`.
"""

from mazegraph.floor.masks import mask_of
from mazegraph.floor.model import Floor
from mazegraph.floor.reader import Known, Reader

__all__ = ["Floor", "Known", "Reader", "mask_of"]
