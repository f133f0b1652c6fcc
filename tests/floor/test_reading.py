"""Reading pictures with no flags: each kind of difficulty, on a generated maze."""

import cv2
import numpy as np
import pytest
from solving import assert_solves, both, drawn_on, walls_box

import mazegraph
from mazegraph import MazeError, NoMazeError
from mazegraph.floor import mask_of
from mazegraph.picture import load
from mazegraph.synthetic import Look, generate, lattice, photograph, printed


@both
@pytest.mark.parametrize(
    "camera",
    [
        {},
        {"shadow": 0.55, "vignette": 0.5},
        {"perspective": 0.15, "curl": 0.03},
        {"flash": 0.3},
        {"blur": 2.0, "noise": 10, "jpeg": 50},
        {"desk": (70, 45, 30)},
    ],
    ids=lambda camera: "-".join(camera) or "snapshot",
)
def test_photographs(camera, sealed):
    assert_solves(photograph(generate(seed=1, corridor=24, wall=5, sealed=sealed), seed=2, **camera))


@both
@pytest.mark.parametrize("paper", ["ruled", "squared"])
def test_ruled_paper_show_through_and_a_caption_are_no_walls(paper, sealed):
    puzzle = generate(seed=2, corridor=24, wall=4, sealed=sealed)
    assert_solves(photograph(printed(puzzle, paper=paper, show_through=0.12, caption="Puzzle 7"), seed=1))


@both
@pytest.mark.parametrize(
    "look",
    [
        Look(walls=((255, 255, 255),), floor=(40, 60, 80)),
        Look(walls=((230, 30, 40),), floor=(255, 130, 40)),
        Look(walls=((200, 40, 40), (40, 120, 220), (40, 170, 80), (150, 150, 150))),
    ],
    ids=["light", "red-on-orange", "many-colours"],
)
def test_colours(look, sealed):
    assert_solves(generate(seed=3, corridor=16, wall=4, look=look, sealed=sealed))


@both
@pytest.mark.parametrize("outline", ["cross", "horseshoe", "heart"])
def test_no_route_goes_round_a_shaped_outline(outline, sealed):
    assert_solves(generate("hexagonal", 12, seed=4, outline=outline, sealed=sealed))


@pytest.mark.parametrize("style", ["hedge", "corn", "lines"])
def test_plants_are_walls_and_lines_may_be_floor(style):
    wall = 10 if style == "hedge" else 24
    puzzle = generate(
        seed=5, corridor=10, wall=wall, ends="markers" if style != "lines" else "openings", look=Look(style)
    )
    ends = puzzle.route[[1, -2]] if style == "lines" else (puzzle.start, puzzle.end)
    route = mazegraph.solve(puzzle.pixels, start=tuple(ends[0]), end=tuple(ends[1])).route
    assert puzzle.fault(route.points) is None


@both
@pytest.mark.parametrize("broken", [False, True])
def test_a_frame_makes_no_corridor_of_the_margin(broken, sealed):
    puzzle = generate(size=8, seed=6, corridor=24, margin=80, sealed=sealed)
    first, last = walls_box(puzzle)

    def frame(pixels):
        cv2.rectangle(pixels, first - 26, last + 26, (0, 0, 0), 2)
        if broken:
            pixels[last[1] + 20 :, 150:200] = 255

    assert_solves(drawn_on(puzzle, frame))


@both
def test_a_rough_desk_makes_no_corridor_of_the_margin(sealed):
    puzzle = generate(size=14, seed=7, corridor=10, margin=140, sealed=sealed)
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(110, 260, puzzle.floor.shape), (0, 0), 1.5)

    def desk(pixels):
        paper = pixels[90:-90, 90:-90].copy()
        pixels[:] = grain.clip(0, 255)[..., None]
        pixels[90:-90, 90:-90] = paper

    assert_solves(drawn_on(puzzle, desk))


@pytest.mark.parametrize(("seed", "corridor", "wall"), [(218, 16, 24), (302, 40, 40)])
def test_a_wide_opening_leaves_the_corridor_behind_it_whole(seed, corridor, wall):
    assert_solves(generate("circular", 12, seed=seed, corridor=corridor, wall=wall, ends="centre", margin=5))


