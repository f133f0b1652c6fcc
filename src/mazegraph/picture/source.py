"""Telling what a source holds, by its content and never by its name."""

import io
import logging
import os
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.files import as_text, read_within, reading
from mazegraph.geometry import Point
from mazegraph.limits import MAX_PAGES, MAX_TEXT_BYTES, MAX_YAML_BYTES, check_pixels
from mazegraph.picture import raster, vector
from mazegraph.picture.model import Picture
from mazegraph.picture.occupancy import MapSettings, clear_cells, is_map_yaml
from mazegraph.picture.pixels import NPY, from_array, from_image, read_npy
from mazegraph.picture.text import read_text

Source = str | PathLike[str] | Image.Image | NDArray[Any] | Picture

_HEAD = 1024
"""Bytes enough to tell the kinds apart; a PDF may start anywhere within them."""


def load(source: Source, *, page: int = 1, walls: str | None = None, ends: Sequence[Point] = ()) -> Picture:
    """Read a picture, a PDF, an SVG, a text maze or a map's YAML, or take a Pillow image or an array.

    `page` counts from 1, in a PDF or a TIFF. A boolean array is a finished mask, True on the floor.
    `walls` is as in `Hints`, for a text of digits; without it, the digit under the `ends` is floor.

    >>> load(np.array([[0.0, 0.2, 1.0]])).pixels
    array([[  0,  51, 255]], dtype=uint8)
    """
    if isinstance(source, Picture):
        return source
    if isinstance(source, str | PathLike):
        with reading(source) as file:
            return replace(_read(file, page, Path(source).parent, walls, ends), path=Path(source))
    _check_page(page, 1)
    if isinstance(source, Image.Image):
        with raster.decoding():
            return _picture(raster.upright(source))
    return Picture(from_array(source))


def decode(data: bytes, *, page: int = 1, walls: str | None = None) -> Picture:
    """As `load`, from the bytes of a file.

    >>> decode(b"#S#\\n# #\\n#E#").board.marks
    {'S': ((1.0, 0.0),), 'E': ((1.0, 2.0),)}
    """
    return _read(io.BytesIO(data), page, None, walls)


def decode_map(settings: bytes, image: bytes, name: str) -> Picture:
    """A robot's map from the bytes of its YAML, and of the picture called `name`. No file is opened."""
    parsed = _settings(io.BytesIO(settings))
    if (wanted := PureWindowsPath(parsed.image).name) != name:
        raise MazeError(f"the map's YAML names {reprlib.repr(wanted)}, and not {reprlib.repr(name)}")
    return _map(parsed, io.BytesIO(image))


def page_count(path: str | PathLike[str]) -> int:
    """The pages of a PDF or a TIFF; 1 for any other file."""
    with (
        reading(path) as file,
        _opened(file) as (_, pages),
    ):
        return pages


def is_pdf(path: str | PathLike[str]) -> bool:
    """Whether a file holds a PDF."""
    with reading(path) as file, _opened(file) as (content, _):
        return isinstance(content, vector.Pdf)


def _read(
    file: BinaryIO, page: int, folder: Path | None, walls: str | None, ends: Sequence[Point] = ()
) -> Picture:
    """`folder` is where a map's picture is looked for. Without one, no other file is opened."""
    with _opened(file) as (content, pages):
        _check_page(page, pages)
        if isinstance(content, Image.Image):
            if content.format not in ("TIFF", "MPO") and getattr(content, "is_animated", False):
                logging.getLogger("mazegraph").info("this is an animation: only its first frame is read")
            return replace(_picture(raster.frame(content, page)), page=page, pages=pages)
        if isinstance(content, np.ndarray):
            return Picture(from_array(content))
        if isinstance(content, vector.Pdf):
            return replace(content.render(page), page=page, pages=pages)
        data = read_within(file, MAX_TEXT_BYTES, "a text maze or an SVG")
        if content.lstrip().startswith("<"):
            return Picture(vector.render_svg(data))
        if not is_map_yaml((text := as_text(data))[:MAX_YAML_BYTES]):
            return read_text(text, walls, ends)
        settings = _settings(file)
    if folder is None:
        raise MazeError(f"this is a map's YAML: open it together with {reprlib.repr(settings.image)}")
    # A map that was copied from the robot may still name the folder that it had there.
    named, beside = folder / settings.image, folder / PureWindowsPath(settings.image).name
    with reading(path := beside if os.path.isfile(beside) and not os.path.isfile(named) else named) as image:  # noqa: PTH113
        return _map(settings, image, path)


def _picture(image: Image.Image) -> Picture:
    return Picture(from_image(image), clear=clear_cells(image))


def _settings(file: BinaryIO) -> MapSettings:
    return MapSettings.parse(read_within(file, MAX_YAML_BYTES, "a map's YAML"))


def _map(settings: MapSettings, file: BinaryIO, path: Path | None = None) -> Picture:
    with _opened(file) as (image, _):
        if not isinstance(image, Image.Image):
            raise MazeError("a map's image must be a picture, such as a PGM or a PNG")
        check_pixels(*image.size)
        return settings.picture(image, path)


@contextmanager
def _opened(file: BinaryIO) -> Iterator[tuple["Image.Image | NDArray[Any] | vector.Pdf | str", int]]:
    """An image not yet decoded, an array, a PDF, or the first lines of a text; and its number of pages."""
    head = file.read(_HEAD)
    if not head:
        raise MazeError("the file is empty")
    with raster.decoding():
        image = raster.open_image(file, head)
    if image is not None:
        with raster.decoding():
            yield image, _within_limit(raster.page_count(image))
    elif head.startswith(NPY):
        file.seek(0)
        with raster.decoding():
            array = read_npy(file)
        yield array, 1
    elif b"%PDF-" in head:
        with vector.open_pdf(file) as pdf:
            yield pdf, _within_limit(pdf.pages)
    elif "\0" not in (text := as_text(head)):
        yield text, 1
    else:
        raise MazeError(
            "not a picture, or a damaged one: use PNG, JPEG, GIF, BMP, TIFF, WebP, HEIC, AVIF, PGM, PDF, SVG "
            "or a text maze"
        )


def _within_limit(pages: int) -> int:
    if pages > MAX_PAGES:
        raise MazeError(f"there are too many pages: the limit is {MAX_PAGES:,}; split the file")
    return pages


def _check_page(page: int, pages: int) -> None:
    if not (isinstance(page, Integral) and 1 <= page <= pages):
        there = "there is only page 1" if pages == 1 else f"the pages run from 1 to {pages}"
        raise MazeError(f"there is no page {page!r}: {there}")
