import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegraph.errors import MazeError
from mazegraph.floor.corrections import corrected
from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.request.edits import Edits

quick = settings(max_examples=60, deadline=None, derandomize=True)
CROSSROADS = ["##.##", "##.##", ".....", "##.##", "##.##"]
UNDERPASS = ["###.###", "###.###", "..#.#..", "###.###", "###.###"]
ROOMS = ["#######", "#..#..#", "#######", "#..#..#", "#######"]


def drawn(rows, zoom=1, **fields):
    mask = np.array([[letter == "." for letter in row] for row in rows]).repeat(zoom, 0).repeat(zoom, 1)
    return Floor(mask, zoom, lattice=zoom == 1, **fields)


def thin_rooms():
    """Four rooms 12 cells wide, parted by walls 2 cells thick at 14 and 15."""
    mask = np.zeros((30, 30), bool)
    mask[2:28, 2:28] = True
    mask[14:16] = mask[:, 14:16] = False
    return Floor(mask, 12, chance=np.where(mask, 40, 120).astype(np.uint8))


def joined(floor, a, b):
    a, b = (floor.pieces[floor.placement.cell(point)] for point in (a, b))
    assert a and b
    return a == b


def turned(floor, degrees):
    """The floor turned about its centre, and the function that moves x, y with it."""
    height, width = floor.mask.shape
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    matrix[:, 2] += 20
    mask = cv2.warpAffine(floor.mask * np.uint8(255), matrix, (width + 40, height + 40)) > 127
    return Floor(mask, floor.corridor), lambda x, y: tuple(matrix @ (x, y, 1))


def test_no_corrections_cost_nothing():
    floor = thin_rooms()
    assert corrected(floor, Edits(start=(3, 3))) is floor


def test_the_original_is_untouched_and_the_ink_follows():
    floor = thin_rooms()
    fixed = corrected(floor, Edits(gaps=[(10, 8, 20, 8)], walls=[(8, 16, 8, 27)]))
    assert (floor.mask == thin_rooms().mask).all() and (floor.chance == thin_rooms().chance).all()
    assert (fixed.chance[8, 14], fixed.chance[20, 8], fixed.chance[20, 20]) == (0, 255, 40)


@quick
@given(st.floats(0, 180), st.floats(-4, 4), st.floats(-4, 4), st.floats(-3, 3))
def test_a_rough_wall_holds(degrees, short, other_short, lean):
    floor, at = turned(drawn(["#####", ".....", "#####"], 12), degrees)
    fixed = corrected(floor, Edits(walls=[at(30 - lean, 12 + short) + at(30 + lean, 23 - other_short)]))
    assert not joined(fixed, at(5, 18), at(55, 18))


def test_a_dot_plugs_a_corridor():
    fixed = corrected(drawn(["#####", ".....", "#####"], 12), Edits(walls=[(30, 18, 30, 18)]))
    assert not joined(fixed, (5, 18), (55, 18))


def test_a_wall_that_overshoots_leaves_the_next_corridor_open():
    fixed = corrected(thin_rooms(), Edits(walls=[(8, 1, 8, 19)]))
    assert not joined(fixed, (4, 8), (12, 8))
    assert joined(fixed, (4, 22), (12, 22))


@pytest.mark.parametrize(
    "gap",
    [(10, 8, 20, 8), (14, 8, 15, 8), (14, 8, 14, 8), (10, 12, 20, 12), (14, 3, 14, 13), (15, 6, 15, 9)],
    ids=["through", "inside", "dot", "by a corner", "along", "short along"],
)
def test_a_gap_opens_one_wall_widely(gap):
    fixed = corrected(thin_rooms(), Edits(gaps=[gap]))
    assert joined(fixed, (8, 8), (22, 8))
    assert not fixed.mask[14:16].any() and not fixed.mask[:2].any()
    assert 6 <= fixed.mask[:, 14:16].all(axis=1).sum() <= 12


@quick
@given(st.floats(0, 360), st.floats(5, 11), st.floats(5, 11), st.floats(8, 14), st.floats(15, 22))
def test_a_rough_gap_joins_two_rooms_and_no_more(degrees, y0, y1, x0, x1):
    floor, at = turned(thin_rooms(), degrees)
    y1 = y0 + np.clip(y1 - y0, (x0 - x1) / 2, (x1 - x0) / 2)
    fixed = corrected(floor, Edits(gaps=[at(x0, y0) + at(x1, y1)]))
    assert joined(fixed, at(8, 8), at(22, 8))
    assert not joined(fixed, at(8, 8), at(8, 22)) and not joined(fixed, at(8, 8), at(22, 22))


def test_a_gap_in_the_outer_wall_meets_the_outside_and_a_wall_shuts_it_again():
    outside = np.pad(np.zeros((30, 30), bool), 10, constant_values=True)
    floor = Floor(np.pad(thin_rooms().mask, 10), 12, outside=outside)
    fixed = corrected(floor, Edits(gaps=[(18, -50, 18, 15)]))
    assert (fixed.outside == outside).all() and not (fixed.mask & outside).any()
    assert fixed.mask[10:13, 18].all()
    shut = corrected(fixed, Edits(walls=[(10, 9, 26, 9)]))
    assert not shut.outside[9, 10:27].any() and outside[9].all()


