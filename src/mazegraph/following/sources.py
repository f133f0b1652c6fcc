"""The frames of a video, an animation, a folder or a camera, as RGB arrays with their numbers."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import count
from os import PathLike
from pathlib import Path
from queue import LifoQueue
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageSequence

from mazegraph.errors import MazeError
from mazegraph.files import natural_order, reading
from mazegraph.limits import MAX_FRAME_PIXELS
from mazegraph.picture import load
from mazegraph.picture.raster import decoding
from mazegraph.raster.grids import Levels

Frames = str | PathLike[str] | Iterable[Any]
USUAL_RATE = 30.0


class Footage:
    """It can be played once."""

    def __init__(self, source: Frames) -> None:
        self.rate, self.length = USUAL_RATE, 0
        """Frames a second, and frames in all; 0 if that is not known."""
        self.files: list[Path] = []
        self._frames: Iterable[tuple[int, Any]]
        if not isinstance(source, str | PathLike):
            self._frames = enumerate(source)
        elif camera := re.fullmatch(r"camera(?::(\d{1,3}))?", str(source)):
            self._frames = _newest(
                self._captured(int(camera[1] or 0), f"cannot open {source}: is it plugged in?")
            )
        elif Path(source).is_dir():
            named = (file for file in Path(source).iterdir() if not file.name.startswith("."))
            kinds = Image.registered_extensions()
            self.files = sorted((file for file in named if file.suffix.lower() in kinds), key=natural_order)
            self._frames, self.length = enumerate(self.files), len(self.files)
        else:
            self.files = [Path(source)]
            with reading(source) as file:
                is_gif = file.read(3) == b"GIF"
            # In full, or OpenCV might take the name for an address.
            path, fault = str(Path(source).resolve()), f"{source}: not a video, or a damaged one"
            self._frames = enumerate(self._animated(path) if is_gif else self._captured(path, fault))

    def __iter__(self) -> Iterator[tuple[int, Levels]]:
        size = None
        for number, frame in self._frames:
            is_plain = isinstance(frame, np.ndarray) and frame.dtype == np.uint8 and frame.shape[2:] == (3,)
            pixels = (
                np.ascontiguousarray(frame) if is_plain and frame.size else load(frame).pixels
            )  # `load` copies.
            pixels = pixels * np.uint8(255) if pixels.dtype == bool else pixels
            size = size or pixels.shape[:2]
            if pixels.shape[:2] != size:
                raise MazeError(f"frame {number} is not of the first one's size, {size[1]} x {size[0]}")
            if size[0] * size[1] > MAX_FRAME_PIXELS:
                raise MazeError(
                    f"the frames are too large: the limit is {MAX_FRAME_PIXELS // 10**6} million pixels"
                )
            yield number, pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
        if size is None:
            raise MazeError("there is no frame to follow")

    def _captured(self, source: str | int, fault: str) -> Iterator[Levels]:
        capture = cv2.VideoCapture(source)
        if not capture.isOpened():
            raise MazeError(fault)
        self.rate = capture.get(cv2.CAP_PROP_FPS) if 0 < capture.get(cv2.CAP_PROP_FPS) < 1000 else USUAL_RATE
        self.length = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        return _read(capture)

    def _animated(self, path: str) -> Iterator[Image.Image]:
        with decoding():
            animation = Image.open(path)
        self.rate = 1000 / (animation.info.get("duration") or 1000 / USUAL_RATE)
        with animation, suppress(OSError, IndexError):  # One that is cut short ends there, as a video does.
            yield from (frame.convert("RGBA") for frame in ImageSequence.Iterator(animation))


def _read(capture: cv2.VideoCapture) -> Iterator[Levels]:
    try:
        while (read := capture.read())[0]:
            yield np.asarray(cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB), np.uint8)
    finally:
        capture.release()


def _newest(frames: Iterator[Levels]) -> Iterator[tuple[int, Levels]]:
    """A camera does not wait, so a thread reads it and keeps only the last frame."""
    newest, done = LifoQueue[tuple[int, Levels] | None](), threading.Event()

    def watch() -> None:
        try:
            with closing(frames):  # type: ignore[type-var]
                for numbered in zip(count(), frames):
                    if done.is_set():
                        return
                    with newest.mutex:
                        newest.queue.clear()
                    newest.put(numbered)
        finally:
            newest.put(None)

    (thread := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield from iter(newest.get, None)
    finally:
        done.set()
        thread.join(1)
