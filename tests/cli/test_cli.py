"""The command: its flags, streams, files and exit statuses."""

import json
import logging
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import mazegraph
from mazegraph.cli import console, main
from mazegraph.floor.model import Doubt
from mazegraph.synthetic import generate

FORK = "#S#####\n#     #\n# #####\n#     #\n#####E#\n"
THREE_DOORS = "# # ###\n#     #\n# #####\n#     #\n##### #\n"
PUZZLE = generate("square", 8, corridor=16)
ENDS = ["--start", "{:.0f},{:.0f}".format(*PUZZLE.start), "--end", "{:.0f},{:.0f}".format(*PUZZLE.end)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fork.txt").write_text(FORK)
    Image.fromarray(PUZZLE.pixels).save("maze.png")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments else out, err

    return run


def written():
    return {path.name for path in Path().iterdir()} - {"fork.txt", "maze.png"}


def test_a_picture_gives_a_summary_and_an_overlay_in_the_current_folder(command):
    Path("in").mkdir()
    Path("maze.png").rename("in/é & <b>.png")
    status, out, _ = command("in/é & <b>.png", *ENDS)
    assert status == 0 and written() == {"in", "é & <b>.route.svg"}
    assert out.startswith("Solved: a route of ") and out.endswith(" 0 loops\nWrote é & <b>.route.svg\n")


def test_json_holds_the_route_and_names_each_file(command):
    status, result, _ = command("maze.png", *ENDS, "--json", "-o", "a.svg", "-o", "b.CSV")
    assert (status, result["status"], result["files"]) == (0, "solved", ["a.svg", "b.CSV"])
    assert PUZZLE.fault(result["route"]["points"]) is None and written() == {"a.svg", "b.CSV"}


def test_a_text_maze_is_printed_alone_on_standard_output(command):
    status, out, err = command("fork.txt")
    assert (status, out, written()) == (0, "#S#####\n#*    #\n#*#####\n#*****#\n#####E#\n", set())
    assert "Solved" in err


def test_the_filled_board_is_written_alone(command):
    command("fork.txt", "--show", "filled", "-o", "out.txt")
    assert Path("out.txt").read_text() == "#S#####\n# #####\n# #####\n#     #\n#####E#\n"


def test_another_view_is_named_after_itself(command):
    command("fork.txt", "--show", "graph")
    assert written() == {"fork.graph.svg"}


@pytest.mark.parametrize("arguments", [["fork.txt", "--start", "--end"], ["--start", "--end", "fork.txt"]])
def test_bare_ends_are_found(command, arguments):
    _, result, _ = command("--json", *arguments)
    assert (result["start"], result["end"]) == ([1, 0], [5, 4])


def test_negative_coordinates_are_values_and_no_route_exits_with_1(command):
    status, result, _ = command("fork.txt", "--wall", "-3,2,9,2", "--json")
    assert (status, result["status"], result["route"]) == (1, "no-route", None)


def test_a_doubt_is_listed_and_exits_with_3(command, monkeypatch):
    doubtful = replace(mazegraph.solve("fork.txt"), doubts=(Doubt((1, 2), "a faint wall", 1, (0, 2, 2, 2)),))
    monkeypatch.setattr(mazegraph.Maze, "solve", lambda *_, **__: doubtful)
    status, result, err = command("fork.txt", "--json")
    assert (status, result["status"], result["doubts"][0]["at"]) == (3, "uncertain", [1, 2])
    assert "1. at 1,2: a faint wall" in err and "--wall 0,2,2,2" in err
    assert result["doubts"][0]["wall"] == [0, 2, 2, 2]


def test_saved_edits_give_the_same_result_and_may_be_saved_over_themselves(command):
    flags = ["--via", "5,1", "--gap", "5,1,5,3", "--ruler", "0,0,4,0,2m"]
    _, first, _ = command("fork.txt", *flags, "--save-edits", "e.json", "--json")
    _, again, _ = command("fork.txt", "--edits", "e.json", "--save-edits", "e.json", "--json")
    assert again == first and (first["route"]["length"], first["route"]["unit"]) == (4, "m")


def test_the_automaton_says_when_it_leaves_loops(command):
    assert "left loops" in command("fork.txt", "--method", "automaton", "--gap", "5,1,5,3")[2]
    assert "left loops" not in command("fork.txt", "--method", "automaton")[2]


def test_unplain_ends_are_listed_and_drawn_numbered(command):
    Path("doors.txt").write_text(THREE_DOORS)
    status, result, err = command("doors.txt", "--json", "-o", "a.svg", "-o", "a.csv")
    assert (status, result["status"], sorted(result["candidates"])) == (2, "error", [[1, 0], [3, 0], [5, 4]])
    assert all(text in err for text in ("1,0", "3,0", "5,4", "Wrote a.svg"))
    assert written() == {"doors.txt", "a.svg"} and ">3</text>" in Path("a.svg").read_text()


def test_a_board_is_filled_and_its_stages_are_drawn_even_if_its_ends_are_not_plain(command):
    Path("doors.txt").write_text(THREE_DOORS)
    assert command("doors.txt", "--show", "filled", "-o", "out.txt")[0] == 2
    assert Path("out.txt").read_text().splitlines()[:2] == ["# # ###", "#   ###"]
    assert command("doors.txt", "--show", "stages")[0] == 2
    assert "Possible ends" in Path("doors.stages.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "name a picture"),
        (["missing.png"], "no such file"),
        (["maze.png", "--start", "1;2"], "not a point"),
        (["maze.png", "--wall", "1,2"], "X,Y,X,Y"),
        (["maze.png", "--walls", "grey"], "neither dark nor light"),
        (["maze.png", "--page", "2"], "no page 2"),
        (["maze.png", "--clearance", "2m"], "needs a scale"),
        (["maze.png", "--scale", "1m", "--ruler", "0,0,1,1,2m"], "not allowed with"),
        (["maze.png", "--sovle"], "unrecognized arguments"),
        (["maze.png", "-o", "a.svg", "-o", "a.doc"], "cannot write a '.doc' file"),
        (["maze.png", "-o", "nowhere/a.svg"], "no such folder"),
        (["maze.png", "-o", "."], "it is a folder"),
        (["maze.png", "-o", "x" * 300 + ".svg"], "too long"),
        (["maze.png", "-o", "./maze.png"], "overwrite"),
        (["maze.png", "--save-edits", "maze.png"], "overwrite"),
        (["maze.png", "--save-edits", "a.json", "-o", "a.json"], "overwrite"),
        (["maze.png", "--show", "stages", "-o", "a.gif"], "cannot show 'stages'"),
        (["maze.png", *ENDS, "-o", "a.svg", "--size", "2m"], "not a size"),
        (["graph"], "required"),
        (["graph", "maze.png", "-o", "a.gif"], "cannot write a '.gif' file"),
        (["graph", "maze.png", "--prune", "-3"], "not a length"),
    ],
)
def test_bad_input_gives_one_line_one_object_and_no_file(command, arguments, complaint):
    status, result, err = command(*arguments, "--json")
    assert (status, result["status"], written()) == (2, "error", set())
    assert complaint in result["error"] and err.splitlines()[-1] == f"mazegraph: {result['error']}"
    assert "Traceback" not in err


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_input_is_not_overwritten_through_a_link(command, link):
    link("maze.png", "maze.route.svg")
    assert command("maze.png", *ENDS)[0] == 2
    assert np.array_equal(Image.open("maze.png"), PUZZLE.pixels)


