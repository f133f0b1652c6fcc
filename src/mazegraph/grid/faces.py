"""The straight sides of the walls, and the view that makes them square. A position is x + iy, in cells."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.model import Floor
from mazegraph.geometry import Points
from mazegraph.raster.rays import sample

Places = NDArray[np.complex128]

MOST = 5000
"""Samples of the faces. More would only take longer."""
ALIGNED_ANGLE, ALIGNED_SHARE = 0.25, 0.75
"""A square maze has, within so many radians of its two directions, this share of its faces."""


class Faces(NamedTuple):
    """Samples along the faces of the walls."""

    places: Places
    inward: Places
    """A unit step into the wall."""


def faces_of(floor: Floor) -> Faces:
    outlines = cv2.findContours(floor.mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    reach = max(1, round(floor.corridor / 4))
    loops = [outline[:, 0] @ (1, 1j) for outline in outlines if len(outline) > 4 * reach] or [
        np.zeros(0, complex)
    ]
    stride = sum(map(len, loops)) // MOST | 1
    places, before, after = (
        np.concatenate([np.roll(loop, shift)[::stride] for loop in loops]) for shift in (0, reach, -reach)
    )
    chords = after - before
    straight = (abs(places - (before + after) / 2) < 0.2 * reach + 0.1) & (abs(chords) > 1.5 * reach)
    inward = 1j * chords[straight] / abs(chords[straight])
    beyond = places[straight] + inward
    walled = ~sample(floor.ground, np.column_stack([beyond.imag, beyond.real]))
    return Faces((places[straight] + inward / 2)[walled], inward[walled])


def squaring(faces: Faces) -> Points | None:
    """A homography under which the walls run along the axes; None if they do not run two ways.

    Each family of walls points at its vanishing point. x grows towards the one that is more to the right.
    """
    middle, size = faces.places.mean(), faces.places.std()
    at = (faces.places - middle) / size
    lines = np.column_stack([faces.inward.real, faces.inward.imag, -(at * faces.inward.conj()).real])
    first = np.angle((faces.inward**4).mean()) / 4
    vanishing = [np.array([np.cos(turn), np.sin(turn), 0]) for turn in (first, first + np.pi / 2)]
    for tolerance in 0.7, 0.4, ALIGNED_ANGLE:
        towards = [point[0] + 1j * point[1] - point[2] * at for point in vanishing]
        families = [abs((way * faces.inward.conj()).real) < np.sin(tolerance) * abs(way) for way in towards]
        if min(map(np.count_nonzero, families)) < len(at) / 20 + 4:
            return None
        found = [np.linalg.eigh(lines[family].T @ lines[family])[1][:, 0] for family in families]
        vanishing = [new * np.sign(new[:2] @ old[:2]) for new, old in zip(found, vanishing, strict=True)]
    axes = np.column_stack([*vanishing, (0, 0, 1)])
    depths = 1 - np.column_stack([at.real, at.imag]) @ np.linalg.lstsq(axes[:2, :2].T, axes[2, :2])[0]
    if np.mean(families[0] | families[1]) < ALIGNED_SHARE or np.linalg.det(axes) < 0.3 or depths.min() < 0.2:
        return None
    centring = np.array([[1, 0, -middle.real], [0, 1, -middle.imag], [0, 0, size]])
    return np.asarray(np.linalg.inv(axes) @ centring)


def projected(homography: Points, places: Places) -> Places:
    x, y, depth = (row[0] * places.real + row[1] * places.imag + row[2] for row in homography)
    return np.asarray((x + 1j * y) / depth)
