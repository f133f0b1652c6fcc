"""Checking books and folders: what each row says."""

import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import cv2
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from picture_files import saved
from PIL import Image

import mazegraph
from mazegraph.batch.duplicates import MOST_COMPARED, Likeness, Originals
from mazegraph.batch.likeness import likeness_of
from mazegraph.batch.verdict import measure
from mazegraph.graph import trace
from mazegraph.skeleton import thin
from mazegraph.synthetic import Look, generate
from specimens.book import FAULTS, write_book

LOOP_ASIDE = """\
#S#######
#       #
# # ### #
# #     #
#E#######
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*paths, **options):
    with ThreadPoolExecutor(1) as thread:
        return mazegraph.check(paths, executor=thread, **options)


def check_pixels(*pictures):
    for number, pixels in enumerate(pictures):
        Image.fromarray(pixels).save(f"{number}.png", compress_level=1)
    return check(*(f"{number}.png" for number in range(len(pictures))))


def check_text(text):
    Path("maze.txt").write_text(text)
    (row,) = check("maze.txt")
    return row


def page_of(gutter=50, ground=255, **options):
    """Four mazes under a title, and the middle of each in reading order."""
    mazes = [generate(seed=seed, margin=0, **options).pixels for seed in range(4)]
    height, width = mazes[0].shape[:2]
    page = np.full((2 * height + gutter + 180, 2 * width + gutter + 120, 3), ground, np.uint8)
    cv2.putText(page, "Four puzzles", (60, 50), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (255 - ground,) * 3, 2)
    corners = [(60 + x * (width + gutter), 110 + y * (height + gutter) - 9 * x) for y, x in np.ndindex(2, 2)]
    for (x, y), maze in zip(corners, mazes, strict=True):
        page[y : y + height, x : x + width] = maze
    return page, [(x + width // 2, y + height // 2) for x, y in corners]


def assert_each_is_solved_in_order(page, middles):
    rows = check_pixels(page)
    assert [(row.maze, row.status, row.extra_openings) for row in rows] == [
        (number, "solved", 0) for number in range(1, len(middles) + 1)
    ]
    for row, (x, y) in zip(rows, middles, strict=True):
        assert row.crop[0] < x < row.crop[2] and row.crop[1] < y < row.crop[3]


def test_every_fault_planted_in_a_book_is_found_and_nothing_else():
    entries = write_book("book.pdf", 5, seed=5, fault_every=2)
    assert {entry.fault for entry in entries} == {None, *FAULTS}
    rows = check("book.pdf")
    assert [(row.page, row.maze) for row in rows] == [(entry.page, entry.maze) for entry in entries]
    for row, entry in zip(rows, entries, strict=True):
        fault, first = entry.fault, entry.original
        assert row.status == ("no-route" if fault == "sealed" else "solved")
        assert row.unique == (None if fault == "sealed" else fault != "second route")
        assert row.extra_openings == (fault == "third opening")
        assert row.duplicate_of == (first and f"book.pdf page {first.page} maze {first.maze}")
        assert len(row.problems) == (fault is not None)


@pytest.mark.parametrize(
    "options",
    [
        {"size": 4, "corridor": 36, "gutter": 70},
        {"size": 12, "corridor": 16, "gutter": 28},
        {"size": 6, "corridor": 24, "gutter": 18},
        {"size": 8, "corridor": 14, "wall": 14},
        {"size": 20, "loops": 140},
        {"size": 10, "corridor": 18, "ends": "markers"},
        {"size": 10, "ground": 0, "look": Look(walls=((255, 255, 255),), floor=(0, 0, 0))},
    ],
    ids=["tiny", "crowded", "closer than a corridor", "thick walls", "braided", "closed", "light on dark"],
)
def test_several_mazes_on_a_page_come_in_reading_order(options):
    assert_each_is_solved_in_order(*page_of(**options))


def test_dividers_do_not_join_mazes():
    page, middles = page_of(90, size=8, corridor=20)
    (x, y), (height, width) = np.mean(middles, axis=0).astype(int).tolist(), page.shape[:2]
    cv2.rectangle(page, (15, 65), (width - 15, height - 15), (0, 0, 0), 2)
    page[65:-15, x : x + 2] = page[y : y + 2, 15:-15] = 0
    assert_each_is_solved_in_order(page, middles)


def test_a_scan_may_hold_several_mazes():
    page, middles = page_of(70, size=9, corridor=20)
    light = np.linspace(0.65, 0.9, len(page))[:, None, None]
    noise = np.random.default_rng(0).normal(20, 5, page.shape)
    scan = (cv2.GaussianBlur(page, (0, 0), 1) * light + noise).clip(0, 255).astype(np.uint8)
    assert_each_is_solved_in_order(scan, middles)


def test_a_frame_one_corridor_away_is_no_way_round_a_sealed_maze():
    maze = generate(size=8, corridor=24, sealed=True, margin=24).pixels
    page = np.pad(
        np.pad(maze, [(2, 2), (2, 2), (0, 0)]), [(150, 150), (150, 150), (0, 0)], constant_values=255
    )
    cv2.putText(page, "Maze 1", (250, len(page) - 122), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 2)
    assert [row.status for row in check_pixels(page)] == ["no-route"]


def test_a_page_with_no_maze_has_no_row():
    blank = np.full((700, 500), 255, np.uint8)
    text = blank.copy()
    for y in range(40, 660, 18):
        cv2.putText(text, "find the way through each maze", (30, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 0)
    assert check_pixels(blank, text) == []


def test_a_loop_off_the_route_is_no_second_route():
    row = check_text(LOOP_ASIDE)
    assert (row.status, row.unique, row.loops, row.problems) == ("solved", True, 1, ())
    # One turning, with the way to the loop and the loop behind it.
    assert (row.length, row.decisions, row.difficulty) == (4, 1, round(math.log2(1 + 2), 1))


def test_a_loop_through_the_route_is_a_second_route():
    row = check_text(LOOP_ASIDE.replace("# #     #", "#       #"))
    assert (row.status, row.unique, row.problems[0][:12]) == ("solved", False, "second route")


def test_a_loop_that_touches_the_route_at_a_crossroads_is_no_second_route():
    rows = "### ###", "### ###", "#     #", "# # ###", "#   ###", "#######"
    cells = np.array([[letter == " " for letter in row] for row in rows])
    for width in 9, 14, 21:
        floor = np.kron(cells, np.ones((width, width), bool))
        solution = mazegraph.solve(floor, start=(3.5 * width, 0), end=(5.5 * width, 2.5 * width))
        assert solution.network.loops == 1
        assert measure(solution.network, solution.stops, routed=True).unique


@pytest.mark.parametrize("seed", [158, 569, 752, 779])
def test_a_loop_within_one_merged_junction_is_a_second_route(seed):
    puzzle = generate("circular", 7, seed=seed, corridor=12 + seed % 7 * 2, loops=1)
    assert len(list(nx.all_simple_paths(puzzle.plan.passages, *puzzle.plan.ends))) == 2
    assert check_pixels(puzzle.pixels)[0].unique is False


def test_a_sealed_maze_with_arrows_in_its_openings_has_no_route():
    puzzle = generate(size=8, seed=3, corridor=22, sealed=True)
    pixels = puzzle.pixels.copy()
    for x, y in np.rint([puzzle.start, puzzle.end]).astype(int).tolist():
        cv2.arrowedLine(pixels, (x, y - 20), (x, y + 20), (0, 0, 0), 3, tipLength=0.3)
    assert [row.status for row in check_pixels(pixels)] == ["no-route"]


def test_the_share_that_cannot_be_reached_is_by_length():
    row = check_text("#S#####\n# #   #\n# #####\n#E#####\n")
    assert row.unreachable == 2 / (2 + 3)


@given(st.integers(0, 999), st.integers(3, 7), st.integers(0, 3))
def test_unique_and_decisions_agree_with_the_plan(seed, size, loops):
    puzzle = generate(size=size, seed=seed, loops=loops, corridor=1, wall=1, margin=0)
    solution = mazegraph.solve(puzzle.floor, start=puzzle.start, end=puzzle.end)
    found, plan = measure(solution.network, solution.stops, routed=True), puzzle.plan
    first, *others = islice(nx.all_simple_paths(plan.passages, *plan.ends), 2)
    assert found.unique == (not others)
    assert others or found.decisions == sum(len(plan.open_sides(node)) > 2 for node in first)


def test_a_third_opening_is_a_problem_of_a_solved_maze():
    row = check_text("# ### #\n#     #\n##### #\n")
    assert (row.status, row.extra_openings, row.problems) == ("solved", 1, ("extra opening at 5,0",))


def test_ends_are_never_chosen_because_they_connect():
    assert check_text("# # ###\n#   # #\n##### #\n").status == "no-route"
    assert check_text("# ### #\n# #####\n#     #\n##### #\n").status == "uncertain"


def test_a_maze_without_ends_is_an_error_that_keeps_its_figures():
    row = check_text("#####\n#   #\n## ##\n#####\n")
    assert (row.maze, row.status, row.junctions, row.dead_ends) == (1, "error", 1, 3)
    assert "ends" in row.problems[0]


@pytest.mark.parametrize(
    ("shape", "degrees"), [("square", 90), ("hexagonal", 60), ("square", 37), ("weave", 180)]
)
def test_a_copy_is_known_mirrored_turned_and_at_another_size(shape, degrees):
    copy = generate(shape, 8, corridor=21, wall=4).mirrored().rotated(degrees)
    others = generate(shape, 8, seed=1), generate(shape, 8, sealed=True)
    rows = check_pixels(*(puzzle.pixels for puzzle in (generate(shape, 8), *others, copy)))
    assert [row.duplicate_of for row in rows] == [None, None, None, "0.png page 1 maze 1"]


def test_small_mazes_are_duplicates_only_if_their_walls_are_the_same():
    originals, seen, repeats = Originals(), set(), 0
    for seed in range(80):
        floor = generate(size=4, seed=seed, corridor=1, wall=1, margin=0, ends="markers").floor
        name = min(np.rot90(side, turns).tobytes().hex() for side in (floor, floor.T) for turns in range(4))
        found = originals.repeated_by(likeness_of(trace(thin(mazegraph.Maze(floor).floor))), name)
        assert found == (name if name in seen else None)
        repeats += name in seen
        seen.add(name)
    assert 5 < repeats < 40


def test_each_maze_is_compared_with_a_few_however_many_are_alike(monkeypatch):
    compared = []
    monkeypatch.setattr(Likeness, "matches", lambda self, other: compared.append(other))
    originals = Originals()
    for number in range(300):
        originals.repeated_by(Likeness(np.ones(1, np.float32), 0, 1, 1, b""), str(number))
    assert 0 < len(compared) <= 300 * MOST_COMPARED


def test_a_folder_is_read_at_any_depth_in_natural_order():
    Path("in/deep").mkdir(parents=True)
    Path("in/p10.txt").write_text(LOOP_ASIDE)
    for name in "p9.TXT", "deep/a.txt", ".hidden.txt", "notes.md", "p9.route.svg":
        shutil.copy("in/p10.txt", f"in/{name}")
    assert [Path(row.file).name for row in check("in")] == ["a.txt", "p9.TXT", "p10.txt"]


def test_broken_files_become_rows_and_the_rest_goes_on():
    Path("empty.png").touch()
    Path("cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    Image.fromarray(generate().pixels).save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:200])
    Path("maze.txt").write_text(LOOP_ASIDE)
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]/Root"
    Path("locked.pdf").write_bytes(saved(Image.new("L", (9, 9)), "PDF").replace(b"/Root", lock.encode()))
    rows = check("empty.png", "cut.pdf", "missing.png", "cut.png", "locked.pdf", "maze.txt", keys="keys.pdf")
    assert [row.status for row in rows] == ["error"] * 5 + ["solved"]
    for row, words in zip(rows, ["empty", "damaged", "no such file", "cut short", "encrypted"], strict=False):
        assert words in row.problems[0]
