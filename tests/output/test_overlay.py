"""The drawings, judged by their structure and by the pixels that viewers make of them."""

import base64
import io
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageSequence

import mazegraph
from mazegraph import Edits, MazeError
from mazegraph.floor.model import Doubt
from mazegraph.geometry import Placement
from mazegraph.output import canvas, colours, fields, overlay, render, svg, symbols, views
from mazegraph.picture import Picture, decode
from mazegraph.synthetic import generate, lattice

SVG = "{http://www.w3.org/2000/svg}"
FORK = b"#S#####\n#     #\n# #####\n#     #\n#####E#\n"
SEALED = b"#S#####\n#     #\n#######\n#     #\n#####E#\n"
needs_librsvg = pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="librsvg is not installed")


@pytest.fixture(scope="module")
def fork():
    return mazegraph.solve(decode(FORK))


@pytest.fixture(scope="module")
def drawn():
    puzzle = generate("square", 8, corridor=16)
    return mazegraph.solve(puzzle.pixels, start=puzzle.start, end=puzzle.end)


def layers(drawing):
    return {
        group.get("id"): group for group in ElementTree.fromstring(drawing).iter(f"{SVG}g") if group.get("id")
    }


def opened(content):
    return Image.open(io.BytesIO(content))


def by_librsvg(drawing):
    return opened(subprocess.run(["rsvg-convert"], input=drawing, capture_output=True, check=True).stdout)


def colour_at(image, solution, x, y):
    width, height = solution.picture.size
    return image.convert("RGB").getpixel(
        (int((x + 0.5) * image.width / width), int((y + 0.5) * image.height / height))
    )


def near(colour, name):
    return np.abs(np.subtract(colour, ImageColor.getrgb(name))).max() < 12


def test_the_overlay_has_named_layers_and_needs_no_other_file(drawn):
    drawing = overlay(drawn)
    assert list(layers(drawing)) == ["picture", "route", "ends"]
    assert all(address.startswith("data:") for address in re.findall(r'href="([^"]*)', drawing))


def test_the_route_is_drawn_through_its_own_points(drawn):
    line = next(layers(overlay(drawn))["route"].iter(f"{SVG}polyline"))
    points = [point.split(",") for point in line.get("points").split()]
    assert np.array(points, float) == pytest.approx(drawn.route.points, abs=0.01)


@pytest.mark.parametrize("viewer", ["own", pytest.param("librsvg", marks=needs_librsvg)])
def test_a_tiny_maze_is_enlarged_sharply_with_the_route_in_its_corridor(fork, viewer):
    image = opened(render(fork, ".png")) if viewer == "own" else by_librsvg(render(fork, ".svg"))
    assert image.width >= 600
    assert near(colour_at(image, fork, 3, 3), colours.VERMILION)
    assert near(colour_at(image, fork, 3, 1.4), "white") and near(colour_at(image, fork, 3, 1.6), "black")


def test_a_png_of_a_photo_has_the_size_of_the_photo(drawn):
    photo = replace(drawn, picture=Picture(np.full((700, 2900, 3), 200, np.uint8)))
    assert opened(render(photo, ".png")).size == (2900, 700)


def test_a_photo_is_embedded_upright_and_without_its_metadata(tmp_path):
    puzzle = generate("square", 8, corridor=40, wall=6)
    upright = np.pad(puzzle.pixels, ((0, 60), (0, 0), (0, 0)), constant_values=255)
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCam"
    exif.get_ifd(0x8825)[1] = "N"
    Image.fromarray(np.rot90(upright)).save(tmp_path / "photo.jpg", exif=exif, comment="SecretCam")
    solution = mazegraph.solve(tmp_path / "photo.jpg", start=puzzle.start, end=puzzle.end)
    (data,) = map(base64.b64decode, re.findall(r"base64,([^\"]*)", overlay(solution)))
    assert b"SecretCam" not in data + render(solution, ".png") and not opened(data).getexif()
    assert np.abs(np.asarray(opened(data).convert("RGB"), int) - upright).mean() < 3


