"""Finding the two ends, and putting them on the floor."""

from mazegraph.ends.anchors import Anchor, anchor
from mazegraph.ends.candidates import Candidate, find_candidates
from mazegraph.ends.choosing import choose_ends, likeliest_first, locate, mere_spots

__all__ = [
    "Anchor",
    "Candidate",
    "anchor",
    "choose_ends",
    "find_candidates",
    "likeliest_first",
    "locate",
    "mere_spots",
]
