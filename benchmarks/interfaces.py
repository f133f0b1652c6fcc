"""Time each feature through the command, the library and the page, at the usual size and at ten times it.

  uv run --group dev python benchmarks/interfaces.py [--only FEATURE]... [--seed N]

Size is pixels, cells, voxels or pages. The library and the page are timed warm; the page's time is that of
its server, for the upload, the backdrop and the answer. Every answer must be the expected one.
"""

import argparse
import json
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from starlette.testclient import TestClient
from stopwatch import command

import mazegraph
from mazegraph.page.app import application
from mazegraph.page.shelf import Shelf
from mazegraph.synthetic import generate, lattice, photograph
from mazegraph.synthetic.tubes import tubes
from specimens.attempts import attempted
from specimens.book import write_book


class Task(NamedTuple):
    """One job, as each interface asks for it."""

    words: list[Any]
    call: Callable[[], bool]
    """Whether the library's answer is the expected one."""
    upload: tuple[bytes, dict[str, Any]] | None = None
    """For the page: the body and the query."""
    question: tuple[str, dict[str, Any]] = ("solve", {})


def solving(path: Path, **options: str) -> Task:
    def call() -> bool:
        solution = mazegraph.solve(path, **options)
        solution.save(path.with_suffix(".svg"))
        return solution.status == "solved"

    flags = [f"--{name}={value}" for name, value in options.items()]
    return Task([path, *flags, "-o", path.with_suffix(".svg")], call, (path.read_bytes(), {}))


def saved(pixels: np.ndarray, path: Path) -> Path:
    Image.fromarray(pixels).save(path, quality=90, compress_level=1)
    return path


def photo(folder: Path, times: int, seed: int) -> Task:
    puzzle = photograph(generate(size=round(14 * times**0.5), seed=seed, corridor=40, wall=7))
    return solving(saved(puzzle.pixels, folder / "photo.jpg"))


def tiles(folder: Path, times: int, seed: int) -> Task:
    floor = lattice(round(8 * times**0.5) * 2 + 1, seed=seed).floor
    sprites = np.random.default_rng(seed).normal(
        [[[[130, 125, 120]]], [[[100, 170, 80]]]], 12, (2, 32, 32, 3)
    )
    pixels = sprites.astype(np.uint8)[floor.astype(int)].swapaxes(1, 2).reshape(32 * len(floor), -1, 3)
    start, end = (f"{32 * floor[row].argmax() + 16},{32 * row + 16}" for row in (0, len(floor) - 1))
    return solving(saved(pixels, folder / "tiles.png"), start=start, end=end)._replace(
        question=("solve", {"start": start, "end": end})
    )


def text(folder: Path, times: int, seed: int) -> Task:
    floor = lattice(round(150 * times**0.5) * 2 + 1, seed=seed).floor
    np.savetxt(path := folder / "maze.txt", np.where(floor, " ", "#"), "%s", delimiter="")
    return solving(path)


def robot_map(folder: Path, times: int, seed: int) -> Task:
    puzzle = generate(size=round(20 * times**0.5), seed=seed, corridor=40, wall=20, loops=20, ends="markers")
    image = saved(puzzle.floor, folder / "map.png")
    settings = (
        "{image: map.png, resolution: 0.05, origin: [0, 0, 0], negate: 0, "
        "occupied_thresh: 0.65, free_thresh: 0.2}"
    )
    (path := folder / "map.yaml").write_text(settings)
    start, end = ("{:.0f},{:.0f}".format(*at) for at in (puzzle.start, puzzle.end))
    return solving(path, start=start, end=end, clearance="0.2m")._replace(
        upload=(settings.encode() + image.read_bytes(), {"yaml": len(settings), "image": "map.png"}),
        question=("solve", {"start": start, "end": end, "clearance": "0.2m"}),
    )


def judging(picture: Path, flags: list[Any], asked: Any, **attempt: Any) -> Task:
    return Task(
        ["judge", picture, *flags, "-o", picture.with_suffix(".svg")],
        lambda: mazegraph.judge(picture, **attempt).status == "right",
        (picture.read_bytes(), {}),
        ("judge", {"path": asked}),
    )


def drawn_attempt(folder: Path, times: int, seed: int) -> Task:
    puzzle = attempted(
        generate(size=round(10 * times**0.5), seed=seed, corridor=36, wall=4), "right", pen="biro"
    )
    return judging(saved(photograph(puzzle).pixels, folder / "attempt.jpg"), [], None)


def listed_attempt(folder: Path, times: int, seed: int) -> Task:
    path = saved(generate(size=round(25 * times**0.5), seed=seed).pixels, folder / "maze.png")
    points = mazegraph.solve(path).route.points
    np.savetxt(listing := folder / "path.csv", points, "%.2f", ",")
    return judging(path, ["--path", listing], points.tolist(), path=listing)


def volume(folder: Path, times: int, seed: int) -> Task:
    tree = tubes(round(150 * times ** (1 / 3)), 3, seed=seed)
    first, *others = map(Image.fromarray, tree.mask)
    first.save(path := folder / "stack.tif", save_all=True, append_images=others)
    return Task(
        ["graph", path, "-o", folder / "graph.graphml"],
        lambda: mazegraph.skeleton_graph(tree.mask).number_of_edges() == len(tree.branches),
    )


