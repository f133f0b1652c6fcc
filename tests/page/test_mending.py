"""The page in Chromium: help with the reading, pages, grids, robots and attempts."""

import io
import re
import shlex

import numpy as np
import pytest
from browsing import OTHER, PHONE, PUZZLE, as_png, door, length, plant_doubt
from PIL import Image
from playwright.sync_api import expect

import mazegraph
from mazegraph.cli import main
from specimens.attempts import attempted


def test_no_maze_leaves_the_mending_tools_in_hand(visit):
    tab = visit()
    assert tab.open(np.full((300, 300), 200, np.uint8)) == "No maze found"
    for name in "Crop", "Tap the floor", "Tap a wall", "Swap walls and floor", "Corners":
        expect(tab.page.get_by_role("button", name=name, exact=True)).to_be_enabled()
    expect(tab.page.get_by_role("radio", name="Ends", exact=True)).to_be_enabled()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_samples_and_a_swap_reach_the_command_and_the_edits_file(visit, device):
    tab = visit(**device)
    tab.open(PUZZLE.pixels)
    tab.press("Swap walls and floor")
    tab.verdict()
    assert tab.page.inner_text("#change-list").split() == ["Swap", "×"]  # noqa: RUF001
    tab.press("Delete swap")
    tab.press("Tap the floor")
    tab.tap(PUZZLE.route[3])
    tab.verdict()
    tab.press("Tap a wall")
    tab.tap(door(PUZZLE, 3)[0])
    assert PUZZLE.fault(tab.route()) is None
    assert re.fullmatch(r"mazegraph maze.png --floor [\d,.]+ --wall-colour [\d,.]+", tab.command())
    saved = mazegraph.Edits.load(tab.download("Edits").path())
    assert saved.hints.floor == pytest.approx(PUZZLE.route[3], abs=2)


def test_one_of_two_mazes_is_picked_and_then_cropped_by_hand(visit):
    tab, width = visit(), PUZZLE.pixels.shape[1]
    assert tab.open(np.hstack([PUZZLE.pixels, OTHER.pixels])) == "Which maze?"
    tab.press("Maze 2")
    assert OTHER.fault(tab.route() - (width, 0)) is None
    tab.press("Crop")
    tab.drag((10, 10), (width - 10, width - 10))
    assert PUZZLE.fault(tab.route()) is None