def test_only_the_part_of_a_route_that_passes_under_is_dashed(fork):
    route = replace(fork.route, points=np.array([[1.0, 0], [1, 1], [5, 1], [5, 3], [5, 4]]), under=(2,))
    strokes = layers(overlay(replace(fork, route=route)))["route"]
    dashed = {line.get("points") for group in strokes if group.get("stroke-dasharray") for line in group}
    solid = {line.get("points") for group in strokes if not group.get("stroke-dasharray") for line in group}
    assert (dashed, solid) == ({"5,1 5,3"}, {"1,0 1,1 5,1", "5,3 5,4"})


@given(st.text())
def test_a_doubt_is_circled_and_its_reason_stays_text(fork, why):
    ringed = layers(overlay(replace(fork, doubts=(Doubt((3, 1), why, 1.5),))))["doubts"]
    circle = next(ringed.iter(f"{SVG}circle"))
    assert (circle.get("cx"), circle.get("cy"), circle.get("r")) == ("3", "1", "1.5")
    assert (next(ringed.iter(f"{SVG}title")).text or "") == "".join(filter(str.isprintable, why))


def test_corrections_and_checkpoints_are_shown():
    solution = mazegraph.solve(decode(FORK), edits=Edits(via=["5,1"], gaps=["3,1,3,3"]))
    found = layers(overlay(solution))
    assert {line.get("points") for line in found["corrections"].iter(f"{SVG}polyline")} == {"3,1 3,3"}
    assert [text.text for text in found["checkpoints"].iter(f"{SVG}text")] == ["1"]


def test_with_no_route_each_end_colours_what_it_can_reach():
    solution = replace(mazegraph.solve(decode(SEALED)), doubts=())
    image = opened(render(solution, ".png"))
    (red, _, blue), (other_red, _, other_blue) = (colour_at(image, solution, 3, y) for y in (1, 3))
    assert red > blue + 80 and other_blue > other_red + 80


def test_the_filled_view_colours_dead_ends_by_generation_and_leaves_the_route(fork):
    assert np.nan_to_num(fields.generations(fork))[1].tolist() == [0, 0, 4, 3, 2, 1, 0]
    image = opened(render(fork, ".png", show="filled"))
    assert near(colour_at(image, fork, 5, 1), "#440154") and near(colour_at(image, fork, 2, 1), "#fde725")
    assert near(colour_at(image, fork, 3, 3.3), "white")


def test_in_wide_corridors_the_filling_covers_their_width_but_not_the_route(drawn):
    filled = ~np.isnan(fields.generations(drawn))
    route = [drawn.floor.placement.cell(point) for point in drawn.route.points]
    assert not (filled & ~drawn.floor.mask).any() and not any(filled[cell] for cell in route)
    assert filled.sum() > 3 * drawn.skeleton.cells[filled].sum() > 0


def test_the_fronts_sum_to_the_length_on_the_band(fork):
    found = fields.fronts(fork)
    assert (found.from_start[1, 5], found.from_end[1, 5], found.total[1, 5]) == (5, 11, 16)
    assert found.total[found.band].tolist() == [8] * 9


def test_the_graph_view_marks_each_node(fork):
    found = layers(overlay(fork, show="graph"))
    drawn = {
        name: next(found[name].iter(f"{SVG}path")).get("d").count("M")
        for name in ("edges", "junctions", "endpoints")
    }
    assert drawn == {"edges": 3, "junctions": 1, "endpoints": 3}


def test_a_graph_of_too_many_lines_is_drawn_as_cells(fork, monkeypatch):
    monkeypatch.setattr(views, "MOST_TRACED", 5)
    assert [child.tag for child in layers(overlay(fork, show="graph"))["graph"][0]] == [f"{SVG}image"]


@pytest.mark.parametrize("show", ["route", "walls", "graph", "filled", "fronts"])
def test_each_overlay_comes_without_the_picture_and_fits_over_it(drawn, show):
    width, height = drawn.picture.size
    drawing = overlay(drawn, show=show, picture=False)
    assert show in layers(drawing) and "picture" not in layers(drawing)
    assert ElementTree.fromstring(drawing).get("viewBox") == f"-0.5 -0.5 {width} {height}"


