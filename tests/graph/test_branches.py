"""The branch table and the main path."""

import csv

import cv2
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mazegraph import MazeError, main_path, skeleton_graph
from mazegraph.cli import main


def shapes():
    """An H, a ring and a slanting bar."""
    mask = np.zeros((80, 200), np.uint8)
    mask[10:71, 10] = mask[10:71, 50] = mask[40, 10:51] = 255
    cv2.circle(mask, (100, 40), 20, 255)
    return cv2.line(mask, (140, 10), (180, 40), 255)


def test_kinds_pieces_chords_and_values():
    ramp = np.tile(np.arange(200.0), (80, 1))
    edges = [edge for *_, edge in skeleton_graph(shapes(), image=ramp, spacing=2).edges(data=True)]
    by_kind = {edge["kind"]: edge for edge in edges}
    assert sorted(edge["kind"] for edge in edges) == [*["branch"] * 4, "isolated", "link", "ring"]
    assert {edge["piece"] for edge in edges} == {0, 1, 2}
    assert by_kind["link"]["piece"] == by_kind["branch"]["piece"]
    for kind, chord, value in ("link", 80, 30), ("ring", 0, 100), ("isolated", 100, 160):
        assert (by_kind[kind]["chord"], by_kind[kind]["mean_value"]) == pytest.approx((chord, value), abs=2)
    with pytest.raises(MazeError, match="one number for each cell"):
        skeleton_graph(shapes(), image=ramp.T)


def test_a_volume_s_chord_and_value_go_by_its_voxels():
    volume = np.zeros((30, 9, 9), bool)
    volume[2:28, 4, 4] = True
    graph = skeleton_graph(volume, spacing=(0.5, 0.5, 2), image=np.indices(volume.shape)[0])
    ((*_, edge),) = graph.edges(data=True)
    assert (edge["chord"], edge["mean_value"]) == (50, 14.5)


@given(st.integers(0, 10_000))
def test_the_main_path_is_the_longest_shortest_one(seed):
    graph = skeleton_graph(np.random.default_rng(seed).random((14, 14)) < 0.4)
    longest = max(max(far.values()) for _, far in nx.all_pairs_dijkstra_path_length(graph))
    assert nx.path_weight(graph, main_path(graph), "weight") == pytest.approx(longest)
    assert main_path(nx.MultiGraph()) == []


def test_several_files_give_one_table_and_a_bad_one_spoils_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, mask in ("a.png", shapes()), ("=b.png", shapes()[:, :70]):
        Image.fromarray(mask).save(name)
    assert (
        main(
            ["graph", "a.png", "gone.png", "=b.png", "--walls", "dark", "-o", "all.csv", "-o", "{name}.gexf"]
        )
        == 2
    )
    assert "cannot read gone.png" in capsys.readouterr().err
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    assert [row["file"] for row in rows] == ["a.png"] * 7 + ["'=b.png"] * 5
    assert {"kind", "piece", "chord"} < set(rows[0])
    assert len(nx.read_gexf("=b.gexf").edges) == 5
    assert main(["graph", "a.png", "=b.png", "-o", "both.svg"]) == 2

    Image.fromarray(np.full((80, 200), 4000, np.uint16)).save("deep.png")
    assert main(["graph", "a.png", "--walls", "dark", "--image", "deep.png", "-o", "a.csv"]) == 0
    assert {row["mean_value"] for row in csv.DictReader((tmp_path / "a.csv").read_text().splitlines())} == {
        "4000.0"
    }
