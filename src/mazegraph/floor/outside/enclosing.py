"""Parting a floor into the maze and the ground outside it."""

from dataclasses import replace

from mazegraph.floor.model import Floor, Marker
from mazegraph.floor.outside.rolling import without_pockets
from mazegraph.floor.tidy import without_nooks
from mazegraph.geometry import Mask
from mazegraph.raster.rays import sample


def enclosed(floor: Floor, inside: Mask, narrow: float) -> Floor:
    """`floor`, which is all that is not wall, within a footprint. `narrow` is a narrow corridor's width."""
    ground = without_nooks(inside & floor.mask, narrow)
    mask = without_pockets(ground, ~inside, floor.corridor)

    def placed(marker: Marker) -> Marker:
        beyond = marker.kind == "dot" and not sample(inside, floor.placement.cells(marker.at))
        return replace(marker, kind="sign") if beyond else marker

    return replace(
        floor, mask=mask, outside=~inside | (ground & ~mask), markers=tuple(map(placed, floor.markers))
    )
