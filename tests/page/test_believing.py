"""The page in Chromium: each piece of work stays with its maze, and what is said fits the result."""

import io
import json
import re

import numpy as np
import pytest
from browsing import OTHER, PHONE, PUZZLE, as_png, door, plant_doubt
from PIL import Image
from playwright.sync_api import expect

from mazegraph import solve
from mazegraph.cli import serve
from mazegraph.page.server import Server
from mazegraph.picture import decode
from mazegraph.synthetic import generate, photograph

HALL = "#######\n#S   E#\n#######\n"


def walled(tab):
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    assert tab.verdict() == "No route"
    return tab


def port_of(address):
    return int(re.search(r":(\d+)", address)[1])


def paste(tab, text):
    tab.press("Paste a text maze")
    expect(tab.page.locator("#text")).to_have_value("")
    tab.page.fill("#text", text)
    tab.press("Solve")
    expect(tab.page.locator("#work")).to_be_visible()
    return tab.verdict()


def book(pages):
    first, *others = (Image.fromarray(generate(size=4, seed=seed).pixels) for seed in range(pages))
    first.save(file := io.BytesIO(), "tiff", save_all=True, append_images=others)
    return file.getvalue()


@pytest.mark.parametrize("leaving", ["reload", "close", "edit"])
def test_an_older_tab_erases_nothing_of_a_newer_one(visit, leaving):
    old = visit()
    old.open(PUZZLE.pixels)
    new = visit(beside=old)
    new.open(PUZZLE.pixels)
    walled(new)
    if leaving == "edit":
        old.press("Swap start and end")
        old.verdict()
    elif leaving == "close":
        old.page.close(run_before_unload=True)
    else:
        old.page.reload()
        old.verdict()
    third = visit(beside=new)
    third.open(PUZZLE.pixels)
    if leaving == "edit":
        third.press("Undo")
    assert third.verdict() == "No route"


def test_two_texts_with_the_same_walls_keep_their_own_ends(visit):
    tab = visit()
    paste(tab, HALL)
    tab.press("Swap start and end")
    assert "--start 5,1" in tab.command()
    tab.press("mazegraph")
    paste(tab, HALL.replace("S   E", "S E  "))
    assert "--start" not in tab.command()
    expect(tab.page.locator("#detail")).to_contain_text("2\xa0steps")


def test_two_yamls_of_one_picture_keep_their_own_work(visit):
    tab, image = visit(), as_png(np.pad(np.full((40, 90), 254, np.uint8), 5))
    for resolution in 0.05, 0.1:
        text = f"image: a.png\nresolution: {resolution}\norigin: [0, 0, 0]\n"
        text += "occupied_thresh: 0.65\nfree_thresh: 0.2\nnegate: 0"
        files = {"a.png": image, f"{resolution}.yaml": text.encode()}
        tab.page.set_input_files(
            "#file", [{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()]
        )
        expect(tab.page.locator("#name")).to_have_text(f"{resolution}.yaml")
        assert tab.verdict() == "Where are the ends?"
        tab.tap((20, 20), (80, 30))
        assert tab.verdict() == "Solved"


def test_work_that_0_2_stored_opens_whole(visit):
    tab = visit()
    paste(tab, wide := "#######\n#     #\n#S   E#\n#     #\n#######\n")
    tab.press("mazegraph")
    tab.press("Forget them")
    expect(tab.page.locator("#recent")).to_be_hidden()
    ends = {"start": [1, 1], "end": [5, 3]}
    work = {"edits": ends | {"walls": [[3, 0, 3, 2]]}, "history": [{}, ends], "future": [], "view": "walls"}
    work |= {"reveal": 40, "clearance": "0.4px", "lookAt": None}
    tab.page.evaluate(
        """async ([digest, work, text]) => {
            localStorage.setItem(`mazegraph ${digest}`, JSON.stringify(work));
            const opening = indexedDB.open("mazegraph");
            const database = await new Promise((done) => (opening.onsuccess = () => done(opening.result)));
            const source = { file: new File([text], "pasted.txt"), unsaved: true };
            const writing = database.transaction("files", "readwrite");
            writing.objectStore("files").put({ digest, name: "pasted.txt", page: false, source, time: 1 });
            await new Promise((done) => (writing.oncomplete = done));
            database.close();
        }""",
        ["47dc04ffe23eb63490389b305", work, wide],
    )
    paste(tab, wide.replace("S   E", "S E  "))
    assert "--wall" not in tab.command()
    tab.press("mazegraph")
    tab.page.get_by_role("button", name="pasted.txt").last.click()
    expect(tab.page.locator("#command")).to_contain_text(
        "--start 1,1 --end 5,3 --wall 3,0,3,2 --clearance 0.4px --show walls"
    )
    expect(tab.page.get_by_label("Reveal")).to_have_value("40")
    tab.press("Undo")
    assert "--wall " not in tab.command()


def test_a_picture_from_the_command_line_outlives_its_server(visit, tmp_path):
    def given(puzzle, name):
        (tmp_path / name).write_bytes(as_png(puzzle.pixels))
        return serve._given(serve._parse([str(tmp_path / name)]))

    with Server(given(PUZZLE, "first.png"), port=0).running() as address:
        tab = visit(address)
        tab.verdict()
        walled(tab).press("mazegraph")
    with Server(given(OTHER, "second.png"), port=port_of(address)).running():
        tab.page.go_back()
        assert tab.verdict() == "No route"
        tab.page.wait_for_function("() => document.getElementById('picture').naturalWidth")
        tab.press("mazegraph")
        tab.page.reload()
        tab.page.get_by_role("button", name="first.png").click()
        assert tab.verdict() == "No route"


def test_quick_turns_all_count_and_a_book_is_one_recent_file(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.choose(book(12), "book.tif")
    expect(tab.page.locator("#pages")).to_have_text("of 12")
    for page in range(2, 10):
        tab.press("Next page")
        expect(tab.page.locator("#command")).to_contain_text(f"--page {page}")
    tab.page.evaluate("for (const _ of [1, 2, 3]) document.getElementById('next').click()")
    expect(tab.page.locator("#command")).to_contain_text("--page 12")
    tab.page.reload()
    tab.page.go_back()
    expect(tab.page.locator("#command")).to_contain_text("--page 9")
    tab.press("mazegraph")
    expect(tab.page.locator("#recent-list button")).to_have_text(["book.tif, page 9", "maze.png"])


def test_full_storage_is_said(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.page.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); } }"
    )
    walled(tab)
    expect(tab.page.get_by_role("alert")).to_contain_text("not being kept")


