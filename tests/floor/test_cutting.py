"""The one rule that makes a mask of chances."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from mazegraph.floor.cutting import CLEAR, EVEN, bottleneck, cut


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
