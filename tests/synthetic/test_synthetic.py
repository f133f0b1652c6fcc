import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage.graph import route_through_array

from mazegraph.errors import MazeError
from mazegraph.synthetic import Look, generate, lattice, photograph, printed

FLAT = ["square", "hexagonal", "circular"]
seeds = st.integers(0, 10_000)


def nearest_floor(puzzle, point):
    cells = np.argwhere(puzzle.floor)
    return tuple(cells[np.hypot(*(cells - point[::-1]).T).argmin()])


def searched(puzzle):
    """The shortest way over the floor's pixels, by a search that knows nothing of the plan."""
    ends = [nearest_floor(puzzle, end) for end in (puzzle.start, puzzle.end)]
    pieces, _ = ndimage.label(puzzle.floor)
    if pieces[ends[0]] != pieces[ends[1]]:
        return None
    cells, _ = route_through_array(np.where(puzzle.floor, 1.0, -1), *ends, fully_connected=False)
    return np.array(cells)[:, ::-1]


@given(
    shape=st.sampled_from(FLAT),
    seed=seeds,
    corridor=st.integers(1, 12),
    wall=st.integers(1, 9),
    sealed=st.booleans(),
    ends=st.sampled_from(["openings", "markers", "centre"]),
    outline=st.sampled_from(["full", "cross", "horseshoe", "heart"]),
    style=st.sampled_from(["walls", "tubes", "lines", "hedge", "corn"]),
)
def test_the_pixels_hold_the_known_answer(shape, style, **options):
    puzzle = generate(shape, 6, look=Look(style), **options)
    assert (puzzle.route is None) == options["sealed"]
    assert puzzle.fault(puzzle.route) is None
    assert puzzle.fault(searched(puzzle)) is None


@pytest.mark.parametrize(("corridor", "wall"), [(1, 1), (1, 4), (2, 1), (7, 2), (100, 3), (4, 100)])
def test_widths_are_exact(corridor, wall):
    puzzle = generate("square", 3, corridor=corridor, wall=wall, margin=0)
    assert puzzle.floor.shape == (3 * corridor + 4 * wall,) * 2
    assert (puzzle.pixels[0, :, 0] == 255).sum() == corridor
    assert (puzzle.pixels[..., 0] == 255).sum() == 9 * corridor**2 + (8 + 2) * corridor * wall


@pytest.mark.parametrize("shape", FLAT)
def test_each_loop_leaves_an_island_of_wall(shape):
    floor = generate(shape, 8, loops=4, ends="markers").floor
    assert ndimage.label(~floor, np.ones((3, 3)))[1] == 1 + 4


def test_a_weave_is_a_tree_with_bridges_that_follow_one_another():
    puzzle = generate("weave", 12, seed=2)
    passages = puzzle.plan.passages
    assert nx.is_tree(passages)
    assert any(a[1] and b[1] for a, b in passages.edges)
    assert puzzle.fault(puzzle.route) is None
    assert searched(puzzle) is None
    assert generate("weave", 8, loops=3, sealed=True).route is None


def route_of(puzzle, nodes):
    """Through the centres of the rooms of a walk."""
    return [puzzle.start, *(np.argwhere(puzzle.rooms == room).mean(0)[::-1] for room, _ in nodes), puzzle.end]


def test_the_judge_refuses_a_turn_off_a_bridge():
    puzzle = generate("weave", 12, seed=2)
    flat = nx.relabel_nodes(puzzle.plan.passages, lambda node: (node[0], False))
    assert "crosses a wall" in puzzle.fault(route_of(puzzle, nx.shortest_path(flat, *puzzle.plan.ends)))


def test_the_judge_refuses_wrong_routes():
    puzzle = generate(size=6, loops=4)
    (x0, y0), (x1, y1) = puzzle.start, puzzle.end
    round_the_outside = [(x0, y0), (x0, 2), (2, 2), (2, y1 + 20), (x1, y1 + 20), (x1, y1)]
    longest = max(nx.all_simple_paths(puzzle.plan.passages, *puzzle.plan.ends), key=len)
    assert "leaves the floor" in puzzle.fault([puzzle.start, puzzle.end])
    assert "leaves the floor" in puzzle.fault(round_the_outside)
    assert "join the ends" in puzzle.fault(puzzle.route[:4])
    assert "longer" in puzzle.fault(route_of(puzzle, longest))
    assert "sealed" in generate(size=6, sealed=True).fault(puzzle.route)
    thin = generate(size=6, wall=1)
    assert "crosses a wall" in thin.fault([thin.start, thin.end])


@given(seed=seeds, degrees=st.floats(0, 360))
def test_turning_carries_the_answer_along(seed, degrees):
    puzzle = generate(size=4, seed=seed)
    turned = puzzle.mirrored().rotated(degrees)
    assert turned.length == pytest.approx(puzzle.length)
    assert turned.fault(turned.route) is None
    assert turned.fault(searched(turned)) is None


def test_quarter_turns_are_exact():
    puzzle = generate("hexagonal", 4)
    assert np.array_equal(puzzle.rotated(90).pixels, np.rot90(puzzle.pixels))
    assert np.array_equal(puzzle.mirrored().pixels, puzzle.pixels[:, ::-1])


@pytest.mark.parametrize("shape", [*FLAT, "weave"])
def test_the_camera_carries_the_answer_along(shape):
    def shoot():
        sheet = printed(generate(shape, 6), paper="squared", show_through=0.1, caption="No. 1")
        return photograph(sheet, seed=3, curl=0.05, desk=(110, 75, 50), flash=0.3)

    photo = shoot()
    assert photo.fault(photo.route) is None
    assert photo.pixels[photo.floor].mean() > 2 * np.percentile(photo.pixels[photo.rooms >= 0], 8)
    assert np.array_equal(photo.pixels, shoot().pixels)


@given(half=st.integers(1, 20), seed=seeds, loops=st.integers(0, 30))
def test_a_lattice_knows_its_shortest_route(half, seed, loops):
    puzzle = lattice(2 * half + 1, seed=seed, loops=loops)
    steps = searched(puzzle)
    assert puzzle.length == len(steps) - 1
    assert puzzle.fault(steps) is None
    assert ndimage.label(puzzle.floor)[1] == 1
    assert puzzle.floor.sum() == 2 * half**2 + 1 + min(loops, (half - 1) ** 2) or half < 8
    assert "shortest" in puzzle.fault(np.vstack([steps[:2], steps]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: generate("round"), "choose from square"),
        (lambda: generate(size=1), "size 1"),
        (lambda: lattice(10), "odd"),
    ],
)
def test_bad_options_are_named(make, message):
    with pytest.raises(MazeError, match=message):
        make()
