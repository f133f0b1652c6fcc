"""A robot's map: a YAML file that names a picture, read as Nav2's map server reads it."""

import logging
import math
import re
import reprlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.geometry import MapFrame, Mask
from mazegraph.limits import MAX_NUMBER
from mazegraph.picture.model import Occupancy, Picture
from mazegraph.picture.pixels import from_array

KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
MODES = ("trinary", "scale", "raw")
UNKNOWN = 205
"""The grey that map savers give to unknown cells."""

_KEY = re.compile(rf"""(?:^|[{{,\r])[ \t]*["']?(?:{"|".join(KEYS)})["']?[ \t]*:""", re.MULTILINE)


def is_map_yaml(text: str) -> bool:
    """Whether a text has two or more of a map's keys."""
    return len(_KEY.findall(text)) > 1


@dataclass(frozen=True)
class MapSettings:
    """The contents of the YAML file."""

    image: str
    resolution: float
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: float
    free_thresh: float
    mode: str

    @classmethod
    def parse(cls, data: bytes) -> "MapSettings":
        import yaml

        try:
            given = yaml.safe_load(data)
        except (yaml.YAMLError, RecursionError, ValueError) as error:
            raise MazeError(f"the map is not valid YAML: {' '.join(str(error).split())[:200]}") from None
        if missing := [key for key in KEYS if not isinstance(given, dict) or given.get(key) in (None, "")]:
            raise MazeError(f"the map's YAML lacks {', '.join(missing)}")
        image, origin, mode = given["image"], given["origin"], given.get("mode", MODES[0])
        if not isinstance(image, str):
            raise _refusal("image", image, "the name of a picture")
        if not isinstance(origin, list) or len(origin) != 3:
            raise _refusal("origin", origin, "three numbers, [x, y, yaw]")
        if not isinstance(mode, str) or mode.lower() not in MODES:
            raise _refusal("mode", mode, f"one of {', '.join(MODES)}")
        x, y, yaw = (_number("origin", part) for part in origin)
        resolution, negate, occupied, free = (_number(key, given[key]) for key in (KEYS[1], *KEYS[3:]))
        if resolution <= 0:
            raise _refusal("resolution", resolution, "above 0")
        if mode.lower() != "raw" and free >= 1:
            raise _refusal("free_thresh", free, "below 1, or every wall is free")
        if yaw:
            note = "the map's origin has a yaw, which is used here; Nav2's navigation ignores it"
            logging.getLogger("mazegraph").info(note)
        return cls(image, resolution, (x, y, yaw), negate != 0, occupied, free, mode.lower())

    def picture(self, image: Image.Image, path: Path | None = None) -> Picture:
        """The map, given the picture that it names. Like ROS, this ignores any EXIF rotation."""
        if image.mode.startswith("I"):
            image = Image.fromarray((np.asarray(image).clip(0, 65535) / 257 + 0.5).astype(np.uint8))
        tones, clear = np.asarray(image.convert("L")), clear_cells(image)
        free = self._free_greys()[tones]
        if clear is not None and self.mode != "raw":
            free &= ~clear
            tones = np.where(clear, np.uint8(UNKNOWN), tones)
        frame = MapFrame(self.resolution, self.origin, image.height)
        return Picture(from_array(tones), occupancy=Occupancy(free, frame, path))

    def _free_greys(self) -> Mask:
        """For each of the 256 greys, whether ROS gives it the value 0. Unknown and graded cells block."""
        greys = np.arange(256, dtype=np.float32)
        if self.mode == "raw":
            return np.asarray(greys == 0)
        occupied = greys / 255 if self.negate else 1 - greys / 255
        graded = (self.occupied_thresh - self.free_thresh) * 0.005 if self.mode == "scale" else 0
        # ROS 2 Humble saves unknown cells in the usual grey, beside a threshold that would free them.
        unknown = (greys == UNKNOWN) & (self.mode == "trinary")
        return np.asarray((occupied <= self.free_thresh + max(0, graded)) & ~unknown)


def clear_cells(image: Image.Image) -> Mask | None:
    """Where an image is not fully opaque, if anywhere."""
    if not image.has_transparency_data or image.mode.startswith(("I", "F")):
        return None
    with_alpha = image if image.mode[-1] in "Aa" else image.convert("RGBA")
    clear = np.asarray(with_alpha.getchannel(with_alpha.mode[-1])) < 255
    return clear if clear.any() else None


def _number(key: str, value: Any) -> float:
    """YAML takes 5e-2 for text, where ROS reads a number."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not abs(number) <= MAX_NUMBER:
        raise _refusal(key, value, "a finite number")
    return number


def _refusal(key: str, value: Any, wanted: str) -> MazeError:
    return MazeError(f"the map's {key} must be {wanted}, not {reprlib.repr(value)}")
