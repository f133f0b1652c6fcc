"""Every way of storing one picture loads as that picture, and every broken file gets one line."""

import io
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from picture_files import png_that_claims, saved
from PIL import Image

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_PAGES, check_pixels
from mazegraph.picture import decode, load, page_count, raster

ORIENTATION = 274
CLEAN = np.kron(np.random.default_rng(0).integers(0, 2, (4, 6)), np.full((16, 16), 255)).astype(np.uint8)
GREYS = np.where(CLEAN, 200, 40).astype(np.uint8)
COLOURED = np.dstack([CLEAN, GREYS, np.full_like(CLEAN, 90)])


def assert_like(pixels, expected, levels=0):
    assert pixels.dtype == np.uint8
    assert pixels.flags.c_contiguous
    assert pixels.shape[:2] == expected.shape[:2]
    assert abs(np.atleast_3d(pixels).astype(int) - np.atleast_3d(expected)).mean() <= levels


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "HEIF", "PPM"])
@pytest.mark.parametrize("pixels", [GREYS, COLOURED], ids=["grey", "colour"])
def test_every_format(kind, pixels):
    assert_like(
        decode(saved(pixels, kind, quality=95) if kind != "TIFF" else saved(pixels, kind)).pixels, pixels, 5
    )


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *((mode, "PNG") for mode in ("1", "P", "LA", "RGB", "RGBA")),
        *((mode, "TIFF") for mode in ("1", "CMYK", "I", "F", "PA")),
        ("1", "PPM"),
        ("1", "BMP"),
        ("CMYK", "JPEG"),
    ],
)
def test_every_mode(mode, kind):
    image = Image.fromarray(CLEAN).convert(mode)
    assert_like(load(image).pixels, CLEAN)
    assert_like(decode(saved(image, kind)).pixels, CLEAN, 1 if kind == "JPEG" else 0)


@pytest.mark.parametrize("mode", ["YCbCr", "HSV", "LAB", "RGBX", "RGBa", "La"])
def test_rare_modes_of_a_pillow_image(mode):
    image = Image.fromarray(CLEAN).convert({"La": "LA", "RGBa": "RGBA"}.get(mode, "RGB")).convert(mode)
    assert_like(load(image).pixels, CLEAN, 2)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_sixteen_bits_are_scaled_not_clipped(kind):
    assert_like(decode(saved(GREYS.astype(np.uint16) * 257, kind)).pixels, GREYS)


