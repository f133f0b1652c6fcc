"""The page's server, without a browser."""

import io
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient

from mazegraph import Edits, Maze
from mazegraph.cli import main
from mazegraph.page import app, server
from mazegraph.page.answers import Question, command
from mazegraph.page.examples import EXAMPLES
from mazegraph.page.server import Server
from mazegraph.page.shelf import Entry, Shelf
from mazegraph.synthetic import generate

HOME = "http://127.0.0.1:8000"
PUZZLE = generate("square", 8, seed=1, corridor=20)
CORRIDOR = np.ones((1, 9), bool)


def encoded(pixels, kind="png", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


def connect(shelf=None, **options):
    return TestClient(app.application(shelf or Shelf(), **options), base_url=HOME)


@pytest.fixture
def client():
    with connect() as connected:
        yield connected


def upload(client, content=None, name="maze.png"):
    reply = client.post("api/pictures", params={"name": name}, content=content or encoded(PUZZLE.pixels))
    return f"api/pictures/{reply.raise_for_status().json()['key']}"


def solve(client, picture, view="route", **edits):
    return client.post(f"{picture}/solve", params={"view": view}, json=edits).json()


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_solved_or_offers_its_ends(client, name):
    puzzle, picture = EXAMPLES[name].draw(), upload(client, client.get(f"api/examples/{name}").content)
    answer = solve(client, picture)
    if name == "example-gates.png":
        assert (answer["status"], len(answer["candidates"])) == ("no-ends", 4)
        answer = solve(client, picture, start=puzzle.start, end=puzzle.end)
    assert answer["status"] == "solved"
    assert puzzle.fault(answer["route"]["points"]) is None


def test_a_moved_end_reuses_the_reading_and_the_graph(client, monkeypatch):
    picture = upload(client)
    solve(client, picture)
    for stage in "mazegraph.floor.view.View.of", "mazegraph.solving.terrain.thin":
        monkeypatch.setattr(stage, lambda *_, **__: pytest.fail("the work was done again"))
    end = PUZZLE.route[5].tolist()
    assert solve(client, picture, start=PUZZLE.start, end=end)["route"]["points"][-1] == pytest.approx(
        end, abs=3
    )


def test_each_view_is_its_own_layer_without_the_route_or_the_picture(client):
    picture = upload(client)
    assert solve(client, picture)["layer"] is None
    for view in "walls", "graph", "filled", "front":
        groups = set(re.findall(r'<g id="(\w+)"', solve(client, picture, view)["layer"]))
        assert view.replace("front", "fronts") in groups
        assert not groups & {"route", "ends", "picture"}


@pytest.mark.parametrize("name", ["maze.png", "-it's a $(maze).png", "check"])
def test_the_command_writes_the_same_files_as_the_page(client, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(encoded(PUZZLE.pixels))
    picture = upload(client, name=name)
    edits = {"start": PUZZLE.start, "end": [150.3, 101], "gaps": [[80, 80, 80, 125]], "ruler": "0,0,0,50,2m"}
    _, *arguments = shlex.split(solve(client, picture, "graph", **edits)["command"])
    main([*arguments, "-o", "out.svg", "--save-edits", "out.edits"])
    for kind in "svg", "edits":
        download = client.post(f"{picture}/download/{kind}?view=graph", json=edits)
        assert download.content == (tmp_path / f"out.{kind}").read_bytes()


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1))
def test_any_name_is_one_word_of_the_command_and_never_a_flag(name):
    program, word = shlex.split(command(Entry(Maze(CORRIDOR), name), Question(Edits())))
    assert program == "mazegraph"
    assert word in (name, f"./{name}")
    assert not word.startswith("-")


def test_both_replies_settle_the_wall_that_seals_a_maze(client):
    picture = upload(client, encoded(generate("square", 8, seed=1, corridor=20, sealed=True).pixels))
    (doubt,) = solve(client, picture)["doubts"]
    (opening, gap), (confirming, place) = doubt["replies"]["open"], doubt["replies"]["wall"]
    assert solve(client, picture, **{opening: [gap]})["route"]
    confirmed = solve(client, picture, **{confirming: [place]})
    assert (confirmed["status"], confirmed["doubts"]) == ("no-route", [])


