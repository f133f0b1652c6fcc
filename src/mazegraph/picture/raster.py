"""Picture files, through Pillow."""

import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_PAGES, MAX_PIXELS, check_pixels, too_many_pixels

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP", "AVIF")
"""Named, because Pillow would also hand some files, such as EPS, to other programs."""

_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, RuntimeError, struct.error)
"""What the decoders raise on a broken file."""
_WARNINGS = threading.Lock()
"""Held while the warning filters, which all threads share, are changed."""


class _RaisedLimit:
    """Pillow's limit on pixels is lower than ours and global, so it is raised only while we decode."""

    def __init__(self) -> None:
        self._lock, self._decoding, self._before = threading.Lock(), 0, Image.MAX_IMAGE_PIXELS

    def __enter__(self) -> None:
        with self._lock:
            if not self._decoding:
                self._before = Image.MAX_IMAGE_PIXELS
                Image.MAX_IMAGE_PIXELS = self._before and max(self._before, MAX_PIXELS)
            self._decoding += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._decoding -= 1
            if not self._decoding:
                Image.MAX_IMAGE_PIXELS = self._before


_OUR_LIMIT = _RaisedLimit()


@contextmanager
def decoding() -> Iterator[None]:
    """Apply our limit on pixels, and turn a decoder's complaint into a `MazeError`."""
    try:
        with _OUR_LIMIT:
            yield
    except MazeError:
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels("over twice the limit") from error
    except _DAMAGE as error:
        reason = " ".join(str(error).split())
        raise MazeError(f"the picture is damaged or cut short ({reason}): save or copy it again") from error


def open_image(file: BinaryIO, head: bytes) -> Image.Image | None:
    """The image with only its header read, or None if the file, which starts with `head`, is no image."""
    formats: tuple[str, ...] = FORMATS
    if head[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats += ("HEIF",)
    with _quietly():
        try:
            return Image.open(file, formats=formats)
        except UnidentifiedImageError:
            return None


def page_count(image: Image.Image) -> int:
    """Only a TIFF's frames are pages: the others' are animation, previews or depth maps.

    Counting takes quadratic time, so it stops one past the limit.
    """
    if image.format != "TIFF":
        return 1
    pages = 1
    with _quietly(), suppress(EOFError):
        while pages <= MAX_PAGES:
            image.seek(pages)
            pages += 1
    return pages


def frame(image: Image.Image, page: int) -> Image.Image:
    """Decode one page of a file that we opened, and turn it upright without a copy."""
    if image.format == "TIFF":
        image.seek(page - 1)
    check_pixels(*image.size)
    image.load()
    return _turned(image)


def upright(image: Image.Image) -> Image.Image:
    """An upright copy of the caller's image."""
    check_pixels(*image.size)
    return _turned(image.copy())


def _turned(image: Image.Image) -> Image.Image:
    # Damaged EXIF says nothing of the pixels, and viewers show them as they are stored.
    with _quietly(), suppress(*_DAMAGE):
        ImageOps.exif_transpose(image, in_place=True)
    return image


@contextmanager
def _quietly() -> Iterator[None]:
    """Pillow warns of odd metadata, which does not matter, and of size, which has our own message."""
    with _WARNINGS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield
