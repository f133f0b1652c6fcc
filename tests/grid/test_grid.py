"""Square grids: their cells and moves, tile maps, and slanted views."""

import csv
import io
import math

import cv2
import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from solving import true_moves

import mazegraph
from mazegraph import Edits, MazeError
from mazegraph.floor import Floor
from mazegraph.grid import find_mesh
from mazegraph.output import as_json, as_text, render
from mazegraph.picture import decode
from mazegraph.raster.grids import distance
from mazegraph.synthetic import generate, lattice, photograph


def tilted(puzzle, degrees):
    """Seen by a camera that leans back, from two widths away."""
    side, turn = max(puzzle.floor.shape), np.radians(degrees)
    camera = np.array([[2 * side, 0, 0.7 * side], [0, 2 * side, 0.7 * side], [0, 0, 1]])
    pose = np.array([[1, 0, 0], [0, np.cos(turn), 0], [0, -np.sin(turn), 2 * side]])
    matrix = camera @ pose @ np.array([[1, 0, -side / 2], [0, 1, -side / 2], [0, 0, 1]])
    return puzzle.projected(matrix, (int(1.4 * side),) * 2), matrix


@settings(max_examples=8)
@given(st.integers(0, 999), st.integers(4, 14), st.sampled_from([{}, {"perspective": 0.14, "curl": 0.03}]))
def test_a_photo_gives_the_grid_and_the_moves(seed, size, camera):
    puzzle = generate(size=size, seed=seed, corridor=22, wall=4)
    photo = photograph(puzzle, seed=seed, **camera)
    solution = mazegraph.solve(photo.pixels, start=photo.start, end=photo.end)
    assert (solution.grid.kind, solution.grid.columns, solution.grid.rows) == ("walls", size, size)
    assert solution.route.moves == true_moves(puzzle)
    assert photo.fault(solution.route.points) is None


