import cv2
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegraph.floor.model import Floor
from mazegraph.floor.weave import woven
from mazegraph.raster.grids import eroded
from mazegraph.synthetic import Look, generate, photograph, printed

quick = settings(max_examples=20, deadline=None, derandomize=True)
seeds = st.integers(0, 10_000)


def ink(puzzle):
    return puzzle.pixels.max(axis=2) < 140


def floor_of(weave):
    return Floor(weave.tubes, weave.corridor, bridges=weave.bridges)


def assert_read_rightly(puzzle, walls=None):
    """The tubes are the floor that was drawn, and the bridges pass under the rooms that the plan says."""
    weave = woven(ink(puzzle) if walls is None else walls)
    assert weave is not None and not weave.unsure
    assert not (weave.tubes & eroded(~puzzle.floor, 2) & (puzzle.rooms >= 0)).any()
    assert weave.tubes[eroded(puzzle.floor, 2)].mean() > 0.97
    under = {room for room, below in puzzle.plan.passages if below}
    passed = set()
    for a, b in weave.bridges:
        rooms = set(puzzle.rooms[tuple(np.linspace(a, b, 20).round().astype(int).T)].tolist())
        assert rooms & under
        passed |= rooms
    assert under <= passed
    pieces = floor_of(weave).pieces
    assert len(np.unique(pieces[pieces > 0])) == nx.number_connected_components(puzzle.plan.passages)
    return weave


def combs(gap, tube=12, wall=2):
    """Two joined combs, four upright teeth over four level ones; and where the level teeth end."""
    pitch = tube + 2 * wall + gap
    walls = np.zeros((9 * pitch, 9 * pitch), bool)
    level = [(row, 1, row, 7) for row in range(2, 6)] + [(1, 1, 5, 1), (1, 1, 1, 6)]
    upright = [(1, column, 6, column) for column in range(3, 7)]
    for strokes, grow, shade in (
        (level, wall, 1),
        (level, 0, 0),
        (upright, wall, 1),
        (upright + level[-1:], 0, 0),
    ):
        for top, left, bottom, right in np.multiply(strokes, pitch):
            walls[top - grow : bottom + tube + grow, left - grow : right + tube + grow] = shade
    return walls, np.arange(2, 6) * pitch + tube // 2, 7 * pitch + tube // 2


@quick
@given(seeds, st.sampled_from([10, 14, 24]), st.integers(2, 4), st.booleans(), st.floats(0, 90))
def test_generated_weaves_are_read_at_any_angle(seed, corridor, wall, rounded, degrees):
    puzzle = generate("weave", 10, seed=seed, corridor=corridor, wall=wall, look=Look(rounded=rounded))
    assert_read_rightly(puzzle.rotated(degrees))


@pytest.mark.parametrize("spacing", [0, 0.2, 1, 1.3])
def test_the_background_may_be_narrow_or_as_wide_as_a_tube(spacing, monkeypatch):
    monkeypatch.setattr("mazegraph.synthetic.generator.TUBE_SPACING", spacing)
    assert_read_rightly(generate("weave", 10, loops=3))


def test_the_background_may_be_solid():
    puzzle = generate("weave", 12)
    assert_read_rightly(puzzle, ~puzzle.floor)


def test_a_photograph_with_signs_and_a_caption():
    puzzle = generate("weave", 10, corridor=16, look=Look(signs="arrows", rounded=True))
    assert_read_rightly(photograph(printed(puzzle, caption="Over and under"), shadow=0))


def test_a_picture_squeezed_one_way():
    puzzle = generate("weave", 10, corridor=16)
    height, width = puzzle.floor.shape
    assert_read_rightly(puzzle.projected(np.diag([1.25, 0.85, 1]), (int(1.25 * width), int(0.85 * height))))


@pytest.mark.parametrize("seed", range(4))
def test_a_sealed_weave_stays_in_two_pieces(seed):
    assert_read_rightly(generate("weave", 10, seed=seed, sealed=True))