def test_a_very_thick_border_is_not_hollowed_out():
    puzzle = generate(size=6, seed=8, corridor=30, wall=8, ends="markers", margin=130)
    first, last = walls_box(puzzle)
    thick = drawn_on(puzzle, lambda pixels: cv2.rectangle(pixels, first - 38, last + 38, (0, 0, 0), 80))
    assert_solves(photograph(thick))


def test_a_cropped_lattice_keeps_the_corridor_along_its_cut_side():
    puzzle = lattice(41, seed=2)
    route = mazegraph.solve(puzzle.pixels[:, 1:]).route
    assert route.length == puzzle.length


def test_a_dense_maze_in_a_large_picture_is_read_at_its_own_scale():
    assert_solves(generate(size=100, seed=9, corridor=4, wall=1, margin=600))


def test_a_hairline_is_no_door():
    puzzle = generate(size=8, seed=10, corridor=24, wall=3, sealed=True)
    (barrier,) = mazegraph.solve(puzzle.pixels).doubts
    a, b = np.rint(barrier.through).astype(int).reshape(2, 2)
    assert_solves(drawn_on(puzzle, lambda pixels: cv2.line(pixels, a, b, (255, 255, 255), 2)))


def test_specks_and_dots_in_the_corridors_are_no_walls():
    puzzle = generate(size=8, seed=11, corridor=24)

    def dirty(pixels):
        for i, point in enumerate(puzzle.route[2:-2].round().astype(int)):
            cv2.circle(pixels, point, 8 if i % 3 else 2, (0, 0, 0), -1)

    assert_solves(photograph(drawn_on(puzzle, dirty)))


def test_sampled_colours_decide_which_class_is_floor():
    puzzle = generate(
        seed=12, corridor=14, wall=14, ends="markers", look=Look(walls=((0, 90, 200),), floor=(0, 130, 60))
    )
    assert_solves(puzzle, floor=tuple(puzzle.route[1]), wall_colour=tuple(np.add(puzzle.start, -14)))


@pytest.mark.parametrize("hint", [{"threshold": 128}, {"walls": "dark"}])
def test_a_threshold_or_the_walls_tone_may_be_given(hint):
    assert_solves(photograph(generate(seed=13, corridor=20, wall=5), shadow=0, vignette=0), **hint)


def test_a_crop_chooses_one_of_two_mazes_and_keeps_positions():
    left, right = (generate(seed=seed) for seed in (1, 2))
    height, width = left.floor.shape
    route = mazegraph.solve(np.hstack([left.pixels, right.pixels]), crop=(width, 0, 2 * width, height)).route
    assert right.fault(route.points - (width, 0)) is None


@pytest.mark.parametrize("hint", [{"crop": (900, 900, 950, 950)}, {"floor": (900, 900)}])
def test_a_hint_off_the_picture_is_refused(hint):
    with pytest.raises(MazeError, match="off the picture"):
        mazegraph.solve(generate().pixels, **hint)


def clouds(size):
    field = cv2.GaussianBlur(np.random.default_rng(size).normal(size=(300, 300)), (0, 0), size)
    return (128 + 50 * field / field.std()).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((200, 300), 255, np.uint8),
        np.zeros((1, 1), np.uint8),
        np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8),
        np.random.default_rng(0).integers(0, 2, (200, 200), np.uint8) * 255,
        clouds(3),
        clouds(12),
    ],
    ids=["blank", "one-pixel", "noise", "salt-and-pepper", "grain", "clouds"],
)
@pytest.mark.parametrize("ends", [{}, {"start": "top", "end": "bottom"}], ids=["found", "given"])
def test_what_is_no_maze_is_never_solved(pixels, ends):
    try:
        status = mazegraph.solve(pixels, **ends).status
    except NoMazeError as error:
        status = str(error)
    assert status in ("uncertain", "no-route") or status.startswith("no maze found")
    assert not (ends and "--start" in status)