def test_the_route_runs_through_the_centres_and_the_json_says_so():
    puzzle = generate(size=5, seed=3, corridor=30, wall=4, margin=20)
    solution = mazegraph.solve(puzzle.pixels)
    assert abs(np.diff(solution.route.points, axis=0)).min(axis=1).max() < 2
    assert solution.route.length == pytest.approx(puzzle.length, abs=8)
    result = as_json(solution)
    assert np.allclose(
        result["grid"]["corners"], 21.5 + 170 * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), atol=1
    )
    assert result["route"]["cells"] == ((puzzle.route[1:-1:2] - 21.5) // 34).tolist()
    assert solution.checks["automaton"].figures["generations"] < 2 * 25


@pytest.mark.parametrize("options", [{"method": "fronts"}, {"method": "automaton"}, {"clearance": 6}])
def test_every_method_has_the_moves(options):
    puzzle = generate(size=6, seed=4, corridor=24)
    assert mazegraph.solve(puzzle.pixels, **options).route.moves == true_moves(puzzle)


def test_walls_as_wide_as_the_corridors_are_tiles():
    puzzle = generate(size=6, seed=5, corridor=14, wall=14)
    solution = mazegraph.solve(puzzle.pixels)
    assert (solution.grid.kind, solution.grid.columns, solution.grid.rows) == ("tiles", 13, 13)
    assert len(solution.route.moves) == puzzle.length / 14


@pytest.mark.parametrize("shape", ["hexagonal", "circular", "weave"])
def test_other_shapes_have_no_grid(shape):
    result = as_json(mazegraph.solve(generate(shape, 8, corridor=16).pixels))
    assert result["grid"] is result["route"]["cells"] is result["route"]["moves"] is None


def test_a_wall_that_the_grid_does_not_explain_is_never_crossed():
    puzzle = generate(size=9, seed=6, corridor=24, loops=12)
    x, y = mazegraph.solve(puzzle.pixels).route.points[3]
    solution = mazegraph.solve(puzzle.pixels, edits=Edits(walls=[(x - 13, y - 13, x + 13, y + 13)]))
    if solution.route:
        places = solution.floor.placement.cells(solution.route.points).round().astype(np.int32)
        trodden = cv2.polylines(np.zeros(solution.floor.mask.shape, np.uint8), [places[:, ::-1]], False, 1)
        assert solution.floor.mask[trodden > 0].all()


@pytest.mark.parametrize(
    "puzzle", [generate(size=5, corridor=20), generate(size=5, corridor=9, wall=9), lattice(11)]
)
def test_a_grid_maze_written_as_text_reads_back_to_the_same_moves(puzzle):
    solution = mazegraph.solve(puzzle.pixels, start=tuple(puzzle.route[-3]), end=puzzle.start)
    assert mazegraph.solve(decode(as_text(solution).encode())).route.moves == solution.route.moves


def tile_map(rows, seed, side=24):
    """Random sprites for `.`, `#` and `x`. S and G are figures on the floor."""
    rng = np.random.default_rng(seed)
    colours = rng.permutation([(60, 130, 60), (120, 110, 100), (150, 40, 40)])
    sprites = {
        tile: colour + rng.normal(0, 9, (4, 4, 1)).repeat(side // 4, 0).repeat(side // 4, 1)
        for tile, colour in zip(".#x", colours, strict=True)
    }
    for tile, colour in ("S", (250, 220, 30)), ("G", (30, 30, 220)):
        sprites[tile] = cv2.circle(sprites["."].copy(), (side // 2,) * 2, side // 3, colour, -1)
    board = np.vstack([np.hstack([sprites[tile] for tile in row]) for row in rows.split()])
    return np.pad(board.clip(0, 255).astype(np.uint8), ((31, 9), (13, 13), (0, 0)))


@given(st.integers(0, 999), st.sampled_from([16, 24, 40]))
@settings(max_examples=10)
def test_on_a_tile_map_every_other_kind_of_tile_blocks_even_a_lone_one(seed, side):
    solution = mazegraph.solve(tile_map("S.x.G. .#.#.. .#.#.# .....# ##..#.", seed, side))
    assert (solution.status, solution.grid.columns, solution.grid.rows) == ("solved", 6, 5)
    assert solution.route.moves == "DDDRRRRUUU"
    assert mazegraph.solve(tile_map("S.x.G. .#.#.. .#.#.# ...#.# ##.#..", seed, side)).status != "solved"


def test_thin_walls_between_floor_tiles_are_not_overlooked():
    pixels = tile_map("S..... ...... ...... ...... .....G", 0)
    pixels[31:-9, 84:86] = 0
    try:
        assert mazegraph.solve(pixels).status != "solved"
    except MazeError as error:
        assert "no maze" in str(error) or "ends" in str(error)


@pytest.mark.parametrize("degrees", [0, 25, 45])
def test_a_size_gives_true_lengths_from_a_slanted_view(degrees):
    puzzle = generate(size=8, seed=8, corridor=36, wall=4)
    photo = photograph(tilted(puzzle, degrees)[0], perspective=0)
    solution = mazegraph.solve(photo.pixels, start=photo.start, end=photo.end, size="3.2m,320cm")
    assert (solution.route.length, solution.route.unit) == (pytest.approx(puzzle.length / 100, rel=0.02), "m")
    assert photo.fault(solution.route.points) is None
    first = next(csv.DictReader(io.StringIO(render(solution, ".csv").decode())))
    assert [float(first["x_m"]), float(first["y_m"])] == pytest.approx(
        (np.array(puzzle.start) - 81.5) / 100, abs=0.08
    )


def test_corners_give_any_maze_true_lengths_and_clearances():
    puzzle = generate("circular", 8, seed=9, corridor=30, wall=4)
    (height, width), (view, matrix) = puzzle.floor.shape, tilted(puzzle, 45)
    corners = cv2.perspectiveTransform(
        np.array([[(0.0, 0), (width, 0), (width, height), (0, height)]]), matrix
    )[0]
    maze, real = mazegraph.Maze(view.pixels), {"corners": corners, "size": f"{width}mm,{height}mm"}
    straight = mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end)
    assert maze.solve(start=view.start, end=view.end, **real).route.length == pytest.approx(
        straight.route.length, rel=0.02
    )
    route = maze.solve(start=view.start, end=view.end, clearance="10mm", method="fronts", **real).route
    x, y = cv2.perspectiveTransform(route.points[None], np.linalg.inv(matrix))[0].round().astype(int).T
    assert 10 <= distance(puzzle.pixels[..., 0] > 128)[y, x].min() <= 14


@pytest.mark.parametrize("show", ["route", "walls"])
def test_a_flat_drawing_is_square_again(show):
    solution = mazegraph.solve(tilted(generate(size=6, corridor=30), 40)[0].pixels)
    width, height = Image.open(io.BytesIO(render(solution, ".png", show=show, flat=True))).size
    assert width == height


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "2m,2m"}, "give --corners"),
        ({"size": "2,2"}, "needs a real unit"),
        ({"size": "2m,2m", "scale": "1cm"}, "no other scale"),
        ({"corners": "0,0,0,9,9,9,9,0"}, "clockwise"),
    ],
)
def test_a_size_that_cannot_be_used_is_refused(options, words):
    with pytest.raises(MazeError, match=words):
        mazegraph.solve(generate("circular", 6).pixels, **options)


def test_tiles_as_fine_as_the_lines_are_no_grid():
    """Every face of these lines lies on a mesh of 4 px, though their spacings differ."""
    mask = np.ones((404, 404), bool)
    for at in np.cumsum(np.resize([16, 24, 16, 32, 24], 17)):
        mask[at : at + 4] = mask[:, at : at + 4] = False
    floor = Floor(np.pad(mask, 4), 19, chance=np.pad(~mask, 4) * np.uint8(255))
    assert (mesh := find_mesh(floor)) is None or mesh.kind == "walls"