def test_four_corners_and_a_size_give_true_lengths(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    pixels = length(tab.route())
    tab.press("Corners")
    first = mazegraph.solve(PUZZLE.pixels).grid.corners[0]
    tab.drag(first, first - 20)
    tab.drag(first - 20, first)
    tab.press("Done")
    assert "--corners" in tab.command()
    tab.press("Real size…")
    for side in "Width", "Height":
        tab.page.get_by_label(side).fill("8")
    tab.press("Set the size")
    expect(tab.page.locator("#detail")).to_contain_text(re.compile(r"\d\sm long"))
    metres = float(re.search(r"[\d.]+", tab.page.inner_text("#detail"))[0])
    assert metres == pytest.approx(pixels / PUZZLE.pitch, rel=0.02)


def test_each_page_has_its_own_edits(visit):
    tab, file = visit(), io.BytesIO()
    Image.fromarray(PUZZLE.pixels).save(
        file, "tiff", save_all=True, append_images=[Image.fromarray(OTHER.pixels)]
    )
    tab.choose(file.getvalue(), "book.tif")
    tab.verdict()
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    assert tab.verdict() == "No route"
    tab.press("Next page")
    expect(tab.page.get_by_label("Page", exact=True)).to_have_value("2")
    assert (OTHER.fault(tab.route()), tab.command()) == (None, "mazegraph book.tif --page 2")
    tab.page.reload()
    assert OTHER.fault(tab.route()) is None
    tab.press("Previous page")
    expect(tab.page.locator("#headline")).to_have_text("No route")


def test_a_pasted_text_gives_moves_and_an_unclear_one_asks(visit):
    tab = visit()
    tab.press("Paste a text maze")
    tab.page.fill("#text", "#S###\n#   #\n###E#")
    tab.press("Solve")
    expect(tab.page.locator("#moves")).to_have_text("DRRD")
    tab.choose(b"00000\n00100\n00100\n00000\n00000", "grid.txt")
    tab.press("1 is wall")
    expect(tab.page.locator("#name")).to_have_text("grid.txt")
    assert tab.verdict() == "Where are the ends?"


def test_a_robot_gets_its_radius_and_its_waypoints(visit, tmp_path, monkeypatch):
    tab = visit()
    hall = np.pad(np.full((80, 200), 254, np.uint8), 20)
    hall[20:88, 115:125] = 0
    settings = (
        "image: m.png\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    )
    files = {"m.png": as_png(hall), "m.yaml": settings.encode()}
    tab.page.set_input_files(
        "#file", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    tab.verdict()
    tab.tap((70, 60), (170, 60))
    for radius, verdict in ("0.9", "No route"), ("0.3", "Solved"):
        tab.page.get_by_label("Its radius").fill(radius)
        tab.page.keyboard.press("Enter")
        expect(tab.page.locator("#command")).to_contain_text(f"--clearance {radius}m")
        assert tab.verdict() == verdict
    monkeypatch.chdir(tmp_path)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    main([*shlex.split(tab.command())[1:], "-o", "way.csv"])
    assert tab.download("Waypoints").path().read_text() == (tmp_path / "way.csv").read_text()


def test_a_traced_attempt_is_marked_and_the_route_is_not_shown(visit):
    tab = visit(**PHONE)
    tab.open(PUZZLE.pixels)
    marking, screen = tab.page.locator("#marking"), tab.page.context.new_cdp_session(tab.page)

    def trace(points):
        tab.page.locator("#stage").scroll_into_view_if_needed()
        for i, (x, y) in enumerate(map(tab.spot, points)):
            kind = "touchMove" if i else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    tab.press("Trace it")
    trace(PUZZLE.route[:9])
    expect(marking).to_contain_text("Unfinished")
    assert tab.route() is None
    trace(PUZZLE.route[8:])
    expect(marking).to_have_text("Right, and a shortest route.")
    tab.press("Clear")
    trace(PUZZLE.route[[0, 1, -2, -1]])
    expect(marking).to_have_text("Wrong: it crosses a wall.")


def test_a_pen_line_is_marked_and_its_lack_names_no_flag(visit):
    tab = visit()
    tab.open(attempted(PUZZLE, "right", pen="red").pixels)
    tab.press("Find my pen line")
    expect(tab.page.locator("#marking")).to_contain_text("Right")
    tab.open(OTHER.pixels)
    tab.press("Find my pen line")
    expect(tab.page.get_by_role("alert")).to_have_text(re.compile("^No drawn line[^-]*tap Trace[^-]*$"))


def test_a_correction_is_selected_deleted_and_opened_by_a_gap(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.pick("Wall")
    for step in 3, 5:
        tab.drag(*door(PUZZLE, step))
    assert (tab.verdict(), tab.page.locator(".doubt").count()) == ("No route", 0)
    tab.pick("Move")
    tab.tap(np.mean(door(PUZZLE, 3), axis=0))
    tab.press("Delete")
    assert tab.command().count("--wall") == 1
    tab.press("Undo")
    assert tab.command().count("--wall") == 2
    tab.press("Redo")
    tab.pick("Gap")
    tab.drag(*PUZZLE.route[[9, 11]])
    assert (tab.verdict(), PUZZLE.fault(tab.route())) == ("Solved", None)


def test_an_edits_file_of_the_first_version_is_loaded(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    edits = f'{{"version": 1, "start": "top", "walls": [{np.ravel(door(PUZZLE, 3)).tolist()}]}}'
    tab.page.set_input_files("#edits-file", {"name": "e.json", "mimeType": "", "buffer": edits.encode()})
    expect(tab.page.locator("#headline")).to_have_text("No route")
    expect(tab.page.get_by_label("Start.")).to_be_visible()


def test_a_doubt_with_no_wall_is_answered_and_leaves_the_downloads(visit, monkeypatch):
    plant_doubt(monkeypatch, across=None)
    tab = visit()
    assert tab.open(PUZZLE.pixels) == "Not sure"
    assert "Uncertain" in tab.download("SVG").path().read_text()
    tab.page.click("#doubt-list button")
    tab.press("This is right")
    assert (tab.verdict(), "--accept" in tab.command()) == ("Solved", True)
    assert "Uncertain" not in tab.download("SVG").path().read_text()


def test_a_ring_is_answered_and_not_walled_with_the_wall_tool_in_hand(visit, monkeypatch):
    plant_doubt(monkeypatch)
    tab = visit(**PHONE)
    tab.open(PUZZLE.pixels)
    tab.pick("Wall")
    tab.tap(np.mean(door(PUZZLE, 3), axis=0))
    expect(tab.page.get_by_role("dialog", name="Is there a wall here?")).to_be_visible()
    assert "--wall" not in tab.command()