def test_the_mask_of_light_lines_is_the_lines_and_that_of_a_maze_its_floor():
    lines = np.zeros((50, 50), np.uint8)
    lines[25, 5:45] = lines[5:45, 25] = 255
    assert np.array_equal(mask_of(load(lines))[0], lines > 0)
    puzzle = generate(margin=20)
    assert np.count_nonzero(mask_of(load(puzzle.pixels))[0]) == pytest.approx(puzzle.floor.sum(), rel=0.02)


@pytest.mark.parametrize(("ground", "line"), [(255, 0), (40, 170)])
def test_the_mask_of_a_road_map_is_its_roads(ground, line):
    roads = np.zeros((200, 200), np.uint8)
    cv2.circle(roads, (100, 100), 30, 1, 5)
    for a, b in [
        ((5, 100), (195, 100)),
        ((100, 5), (100, 70)),
        ((40, 100), (20, 190)),
        ((160, 100), (180, 10)),
    ]:
        cv2.line(roads, a, b, 1, 5)
    mask, _ = mask_of(load(np.where(roads, line, ground).astype(np.uint8)))
    assert np.array_equal(mask, roads > 0)


def test_on_a_page_of_two_mazes_the_one_with_the_ends_is_read():
    dense, small = (
        generate(size=40, seed=1, corridor=10, wall=2),
        generate(size=6, seed=2, corridor=24, wall=3),
    )
    page = np.full((len(small.pixels) + len(dense.pixels), *dense.pixels.shape[1:]), 255, np.uint8)
    page[: len(small.pixels), : small.pixels.shape[1]], page[len(small.pixels) :] = small.pixels, dense.pixels
    solution = mazegraph.solve(page, start=small.start, end=small.end)
    assert solution.status == "solved"
    assert small.fault(solution.route.points) is None


@pytest.mark.parametrize("side", [4, 12])
def test_blocks_with_a_coloured_tile_that_is_walled_in_have_no_route(side):
    rows = ["#######", "#G#...#", "###.#.#", "#...#.#", "#.###.#", "#...#R#", "#######"]
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "G": (0, 255, 0), "R": (255, 0, 0)}
    pixels = np.uint8([[colours[tile] for tile in row] for row in rows])
    assert mazegraph.solve(pixels.repeat(side, 0).repeat(side, 1)).status == "no-route"
    pixels[2, 1] = 255
    route = mazegraph.solve(pixels.repeat(side, 0).repeat(side, 1)).route
    assert (route.moves, route.length) == ("DDRRUURRDDDD", 12 * side)


def test_dashed_walls_are_no_mask_even_if_an_end_is_far_from_any_opening():
    puzzle = generate(size=9, seed=4, corridor=32, wall=3, margin=60, sealed=True)
    pixels = puzzle.pixels.copy()
    pixels[np.indices(puzzle.floor.shape).sum(axis=0) % 10 >= 7] = 255
    assert mazegraph.solve(pixels, start=puzzle.start, end=(40, len(pixels) // 2)).status != "solved"


def test_the_maze_beside_the_one_with_the_ends_is_left_out_of_the_graph_and_the_grid():
    meant, other = (generate(size=12, seed=seed, corridor=16) for seed in (1, 2))
    solution = mazegraph.solve(np.vstack([meant.pixels, other.pixels]), start=meant.start, end=meant.end)
    assert solution.network.positions[:, 1].max() < len(meant.pixels)
    assert (solution.status, solution.grid.rows) == ("solved", 12)


def test_a_framed_maze_is_solved_through_it_and_not_round_it():
    puzzle = generate(size=20, seed=2, corridor=12, wall=3, margin=50)
    first, last = walls_box(puzzle)
    framed = drawn_on(puzzle, lambda pixels: cv2.rectangle(pixels, first - 16, last + 16, (0, 0, 0), 3))
    assert_solves(photograph(framed, perspective=0))


def test_a_dark_table_that_joins_the_outer_wall_leaves_the_floor_inside():
    puzzle = generate(size=4, seed=2, corridor=70, wall=10, ends="markers", margin=200)
    first, last = walls_box(puzzle)
    table = np.ones(puzzle.floor.shape, bool)
    table[first[1] : last[1], first[0] : last[0]] = False
    assert_solves(photograph(drawn_on(puzzle, lambda pixels: pixels.__setitem__(table, 12)), perspective=0))