def test_a_palette_is_looked_up():
    image = Image.fromarray((CLEAN == 0).astype(np.uint8))
    image.putpalette([200] * 3 + [40] * 3)
    assert_like(decode(saved(image, "PNG")).pixels, GREYS)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, np.fliplr(GREYS)), (3, np.rot90(GREYS, 2)), (6, np.rot90(GREYS)), (8, np.rot90(GREYS, 3))],
    ids=["mirrored", "upside-down", "left", "right"],
)
def test_exif_turns_the_picture_upright(kind, orientation, stored):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    data = saved(stored, kind, exif=exif.tobytes())
    assert_like(decode(data).pixels, GREYS, 3)
    assert_like(load(Image.open(io.BytesIO(data))).pixels, GREYS, 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damaged_exif_is_passed_over_in_silence(kind, recwarn):
    for exif in (b"Exif\0\0II*\0\x08\0\0\0\xff\xff\x12\x01", b"Exif\0\0rubbish!"):
        assert_like(decode(saved(GREYS, kind, exif=exif)).pixels, GREYS, 3)
    assert not recwarn


def test_a_phone_jpeg_with_a_second_frame_is_one_page():
    data = saved(GREYS, "MPO", save_all=True, append_images=[Image.new("L", (8, 8))])
    assert_like(decode(data).pixels, GREYS, 1)
    with pytest.raises(MazeError, match="only page 1"):
        decode(data, page=2)


def test_lines_on_transparency_stay_visible():
    black, white = np.zeros_like(CLEAN), np.full_like(CLEAN, 255)
    assert_like(decode(saved(np.dstack([black] * 3 + [~CLEAN]), "PNG")).pixels, CLEAN)
    assert_like(decode(saved(np.dstack([white] * 3 + [~CLEAN]), "PNG")).pixels, ~CLEAN)
    indexed = Image.fromarray((CLEAN > 0).astype(np.uint8))
    indexed.putpalette([0] * 6)
    assert_like(decode(saved(indexed, "PNG", transparency=1)).pixels, CLEAN)


@pytest.mark.parametrize(
    "array",
    [
        GREYS / 255,
        GREYS.astype(np.float16),
        GREYS.astype(int),
        GREYS.astype(">u2") * 257,
        GREYS[..., None],
        np.asfortranarray(GREYS),
        np.dstack([GREYS] * 3 + [np.full_like(GREYS, 255)]),
        GREYS.tolist(),
    ],
    ids=range(8),
)
def test_every_kind_of_array(array):
    before = np.array(array)
    assert_like(load(array).pixels, GREYS)
    assert np.array_equal(array, before)


def test_zeros_and_ones_are_black_and_white():
    assert_like(load(CLEAN // 255).pixels, CLEAN)


def test_a_boolean_array_is_a_mask_that_compiled_code_can_read():
    mask = load(np.asarray(Image.fromarray(CLEAN).convert("1")).T).pixels
    assert mask.dtype == bool
    assert mask.flags.c_contiguous
    assert mask.flags.writeable
    assert np.array_equal(mask.view(np.uint8), CLEAN.T // 255)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.zeros((0, 5)), "empty"),
        (np.zeros(5), "shape"),
        (np.zeros((3, 20, 20)), "shape"),
        (np.array([[0, np.nan]]), "NaN"),
        ([[1, 2], [3]], "differ in length"),
        (None, "NoneType"),
        (b"bytes", "give a path"),
        (Image.new("L", (0, 0)), "empty"),
        ("a\0b.png", "cannot read"),
        (np.broadcast_to(np.uint8(0), (20_000, 20_000)), "too large"),
    ],
    ids=range(10),
)
def test_bad_sources(source, message):
    with pytest.raises(MazeError, match=message):
        load(source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (saved(COLOURED, "PNG")[:-60], "damaged"),
        (saved(COLOURED, "JPEG")[:-200], "damaged"),
        (saved(COLOURED, "PNG")[:10], "damaged"),
        (b"PK\3\4\0\0 a zip file", "not a picture"),
        (b"Dear reader,\nthis is a letter.\n", "not a picture"),
        (b"<html><body>Not found</body></html>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (png_that_claims(20_000, 20_000), "20000 x 20000 pixels"),
        (png_that_claims(900_000, 900_000), "limit is 300 million"),
    ],
    ids=range(11),
)
def test_a_bad_file_gets_one_line_that_names_it(tmp_path, content, message, recwarn):
    path = tmp_path / "my mazé & <co>.png"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(MazeError, match=message) as caught:
        load(path)
    assert path.name in str(caught.value)
    assert "\n" not in str(caught.value)
    assert not recwarn


def test_the_content_decides_not_the_name(tmp_path):
    (path := tmp_path / "maze.txt").write_bytes(saved(GREYS, "PNG"))
    assert_like(load(str(path)).pixels, GREYS)
    assert load(path).path == path


def test_what_people_really_bring_is_within_the_limit():
    for size in ((15001, 15001), (16320, 12240)):
        check_pixels(*size)
        with raster.decoding():
            assert Image.open(io.BytesIO(png_that_claims(*size))).size == size


def test_pillows_own_limit_is_left_as_it_was():
    program = (
        "from PIL import Image; before = Image.MAX_IMAGE_PIXELS; from mazegraph.picture import load; "
        "load(Image.new('L', (9, 9))); assert Image.MAX_IMAGE_PIXELS == before"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_pages_of_a_tiff(tmp_path):
    path = tmp_path / "book.tif"
    path.write_bytes(saved(CLEAN, "TIFF", save_all=True, append_images=[Image.fromarray(GREYS.T)]))
    assert page_count(path) == 2
    assert_like(load(path, page=2).pixels, GREYS.T)
    for page in (0, 3, 1.5):
        with pytest.raises(MazeError, match="pages run from 1 to 2"):
            load(path, page=page)


def test_a_tiff_of_too_many_pages_is_refused():
    fields = [(256, 1), (257, 1), (258, 8), (262, 1), (273, 0), (279, 1)]
    page = struct.pack("<H", len(fields)) + b"".join(struct.pack("<HHII", tag, 4, 1, n) for tag, n in fields)
    count, size = MAX_PAGES + 1, len(page) + 4
    pages = (page + struct.pack("<I", 8 + size * i if i < count else 0) for i in range(1, count + 1))
    with pytest.raises(MazeError, match="limit is 10,000"):
        decode(b"II*\0\x08\0\0\0" + b"".join(pages))


def test_threads_load_alike():
    files = [saved(GREYS, "PNG"), saved(GREYS, "TIFF")] * 10
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(picture.pixels, GREYS) for picture in pool.map(decode, files))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"])
@given(cut=st.floats(0, 1))
def test_a_file_cut_anywhere_is_whole_or_refused(kind, cut):
    data = saved(COLOURED, kind)
    try:
        pixels = decode(data[: int(cut * len(data))]).pixels
    except MazeError as error:
        assert "\n" not in str(error)
    else:
        assert_like(pixels, decode(data).pixels)
