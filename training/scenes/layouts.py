"""Where the walls and the corridors run. A position is x + iy, and a line is a row of `POINTS` positions."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import cv2
import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mazegraph.synthetic import tilings
from mazegraph.synthetic.carving import carve

Places = NDArray[np.complex128]

POINTS = 5
LAYOUTS = 1500
"""Carving is slower than painting, so this many mazes are shared by all the scenes."""
READABLE = (7.5, 62.0)
"""The pitches, in pixels, at which walls are learnt. Scenes beyond them teach only what the pitch is."""


@dataclass(frozen=True)
class Layout:
    """A maze, at about one unit a room or placed in a picture."""

    walls: Places
    ways: Places
    """From the centre of a room to each of its open sides."""
    route: Places
    """Short lines along the way from start to end."""
    tour: Places
    """The same along a longer way, with rounded corners."""
    rooms: Places
    """Fans that cover the maze: a room's centre, and then one of its sides."""
    doors: Places
    """For each opening in the outer wall: the centre of its room, and its own middle."""
    halls: Places
    """For a large room, if there is one: its centre, and a point on its edge."""
    square: bool
    pitch: float = 1.0
    side: int = 0
    """Of the picture."""
    upright: bool = False
    """Square walls run exactly along the rows and columns, as in a drawing made by a program."""


def random_view(rng: np.random.Generator, side: int, *, square: bool, roomy: bool) -> Layout:
    """Part of some maze, turned, bent and tilted. `roomy` prefers few large rooms, as built mazes have."""
    maze = _layout(int(rng.integers(LAYOUTS)))
    while not maze.square and (square or (roomy and rng.random() < 0.6)):
        maze = _layout(int(rng.integers(LAYOUTS)))
    centres = maze.rooms[:, 0]
    across = max(np.ptp(centres.real), np.ptp(centres.imag)) + 1
    least = np.clip(0.55 * side / across, READABLE[0] * (2.4 if roomy else 1), 30)
    most = READABLE[1] if roomy or least > 20 or rng.random() < 0.25 else 30
    pitch = float(np.exp(rng.uniform(np.log(least), np.log(most))))
    if rng.random() < 0.08:
        pitch = rng.uniform(2.5, READABLE[0]) if across > 9 else rng.uniform(READABLE[1], 100)

    upright = rng.random() < (0.8 if square else 0.1 if roomy else 0.35)
    slant = 0 if upright else rng.normal(0, 0.07) if rng.random() < 0.65 else rng.uniform(0, 7)
    turn = np.exp(1j * (slant + rng.integers(4) * np.pi / 2))
    stretch = 1 if square or rng.random() < 0.6 else 1 + 1.3 * rng.random() ** 2
    stretch = min(stretch, max(1, pitch / READABLE[0]) ** 4)
    # Seen aslant, a maze is squeezed in a direction that need not be one of its walls'.
    aslant = 1 if upright or rng.random() < 0.6 else np.exp(7j * rng.random())
    tilt = 0 if upright else complex(*rng.normal(0, 0.0013, 2))
    bend = 0 if upright or square or rng.random() < (0.85 if roomy else 0.45) else rng.uniform(0, 0.16)
    waves, phases = rng.normal(0, 1, (6, 2)) @ (1, 1j), rng.uniform(0, 7, 6)
    waves[4:] *= 0.25
    sways = np.array([1, 1j, 1, 1j, 3, 3j]) * bend
    middle = 0.65 * rng.choice(centres) + 0.35 * centres.mean()
    if len(maze.doors) and rng.random() < 0.4:
        door = rng.choice(maze.doors[:, 1])
        middle = door + (centres.mean() - door) * rng.uniform(-0.2, 0.6)

    def placed(lines: Places) -> Places:
        lines = lines[abs(lines[:, 0] - middle) < side / pitch + 2]
        flat = lines - middle
        if bend:
            flat = flat + np.sin((lines[..., None] * waves).real + phases) @ sways
        flat = flat * aslant
        flat = (flat.real * stretch + 1j * flat.imag) / aslant * turn * pitch / stretch**0.25
        return np.asarray(flat / np.maximum(1 + (flat * tilt).real, 0.4) + side / 2 * (1 + 1j))

    parts = maze.walls, maze.ways, maze.route, maze.tour, maze.rooms, maze.doors, maze.halls
    walls, ways, route, tour, rooms, doors, halls = map(placed, parts)
    level = maze.square and abs(slant) < 0.12 and (aslant == 1 or stretch < 1.15)
    return Layout(walls, ways, route, tour, rooms, doors, halls, level, pitch, side, upright)


