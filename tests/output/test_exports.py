"""Files of data and text, read back by other libraries or compared with answers worked out here."""

import csv
import io
import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazegraph
from mazegraph import MazeError
from mazegraph.graph import trace_mask
from mazegraph.output import as_json, as_text, render, render_graph, summary
from mazegraph.picture import Picture, decode
from mazegraph.request import Scale
from mazegraph.synthetic import generate, lattice

RING = b"#S#####\n#     #\n# ### #\n#     #\n###E###\n"
READERS = {
    ".graphml": lambda data: nx.read_graphml(io.BytesIO(data), force_multigraph=True),
    ".gexf": lambda data: nx.read_gexf(io.BytesIO(data)),
    ".json": lambda data: nx.node_link_graph(json.loads(data), edges="edges"),
}


@pytest.fixture(scope="module")
def ring():
    return mazegraph.solve(decode(RING), scale="0.5m")


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


def test_the_json_object_has_its_points_in_pixels_and_its_length_in_the_unit(ring):
    result = json.loads(render(ring, ".json"))
    assert result == as_json(ring)
    assert (result["status"], result["start"], result["end"], result["doubts"]) == (
        "solved",
        [1, 0],
        [3, 4],
        [],
    )
    assert result["route"] == {
        "points": [[1, 0], [1, 3], [3, 3], [3, 4]],
        "length": 3,
        "unit": "m",
        "under": [],
        "cells": [[1, 0], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [3, 4]],
        "moves": "DDDRRD",
        "waypoints": [[0.5, 0, 1.570796327], [0.5, 1.5, 0], [1.5, 1.5, 1.570796327], [1.5, 2, 1.570796327]],
        "commands": [["forward", 1.5], ["left", 90], ["forward", 1], ["right", 90], ["forward", 0.5]],
        "narrowest": {"at": [1, 0], "width": 0.5},
        "order": None,
        "order_is_exact": None,
    }
    assert [check["agrees"] for check in result["checks"].values()] == [True, True]
    assert result["graph"] == {"junctions": 2, "dead_ends": 2, "loops": 1}


def test_the_summary_gives_the_verdict_and_the_counts(ring):
    assert summary(ring) == "Solved: a route of 3 m from 1,0 to 3,4\n2 junctions, 2 dead ends, 1 loop"


@pytest.mark.parametrize("suffix", READERS)
def test_networkx_reads_the_graph_back_with_weights_positions_and_parallel_edges(ring, suffix):
    graph = READERS[suffix](render_graph(ring.picture, ring.network, suffix, scale=ring.scale))
    assert sorted(weight for *_, weight in graph.edges(data="weight")) == [0.5, 0.5, 2, 4]
    assert {(node["x"], node["y"]) for _, node in graph.nodes(data=True)} == {(1, 0), (1, 1), (3, 3), (3, 4)}


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize(("mask", "nodes"), [(np.zeros((4, 4), bool), 0), (np.ones((1, 1), bool), 1)])
def test_empty_and_one_pixel_masks_give_files_that_can_be_read(suffix, mask, nodes):
    assert len(READERS[suffix](render_graph(Picture(mask), trace_mask(mask), suffix))) == nodes


@pytest.mark.parametrize("suffix", [".svg", ".png"])
@pytest.mark.parametrize("mask", [np.zeros((4, 4), bool), np.ones((4, 4), bool), np.ones((1, 1), bool)])
def test_empty_full_and_one_pixel_masks_can_be_drawn(suffix, mask):
    assert render_graph(Picture(mask), trace_mask(mask), suffix)[1:4].lower() == suffix[1:].encode()


def test_the_edge_table_and_the_graph_as_geojson_list_each_edge(ring):
    rows = table(render_graph(ring.picture, ring.network, ".csv", scale=Scale(2, "m")))
    assert sorted(float(row["weight"]) for row in rows) == [2, 2, 8, 16]
    assert [float(rows[0][name]) for name in ("source_x", "source_y", "target_x", "target_y")] == [1, 0, 1, 1]
    features = json.loads(render_graph(ring.picture, ring.network, ".geojson"))["features"]
    assert [feature["geometry"]["type"] for feature in features] == ["Point"] * 4 + ["LineString"] * 4


def test_waypoints_come_in_pixels_and_in_the_unit(ring):
    rows = table(render(ring, ".csv"))
    assert [[float(row[name]) for name in ("x", "y", "x_m", "y_m")] for row in rows[:2]] == [
        [1, 0, 0.5, 0],
        [1, 3, 0.5, 1.5],
    ]


