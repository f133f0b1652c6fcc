"""Which cells a user means by a roughly drawn line. Positions are fractional rows and columns."""

import numpy as np

from mazegraph.geometry import Mask, Points
from mazegraph.raster.rays import STEP, between, cells_at, run, sample, sideways, stretches

REACH = 0.5
"""How far a user's point may miss, in corridors. Any further, and a wall would shut the next corridor."""
WALL_WIDTH = 0.15
GAP_WIDTH = 0.8
"""In corridors."""
THICKEST_WALL = 3.0
"""In corridors: how far a gap that stops inside a wall is carried on."""
WIDEST_ARM = 2.5
"""In corridors. Anything wider is a room, which no parapet can shut."""
OPENS_OUT = 1.5
"""An arm has met another corridor where it is this many times its own width."""
FINE = 3
"""In cells. In narrower corridors every cell counts, so a gap is taken exactly as drawn."""

NOWHERE: Points = np.empty((0, 2))


def nearest(
    mask: Mask, place: Points, corridor: float, *, want: bool, heading: Points | None = None
) -> Points | None:
    """The nearest cell within reach that equals `want`. With a heading, the nearest ahead of `place`."""
    reach = REACH * corridor + STEP
    span = np.arange(-int(reach), int(reach) + 1.0)
    offsets = np.stack(np.meshgrid(span, span, indexing="ij"), axis=-1).reshape(-1, 2)
    cost = np.hypot(*offsets.T)
    usable = (cost < reach) & (sample(mask, cells_at(place) + offsets) == want)
    if heading is not None:
        usable &= offsets @ heading >= 0
        cost += abs(offsets @ sideways(heading))
    return np.asarray(cells_at(place) + offsets[usable][cost[usable].argmin()]) if usable.any() else None


def wall_stroke(ground: Mask, a: Points, b: Points, corridor: float) -> Points:
    """The places under a wall from `a` to `b`, carried on to the walls that its ends nearly touch."""
    if (a == b).all() and corridor >= FINE:  # a dot plugs the corridor the short way across
        turns = np.linspace(0, np.pi, 8, endpoint=False)
        ways = np.column_stack([np.sin(turns), np.cos(turns)])
        back, on = (run(ground, a, way, corridor).clip(STEP, corridor) for way in (-ways, ways))
        best = (back + on).argmin()
        a, b = a - back[best] * ways[best], a + on[best] * ways[best]
    heading = _heading(a, b)
    parts = [between(a, b)]
    for end, onward in (a, -heading), (b, heading):
        wall = nearest(ground, end, corridor, want=False, heading=onward)
        overshoot = run(ground, end, -onward, float(np.hypot(*(b - a))))
        if wall is not None and np.hypot(*(wall - end)) <= overshoot:
            parts.append(between(end, wall))
    half = max(WALL_WIDTH * corridor - 1, 0) / 2 * sideways(heading)
    return (np.concatenate(parts)[:, None] + between(-half, half)).reshape(-1, 2)


def gap_stroke(ground: Mask, a: Points, b: Points, corridor: float) -> Points | None:
    """The places opened by a gap from `a` to `b`, or None if it leads nowhere."""
    if corridor < FINE:
        return _staircase(a, b)
    heading, limit = _heading(a, b), THICKEST_WALL * corridor
    if not heading.any():
        heading = np.array([0.0, 1.0])
    line, side = between(a, b), sideways(heading)
    left, right, back, on = (
        run(ground, line, way, limit, over=False) for way in (-side, side, -heading, heading)
    )
    along_wall = left + right < back + on
    if along_wall.mean() > 0.5:
        if np.hypot(*(b - a)) < GAP_WIDTH * corridor:
            middle = np.flatnonzero(along_wall)[along_wall.sum() // 2]
            ends = line[middle] - left[middle] * side, line[middle] + right[middle] * side
            return _passage(ground, *ends, corridor)
        # Where the wall is much thicker than usual another wall meets it, and that one stays.
        plain = along_wall & (left + right <= OPENS_OUT * np.median((left + right)[along_wall]) + 1)
        cuts = zip(line[plain], left[plain], right[plain], strict=True)
        return np.concatenate([between(at - before * side, at + after * side) for at, before, after in cuts])
    if np.isinf(back[0] + on[-1]):
        return None
    return _passage(ground, a - back[0] * heading, b + on[-1] * heading, corridor)


def parapet(mask: Mask, end: Points, other: Points, corridor: float) -> tuple[Points, Points] | None:
    """Where a bridge leaves the floor near `end`, and a wall before each corridor that it crosses.

    An underpass needs no wall, since the picture shows one. None if there is no arm to shut.
    """
    heading, length = _heading(end, other), float(np.hypot(*(other - end)))
    side, limit = sideways(heading), WIDEST_ARM * corridor
    ahead = float(run(mask, end, heading, length))
    level = ahead > length
    # The end may lie in the crossing itself, with its arm behind it.
    behind = min(float(run(mask, end, -heading, corridor + 1)) - STEP, corridor + 1) if level else STEP
    distances = np.arange(-(behind // STEP) * STEP, min(ahead, length + STEP), STEP)
    line = end + distances[:, None] * heading
    left, right = run(mask, line, -side, limit), run(mask, line, side, limit)
    width = left + right - STEP
    if width.min() > limit:
        return None if level else (end, NOWHERE)
    usual = max(width.min(), corridor)
    wide, onward = width > OPENS_OUT * usual, distances >= 0
    # A single sample is only the rounding of a corner.
    arms = [arm for arm in stretches(~wide) if len(arm) > 1 and arm[-1] + 1 < len(line)]
    arms = [arm for arm in arms if onward[arm[-1] + 1]] or (arms[-1:] if wide[onward][0] else [])
    met = [(reach[arms[0][-1] :] > usual).any() for reach in (left, right)] if arms else [False]
    if not (all(met) or (level and any(met))):
        return end, NOWHERE

    cuts = [arm[width[arm] <= np.median(width[arm]) + 1][-1] for arm in arms]
    places = cells_at(line[cuts])
    walls = np.concatenate(
        [
            between(at - (before + 1) * side, at + (after + 1) * side)
            for at, before, after in zip(places, left[cuts], right[cuts], strict=True)
        ]
    )
    clear = 1 if corridor < FINE else 2
    landing = end if (places[0] - end) @ heading >= clear else places[0] - clear * heading
    return landing, walls[sample(mask, walls)]


def _passage(ground: Mask, a: Points, b: Points, corridor: float) -> Points:
    """A line through a wall, widened to each side as far as its ends stay clear of other walls."""
    heading = _heading(a, b)
    side, half = sideways(heading), GAP_WIDTH * corridor / 2
    # An end that only just clears the wall would be stopped by the roughness of that very wall.
    ends = np.array([a - heading, b + heading])
    ends = np.where(sample(ground, ends)[:, None], ends, [a, b])
    inner = ends[sample(ground, ends)]
    left, right = (run(ground, inner, way, half).min(initial=half + 1) - 1 for way in (-side, side))
    band = between(*ends)[:, None] + between(-max(left, 0) * side, max(right, 0) * side)
    return np.concatenate([band.reshape(-1, 2), _staircase(a, b)])


def _staircase(a: Points, b: Points) -> Points:
    """The cells from `a` to `b`, each sharing a side with the next."""
    cells = cells_at(between(a, b))
    return np.concatenate([cells, np.column_stack([cells[:-1, 0], cells[1:, 1]])]).astype(float)


def _heading(a: Points, b: Points) -> Points:
    return np.asarray((b - a) / max(np.hypot(*(b - a)), 1e-9))
