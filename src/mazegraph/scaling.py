"""How long a pixel of a picture is."""

import math

from mazegraph.errors import MazeError
from mazegraph.picture import Picture
from mazegraph.request import Scale


def scale_of(picture: Picture, scale: str | Scale | None, ruler: str | None) -> Scale:
    """The user's `scale`, or else their `ruler`. A map's YAML has its own, which they may not contradict."""
    given = scale if isinstance(scale, Scale) else None
    if given is None and (scale is not None or ruler is not None):
        given = Scale.from_ruler(str(ruler)) if scale is None else Scale.parse(str(scale))
    if picture.occupancy is None:
        return given or Scale(unit="steps" if picture.board else "px")
    own = Scale(picture.occupancy.frame.resolution, "m")
    if given and not math.isclose(own.pixels(f"{given.per_pixel}{given.unit}"), 1, rel_tol=1e-6):
        raise MazeError(
            f"the map's YAML makes a pixel {own.per_pixel:g} m long: give no other scale or ruler"
        )
    return own
