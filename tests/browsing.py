"""Driving the page as a user would. Routes are read from what is drawn."""

import io
import os
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from mazegraph.floor.model import Doubt
from mazegraph.page.server import Server
from mazegraph.synthetic import generate

PUZZLE, OTHER = (generate("square", 8, seed=seed, corridor=28, wall=4) for seed in (1, 2))
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PATIENCE = 90_000
"""Milliseconds: the first solve may have to compile the kernels."""


def program(*names):
    """The path of a browser. Its lack is a failure in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH")
    return found


@pytest.fixture(scope="session")
def browser():
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not as_root)


@pytest.fixture(scope="session")
def address():
    """With a token, so that any request which forgets it fails."""
    with Server(host="127.0.0.1", port=0).running() as running:
        yield running


@pytest.fixture
def visit(browser, address):
    tabs, faults = [], []

    def new_tab(address=address, beside=None, **device):
        page = (beside.page.context if beside else browser.new_context(**device)).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda sent: sent.url.startswith((address, "blob:", "data:")) or faults.append(sent)
        )
        page.goto(address)
        tabs.append(page)
        return Tab(page)

    yield new_tab
    for page in tabs:
        page.context.close()
    assert not faults


class Tab:
    """What a user does and sees. Points are x, y in the picture."""

    def __init__(self, page):
        self.page = page

    def choose(self, content, name="maze.png"):
        self.page.set_input_files("#file", {"name": name, "mimeType": "image/png", "buffer": content})

    def open(self, pixels, name="maze.png"):
        self.choose(as_png(pixels), name)
        return self.verdict()

    def verdict(self):
        self.page.wait_for_selector("#work:not([data-status=reading])[aria-busy=false]", timeout=PATIENCE)
        return self.page.inner_text("#headline")

    def route(self):
        self.verdict()
        return points_in(self.page.get_attribute("#route .open", "d"))

    def spot(self, point):
        """Worked out from where the picture lies, so that the page's own sums are put to the test."""
        picture = self.page.locator("#picture")
        box, width = picture.bounding_box(), picture.evaluate("p => p.decode().then(() => p.naturalWidth)")
        return (np.add(point, 0.5) * box["width"] / width + (box["x"], box["y"])).tolist()

    def drag(self, here, there):
        self.page.mouse.move(*self.spot(here))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(there), steps=4)
        self.page.mouse.up()

    def tap(self, *points):
        for point in points:
            self.page.locator("#stage").scroll_into_view_if_needed()
            touch = self.page.evaluate("navigator.maxTouchPoints")
            (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.spot(point))

    def command(self):
        self.verdict()
        return self.page.text_content("#command")

    def pick(self, name):
        if name in ("Graph", "Dead ends", "Fronts") and not self.page.evaluate("method.open"):
            self.page.get_by_text("How it was solved").click()
        self.page.get_by_role("radio", name=name, exact=True).check()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def download(self, name):
        with self.page.expect_download() as coming:
            self.press(name)
        return coming.value


def points_in(path):
    return np.array(re.findall(r"([-\d.]+),([-\d.]+)", path), float) if path else None


def as_png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png")
    return file.getvalue()


def length(points):
    return np.hypot(*np.diff(points, axis=0).T).sum()


def door(puzzle, step):
    """The two posts of a door. A route's points are doors and the centres of rooms by turns."""
    middle, onward = puzzle.route[2 * step : 2 * step + 2]
    side = (onward - middle)[::-1]
    return middle - side, middle + side


def plant_doubt(monkeypatch, **lines):
    """Planted, because which flaws the reader doubts is not the page's concern."""
    a, b = door(PUZZLE, 3)
    doubt = Doubt(tuple((a + b) / 2), "a faint wall may cross here", 28, **lines or {"across": (*a, *b)})
    monkeypatch.setattr("mazegraph.maze.Maze._doubts", lambda *_: [doubt])
