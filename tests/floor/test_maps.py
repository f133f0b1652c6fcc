"""Robots' maps are read cell for cell, with their YAML or without it."""

import csv
import json
import pickle
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from floors import blobs, keeps_to, seeds, some_cells
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

import mazegraph
from mazegraph import MazeError
from mazegraph.cli import main
from mazegraph.picture import load
from mazegraph.synthetic import generate

ENDS = {"start": (30, 25), "end": (130, 25)}
SETTINGS = {
    "image": "map.png",
    "resolution": 0.05,
    "origin": [2.0, -1.0, 0.0],
    "negate": 0,
    "occupied_thresh": 0.65,
    "free_thresh": 0.196,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def room(unknown=205, free=254):
    """A room with a tongue of unknown between the ends, and a pillar of one cell just past its tip."""
    cells = np.full((120, 160), unknown, np.uint8)
    cells[10:110, 10:150] = 0
    cells[12:108, 12:148] = free
    cells[12:70, 70:90] = unknown
    cells[89, 80] = 0
    return cells


def saved(pixels, **changes):
    Path("maps").mkdir(exist_ok=True)
    Image.fromarray(pixels).save("maps/map.png")
    Path("maps/map.yaml").write_text(yaml.safe_dump(SETTINGS | changes))
    return "maps/map.yaml"


def free_cells(solution):
    floor, free = solution.floor, np.zeros(solution.picture.size[::-1], bool)
    x, y = floor.placement.points(np.argwhere(floor.mask)).astype(int).T
    free[y, x] = True
    return free


@given(seeds, st.sampled_from([0.7, 1.5, 4]), st.sampled_from(["graph", "fronts"]), st.sampled_from([0, 1.2]))
def test_no_route_on_a_random_map_enters_a_cell_that_is_not_free(seed, grain, method, radius):
    free = blobs(seed, 60, grain, 0.8) & blobs(seed + 1, 60, 0, 0.99)
    cells = np.where(free, 254, np.where(blobs(seed + 2, 60, 2, 0.5), 0, 205)).astype(np.uint8)
    start, end = (cell[::-1] for cell in some_cells(free, seed, 2))
    solution = mazegraph.solve(cells, start=start, end=end, method=method, clearance=radius)
    if solution.route:
        assert keeps_to(free, solution.route)
    if not radius:
        assert np.array_equal(free_cells(solution), free)
        pieces = ndimage.label(free)[0]
        assert (solution.route is not None) == (pieces[start[::-1]] == pieces[end[::-1]])


@pytest.mark.parametrize(("unknown", "free"), [(205, 254), (127, 255), (204, 255), (230, 255), (100, 250)])
def test_a_bare_map_is_exact_whatever_its_unknown_grey(unknown, free):
    solution = mazegraph.solve(room(unknown, free), **ENDS)
    assert solution.status == "solved"
    assert np.array_equal(free_cells(solution), room() == 254)


@pytest.mark.parametrize("scene", ["a spot at one end", "a white desk"])
def test_a_photo_of_evenly_lit_grey_paper_is_no_map(scene):
    puzzle = generate(size=5, seed=1, corridor=40, wall=5)
    pixels = np.uint8(np.where(np.atleast_3d(puzzle.pixels)[..., :1] > 128, (215, 215, 215), 25))
    pixels[::3, ::3] += 2  # Noise.
    start, end = (tuple(at // 3 * 3) for at in puzzle.route[[2, -3]])
    if scene == "a white desk":
        pixels[-60:] = 252
    else:
        cv2.circle(pixels, np.int32(end), 9, (150, 0, 0), -1)
        pixels[0, 0] = 250  # A glint.
    assert mazegraph.solve(pixels, start=start, end=end).status == "solved"


@pytest.mark.parametrize("change", ["soft", "coloured", "turned", "graded", "clear"])
def test_a_map_is_known_when_it_has_been_through_an_editor(change):
    cells = room(190, 255)
    cells[88:91, 79:82] = 0
    if change == "soft":
        cells = cv2.GaussianBlur(cells, (0, 0), 0.7)
    elif change == "coloured":
        cells = cv2.circle(np.dstack([cells] * 3), (120, 90), 3, (255, 0, 0), -1)
    elif change == "turned":
        cells = np.asarray(Image.fromarray(cells).rotate(2, Image.Resampling.BILINEAR, fillcolor=190))
    elif change == "graded":
        cells = np.where(cells == 255, np.random.default_rng(0).integers(220, 256, cells.shape), cells)
    else:
        cells = Image.fromarray(np.dstack([cells * (cells != 190), np.uint8(255) * (cells != 190)]))
    solution = mazegraph.solve(cells, **ENDS)
    assert solution.status == "solved"
    assert solution.route.points[:, 1].max() > 69
    assert not free_cells(solution)[89, 80]


@pytest.mark.parametrize("scale", [None, "1cm"])
def test_a_plan_that_is_no_maze_is_a_mask(scale):
    plan = np.where(room() == 254, 255, 0).astype(np.uint8)
    solution = mazegraph.solve(plan, **ENDS, scale=scale)
    assert solution.status == "solved"
    assert np.array_equal(free_cells(solution), plan > 0)


def test_a_dark_track_is_followed_but_never_by_a_robot_that_was_put_on_walls():
    track = cv2.ellipse(np.full((120, 160), 255, np.uint8), (80, 60), (60, 40), 0, 0, 360, 0, 9)
    ends = {"start": (20, 60), "end": (140, 60)}
    assert keeps_to(track == 0, mazegraph.solve(track, **ends).route)
    assert mazegraph.solve(track, **ends, scale="5cm").status != "solved"


def test_a_printed_maze_with_a_scale_is_not_left_by_its_margin():
    puzzle = generate(sealed=True)
    assert mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, scale="1mm").route is None


def test_a_closed_maze_with_a_scale_keeps_its_smallest_obstacle():
    puzzle = generate(size=6, corridor=24, ends="markers")
    cells = np.where(puzzle.floor | (puzzle.rooms < 0), 255, 0).astype(np.uint8)
    x, y = puzzle.route[4].astype(int)
    cells[y, x] = 0
    assert not free_cells(mazegraph.solve(cells, start=puzzle.start, end=puzzle.end, scale="1cm"))[y, x]


GREYS = np.uint8([[0, 1, 49, 50, 100, 191, 192, 205, 206, 255]])


@pytest.mark.parametrize(
    ("changes", "free"),
    [
        ({}, [206, 255]),
        ({"free_thresh": 0.25}, [192, 206, 255]),
        ({"negate": 1}, [0, 1, 49]),
        ({"negate": True, "mode": "Scale"}, [0, 1, 49, 50]),
        ({"mode": "scale", "free_thresh": 0.1}, [255]),
        ({"mode": "RAW", "negate": 1}, [0]),
        ({"free_thresh": "196e-3"}, [206, 255]),
    ],
)
def test_which_greys_are_free(changes, free):
    assert GREYS[load(saved(GREYS, **changes)).occupancy.free].tolist() == free


@pytest.mark.parametrize(
    ("mode", "grey", "free"), [("trinary", 255, False), ("scale", 255, False), ("raw", 0, True)]
)
def test_a_cell_that_is_not_opaque_is_unknown(mode, grey, free):
    pixels = np.uint8([[[grey, 255], [grey, 254]]])
    assert load(saved(pixels, mode=mode)).occupancy.free.tolist() == [[True, free]]


def test_sixteen_bits_and_colours_are_read_by_their_grey():
    assert load(saved(np.uint16([[255, 65535]]))).occupancy.free.tolist() == [[False, True]]
    assert load(saved(np.uint8([[[255, 255, 0], [255, 100, 255]]]))).occupancy.free.tolist() == [
        [True, False]
    ]


def test_ends_and_waypoints_are_in_the_frame_of_a_turned_map(capsys):
    path = saved(room(), origin=[2, -1, np.pi / 2])
    ends = ["--start", "-2.725m,52.5cm", "--via=-0.025m,0.525m", "--end=-2.725m,5.525m"]
    assert main([path, *ends, "--clearance", "0.2m", "-o", "way.csv", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["start"], result["end"], result["route"]["unit"]) == ([30, 25], [130, 25], "m")
    poses = np.array(result["route"]["waypoints"])
    assert poses[:2] == pytest.approx(np.array([[-2.725, 0.525, 0], [-0.025, 0.525, poses[1, 2]]]), abs=1e-5)
    assert poses[-1, :2] == pytest.approx([-2.725, 5.525])
    assert np.exp(1j * poses[:-1, 2]) == pytest.approx(np.sign(np.diff(poses[:, :2] @ (1, 1j))), abs=1e-4)
    header, *rows = csv.reader(Path("way.csv").read_text().splitlines())
    assert header == ["x", "y", "x_m", "y_m", "heading"]
    assert np.array(rows, float)[:, 2:].tolist() == poses.tolist()


def test_a_checkpoint_on_a_straight_way_stays_a_waypoint():
    route = mazegraph.solve(saved(room()), start=(30, 100), via=[(50, 99)], end=(70, 100)).route
    assert route.waypoints[1, :2] == pytest.approx([4.525, 0.025])


def test_the_graph_of_a_map_is_in_metres(capsys):
    assert main(["graph", saved(room()), "--json", "--prune", "0.1m"]) == 0
    graph = json.loads(capsys.readouterr().out)["graph"]
    assert (graph["unit"], graph["loops"]) == ("m", 1)


@pytest.mark.parametrize("command", [["graph"], ["--start=30,25", "--end=130,25"]])
def test_no_output_overwrites_the_picture_that_the_yaml_names(command):
    path = saved(room())
    assert main([*command, path, "-o", "maps/map.png"]) == 2
    assert np.array_equal(Image.open("maps/map.png"), room())


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"negate": None}, "lacks negate"),
        ({"origin": [0, 0]}, "three numbers"),
        ({"origin": [0, 0, "-nan"]}, "origin must be a finite number"),
        ({"resolution": 0}, "above 0"),
        ({"free_thresh": 19.6}, "every wall is free"),
        ({"mode": "binary"}, "trinary, scale, raw"),
        ({"image": "gone.pgm"}, "gone.pgm: no such file"),
        ({"image": "map.yaml"}, "must be a picture"),
        ({"note": "x" * 200_000}, "too large"),
    ],
)
def test_a_bad_yaml_is_refused_by_name(changes, words):
    with pytest.raises(MazeError, match=words):
        load(saved(room(), **changes))