def test_the_backdrop_is_upright_whatever_the_browser_makes_of_exif(client):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = upload(client, encoded(np.zeros((20, 50), np.uint8), "jpeg", exif=exif))
    shown = Image.open(io.BytesIO(client.get(picture).content))
    assert (shown.size, dict(shown.getexif())) == ((20, 50), {})


def test_a_blank_picture_is_no_maze(client):
    assert solve(client, upload(client, encoded(np.full((90, 90), 255, np.uint8)))) == {
        "status": "no-maze",
        "mazes": [],
    }


def test_pictures_solved_at_once_keep_their_own_routes(client):
    puzzles = [generate("square", 6, seed=seed, corridor=20) for seed in range(3)]
    asked = [(puzzle, upload(client, encoded(puzzle.pixels))) for puzzle in puzzles] * 3
    with ThreadPoolExecutor(6) as pool:
        faults = pool.map(lambda job: job[0].fault(solve(client, job[1])["route"]["points"]), asked)
    assert list(faults) == [None] * 9


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b"", 422, "empty"),
        (b"\0\1\2" * 50, 422, "not a picture"),
        (encoded(PUZZLE.pixels)[:200], 422, "damaged"),
        (bytes(2_000_001), 413, "the limit is 2 MB"),
        ([bytes(1_500_000)] * 2, 413, "the limit is 2 MB"),
    ],
    ids=["empty", "noise", "cut short", "large", "large with no stated length"],
)
def test_a_bad_upload_gets_a_message_and_the_server_goes_on(client, monkeypatch, content, status, message):
    monkeypatch.setattr(app, "MAX_UPLOAD_BYTES", 2_000_000)
    reply = client.post("api/pictures", content=content)
    assert reply.status_code == status
    assert message in reply.json()["error"]
    assert solve(client, upload(client))["status"] == "solved"


@pytest.mark.parametrize(
    ("address", "body", "message"),
    [
        ("solve", "{", "not valid JSON"),
        ("solve", '"edits.json"', "must be a JSON object"),
        ("solve", '{"start": [9999, 0]}', "off the picture"),
        ("solve", '{"walls": [[1, 2]]}', "walls"),
        ("solve?view=nothing", "{}", "choose from"),
        ("download/svg?view=nothing", "{}", "choose from"),
    ],
)
def test_a_bad_question_gets_a_message(client, address, body, message):
    reply = client.post(f"{upload(client)}/{address}", content=body)
    assert reply.status_code == 422
    assert message in reply.json()["error"]


def test_no_request_reads_a_path(client, tmp_path):
    Image.fromarray(PUZZLE.pixels).save(path := tmp_path / "maze.png")
    for address in (
        "app.py",
        "..%2Fapp.py",
        "%2e%2e/app.py",
        "api/examples/..%2Fapp.py",
        f"api/examples/{path}",
    ):
        assert client.get(address).status_code == 404
    assert "empty" in client.post("api/pictures", params={"name": str(path)}).json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": HOME}, 200),
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.other.example:8000", "origin": "http://localhost.other.example:8000"}, 403),
        ({"host": "["}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:8001"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("api/pictures", headers=headers, content=b"#S#\n# #\n#E#").status_code == status


def test_with_a_token_every_request_needs_it():
    client = connect(token="sesame", names=["Study.local"])
    for path in "/", "/main.js", "/api/start", "/api/examples/example-round.png":
        assert client.get(f"/sesame{path}", headers={"host": "study.local:8000"}).status_code == 200
        for wrong in "", "/sesam", "/sesame2", "/sésame":
            assert client.get(wrong + path).status_code == 403
    assert client.post("/api/pictures", content=b"#S#\n# #\n#E#").status_code == 403
    assert client.get("/sesame").url.path == "/sesame/"


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    for name in app.STATIC:
        reply = client.get(name)
        assert reply.headers["content-type"]
        assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)", reply.text)


