"""The nearest exit, the best tour, second routes, the narrowest place and driving commands."""

import json
from itertools import islice, pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazegraph
from mazegraph import Edits, EndsNotFoundError, Maze, MazeError, output, solve
from mazegraph.cli import main
from mazegraph.output.fields import front
from mazegraph.picture import decode
from mazegraph.synthetic import generate, lattice, photograph

SEEDS = st.integers(0, 10_000)


def board(seed, size=9, holes=4):
    """A maze with loops as a text, its cells as a graph, and its rooms in a random order."""
    rng, free = np.random.default_rng(seed), lattice(size, seed=seed).floor.copy()
    free[[0, -1]] = free[:, [0, -1]] = False
    doors = [(y, x) for y, x in np.argwhere(~free[1:-1, 1:-1]) + 1 if (x + y) % 2]
    free[tuple(rng.permutation(doors)[:holes].T)] = True
    graph = nx.grid_2d_graph(size, size).subgraph(map(tuple, np.argwhere(free.T).tolist()))
    rooms = [tuple(cell) for cell in rng.permutation([c for c in graph if c[0] % 2 and c[1] % 2]).tolist()]
    return Maze(decode("\n".join("".join(row) for row in np.where(free, " ", "#")).encode())), graph, rooms


@given(SEEDS)
def test_the_nearest_end_is_nearest_by_walking(seed):
    maze, graph, (start, *ends) = board(seed)
    steps, solution = nx.shortest_path_length(graph, start), maze.solve(start=start, ends=ends[:4])
    assert solution.route.length == steps[solution.end] == min(steps[end] for end in ends[:4])
    assert front(solution)[ends[5][::-1]] == min(nx.shortest_path_length(graph, ends[5], e) for e in ends[:4])


@given(SEEDS)
def test_any_order_is_the_best_of_all(seed):
    maze, graph, (start, end, *via) = board(seed)
    steps, via = dict(nx.shortest_path_length(graph)), via[:5]
    tours = {
        o: sum(steps[a][b] for a, b in pairwise([start, *(via[i] for i in o), end]))
        for o in permutations(range(5))
    }
    solution = maze.solve(start=start, end=end, via=via, any_order=True)
    assert solution.route.length == tours[tuple(solution.route.order)] == min(tours.values())
    assert solution.route.order_is_exact
    assert maze.solve(edits=solution.edits).route.length == solution.route.length


def test_beyond_ten_checkpoints_the_order_is_good_and_says_that_it_may_not_be_best():
    xs = np.random.default_rng(0).permutation(np.arange(1, 31))
    solution = solve(
        np.ones((1, 40), bool), start=(0, 0), end=(39, 0), via=[(x, 0) for x in xs], any_order=True
    )
    assert (solution.route.length, solution.route.order_is_exact) == (39, False)
    assert "perhaps not the best" in output.summary(solution)


@given(SEEDS, st.integers(0, 5))
def test_the_other_routes_are_the_next_shortest_simple_paths(seed, holes):
    maze, graph, (start, end, *_) = board(seed, holes=holes)
    lengths = [len(path) - 1 for path in islice(nx.shortest_simple_paths(graph, start, end), 4)]
    solution = maze.solve(start=start, end=end, routes=4)
    routes = [solution.route, *solution.alternatives]
    assert [route.length for route in routes] == lengths
    assert len({route.points.tobytes() for route in routes}) == len(routes)
    assert solution.unique == (len(lengths) == 1)


@pytest.mark.parametrize("shape", ["square", "circular"])
def test_a_picture_s_other_routes_cross_no_wall_and_are_drawn(shape):
    puzzle = generate(shape, 8, seed=4, loops=8)
    solution = solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, routes=3)
    lengths = [route.length for route in (solution.route, *solution.alternatives)]
    assert (solution.unique, len(lengths), sorted(lengths)) == (False, 3, pytest.approx(lengths, rel=0.02))
    for other in solution.alternatives:
        assert "wall" not in (puzzle.fault(other.points) or "")
    assert 'id="alternatives"' in output.overlay(solution)
    assert solve(generate(shape, 8, seed=4).pixels, routes=3).alternatives == ()


def test_check_names_a_wall_that_removes_the_second_route(tmp_path):
    from concurrent.futures import ThreadPoolExecutor

    from PIL import Image

    puzzles = (generate("square", 8, seed=seed, loops=1).pixels for seed in range(20))
    Image.fromarray(next(p for p in puzzles if not solve(p).unique)).save(path := tmp_path / "maze.png")
    (row,) = mazegraph.check(path, overlays=tmp_path / "drawn", executor=ThreadPoolExecutor())
    mended = solve(path, edits=Edits(walls=[row.second_route_wall]))
    assert (mended.unique, round(mended.route.length, 1)) == (True, row.length)
    assert "--wall {},{},{},{}".format(*row.second_route_wall) in row.problems[0]
    assert 'id="alternatives"' in (tmp_path / row.overlay).read_text()


