"""The page in headless Chromium: opening, solving and correcting."""

import re

import numpy as np
import pytest
from browsing import OTHER, PHONE, PUZZLE, as_png, door, length, plant_doubt
from PIL import Image
from playwright.sync_api import expect

import mazegraph
from mazegraph.page.examples import EXAMPLES
from mazegraph.page.shelf import MOST_PICTURES


def test_upload_hint_zoom_drag_and_reload(visit):
    tab = visit()
    assert tab.open(PUZZLE.pixels) == "Solved"
    whole = tab.route()
    assert PUZZLE.fault(whole) is None

    tab.page.get_by_label("Reveal").fill("25")
    assert length(tab.route()) == pytest.approx(length(whole) / 4)
    assert tab.route()[0].tolist() == whole[0].tolist()
    tab.page.get_by_label("Reveal").fill("100")

    room, corner = PUZZLE.route[6], tab.spot((0, 0))
    under_pointer = tab.spot(room)
    tab.page.mouse.move(*under_pointer)
    tab.page.mouse.wheel(0, -60)
    expect(tab.page.locator("#stage")).not_to_have_class(re.compile("fitted"))
    assert tab.spot(room) == pytest.approx(under_pointer, abs=1)
    assert tab.spot((0, 0))[0] < corner[0] - 5

    tab.drag(whole[-1], room)
    assert tab.route()[-1] == pytest.approx(room, abs=3)
    assert length(tab.route()) < 1.1 * length(PUZZLE.route[:7])
    tab.page.reload()
    assert tab.route()[-1] == pytest.approx(room, abs=3)
    tab.press("Undo")
    assert PUZZLE.fault(tab.route()) is None