def test_the_shelf_drops_what_was_used_longest_ago_but_never_the_given_picture():
    given, first, second, third = (Entry(Maze(CORRIDOR), "maze") for _ in range(4))
    for shelf in Shelf(given, most=2), Shelf(given, pixels=20):
        shelf.add(first)
        shelf.add(second)
        shelf.get(first.key)
        shelf.add(third)
        assert [shelf.get(entry.key) for entry in (given, first, second, third)] == [
            given,
            first,
            None,
            third,
        ]


def test_a_dropped_picture_is_reported_as_gone():
    client = connect(Shelf(most=1))
    first, _ = upload(client), upload(client)
    assert client.post(f"{first}/solve", json={}).status_code == 410


def test_a_host_brings_a_new_token_each_time():
    with Server(host="127.0.0.1", port=0).running() as one, Server(host="127.0.0.1", port=0).running() as two:
        (root, token), (_, other) = (address.rstrip("/").rsplit("/", 1) for address in (one, two))
        assert len(token) >= 20
        assert token != other
        assert [httpx2.get(url, trust_env=False).status_code for url in (one, root)] == [200, 403]


def test_every_address_means_this_machines_own(monkeypatch):
    ips = ["192.168.1.5", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "127.0.0.1", ("::1", 0, 0)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])
    assert server.reachable_at("0.0.0.0") == ["127.0.0.1", "192.168.1.5"]
    assert server.reachable_at("::") == ["::1", "fd00::5"]


def test_a_port_in_use_is_passed_over_unless_it_was_asked_for(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with Server().running() as address:
            assert f":{port}/" not in address
        assert main(["serve", "--no-browser", "--port", str(port)]) == 2
    assert "already in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.png"], "cannot read missing.png"),
        (["--port", "70000"], "no port 70000"),
        (["--host", ""], "the host is empty"),
        (["--page", "2"], "needs a picture"),
    ],
)
def test_bad_flags_get_one_line(arguments, message, capsys):
    assert main(["serve", "--no-browser", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_browser_is_sent_to_the_printed_address(monkeypatch, capsys):
    opened, done = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda address: (opened.append(address), done.set()))
    monkeypatch.setattr(Server, "wait", lambda _: done.wait(10))
    monkeypatch.setattr(server, "GRACE", 60)
    assert main(["serve", "--port", "0"]) == 0
    assert opened == capsys.readouterr().out.split()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_the_command_serves_its_picture_on_loopback_until_interrupted(tmp_path):
    Image.fromarray(PUZZLE.pixels).save(tmp_path / "maze.png")
    command = [
        sys.executable,
        "-m",
        "mazegraph",
        "serve",
        "maze.png",
        "--walls=dark",
        "--no-browser",
        "--port=0",
    ]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A job in the background inherits an order to ignore the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            with httpx2.Client(base_url=address, trust_env=False, timeout=120) as client:
                given = client.get("api/start").json()["given"]
                answer = solve(client, f"api/pictures/{given['key']}", **given["edits"])
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert PUZZLE.fault(answer["route"]["points"]) is None
    assert answer["command"] == "mazegraph maze.png --walls dark"


def map_yaml(image):
    settings = "resolution: 0.5, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.196"
    return f"{{image: {image}, {settings}}}".encode()


def test_a_map_comes_with_its_yaml_which_opens_no_path(client, tmp_path):
    (path := tmp_path / "hall.png").write_bytes(encoded(np.zeros((5, 9), np.uint8)))
    settings, hall = map_yaml(path), encoded(np.full((5, 9), 254, np.uint8))
    assert "together with" in client.post("api/pictures", content=settings).json()["error"]
    about = {"name": "map.yaml", "yaml": len(settings), "image": "other.png"}
    assert (
        "names 'hall.png'"
        in client.post("api/pictures", params=about, content=settings + hall).json()["error"]
    )
    key = client.post("api/pictures", params=about | {"image": "hall.png"}, content=settings + hall).json()[
        "key"
    ]
    route = solve(client, f"api/pictures/{key}", start=[2, 2], end=[6, 2])["route"]
    assert (route["length"], route["unit"]) == (2, "m")