def test_a_yaml_runs_no_code():
    Path("map.yaml").write_text("image: !!python/object/apply:os.mkdir [made]\nresolution: 1\n")
    with pytest.raises(MazeError, match="not valid YAML"):
        load("map.yaml")
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"clearance": 0.18}, "give 0.18m or 0.18px"),
        ({"scale": "0.1m"}, "no other scale"),
        ({"threshold": 100}, "change its thresholds"),
        ({"start": "1m,0m"}, "off the map, whose corners are 2m,-1m and 10m,5m"),
    ],
)
def test_what_would_mislead_a_robot_is_refused(given, words):
    with pytest.raises(MazeError, match=words):
        mazegraph.solve(saved(room()), **ENDS | given)


def test_metres_need_a_frame():
    with pytest.raises(MazeError, match="open the map's YAML"):
        mazegraph.solve(room(), start="1m,1m", end=(130, 25), scale="5cm")


@pytest.mark.parametrize(
    ("start", "clearance", "moved"), [((30, 10), None, "10 cm"), ((30, 13), "0.2m", "15 cm")]
)
def test_an_end_that_has_to_move_is_a_doubt(start, clearance, moved):
    solution = mazegraph.solve(room(), start=start, end=(130, 25), scale="5cm", clearance=clearance)
    assert solution.status == "uncertain"
    assert [doubt.why for doubt in solution.doubts] == [
        f"the start is not free for the robot, and was moved {moved}"
    ]


