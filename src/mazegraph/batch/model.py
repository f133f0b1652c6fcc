"""What goes to a worker, and what comes back."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from mazegraph.batch.duplicates import Likeness
    from mazegraph.batch.inputs import Remedy
    from mazegraph.output.pdf import Original
    from mazegraph.route.model import Route

OVERLAY_SUFFIX = ".route.svg"
"""Our own drawings, which a folder may hold from an earlier run."""
Crop = tuple[int, int, int, int]
"""x0, y0, x1, y1 in picture pixels, as ``--crop`` takes them."""


@dataclass(frozen=True, slots=True)
class Row:
    """One maze, or one file or page that could not be read. What is not known is None."""

    file: str
    page: int | None = None
    """From 1."""
    maze: int | None = None
    """Its place on the page in reading order, from 1."""
    status: Literal["solved", "uncertain", "no-route", "error", "skipped"] = "error"
    unique: bool | None = None
    """Whether just one route joins the ends without passing any place twice."""
    length: float | None = None
    """Of the shortest route, in pixels of the page as it was rendered, or in steps of a lattice."""
    junctions: int | None = None
    dead_ends: int | None = None
    loops: int | None = None
    decisions: int | None = None
    """The junctions on the route."""
    unreachable: float | None = None
    """The share of the corridors, by length, that cannot be reached from the start: 0 to 1."""
    extra_openings: int | None = None
    """Openings in the outer wall that are neither the start nor the end."""
    difficulty: float | None = None
    """The sum of log2(1 + c) over the decisions, where c counts the corridors (edges of the graph) that can
    be reached from there without using the route. Decisions that lead to the same corridors share them."""
    duplicate_of: str | None = None
    """The `name` of the first maze with the same walls."""
    problems: tuple[str, ...] = ()
    """Everything that is wrong, in words."""
    crop: Crop | None = None
    """The part of the page that was read, unless it was all of it."""
    overlay: str | None = None
    """The path of its drawing, if one was asked for."""
    second_route_wall: tuple[int, ...] | None = None
    """x, y, x, y of a wall that would remove the second shortest route, as ``--wall`` takes it."""
    route: tuple[tuple[float, float], ...] | None = None
    """x, y of its points, in pixels of the page."""
    moves: str | None = None
    """U, D, L or R for each step, if it has a grid."""

    @property
    def name(self) -> str:
        """Where it is, in words.

        >>> Row("book.pdf", 7, 2).name
        'book.pdf page 7 maze 2'
        """
        return f"{self.file} page {self.page} maze {self.maze}"


@dataclass(frozen=True, slots=True)
class Page:
    """One page to check."""

    file: str
    """As the user named it."""
    path: str
    """In full, since a worker may be in another folder."""
    number: int | None
    is_pdf: bool = False
    error: str | None = None
    """Why the file could not be opened. It then has no number."""
    remedies: "tuple[Remedy, ...]" = ()


@dataclass(frozen=True, eq=False)
class Finding:
    """A row, with what is needed to draw its maze and to know it again."""

    row: Row
    likeness: "Likeness | None" = None
    route: "Route | None" = None
    """Only if it is solved."""
    corridor: float = 0.0
    """Its width in picture pixels."""
    box: tuple[float, ...] | None = None
    """x0, y0, x1, y1 of the maze and the marks at its ends."""
    overlay: bytes | None = None


@dataclass(frozen=True, eq=False)
class Findings:
    """All that one page holds."""

    mazes: tuple[Finding, ...]
    original: "Original | None" = None
    """What the answer key is drawn on."""

    @classmethod
    def failure(cls, page: Page, why: str) -> "Findings":
        return cls((Finding(Row(page.file, page.number, problems=(why,))),))
