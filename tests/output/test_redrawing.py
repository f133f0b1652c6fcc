"""What `redraw` writes solves to the same route as the original."""

import json

import numpy as np
import pytest
from PIL import Image

from mazegraph import MazeError, redraw, solve
from mazegraph.cli import main
from mazegraph.floor.model import Doubt
from mazegraph.synthetic import generate, lattice, photograph

SQUARE = photograph(generate("square", 7, seed=2, corridor=30, wall=5), seed=3, perspective=0.12)
ROUND = generate("circular", 6, seed=1, corridor=24, wall=3, ends="markers")


def shape_of(points):
    """Places along a route, whatever its size and position."""
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    places = np.column_stack([np.interp(np.linspace(0, along[-1], 40), along, axis) for axis in points.T])
    return (places - places.mean(axis=0)) / along[-1]


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".png", ".txt"])
def test_a_slanted_photo_comes_back_with_its_moves(tmp_path, suffix):
    ends = {"start": SQUARE.start, "end": SQUARE.end}
    redraw(SQUARE.pixels, **ends).save(path := tmp_path / f"clean{suffix}")
    again = solve(path)
    assert (again.status, again.route.moves) == ("solved", solve(SQUARE.pixels, **ends).route.moves)
    assert b"<image" not in path.read_bytes() and b"/Subtype /Image" not in path.read_bytes()
    if suffix == ".txt":
        assert "*" not in path.read_text()


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".png"])
def test_a_round_maze_comes_back_with_its_route(tmp_path, suffix):
    redraw(ROUND.pixels, start=ROUND.start, end=ROUND.end).save(path := tmp_path / f"clean{suffix}")
    again = solve(path)
    assert again.status == "solved"
    assert shape_of(again.route.points) == pytest.approx(shape_of(ROUND.route), abs=0.04)


def test_a_map_has_the_true_size(tmp_path):
    original = solve(SQUARE.pixels, start=SQUARE.start, end=SQUARE.end, size="126cm,126cm")
    redraw(SQUARE.pixels, size="126cm,126cm").save(path := tmp_path / "map.yaml")
    start, end = (f"{0.105 + 0.18 * x}m,{1.185 - 0.18 * y}m" for x, y in original.route.cells[[0, -1]])
    again = solve(path, start=start, end=end, clearance="5cm")
    assert again.route.length == pytest.approx(0.18 * len(original.route.moves), rel=0.2)
    assert again.route.narrowest.width == pytest.approx(0.15, abs=0.01)


def test_a_round_map_has_the_same_route(tmp_path):
    original = solve(ROUND.pixels, start=ROUND.start, end=ROUND.end, scale="1cm", method="fronts")
    clean = redraw(ROUND.pixels, start=ROUND.start, end=ROUND.end, scale="1cm", method="fronts")
    clean.save(path := tmp_path / "map.yaml")
    start, end = map(tuple, clean._outline.ends.round())
    assert solve(path, start=start, end=end, method="fronts").route.length == pytest.approx(
        original.route.length / 100, rel=0.04
    )


def test_tiles_and_a_maze_with_no_plain_ends(tmp_path):
    tiles = lattice(21, seed=1)
    redraw(tiles.floor).save(path := tmp_path / "tiles.png")
    assert solve(path).route.moves == solve(tiles.floor).route.moves
    gates = generate("square", 6, seed=1, spare_openings=2)
    redraw(gates.pixels).save(path := tmp_path / "gates.txt")
    assert not set("SE") & set(path.read_text())


@pytest.mark.parametrize(
    ("puzzle", "name", "why"),
    [
        (ROUND, "clean.txt", "only a maze on a square grid"),
        (ROUND, "map.yaml", "needs the maze's real size"),
        (generate("weave", 8, seed=1), "clean.svg", "bridges or underpasses"),
    ],
)
def test_what_cannot_be_shown_is_refused(tmp_path, puzzle, name, why):
    with pytest.raises(MazeError, match=why):
        redraw(puzzle.pixels).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_doubt_is_said_and_exits_3_and_no_input_is_overwritten(tmp_path, capsys, monkeypatch):
    Image.fromarray(SQUARE.pixels).convert("L").save(source := tmp_path / "map.pgm")
    assert main(["redraw", str(source), "--size", "1m,1m", "-o", str(tmp_path / "map.yaml")]) == 2
    assert "would overwrite" in capsys.readouterr().err
    monkeypatch.setattr("mazegraph.maze.Maze._doubts", lambda *_: [Doubt((9, 9), "faint", 5)])
    assert main(["redraw", str(source), "-o", str(tmp_path / "clean.svg"), "--json"]) == 3
    result = json.loads(capsys.readouterr().out)
    assert (result["status"], result["doubts"][0]["why"]) == ("uncertain", "faint")
