"""Finding the two ends, and putting them on the floor.

openings -> candidates -> pairs -> choosing. `places` reads their names, and `anchors` sets them down.
"""

from mazegraph.ends.anchors import Anchor, anchored
from mazegraph.ends.candidates import Candidate, find_candidates

__all__ = ["Anchor", "Candidate", "anchored", "find_candidates"]
