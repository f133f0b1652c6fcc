"""Following a robot: every frame is right or lost, and never stale."""

import json
import subprocess
import sys
import time
import tracemalloc
from itertools import islice

import cv2
import numpy as np
import pytest
from PIL import Image
from solving import ball_by_a_stub, stays_on

from mazegraph import Edits, MazeError, follow
from mazegraph.cli import main
from mazegraph.following import follower
from mazegraph.raster.polylines import distances, resampled
from mazegraph.synthetic import generate

MAZE = generate("square", 6, seed=3, corridor=40, wall=6)
PAPER = np.array(30 + np.atleast_3d(MAZE.pixels) * (0.78, 0.76, 0.7), np.uint8)
RED, GREY, INK = (210, 30, 30), (125, 125, 125), PAPER.min(axis=(0, 1)).tolist()
AHEAD = len(MAZE.route) // 2 - 2
"""A door on the route, near its end."""


def place(number):
    return resampled(MAZE.route, distances(MAZE.route), [70 + 4 * number])[0]


def shot(number, colour=RED, paper=PAPER):
    return cv2.circle(paper.copy(), np.rint(place(number)).astype(int).tolist(), 11, colour, -1, cv2.LINE_AA)


def posts(step):
    middle, onward = MAZE.route[2 * step : 2 * step + 2]
    side = (onward - middle)[::-1]
    return np.rint([middle - side, middle + side]).astype(int).tolist()


def statuses(frames, start="red", **options):
    return "".join(step.status[0] for step in follow(frames, start=start, end=MAZE.end, **options))


def assert_right(step, at, back=lambda points: points):
    assert step.status == "solved"
    assert back(np.array([step.at]))[0] == pytest.approx(at, abs=6)
    points = back(step.route.points)
    assert points[[0, -1]] == pytest.approx(np.array([at, MAZE.end]), abs=6)
    assert stays_on(PAPER[..., 0] > 128, points)


@pytest.fixture
def reads(monkeypatch):
    """Grows by one each time that the walls are read."""
    made, guide = [], follower.Guide
    monkeypatch.setattr(follower, "Guide", lambda *given: made.append(1) or guide(*given))
    return made


def test_the_route_follows_through_shake_a_knock_and_changing_light_on_one_reading(reads):
    views = [cv2.getRotationMatrix2D((150, 150), np.sin(n / 3) + 9 * (n > 14), 0.9) for n in range(24)]
    shade = np.linspace(0, 0.4, PAPER.shape[1])[:, None]
    frames = [
        cv2.warpAffine(np.uint8(shot(n) * (1 - shade * n / 24)), view, PAPER.shape[1::-1], borderMode=1)
        for n, view in enumerate(views)
    ]
    end = views[0] @ (*MAZE.end, 1)
    for step, view in zip(follow(frames, start="red", end=tuple(end)), views, strict=True):
        back = cv2.invertAffineTransform(view)
        assert_right(step, place(step.frame), lambda points: points @ back[:, :2].T + back[:, 2])  # noqa: B023
    assert len(reads) == 1


def test_a_grey_robot_is_found_once_it_moves_and_kept_when_it_stops():
    numbers = [0, 0, 0, *range(8), 7, 7, 7, 7, 7, 7, 7, 7]
    steps = list(follow([shot(n, GREY) for n in numbers], end=MAZE.end))
    assert [(step.status, step.at) for step in steps[:3]] == [("lost", None)] * 3
    for step in steps[9:]:
        assert_right(step, place(numbers[step.frame]))


def test_what_a_robot_uncovers_as_it_leaves_is_not_taken_for_it():
    dock = cv2.circle(PAPER.copy(), np.rint(place(0)).astype(int).tolist(), 10, (60, 60, 60), -1)
    for step in follow([shot(n, GREY, dock) for n in range(22)], end=MAZE.end):
        assert step.status == "lost" or step.at == pytest.approx(place(step.frame), abs=20)
    assert step.status == "solved"


def test_a_tag_gives_the_heading_and_the_first_turn():
    tag = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), 7, 24)
    frames, (x, y) = [PAPER.copy() for _ in range(2)], np.rint(place(0)).astype(int)
    for turns, frame in enumerate(frames):
        frame[y - 15 : y + 15, x - 15 : x + 15] = np.pad(np.rot90(tag, -turns), 3, constant_values=255)[
            ..., None
        ]
    up, right = follow(frames, start="aruco:7", end=MAZE.end)
    assert (up.heading, right.heading) == pytest.approx((-np.pi / 2, 0), abs=0.1)
    assert up.route.commands != right.route.commands
    assert statuses(frames, "aruco:8") == "ll"


def test_a_new_wall_is_never_routed_through(reads):
    walled = cv2.line(PAPER.copy(), *posts(AHEAD), INK, 6)
    said = statuses([shot(n, paper=walled if 3 <= n < 14 else PAPER) for n in range(24)])
    assert said == "sss" + "l" * 6 + "n" * 10 + "l" + "ssss"
    assert len(reads) == 3