def test_correct_measure_and_download(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    assert (tab.verdict(), tab.route()) == ("No route", None)
    tab.page.keyboard.press("Control+z")
    assert tab.verdict() == "Solved"

    tab.pick("Bridge")
    tab.drag((2, 2), (20, 2))
    expect(tab.page.get_by_role("alert")).to_contain_text("not on the floor")
    assert PUZZLE.fault(tab.route()) is None

    tab.pick("Ruler")
    tab.drag((20, 20), (220, 20))
    tab.page.get_by_label("Length").fill("10")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#detail")).to_contain_text(re.compile(r"\d\sm long"))
    metres = float(re.search(r"[\d.]+", tab.page.inner_text("#detail"))[0])
    assert metres == pytest.approx(length(tab.route()) / 20, rel=0.02)

    tab.pick("Walls")
    expect(tab.page.locator("#layer")).to_be_visible()
    svg, png, edits = map(tab.download, ("SVG", "PNG", "Edits"))
    assert svg.suggested_filename == "maze.walls.svg"
    assert '<g id="walls"' in svg.path().read_text()
    with Image.open(png.path()) as image:
        assert image.format == "PNG"
    again = mazegraph.solve(PUZZLE.pixels, edits=edits.path())
    assert (PUZZLE.fault(again.route.points), again.route.unit) == (None, "m")


def test_a_doubt_is_answered_either_way(visit, monkeypatch):
    plant_doubt(monkeypatch)
    tab = visit()
    assert tab.open(PUZZLE.pixels) == "Not sure"
    tab.page.mouse.click(*tab.spot(np.mean(door(PUZZLE, 3), axis=0)))
    tab.press("Wall")
    assert tab.verdict() == "No route"
    tab.press("Undo")
    assert tab.verdict() == "Not sure"
    tab.page.mouse.click(*tab.spot(np.mean(door(PUZZLE, 3), axis=0)))
    tab.press("Open")
    assert (tab.verdict(), PUZZLE.fault(tab.route())) == ("Solved", None)


def test_on_a_phone_two_taps_give_the_ends_and_a_pinch_zooms(visit):
    tab, puzzle = visit(**PHONE), EXAMPLES["example-gates.png"].draw()
    expect(tab.page.get_by_role("button", name="Take a photo")).to_be_visible()
    tab.press("Four gates")
    assert tab.verdict() == "Where are the ends?"
    expect(tab.page.get_by_label("Likely end")).to_have_count(4)
    for end in puzzle.start, puzzle.end:
        tab.page.touchscreen.tap(*tab.spot(end))
    expect(tab.page.locator("#headline")).to_have_text("Solved")
    assert puzzle.fault(tab.route()) is None
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360

    tab.pick("Wall")
    picture, screen = tab.page.locator("#picture"), tab.page.context.new_cdp_session(tab.page)
    width, (x, y) = picture.bounding_box()["width"], tab.spot((300, 250))
    for kind, spread in ("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0):
        fingers = [{"x": x + side * spread, "y": y} for side in (-1, 1) if spread]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert picture.bounding_box()["width"] == pytest.approx(3 * width, rel=0.02)
    expect(tab.page.locator("#corrections path")).to_have_count(0)


def test_the_keyboard_moves_an_end_and_draws_a_line(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    before = tab.route()[0]
    tab.page.get_by_label("Start.").press("ArrowDown")
    assert tab.route()[0] - before == pytest.approx((0, 14), abs=4)
    tab.page.get_by_role("radio", name="Move").focus()
    for key in "ArrowRight", "ArrowRight":
        tab.page.keyboard.press(key)
    for key in "Enter", "Shift+ArrowRight", "Enter":
        tab.page.locator("#stage").press(key)
    tab.verdict()
    x0, y0, x1, y1 = map(
        float, tab.page.text_content("#command").partition("--wall ")[2].split()[0].split(",")
    )
    assert (x0, y0) == pytest.approx(np.divide(PUZZLE.floor.shape, 2), abs=2)
    assert (x1 > x0, y1) == (True, y0)


def test_dropped_pasted_and_broken_files_with_markup_in_their_names(visit):
    tab, name = visit(), "<img src=x onerror=alert(1)>.png"
    give = """([kind, bytes, name]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data })
            : new ClipboardEvent(kind, { clipboardData: data }));
    }"""
    for kind, puzzle in ("drop", OTHER), ("paste", PUZZLE):
        tab.page.evaluate(give, [kind, list(as_png(puzzle.pixels)), name])
        assert puzzle.fault(tab.route()) is None
    assert tab.page.inner_text("#name") == name
    tab.choose(as_png(OTHER.pixels)[:200], name)
    expect(tab.page.get_by_role("alert")).to_contain_text(f"Cannot open “{name}”: the picture is damaged")
    assert PUZZLE.fault(tab.route()) is None


@pytest.mark.parametrize("slow", [r"/pictures\?", r"/solve\?"], ids=["upload", "answer"])
def test_what_arrives_late_is_not_shown(visit, slow):
    tab, held = visit(), []
    tab.page.route(re.compile(slow), lambda route: route.continue_() if held else held.append(route))
    with tab.page.expect_request(re.compile(slow)):
        tab.choose(as_png(OTHER.pixels), "slow.png")
    tab.open(PUZZLE.pixels, "quick.png")
    with tab.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    tab.page.wait_for_timeout(200)
    assert (tab.page.inner_text("#name"), PUZZLE.fault(tab.route())) == ("quick.png", None)


def test_two_tabs_keep_their_pictures_even_when_the_server_drops_them(visit, address):
    tabs = (visit(), PUZZLE), (visit(), OTHER)
    for tab, puzzle in tabs:
        tab.open(puzzle.pixels)
    for _ in range(MOST_PICTURES):
        assert tab.page.request.post(f"{address}api/pictures", data="#S#\n# #\n#E#").ok
    for tab, puzzle in tabs:
        tab.pick("Graph")
        assert puzzle.fault(tab.route()) is None


def test_a_map_and_its_yaml_are_opened_together(visit):
    tab = visit()
    settings = "image: m.png, resolution: 0.1, origin: [0, 0, 0], negate: 0, "
    settings += "occupied_thresh: 0.65, free_thresh: 0.2"
    hall = np.pad(np.full((80, 200), 254, np.uint8), 20)
    files = {"m.png": as_png(hall), "m.yaml": f"{{{settings}}}".encode()}
    tab.page.set_input_files(
        "#file", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    assert tab.verdict() == "Where are the ends?"
    for end in (70, 60), (170, 60):
        tab.page.mouse.click(*tab.spot(end))
    expect(tab.page.locator("#detail")).to_contain_text(re.compile(r"is (10|9\.9\d?|10\.\d)\sm long"))
