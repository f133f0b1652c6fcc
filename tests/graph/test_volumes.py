"""Graphs of volumes, unequal spacing, and saving and drawing a graph."""

import io
import json

import networkx as nx
import numpy as np
import pytest
import tifffile
from floors import graph_topology
from hypothesis import example, given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image
from scipy import ndimage
from skimage.measure import euler_number

from mazegraph import MazeError, draw_graph, save_graph, skeleton_graph
from mazegraph.cli import main
from mazegraph.synthetic.tubes import tubes


@pytest.mark.parametrize(("radius", "spacing"), [(1.2, (1, 1, 1)), (4, (1, 1, 1)), (3, (0.8, 0.8, 2))])
def test_a_tree_of_tubes_has_its_branches_lengths_and_widths(radius, spacing):
    tree = tubes(140, radius, spacing=spacing, most=9)
    graph = skeleton_graph(tree.mask, spacing=spacing)
    assert nx.is_tree(graph) and graph.number_of_edges() == len(tree.branches) > 2
    assert graph.size("weight") == pytest.approx(
        np.linalg.norm(np.diff(tree.branches, axis=1), axis=2).sum(), rel=0.05
    )
    assert [width for *_, width in graph.edges(data="mean_width")] == pytest.approx(
        [2 * radius] * len(tree.branches), abs=1.5 * max(spacing)
    )
    places = np.array([pos for _, pos in graph.nodes(data="pos")]) * spacing
    assert np.linalg.norm(places[:, None] - tree.branches[:, 1], axis=2).min(axis=0).max() < 1.5 * radius + 2


@given(st.integers(0, 10**6), st.sampled_from([0.8, 1.5, 2.5]), st.sampled_from([0.05, 0.2, 0.4]))
def test_a_volume_keeps_its_pieces_and_loops(seed, grain, share):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).random((14, 17, 20)), grain)
    mask = ndimage.binary_fill_holes(noise <= np.quantile(noise, share))
    pieces = ndimage.label(mask, np.ones((3, 3, 3)))[1]
    found, loops = graph_topology(skeleton_graph(mask))
    assert (found, loops) == (pieces, pieces - euler_number(np.pad(mask, 1), 3))


@given(st.integers(0, 10**6), st.sampled_from([(0.5, 0.5, 1), (0.5, 0.5, 2), (0.4, 0.4, 2), (2, 0.5, 0.5)]))
@example(1094, (0.5, 0.5, 1))  # A spur at its tip plugs a ring of four voxels.
def test_a_straight_tube_is_one_edge_of_its_length_at_any_spacing(seed, spacing):
    rng = np.random.default_rng(seed)
    way = np.eye(3)[seed % 3] if seed % 2 else rng.normal(size=3)
    way, radius = way / np.linalg.norm(way), rng.uniform(2.5, 3.5)
    axes = [
        np.arange(-reach, reach, side) + rng.random()
        for reach, side in zip(20 * abs(way) + 6, spacing, strict=True)
    ]
    at = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    tube = np.linalg.norm(at - (at @ way).clip(-20, 20)[..., None] * way, axis=-1) <= radius
    graph = skeleton_graph(tube.T, spacing=spacing)
    assert graph.number_of_edges() == 1 and 35 <= graph.size("weight") <= 44 + 2 * radius


@pytest.mark.parametrize("degrees", [10, 30, 60])
def test_the_width_of_a_slanting_bar_is_its_own(degrees):
    at = (np.indices((160, 160)).T - 80.3) @ (1, 1j) * np.exp(1j * np.radians(degrees))
    ((*_, width),) = skeleton_graph((abs(at.real) < 60) & (abs(at.imag) < 2)).edges(data="width")
    assert width == pytest.approx(4, abs=1)


def test_what_is_plainly_no_mask_is_refused_and_labels_are_not():
    labels = np.zeros((64, 64), np.uint8)
    labels[10:14, 5:60], labels[14:60, 30:33] = 255, 7
    assert skeleton_graph(labels).number_of_edges() == skeleton_graph(labels / 1.0).number_of_edges() == 3
    Image.fromarray(labels).save(jpeg := io.BytesIO(), "JPEG")
    for array in labels / 300, np.asarray(Image.open(jpeg)):
        with pytest.raises(MazeError, match="no mask: give such as array >"):
            skeleton_graph(array)


ROD = np.pad(np.full((20, 1, 1), 9, np.uint8), ((0, 0), (8, 8), (8, 8)))
CALIBRATED = {"imagej": True, "resolution": (2, 2)}