def test_waypoints_as_written_cross_no_wall():
    puzzle = generate("circular", 8, corridor=14)
    rows = table(render(mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end), ".csv"))
    assert puzzle.fault([(float(row["x"]), float(row["y"])) for row in rows]) is None


def test_with_no_route_the_files_hold_none():
    solution = mazegraph.solve(decode(b"#S#\n###\n#E#"))
    assert as_json(solution)["route"] is None and render(solution, ".csv") == b"x,y\n"
    assert as_text(solution) == "#S#\n###\n#E#\n"


def test_geojson_has_the_floor_with_its_hole_and_the_route(ring):
    floor, route = json.loads(render(ring, ".geojson"))["features"]
    _, hole = floor["geometry"]["coordinates"]
    assert {tuple(corner) for corner in hole} == {(1.5, 1.5), (4.5, 1.5), (4.5, 2.5), (1.5, 2.5)}
    assert route["geometry"] == {"type": "LineString", "coordinates": [[1, 0], [1, 3], [3, 3], [3, 4]]}


def test_a_text_maze_is_printed_with_its_route_and_its_marks(ring):
    assert as_text(ring) == "#S#####\n#*    #\n#*### #\n#***  #\n###E###\n"


def test_the_route_is_never_drawn_in_the_character_of_the_walls():
    solution = mazegraph.solve(
        decode(b"x:3\ny:3\nwall=*\nscreen=\n* *\n* *\n* *\n"), start=(1, 0), end=(1, 2)
    )
    assert as_text(solution) == "*S*\n*o*\n*E*\n"


def test_a_bridge_leaves_the_walls_beneath_it_in_the_text():
    solution = mazegraph.solve(
        decode(b"#######\nS  #  E\n#######"), edits=mazegraph.Edits(bridges=["2,1,4,1"])
    )
    assert as_text(solution).splitlines()[1] == "S**#**E"


def test_a_micromouse_cell_is_filled_from_post_to_post():
    board = "o---o---o\n| S     |\no   o---o\n| G |   |\no---o---o\n"
    filled = as_text(mazegraph.solve(decode(board.encode())), show="filled")
    assert filled == "o---o---o\n| S ####|\no   o---o\n| G |###|\no---o---o\n"


def by_the_rule(rows):
    """A cell with three walls beside it becomes wall; off the board is not wall."""
    cells = {(x, y): character for y, row in enumerate(rows) for x, character in enumerate(row)}
    while dead := [
        (x, y)
        for (x, y), character in cells.items()
        if character == " "
        and [cells.get(at) for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))].count("#") >= 3
    ]:
        cells.update(dict.fromkeys(dead, "#"))
    return ["".join(cells[x, y] for x in range(len(row))) for y, row in enumerate(rows)]


@given(st.integers(0, 999), st.integers(0, 4), st.sampled_from([1, 3, 5, 7]))
def test_the_filled_board_is_what_the_rule_leaves_with_a_third_opening_too(seed, loops, opening):
    puzzle = lattice(9, seed=seed, loops=loops)
    floor = puzzle.floor.copy()
    floor[opening, 0] = True
    rows = ["".join(row) for row in np.where(floor, " ", "#")]
    solution = mazegraph.solve(decode("\n".join(rows).encode()), start=puzzle.start, end=puzzle.end)
    assert as_text(solution, show="filled").splitlines() == by_the_rule(rows)


def test_a_maze_with_no_grid_is_refused_as_text():
    with pytest.raises(MazeError, match="only a maze on a square grid"):
        as_text(mazegraph.solve(np.ones((9, 30), bool), start=(0, 4), end=(29, 4)))


def test_save_chooses_by_extension_and_spares_the_input(tmp_path):
    (maze := tmp_path / "maze.txt").write_bytes(RING)
    solution = mazegraph.solve(maze)
    solution.save(tmp_path / "route.PNG")
    assert (tmp_path / "route.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(MazeError, match="overwrite"):
        solution.save(maze)
    with pytest.raises(MazeError, match="no view called 'ruote'"):
        solution.save(tmp_path / "route.svg", show="ruote")
    assert maze.read_bytes() == RING


def test_graphml_spells_booleans_as_its_schema_does():
    solution = mazegraph.solve(np.ones((1, 9), bool), start=(0, 0), end=(8, 0))
    assert b">false</data>" in mazegraph.output.render(solution, ".graphml")
