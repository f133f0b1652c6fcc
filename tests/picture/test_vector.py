"""PDF and SVG input."""

import base64
import io

import cv2
import numpy as np
import pytest
from picture_files import png_that_claims, saved
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.picture import decode, load, page_count

BLACK = np.zeros((8, 8), np.uint8)


def svg(body, size='viewBox="0 0 100 20"', prologue=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prologue}<svg {spaces} {size}>{body}</svg>".encode()


def image(href, attribute="href"):
    return f'<image {attribute}="{href}" width="100" height="20" preserveAspectRatio="none"/>'


def inline(data, kind):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def pdf(*pages, trailer=""):
    """Pages of 500 x 100 points, each given as its drawing commands."""
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for i, commands in enumerate(pages):
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 100]/Contents {4 + 2 * i} 0 R>>")
        objects.append(f"<</Length {len(commands)}>>stream\n{commands}\nendstream")
    body = "".join(f"{i} 0 obj\n{content}\nendobj\n" for i, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def stripes(pixels):
    return cv2.connectedComponents((pixels > 128).view(np.uint8), connectivity=4)[0] - 1


@pytest.mark.parametrize(
    "size",
    ['viewBox="0 0 100 20"', 'width="100" height="20"', 'width="10cm" height="2cm" viewBox="0 0 100 20"'],
)
def test_an_svg_is_drawn_on_white_in_proportion(size):
    pixels = decode(svg('<rect width="25" height="20"/>', size)).pixels
    assert pixels.shape[1] / pixels.shape[0] == pytest.approx(5, rel=0.02)
    assert (pixels < 128).mean() == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_an_svg_in_another_encoding(encoding):
    prologue = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\n<!-- café -->'
    text = svg('<rect x="50" width="5" height="20"/>', prologue=prologue).decode()
    assert stripes(decode(text.encode(encoding)).pixels) == 2


def test_thin_walls_are_drawn_finely_enough_to_hold():
    walls = "".join(f"M{x}.03 0v20" for x in range(1, 100))
    assert stripes(decode(svg(f'<path d="{walls}" stroke="black" stroke-width="0.03"/>')).pixels) == 100
    walls = " ".join(f"{x}.3 0 m {x}.3 100 l" for x in range(1, 500))
    assert stripes(decode(pdf(f"0.1 w {walls} S")).pixels) == 500


def test_an_svg_keeps_what_it_holds_itself():
    assert decode(svg(image(inline(saved(BLACK, "PNG"), "png")))).pixels.max() == 0
    reused = '<defs><rect id="a" width="5" height="20"/></defs><use xlink:href="#a" x="50"/>'
    assert stripes(decode(svg(reused)).pixels) == 2


def test_an_svg_cannot_pull_in_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("black.png", "#black.png"):
        (tmp_path / name).write_bytes(saved(BLACK, "PNG"))
    (tmp_path / "other.svg").write_bytes(svg('<rect id="a" width="100" height="20"/>'))
    path = tmp_path / "black.png"
    for body in (
        *(image(href) for href in (path, path.as_uri(), "black.png", "#black.png", "other.svg")),
        image(path, "xlink:href"),
        image(inline(svg(image(path)), "svg+xml")),
        '<use href="other.svg#a"/>',
        *(
            f'<filter id="f"><feImage href="{href}"/></filter>'
            '<rect width="100" height="20" fill="white" filter="url(#f)"/>'
            for href in (path, "#black.png")
        ),
    ):
        assert decode(svg(body)).pixels.min() == 255, body


def test_an_svg_cannot_pull_in_an_entity(tmp_path):
    (part := tmp_path / "part.xml").write_text('<rect width="100" height="20"/>')
    with pytest.raises(MazeError, match="damaged SVG"):
        decode(svg("&part;", prologue=f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{part.as_uri()}">]>'))


def test_entities_cannot_multiply_without_end():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    with pytest.raises(MazeError, match="damaged SVG"):
        decode(svg("<desc>&e10;</desc>", prologue=f'<!DOCTYPE svg [<!ENTITY e0 "wall">{entities}]>'))


def test_a_picture_inside_an_svg_is_held_to_the_limit():
    huge = svg(image(inline(png_that_claims(20_000, 20_000), "png")))
    for data in (huge, svg(image(inline(huge, "svg+xml")))):
        with pytest.raises(MazeError, match="too large"):
            decode(data)


@pytest.mark.parametrize(
    "data", [svg("<g>"), svg("", 'width="0" height="0"'), svg("<g>" * 5000 + "</g>" * 5000)], ids=range(3)
)
def test_a_bad_svg(data):
    with pytest.raises(MazeError, match="SVG"):
        decode(data)


def test_depth_that_would_overflow_the_renderer_is_refused():
    def nested(depth):
        return svg("<g>" * depth + '<rect x="50" width="5" height="20"/>' + "</g>" * depth)

    chain = svg("".join(f'<use id="u{i}" href="#u{i + 1}"/>' for i in range(900)))
    assert stripes(decode(nested(95)).pixels) == 2
    for data in (nested(900), chain):
        with pytest.raises(MazeError, match="nested over 100 deep"):
            decode(data)


def test_pages_of_a_pdf(tmp_path):
    (path := tmp_path / "book.pdf").write_bytes(pdf("0 0 125 100 re f", "0 0 250 100 re f"))
    assert page_count(path) == 2
    assert [(load(path, page=page).pixels < 128).mean() for page in (1, 2)] == [0.25, 0.5]
    with pytest.raises(MazeError, match="no page 3: the pages run from 1 to 2"):
        load(path, page=3)


def test_colours_of_a_pdf_are_rgb():
    file = io.BytesIO()
    Image.new("RGB", (50, 10), "red").save(file, "PDF")
    assert decode(file.getvalue()).pixels[5, 5].tolist() == pytest.approx([255, 0, 0], abs=3)


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf("")[:30], "damaged"),
        (pdf(), "no pages"),
        (pdf("", trailer=LOCK), "encrypted"),
        (pdf(*[""] * 10_001), "limit is 10,000"),
    ],
    ids=range(4),
)
def test_a_bad_pdf(data, message):
    with pytest.raises(MazeError, match=message):
        decode(data)


@pytest.mark.parametrize(
    ("inside", "lacks"),
    [
        ('<style>:root{--ink:#123} path{stroke:var(--ink)}</style><path d="M0 0H9"/>', "CSS variables"),
        ('<path d="M0 0H9" stroke="var(--ink, red)"/>', "CSS variables"),
        ('<path d="M0 0H9" vector-effect="non-scaling-stroke"/>', "non-scaling strokes"),
        ('<path d="M0 0H9" style="vector-effect: non-scaling-stroke"/>', "non-scaling strokes"),
        ('<style>/* stroke: var(--old) */ a{font-family:var(--face)}</style><path d="M0 0H9V9"/>', None),
    ],
)
def test_what_the_renderer_lacks_is_named_unless_it_changes_no_wall(inside, lacks):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'.encode()
    if lacks is None:
        assert decode(svg).pixels.min() == 0
    else:
        with pytest.raises(MazeError, match=f"uses {lacks}, which the renderer lacks"):
            decode(svg)
