"""The page's main path in Debian's Firefox, which Playwright cannot drive."""

import numpy as np
from browsing import PATIENCE, PUZZLE, as_png, door, points_in, program
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette


def test_solve_correct_and_reload(address, tmp_path):
    (tmp_path / "maze.png").write_bytes(as_png(PUZZLE.pixels))
    firefox = Marionette(bin=program("firefox-esr"), headless=True, port=0, gecko_log=str(tmp_path / "log"))

    def by_id(name):
        return firefox.find_element(By.ID, name)

    def wait_for(headline):
        Wait(firefox, PATIENCE / 1000).until(lambda _: by_id("headline").text == headline)

    try:
        firefox.start_session()
        firefox.navigate(address)
        firefox.execute_script("document.getElementById('file').hidden = false")
        by_id("file").send_keys(str(tmp_path / "maze.png"))
        wait_for("Solved")
        assert (
            PUZZLE.fault(points_in(firefox.find_element(By.CSS_SELECTOR, "#route .open").get_attribute("d")))
            is None
        )

        firefox.find_element(By.CSS_SELECTOR, "[value=wall][name=tool]").click()
        box = by_id("picture").rect
        posts = (
            np.add(door(PUZZLE, 3), 0.5) * box["width"] / len(PUZZLE.pixels) + (box["x"], box["y"])
        ).round()
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(int, posts[0])).pointer_down().pointer_move(
            *map(int, posts[1])
        ).pointer_up().perform()
        wait_for("No route")
        firefox.refresh()
        wait_for("No route")
        by_id("undo").click()
        wait_for("Solved")
    finally:
        firefox.cleanup()
