"""The picture as something to draw on: how large it is shown, and how it is embedded."""

import io
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.output import svg
from mazegraph.picture.model import Picture

SMALLEST_SHOWN, NARROWEST_SHOWN = 600, 3
"""A picture with no side so long, or with narrower corridors, is enlarged by a whole factor."""
MOST_SHOWN, LONGEST_SHOWN = 4100**2, 16_000
"""Viewers allocate the whole of a drawing, and refuse a side of 32,768 pixels."""
USUAL_EMBEDDED = 1300
"""A photo in an SVG is reduced by a whole factor, to a longer side of no less than this..."""
CLEAR_CORRIDOR = 12
"""...while its corridors keep this many pixels."""
MOST_EMBEDDED = 6400**2
"""Viewers also hold four bytes for each embedded pixel."""
FLAT_COLOURS = 16
"""A picture of so few colours is a diagram, which JPEG would smear."""
VISIBLE_CORRIDOR = 4
"""In dots. A maze with narrower corridors has to be zoomed into, so it is not fitted to the window."""


@dataclass(frozen=True, eq=False)
class Canvas:
    """Sizes for drawing on `picture`, all in its pixels."""

    picture: Picture
    corridor: float
    raster: int | None = None
    """The most pixels along a side, of a drawing that will become pixels. None for an SVG file."""

    @classmethod
    def of(cls, picture: Picture, floor: Floor, raster: int | None = None) -> "Canvas":
        return cls(picture, floor.corridor * min(floor.placement.pitch), raster)

    @property
    def dot(self) -> float:
        """About one pixel of a screen that the whole picture fills."""
        return min(max(self.picture.size) / 1000, min(self.picture.size) / 100)

    @property
    def shown(self) -> tuple[int, int]:
        """The width and height that the drawing opens at: the picture's, unless tiny or vast."""
        width, height = self.picture.size
        return max(1, round(width * self._zoom)), max(1, round(height * self._zoom))

    @property
    def _zoom(self) -> float:
        width, height = self.picture.size
        wanted = math.ceil(max(SMALLEST_SHOWN / max(width, height), NARROWEST_SHOWN / self.corridor))
        room = min(
            math.sqrt(MOST_SHOWN / (width * height)), (self.raster or LONGEST_SHOWN) / max(width, height)
        )
        return min(wanted, int(room) or room)

    def step(self, pitch: float = 1) -> int:
        """The whole factor by which a grid of cells `pitch` pixels wide is reduced before it is embedded."""
        if self.raster:
            return math.ceil(1 / (self._zoom * pitch) - 1e-9)
        return math.ceil(math.sqrt(math.prod(self.picture.size) / MOST_EMBEDDED) / pitch)

    def backdrop(self) -> str:
        """The layer that holds the picture."""
        pixels, step = self.picture.drawn, self.step()
        if not self.raster:
            spare = min(max(self.picture.size) / USUAL_EMBEDDED, self.corridor / CLEAR_CORRIDOR)
            step = max(step, int(spare))
        small, placement = reduced(pixels, Placement.resized(self.picture.size[0] / pixels.shape[1]), step)
        flat = _with_palette(small) if step == 1 else None
        return svg.layer("picture", self.image(flat or small, placement, lossy=not (flat or self._is_small)))

    def image(self, pixels: Image.Image, placement: Placement, *, lossy: bool = False) -> str:
        """`pixels` embedded. On a small picture they are enlarged first, because librsvg would blur them."""
        if placement.warp is not None:  # SVG has no perspective.
            upright = Placement.resized(min(1, *placement.pitch) if self._is_small else min(placement.pitch))
            matrix = np.linalg.inv(placement.matrix) @ upright.matrix
            size = [math.ceil(side / upright.cell_length) for side in self.picture.size]
            flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
            moved = Image.fromarray(cv2.warpPerspective(np.asarray(pixels), matrix, size, flags=flags))
            moved.putpalette(bytes(pixels.getpalette("RGBA") or ()), "RGBA")
            pixels, placement = moved, upright
        if self._is_small and (factor := int(self._zoom * min(placement.pitch))) > 1:
            pixels = pixels.resize((pixels.width * factor, pixels.height * factor), Image.Resampling.NEAREST)
            placement = blocks(placement, 1 / factor, 1 / factor)
        return svg.image(pixels, placement, lossy=lossy)

    @property
    def _is_small(self) -> bool:
        return max(self.picture.size) < SMALLEST_SHOWN

    def document(self, *layers: str) -> str:
        """An SVG file of `layers`. Without the backdrop it is transparent, and fits over the picture."""
        fitted = self.corridor >= VISIBLE_CORRIDOR * self.dot
        return svg.document(self.picture.size, self.shown, *layers, fitted=fitted)

    def pixels(self, *layers: str) -> Image.Image:
        """`layers` as an RGB image of the size `shown`."""
        return Image.open(io.BytesIO(svg.as_png(self.document(*layers)))).convert("RGB")


def reduced(grid: NDArray[np.generic], placement: Placement, step: int) -> tuple[Image.Image, Placement]:
    """The mean of each block of `step` by `step` cells, and where the blocks lie. True counts as 255."""
    levels = np.where(grid, np.uint8(255), np.uint8(0)) if grid.dtype == bool else np.asarray(grid, np.uint8)
    down, across = (min(step, side) for side in grid.shape[:2])
    if step > 1:
        # OpenCV is quick only for whole blocks; for others, some builds sample where they should average.
        whole = cv2.copyMakeBorder(
            levels, 0, -len(grid) % down, 0, -grid.shape[1] % across, cv2.BORDER_REPLICATE
        )
        size = whole.shape[1] // across, whole.shape[0] // down
        levels = np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Image.fromarray(levels), blocks(placement, down, across)


def blocks(placement: Placement, down: float, across: float) -> Placement:
    """Where a grid lies whose cells are blocks of `down` by `across` of those of `placement`."""
    pitch = placement.pitch[0] * across, placement.pitch[1] * down
    first = replace(placement, warp=None).point(((down - 1) / 2, (across - 1) / 2))
    return Placement(first, pitch, warp=placement.warp)


def _with_palette(pixels: Image.Image) -> Image.Image | None:
    """The same pixels in a few bits each, if they are of few colours."""
    colours = pixels.getcolors(FLAT_COLOURS)
    if colours is None:
        return None
    if pixels.mode == "RGB":
        return pixels.quantize(len(colours), Image.Quantize.MAXCOVERAGE)
    greys = np.array([grey for _, grey in colours], np.uint8)
    index = np.zeros(256, np.uint8)
    index[greys] = range(len(greys))
    indexed = pixels.point(index.tolist())
    indexed.putpalette(greys.repeat(3).tobytes())
    return indexed