@given(seeds)
def test_the_default_route_passes_each_pillar_on_the_side_that_the_shortest_does(seed):
    pillars = np.random.default_rng(seed).integers((25, 5), (135, 85), (7, 2))
    hall = np.ones((90, 160), np.uint8)
    for pillar in pillars.tolist():
        cv2.circle(hall, pillar, 5, 0, -1)
    maze = mazegraph.Maze(hall > 0)
    centred, taut = (maze.solve(start=(5, 30), end=(155, 60), method=way) for way in ("graph", "fronts"))
    assert centred.status == "solved"
    loop = np.vstack([centred.route.points, taut.route.points[::-1]]).astype(np.float32)
    assert all(cv2.pointPolygonTest(loop, pillar, False) < 0 for pillar in pillars.tolist())


def test_a_maze_survives_an_interruption_and_a_pickle(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    maze = mazegraph.Maze(generate().pixels)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cv2, "distanceTransform", interrupt)
        maze.solve()
    assert pickle.loads(pickle.dumps(maze)).solve().status == "solved"
    assert maze.solve().status == pickle.loads(pickle.dumps(maze)).solve().status == "solved"


@pytest.mark.parametrize("margin", [0, 15])
@pytest.mark.parametrize("rooms", [2, 4])
def test_a_floor_plan_keeps_its_narrow_doors_and_its_pillars(margin, rooms):
    plan = np.zeros((240, 360), np.uint8)
    plan[4:-4, 4:-4] = 255
    plan[:, 100:104] = 0
    if rooms == 4:
        plan[170:174] = 0
        plan[170:174, 40:60] = plan[170:174, 300:320] = 255
    plan[60:80, 100:104] = 255
    cv2.circle(plan, (200, 110), 5, 0, -1)
    solution = mazegraph.solve(np.pad(plan, margin, constant_values=255), start=(40, 210), end=(320, 210))
    assert solution.status == "solved"
    assert np.array_equal(free_cells(solution), np.pad(plan > 0, margin))