def test_on_a_lattice_cells_are_taken_as_drawn():
    floor = drawn(ROOMS)
    fixed = corrected(floor, Edits(gaps=[(3, 1, 3, 1)], walls=[(1, 3, 1, 3)]))
    assert np.argwhere(fixed.mask != floor.mask).tolist() == [[1, 3], [3, 1]]
    assert joined(corrected(floor, Edits(gaps=[(2, 1, 4, 3)])), (1, 1), (5, 3))


def test_positions_are_picture_pixels():
    floor = drawn(ROOMS, placement=Placement.resized(10, corner=(100, 0)))
    assert corrected(floor, Edits(gaps=[(131, 12, 138, 17)])).mask[1].tolist() == [0, 1, 1, 1, 1, 1, 0]


@pytest.mark.parametrize("zoom", [1, 2, 10])
def test_an_underpass_changes_no_cell(zoom):
    floor = drawn(UNDERPASS, zoom)
    fixed = corrected(floor, Edits(bridges=[np.array([1.5, 2.5, 5.5, 2.5]) * zoom - 0.5]))
    assert (fixed.mask == floor.mask).all()
    assert joined(fixed, (0, 2 * zoom), (6 * zoom, 2 * zoom))
    assert not joined(fixed, (0, 2 * zoom), (3 * zoom, 0))


@pytest.mark.parametrize("bridge", [(0, 2, 4, 2), (1, 2, 3, 2), (4, 2, 1, 2)])
def test_a_lattice_crossroads_becomes_a_bridge(bridge):
    fixed = corrected(drawn(CROSSROADS), Edits(bridges=[bridge]))
    assert joined(fixed, (0, 2), (4, 2)) and joined(fixed, (2, 0), (2, 4))
    assert not joined(fixed, (0, 2), (2, 0))


@quick
@given(st.floats(0, 360), st.floats(8, 26), st.floats(33, 51), st.floats(-3, 3), st.floats(-3, 3))
def test_a_crossroads_becomes_a_bridge(degrees, x0, x1, y0, y1):
    floor, at = turned(drawn(CROSSROADS, 12), degrees)
    y1 = y0 + np.clip(y1 - y0, (x0 - x1) / 6, (x1 - x0) / 6)
    fixed = corrected(floor, Edits(bridges=[at(x0, 29.5 + y0) + at(x1, 29.5 + y1)]))
    assert joined(fixed, at(2, 30), at(57, 30)) and joined(fixed, at(30, 2), at(30, 57))
    assert not joined(fixed, at(2, 30), at(30, 2))


@pytest.mark.parametrize("bridges", [[(0, 1, 8, 1)], [(0, 1, 4, 1), (4, 1, 8, 1)]])
def test_bridges_cross_several_corridors(bridges):
    fixed = corrected(drawn(["##.###.##", ".........", "##.###.##"]), Edits(bridges=bridges))
    assert joined(fixed, (0, 1), (8, 1)) and joined(fixed, (2, 0), (2, 2)) and joined(fixed, (6, 0), (6, 2))
    assert not joined(fixed, (0, 1), (2, 0)) and not joined(fixed, (0, 1), (6, 0))
    assert not joined(fixed, (2, 0), (6, 0))


def test_a_wall_on_its_end_removes_a_bridge_that_was_read():
    floor = drawn(UNDERPASS, bridges=(((2, 1), (2, 5)),))
    assert corrected(floor, Edits(walls=[(1, 2, 1, 2)])).bridges == ()
    assert corrected(floor, Edits(walls=[(3, 0, 3, 0)])).bridges == floor.bridges


@pytest.mark.parametrize(
    ("floor", "edits", "why"),
    [
        (drawn(ROOMS), Edits(walls=[(50, 50, 60, 1e9)]), "wall 50,50,60,1e.09 is off the maze.* 0,0 to 6,4"),
        (drawn(ROOMS), Edits(gaps=[(-3, 1, -3, 2)]), "gap -3,1,-3,2 is off the maze"),
        (drawn(ROOMS), Edits(bridges=[(1, 1, 3, 2)]), "end at 3,2 that is not on the floor"),
        (drawn(ROOMS), Edits(bridges=[(1, 1, 1e9, 2)]), "not on the floor"),
        (drawn(ROOMS), Edits(bridges=[(1, 1, 1.2, 1)]), "begins where it ends"),
        (drawn(["." * 20] * 20, 4), Edits(bridges=[(30, 40, 50, 40)]), "lies in open floor"),
        (drawn(["#" * 20] * 20, 4), Edits(gaps=[(35, 40, 45, 40)]), "deep inside a wall"),
    ],
)
def test_bad_positions_say_why(floor, edits, why):
    with pytest.raises(MazeError, match=why):
        corrected(floor, edits)


@quick
@given(
    st.sampled_from(["walls", "gaps", "bridges"]),
    st.sampled_from([1, 2, 5, 12]),
    st.lists(st.tuples(*[st.floats(-1, 6)] * 4), min_size=1, max_size=3),
)
def test_any_line_gives_a_floor_or_a_refusal(kind, zoom, lines):
    try:
        fixed = corrected(drawn(CROSSROADS, zoom), Edits(**{kind: np.multiply(lines, zoom).tolist()}))
    except MazeError as error:
        assert str(error).startswith(f"the {kind[:-1]} ")
    else:
        assert all(fixed.mask[end] for bridge in fixed.bridges for end in bridge)
