"""A place where the picture may not mean what it was read to mean."""

from dataclasses import dataclass

from mazegraph.geometry import Point


@dataclass(frozen=True)
class Doubt:
    """A spot that could change the answer, in picture pixels."""

    at: Point
    why: str
    radius: float
    across: tuple[float, float, float, float] | None = None
    """x, y, x, y of the wall that would close the spot, if one would."""
    through: tuple[float, float, float, float] | None = None
    """x, y, x, y of the gap that would open the spot, if one would."""
    squeeze: bool = False
    """It comes of how near the walls stand, and not of what the picture shows between them."""
    whole: bool = False
    """It is about the reading as a whole."""
