"""Marking attempts: moves, points and drawn lines."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from solving import true_moves

import mazegraph
from mazegraph import MazeError, judge
from mazegraph.cli import main
from mazegraph.judging import mark
from mazegraph.picture import decode
from mazegraph.synthetic import generate, photograph
from specimens.attempts import attempted

TEXT = b"#S###\n#   #\n# # #\n#   #\n#E###"
PUZZLE = generate(size=6, seed=1, corridor=24)
SOLVED = mazegraph.solve(PUZZLE.pixels)


@pytest.mark.parametrize(
    ("moves", "status", "shortest", "step"),
    [
        ("DDDD", "right", True, None),
        ("down, Down d ↓ RRR", "right", True, None),
        ("DRRDDLLD", "right", False, None),
        ("DDD", "unfinished", False, None),
        ("", "unfinished", False, None),
        ("DDRD", "wrong", False, 3),
        ("U", "wrong", False, 1),
    ],
)
def test_moves(moves, status, shortest, step):
    verdict = judge(decode(TEXT), moves=moves)
    assert (verdict.status, verdict.shortest, verdict.fault and verdict.fault.step) == (
        status,
        shortest,
        step,
    )


def test_a_checkpoint_must_come_before_the_end():
    verdicts = [judge(decode(TEXT), moves=moves, via=[(3, 2)]) for moves in ("DDDD", "DRRDDLLD")]
    assert [(verdict.status, verdict.shortest) for verdict in verdicts] == [
        ("unfinished", False),
        ("right", True),
    ]


@given(st.integers(0, 99), st.sampled_from("UDLR"))
def test_no_changed_move_is_right_in_a_maze_with_one_route(where, move):
    moves = true_moves(PUZZLE)
    where %= len(moves)
    verdict = mark(SOLVED, moves=moves[:where] + move + moves[where + 1 :])
    assert (verdict.status == "right") == (move == moves[where])


@pytest.mark.parametrize("shape", ["square", "circular", "weave"])
def test_points(shape):
    puzzle = generate(shape, 8, seed=2, corridor=20)
    solution, half = mazegraph.solve(puzzle.pixels), len(puzzle.route) // 2
    right, short = (mark(solution, path=points) for points in (puzzle.route, puzzle.route[:half]))
    assert (right.status, right.shortest, short.status) == ("right", True, "unfinished")
    back = np.vstack([puzzle.route[:half], puzzle.route[half:0:-1], puzzle.route])
    assert (mark(solution, path=back).status, mark(solution, path=back).shortest) == ("right", False)
    assert mark(solution, path=puzzle.route[[0, 1, -2, -1]]).fault.why == "it crosses a wall"
    assert "begin" in mark(solution, path=puzzle.route[half:]).fault.why


def test_a_way_round_the_outside_is_wrong():
    (x0, y0), (x1, y1) = PUZZLE.start, PUZZLE.end
    path = [PUZZLE.route[1], (x0, y0 - 20), (9, y0 - 20), (9, y1 + 20), (x1, y1 + 20), PUZZLE.route[-2]]
    assert mark(SOLVED, path=path).fault.why == "it leaves the maze"


def test_points_may_not_cut_a_corner_of_a_text():
    assert judge(decode(b"#S#\n# #\n##E"), path=[(1, 0), (1, 1), (2, 2)]).status == "wrong"


def test_a_doubtful_maze_gives_an_uncertain_verdict():
    cells = np.pad(np.full((20, 40), 254, np.uint8), 5, constant_values=205)
    assert judge(cells, path=[(9, 5), (40, 9)], start=(9, 4), end=(40, 9)).status == "uncertain"


@pytest.mark.parametrize("table", ["x,y\n1,0\n1,4\n", "\ufeffY;X\r\n0,0;1,0\r\n\r\n4;1", "1 0\n1  4"])
def test_the_command(table, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_bytes(TEXT)
    Path("way.csv").write_text(table, "utf-8")
    assert main(["judge", "maze.txt", "--path", "way.csv"]) == 0
    assert capsys.readouterr().out == "Right, and a shortest route\n"
    assert main(["judge", "maze.txt", "--moves", "DDR", "--json", "-o", "marked.png"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert result["fault"] == {"at": [1.5, 2], "why": "move 3 (R) runs into a wall", "step": 3}
    assert Path("marked.png").stat().st_size


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ({"moves": "DX"}, "move 2 is 'X'"),
        ({"moves": "D", "path": [(1, 0)]}, "not both"),
        ({"path": [1, 2, 3]}, "a path is a list"),
        ({"path": [(1, 0), (1e9, 0)]}, "too long"),
        ({}, "no drawn line"),
    ],
)
def test_an_attempt_that_cannot_be_read_is_refused(attempt, words):
    with pytest.raises(MazeError, match=words):
        judge(decode(TEXT), **attempt)


@pytest.mark.parametrize(
    ("kind", "pen", "status", "shortest"),
    [
        ("right", "pencil", "right", True),
        ("detour", "biro", "right", False),
        ("unfinished", "crayon", "unfinished", False),
        ("through", "pencil", "wrong", False),
        ("through", "red", "wrong", False),
    ],
)
def test_a_photo_of_a_drawn_line(kind, pen, status, shortest):
    verdict = judge(
        photograph(attempted(generate(size=8, seed=4, corridor=28, wall=4), kind, pen=pen)).pixels
    )
    assert (verdict.status, verdict.shortest) == (status, shortest)


@pytest.mark.parametrize(("moves", "shortest"), [("RR", True), ("LLLL", False)])
def test_any_goal_counts(moves, shortest):
    verdict = mazegraph.judge(decode(b"#########\n#G   S G#\n#########"), moves=moves)
    assert (verdict.status, verdict.shortest) == ("right", shortest)


def test_an_attempt_may_begin_at_either_end_unless_one_is_shown_to_be_the_start():
    plain, lettered = b"# ###\n#   #\n### #", b"#S###\n#   #\n###E#"
    assert [mazegraph.judge(decode(maze), moves="ULLU").status for maze in (plain, lettered)] == [
        "right",
        "wrong",
    ]
