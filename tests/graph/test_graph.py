from collections import Counter

import cv2
import networkx as nx
import numpy as np
import pytest
from floors import blobs, drawn, graph_topology, masks, some_cells, stroke, topology
from hypothesis import given
from hypothesis import strategies as st

from mazegraph.errors import MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement
from mazegraph.graph import skeleton_graph, trace, trace_mask
from mazegraph.skeleton import thin
from mazegraph.synthetic import generate, lattice


def weights(graph):
    return sorted(weight for _, _, weight in graph.edges(data="weight"))


def kinds(graph):
    return Counter(kind for _, kind in graph.nodes(data="kind"))


@given(masks, st.sampled_from([4, 8]), st.sampled_from([0, 3, 1000]))
def test_graph_has_the_pieces_and_loops_of_the_floor(mask, connectivity, prune):
    network = trace_mask(mask, connectivity=connectivity, prune=prune)
    graph = network.to_networkx()
    assert graph_topology(graph) == topology(mask, connectivity)
    assert network.loops == topology(mask, connectivity)[1]
    assert (network.junctions, network.dead_ends) == (kinds(graph)["junction"], kinds(graph)["endpoint"])


@given(masks, st.sampled_from([4, 8]))
def test_each_edge_runs_between_its_nodes_and_is_as_long_as_its_points(mask, connectivity):
    graph = skeleton_graph(mask, connectivity=connectivity)
    for a, b, edge in graph.edges(data=True):
        assert tuple(edge["points"][0]) == graph.nodes[min(a, b)]["pos"]
        assert tuple(edge["points"][-1]) == graph.nodes[max(a, b)]["pos"]
        assert edge["weight"] == pytest.approx(np.hypot(*np.diff(edge["points"], axis=0).T).sum())
        assert edge["weight"] > 0 and edge["width"] >= 1


@given(masks)
def test_the_graph_can_be_edited_like_one_that_networkx_built(mask):
    network = trace_mask(mask)
    graph, built = network.to_networkx(), nx.empty_graph(len(network.degrees), nx.MultiGraph)
    built.add_edges_from(network.ends.tolist())
    for a, b in network.ends.tolist()[::2]:
        assert graph.add_edge(a, b) == built.add_edge(a, b)
        for each in (graph, built):
            each.remove_edge(b, a, min(each[a][b]))
    assert list(graph.edges) == list(built.edges) and dict(graph.degree) == dict(built.degree)


def test_empty_full_and_one_pixel_masks():
    assert len(skeleton_graph(np.zeros((5, 5), bool))) == 0
    dot = skeleton_graph(drawn("#### ##.# ####"))
    assert dict(dot.nodes(data=True)) == {0: {"pos": (2.0, 1.0), "kind": "isolated"}}
    assert len(skeleton_graph([[True]])) == 1
    for shape in ((2, 2), (9, 9), (40, 40), (90, 90)):
        full = skeleton_graph(np.ones(shape, bool))
        assert graph_topology(full) == (1, 0) and len(full) <= 2
    assert weights(skeleton_graph(np.ones((1, 9), bool))) == [8]


def test_parallel_corridors_and_rings_are_kept():
    theta = skeleton_graph(drawn("..... .###. ..... .###. .###. .###. ....."))
    assert len(theta) == 2 and weights(theta) == [4, 8, 12]
    ring = skeleton_graph(drawn("... .#. ..."))
    assert kinds(ring) == {"waypoint": 1} and weights(ring) == [8]


@pytest.mark.parametrize(("width", "connectivity"), [(3, 4), (3, 8), (8, 4), (8, 8), (60, 8)])
@pytest.mark.parametrize("degrees", [0, 10, 22.5, 45, 60, 107])
def test_a_straight_corridor_is_measured_at_any_angle(degrees, width, connectivity):
    graph = skeleton_graph(stroke(degrees, 400, width)[0], connectivity=connectivity)
    ((a, b, edge),) = graph.edges(data=True)
    chord = np.hypot(*np.subtract(graph.nodes[a]["pos"], graph.nodes[b]["pos"]))
    assert edge["weight"] == pytest.approx(chord, rel=0.01)
    assert chord == pytest.approx(400, abs=width + 1)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("width", [3, 9, 60])
