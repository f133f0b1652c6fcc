"""``mazegraph check``: its files, its exit status, and its workers."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pypdf
import pypdfium2 as pdfium
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image, ImageColor
from scipy import ndimage

import mazegraph
from mazegraph.batch import checking
from mazegraph.batch.report import COLUMNS, table
from mazegraph.batch.workers import AHEAD, Workers, in_order
from mazegraph.cli import main
from mazegraph.floor.model import Doubt
from mazegraph.output.colours import VERMILION
from mazegraph.raster.widths import widths
from mazegraph.synthetic import generate
from specimens import typesetting

SOUND = "#S###\n#   #\n# #E#\n#####\n"
SEALED = "#S###\n# # #\n# #E#\n#####\n"
RING = "#S###\n#   #\n# # #\n#   #\n###E#\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checking, "Workers", ThreadPoolExecutor)  # Processes take a second to start.
    for name, text in ("sound.txt", SOUND), ("sealed.txt", SEALED), ("ring.txt", RING):
        Path(name).write_text(text)


def read_csv(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def rendered(path, index=0):
    with pdfium.PdfDocument(path) as document:
        return np.array(document[index].render(scale=1.5, rev_byteorder=True).to_pil().convert("RGB"), int)


def coloured(pixels, colour):
    return np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 12


def write_page(path, **options):
    rng = np.random.default_rng(0)
    sheet = typesetting.blank_page(1, rng)
    typesetting.draw_maze(
        sheet, (220, 300, 260), generate(size=7).plan, "square", rng, turned=False, **options
    )
    with PdfPages(path) as book:
        book.savefig(sheet.figure)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("sound.txt --strict", 0),
        ("sound.txt ring.txt sound.txt", 0),
        ("ring.txt --strict", 1),
        ("sound.txt sound.txt --strict", 1),
        ("sound.txt sealed.txt", 1),
        ("sound.txt missing.png", 1),
        ("", 2),
        ("sound.txt --pages 2", 2),
        ("sound.txt --pages 3-1", 2),
        ("sound.txt --per-page 4", 2),
        ("sound.txt --keys k.pdf --line-colour blurple", 2),
        ("sound.txt --keys k.pdf --line-width 3m", 2),
        ("sound.txt --edits ring.txt", 2),
        ("sound.txt --report out.xls", 2),
        ("sound.txt --keys out.png", 2),
        ("sound.txt --workers 0", 2),
        ("sound.txt --overlays ring.txt", 2),
    ],
)
def test_the_exit_status(arguments, status):
    assert main(["check", *arguments.split()]) == status


def test_the_table_has_the_problems_first_and_the_report_keeps_the_order(capsys):
    main(["check", "sound.txt", "ring.txt", "sealed.txt", "--report", "out.csv"])
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["file", "sealed.txt", "ring.txt", "sound.txt"]
    assert [
        (row["file"], row["status"], row["unique"], row["problems"][:12]) for row in read_csv("out.csv")
    ] == [
        ("sound.txt", "solved", "true", ""),
        ("ring.txt", "solved", "false", "second route"),
        ("sealed.txt", "no-route", "", "no route"),
    ]


def test_json_is_printed_and_written_alike(capsys):
    assert main(["check", "ring.txt", "sealed.txt", "--json", "--report", "out.json"]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert printed["rows"] == json.loads(Path("out.json").read_text())
    assert (printed["status"], tuple(printed["rows"][0])) == ("failed", (*COLUMNS, "route", "moves"))
    assert (printed["rows"][0]["route"][0], len(printed["rows"][0]["moves"])) == ([1, 0], 6)


@pytest.mark.parametrize("name", ["=1+1.txt", "+a.txt", "-a.txt", "@a.txt", " =a.txt", '=a,"b".txt'])
def test_a_name_cannot_become_a_formula(name):
    Path(name).write_text(SOUND)
    mazegraph.check([name, "sound.txt"], report="out.csv")
    first, second = read_csv("out.csv")
    assert (first["file"], second["duplicate_of"]) == (f"'{name}", f"'{name} page 1 maze 1")


def test_a_name_cannot_command_the_terminal():
    assert "a\\x1b[2J\\n.png" in table([mazegraph.Row("a\x1b[2J\n.png")])


@pytest.mark.parametrize("given", ["book.pdf", ".", "link.pdf"])
def test_the_key_never_overwrites_an_input(given):
    Path("book.pdf").write_text(SOUND)
    Path("link.pdf").symlink_to("book.pdf")
    with pytest.raises(mazegraph.MazeError, match="overwrite"):
        mazegraph.check(given, keys="book.pdf")
    assert Path("book.pdf").read_text() == SOUND


def test_overlays_clash_with_neither_each_other_nor_an_input():
    Path("other").mkdir()
    for name in "other/SOUND.txt", "sound-p1-1.route.svg":
        Path(name).write_text(RING)
    rows = mazegraph.check(["sound.txt", "other/SOUND.txt", "sound-p1-1.route.svg"], overlays=".")
    assert len({row.overlay.casefold() for row in rows}) == 3
    assert all(ElementTree.parse(row.overlay).find(".//*[@id='route']") is not None for row in rows)
    assert Path("sound-p1-1.route.svg").read_text() == RING


@pytest.mark.parametrize(("turn", "crop"), [(0, None), (90, (60, 330, 420, 730)), (270, (60, 330, 420, 730))])
def test_the_key_is_the_vector_page_with_the_route_between_its_walls(turn, crop):
    write_page("plain.pdf")
    with pdfium.PdfDocument("plain.pdf") as document:
        document[0].set_rotation(turn)
        if crop:
            document[0].set_cropbox(*crop)
        document.save("book.pdf")
    (row,) = mazegraph.check("book.pdf", keys="keys.pdf")
    before, after = rendered("book.pdf"), rendered("keys.pdf")
    route = coloured(after, VERMILION)
    assert row.status == "solved" and np.ptp(np.argwhere(route), axis=0).min() > 250
    assert (before[route] == 255).all()
    assert np.mean((before != after).any(axis=2)) < 2 * route.mean()
    with pdfium.PdfDocument("keys.pdf") as key:
        assert not list(key[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        assert "1" in key[0].get_textpage().get_text_range()


def test_the_key_has_no_stamp_and_no_route_that_is_in_doubt(monkeypatch):
    Image.fromarray(generate().pixels).save("maze.png")
    mazegraph.check(["maze.png", "missing.png", "sealed.txt"], keys="keys.pdf")
    assert coloured(rendered("keys.pdf"), VERMILION).any()
    assert not np.ptp(rendered("keys.pdf", 1), axis=2).any()
    monkeypatch.setattr("mazegraph.maze.Maze._doubts", lambda *_: [Doubt((50, 50), "planted", 9)])
    mazegraph.check("maze.png", keys="keys.pdf")
    assert not coloured(rendered("keys.pdf"), VERMILION).any()


def test_several_mazes_share_a_page_of_the_key_as_vectors():
    write_page("book.pdf")
    mazegraph.check(["book.pdf"] * 5, keys="keys.pdf", per_page=4, line_colour="#0072b2", line_width="1mm")
    first, second = (ndimage.label(coloured(rendered("keys.pdf", page), "#0072b2"))[1] for page in (0, 1))
    assert (first, second) == (4, 1)
    line = coloured(rendered("keys.pdf"), "#0072b2")
    assert np.median(widths(line)) == pytest.approx(1.5 * 72 / 25.4, abs=1.3)
    with pdfium.PdfDocument("keys.pdf") as key:
        assert not list(key[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def test_a_black_route_is_dotted_so_that_it_is_no_wall():
    write_page("book.pdf")
    assert main(["book.pdf", "-o", "route.pdf", "--line-colour", "black"]) == 0
    added = (rendered("route.pdf") < 60).all(axis=2) & (rendered("book.pdf") == 255).all(axis=2)
    assert ndimage.label(added)[1] > 30


TINT = b"q 0.1 0 0.2 0 k 0 0 999 999 re f Q "
GRADIENT = b"q 0 0 60 999 re W n /Fade sh Q "


@pytest.mark.parametrize(
    ("before", "after"), [(TINT, b""), (GRADIENT, b""), (b"", b" 0.9 0 0 0.9 9 9 cm q 0 0 1 1 re W n")]
)
def test_a_key_looks_like_its_page_with_only_the_route_added(before, after):
    with matplotlib.rc_context({"pdf.use14corefonts": True}):
        write_page("book.pdf")
    writer = pypdf.PdfWriter(clone_from="book.pdf")
    page, fade = writer.pages[0], b"<</FunctionType 2/Domain[0 1]/C0[1 1 0.7]/C1[0.8 0.9 1]/N 1>>"
    shading = b"<</Fade<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 0 800]/Function%s>>>>" % fade
    page["/Resources"][pypdf.generic.NameObject("/Shading")] = pypdf.generic.read_object(
        io.BytesIO(shading), None
    )
    (content := page.get_contents()).set_data(before + content.get_data() + after)
    page.replace_contents(content)
    writer.write("book.pdf")
    mazegraph.check("book.pdf", keys="keys.pdf")
    book, key = rendered("book.pdf"), rendered("keys.pdf")
    route = coloured(key, VERMILION)
    assert route.any() and (book[route] > 150).all()
    assert np.array_equal(*(pixels[~ndimage.binary_dilation(route, iterations=3)] for pixels in (book, key)))


@pytest.mark.parametrize("swapped", [False, True])
def test_the_text_layer_says_which_end_is_which(swapped, monkeypatch):
    monkeypatch.setattr(typesetting, "LABELS", [("Ziel", "START HERE") if swapped else ("Start", "FINISH")])
    write_page("book.pdf", signs=True)
    (row,) = mazegraph.check("book.pdf")
    assert (row.problems, row.route[0][1] > row.route[-1][1]) == ((), swapped)


def test_a_range_of_pages_is_checked_and_those_with_no_maze_are_named(capsys):
    blank, maze = Image.new("RGB", (243, 243), "white"), Image.fromarray(generate().pixels)
    blank.save("book.tif", save_all=True, append_images=[blank, blank, maze, maze])
    assert main(["check", "book.tif", "--pages", "2-4"]) == 0
    assert "1 solved; none with problems\nNo maze on pages 2-3 of book.tif" in capsys.readouterr().out
    assert main(["book.tif"]) == 2
    assert "This is page 1 of 5" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("remedy", "status", "words"),
    [
        ({"file": "sealed.txt", "gaps": [[2, 1, 2, 1]]}, "solved", ()),
        ({"file": "sealed.txt", "skip": True}, "skipped", ()),
        ({"file": "sealed.txt", "maze": 2, "start": "top"}, "error", "not found"),
    ],
)
def test_one_odd_maze_is_mended_from_a_file(remedy, status, words):
    Path("edits.json").write_text(json.dumps({"mazes": [remedy]}))
    *_, row = mazegraph.check(["ring.txt", "sealed.txt"], edits="edits.json")
    assert row.status == status and (words in row.problems[0] if words else not row.problems)
    assert main(["check", "ring.txt", "sealed.txt", "--edits", "edits.json"]) == (status == "error")


@pytest.mark.parametrize(
    ("mazes", "words"),
    [
        ([{"page": 2}], "not there"),
        ([{}, {}], "twice"),
        ([{"page": "1"}], "a number"),
        ([{"strat": 1}], "unknown"),
    ],
)
def test_edits_that_cannot_be_applied_are_refused(mazes, words):
    Path("edits.json").write_text(json.dumps({"mazes": mazes}))
    with pytest.raises(mazegraph.MazeError, match=words):
        mazegraph.check("sound.txt", edits="edits.json")


def test_a_damaged_page_spoils_neither_the_report_nor_the_key():
    write_page("plain.pdf")
    whole = Path("plain.pdf").read_bytes()
    Path("book.pdf").write_bytes(whole.replace(b" R ] /Count 1 ", b" R 99 0 R]/Count 2"))
    rows = mazegraph.check(["book.pdf", "sound.txt"], keys="keys.pdf")
    assert [(row.page, row.status) for row in rows] == [(1, "solved"), (2, "error"), (1, "solved")]
    with pdfium.PdfDocument("keys.pdf") as key:
        assert len(key) == 2


def test_only_a_few_jobs_are_in_hand_at_once():
    taken = []
    with ThreadPoolExecutor(2) as threads:
        outcomes = in_order(abs, (taken.append(n) or -n for n in range(500)), threads, 2)
        for done, (_, result) in enumerate(outcomes):
            assert result == done and len(taken) <= done + 2 * AHEAD


def test_a_worker_that_dies_fails_its_own_job_alone():
    jobs = ["__import__('cv2').getNumThreads()", "__import__('os')._exit(9)", "2", "3"]
    with Workers(1) as workers:
        threads, died, *rest = (outcome for _, outcome in in_order(eval, jobs, workers, 1))
    assert (threads, rest) == (1, [2, 3]) and isinstance(died, BrokenExecutor)


def test_a_callers_executor_that_breaks_gives_error_rows():
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenExecutor

    rows = mazegraph.check(["sound.txt", "ring.txt"], executor=Broken())
    assert [(row.status, "worker died" in row.problems[0]) for row in rows] == [("error", True)] * 2


def test_an_interruption_keeps_the_rows_that_finished_behind_a_slow_one():
    class Interrupted(Future):
        def exception(self):
            raise KeyboardInterrupt

    class Stalling(Executor):
        def submit(self, work, page):
            if page.file == "ring.txt":
                return Interrupted()
            future = Future()
            future.set_result(work(page))
            return future

    with pytest.raises(KeyboardInterrupt):
        mazegraph.check(["sound.txt", "ring.txt", "sealed.txt"], executor=Stalling(), report="out.json")
    assert [row["file"] for row in json.loads(Path("out.json").read_text())] == ["sound.txt", "sealed.txt"]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group, as a terminal does")
def test_ctrl_c_stops_the_program_and_its_workers_cleanly():
    command = [sys.executable, "-m", "mazegraph", "check", *["ring.txt"] * 5000, "--report", "out.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as program:
        while program.poll() is None and not (Path("out.csv").exists() and len(read_csv("out.csv")) > 40):
            time.sleep(0.05)
        os.killpg(program.pid, signal.SIGINT)
        said = program.communicate()[1]  # It ends when the workers have let go of the pipe too.
    assert program.returncode == 130 and "interrupted" in said and "Traceback" not in said
    assert 40 < len(read_csv("out.csv")) < 5000


def test_a_dask_cluster_gives_the_same_rows():
    from distributed import Client

    files = ["sound.txt", "ring.txt", "missing.png", "sealed.txt", "sound.txt"]
    with Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        rows = mazegraph.check(files, executor=client.get_executor(), workers=2)
    assert rows == mazegraph.check(files)


def test_to_find_no_maze_is_a_failure():
    Image.new("L", (300, 300), 255).save("blank.png")
    assert main(["check", "blank.png", "--report", "report.csv"]) == 1
    assert read_csv("report.csv") == []


def test_an_interruption_before_the_first_row_leaves_the_earlier_report(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("report.csv").write_text("earlier")
    monkeypatch.setattr(checking, "in_order", interrupt)
    assert main(["check", "sound.txt", "--report", "report.csv"]) == 130
    assert Path("report.csv").read_text() == "earlier"


def test_a_script_without_a_main_guard_is_told_so():
    Path("script.py").write_text("import mazegraph\nmazegraph.check('sound.txt', workers=1)\n")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert '__name__ == "__main__"' in done.stderr.splitlines()[-1]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    counts = []
    monkeypatch.setattr(sys, "platform", "win32")
    workers = Workers(64)
    monkeypatch.undo()
    pool = lambda count, *_: counts.append(count) or ThreadPoolExecutor(1)  # noqa: E731
    monkeypatch.setattr("mazegraph.batch.workers.ProcessPoolExecutor", pool)
    with workers:
        workers.submit(int)
    assert counts == [61]


@pytest.mark.parametrize("hiding", ["/OFF[5 0 R]", "/BaseState/OFF"])
def test_a_hidden_layer_stays_hidden_in_the_key(hiding):
    Path("layered.pdf").write_text(
        "%PDF-1.5\n"
        f"1 0 obj<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R]/D<<{hiding}>>>>>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R"
        "/Resources<</Properties<</L 5 0 R>>>>>>endobj\n"
        "4 0 obj<</Length 31>>stream\n/OC /L BDC 0 0 99 99 re f EMC  \nendstream endobj\n"
        "5 0 obj<</Type/OCG/Name(notes)>>endobj\ntrailer<</Root 1 0 R>>\n"
    )
    mazegraph.check(["sound.txt", "layered.pdf", "layered.pdf"], keys="keys.pdf")
    assert [rendered("keys.pdf", page).min() for page in (1, 2)] == [255, 255]
