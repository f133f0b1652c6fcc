"""Marking somebody's attempt at a maze: moves, a list of points, or a line drawn on the picture."""

from mazegraph.judging.judge import judge, mark
from mazegraph.judging.model import Fault, Verdict

__all__ = ["Fault", "Verdict", "judge", "mark"]