def ruled(seed, widths, heights, loops=0):
    """A drawing with columns and rows of these sizes; its lattice, lines and two corner cells."""
    size = max(len(widths), len(heights))
    free = generate(size=size, seed=seed, corridor=1, wall=1, margin=0, loops=loops, ends="markers").floor
    xs, ys = (30 + np.r_[0, np.cumsum(sizes)] for sizes in (widths, heights))
    pixels = np.full((ys[-1] + 30, xs[-1] + 30), 255, np.uint8)
    for row, column in np.argwhere(~free & (np.indices(free.shape).sum(axis=0) % 2 == 1)):
        pixels[ys[row // 2] - 1 : ys[(row + 1) // 2] + 1, xs[column // 2] - 1 : xs[(column + 1) // 2] + 1] = 0
    return pixels, free, {"start": (xs[:2].mean(), ys[:2].mean()), "end": (xs[-2:].mean(), ys[-2:].mean())}


@settings(max_examples=12)
@given(st.integers(0, 999), st.integers(2, 7), st.sampled_from(["square", "oblong", "uneven"]))
def test_any_upright_drawing_gets_its_own_cells(seed, size, cells):
    uneven = np.random.default_rng(seed).integers(20, 48, (2, size))
    widths, heights = {"square": [[40] * size] * 2, "oblong": [[20] * size, [50] * size], "uneven": uneven}[
        cells
    ]
    pixels, free, ends = ruled(seed, widths, heights)
    assume(
        cells == "square" or ((~free[::2, 1::2]).any(axis=1).all() and (~free[1::2, ::2]).any(axis=0).all())
    )
    solution = mazegraph.solve(pixels, **ends)
    assert np.array_equal(solution.grid.lattice, free)
    assert (
        len(solution.route.moves)
        == nx.shortest_path_length(
            nx.grid_2d_graph(*free.shape).subgraph(map(tuple, np.argwhere(free).tolist())),
            (1, 1),
            (2 * size - 1,) * 2,
        )
        / 2
    )


def test_on_uneven_cells_the_route_is_the_shortest_and_not_that_of_fewest_moves():
    lengths = []
    for seed in range(4):
        pixels, _, ends = ruled(seed, [20, 55, 20, 55, 20, 20], [55, 20, 20, 55, 20, 20], loops=9)
        solution = mazegraph.solve(pixels, **ends)
        graph = nx.grid_2d_graph(13, 13).subgraph(map(tuple, np.argwhere(solution.grid.lattice).tolist()))
        at = solution.grid.layout.points
        best = nx.shortest_path_length(
            graph, (1, 1), (11, 11), weight=lambda a, b, _, at=at: math.dist(at(a), at(b))
        )
        lengths.append(solution.route.length / best)
    assert lengths == pytest.approx([1] * 4, abs=0.02)


def test_a_narrow_gap_that_the_user_opens_is_not_shut_by_the_grid():
    maze = mazegraph.Maze(generate(size=6, seed=7, corridor=30, wall=3, sealed=True).pixels)
    (barrier,) = maze.solve().doubts
    solution = maze.solve(edits=Edits(gaps=[barrier.through]))
    assert solution.status == "solved"
    assert solution.grid is None or solution.route.moves


def test_a_flat_has_no_grid_and_its_route_is_nearly_taut():
    flat = np.pad(np.full((240, 360), 255, np.uint8), 4)
    flat[:, 122:126] = flat[:, 242:246] = flat[122:126, 122:] = 0
    flat[200:230, 122:126] = flat[122:126, 170:200] = flat[20:50, 242:246] = 255
    solution, taut = (
        mazegraph.solve(flat, start=(20, 20), end=(340, 100), method=way) for way in ("graph", "fronts")
    )
    assert solution.grid is None and solution.route.length < 1.15 * taut.route.length


@pytest.mark.parametrize(
    "widths", [([23, 51, 30, 44, 26], [40, 25, 33, 52, 28]), ([60] * 5, [20] * 5), ([50] * 2, [50] * 2)]
)
def test_walls_of_one_pixel_have_their_own_grid_with_a_mark_in_the_picture_or_without(widths):
    pixels, _, ends = ruled(1, *widths)
    thin = np.where(cv2.erode(255 - pixels, np.ones((2, 2), np.uint8)) > 128, 0, 255).astype(np.uint8)
    for picture in (
        thin,
        cv2.circle(np.dstack([thin] * 3), tuple(map(int, ends["start"])), 6, (0, 170, 0), -1),
    ):
        grid = mazegraph.solve(picture, **ends).grid
        assert (grid.columns, grid.rows) == tuple(map(len, widths))


def test_a_bare_drawing_is_exact_but_its_slits_are_shut():
    puzzle = generate(size=6, seed=7, corridor=30, wall=3, sealed=True)
    (barrier,) = (solution := mazegraph.solve(puzzle.pixels)).doubts
    assert solution.reading is None
    corner = min(
        solution.grid.layout.points(2 * np.argwhere(np.ones((7, 7)))),
        key=lambda at: math.dist(at, barrier.at),
    )
    slit = cv2.circle(puzzle.pixels.copy(), np.rint(corner).astype(int).tolist(), 2, (255,) * 3, -1)
    assert mazegraph.solve(slit, start=puzzle.start, end=puzzle.end).status != "solved"
