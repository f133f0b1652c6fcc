"""The floor as polygons with holes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.path import Path
from scipy import ndimage

from mazegraph import MazeError
from mazegraph.geometry import Placement
from mazegraph.output import polygons as module
from mazegraph.output.polygons import polygons

masks = arrays(bool, st.tuples(st.integers(1, 9), st.integers(1, 9)), fill=st.nothing())


def area(ring):
    x, y = ring.T
    return (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def test_a_ring_of_floor_is_one_polygon_with_one_hole():
    mask = np.ones((3, 4), bool)
    mask[1, 1:3] = False
    ((outline, hole),) = polygons(mask, Placement.resized(10, corner=(100, 0)))
    assert (area(outline), area(hole)) == (1200, -200)
    assert (outline.min(axis=0).tolist(), outline.max(axis=0).tolist()) == ([99.5, -0.5], [139.5, 29.5])


def test_no_floor_gives_no_polygon():
    assert polygons(np.zeros((3, 3), bool), Placement()) == []


@given(masks)
def test_each_polygon_holds_the_cells_of_one_piece(mask):
    labels, count = ndimage.label(mask)
    centres = np.argwhere(np.ones_like(mask))[:, ::-1]
    found = polygons(mask, Placement())
    assert len(found) == count
    for number, (outline, *holes) in enumerate(found, 1):
        inside = Path(outline).contains_points(centres)
        for hole in holes:
            inside &= ~Path(hole).contains_points(centres)
        assert (inside == (labels == number).ravel()).all()
        assert area(outline) > 0 and all(area(hole) < 0 for hole in holes)


@given(masks)
def test_rings_are_closed_and_share_no_corner(mask):
    rings = [ring for polygon in polygons(mask, Placement()) for ring in polygon]
    corners = [tuple(corner) for ring in rings for corner in ring[:-1]]
    assert all((ring[0] == ring[-1]).all() for ring in rings)
    assert len(set(corners)) == len(corners)


def test_too_many_corners_are_refused(monkeypatch):
    monkeypatch.setattr(module, "MOST_CORNERS", 10)
    with pytest.raises(MazeError, match="too many for GeoJSON"):
        polygons(np.eye(5, dtype=bool), Placement())