def test_a_picture_is_found_beside_a_yaml_that_names_the_robots_own_folder():
    assert load(saved(room(), image="/home/robot/maps/map.png")).files[1] == Path("maps/map.png")


def test_a_yaw_gets_a_note(capsys):
    main(["graph", saved(room(), origin=[0, 0, 0.5])])
    assert "Nav2's navigation ignores it" in capsys.readouterr().err


def test_the_first_and_last_waypoints_are_the_points_that_were_given():
    route = mazegraph.solve(saved(room(), resolution=0.5), start="17.1m,46.4m", end="67.07m,46.1m").route
    assert route.waypoints[[0, -1], :2] == pytest.approx(np.array([[17.1, 46.4], [67.07, 46.1]]))


@pytest.mark.parametrize("seed", [0, 3])
def test_a_map_with_no_unknown_ground_keeps_its_thin_obstacles(seed):
    track = cv2.ellipse(np.zeros((340, 460), np.uint8), (230, 170), (220, 70), -35, 0, 360, 254, -1)
    bends = np.linspace((140, 260), (300, 80), 7) + np.random.default_rng(seed).normal(0, 9, (7, 2))
    cv2.polylines(track, [np.int32(bends), np.int32(bends + 7)], False, 0, 1 + seed % 2)
    solution = mazegraph.solve(track, start=(190, 140), end=(275, 195), scale="5cm")
    assert solution.status == "solved"
    assert np.array_equal(free_cells(solution), track > 0)
