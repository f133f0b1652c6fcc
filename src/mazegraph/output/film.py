"""Frames with the route drawn on them, as a video or a GIF that grows on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from mazegraph.errors import MazeError
from mazegraph.files import drafting
from mazegraph.output.colours import GREEN, VERMILION, WHITE, YELLOW
from mazegraph.output.formats import suffix_of
from mazegraph.raster.grids import Levels, resized

if TYPE_CHECKING:
    from mazegraph.following import Step

LONGEST_GIF = 640


def drawn(step: "Step") -> Levels:
    assert step.pixels is not None
    frame, width = step.pixels.copy(), max(2, round(max(step.pixels.shape) / 260))
    for colour, thickness in (WHITE, 2 * width), (VERMILION if step.status == "solved" else YELLOW, width):
        lines = [step.route.points.round().astype(np.int32)] if step.route else []
        cv2.polylines(frame, lines, False, ImageColor.getrgb(colour), thickness, cv2.LINE_AA)
    if step.at:
        cv2.circle(
            frame,
            np.rint(step.at).astype(int).tolist(),
            5 * width,
            ImageColor.getrgb(GREEN),
            width,
            cv2.LINE_AA,
        )
    size = cv2.getTextSize(step.status, cv2.FONT_HERSHEY_SIMPLEX, width / 4, 1)[0]
    frame[: size[1] + 4 * width, : size[0] + 4 * width] = 0
    origin = 2 * width, size[1] + 2 * width
    cv2.putText(
        frame, step.status, origin, cv2.FONT_HERSHEY_SIMPLEX, width / 4, (255, 255, 255), 1, cv2.LINE_AA
    )
    return frame


@contextmanager
def filming(path: str, rate: float, first: Levels) -> Iterator[Callable[[Levels], object]]:
    """A function that adds a frame. However the work ends, `path` is then a whole film of those so far."""
    interruption = None
    with drafting(path) as draft, (_gif if suffix_of(path) == ".gif" else _video)(draft, rate, first) as add:
        try:
            yield add
        except BaseException as error:
            interruption = error
    if interruption:
        raise interruption


@contextmanager
def _video(path: Path, rate: float, first: Levels) -> Iterator[Callable[[Levels], object]]:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, first.shape[1::-1])
    if not writer.isOpened():
        raise MazeError("this build of OpenCV cannot write MP4: try .gif")
    yield lambda frame: writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()


@contextmanager
def _gif(path: Path, rate: float, first: Levels) -> Iterator[Callable[[Levels], object]]:
    """Frame by frame, since Pillow's `save` would hold them all."""

    def indexed(frame: Levels) -> Image.Image:
        small = resized(frame, min(1, LONGEST_GIF / max(frame.shape)))
        return Image.fromarray(small).quantize(method=Image.Quantize.FASTOCTREE)

    with path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(indexed(first), info={"loop": 0})[0])
        timing = {"duration": max(20, 1000 / rate), "include_color_table": True}
        yield lambda frame: file.writelines(GifImagePlugin.getdata(indexed(frame), **timing))  # type: ignore[arg-type]
        file.write(b";")
