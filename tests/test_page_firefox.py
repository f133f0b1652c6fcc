"""The page's main path in Debian's Firefox, which Playwright drives by WebDriver BiDi."""

from browsing import PUZZLE, Tab, door, program

NOT_EMULATED = ("color_scheme", "contrast", "forced_colors", "reduced_motion")
"""Firefox cannot yet be told these."""


def test_solve_correct_and_reload(playwright, address):
    firefox = playwright.firefox.launch(channel="moz-firefox", executable_path=program("firefox-esr"))
    tab = Tab(firefox.new_page(**dict.fromkeys(NOT_EMULATED, "null")))
    tab.page.goto(address)
    assert tab.open(PUZZLE.pixels) == "Solved"
    assert PUZZLE.fault(tab.route()) is None
    tab.pick("Wall")
    tab.drag(*door(PUZZLE, 3))
    assert tab.verdict() == "No route"
    tab.page.reload()
    assert tab.verdict() == "No route"
    tab.press("Undo")
    assert PUZZLE.fault(tab.route()) is None
    firefox.close()
