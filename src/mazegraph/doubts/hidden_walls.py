"""A marker that is larger than its room may cover a thin wall from post to post."""

import math
from collections.abc import Iterator
from itertools import product

from mazegraph.doubt import Doubt
from mazegraph.doubts.trail import Trail
from mazegraph.floor.ink.cleaning import THIN
from mazegraph.raster.grids import dilated
from mazegraph.raster.rays import nearest_cell
from mazegraph.raster.widths import typical_width, widths

COVERS = 0.62
"""In corridors: the radius of such a marker."""
LAPS = 0.87
"""It laps over a wall that lies within this share of its radius. One in a large room laps over none."""


def hidden_walls(trail: Trail) -> Iterator[Doubt]:
    """The ends of the route that lie under such a marker."""
    floor = trail.floor
    for marker, end in product(floor.markers, (0, len(trail) - 1)):
        centre, radius = floor.placement.cell(marker.at), marker.radius / floor.placement.cell_length
        if marker.kind != "colour" or radius <= COVERS * floor.corridor:
            continue
        lies_under = math.dist(centre, trail.places[end]) < radius
        if lies_under and nearest_cell(~floor.ground, centre, LAPS * radius):
            wall = typical_width(widths(~floor.ground, dilated(floor.mask, floor.corridor)))
            if wall < THIN * floor.corridor:
                yield trail.doubt(end, "this marker is so large that it may hide a wall")