def test_a_circle_is_measured(width, connectivity):
    ring = abs(np.hypot(*np.mgrid[-200:201, -200:201]) - 150) <= width / 2
    ((_, _, edge),) = skeleton_graph(ring, connectivity=connectivity).edges(data=True)
    assert edge["weight"] == pytest.approx(2 * np.pi * 150, rel=0.01)
    assert edge["width"] == pytest.approx(width, abs=1.5)


def test_width_is_the_narrowest_and_follows_the_scale():
    hall = np.ones((9, 80), bool)
    hall[:3, 40] = hall[6:, 40] = False
    ((_, _, edge),) = trace_mask(hall, Placement.resized(2)).to_networkx(0.1).edges(data=True)
    assert edge["width"] == pytest.approx(3 * 2 * 0.1)


@pytest.mark.parametrize("degrees", [0, 20, 45])
@pytest.mark.parametrize(("corridor", "wall"), [(8, 2), (12, 3), (20, 20), (60, 6)])
def test_counts_are_those_of_the_plan(corridor, wall, degrees):
    puzzle = generate("square", 7, seed=corridor, corridor=corridor, wall=wall, loops=12, ends="markers")
    network = trace(thin(Floor(puzzle.rotated(degrees).floor, corridor)))
    degree = Counter(min(doors, 3) for _, doors in puzzle.plan.passages.degree)
    assert (network.junctions, network.dead_ends) == (degree[3], degree[1])
    assert network.loops == graph_topology(puzzle.plan.passages)[1]


def test_a_ragged_wall_grows_no_whiskers():
    hall = np.ones((24, 300), bool)
    hall[[0, 1, -2, -1]] = False
    hall[:2, 20:280:13] = hall[-2:, 25:280:17] = True
    assert kinds(skeleton_graph(hall)) == {"endpoint": 2}


def test_a_dead_end_stops_in_the_middle_and_keeps_its_width():
    square_ended = cv2.fillPoly(
        np.zeros((200, 200), np.uint8), [np.array([(9, 29), (29, 9), (189, 169), (169, 189)])], 1
    )
    ((_, _, edge),) = skeleton_graph(square_ended).edges(data=True)
    assert edge["width"] == pytest.approx(29, abs=2)
    assert abs(np.subtract(*edge["points"].T)).max() <= 2


def test_a_narrow_corridor_off_a_hall_is_no_whisker():
    hall = np.zeros((260, 600), bool)
    hall[:200] = hall[:, 300:306] = True
    assert max(y for _, (_, y) in skeleton_graph(hall).nodes(data="pos")) > 250


@pytest.mark.parametrize("detail", ["none", "crack", "speck", "door", "island"])
def test_a_large_mask_is_reduced_only_if_nothing_is_lost(detail):
    mask = np.zeros((1500, 1500), bool)
    mask[100:200, 100:1400] = mask[203:303, 100:1400] = True
    if detail != "none":
        at = {
            "crack": np.s_[303:400, 700],
            "speck": (102, 700),
            "door": np.s_[200:203, 700],
            "island": (98, 700),
        }
        mask[at[detail]] ^= True
    network = trace_mask(mask)
    graph = network.to_networkx()
    assert graph_topology(graph) == topology(mask, 8)
    if detail == "none":
        assert network.skeleton.cells.size < mask.size / 9
        assert network.widths == pytest.approx([95, 95], abs=5)
        assert sorted(network.positions[:, 1]) == pytest.approx([149.5, 149.5, 252.5, 252.5], abs=6)
    assert (network.positions[:, 1].max() > 390) == (detail == "crack")


def test_prune_joins_up_the_edges_that_it_leaves():
    comb = np.zeros((40, 101), bool)
    comb[0] = comb[:6, 30] = comb[:, 60] = True
    assert weights(skeleton_graph(comb)) == [5, 30, 30, 39, 40]
    assert weights(skeleton_graph(comb, prune=10)) == [39, 40, 60]
    assert weights(skeleton_graph(comb, prune=1000)) == [100]
    assert sorted(trace_mask(comb, Placement.resized(3), prune=10).lengths) == [15, 90, 90, 117, 120]


