"""Mazes to time, generated or from a folder, each with a way to judge a route."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from judges import on_reference_floor, shortest_in_lattice
from PIL import Image
from scipy import ndimage

from mazegraph import Maze
from mazegraph.floor.exact.lattice import is_lattice
from mazegraph.synthetic import Puzzle, generate, lattice, photograph, printed

LARGE = 5_000_000
"""Pixels."""
PICTURES = (
    # Shape, rooms across, corridor and wall in pixels, and whether it is photographed.
    ("square", 20, 14, 3, False),
    ("circular", 18, 24, 4, False),
    ("hexagonal", 18, 30, 5, False),
    ("square", 16, 36, 7, True),
    ("square", 25, 32, 6, True),
    ("square", 20, 90, 14, True),
    ("square", 40, 56, 10, False),
    ("circular", 20, 100, 16, True),
)
LATTICES = ((2001, 0), (2001, 50_000), (4001, 0), (6001, 100_000))
"""Side and loops."""
SMALLEST_LATTICE = 1000
"""Pixels on a side. A smaller one takes a few milliseconds, whoever solves it."""


@dataclass(frozen=True)
class Case:
    path: Path
    start: tuple[int, int]
    end: tuple[int, int]
    is_right: Callable[[dict[str, Any]], bool]
    """Judges a route, as ``--json`` prints it."""

    @property
    def arguments(self) -> list[str]:
        return [str(self.path), "--start", "{},{}".format(*self.start), "--end", "{},{}".format(*self.end)]

    @property
    def is_large(self) -> bool:
        with Image.open(self.path) as image:
            return image.width * image.height >= LARGE

    @property
    def mask(self) -> np.ndarray:
        return _light(self.path)

    def verdict(self, printed: str | None) -> str:
        """right, doubted (a wrong route that is flagged), wrong (one that is not) or none."""
        answer = json.loads(printed or "{}")
        if not answer.get("route"):
            return "none"
        return (
            "right"
            if self.is_right(answer["route"])
            else "wrong"
            if answer["status"] == "solved"
            else "doubted"
        )


def generated_pictures(folder: Path, seed: int) -> Iterator[Case]:
    for number, (shape, size, corridor, wall, photographed) in enumerate(PICTURES):
        puzzle = generate(shape, size, seed=seed + number, corridor=corridor, wall=wall)
        if photographed:
            puzzle = photograph(printed(puzzle), seed=seed + number)
        yield _saved(puzzle, folder / f"{shape}-{number}.{'jpg' if photographed else 'png'}")


def generated_pile(folder: Path, seed: int, count: int) -> Iterator[Case]:
    """Clean pictures, such as a publisher has."""
    folder.mkdir()
    for number in range(count):
        shape = ("square", "circular", "hexagonal")[number % 3]
        yield _saved(
            generate(shape, 12 + number % 9, seed=seed + number, corridor=18), folder / f"{number}.png"
        )


def generated_lattice(folder: Path, seed: int, side: int, loops: int) -> Case:
    puzzle = lattice(side, seed=seed, loops=loops)
    path = folder / f"{side} x {side}, {loops:,} loops.png"
    Image.fromarray(puzzle.floor).save(path, compress_level=1)
    return _lattice_case(path, puzzle.floor, puzzle.length)


def generated_map(folder: Path, seed: int) -> Path:
    """The YAML of a robot's map of corridors."""
    (folder := folder / "generated").mkdir()
    Image.fromarray(generate("square", 20, seed=seed, corridor=40, wall=20, loops=20).floor).save(
        folder / "map.png"
    )
    settings = "image: map.png, resolution: 0.05, origin: [0, 0, 0], negate: 0"
    (folder / "map.yaml").write_text(f"{{{settings}, occupied_thresh: 0.65, free_thresh: 0.196}}")
    return folder / "map.yaml"


def room_on(path: Path, radius: float) -> np.ndarray:
    """The largest piece of a map on which a robot fits, with two cells to spare."""
    labels, _ = ndimage.label(ndimage.distance_transform_edt(Maze(path).picture.occupancy.free) > radius + 2)
    return labels == np.bincount(labels[labels > 0]).argmax()


def listed_pictures(folder: Path) -> Iterator[Case]:
    """Those in the folder's cases.json, if it has one. Those marked blind are left alone."""
    listing = folder / "cases.json"
    entries = json.loads(listing.read_text()) if listing.exists() else []
    for entry in (entry for entry in entries if not entry.get("blind")):
        start, end = (tuple(round(n) for n in entry[name]) for name in ("start", "end"))
        yield Case(folder / entry["picture"], start, end, partial(on_reference_floor, folder, entry))


def found_lattices(folder: Path) -> Iterator[Case]:
    """The large PNG mazes whose corridors are one white pixel wide, open at the top and at the bottom."""
    for path in sorted(folder.glob("*.png")):
        mask = _light(path)
        if min(mask.shape) >= SMALLEST_LATTICE and mask[0].sum() == mask[-1].sum() == 1 and is_lattice(mask):
            yield _lattice_case(path, mask, None)


def _lattice_case(path: Path, mask: np.ndarray, steps: float | None) -> Case:
    start, end = (int(mask[0].argmax()), 0), (int(mask[-1].argmax()), len(mask) - 1)
    return Case(path, start, end, partial(shortest_in_lattice, mask, start, end, steps))


def _saved(puzzle: Puzzle, path: Path) -> Case:
    Image.fromarray(puzzle.pixels).save(path, quality=90, compress_level=1)
    start, end = ((round(x), round(y)) for x, y in (puzzle.start, puzzle.end))
    return Case(path, start, end, lambda route: puzzle.fault(route["points"]) is None)


def _light(path: Path) -> np.ndarray:
    with Image.open(path) as image:
        return np.asarray(image.convert("L")) > 127