def book(folder: Path, times: int, seed: int) -> Task:
    entries = write_book(path := folder / "book.pdf", 3 * times, seed=seed, fault_every=10**6)
    return Task(["check", path], lambda: len(list(mazegraph.check(path))) == len(entries))


def loopy(folder: Path, times: int, seed: int) -> tuple[Path, list[str]]:
    """A maze with loops, and twelve of its rooms."""
    size = round(20 * times**0.5)
    puzzle = generate(size=size, seed=seed, corridor=16, wall=3, loops=size, margin=0)
    rooms = 11 + 19 * np.random.default_rng(seed).integers(size, size=(12, 2))
    return saved(puzzle.pixels, folder / "maze.png"), [f"{x},{y}" for x, y in rooms]


def asking(path: Path, flags: list[str], question: tuple[str, dict[str, Any]] | None, **options: Any) -> Task:
    return Task(
        [path, *flags, "-o", path.with_suffix(".svg")],
        lambda: mazegraph.solve(path, **options).status == "solved",
        question and (path.read_bytes(), {}),
        question or ("", {}),
    )


def nearest_end(folder: Path, times: int, seed: int) -> Task:
    path, (start, *ends) = loopy(folder, times, seed)
    asked = {"start": start, "ends": ends[:8]}
    return asking(
        path, [f"--start={start}", *(f"--end={end}" for end in ends[:8])], ("solve", asked), **asked
    )


def best_tour(folder: Path, times: int, seed: int) -> Task:
    path, (start, end, *via) = loopy(folder, times, seed)
    flags = [f"--start={start}", f"--end={end}", "--any-order", *(f"--via={at}" for at in via)]
    return asking(path, flags, None, start=start, end=end, via=via, any_order=True)


def five_routes(folder: Path, times: int, seed: int) -> Task:
    return asking(loopy(folder, times, seed)[0], ["--routes=5"], ("solve?routes=5", {}), routes=5)


def redrawing(folder: Path, times: int, seed: int) -> Task:
    path, clean = photo(folder, times, seed).words[0], folder / "clean.pdf"
    return Task(["redraw", path, "-o", clean], lambda: mazegraph.redraw(path).save(clean) or clean.exists())


def answers(folder: Path, times: int, seed: int) -> Task:
    lines = []
    for number in range(10 * times):
        path = saved(generate(size=8, seed=seed + number).pixels, folder / f"{number}.png")
        lines += [json.dumps({"picture": path.name, "moves": mazegraph.solve(path).route.moves})] * 5
    (path := folder / "answers.jsonl").write_text("\n".join(lines))
    return Task(["judge", path], lambda: all(row["status"] == "right" for row in mazegraph.judge_all(path)))


def branch_table(folder: Path, times: int, seed: int) -> Task:
    mask = generate(size=round(60 * times**0.5), seed=seed, corridor=6, wall=6, loops=60, margin=0).floor
    return Task(
        ["graph", saved(mask, folder / "mask.png"), "--walls", "dark", "-o", folder / "edges.csv"],
        lambda: len(mazegraph.main_path(mazegraph.skeleton_graph(mask))) > 2,
    )


FEATURES = {
    feature.__name__: feature
    for feature in (
        *(photo, tiles, text, robot_map, drawn_attempt, listed_attempt, volume, book),
        *(nearest_end, best_tour, five_routes, redrawing, answers, branch_table),
    )
}


def by_command(task: Task) -> bool:
    answer = json.loads(command([sys.executable, "-m", "mazegraph", *task.words, "--json"]).answer)
    return all(row["status"] in ("solved", "right", "ok") for row in answer.get("rows", [answer]))


def by_page(task: Task) -> bool:
    client = TestClient(
        application(Shelf()), base_url="http://127.0.0.1", headers={"origin": "http://127.0.0.1"}
    )
    (body, query), (verb, question) = task.upload, task.question
    address = "/api/pictures/" + client.post("/api/pictures", content=body, params=query).json()["key"]
    client.get(address)
    return client.post(f"{address}/{verb}", json=question).json().get("status") in ("solved", "right")


def timed(call: Callable[[], bool]) -> str:
    began = time.perf_counter()
    expected = call()
    return f"{time.perf_counter() - began:.2f} s" + ("" if expected else ", NOT AS EXPECTED")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", action="append", choices=FEATURES)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}\n\n| Feature | Size | Command | Library | Page |\n|---|--:|--:|--:|--:|")
    for name in options.only or FEATURES:
        for times in 1, 10:
            with tempfile.TemporaryDirectory() as folder:
                task = FEATURES[name](Path(folder), times, options.seed)
                if times == 1:
                    task.call()
                cells = [timed(partial(by_command, task)), timed(task.call)]
                cells.append(timed(partial(by_page, task)) if task.upload else "")
                print(
                    f"| {name.replace('_', ' ').capitalize()} | {times} | {' | '.join(cells)} |", flush=True
                )


if __name__ == "__main__":
    main()
