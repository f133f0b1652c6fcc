"""A puzzle book with planted faults: vector pages of mazes among titles, frames, text and pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from typing import Literal

import networkx as nx
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages

from mazegraph.synthetic.carving import Plan, carve
from mazegraph.synthetic.tilings import TILINGS, cut_out
from specimens import typesetting

Fault = Literal["sealed", "second route", "third opening", "duplicate"]
FAULTS: tuple[Fault, ...] = ("sealed", "second route", "third opening", "duplicate")
SHAPES = (
    *[("square", "full")] * 3,
    *[("hexagonal", "full"), ("circular", "full")] * 2,
    *[("weave", "full"), ("square", "cross"), ("square", "heart"), ("hexagonal", "horseshoe")],
)
LARGEST = {1: 28, 2: 18, 3: 14, 4: 14}
"""Rooms across a maze, by the number of mazes on its page."""
TEXT_EVERY = 8
"""One page in so many, beginning with the first, has no maze."""
HARMLESS_LOOPS = 0.2
"""The share of the sound mazes that get a loop which makes no second route."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One maze of a book, and the truth about it."""

    page: int
    maze: int
    """Its place on the page in reading order, from 1."""
    shape: str
    plan: Plan
    fault: Fault | None = None
    original: "Entry | None" = None
    """The maze that a duplicate repeats, at another size, turned and perhaps mirrored."""


def write_book(
    path: str | PathLike[str], pages: int, *, seed: int = 0, fault_every: int = 6, signs: float = 0.5
) -> list[Entry]:
    """Write a PDF in which one maze in `fault_every` has one of `FAULTS`, each in turn. Return its mazes.

    The share `signs` of them have words or arrows at their ends.

    >>> import io
    >>> [(entry.page, entry.fault) for entry in write_book(io.BytesIO(), 2, fault_every=1)][0]
    (2, 'sealed')
    """
    rng, entries = np.random.default_rng(seed), list[Entry]()
    with PdfPages(path, metadata={"CreationDate": None}) as book:
        for page in range(1, pages + 1):
            sheet = typesetting.blank_page(page, rng)
            count = 0 if page % TEXT_EVERY == 1 else int(rng.integers(1, 5))
            for place, slot in enumerate(typesetting.furnish(sheet, count, rng), 1):
                turn, rest = divmod(len(entries) + 1, fault_every)
                fault = None if rest else FAULTS[(turn - 1) % len(FAULTS)]
                entry = _entry(page, place, fault, entries, LARGEST[count], rng)
                entries.append(entry)
                typesetting.draw_maze(
                    sheet,
                    slot,
                    entry.plan,
                    entry.shape,
                    rng,
                    turned=bool(entry.original),
                    signs=rng.random() < signs,
                )
            book.savefig(sheet.figure)
    return entries


def _entry(
    page: int, place: int, fault: Fault | None, earlier: list[Entry], largest: int, rng: np.random.Generator
) -> Entry:
    if fault == "duplicate":
        sound = [entry for entry in earlier if not entry.fault and len(entry.plan.rooms) <= 1.5 * largest**2]
        if sound:
            original = sound[rng.integers(len(sound))]
            return replace(original, page=page, maze=place, fault=fault, original=original)
        fault = None
    shape, outline = SHAPES[rng.integers(len(SHAPES))]
    size = int(rng.integers(6 if (shape, outline) == SHAPES[0] else 10, largest + 1))
    loops = int(fault == "second route" or (fault is None and rng.random() < HARMLESS_LOOPS))
    plans = _plans(shape, outline, size, loops, fault, rng)
    plan = next(
        plan for plan in plans if _routes(plan) == {"sealed": 0, "second route": 2}.get(fault or "", 1)
    )
    return Entry(page, place, shape, plan, fault)


def _plans(
    shape: str, outline: str, size: int, loops: int, fault: Fault | None, rng: np.random.Generator
) -> Iterator[Plan]:
    rooms, sealed, spare = cut_out(TILINGS[shape](size), outline), fault == "sealed", fault == "third opening"
    while True:
        plan = carve(
            rooms, rng, weave=shape == "weave", loops=loops, sealed=sealed, ends="openings", spare=spare
        )
        # Two openings side by side would make one wide one.
        if not any(_are_neighbours(plan, a, b) for a in plan.openings for b in plan.openings if a < b):
            yield plan


def _are_neighbours(plan: Plan, a: tuple[int, bool], b: tuple[int, bool]) -> bool:
    return abs(plan.openings[a].door - plan.openings[b].door) < 2


def _routes(plan: Plan) -> int:
    """0, 1, or 2 for more than one."""
    return len(list(islice(nx.all_simple_paths(plan.passages, *plan.ends), 2)))