def test_a_sheet_is_no_overlay(fork):
    with pytest.raises(MazeError, match="no overlay"):
        overlay(fork, show="stages")


def test_sheets_are_the_same_from_any_thread_and_change_no_setting(fork):
    before = dict(matplotlib.rcParams.copy().find_all("^(?!backend)"))
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: render(fork, ".svg", show="fronts"), range(2))
    assert one == other and b"The band of best routes" in one
    assert dict(matplotlib.rcParams.copy().find_all("^(?!backend)")) == before


def test_the_stages_are_drawn_even_with_no_route():
    sheet = render(mazegraph.solve(decode(SEALED)), ".svg", show="stages").decode()
    assert all(title in sheet for title in ("Picture", "Skeleton", "Graph: ", "Dead ends filled", "No route"))


@pytest.mark.parametrize(("show", "first", "last"), [("filled", (5, 1), (2, 1)), ("fronts", (2, 1), (5, 1))])
def test_an_animation_spreads_in_order_and_ends_with_the_route(fork, show, first, last):
    frames = [
        frame.convert("RGB") for frame in ImageSequence.Iterator(opened(render(fork, ".gif", show=show)))
    ]
    early, late = (
        sum(near(colour_at(frame, fork, *at), "white") for frame in frames) for at in (first, last)
    )
    assert 0 < early < late < len(frames)
    assert near(colour_at(frames[-1], fork, 3, 3), colours.VERMILION)


def test_a_vast_picture_is_reduced_in_place(monkeypatch):
    monkeypatch.setattr(canvas, "MOST_EMBEDDED", 240**2)
    pixels = np.full((700, 700), 255, np.uint8)
    pixels[300:, 450:] = 0
    sheet = canvas.Canvas(Picture(pixels), corridor=10)
    assert sheet.step() == 3
    assert np.argwhere(np.asarray(sheet.pixels(sheet.backdrop()))[..., 0] < 100).min(axis=0) == pytest.approx(
        (300, 450), abs=1
    )


def test_corridors_finer_than_a_screen_get_a_route_no_wider_than_they_are():
    puzzle = lattice(601)
    strokes = layers(overlay(mazegraph.solve(puzzle.floor, start=puzzle.start, end=puzzle.end)))["route"]
    glow, line = (float(group.get("stroke-width")) for group in strokes)
    assert line < 1 < glow


@needs_librsvg
def test_librsvg_reads_a_drawing_of_over_ten_megabytes():
    line = svg.polyline(np.full((700_000, 2), 12345.67))
    drawing = svg.document((10, 10), (10, 10), svg.element("defs", line), fitted=False).encode()
    assert len(drawing) > 12e6 and by_librsvg(drawing).size == (10, 10)


@given(st.lists(st.integers(2, 6), max_size=6))
def test_lines_lose_no_segment_where_they_are_split_between_elements(sizes):
    offsets = np.cumsum([0, *sizes])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(svg, "POINTS_PER_PATH", 3)
        drawing = svg.paths(np.arange(offsets[-1]).repeat(2).reshape(-1, 2), offsets)
    runs = [re.findall(r"(\d+),", run) for run in re.findall(r'M([^M"]*)', drawing)]
    assert [int(x) for run in runs for x in run[1:]] == [i for i in range(offsets[-1]) if i not in offsets]


def test_a_fine_pattern_of_odd_size_is_reduced_to_an_even_grey():
    stripes = np.broadcast_to(np.arange(951) % 2 == 1, (951, 951))
    small, _ = canvas.reduced(stripes, Placement(), 2)
    assert np.asarray(small)[:, :-1] == pytest.approx(127.5, abs=1)


def test_the_numbers_of_close_candidates_do_not_hide_one_another():
    sheet = canvas.Canvas(Picture(np.ones((1000, 1000), bool)), corridor=10)
    drawing = symbols.candidates(sheet, [(50, 500), (50, 503), (50, 506)])
    places = np.array(re.findall(r"translate\((\S+) (\S+)\)", drawing), float)
    assert places[0].tolist() == [50, 500] and (np.diff(places[:, 0]) > 28).all()
