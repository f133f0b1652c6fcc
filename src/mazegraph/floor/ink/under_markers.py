"""What lies under a marker."""

import cv2
import numpy as np

from mazegraph.floor.spots import Spot, usual_colour
from mazegraph.geometry import Mask, Points
from mazegraph.raster.grids import Levels, dilated, distance, eroded
from mazegraph.raster.rays import cells_at, run, sample, sideways

HALO = 0.3
"""In corridors: how far a marker's ink may spread."""
PLAIN_FLOOR, SKIN = 0.25, 0.95
"""Shares of the way from the floor's colour to the walls': what is still floor, and what may be a marker."""
WALLED_IN = 0.9
"""A marker with this share of the walls' colour round it lies on a wall. One in a dead end has less."""
HIDING = 3
"""Cells. A marker that fits in a corridor hides a wall only if walls are this much narrower."""
STUB, RIM = 1.5, 0.4
"""Cells by which a stub juts from the wall that it meets, and corridors from a marker's centre to its rim."""
ARM = 1.5
"""In corridors and walls: how far back a wall is followed to learn its direction."""


def under_marker(pixels: Levels, walls: Mask, spot: Spot, corridor: float, wall: float) -> tuple[Mask, Mask]:
    """Within the spot's box: the cells that it hides, and the walls that run straight on beneath it."""
    pixels, walls, hidden = pixels[spot.box], walls[spot.box], spot.covered
    if corridor >= 4:
        # Its blurred fringe is no more like wall than the marker itself is.
        ground = usual_colour(pixels, ~walls & ~hidden)
        towards_floor = ground - usual_colour(pixels, walls & ~hidden)
        wallness = (ground - pixels) @ towards_floor / max(1, towards_floor @ towards_floor)
        ring = dilated(hidden, 4) & ~dilated(hidden, 2)
        if np.ptp(np.argwhere(hidden), axis=0).max() < wall and (wallness[ring] > 0.5).mean() > WALLED_IN:
            return hidden, hidden
        fringe = dilated(hidden, max(2, 0.08 * corridor)) & (
            wallness <= np.quantile(wallness[hidden], 0.75) + 0.05
        )
        # Smoothing spreads its ink further still, over pixels that are plainly floor.
        halo = dilated(hidden, HALO * corridor) & (wallness < PLAIN_FLOOR)
        hidden = hidden | (walls & (fringe | halo))
        # JPEG rings round it with a skin that is thinner and paler than any wall.
        if wall >= 3:
            rest = walls & ~hidden
            hidden |= rest & (wallness < SKIN) & dilated(spot.covered, 3) & ~dilated(eroded(rest, 1), 1.5)
    fits = 2 * distance(np.pad(spot.covered, 1)).max() < corridor + 1
    if fits and corridor - wall < HIDING:
        return hidden, np.zeros_like(hidden)
    return hidden, _continued(walls & ~hidden, hidden, np.argwhere(spot.covered).mean(axis=0), corridor, wall)


def _continued(walls: Mask, hidden: Mask, centre: Points, corridor: float, wall: float) -> Mask:
    """The hidden cells between a thin wall that runs in under the marker and one that comes out beyond it.

    Nobody marks an end on top of a wall, so none is supposed under the centre.
    """
    turns = np.radians(np.arange(0, 360, 10))
    ways = np.column_stack([np.sin(turns), np.cos(turns)])
    edge = np.argwhere(walls & dilated(hidden, 1.5)).astype(float)
    behind = run(walls, edge[:, None], -ways, ARM * (corridor + wall)).clip(max=ARM * (corridor + wall))
    longest = behind.max(axis=1, keepdims=True, initial=0)
    cell, turn = np.nonzero((behind >= 0.9 * longest) & (behind >= wall + STUB))
    starts, ways, behind = edge[cell], ways[turn], behind[cell, turn]
    lengths = run(hidden, starts + 1.5 * ways, ways, float(max(hidden.shape))) + 1.5
    ends = starts + (lengths[:, None] + 0.5) * ways
    thin = [
        sum(run(walls, at, side * sideways(ways), 2 * wall + 2) for side in (1, -1)) <= 2 * wall + 2
        for at in (starts, ends)
    ]
    aside = np.abs(((centre - starts) * sideways(ways)).sum(axis=1))
    long = (behind >= max(2 * wall, corridor / 2)) & sample(eroded(hidden, 2), (starts + ends) / 2)
    # Of a wall under the marker's rim, no more than a stub may show at each corner.
    stubs = (run(walls, ends, ways, corridor) >= wall + STUB - 1) & (aside > RIM * corridor)
    stubs &= wall < RIM * corridor  # Thicker walls show their corners, and have ragged edges.
    joined = (long | stubs) & sample(walls, ends) & thin[0] & thin[1] & (aside > wall / 4 + 1)
    continued = np.zeros(hidden.shape, np.uint8)
    for a, b in zip(*(cells_at(at[joined])[:, ::-1].tolist() for at in (starts, ends)), strict=True):
        cv2.line(continued, a, b, (1,))
    return np.asarray(continued.view(bool) & hidden)