def test_a_hand_that_rests_on_the_route_is_no_wall(reads):
    hand = cv2.line(PAPER.copy(), posts(AHEAD)[0], (PAPER.shape[1], PAPER.shape[0]), (190, 140, 115), 60)
    assert (
        statuses([shot(n, paper=hand if 2 <= n < 14 else PAPER) for n in range(16)]) == "ss" + "l" * 12 + "ss"
    )
    assert len(reads) == 1


def test_a_robot_that_is_not_seen_or_has_a_twin_is_lost():
    twins = cv2.circle(shot(60), np.rint(place(90)).astype(int).tolist(), 11, RED, -1)
    assert statuses([shot(0), PAPER, 0 * PAPER, twins, shot(4)]) == "sllls"


def test_a_sticker_of_its_colour_that_shifts_a_little_is_not_taken_for_the_robot():
    def with_sticker(shift):
        return cv2.circle(shot(0), np.rint(place(60) + shift).astype(int).tolist(), 12, RED, -1)

    assert statuses([with_sticker(0), with_sticker(4)]) == "ll"


def test_a_robot_at_rest_is_found_though_the_first_reading_takes_it_for_a_wall():
    puzzle = ball_by_a_stub(29)
    (step,) = follow([puzzle.pixels], start="orange", end=puzzle.end)
    assert step.at == pytest.approx(puzzle.start, abs=3)


@pytest.mark.parametrize("seed", [5, 17, 37])
def test_a_loose_wall_beside_the_robot_is_not_painted_out_with_it(seed):
    puzzle = ball_by_a_stub(seed)
    (step,) = follow([puzzle.pixels], start="orange", end=puzzle.end)
    assert stays_on(puzzle.floor, step.route.points)


def test_a_scrap_of_wall_with_its_hue_is_not_taken_for_the_robot():
    paper, (post, _) = PAPER.copy(), posts(AHEAD)
    scrap = cv2.circle(np.zeros(MAZE.floor.shape, np.uint8), post, 6, 1, -1).view(bool) & ~MAZE.floor
    paper[scrap] = (70, 20, 20)
    assert statuses([paper]) == "l"


def test_a_robot_that_leaves_its_route_gets_a_new_one():
    x, y = np.argwhere(cv2.erode(MAZE.floor.view(np.uint8), np.ones((33, 33), np.uint8)))[:, ::-1].T
    inside = (np.minimum(x, y) > 60) & (np.maximum(x, y) < len(PAPER) - 60)
    away = np.hypot(*(np.column_stack([x, y])[:, None] - MAZE.route).T).min(axis=0) * inside
    aside = int(x[away.argmax()]), int(y[away.argmax()])
    _, step = follow([shot(0), cv2.circle(PAPER.copy(), aside, 11, RED, -1)], start="red", end=MAZE.end)
    assert_right(step, aside)


def test_it_arrives_only_after_its_checkpoint():
    numbers = [0, 20, 30, 40, 30, 20]
    steps = follow(map(shot, numbers), start="red", via=[tuple(place(40))], end=tuple(place(20)))
    assert "".join(step.status[0] for step in steps) == "sssssa"


def test_edits_a_size_and_a_clearance_work_as_in_solving():
    assert statuses([shot(0)], edits=Edits(walls=[np.ravel(posts(AHEAD))])) == "n"
    assert statuses([shot(0)], clearance=25) == "n"
    (step,) = follow([shot(0)], start="red", end=MAZE.end, size="1.08m,1.08m")
    metres = (distances(MAZE.route)[-1] - 70) * 0.18 / 46
    assert (step.route.length, step.route.unit) == (pytest.approx(metres, rel=0.03), "m")
    assert sum(n for word, n in step.route.commands if word == "forward") == pytest.approx(metres, rel=0.03)
    assert {n for word, n in step.route.commands if word != "forward"} == {90}


