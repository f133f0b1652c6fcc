"""Somebody's line on a maze: right, or wrong in a known way."""

from dataclasses import replace
from itertools import pairwise
from typing import Literal

import cv2
import networkx as nx
import numpy as np

from mazegraph.errors import MazeError
from mazegraph.synthetic.carving import Node, Plan
from mazegraph.synthetic.painting import Colour
from mazegraph.synthetic.puzzle import Puzzle
from mazegraph.synthetic.tilings import centre

Kind = Literal["right", "detour", "unfinished", "through"]

PENS: dict[str, Colour] = {
    "pencil": (135, 135, 140),
    "biro": (35, 55, 165),
    "red": (215, 40, 45),
    "crayon": (60, 165, 70),
}
SHAKE = 0.05
"""In rooms: how far the hand wanders."""
SUBPIXEL_BITS = 3


def attempted(
    puzzle: Puzzle, kind: Kind, *, pen: str = "pencil", width: float = 0.08, seed: int = 0
) -> Puzzle:
    """A generated puzzle with a line on it, `width` rooms wide. Print and photograph it afterwards.

    A `detour` tries a dead end and comes back. A line that goes `through` crosses one wall.

    >>> from mazegraph.synthetic import generate
    >>> attempted(generate(), "unfinished").pixels.shape
    (243, 243, 3)
    """
    plan, route = puzzle.plan, puzzle.route
    if plan is None or route is None:
        raise MazeError("an attempt needs a generated maze that has a route")
    rng = np.random.default_rng(seed)
    line = np.array([*plan.way_out(0)[::-1], *_line(plan, _rooms(plan, kind, rng))])
    if kind != "unfinished":
        line = np.append(line, plan.way_out(1))
    line = np.interp(np.arange(0, len(line) - 0.99, 0.25), np.arange(len(line)), line)
    line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    line += SHAKE * np.sin((line[:, None] * (rng.normal(0, 1.5, (4, 2)) @ (1, 1j))).real) @ (1, 1j, 1, 1j)
    line = (line - plan.way_out(0)[-1]) * puzzle.pitch + complex(*puzzle.start)

    cover = np.zeros(puzzle.floor.shape, np.uint8)
    points = np.rint(np.column_stack([line.real, line.imag]) * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.polylines(
        cover, [points], False, (255,), max(1, round(width * puzzle.pitch)), cv2.LINE_AA, SUBPIXEL_BITS
    )
    # Ink takes light away, so the walls show through it.
    absorbed = (
        cover[..., None] / 255 * rng.uniform(0.8, 1, (*cover.shape, 1)) * (1 - np.divide(PENS[pen], 255))
    )
    return replace(puzzle, pixels=(puzzle.pixels * (1 - absorbed)).astype(np.uint8))


def _rooms(plan: Plan, kind: Kind, rng: np.random.Generator) -> list[Node]:
    way = nx.shortest_path(plan.passages, *plan.ends, weight="weight")
    if kind == "unfinished":
        return list(way[: max(2, min(len(way) - 3, int(len(way) * rng.uniform(0.3, 0.9))))])
    choices = [way]
    if kind == "detour":
        aside = plan.passages.subgraph(set(plan.passages) - set(way))
        choices = [
            [*way[: i + 1], first, second, first, *way[i:]]
            for i, room in enumerate(way[:-1])
            for first in set(plan.passages[room]) - set(way)
            for second in aside[first]
        ]
    elif kind == "through":
        doors = {room: {side.door for side in plan.rooms[room[0]]} for room in plan.passages}
        choices = [
            [*way[: i + 1], *nx.shortest_path(plan.passages, beyond, way[-1])]
            for i, room in enumerate(way[1:-1], 1)
            for beyond in plan.passages
            if beyond != room and doors[room] & doors[beyond] and not plan.passages.has_edge(room, beyond)
        ]
        choices = [rooms for rooms in choices if len(set(rooms)) == len(rooms)]
    if not choices:
        raise MazeError(f"this maze is too simple for an attempt of the kind {kind!r}")
    return list(choices[rng.integers(len(choices))])


def _line(plan: Plan, rooms: list[Node]) -> list[complex]:
    """From centre to centre, by the middle of the side between each two rooms."""
    line = [centre(plan.rooms[rooms[0][0]])]
    for (here, _), (there, _) in pairwise(rooms):
        out, back = next((a, b) for a in plan.rooms[here] for b in plan.rooms[there] if a.door == b.door)
        line += [*out.way[1:], *back.way[-2::-1]]
    return line