@cache
def _layout(seed: int) -> Layout:
    rng = np.random.default_rng(seed)
    size = int(rng.integers(3, 8) if rng.random() < 0.4 else rng.integers(8, 22))
    kind = rng.choice(6, p=[0.58, 0.06, 0.14, 0.03, 0.09, 0.1])
    if kind == 5:
        return _folds(rng, size + 6)
    makers = tilings.squares, tilings.hexagons, tilings.rings, tilings.triangles
    rooms = makers[kind](size) if kind < 4 else tilings.pebbles(size, rng)
    if size > 7 and kind != 2 and rng.random() < 0.3:
        rooms = tilings.cut_out(rooms, str(rng.choice(list(tilings.OUTLINES))))
    elif kind == 0:
        rooms = rooms[: size * int(rng.integers(max(2, size // 2), size + 1))]
    ends = "openings" if rng.random() < 0.7 else "markers"
    plan = carve(rooms, rng, weave=False, loops=0, sealed=False, ends=ends, spare=int(rng.random() < 0.2))

    sides = [(side, node) for node in plan.passages for side in rooms[node[0]]]
    doors = [side.door for side, _ in sides]
    opened = {side.door for node in plan.passages for side in plan.open_sides(node)}
    # Knocking walls out makes loops and open arenas. Favouring one direction makes long corridors.
    loose, grain = rng.choice([0, 0.1, 0.3, 0.6], p=[0.5, 0.22, 0.16, 0.12]), rng.random() < 0.25
    hall, reach = sides[rng.integers(len(sides))][0].way[0], rng.uniform(0.8, 2) * (1.7 if kind == 1 else 1)
    hall = np.mean([side.way[0] for side, _ in sides]) if rng.random() < 0.5 else hall
    reach *= size > 6 and rng.random() < 0.3
    shut = rng.choice([0, 0.08])  # The route is not told, so a drawn line may cross a wall.
    seen: set[complex] = set()
    for door, (side, _) in zip(doors, sides, strict=True):
        heading = side.wall[-1] - side.wall[0]
        crosswise = len(side.wall) == 2 if kind == 2 else abs(heading.real) < abs(heading.imag)
        if door in seen and (
            abs(door - hall) < reach or rng.random() < (0.55 * crosswise if grain else loose)
        ):
            opened.add(door)
        elif door in seen and rng.random() < shut:
            opened.discard(door)
        seen.add(door)
    walls = {side.door: side.wall for side, _ in sides if side.door not in opened}
    if rng.random() < 0.25:  # Some inner walls stop short, and leave a door narrower than a corridor.
        for door in [door for door, count in Counter(doors).items() if count > 1 and door in walls]:
            if rng.random() < 0.12:
                first, second = walls[door][0], walls[door][-1]
                walls[door] = (first, first + (second - first) * rng.uniform(0.2, 0.45))
    slants = []
    if kind == 0 and rng.random() < 0.12:  # Some walls run aslant, from corner to corner of a room.
        chosen = (sides[i][0] for i in rng.integers(len(sides), size=1 + len(sides) // 80))
        slants = [(side.wall[0], 2 * side.way[0] - side.wall[0]) for side in chosen]
    route = np.array(plan.route())
    *_, farthest = nx.single_source_shortest_path_length(plan.passages, plan.ends[0])
    unit = 1.7 if kind == 1 else 1
    return Layout(
        _lines([*walls.values(), *slants]) / unit,
        _lines([side.way for side, _ in sides if side.door in opened]) / unit,
        _lines(_rounded(route, int(rng.integers(3)))) / unit,
        _lines(
            _rounded(
                np.array(replace(plan, ends=(plan.ends[0], farthest), entered=(False, False)).route()), 2
            )
        )
        / unit,
        np.column_stack([[side.way[0] for side, _ in sides], _lines([side.wall for side, _ in sides])])
        / unit,
        np.array([(side.way[0], side.door) for side in plan.openings.values()]).reshape(-1, 2) / unit,
        np.array([(hall, hall + reach)])[: int(reach > 0)] / unit,
        kind == 0,
    )


def _folds(rng: np.random.Generator, size: int) -> Layout:
    """Walls that wind like the folds of a brain: where waves of one length add up to nothing."""
    fine = 8
    frequencies = np.fft.fftfreq(size * fine) * fine
    band = np.exp(-(((np.hypot(frequencies, frequencies[:, None]) - 0.5) / 0.09) ** 2))
    field = rng.normal(size=band.shape)
    for _ in range(4):
        field = np.fft.ifft2(np.fft.fft2(np.sign(field)) * band).real
    y, x = np.indices(band.shape) / fine - size / 2
    radius = size / 2 - 1
    outlines = cv2.findContours(
        ((field > 0) & (np.hypot(x, y) < radius)).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )[0]
    curves = [(outline[:, 0] @ (1, 1j)) / fine - size / 2 * (1 + 1j) for outline in outlines]
    smooth = [(np.roll(c, 1) + c + np.roll(c, -1))[::2] / 3 for c in curves if len(c) > 12]
    walls = np.array([c.take(range(k, k + POINTS), mode="wrap") for c in smooth for k in range(0, len(c), 4)])
    rim = radius * np.exp(2j * np.pi * np.linspace(np.arange(40), np.arange(40) + 1, POINTS).T / 40)
    walls = walls[(rng.random(len(walls)) > 0.12) & (abs(walls).min(axis=1) < radius - 0.3)]
    peaks = (x + 1j * y)[(abs(field) == cv2.dilate(abs(field), np.ones((7, 7)))) & (np.hypot(x, y) < radius)]
    dots = np.repeat(peaks[:, None], POINTS, axis=1)
    rooms = np.vstack([np.column_stack([0 * rim[:, 0], rim]), np.column_stack([peaks, dots])])
    door = np.array([[0.85, 1]]) * rim[0, 2]
    return Layout(
        np.vstack([walls, rim[1:]]), walls[:0], walls[:0], walls[:0], rooms, door, door[:0], square=False
    )


def _lines(lines: list[tilings.Line]) -> Places:
    at = np.linspace(0, 1, POINTS)
    return np.array([np.interp(at, np.linspace(0, 1, len(line)), line) for line in lines], complex).reshape(
        -1, POINTS
    )


def _rounded(line: Places, times: int) -> list[tilings.Line]:
    """The steps of a line whose corners have been cut so many times."""
    for _ in range(times):
        line = np.column_stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]]).ravel() / 4
    return list(zip(line[:-1].tolist(), line[1:].tolist(), strict=True))
