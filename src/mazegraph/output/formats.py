"""Which extension holds what."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from mazegraph.errors import MazeError

VIEWS = ("route", "walls", "graph", "filled", "front", "fronts", "stages")
TEXT_VIEWS = ("route", "filled")
DRAWINGS = (".svg", ".png")
SOLUTION_FORMATS = (*DRAWINGS, ".pdf", ".gif", ".txt", ".json", ".csv", ".geojson", ".graphml", ".gexf")
GRAPH_FORMATS = (*DRAWINGS, ".json", ".csv", ".geojson", ".graphml", ".gexf")
FILM_FORMATS = (".mp4", ".gif")
REDRAWN_FORMATS = (*DRAWINGS, ".pdf", ".txt", ".yaml")
VERDICT_FORMATS = (*DRAWINGS, ".json")
LIMITED_VIEWS = {".gif": ("route", "filled", "fronts"), ".txt": TEXT_VIEWS, ".pdf": ("route",)}
"""A drawing shows any view, and a file of data is the same for all; these show only some."""


def suffix_of(path: str | PathLike[str]) -> str:
    """The extension that chooses a file's format."""
    return Path(path).suffix.lower()


def unsolved_formats(show: str) -> tuple[str, ...]:
    """What can be written of a maze whose ends were not found."""
    return (*DRAWINGS, ".txt") if show == "filled" else DRAWINGS


def checked_format(suffix: str, known: Collection[str], show: str = "route") -> str:
    """`suffix` in lower case, if it is among `known` and can hold the view `show`.

    >>> checked_format(".SVG", DRAWINGS)
    '.svg'
    """
    suffix = suffix.lower()
    if suffix not in known:
        what = f"a {suffix!r} file" if suffix else "a file with no extension"
        raise MazeError(f"cannot write {what}; end its name with one of {', '.join(known)}")
    if show not in VIEWS:
        raise MazeError(f"there is no view called {show!r}; choose from {', '.join(VIEWS)}")
    if show not in LIMITED_VIEWS.get(suffix, VIEWS):
        views = ", ".join(LIMITED_VIEWS[suffix])
        raise MazeError(f"a {suffix} file cannot show {show!r}; choose from {views}, or write .svg or .png")
    return suffix