def test_undo_takes_back_a_stroke_and_a_reload_keeps_the_trace_and_the_secret(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.press("Swap start and end")
    tab.press("Swap start and end")
    command = tab.command()
    tab.press("Trace it")
    tab.drag(*PUZZLE.route[:3:2])
    tab.drag(PUZZLE.route[2], PUZZLE.route[2] + 70)
    expect(tab.page.locator("#marking")).to_contain_text("Wrong")
    tab.page.reload()
    expect(tab.page.locator("#marking")).to_contain_text("Wrong")
    assert tab.route() is None
    tab.press("Undo")
    expect(tab.page.locator("#marking")).to_contain_text("Unfinished")
    tab.press("Undo")
    expect(tab.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert (tab.route(), tab.command()) == (None, command)


def test_deleting_a_gap_mends_the_wall_that_it_cut(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    command = walled(tab).command()
    tab.pick("Gap")
    tab.drag(*PUZZLE.route[5:8:2])
    assert tab.verdict() == "Solved"
    tab.page.reload()
    tab.press("Delete gap 1")
    assert (tab.verdict(), tab.command()) == ("No route", command)


def test_a_radius_is_checked_saved_and_explained(visit):
    tab = visit()
    tab.open(PUZZLE.pixels)
    tab.page.get_by_text("For a robot").click()
    expect(tab.page.locator("#commands")).to_contain_text(re.compile(r"forward [\d.]+\s+(left|right) 90"))
    for radius in "-3", "30":
        tab.page.get_by_label("Its radius").fill(radius)
        tab.page.keyboard.press("Enter")
        if radius == "-3":
            expect(tab.page.get_by_role("alert")).to_contain_text("cannot be less than 0")
    expect(tab.page.locator("#detail")).to_contain_text("The robot is too wide")
    expect(tab.page.locator("#layer")).to_be_hidden()
    expect(tab.page.get_by_role("button", name="Waypoints")).to_be_disabled()
    saved = tab.download("Edits")
    assert json.loads(saved.path().read_text())["clearance"] == "30px"
    tab.press("Clear all")
    assert tab.verdict() == "Solved"
    tab.page.set_input_files("#edits-file", saved.path())
    expect(tab.page.get_by_label("Its radius")).to_have_value("30")


def test_an_end_outside_a_closed_maze_is_said_to_be(visit):
    tab, closed = visit(), generate("square", 8, seed=1, corridor=28, wall=4, ends="markers")
    tab.open(closed.pixels.max(axis=2).clip(0, 1) * np.uint8(255))
    tab.tap(closed.start, (8, 8))
    expect(tab.page.locator("#detail")).to_contain_text("shut out of the maze")
    expect(tab.page.locator("#caption")).to_have_text("")


def test_one_maze_of_several_is_zoomed_to_and_another_can_be_chosen(visit):
    tab, shift = visit(), (PUZZLE.pixels.shape[1] + 60, 0)
    assert (
        tab.open(np.hstack([PUZZLE.pixels, 255 + 0 * PUZZLE.pixels[:, :60], OTHER.pixels])) == "Which maze?"
    )
    before = tab.page.locator("#picture").bounding_box()["width"]
    tab.press("Maze 1")
    assert tab.verdict() == "Solved"
    assert tab.page.locator("#picture").bounding_box()["width"] > 1.05 * before
    tab.press("Show the whole picture")
    tab.drag(tab.route()[-1], OTHER.route[5] + shift)
    expect(tab.page.get_by_role("alert")).to_contain_text("in another maze")
    tab.verdict()
    tab.pick("Ends")
    tab.tap(OTHER.route[3] + shift, OTHER.route[9] + shift)
    assert tab.route()[0] == pytest.approx(OTHER.route[3] + shift, abs=3)
    tab.press("Choose another maze")
    assert tab.verdict() == "Which maze?"


def test_further_ends_a_second_route_and_a_clean_copy(visit):
    tab, loopy = visit(), generate("square", 8, seed=4, corridor=28, wall=4, loops=8)
    tab.open(loopy.pixels)
    tab.press("Second route")
    expect(tab.page.locator("#others")).to_contain_text("The blue route is")
    expect(tab.page.locator("#other path")).to_have_count(2)
    clean = decode(tab.download("Clean PDF").path().read_bytes())
    assert solve(clean).route.moves == solve(loopy.pixels).route.moves
    tab.press("Add an end")
    tab.tap(loopy.route[5])
    assert tab.route()[-1] == pytest.approx(loopy.route[5], abs=2)
    assert tab.command().count("--end") == 2
    tab.press("Delete end 2")
    assert tab.route()[-1] == pytest.approx(loopy.end, abs=20)


def test_a_code_leads_a_phone_to_the_page(visit, address):
    import cv2

    shot = visit().page.locator("#code").screenshot()
    assert (
        cv2.QRCodeDetector().detectAndDecode(np.asarray(Image.open(io.BytesIO(shot)).convert("L")))[0]
        == address
    )


def test_on_a_phone_the_picture_stays_in_view_beside_the_slider_and_the_doubts(visit, monkeypatch):
    plant_doubt(monkeypatch)
    tab = visit(**PHONE)
    tab.open(PUZZLE.pixels)
    expect(tab.page.get_by_role("radio", name="Fronts")).to_be_hidden()
    for control in tab.page.get_by_label("Reveal"), tab.page.locator("#doubt-list button"):
        control.focus()
        control.hover()
        expect(control).to_be_in_viewport(ratio=1)
        expect(tab.page.locator("#stage")).to_be_in_viewport(ratio=1)


def test_a_photo_keeps_its_reading_under_a_wall_a_gap_a_ruler_and_corners(visit):
    tab, photo = visit(), photograph(PUZZLE, perspective=0, blur=1.5, noise=8)
    tab.open(photo.pixels)
    walled(tab)
    expect(tab.page.get_by_role("radio", name="Gap", exact=True)).to_be_enabled()
    tab.pick("Gap")
    tab.drag(*PUZZLE.route[5:8:2])
    assert photo.fault(tab.route()) is None
    tab.pick("Ruler")
    tab.drag(*PUZZLE.route[[0, -1]])
    tab.page.get_by_label("Length", exact=True).fill("2")
    tab.press("Set the scale")
    assert (tab.verdict(), photo.fault(tab.route())) == ("Solved", None)
    tab.press("Undo")
    tab.press("Corners")
    tab.press("Done")
    assert "--corners" in tab.command()
    assert (tab.verdict(), photo.fault(tab.route())) == ("Solved", None)


def test_on_a_phone_a_tap_beside_a_likely_end_means_that_point(visit):
    tab, gates = visit(**PHONE), generate("square", 8, seed=1, corridor=28, wall=4, spare_openings=2)
    assert tab.open(gates.pixels) == "Where are the ends?"
    beside = np.add(gates.start, (0, 22))
    tab.tap(beside, gates.route[9])
    assert tab.route()[0] == pytest.approx(beside, abs=4)
