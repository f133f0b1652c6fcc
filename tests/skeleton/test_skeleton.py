import numpy as np
import pytest
from floors import drawn, masks, stroke, topology
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mazegraph.floor.model import Floor
from mazegraph.graph import trace
from mazegraph.raster.peeling import peel
from mazegraph.skeleton import Skeleton, thin
from mazegraph.skeleton.thinning import knots
from mazegraph.synthetic import generate


@given(masks, st.sampled_from([4, 8]), st.booleans())
def test_skeleton_has_the_pieces_and_loops_of_the_floor(mask, connectivity, lattice):
    before = mask.copy()
    cells = thin(Floor(mask, 4, lattice=lattice), connectivity).cells
    assert topology(cells, connectivity) == topology(before, connectivity)
    assert not (cells & ~before).any()
    assert (mask == before).all()


def test_a_diagonal_wall_of_one_pixel_holds():
    assert topology(thin(Floor(~np.eye(30, dtype=bool), 10)).cells) == (2, 0)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("thickness", [2, 3, 4, 6])
def test_a_diagonal_corridor_is_not_eaten_from_its_ends(thickness, connectivity):
    band = sum(np.eye(60, k=k) for k in range(thickness)) > 0
    for mask in (band, band.T, band[::-1], band[:, ::-1]):
        cells = thin(Floor(np.ascontiguousarray(mask), 3), connectivity).cells
        assert cells.any(axis=1).sum() >= 60 - 2 * thickness


@pytest.mark.parametrize("width", [5, 21, 61])
def test_skeleton_keeps_to_the_middle(width):
    floor = Floor(stroke(30, 200, width)[0], width)
    cells = thin(floor).cells
    middle = cells.shape[0] // 2
    assert cells[:, middle].any()
    assert floor.clearance[cells[:, middle], middle].min() >= width / 2 - 2


@pytest.mark.parametrize("shape", ["square", "hexagonal", "circular"])
def test_skeleton_is_one_cell_wide(shape):
    floor = generate(shape, 14, corridor=6, loops=60).rotated(33).floor
    assert not knots(thin(Floor(floor, 6)).cells).any()


def test_a_corridor_is_one_line_where_it_passes_from_tile_to_tile():
    for degrees in (0, 3, 45, 80):
        cells = thin(Floor(stroke(degrees, 470, 16)[0], 16)).cells
        assert trace(Skeleton(Floor(cells, 1, lattice=True), cells)).junctions <= 2  # at its round ends


def test_a_lattice_is_its_own_skeleton():
    mask = drawn("#.### #...# #.#.# ###.#")
    assert thin(Floor(mask, 1, lattice=True)).cells is mask


def test_skeleton_reaches_the_mouths_of_a_bridge():
    cells = thin(Floor(np.ones((20, 60), bool), 20, bridges=(((1, 10), (18, 50)),))).cells
    assert cells[1, 10] and cells[18, 50]
    assert topology(cells) == (1, 0)


def test_read_only_booleans_from_pillow_are_thinned():
    mask = np.asarray(Image.new("1", (30, 7), 1))
    assert thin(Floor(mask, 7)).cells[:, 15].tolist() == [False] * 3 + [True] + [False] * 3


@given(st.integers(0, 2**32), st.sampled_from([4, 8]), st.integers(1, 5))
def test_peeling_keeps_the_topology_from_word_to_word(seed, connectivity, grain):
    rng = np.random.default_rng(seed)
    mask = (rng.random((70 // grain, 200 // grain)) < 0.7).repeat(grain, 0).repeat(grain, 1)
    cells = peel(mask, np.zeros_like(mask), connectivity)
    assert topology(cells, connectivity) == topology(mask, connectivity)
    assert (peel(cells, np.zeros_like(mask), connectivity) == cells).all()
    assert grain < 3 or not knots(knots(cells)).any()
