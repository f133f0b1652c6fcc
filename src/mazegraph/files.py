"""Reading files within a limit, and writing them whole or not at all."""

import io
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_UPLOAD_BYTES


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file for its bytes. Whatever is wrong with it becomes a `MazeError` that names it."""
    try:
        with _path(path).open("rb") as file:
            yield file if file.seekable() else _drained(file)
    except OSError as error:
        raise MazeError(f"cannot read {_name(path)}: {_reason(error)}") from error
    except MazeError as error:
        raise MazeError(f"{_name(path)}: {error}") from error


def read_within(file: BinaryIO, limit: int, kind: str) -> bytes:
    """All of `file`, which holds `kind` ("an SVG"), unless it is longer than `limit` bytes."""
    size = file.seek(0, os.SEEK_END)
    if size > limit:
        raise MazeError(f"{size:,} bytes is too large for {kind}: the limit is {limit / 10**6:g} MB")
    file.seek(0)
    return file.read(size)


def as_text(data: bytes) -> str:
    """From UTF-8, 16 or 32, with or without a byte order mark."""
    return data.decode(json.detect_encoding(data), errors="replace")


def write_whole(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write `data` (text as UTF-8) so that a failure or an interruption leaves any earlier file as it was."""
    with drafting(path) as draft, draft.open("wb") as file:
        file.write(data.encode(errors="backslashreplace") if isinstance(data, str) else data)
        if draft.is_file():
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def drafting(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if all goes well.

    An earlier file keeps its permissions, a new one gets the usual ones, and a link is written through.
    """
    try:
        if _path(path).exists() and not Path(path).is_file():
            yield Path(path)  # A pipe or a device must not be replaced; a folder fails when it is opened.
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".mazegraph-{os.urandom(8).hex()}{Path(path).suffix[:9]}")
        try:
            draft.touch(exist_ok=False)
            if target.exists():
                target.open("ab").close()  # Renaming would overwrite a read-only file; this refuses.
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise MazeError(f"cannot write {_name(path)}: {_reason(error)}") from error


def natural_order(path: str | os.PathLike[str]) -> list[list[str | int]]:
    """A key that sorts numbers by their value.

    >>> sorted(["p10.png", "p9.png"], key=natural_order)
    ['p9.png', 'p10.png']
    """
    parts = [re.split(r"([0-9]+)", part.casefold()) for part in Path(path).parts]
    return [[int(run) if i % 2 else run for i, run in enumerate(runs)] for runs in parts]


def _path(path: str | os.PathLike[str]) -> Path:
    if "\0" in os.fspath(path):
        raise OSError("a path cannot hold a null character")
    return Path(path)


def _drained(pipe: BinaryIO) -> BinaryIO:
    """Decoders go back and forth, which a pipe cannot."""
    data = pipe.read(MAX_UPLOAD_BYTES + 1)
    if len(data) > MAX_UPLOAD_BYTES:
        raise MazeError(f"the limit for a pipe is {MAX_UPLOAD_BYTES // 10**6} MB: save it as a file")
    return io.BytesIO(data)


def _name(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    return name if name.isprintable() else repr(name)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