def test_memory_does_not_grow():
    steps = follow((shot(n % 20) for n in range(90)), start="red", end=MAZE.end)
    list(islice(steps, 25))
    tracemalloc.start()
    assert all(step.status == "solved" for step in steps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25 * PAPER.nbytes


class Camera:
    """Stands in for OpenCV's capture. It goes away after 60 frames."""

    def __init__(self, _):
        self.number, self.released = -1, False
        Camera.last = self

    def isOpened(self):
        return True

    def get(self, _):
        return 0

    def read(self):
        time.sleep(0.05)
        self.number += 1
        return self.number < 60, shot(self.number // 4)[..., ::-1]

    def release(self):
        self.released = True


def test_a_camera_s_frames_are_dropped_and_not_queued(monkeypatch):
    statuses([shot(0)])  # Compiled first, or the camera might be gone.
    monkeypatch.setattr(cv2, "VideoCapture", Camera)
    numbers = []
    for step in follow("camera:0", start="red", end=MAZE.end):
        numbers.append(step.frame)
        time.sleep(0.2)
    assert np.diff(numbers[:-1]).min() > 1
    assert numbers[-1] > 50 and Camera.last.released


def saved(folder, kind, count=8):
    frames, path = [shot(n) for n in range(count)], folder / f"run{kind}"
    if kind == ".avi":
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, PAPER.shape[1::-1])
        for frame in frames:
            writer.write(frame[..., ::-1])
        writer.release()
    elif kind == ".gif":
        first, *others = map(Image.fromarray, frames)
        first.save(path, save_all=True, append_images=others)
    else:
        path.mkdir()
        for number, frame in enumerate(frames, 5):
            Image.fromarray(frame).save(path / f"frame{number}.png")
    return str(path)


def command(source, *more):
    return ["follow", source, "--start", "red", "--end", "{},{}".format(*MAZE.end), *more]


def frames_in(path):
    capture = cv2.VideoCapture(str(path))
    return Image.open(path).n_frames if path.suffix == ".gif" else int(capture.get(cv2.CAP_PROP_FRAME_COUNT))


@pytest.mark.parametrize(("kind", "film"), [(".avi", "out.gif"), (".gif", "out.mp4"), ("", "out.gif")])
def test_each_source_gives_a_line_and_a_drawing_a_frame(tmp_path, capsys, kind, film):
    assert main(command(saved(tmp_path, kind), "--json", "-o", str(tmp_path / film))) == 0
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(line["frame"], line["status"]) for line in lines] == [(n, "solved") for n in range(8)]
    assert [line["at"] for line in lines] == pytest.approx(np.array([place(n) for n in range(8)]), abs=3)
    assert frames_in(tmp_path / film) == 8


@pytest.mark.parametrize("kind", [".avi", ".gif"])
def test_a_file_that_is_cut_short_ends_there(tmp_path, capsys, kind):
    path = tmp_path / f"cut{kind}"
    whole = (tmp_path / saved(tmp_path, kind, 30)).read_bytes()
    path.write_bytes(whole[: len(whole) * 4 // 5])
    assert main(command(str(path), "-o", str(tmp_path / "out.mp4"))) == 0
    assert capsys.readouterr().out.startswith("Frame 0: solved at")
    assert 0 < frames_in(tmp_path / "out.mp4") < 30


def test_ctrl_c_leaves_a_whole_film(tmp_path, monkeypatch):
    def fourth(step):
        if step.frame == 3:
            raise KeyboardInterrupt
        return step.pixels

    monkeypatch.setattr("mazegraph.output.film.drawn", fourth)
    assert main(command(saved(tmp_path, ".avi"), "-o", str(tmp_path / "out.mp4"))) == 130
    assert frames_in(tmp_path / "out.mp4") == 3


def test_a_closed_pipe_ends_quietly_with_a_whole_film(tmp_path):
    words = command(saved(tmp_path, ".avi", 60), "--json", "-o", str(tmp_path / "out.gif"))
    with subprocess.Popen([sys.executable, "-m", "mazegraph", *words], stdout=-1, stderr=-1) as run:
        assert json.loads(run.stdout.readline())["frame"] == 0
        run.stdout.close()
        assert (run.wait(), run.stderr.read()) == (141, b"")
    assert 0 < frames_in(tmp_path / "out.gif") < 60


@pytest.mark.parametrize(
    ("frames", "options", "why"),
    [
        ([], {}, "there is no frame"),
        ([PAPER, PAPER[1:]], {}, "frame 1 is not of the first one's size"),
        ([PAPER], {"start": "10,10"}, "is not a robot"),
        ([PAPER], {"start": "aruco:50"}, "run from 0 to 49"),
        ([PAPER], {"start": "aruco:1", "dictionary": "9X9"}, "no ArUco dictionary"),
        ([PAPER], {"end": (5000, 5)}, "off the picture"),
        ([PAPER * 0], {}, "no maze found"),
        (__file__, {}, "not a video"),
        ("missing.mp4", {}, "cannot read missing.mp4"),
    ],
)
def test_bad_input_is_refused(frames, options, why):
    with pytest.raises(MazeError, match=why):
        list(follow(frames, **options))


def test_a_doubt_ahead_makes_the_route_uncertain_until_the_robot_has_passed_it():
    paper = np.minimum(PAPER, cv2.line(PAPER.copy(), *posts(4), (PAPER.max(axis=(0, 1)) - 35).tolist(), 2))
    door = (distances(MAZE.route)[8] - 70) / 4
    steps = list(follow([shot(n, paper=paper) for n in range(int(door) + 16)], start="red", end=MAZE.end))
    assert {step.status for step in steps[: int(door)]} <= {"uncertain", "no-route"}
    assert steps[-1].status == "solved"
