"""The images that the page stacks up. It draws the route and the marks itself, since those move."""

import io

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.output import views
from mazegraph.output.canvas import FLAT_COLOURS, Canvas, reduced
from mazegraph.picture import Picture
from mazegraph.solution import Solution

JPEG_QUALITY = 85
JPEG_SIDES = range(1000, 65_500)
"""A smaller picture will be enlarged until JPEG's blocks show, and a longer one does not fit the format."""


def backdrop(picture: Picture) -> tuple[bytes, str]:
    """The upright picture in a format that every browser shows, and its media type."""
    pixels, _ = reduced(picture.drawn, Placement(), Canvas(picture, corridor=1).step())
    lossy = max(pixels.size) in JPEG_SIDES and pixels.getcolors(FLAT_COLOURS) is None
    kind, file = "jpeg" if lossy else "png", io.BytesIO()
    pixels.save(file, kind, quality=JPEG_QUALITY, compress_level=1)
    return file.getvalue(), f"image/{kind}"


def layer(solution: Solution, view: str) -> str | None:
    """A transparent SVG of what `view` shows beneath the route, or None if it shows nothing."""
    canvas = Canvas.of(solution.picture, solution.floor)
    marks = views.answer(canvas, solution)
    return _document(canvas, [drawn for drawn in views.layers(canvas, solution, view) if drawn not in marks])


def unsolved_layer(picture: Picture, floor: Floor, view: str) -> str | None:
    """As `layer`, for a maze whose ends are not known."""
    canvas = Canvas.of(picture, floor)
    return _document(canvas, views.unsolved(canvas, floor, (), view))


def _document(canvas: Canvas, layers: list[str]) -> str | None:
    return canvas.document(*layers) if any(layers) else None
