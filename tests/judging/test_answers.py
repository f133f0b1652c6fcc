"""Marking in bulk, and the ways in which moves are written."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegraph import Maze, MazeError, judge, judge_all, maze
from mazegraph.cli import main
from mazegraph.picture import decode
from mazegraph.request.attempts import parse_moves

OPEN, SEALED = "#S###\n#   #\n###E#\n", "#S###\n# # #\n###E#\n"


@pytest.fixture
def answers(tmp_path):
    (tmp_path / "open.txt").write_text(OPEN)
    (tmp_path / "sealed.txt").write_text(SEALED)

    def write(*lines, encoding="utf-8"):
        text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        (path := tmp_path / "answers.jsonl").write_bytes(text.encode(encoding))
        return path

    return write


@given(st.lists(st.tuples(st.sampled_from(range(4)), st.integers(1, 12)), max_size=6))
def test_counts_words_and_the_compass_mean_the_same(runs):
    plain = "".join("UDLR"[way] * count for way, count in runs)
    for names, form, comma in (
        ("UDLR", "{}{}", ""),
        (["up", "down", "left", "right"], "{} {}", ", "),
        ("NSWE", "{} x{}", " "),
        (["North", "South", "West", "East"], "{}: {}", "\n"),
    ):
        assert parse_moves(comma.join(form.format(names[way], count) for way, count in runs)) == plain


@pytest.mark.parametrize(
    "moves", ["1. right 2. down", "4R4D", "R1.5", "R 1 2", "R-2", "END", "R999999999999"]
)
def test_moves_that_could_mean_two_things_are_refused(moves):
    with pytest.raises(MazeError):
        parse_moves(moves)


def test_unreachable_is_an_answer_and_a_maze_is_a_source():
    assert judge(Maze(decode(SEALED.encode())), moves="Unreachable.").status == "right"
    verdict = judge(Maze(decode(OPEN.encode())), moves="unreachable")
    assert (verdict.status, verdict.fault.why) == ("wrong", "there is a route")
    assert verdict._repr_svg_().lstrip().startswith("<")
    assert repr(verdict.solution.grid) == "<Grid: 5 x 3, tiles>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bad_lines_spoil_nothing_and_each_picture_is_read_once(answers, monkeypatch, encoding):
    solved, solve = [], maze.solve
    monkeypatch.setattr(maze, "solve", lambda path, **how: solved.append(path.name) or solve(path, **how))
    path = answers(
        {"picture": "open.txt", "moves": "D R2 D"},
        {"picture": "sealed.txt", "moves": "unreachable"},
        "",
        "{not json",
        {"picture": "gone.png", "moves": "R"},
        {"picture": "open.txt", "path": [[1, 0], [1, 1], [3, 1], [3, 2]]},
        {"picture": "open.txt", "moves": ["down", "down"]},
        {"picture": "open.txt", "moves": 7},
        {"picture": "open.txt", "path": "open.txt"},
        {"picture": "open.txt"},
        encoding=encoding,
    )
    rows = judge_all(path, executor=ThreadPoolExecutor(1))
    assert "".join(row["status"][0] for row in rows) == "rreerweee"
    assert rows[2]["fault"].startswith("line 4: ")
    assert sorted(solved) == ["gone.png", "open.txt", "sealed.txt"]


def test_the_command_scores_and_its_report_keeps_text_as_text(answers, tmp_path, capsys):
    path = answers(
        {"picture": "open.txt", "moves": "DRRD", "model": "=cmd()", "logprob": -1.5, "status": "mine"},
        {"picture": "sealed.txt", "moves": "DR"},
    )
    report = tmp_path / "scores.csv"
    assert main(["judge", str(path), "--report", str(report)]) == 1
    assert "1 of 2 right (1 shortest), 1 wrong" in capsys.readouterr().out
    first, second = csv.DictReader(report.read_text().splitlines())
    assert (first["model"], first["logprob"], first["given_status"]) == ("'=cmd()", "-1.5", "mine")
    assert (first["status"], first["shortest"], second["fault"]) == (
        "right",
        "true",
        "move 2 (R) runs into a wall",
    )
    assert main(["judge", str(path), "--report", str(path)]) == 2
