"""The one rule that makes a mask of chances."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import mazegraph
from mazegraph.floor import Floor
from mazegraph.floor.cutting import CLEAR, EVEN, bottleneck, cut, trimmed


def chances(seed):
    field = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(40, 50)), 1.5)
    return (100 + 80 * field / field.std()).clip(0, 255).astype(np.uint8)


def pieces(mask):
    return ndimage.label(mask)[0]


@given(st.integers(0, 10**6), st.sampled_from([EVEN, 180]))
def test_the_mask_joins_what_a_threshold_joins_and_nothing_more(seed, level):
    chance = chances(seed)
    mask, plain = cut(chance, chance, level), chance < level
    assert mask[chance < CLEAR].all() and not mask[~plain].any()
    pairs = set(zip(pieces(mask)[mask], pieces(plain)[mask], strict=True))
    assert len(pairs) == pieces(mask).max() == pieces(plain).max()


@given(st.integers(0, 10**6))
def test_doubtful_cells_open_no_new_loop(seed):
    chance = chances(seed)
    walls = [
        ndimage.label(np.pad(~m, 1, constant_values=True), np.ones((3, 3)))[1]
        for m in (cut(chance, chance), chance < CLEAR)
    ]
    assert walls[0] <= walls[1]


def test_a_faint_bar_is_crossed_unless_its_two_sides_are_to_be_kept_apart():
    chance, ends = np.zeros((5, 9), np.uint8), [(2, 0), (2, 8)]
    chance[:, 4] = 100
    assert cut(chance, chance).all()
    assert pieces(cut(chance, chance, apart=ends)).max() == 2
    assert 100 < bottleneck(chance, ends) < 115


@given(st.integers(0, 10**6))
def test_putting_faint_walls_back_parts_nothing_and_keeps_the_ends(seed):
    chance = chances(seed)
    floor = Floor(cut(chance, chance), 4, chance=chance, outside=np.zeros(chance.shape, bool))
    end = np.unravel_index((chance * floor.mask).argmax(), chance.shape)
    mask = trimmed(floor, [end]).mask
    assert mask[end] and mask[chance < CLEAR].all() and not (mask > floor.mask).any()
    assert pieces(mask).max() == pieces(floor.mask).max()


@pytest.mark.parametrize("grey", [160, 180])
def test_a_route_goes_round_the_faint_tip_of_a_wall(grey):
    pixels = np.pad(np.pad(np.full((157, 214), 255.0), 3), 20, constant_values=255)
    for i, y in enumerate(range(52, 170, 32)):
        pixels[y : y + 3, 20 + 32 * (i % 2) :][:, :188] = 0
    pixels[52:55, 150:208] = grey
    noisy = np.random.default_rng(0).normal(pixels, 3).clip(0, 255).astype(np.uint8)
    by_ink = mazegraph.Edits(walls=[(100, 170, 100, 178)], reading="quick: dark strokes")
    solution = mazegraph.solve(noisy, start=(36, 36), end=(36, 68), edits=by_ink)
    assert solution.route.points[:, 0].max() > 208


def test_a_nick_in_a_wall_is_no_dead_end_but_a_gap_as_narrow_stays_open():
    mask = np.zeros((60, 100), bool)
    mask[2:22, 2:-2] = mask[38:58, 2:-2] = True
    mask[22:34, 30:33] = mask[22:38, 70:73] = True
    floor = trimmed(Floor(mask, 20, chance=np.uint8(255) * ~mask, outside=np.zeros_like(mask)))
    assert not floor.mask[23:34, 30:33].any()
    assert floor.mask[22:38, 70:73].all()
