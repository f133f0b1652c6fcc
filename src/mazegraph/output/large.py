"""The PNG of a maze with millions of cells, painted in place. The SVG renderer takes five times as long."""

import cv2
import numpy as np
from PIL import ImageColor

from mazegraph.output import svg, symbols, views
from mazegraph.output.canvas import Canvas
from mazegraph.output.colours import VERMILION, YELLOW
from mazegraph.solution import Solution

LARGE = 2_000_000
"""Pixels."""
BADGE_REACH = 60
"""In dots of the canvas: how far from its end a badge can lie."""


def large_png(canvas: Canvas, solution: Solution) -> bytes | None:
    """The view of the route; None unless the picture is large, and shows only a fine route and its ends."""
    way, pixels = solution.route, solution.picture.pixels
    plain = not (
        solution.doubts
        or solution.floor.bridges
        or solution.edits.as_dict().keys() & {"walls", "gaps", "via"}
    )
    if not (way and plain and canvas.shown == pixels.shape[1::-1] and np.prod(canvas.shown) >= LARGE):
        return None
    if (fine := symbols.fine_route(canvas, way)) is None or fine.width > 1.5:
        return None
    pixels = pixels * np.uint8(255) if pixels.dtype == bool else pixels
    image = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR if pixels.ndim == 2 else cv2.COLOR_RGB2BGR)
    glowing = cv2.polylines(
        image.copy(), [np.rint(fine.glow).astype(np.int32)], False, _bgr(YELLOW), round(fine.glow_width)
    )
    cv2.addWeighted(glowing, symbols.GLOW, image, 1 - symbols.GLOW, 0, dst=image)
    cv2.polylines(image, [np.rint(way.points).astype(np.int32)], False, _bgr(VERMILION))
    reach, badges = int(BADGE_REACH * canvas.dot), views.ends(canvas, solution)
    for end in solution.start, solution.end:
        left, top = (max(0, int(at) - reach) for at in end)
        patch = image[top : top + 2 * reach, left : left + 2 * reach]
        moved = svg.element("g", badges, transform=f"translate({-left} {-top})")
        drawn = svg.as_png(
            svg.document(patch.shape[1::-1], patch.shape[1::-1], moved, fitted=False), background=None
        )
        layer = np.asarray(cv2.imdecode(np.frombuffer(drawn, np.uint8), cv2.IMREAD_UNCHANGED))
        patch[...] = patch + (layer[..., :3] - patch.astype(float)) * (layer[..., 3:] / 255)
    return bytes(cv2.imencode(".png", image)[1])


def _bgr(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[::-1]
