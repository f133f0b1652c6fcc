"""What is said of an attempt."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal

from mazegraph.geometry import Point, Points
from mazegraph.solution import Solution


@dataclass(frozen=True)
class Fault:
    """Where an attempt first goes wrong."""

    at: Point
    why: str
    step: int | None = None
    """The move that does, counted from 1."""


@dataclass(frozen=True, eq=False)
class Verdict:
    solution: Solution
    """The maze, solved."""
    points: Points
    """x, y of the attempt as far as it holds: to the end, to its fault, or to where it stops."""
    finished: bool = False
    shortest: bool = False
    """It is right, and no route is shorter."""
    fault: Fault | None = None

    @property
    def status(self) -> Literal["right", "wrong", "unfinished", "uncertain"]:
        """Uncertain if the maze itself may have been misread."""
        solution = self.solution
        if solution.status == "uncertain" or any(
            d.whole or d in solution.floor.doubts for d in solution.doubts
        ):
            return "uncertain"
        return "wrong" if self.fault else "right" if self.finished else "unfinished"

    def save(self, path: str | PathLike[str]) -> None:
        """Draw the attempt and its fault as .svg or .png, or write them as .json."""
        from mazegraph.judging.report import save

        save(self, path)

    def _repr_svg_(self) -> str:
        from mazegraph.judging.report import render

        return render(self, ".svg").decode()

    def __repr__(self) -> str:
        return f"<Verdict: {self.status}>"