@pytest.mark.parametrize(
    ("array", "how", "flags", "length"),
    [
        (ROD, CALIBRATED | {"metadata": {"axes": "ZYX", "spacing": 2, "unit": "micron"}}, [], "38 um"),
        (
            ROD,
            CALIBRATED | {"metadata": {"axes": "ZYX", "spacing": 2, "unit": "um"}},
            ["--spacing=1,1,1"],
            "19 px",
        ),
        (
            ROD,
            {"ome": True, "metadata": {"axes": "ZYX"} | {f"PhysicalSize{a}": 3 for a in "XYZ"}},
            [],
            "57 um",
        ),
        (ROD, {"imagej": True, "truncate": True, "metadata": {"axes": "ZYX"}}, [], "19 px"),
        (ROD.astype(np.float64), {}, [], "19 px"),
        (ROD, {"compression": "lzw"}, [], "19 px"),
        (np.stack([0 * ROD, ROD], 1), {"imagej": True}, [], "19 px"),
        (np.stack([ROD, ROD], 1), {"imagej": True}, ["--channel", "2"], "19 px"),
        (np.stack([ROD, ROD], 1), {"imagej": True}, [], "choose one with --channel"),
        (ROD.astype(np.int64), None, [], "19 px"),
    ],
)
def test_a_stack_is_read_as_its_file_describes_it(array, how, flags, length, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    name = "stack.npy" if how is None else "stack.tif"
    np.save(name, array) if how is None else tifffile.imwrite(name, array, **how)
    main(["graph", name, *flags])
    assert length in "".join(capsys.readouterr())


@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_a_flat_bar_is_a_line(axes):
    graph = skeleton_graph(np.pad(np.ones((1, 4, 45), bool), 3).transpose(axes))
    assert graph.number_of_edges() == 1 and 36 < graph.size("weight") <= 45


def test_a_bubble_in_a_tube_makes_no_loop():
    tube = np.pad(np.ones((7, 7, 40), bool), 1)
    tube[4, 4, 20] = False
    assert skeleton_graph(tube).number_of_edges() == 1


def test_oblong_pixels_stretch_lengths_and_widths_but_not_positions():
    mask = np.pad(np.ones((5, 100), bool), 2)
    plain, long, twice = (skeleton_graph(mask, spacing=spacing) for spacing in (None, (3, 1), 2))
    assert long.size("weight") == pytest.approx(3 * plain.size("weight"), rel=0.05)
    assert long.edges[0, 1, 0]["mean_width"] == pytest.approx(5, abs=1)
    assert (twice.size("weight"), twice.nodes[1]["pos"]) == (2 * plain.size("weight"), plain.nodes[1]["pos"])


@pytest.mark.parametrize("spacing", [0, (1, 2, 3), (1, np.nan), "wide", (1, -1)])
def test_a_bad_spacing_is_refused(spacing):
    with pytest.raises(MazeError, match="spacing must be"):
        skeleton_graph(np.eye(5), spacing=spacing)


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_the_command_reads_a_whole_stack_or_one_slice(depth, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tree = tubes(90, 2.5, spacing=(1, 1, 2), most=3)
    first, *rest = (Image.fromarray(layer.astype(depth) * 200) for layer in tree.mask)
    first.save("stack.tif", save_all=True, append_images=rest)
    main(
        [
            "graph",
            "stack.tif",
            "--spacing",
            "1um,1um,2um",
            "-o",
            "g.json",
            "-o",
            "g.csv",
            "-o",
            "g.png",
            "--json",
        ]
    )
    found = json.loads(capsys.readouterr().out)["graph"]
    assert (found["edges"], found["unit"]) == (3, "um")
    assert found["length"] == pytest.approx(
        np.linalg.norm(np.diff(tree.branches, axis=1), axis=2).sum(), rel=0.07
    )
    assert "source_z" in (tmp_path / "g.csv").read_text()
    main(["graph", "stack.tif", "--page", "9", "--json"])
    assert json.loads(capsys.readouterr().out)["graph"]["junctions"] == 0


@pytest.mark.parametrize("suffix", ["graphml", "gexf", "json", "csv", "geojson", "svg", "png"])
def test_a_graph_is_saved_and_left_as_it_was(suffix, tmp_path):
    graph = skeleton_graph(tubes(70, 2, most=3).mask)
    graph.nodes[0]["flow"] = np.float32(0.5)
    save_graph(graph, path := tmp_path / f"graph.{suffix}")
    assert path.stat().st_size and all(
        isinstance(points, np.ndarray) for *_, points in graph.edges(data="points")
    )
    if suffix in ("graphml", "gexf"):
        back = getattr(nx, f"read_{suffix}")(path)
        assert (back.size("weight"), back.nodes["0"]["flow"]) == (pytest.approx(graph.size("weight")), 0.5)


def test_a_graph_is_drawn_over_its_mask():
    mask = np.pad(np.ones((5, 40), bool), 9)
    axes = draw_graph(skeleton_graph(mask), mask, ax=Figure().subplots())
    ((first, last),) = axes.collections[0].get_segments()
    assert axes.images[0].get_array().shape == mask.shape
    assert (first[1], last[1]) == pytest.approx((11, 11), abs=1)


def test_a_ribbon_whose_voxels_meet_at_their_edges_is_not_eaten_from_its_end():
    ribbon = np.zeros((4, 4, 60), bool)
    ribbon[1, 1] = ribbon[2, 2] = True
    assert skeleton_graph(ribbon).size("weight") == pytest.approx(59, rel=0.1)


def test_a_line_that_bobs_between_thick_slices_is_no_longer_for_that():
    line, along = np.zeros((5, 3, 120), bool), np.arange(120)
    line[np.resize([1, 2, 3, 2], 120), 1, along] = True
    assert skeleton_graph(line, spacing=(1, 1, 4)).size("weight") == pytest.approx(119, rel=0.1)
