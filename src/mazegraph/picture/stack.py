"""The pages of a TIFF as the slices of one volume."""

from os import PathLike

import numpy as np
from numpy.typing import NDArray

from mazegraph.errors import MazeError
from mazegraph.files import reading
from mazegraph.limits import check_pixels
from mazegraph.picture import raster


def load_stack(path: str | PathLike[str], slices: int) -> NDArray[np.uint8]:
    """Greys by slice, row and column. Deeper ones are brought to 0 to 255 together, by the whole range."""
    with reading(path) as file, raster.decoding():
        image = raster.open_image(file, b"")
        assert image is not None
        size, layers = image.size, []
        check_pixels(size[0], size[1] * slices)
        for index in range(slices):
            image.seek(index)
            if image.size != size:
                raise MazeError("its pages differ in size, so they are no stack: choose one with --page")
            layers.append(np.asarray(image if image.mode[0] in "IF" else image.convert("L")))
    volume = np.array(layers)
    if volume.dtype == np.uint8:
        return volume
    low, high = np.nanmin(volume).item(), np.nanmax(volume).item()
    return np.array(
        [np.nan_to_num((layer - float(low)) * 255 / (high - low or 1)).round() for layer in layers], np.uint8
    )