@pytest.mark.parametrize(("fault", "expected"), [(KeyboardInterrupt, 130), (MemoryError, 2), (KeyError, 2)])
def test_a_failure_in_the_work_still_gives_one_object_and_keeps_the_old_file(
    command, monkeypatch, fault, expected
):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr(mazegraph.Maze, "solve", fail)
    Path("a.svg").write_text("old")
    status, result, _ = command("maze.png", "-o", "a.svg", "--json")
    assert (status, result["status"], Path("a.svg").read_text()) == (expected, "error", "old")


def test_graph_prunes_a_mask_and_writes_it_in_real_units(command):
    roads = np.zeros((40, 140), np.uint8)
    roads[10, 20:121] = roads[10:19, 70] = 255
    Image.fromarray(roads).save("roads.png")
    _, whole, _ = command("graph", "roads.png", "--json")
    assert (whole["graph"]["junctions"], whole["files"]) == (1, ["roads.graph.svg"])
    assert command("graph", "roads.png", "--scale", "2m", "--prune", "30m", "-o", "roads.graphml")[0] == 0
    assert nx.read_graphml("roads.graphml").size("weight") == pytest.approx(200, rel=0.01)


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--version"], ["graph", "--help"], ["maze.png", "-o", "a.doc"]]
)
def test_help_and_complaints_about_flags_load_no_numeric_library(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "mazegraph", *arguments], capture_output=True, text=True
    )
    assert "mazegraph" in done.stdout + done.stderr.splitlines()[-1]
    assert not any(name in done.stderr for name in ("numpy", "numba", "cv2", "PIL", "scipy"))


def test_the_help_opens_with_three_examples(command):
    status, out, _ = command("--help")
    assert status == 0 and out.split("\n\n")[1].count("\n  mazegraph ") == 3


def test_an_overlay_loads_nothing_that_only_other_views_need():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "mazegraph", "maze.png", *ENDS],
        capture_output=True,
        text=True,
    )
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "numpy" in loaded
    assert not loaded & {"matplotlib", "resvg_py", "sknw", "pypdfium2", "pillow_heif", "tqdm"}


@pytest.mark.parametrize("terminal", [True, False])
def test_slow_work_shows_its_stage_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setattr(console, "PATIENCE", 0)
    monkeypatch.setattr(console, "REFRESH", 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    shown = ""
    with console.progress():
        logging.getLogger("mazegraph.progress").debug("reading the walls")
        for _ in range(1000 if terminal else 5):
            time.sleep(0.01)
            if "reading the walls" in (shown := shown + capsys.readouterr().err):
                break
    assert ("reading the walls" in shown) == terminal


def test_json_stays_one_object_beside_the_help(command):
    status, result, err = command("--help", "--json")
    assert (status, result) == (0, {"status": "ok"}) and "examples:" in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_is_not_mistaken_for_no_route():
    with Path("/dev/full").open("w") as full:
        program = [sys.executable, "-m", "mazegraph", "--json"]
        done = subprocess.run(program, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.startswith("mazegraph: cannot print")


def test_a_flag_of_one_value_is_not_dropped_for_a_second(command):
    status, _, err = command("fork.txt", "--start", "1,0", "--start", "3,3")
    assert status == 2 and "--start takes one value" in err


def test_the_further_frames_of_an_animation_are_mentioned(command):
    Image.fromarray(PUZZLE.pixels).save(
        "two.gif", save_all=True, append_images=[Image.fromarray(~PUZZLE.pixels)]
    )
    assert "only its first frame" in command("two.gif", *ENDS)[2]


def test_a_board_is_printed_in_a_console_that_lacks_its_characters():
    Path("blocks.txt").write_text(FORK.replace("#", "\N{FULL BLOCK}"), "utf-8")
    words = [sys.executable, "-m", "mazegraph", "blocks.txt"]
    printed = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, text=True)
    assert printed.replace("*", " ") == FORK