@pytest.mark.parametrize("gap", [0, 1, 4, 8])
def test_bridges_follow_one_another(gap):
    walls, rows, tips = combs(gap)
    weave = woven(walls)
    pieces = floor_of(weave).pieces
    assert weave.tubes[rows, tips].all() and len(np.unique(pieces[weave.tubes])) == 1
    assert all(abs(rows - a[0]).min() <= 2 and abs(a[0] - b[0]) <= 2 for a, b in weave.bridges)


def test_both_halves_of_a_dense_sealed_weave_are_tubes():
    walls, rows, tips = combs(4)
    pitch = rows[1] - rows[0]
    walls[pitch : pitch + 12, 2 * pitch : 2 * pitch + 8] = True  # the seal
    for row in rows[::2]:  # lift every other level tooth over the upright ones
        walls[row - 8 : row + 8, 2 * pitch : tips] = True
        walls[row - 6 : row + 6, 2 * pitch : tips] = False
    pieces = floor_of(woven(walls)).pieces
    (level,), upright = set(pieces[rows, tips]), pieces[pitch + 6, 4 * pitch]
    assert len({0, level, upright}) == 3


@pytest.mark.parametrize("framed", [False, True])
def test_the_outside_meets_the_tubes_at_the_two_openings(framed):
    puzzle = generate("weave", 8, look=Look(signs="letters"))
    walls = ink(puzzle)
    if framed:
        walls = np.pad(np.pad(walls, 3, constant_values=True), 5)
    weave = woven(walls)
    assert weave.corridor == 12 and not (weave.outside & weave.tubes).any()
    beside = cv2.dilate(weave.outside.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    *_, doors = cv2.connectedComponentsWithStats(beside & weave.tubes)
    assert doors[1:] - 8 * framed == pytest.approx(np.array([puzzle.start, puzzle.end]), abs=12)


def test_a_spoilt_underpass_is_unsure_and_not_bridged():
    puzzle = generate("weave", 10)
    walls = ink(puzzle)
    whole = woven(walls)
    near, far = np.array(whole.bridges[0])
    walls[far[0] - 8 : far[0] + 9, far[1] - 8 : far[1] + 9] = True
    spoilt = woven(walls)
    assert len(spoilt.bridges) == len(whole.bridges) - 1
    assert np.hypot(*(np.array(spoilt.unsure) - near).T).max() < 24


@settings(quick, max_examples=40)
@given(
    seeds,
    st.sampled_from(["square", "square", "circular", "hexagonal"]),
    st.sampled_from(["thin", "thick", "hollow", "tubes"]),
    st.sampled_from([0, 3, 30]),
)
def test_ordinary_mazes_are_not_weaves(seed, shape, style, blocks):
    look = Look("tubes" if style == "tubes" else "walls")
    wall = {"thick": 12, "hollow": 8 + seed % 9}.get(style, 2)
    puzzle = generate(shape, 8, seed=seed, wall=wall, sealed=seed % 2 == 0, loops=seed % 5, look=look)
    walls = ink(puzzle)
    if style == "hollow":
        walls &= ~eroded(walls, 2)
    for row, column in np.random.default_rng(seed).choice(np.argwhere(puzzle.floor), blocks):
        walls[row : row + 2, column - 12 : column + 12] = True  # rooms that cannot be reached
    assert woven(walls) is None


@pytest.mark.parametrize(
    "walls",
    [
        np.zeros((1, 1), bool),
        np.ones((40, 40), bool),
        np.zeros((40, 40), bool),
        np.arange(90)[None] % 9 < 2,
        np.random.default_rng(0).random((200, 200)) < 0.45,
        (np.indices((200, 200)) % 14 < 2).any(axis=0),
    ],
    ids=["one cell", "ink", "blank", "one row", "noise", "squared paper"],
)
def test_other_pictures_are_not_weaves(walls):
    assert woven(walls) is None


def test_one_underpass_makes_a_weave():
    puzzles = (generate("weave", 4 + seed % 5, seed=seed, corridor=14, wall=2) for seed in range(40))
    singles = [puzzle for puzzle in puzzles if sum(under for _, under in puzzle.plan.passages) == 1]
    assert [len(woven(puzzle.pixels[..., 0] < 128).bridges) for puzzle in singles] == [1] * max(
        3, len(singles)
    )
