"""The files that a command writes: checked before the work, and written when all of it is done."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from mazegraph.files import write_whole
from mazegraph.output.formats import checked_format, suffix_of
from mazegraph.output.targets import check_target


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
