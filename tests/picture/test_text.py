"""The grammars of text mazes, as people and other systems save them."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import mazegraph
from mazegraph.errors import MazeError
from mazegraph.limits import MAX_TEXT_BYTES, MAX_TEXT_LINES
from mazegraph.picture import decode, load
from mazegraph.synthetic import generate

BOARD = "#S###\n#   #\n### #\n#   E\n#####\n#    \n"
FLOOR = [[character != "#" for character in row] for row in BOARD.splitlines()]
DATA_FILE = "x:5\ny= 6\nwall=#\nscreen=\n" + BOARD
MOUSE = "o---o---o---o\n| G       G |\no   o---o   o\n| S |       |\no---o---o---o\n"


def read(text):
    return decode(text.encode()).board


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        BOARD.replace(" ", "."),
        BOARD.replace("#", "\N{FULL BLOCK}"),
        BOARD.lower(),
        "6 5\n" + BOARD,
        "5 6\n" + BOARD,
        "My first maze\n" + BOARD + "drawn on Monday\n",
        "```text\n" + BOARD + "```\n",
        "".join("    " + row for row in BOARD.splitlines(True)),
        DATA_FILE,
        "# a comment: x=9\nHEIGHT : 6\nWidth=5\nBorder = #\nBOARD:\n" + BOARD + "# the end\n",
        "# board:\nchar=*+\ny=6\nx=5\nboard =\n" + BOARD.replace("#", "*", 7).replace("#", "+"),
        "x=5 # columns\ny=6\nscreen=\n" + BOARD.replace("#", "=") + "wall==\n",
        "x=5\ny=6\nwall=x:\nscreen=\n" + BOARD.replace("#", "x"),
    ],
    ids=range(14),
)
def test_one_maze_written_many_ways(text):
    board = read(text)
    assert board.cells.tolist() == FLOOR
    assert board.marks == {"S": ((1, 0),), "E": ((4, 3),)}


def test_a_row_with_no_wall_counts_if_the_height_says_so():
    for rows in (["# #", "", "# #"], ["", "# #", "# #"], ["# #", "# #", "   "]):
        board = read("x=3\ny=3\nboard=\n" + "\n".join(rows) + "\n")
        assert board.rows == tuple(row.ljust(3) for row in rows)


def test_a_last_column_of_floor_counts_if_the_width_says_so():
    assert read("x=3\ny=2\nboard=\n## \n#\n").rows == ("## ", "#  ")
    assert read("### \n# # \n").rows == ("###", "# #")


@pytest.mark.parametrize("text", [BOARD, "6 5\n" + BOARD, DATA_FILE, MOUSE], ids=range(4))
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n\n" + text + "\n\n").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: text.replace("\n", "  \n").encode(),
        lambda text: "\n".join(line.rstrip() for line in text.splitlines()).encode(),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "margins", "spaced", "padded", "stripped", "hard-spaces"],
)
def test_saving_changes_nothing(text, save):
    board, expected = decode(save(text)).board, read(text)
    assert np.array_equal(board.cells, expected.cells)
    assert board.marks == expected.marks


def test_micromouse():
    board = read(MOUSE)
    drawn = ["".join("#."[int(cell)] for cell in row) for row in board.cells]
    assert drawn == ["#######", "#.....#", "#.###.#", "#.#...#", "#######"]
    assert board.marks == {"G": ((0, 0), (2, 0)), "S": ((0, 1),)}
    assert board.placement.cell((2, 0)) == (1, 5)
    assert board.placement.cell_length == 0.5
    assert np.array_equal(read(MOUSE.replace("o", "+")).cells, board.cells)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DATA_FILE.replace("y= 6", "y=5"), "line 10: the board has 6 rows"),
        (DATA_FILE.replace("y= 6", "y=9") + "\n" * 5, "line 10: the board ends after 6 rows"),
        (DATA_FILE.replace("x:5", "x:4"), "line 5: the row has 5 characters"),
        (DATA_FILE.replace("x:5", "x:9"), "line 5: the row has 5 characters"),
        (DATA_FILE.replace("x:5", "x:five"), "line 1: the width must be a whole number"),
        (DATA_FILE.replace("wall=#", "wall=*"), "line 5: the board has no"),
        (DATA_FILE.replace("wall=#", "wall="), "line 3: no wall character"),
        ("x=2\nboard=\n", "line 2: no rows follow"),
        ("7 5\n" + BOARD, "line 7: the board ends after 6 rows"),
        ("3 3\n###\n#.\n###", "line 3: the row has 2 characters"),
        (BOARD.replace("### #", "##? #"), "line 3: '\\?' is neither"),
        (BOARD.replace("#   #", "#\t#"), "line 2: a tab"),
        (MOUSE.replace("| S |", "| S  |"), "line 4: the walls"),
        (MOUSE.replace("o   o---o   o", "o   o--o   o"), "line 3: expected a post"),
        (MOUSE[:-14], "line 4: the maze is cut short"),
        ("x=999999999\ny=999999999\nboard=\n#", "line 4: the board ends"),
        ("#\n" * (MAX_TEXT_LINES + 1), "200,000 lines"),
        ("#" * 100_000 + "\n#" * 1000, "too large"),
        (("#" + "S" * 6000 + "#\n") * 2, "too many marks"),
    ],
    ids=range(19),
)
def test_a_faulty_text_gets_its_line_number(text, message):
    with pytest.raises(MazeError, match=message):
        read(text)


def test_too_long_a_text_is_refused_unread(tmp_path):
    with (path := tmp_path / "long.txt").open("wb") as file:
        file.write(b"#" * 2000)
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(MazeError, match="limit is 50 MB"):
        load(path)


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, min_side=2)), st.sampled_from("#*x:|0"))
def test_any_board_is_read_back(floor, wall):
    floor[0, 0] = False
    rows = "".join("".join(" " if cell else wall for cell in row) + "\n" for row in floor)
    text = f"height={len(floor)}\nwidth={floor.shape[1]}\nwall={wall}\nboard=\n{rows}"
    assert np.array_equal(read(text).cells, floor)


PIECES = [*"#o+-| .\n\r\tSEG:=xy019é\x0c\u2028", "---", "board=", "wall=", "\n\n", "word", ""]


@settings(max_examples=300)
@given(
    st.sampled_from([BOARD, "6 5\n" + BOARD, DATA_FILE, MOUSE, ""]),
    st.lists(st.tuples(st.integers(0, 70), st.integers(0, 15), st.sampled_from(PIECES)), max_size=8),
)
def test_a_mangled_text_is_read_or_refused(text, changes):
    for at, length, piece in changes:
        text = text[:at] + piece + text[at + length :]
    try:
        board = read(text)
    except MazeError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert len({len(row) for row in board.rows}) == 1
        assert all(board.cells[board.placement.cell(at)] for marks in board.marks.values() for at in marks)


TILES = np.array(
    [[tile == "." for tile in row] for row in ["#.#####", "#...#.#", "#.#.#.#", "#.#...#", "#####.#"]]
)
CELLS = ("+--+  +", "|     |", "+  +--+", "|     |", "+--+  +")


def spelt(wall, floor, between="", around="{}\n"):
    return "".join(around.format(between.join(floor if tile else wall for tile in row)) for row in TILES)


@pytest.mark.parametrize(
    "text",
    [
        spelt("#", ".", " "),
        spelt("#", " ", " "),
        spelt("1", "0"),
        spelt("1", "0", " "),
        spelt("0", "1", " "),
        spelt("1", "0", ","),
        spelt("1", "0", ", ", "{},\r\n"),
        spelt("1", "0", ";"),
        spelt("1", "0", "\t"),
        spelt('"1"', '"0"', ","),
        spelt("1.0", "0.0", ","),
        "maze = [\n" + spelt("1", "0", ", ", "    [{}],\n") + "]\n",
        "[" + spelt("true", "false", ",", "[{}],")[:-1] + "]",
        "[" + spelt("1", "0", " ", "[{}]\n ") + "]",
        "[" + spelt("'#'", "' '", ", ", "[{}],\n") + "]",
        "[" + spelt("#", " ", "", '"{}",\n') + "]",
        spelt("██", "  "),
        spelt("###", "..."),
        spelt("⬛\N{VARIATION SELECTOR-16}", "⬜"),
        spelt("\N{FULLWIDTH NUMBER SIGN}", "\N{IDEOGRAPHIC SPACE}"),
        spelt("X", "."),
        spelt("w", "c", " "),
        spelt("%", " "),
        "type octile\nheight 5\nwidth 7\nmap\n" + spelt("@", "G").replace("@", "T", 9),
    ],
    ids=range(24),
)
def test_tiles_in_any_spelling(text):
    assert np.array_equal(read(text).cells, TILES)


@pytest.mark.parametrize(
    "rows",
    [
        CELLS,
        (" _", "|  _|", "|_  |"),
        ("___", "|  _|", "|_  |"),
        (" __", "|   __|", "|__   |"),
        ("┌───╴   ╷", "│       │", "│   ╶───┤", "│       │", "└───╴   ╵"),
        ("┏━╸ ╻", "┃ ╺━┫", "┗━╸ ╹"),
    ],
    ids=range(6),
)
def test_thin_walls_in_any_spelling(rows):
    solution = mazegraph.solve(decode("\n".join(rows).encode()))
    assert (solution.grid.kind, solution.grid.columns, solution.grid.rows) == ("walls", 2, 2)
    assert (solution.start, solution.end, solution.route.moves) == ((1, 0), (1, 1), "LDR")
    assert (solution.route.length, solution.route.unit) == (3, "steps")


def test_digits_that_could_be_read_both_ways_need_the_flag(tmp_path):
    (path := tmp_path / "field.txt").write_text("00000\n00100\n00100\n00000\n00000")
    with pytest.raises(MazeError, match="--walls 1 or --walls 0"):
        load(path)
    assert mazegraph.solve(path, start=(1, 1), end=(3, 1), walls="1").route.moves == "URRD"
    assert mazegraph.solve(path, start=(2, 1), end=(2, 2), walls="0").route.moves == "D"


def test_a_short_row_of_digits_is_reported():
    with pytest.raises(MazeError, match="line 3"):
        read(spelt("1", "0").replace("1010101", "101010"))


DIGITS = np.array([[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]])


@pytest.mark.parametrize("delimiter", " ,")
@pytest.mark.parametrize("spelling", ["%.18e", "%.0E", "%.2f"])
def test_digits_may_be_saved_as_numpy_and_spreadsheets_write_numbers(delimiter, spelling, tmp_path):
    np.savetxt(tmp_path / "maze.csv", DIGITS, spelling, delimiter, footer=delimiter * 3, comments="")
    assert np.array_equal(load(tmp_path / "maze.csv").pixels, DIGITS == 0)


def test_a_first_row_with_a_word_in_it_is_reported_and_not_taken_for_a_title():
    with pytest.raises(MazeError, match="line 1: '#DIV/0!' is no tile"):
        read("#DIV/0!,0,1,1\n1,0,0,1\n1,1,0,1\n")


@given(st.integers(0, 10**6), st.integers(2, 7), st.booleans(), st.integers(1, 3))
def test_box_drawing_with_a_line_to_each_row_of_posts(seed, size, whole, fill):
    free = generate(size=size, seed=seed, corridor=1, wall=1, margin=0).pixels[..., 0] > 0
    shut = np.pad(~free, 1)
    arms = shut[:-2:2, 1::2] + 2 * shut[1::2, 2::2] + 4 * shut[2::2, 1::2] + 8 * shut[1::2, :-2:2]
    # Whole strokes hide the gap between two tips that face each other, and a line with no wall on it.
    assume(not (whole and ((arms[:-1] == 1) & (arms[1:] == 4)).any()))
    assume((~free[::2, 1::2]).any(axis=1).all() and (~free[1::2, ::2]).any(axis=0).all())
    glyphs = " │─└││┌├─┘─┴┐┤┬┼" if whole else " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
    text = "\n".join("".join(glyphs[a] + " ─"[a >> 1 & 1] * fill for a in row) for row in arms)
    assert np.array_equal(decode(text.encode()).board.cells, free)


def test_an_x_among_walls_is_a_drawn_route():
    assert mazegraph.solve(decode(b"#######\n#SXX  #\n###X###\n#  XE #\n#######")).route.length == 5


def test_a_list_of_each_cells_walls_has_y_up():
    lines = ["0 0 0 1 1 1", "0 1 1 0 0 1", "1 0 0 0 1 1", "1 1 1 1 0 0", "2 0 0 1 1 0", "2 1 1 1 0 1"]
    assert mazegraph.solve(decode("\n".join(lines).encode()), start=(0, 1), end=(2, 0)).route.moves == "URDRU"
    with pytest.raises(MazeError, match="one line, X Y N E S W, for each cell"):
        decode("\n".join(lines[1:]).encode())


@pytest.mark.parametrize(("start", "end", "steps"), [("0,0", "4,3", 7), ("1,1", "3,2", 3)])
def test_the_ends_show_which_digit_is_floor(start, end, steps, tmp_path):
    (path := tmp_path / "grid.txt").write_text("00000\n01110\n00010\n00000\n")
    solution = mazegraph.solve(path, start=start, end=end)
    assert (solution.status, solution.route.length) == ("solved", steps)


def test_an_end_on_a_wall_is_not_moved_without_a_doubt():
    (doubt,) = mazegraph.solve(decode(BOARD.encode()), start=(0, 1)).doubts
    assert doubt.why.startswith("the start lies on a wall")


def test_the_centre_is_the_nearest_of_the_middle_cells():
    solution = mazegraph.solve(
        decode(b"+--+--+\n|     |\n+  +  +\n|  |  |\n+--+--+"), start=(1, 1), end="centre"
    )
    assert solution.end == (1, 1)
    solution = mazegraph.solve(decode(MOUSE.encode()), start="bottom-right", end="centre")
    assert (solution.end, solution.route.length) == ((1, 1), 1)
