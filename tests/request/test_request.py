"""Points, lengths, hints and edits files."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_EDITS_BYTES
from mazegraph.request import Edits, Hints, Scale
from mazegraph.request.points import Percent, parse_place

EDITS = Edits((1, 2), "10%,90%", ("red", (3, 4)), ((1, 2, 3, 4),), (), ((5, 6, 7, 8.5),), "0,0,3,4,1m")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        *((text, (12, 4.5)) for text in ("12,4.5", " (12, 4.5) ", "[1.2e1,+4.5]")),
        ([12, 4.5], (12, 4.5)),
        (np.array([12, -4]), (12, -4)),
        ("10 %, 90%", Percent(10, 90)),
        *((text, "bottom-left") for text in ("bottom-left", "Left Bottom", "lower_left")),
        ("center", "centre"),
        ("top middle", "top"),
        ("RED", "red"),
    ],
)
def test_points(given, expected):
    assert parse_place(given) == expected


@pytest.mark.parametrize(
    "given",
    [
        "",
        "120",
        "1,2,3",
        "1;2",
        "a,b",
        "nan,1",
        "1e99,1",
        "10%,5",
        "101%,0%",
        "top-bottom",
        0,
        7.5,
        None,
        (True, 1),
        {1, 2},
    ],
    ids=repr,
)
def test_malformed_points(given):
    with pytest.raises(MazeError, match=r"not a point|off the picture"):
        parse_place(given)


@pytest.mark.parametrize(
    ("length", "pixels"),
    [
        (0, 0),
        ("3px", 3),
        ("0.2m", 4),
        ("20 CM", 4),
        ("2 metres", 40),
        ("10 inches", 5.08),
        ("5 centimetres", 1),
        ("50\N{GREEK SMALL LETTER MU}m", 0.001),
    ],
)
def test_lengths(length, pixels):
    for scale in (Scale.parse("0.05m"), Scale.parse("5 cm/px"), Scale.from_ruler("0,0,60,80,5m")):
        assert scale.pixels(length) == pytest.approx(pixels)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Scale().pixels("1m"), "needs a scale"),
        (lambda: Scale().pixels(-1), "not a length"),
        (lambda: Scale().pixels("0,2m"), "not a length"),
        (lambda: Scale().pixels(float("nan")), "not a length"),
        (lambda: Scale.parse("2 paces").pixels("1m"), "cannot convert"),
        (lambda: Scale.parse("0.05"), "needs a real unit"),
        (lambda: Scale.parse("0m"), "cannot be 0 m"),
        (lambda: Scale.from_ruler("1,1,1,1,5m"), "two different points"),
        (lambda: Scale.from_ruler("1,1,5m"), "not a ruler"),
        (lambda: Hints(walls="blue"), "walls: 'blue' is neither"),
        (lambda: Hints(threshold=300), "0 to 255"),
        (lambda: Hints(threshold=0.5), "try 128"),
        (lambda: Hints(crop="1,1,1,9"), "crop: .* is empty"),
    ],
)
def test_bad_lengths_and_hints(attempt, message):
    with pytest.raises(MazeError, match=message):
        attempt()


def test_edits_are_saved_and_loaded(tmp_path):
    EDITS.save(path := tmp_path / "edits.json")
    assert Edits.load(path) == EDITS
    assert json.loads(path.read_text())["bridges"] == [[5, 6, 7, 8.5]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_edits_saved_on_windows(encoding):
    assert Edits.from_json(EDITS.to_json().replace("\n", "\r\n").encode(encoding)) == EDITS


def test_merged_edits_keep_both_lists_and_the_later_ends():
    merged = EDITS.merged(Edits(start=(0, 0), walls=["9,9,9,0"]))
    assert (merged.start, merged.end) == ((0, 0), EDITS.end)
    assert merged.walls == ((1, 2, 3, 4), (9, 9, 9, 0))


FIRST_VERSION = """{
  "version": 1,
  "start": [70.0, 39.0],
  "end": "bottom",
  "via": ["50%,50%", [3.0, 4.0]],
  "walls": [[369.0, 284.0, 340.0, 285.0]],
  "gaps": [[1.0, 2.0, 3.0, 4.0]],
  "bridges": [[212.0, 404.0, 308.0, 404.0]],
  "ruler": "44,44,476,44,27m"
}
"""


def test_a_file_of_the_first_version_opens_whole_and_is_written_back_the_same():
    assert Edits.from_json(FIRST_VERSION).to_json() == FIRST_VERSION


def test_hints_corners_and_answers_make_a_file_of_the_second_version():
    more = Edits(hints={"walls": "light"}, corners="0,0,9,0,9,9,0,9", size="1m,2m", accepted=["3,4"])
    edits = Edits.from_json(FIRST_VERSION).merged(more).merged(Edits(hints=Hints(crop="1,2,3,4")))
    assert '"version": 2' in edits.to_json()
    assert Edits.from_json(edits.to_json()) == edits
    assert edits.hints == Hints(walls="light", crop=(1, 2, 3, 4))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ('{"start": [1, 2],\n}', "line \\d"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "must be a JSON object"),
        ('{"version": 4}', "upgrade"),
        ('{"hints": {"shade": 1}}', "unknown key 'shade'"),
        ('{"hints": [], "size": 3}', "hints: "),
        ('{"wall": []}', "unknown key 'wall'"),
        ('{"walls": [], "walls": []}', "given twice"),
        ('{"walls": [1, 2, 3, 4]}', "walls: 1 is not X,Y,X,Y"),
        ('{"via": "red"}', "must be a list"),
        ('{"start": [NaN, 1]}', "start: "),
        (" " * (MAX_EDITS_BYTES + 1), "limit is 1 MB"),
    ],
    ids=range(13),
)
def test_bad_edits_files(tmp_path, text, message):
    (path := tmp_path / "edits.json").write_text(text)
    with pytest.raises(MazeError, match=f"edits.json: .*{message}"):
        Edits.load(path)


PIECES = [*"0179.,,,%-e ()m\n²٣", "px", "top", "nan", "1e-320", "9" * 400]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join) | st.text(max_size=5)
VALUES = st.recursive(TEXTS | st.none() | st.booleans() | st.floats() | st.integers(), st.lists, max_leaves=6)


@settings(max_examples=200)
@given(st.sampled_from([parse_place, Scale.parse, Scale.from_ruler, Scale(0.5, "m").pixels]), TEXTS)
def test_any_text_is_parsed_or_refused(parse, text):
    try:
        assert parse(text) == parse(f" {text} ")
    except MazeError as error:
        assert len(str(error).splitlines()) == 1


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(["version", "start", "via", "walls", "ruler"]), VALUES, max_size=2))
def test_any_json_is_read_or_refused(content):
    try:
        edits = Edits.from_json(json.dumps(content))
    except MazeError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert Edits.from_json(edits.to_json()) == edits
