"""Volumes in files: a TIFF stack, or a numpy array."""

import math
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegraph.errors import MazeError
from mazegraph.files import reading
from mazegraph.limits import check_pixels
from mazegraph.picture import raster
from mazegraph.picture.pixels import NPY, read_npy

if TYPE_CHECKING:
    from tifffile import TiffFile

TIFFS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
MICRONS = {"micron", "microns", "\N{MICRO SIGN}m", "\N{GREEK SMALL LETTER MU}m", "\\u00B5m"}


class Stack(NamedTuple):
    values: NDArray[Any]
    """By slice, row and column."""
    spacing: str | None
    """The size of a voxel, as `--spacing` takes it, if the file stores one."""

    @property
    def greys(self) -> NDArray[np.uint8]:
        """Deeper values are brought to 0 to 255 together, by the whole range."""
        return _greys(self.values)


def load_values(path: str | PathLike[str], channel: int | None = None) -> NDArray[Any]:
    """The numbers in a picture or a stack, at their own depth."""
    if stack := load_stack(path, channel):
        return stack.values
    with reading(path) as file, raster.decoding():
        head = file.read(len(NPY) + 6)
        file.seek(0)
        return read_npy(file) if head.startswith(NPY) else np.asarray(raster.open_image(file, head))


def load_stack(path: str | PathLike[str], channel: int | None = None) -> Stack | None:
    """The volume in a file, or None if the file holds a single picture. `channel` counts from 1."""
    with reading(path) as file, raster.decoding():
        head = file.read(len(NPY))
        file.seek(0)
        if head == NPY:
            array = read_npy(file)
            is_picture = array.ndim != 3 or (array.shape[2] in (3, 4) and min(array.shape[:2]) > 3)
            return None if is_picture else Stack(_chosen(array[None], channel), None)
        if not head.startswith(TIFFS):
            return None
        from tifffile import TiffFile

        with TiffFile(file) as tiff:
            return _stack(tiff, channel)


def _stack(tiff: "TiffFile", channel: int | None) -> Stack | None:
    series = tiff.series[0]
    depth = [axis for axis in series.axes if axis not in "YXSC"]
    if len(tiff.series) > 1 and not depth and not series.levels[1:]:
        raise MazeError("its pages differ in size, so they are no stack: choose one with --page")
    if not depth and "C" not in series.axes:
        return None
    if len(depth) > 1:
        raise MazeError(f"it has the axes {series.axes}, and so several volumes: save one of them alone")
    check_pixels(
        series.sizes["width"],
        math.prod(series.shape) // series.sizes["width"] // series.sizes.get("sample", 1),
    )
    array, axes = series.asarray(), series.axes
    if "S" in axes:  # Red, green and blue are one picture.
        colours = array.take(range(min(3, series.sizes["sample"])), axes.index("S"))
        array, axes = colours.max(axes.index("S")), axes.replace("S", "")
    array = np.moveaxis(array, axes.index("C"), 0) if "C" in axes else array[None]
    volume = _chosen(array, channel)
    return Stack(volume.reshape(-1, *volume.shape[-2:]), _spacing(tiff))


def _chosen(channels: NDArray[Any], channel: int | None) -> NDArray[Any]:
    """The channel that was asked for, or else the only one that holds anything."""
    used = (
        [n for n, layer in enumerate(channels, 1) if layer.min() != layer.max()]
        if channel is None
        else [channel]
    )
    if len(used) > 1 or not 1 <= min(used, default=1) <= len(channels):
        raise MazeError(
            f"it has {len(channels)} channel{'s' * (len(channels) > 1)}: choose one with --channel, from 1"
        )
    return np.asarray(channels[min(used, default=1) - 1])


def _greys(volume: NDArray[Any]) -> NDArray[np.uint8]:
    if volume.dtype == np.uint8:
        return volume
    low, high = float(np.nanmin(volume)), float(np.nanmax(volume))
    return np.array(
        [np.nan_to_num((layer - low) * 255 / (high - low or 1)).round() for layer in volume], np.uint8
    )


def _spacing(tiff: "TiffFile") -> str | None:
    """As ImageJ or OME stores it."""
    if tiff.is_ome:
        from tifffile import xml2dict

        image = xml2dict(tiff.ome_metadata or "")["OME"]["Image"]
        stored = (image[0] if isinstance(image, list) else image)["Pixels"]
        sides = [(stored.get(f"PhysicalSize{a}"), stored.get(f"PhysicalSize{a}Unit", "um")) for a in "XYZ"]
    else:
        stored = tiff.imagej_metadata or {}
        sizes = *(dots and 1 / dots for dots in tiff.pages.first.resolution), stored.get("spacing", 1)
        sides = [
            (size, stored.get(f"{a}unit", stored.get("unit")))
            for size, a in zip(sizes, ("", "y", "z"), strict=True)
        ]
    if not all(size and unit not in (None, "pixel") for size, unit in sides):
        return None
    return ",".join(
        f"{abs(size):.9g}{'um' if unit in MICRONS else 'in' if unit == 'inch' else unit}"
        for size, unit in sides
    )
