"""The page in Chromium: no work is lost, and no touch is misread."""

import re

import numpy as np
import pytest
from browsing import OTHER, PHONE, PUZZLE, door
from playwright.sync_api import expect

from mazegraph.page.examples import EXAMPLES
from mazegraph.page.server import Server

GATES = EXAMPLES["example-gates.png"].draw()


def walled(tab):
    tab.open(PUZZLE.pixels)
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    assert tab.verdict() == "No route"
    return tab


def test_edits_outlive_the_server(visit):
    with Server(port=0).running() as address:
        tab = walled(visit(address))
    with Server(port=int(re.search(r":(\d+)", address)[1])).running():
        tab.page.reload()
        assert tab.verdict() == "No route"
        tab.press("Undo")
        assert tab.verdict() == "Solved"


def test_the_logo_back_and_opening_it_again_all_return_to_the_work(visit):
    tab = walled(visit())
    tab.press("mazegraph")
    expect(tab.page.get_by_role("button", name="maze.png")).to_be_visible()
    tab.page.go_back()
    assert tab.verdict() == "No route"
    tab.page.go_back()
    expect(tab.page.locator("#welcome")).to_be_visible()
    assert tab.open(OTHER.pixels) == "Solved"
    tab.page.evaluate("sessionStorage.clear()")
    assert tab.open(PUZZLE.pixels, "copy.png") == "No route"
    tab.press("mazegraph")
    tab.press("Forget them")
    expect(tab.page.locator("#recent")).to_be_hidden()
    assert tab.open(PUZZLE.pixels) == "Solved"


def test_the_view_the_zoom_and_reveal_outlive_a_reload(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.pick("Walls")
    tab.page.get_by_label("Reveal").fill("30")
    tab.press("Zoom in")
    corner = tab.spot((0, 0))
    tab.page.reload()
    assert "--show walls" in tab.command()
    expect(tab.page.get_by_label("Reveal")).to_have_value("30")
    assert tab.spot((0, 0)) == pytest.approx(corner, abs=1)


def test_a_refused_stroke_spares_those_drawn_after_it(visit):
    tab, held = visit(), []
    tab.open(PUZZLE.pixels)
    tab.page.route(re.compile(r"/solve\?"), lambda route: route.continue_() if held else held.append(route))
    tab.pick("Bridge")
    tab.drag((2, 2), (40, 2))
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    held[0].continue_()
    expect(tab.page.get_by_role("alert")).to_contain_text("not on the floor")
    assert (tab.verdict(), "--bridge" in tab.command()) == ("No route", False)
    tab.press("Undo")
    assert tab.verdict() == "Solved"
    expect(tab.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_no_view_gives_away_a_route_that_reveal_hides(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.pick("Dead ends")
    expect(tab.page.locator("#layer")).to_be_visible()
    tab.page.get_by_label("Reveal").fill("0")
    expect(tab.page.locator("#layer")).to_be_hidden()
    expect(tab.page.get_by_role("radio", name="Dead ends")).to_be_disabled()
    expect(tab.page.locator("#moves")).to_have_text("")


def test_the_fronts_download_is_what_the_screen_shows(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.pick("Fronts")
    tab.verdict()
    shown = re.search(
        r'(?s)<g id="fronts".*?</g>',
        tab.page.request.post(
            tab.page.url.partition("#")[0] + tab.page.get_attribute("#picture", "src") + "/solve?view=front",
            data="{}",
        ).json()["layer"],
    )[0]
    assert shown in tab.download("SVG").path().read_text()


def test_an_example_names_a_file_that_can_be_saved(visit):
    tab = visit()
    tab.press("To the centre")
    tab.verdict()
    tab.page.reload()
    assert (
        tab.command().split()[1]
        == tab.download("save this picture").suggested_filename
        == "example-round.png"
    )


def test_a_double_tap_escape_and_a_shaky_finger_still_give_the_ends(visit):
    tab = visit(**PHONE)
    tab.press("Four gates")
    tab.verdict()
    tab.tap(GATES.route[8], GATES.route[8])
    assert tab.verdict() == "Where are the ends?"
    for _ in range(2):
        tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_label("Likely end").locator("visible=true")).to_have_count(4)
    tab.tap(GATES.start)
    (x, y), screen = tab.spot(GATES.route[8]), tab.page.context.new_cdp_session(tab.page)
    for kind, fingers in ("touchStart", [x]), ("touchMove", [x + 9]), ("touchEnd", []):
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at, "y": y} for at in fingers]}
        )
    expect(tab.page.locator("#headline")).to_have_text("Solved")
    tab.pick("Ends")
    expect(tab.page.get_by_label("Likely end").locator("visible=true")).to_have_count(4)


def test_after_a_refused_tap_the_ends_can_be_tapped_again(visit):
    tab = visit(**PHONE)
    room = np.pad(np.full((60, 200), 254, np.uint8), 90, constant_values=205)
    tab.open(room)
    tab.pick("Ends")
    tab.tap((10, 10), (250, 120))
    expect(tab.page.get_by_role("alert")).to_contain_text("deep inside a wall")
    tab.verdict()
    tab.tap((120, 120), (250, 120))
    expect(tab.page.locator("#headline")).to_have_text("Solved")


def test_a_phone_on_its_side_gives_the_picture_the_whole_height(visit):
    tab = visit(**PHONE | {"viewport": {"width": 700, "height": 340}})
    tab.open(PUZZLE.pixels)
    assert tab.page.locator("#stage").bounding_box()["height"] == 340
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 700
    expect(tab.page.get_by_role("button", name="Redo")).to_be_in_viewport(ratio=1)