def test_several_ends_in_a_photo_and_in_an_edits_file():
    puzzle = photograph(generate("square", 8, seed=2), seed=1)
    near = tuple(puzzle.route[7])
    solution = solve(puzzle.pixels, start=puzzle.start, ends=[puzzle.end, near], clearance=2)
    assert solution.end == near
    stored = json.loads(solution.edits.to_json())
    assert (stored["version"], len(stored["ends"]), stored["clearance"], "end" in stored) == (
        3,
        2,
        "2",
        False,
    )
    assert solve(puzzle.pixels, edits=solution.edits, end=puzzle.end).end == puzzle.end


def test_the_command_takes_several_ends_and_a_candidate_s_number(tmp_path, capsys):
    (path := tmp_path / "maze.txt").write_text("# ### #\n#     #\n# ### #\n# #   #\n# #####")
    with pytest.raises(EndsNotFoundError) as error:
        solve(path)
    assert main([str(path), "--start", "1", "--end", "3", "--end", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [tuple(result["start"]), tuple(result["end"])] == [error.value.candidates[i] for i in (0, 2)]
    with pytest.raises(MazeError, match="there is no candidate 4: the picture has 3"):
        solve(path, start=1, end=4)


def test_the_leg_that_fails_is_named():
    hall = np.array([[1, 1, 1, 0, 1, 1]], bool)
    solution = solve(hall, start=(0, 0), via=[(2, 0), (4, 0)], end=(5, 0))
    assert solution.blocked_leg == ("checkpoint 1", "checkpoint 2")
    assert "none leads from checkpoint 1 to checkpoint 2" in output.summary(solution)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"routes": 21}, "from 1 to 20"),
        ({"routes": 2, "via": [(1, 0)]}, "give no checkpoints"),
        ({"via": [(1, 0)] * 101, "any_order": True}, "the limit is 100"),
        ({"ends": [(1, 0)] * 101}, "the limit is 100"),
        ({"heading": "ahead"}, "not a heading"),
    ],
)
def test_limits(options, why):
    with pytest.raises(MazeError, match=why):
        solve(np.ones((1, 5), bool), start=(0, 0), end=(4, 0), **options)


def test_the_narrowest_place_is_the_door_and_not_an_end_in_a_corner():
    rooms = np.pad(np.ones((80, 200), bool), 4)
    rooms[:, 60:64] = rooms[:, 130:134] = False
    rooms[10:40, 60:64] = rooms[55:69, 130:134] = True
    narrowest = solve(rooms, start=(5, 5), end=(202, 82), scale="5cm").route.narrowest
    assert narrowest.width == pytest.approx(70, abs=3)
    assert narrowest.at == pytest.approx((131.5, 61.5), abs=5)
    assert board(0)[0].solve(start=(1, 1), end=(7, 7)).route.narrowest.width == 1


def driven(commands, at, heading):
    """Where each command leaves a robot."""
    places, way = [complex(*at)], np.exp(1j * np.radians(heading))
    for word, amount in commands:
        way *= np.exp(1j * np.radians({"left": -amount, "right": amount}.get(word, 0)))
        places += [places[-1] + way * amount] * (word == "forward")
    return np.array(places).view(float).reshape(-1, 2)


@pytest.mark.parametrize("shape", ["square", "circular", "hexagonal"])
@pytest.mark.parametrize(("heading", "degrees"), [("up", 270), (33, 33)])
def test_driving_by_the_commands_solves_the_maze(shape, heading, degrees):
    puzzle = generate(shape, 7, seed=5)
    route = solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, heading=heading).route
    assert puzzle.fault(driven(route.commands, route.points[0], degrees)) is None
    if shape == "square":
        assert {amount for word, amount in route.commands[1:] if word != "forward"} == {90}


def test_commands_in_a_text_and_a_turn_at_a_checkpoint():
    bend = decode(b"#S###\n#   #\n###E#")
    assert solve(bend).route.commands == [
        ["forward", 1],
        ["left", 90],
        ["forward", 2],
        ["right", 90],
        ["forward", 1],
    ]
    assert solve(bend, heading="left").route.commands[0] == ["left", 90]
    there_and_back = solve(bend, via=[(3, 1)], end=(2, 1)).route.commands
    assert [amount for _, amount in there_and_back[2:]] == [2, 180, 1]


def test_with_a_size_a_slanted_photo_has_right_angles_and_waypoints_with_y_down():
    puzzle = photograph(generate("square", 6, seed=1, ends="markers"), seed=2, perspective=0.12)
    route = solve(puzzle.pixels, start=puzzle.start, end=puzzle.end, size="1.08m,1.08m").route
    lengths = np.array([amount for word, amount in route.commands if word == "forward"])
    assert lengths == pytest.approx((lengths / 0.18).round() * 0.18, abs=0.02)
    assert route.waypoints[0, :2] == pytest.approx(0.09 + 0.18 * route.cells[0], abs=0.02)
    assert route.waypoints[0, 2] == pytest.approx({"R": 0, "D": 1.57, "U": -1.57}[route.moves[0]], abs=0.2)
    assert solve(puzzle.pixels, start=puzzle.start, end=puzzle.end).route.waypoints is None
