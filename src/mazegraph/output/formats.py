"""Which extension holds what, and whether a file may be written."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from mazegraph.errors import MazeError
from mazegraph.files import write_whole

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


def check_target(path: str | PathLike[str], kept: Iterable[str | PathLike[str] | None] = ()) -> None:
    """Refuse a `path` that cannot be written, or that is one of the files in `kept` by any name."""
    try:
        problem = _problem(Path(os.path.realpath(path)), [Path(other) for other in kept if other])
    except OSError as error:
        problem = str(error.strerror).lower()
    if problem:
        raise MazeError(f"cannot write {os.fspath(path)!r}: {problem}")


def _problem(target: Path, kept: list[Path]) -> str | None:
    if any(_same(target, other) for other in kept):
        return "that would overwrite a file that is in use as an input or output; choose another name"
    if target.is_dir():
        return "it is a folder"
    if not target.parent.is_dir():
        return "there is no such folder"
    # A file is replaced by way of a draft beside it; a pipe or a device is written directly.
    needed = [target, target.parent] if target.is_file() else [target if target.exists() else target.parent]
    return None if all(os.access(place, os.W_OK) for place in needed) else "permission denied"


def _same(target: Path, other: Path) -> bool:
    try:
        return target.samefile(other)
    except OSError:
        return target == Path(os.path.realpath(other))


def check_outputs(
    paths: Sequence[str], known: Collection[str], show: str, inputs: Sequence[str | Path | None]
) -> None:
    """Refuse now what could not be written afterwards."""
    for path in paths:
        check_target(path, inputs)
        checked_format(suffix_of(path), known, show)


def default_output(picture: str, show: str) -> str:
    """A drawing in the current folder, named after the picture and the view."""
    path = f"{Path(picture).stem}.{show}.svg"
    check_target(path, [picture])
    return path


def write_all(files: Mapping[str, bytes]) -> list[str]:
    """Write each file, and return the lines that say so."""
    for path, content in files.items():
        write_whole(path, content)
    return [f"Wrote {path}" for path in files]