def test_a_lattice_counts_steps_even_past_the_limits_of_sknw():
    floor = lattice(1301).floor
    network = trace_mask(floor)
    assert len(network.degrees) > 65_526
    assert network.lengths.sum() == floor.sum() - 1 and network.loops == 0
    with pytest.raises(MazeError, match=r"sknw cannot hold .* nodes"):
        trace_mask(floor, tracer="sknw")


def test_a_text_maze_with_a_room_counts_steps_and_has_no_false_loop():
    network = trace_mask(drawn("...### #..### ##...."), connectivity=4, lattice=True)
    assert network.loops == 0 and network.lengths.tolist() == [7]


def test_a_bridge_is_a_marked_edge_that_meets_nothing():
    floor = Floor(drawn("##.## ##### ..... ##### ##.##"), 1, lattice=True, bridges=(((0, 2), (4, 2)),))
    graph = trace(thin(floor)).to_networkx()
    assert sorted((e["bridge"], e["weight"]) for _, _, e in graph.edges(data=True)) == [(False, 4), (True, 4)]
    assert nx.number_connected_components(graph) == 2


@pytest.mark.parametrize("connectivity", [4, 8])
def test_sknw_traces_the_same_graph(connectivity):
    def chains(lines):
        every = (lines.chain(edge).tolist() for edge in range(len(lines.ends)))
        return sorted(min(chain, chain[::-1]) for chain in every)

    ring = cv2.circle(np.zeros((30, 30), np.uint8), (15, 15), 9, 1, 3) > 0
    noise = [blobs(seed, 40, seed % 3, 0.6) for seed in range(9)]
    for mask in (ring, np.zeros((3, 3), bool), np.ones((1, 1), bool), lattice(21, loops=9).floor, *noise):
        bridges = (tuple(some_cells(mask, 0, 2)),) if mask.sum() > 300 else ()
        skeleton = thin(Floor(mask, 3, bridges=bridges), connectivity)
        ours, theirs = trace(skeleton), trace(skeleton, "sknw")
        assert theirs.lines.nodes.tolist() == ours.lines.nodes.tolist()
        assert chains(theirs.lines) == chains(ours.lines)


def test_sknw_refuses_a_wide_picture_and_a_long_corridor():
    with pytest.raises(MazeError, match="along a side"):
        skeleton_graph(np.ones((1, 70_000), bool), tracer="sknw")
    snake = np.zeros((301, 301), bool)
    snake[::2] = snake[1::4, -1] = snake[3::4, 0] = True
    with pytest.raises(MazeError, match="in one corridor"):
        skeleton_graph(snake, tracer="sknw")
    assert weights(skeleton_graph(snake)) == [snake.sum() - 1]


def test_any_layout_and_type_of_array_gives_the_same_graph():
    mask = blobs(1, 50, 2, 0.5)
    expected = weights(skeleton_graph(mask))
    for same in (
        np.asfortranarray(mask),
        mask * 255,
        mask * 0.5,
        mask.tolist(),
        (mask * np.uint8(255)).view(bool),
    ):
        assert weights(skeleton_graph(same)) == expected


@pytest.mark.parametrize(
    ("mask", "options", "message"),
    [
        (np.ones((4, 4, 3)), {}, "2-D"),
        ("maze.png", {}, "2-D"),
        ([[1, 1], [1]], {}, "same length"),
        (np.ones((0, 4)), {}, "empty"),
        ([[np.nan]], {}, "NaN"),
        ([[1]], {"connectivity": 6}, "4 or 8"),
        ([[1]], {"prune": -1}, "prune"),
        ([[1]], {"prune": np.nan}, "prune"),
        ([[1]], {"tracer": "skan"}, "own, sknw"),
    ],
)
def test_bad_input_is_refused(mask, options, message):
    with pytest.raises(MazeError, match=message):
        skeleton_graph(mask, **options)
