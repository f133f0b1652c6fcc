"""Pairs of flat ends that face each other across a passage: what an underpass looks like."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazegraph.floor.weave.outlines import WIDEST, Ends
from mazegraph.geometry import Mask, Points
from mazegraph.raster.grids import square
from mazegraph.raster.rays import STEP, cells_at, run, sample, sideways

STRETCH = 1.7
"""How much two tubes that cross may differ in width, as they do in a picture taken at a slant."""
MISFIT = 0.25
"""How far the two mouths of an underpass may differ in width or lie out of line, in tube widths."""
SLIVER = 0.5
"""In tube widths. Less than this of a tube, seen between two bridges, may show no corners."""
DOUBLE = 1.6
"""A wall this many times as thick as an outline is two outlines that touch."""
MOST_BRIDGES = 12
"""How many tubes may be passed under with no sight of the tube below."""


@dataclass(frozen=True, eq=False)
class Crossings:
    """Possible underpasses. Background between tubes makes the same shape, so not all are real."""

    mouths: Points
    """Shape (n, 2, 2): a place just inside each of the two ends."""
    over: Points
    """A place in the passage that lies between them."""
    width: Points
    wall: Points
    """The thicker of the two walls that shut the ends, in cells."""
    clear: Mask
    """Whether both ends show their corners."""

    def only(self, kept: Mask) -> "Crossings":
        return Crossings(*(values[kept] for values in vars(self).values()))

    def decks(self, shape: tuple[int, ...]) -> Mask:
        """The cells over and beside these underpasses."""
        decks = np.zeros(shape, np.uint8)
        for (a, b), width in zip(cells_at(self.mouths)[..., ::-1].tolist(), self.width, strict=True):
            cv2.line(decks, a, b, (1,), round(width) + 2)
        return decks.view(bool)


@dataclass(frozen=True, eq=False)
class _Rays:
    """Lines of sight from flat ends, each just past a wall."""

    origin: Points
    """Inside the last mouth that the ray has been in."""
    place: Points
    facing: Points
    width: Points
    wall: Points
    """The thickness of the first wall."""
    bridge_next: Mask
    """False just past a bridge, where the tube below must show itself before another can follow."""

    def only(self, kept: Mask) -> "_Rays":
        return _Rays(*(values[kept] for values in vars(self).values()))


def find_crossings(ground: Mask, ends: Ends) -> Crossings:
    """Look straight on from each end, over walls and passages, for a mouth of the same width."""
    reach = float(np.quantile(ends.width, 0.9))
    place, wall = _through_wall(ground, ends.middle, ends.facing, reach / 2 + 2)
    rays = _Rays(ends.middle, place, ends.facing, ends.width, wall, np.isfinite(wall)).only(np.isfinite(wall))
    origin = _footing(ground, _off_wall(ground, rays.origin, -rays.facing), -rays.facing, rays.width, reach)
    rays = replace(rays, origin=origin).only(sample(ground, origin))
    found = []
    for _ in range(2 * MOST_BRIDGES):
        rays, crossings = _advance(ground, rays, reach)
        found.append(vars(crossings).values())
        if not len(rays.width):
            break
    return _each_once(Crossings(*map(np.concatenate, zip(*found, strict=True))), ground.shape)


def _advance(ground: Mask, rays: _Rays, reach: float) -> tuple[_Rays, Crossings]:
    """Cross one passage and the wall beyond it: the rays that go on, and the underpasses that end there."""
    span = run(ground, rays.place, rays.facing, STRETCH * reach).clip(max=2 * STRETCH * WIDEST)
    far_side = rays.place + rays.facing * (span[:, None] - STEP)
    centre = (rays.place + far_side) / 2
    bridge = rays.bridge_next & _passes_over(ground, centre, rays.facing, span, rays.width)
    going = bridge | (~rays.bridge_next & (span < SLIVER * rays.width))
    rays, far_side, centre, bridge = rays.only(going), far_side[going], centre[going], bridge[going]

    facing, width = rays.facing, rays.width
    place, wall = _through_wall(ground, far_side, facing, reach)
    single = wall <= DOUBLE * rays.wall + STEP
    off_centre = _mouth(ground, place, facing, width, reach)
    met = bridge & single & np.isfinite(off_centre)
    place[met] = _off_wall(ground, place[met] + sideways(facing[met]) * off_centre[met, None], facing[met])
    landing = _footing(ground, place, facing, width, reach)
    met &= sample(ground, landing)
    mouths = np.stack([rays.origin, landing], axis=1)
    crossings = Crossings(mouths, centre, width, np.maximum(rays.wall, wall), np.zeros_like(met))

    # Where two bridges touch, the sliver between them is lost in a wall of double thickness.
    touching = bridge & ~single & (wall <= 2 * rays.wall + 2)
    origin = np.where(met[:, None], landing, rays.origin)
    rays = replace(rays, origin=origin, place=place, bridge_next=~bridge | touching)
    return rays.only(single | touching), crossings.only(met)


def _through_wall(ground: Mask, places: Points, facing: Points, limit: float) -> tuple[Points, Points]:
    """The first open place past the wall just ahead, and its thickness: infinite past `limit`."""
    abreast = places + np.array([0, -1, 1])[:, None, None] * sideways(facing)
    inside = abreast + facing * run(ground, abreast, facing, 2).clip(max=2)[..., None]
    thickness = run(ground, inside, facing, limit, over=False)
    return inside[0] + facing * thickness[0].clip(max=limit)[:, None], thickness.mean(axis=0)


def _off_wall(ground: Mask, places: Points, inwards: Points) -> Points:
    """The same places, moved out of the jagged edge of a wall."""
    return np.asarray(places + inwards * run(ground, places, inwards, 2, over=False).clip(max=2)[:, None])


def _footing(ground: Mask, mouths: Points, inwards: Points, width: Points, limit: float) -> Points:
    """Where a bridge begins: half a width into a mouth, or in the middle of a sliver."""
    depth = np.minimum(run(ground, mouths, inwards, limit), width) - STEP
    return np.asarray(mouths + inwards * depth[:, None] / 2)


def _passes_over(ground: Mask, centre: Points, facing: Points, span: Points, width: Points) -> Mask:
    """Whether a passage as wide as the end runs past it, and is no narrower on either side of it."""
    beside = sideways(facing) * (width / 2 + 2)[:, None]
    edge = facing * (0.4 * span - 1)[:, None]
    clear = sample(ground, centre + np.stack([beside + edge, beside - edge, edge - beside, -edge - beside]))
    return np.asarray(clear.all(axis=0) & (span < STRETCH * width + 1) & (width < STRETCH * span + 1))


def _mouth(ground: Mask, places: Points, facing: Points, width: Points, limit: float) -> Points:
    """How far to the side lies the middle of a mouth of this width; infinite if there is none."""
    inside = places + np.array([1.0, 2])[:, None, None] * facing
    left, right = (run(ground, inside, way * sideways(facing), limit).clip(max=WIDEST) for way in (-1, 1))
    slack = MISFIT * width + 1
    fits = (abs(left + right - STEP - width) <= slack) & (abs(right - left) / 2 <= slack)
    shift = (right - left)[fits.argmax(axis=0), np.arange(len(width))] / 2
    return np.where(fits.any(axis=0), shift, np.inf)


def _each_once(crossings: Crossings, shape: tuple[int, ...]) -> Crossings:
    """An underpass is usually seen from both its ends: keep one of those whose middles lie close together."""
    count = len(crossings.width)
    if not count:
        return crossings
    at = tuple(cells_at(crossings.mouths.mean(axis=1)).T)
    marks = np.zeros(shape, np.float32)
    marks[at] = np.arange(count)
    kept = cv2.dilate(marks, square(np.median(crossings.width) / 2))[at].astype(np.intp)
    times_seen = np.bincount(kept, minlength=count)
    return replace(crossings, clear=times_seen > 1).only(times_seen > 0)
