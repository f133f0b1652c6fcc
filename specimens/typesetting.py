"""The pages of a generated book. Positions are in points from the top left."""

import cmath
import math
from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

from mazegraph.synthetic.carving import Plan
from mazegraph.synthetic.tilings import Line

Slot = tuple[float, float, float]
"""x and y of the middle of a square, and its side."""

WIDTH, HEIGHT = 595, 842
QUARTERS = [(x, y, 225) for y in (260, 580) for x in (168, 427)]
SLOTS = {1: [(297, 350, 460)], 2: [(297, 255, 290), (297, 605, 290)], 3: QUARTERS[:3], 4: QUARTERS}
WORDS = ("find", "the", "way", "through", "each", "winding", "corridor", "without", "lifting", "a", "pencil")
INKS = ("black", "black", "black", "#203070", "#702020")
LABELS = (("START", "FINISH"), ("Start", "End"), ("IN", "OUT"), ("", ""), ("", ""))
TUBE = 0.5
"""The width of a weave's corridors, in rooms."""


def blank_page(number: int, rng: np.random.Generator) -> Axes:
    """An A4 page with a title, its number and perhaps a frame."""
    sheet = Figure((WIDTH / 72, HEIGHT / 72)).add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    sheet.set_axis_off()
    sheet.text(WIDTH / 2, 75, _words(2, rng).title(), size=rng.integers(16, 36), ha="center", weight="bold")
    sheet.text(WIDTH / 2, HEIGHT - 40, str(number), size=11, ha="center")
    for inset in (24, 28)[: rng.integers(3)]:
        sheet.add_patch(Rectangle((inset, inset), WIDTH - 2 * inset, HEIGHT - 2 * inset, fill=False))
    return sheet


def furnish(sheet: Axes, mazes: int, rng: np.random.Generator) -> list[Slot]:
    """Fill what `mazes` mazes leave of the page, and return their places in reading order."""
    extras = [_table, _face, _photo, _squares]
    if mazes == 0:
        _text(sheet, 120, 24, rng)
        for slot, extra in zip(QUARTERS[2:], rng.permutation(len(extras)), strict=False):
            extras[extra](sheet, (slot[0], 630, 200), rng)
        return []
    if mazes == 1:
        _text(sheet, 640, 8, rng)
    if mazes == 3:
        extras[rng.integers(len(extras))](sheet, (*QUARTERS[3][:2], 180), rng)
    is_boxed = rng.random() < 0.3
    for place, (x, y, side) in enumerate(SLOTS[mazes], 1):
        sheet.text(x, y + side / 2 + 26, f"Maze {place}", size=10, ha="center")
        if is_boxed:
            corner = x - side / 2, y - side / 2
            sheet.add_patch(FancyBboxPatch(corner, side, side, "round,pad=10", fill=False, color="grey"))
    return list(SLOTS[mazes])


def draw_maze(
    sheet: Axes,
    slot: Slot,
    plan: Plan,
    shape: str,
    rng: np.random.Generator,
    *,
    turned: bool,
    signs: bool = False,
) -> None:
    """Draw a maze about as large as its slot. `turned` turns it as its shape allows, and may mirror it."""
    degrees = {"circular": 1, "hexagonal": 30}.get(shape, 90) * int(rng.integers(1, 360)) * turned
    is_mirrored = turned and rng.random() < 0.5

    def turn(line: Line) -> np.typing.NDArray[np.complex128]:
        return np.asarray(
            (np.conj(line) if is_mirrored else np.array(line)) * cmath.rect(1, math.radians(degrees))
        )

    corners = turn(tuple(point for room in plan.rooms for side in room for point in side.wall))
    low, high = (complex(end(corners.real), end(corners.imag)) for end in (np.min, np.max))
    pitch = (
        slot[2]
        * rng.uniform(*(0.64, 0.74) if signs else (0.8, 0.92))
        / max((high - low).real, (high - low).imag)
    )
    ink, pen = INKS[rng.integers(len(INKS))], rng.uniform(0.08, 0.16) * pitch

    def stroke(lines: Iterable[Line], width: float, colour: str, cap: str) -> None:
        placed = ((turn(line) - (low + high) / 2) * pitch + complex(*slot[:2]) for line in lines)
        paths = [line.view(float).reshape(-1, 2) for line in placed]
        sheet.add_collection(
            LineCollection(paths, linewidths=width, colors=colour, capstyle=cap), autolim=False
        )

    for role, words in enumerate(LABELS[rng.integers(len(LABELS))] if signs else ()):
        inner, door = (turn(plan.way_out(role))[[0, -1]] - (low + high) / 2) * pitch + complex(*slot[:2])
        _sign(sheet, door, (door - inner) / abs(door - inner), words, pitch, inwards=role == 0)
    if shape != "weave":
        sides = ((node, side) for node in plan.passages for side in plan.rooms[node[0]])
        stroke((side.wall for node, side in sides if side not in plan.open_sides(node)), pen, ink, "round")
        return
    ways = {node: [side.way for side in plan.open_sides(node)] for node in plan.passages}
    # Each turn is one line, so that its corner is joined; a dead end runs on a little past its room's middle.
    tubes = {
        node: [a[::-1] + b[1:] for a in found for b in found if a is not b]
        or [(found[0][-1], found[0][0] - (found[0][-1] - found[0][0]) / 1000)]
        for node, found in ways.items()
    }
    pen = min(pen, 0.09 * pitch)
    every, over = list(tubes), [node for node in tubes if not node[1] and (node[0], True) in tubes]
    for nodes in every, over:
        for width, colour in (TUBE * pitch + 2 * pen, ink), (TUBE * pitch, "white"):
            reach = 1.03 if colour == "white" else 1  # No seam may show between one room's tube and the next.
            stroke((_longer(tube, reach) for node in nodes for tube in tubes[node]), width, colour, "butt")
            stroke(
                ((ways[node][0][0],) * 2 for node in nodes if len(ways[node]) == 1), width, colour, "round"
            )


def _sign(sheet: Axes, door: complex, out: complex, words: str, pitch: float, *, inwards: bool) -> None:
    """A word before an opening or, without one, an arrow that reaches into it."""
    if words:
        size = min(9, 0.7 * pitch)
        at = door + out * (0.2 * pitch + size * (abs(out.real) * 0.38 * len(words) + abs(out.imag) * 0.7))
        sheet.text(at.real, at.imag, words, size=size, ha="center", va="center", weight="bold")
        return
    tail, tip = (door + out * min(pitch, 16) * np.array([1.4, -0.1]))[:: 1 if inwards else -1]
    way, head = tip - tail, min(0.4 * pitch, 7)
    sheet.arrow(
        tail.real, tail.imag, way.real, way.imag, width=head / 4, head_width=head, head_length=head,
        length_includes_head=True, color="black", linewidth=0,
    )  # fmt: skip


def _longer(line: Line, by: float) -> Line:
    return (line[1] + (line[0] - line[1]) * by, *line[1:-1], line[-2] + (line[-1] - line[-2]) * by)


def _words(count: int, rng: np.random.Generator) -> str:
    return " ".join(rng.choice(WORDS, count))


def _text(sheet: Axes, top: float, lines: int, rng: np.random.Generator) -> None:
    for line in range(lines):
        sheet.text(60, top + 15 * line, _words(12, rng), size=10, family="serif")


def _grid(sheet: Axes, slot: Slot, rows: int, columns: int) -> None:
    x, y, side = slot[0] - slot[2] / 2, slot[1] - slot[2] / 2, slot[2]
    sheet.hlines(np.linspace(y, y + side, rows + 1), x, x + side, "black", linewidth=1)
    sheet.vlines(np.linspace(x, x + side, columns + 1), y, y + side, "black", linewidth=1)


def _table(sheet: Axes, slot: Slot, rng: np.random.Generator) -> None:
    (x, y, side), rows, columns = slot, int(rng.integers(4, 10)), int(rng.integers(2, 4))
    _grid(sheet, slot, rows, columns)
    for row, column in np.ndindex(rows, columns):
        at = x + side * ((column + 0.5) / columns - 0.5), y + side * ((row + 0.5) / rows - 0.5)
        sheet.text(*at, _words(1, rng), size=9, ha="center", va="center")


def _squares(sheet: Axes, slot: Slot, rng: np.random.Generator) -> None:
    """A crossword."""
    (x, y, side), count = slot, 9
    _grid(sheet, slot, count, count)
    for place in np.argwhere(rng.random((count, count)) < 0.25):
        left, top = (x, y) + side * (place / count - 0.5)
        sheet.add_patch(Rectangle((left, top), side / count, side / count, color="black"))


def _face(sheet: Axes, slot: Slot, rng: np.random.Generator) -> None:
    """A line drawing: a sun with rays, eyes and a smile."""
    x, y, side = slot
    for across, down, radius in (0, 0, 0.32), (-0.11, -0.08, 0.05), (0.11, -0.08, 0.05):
        sheet.add_patch(Circle((x + across * side, y + down * side), radius * side, fill=False, linewidth=2))
    rays = np.outer(np.exp(1j * np.linspace(0, math.tau, rng.integers(9, 20))), (0.32, 0.5))
    for line in *rays, 0.2 * np.exp(1j * np.linspace(0.4, 2.7, 20)):
        sheet.plot(x + side * line.real, y + side * line.imag, "black", linewidth=2)


def _photo(sheet: Axes, slot: Slot, rng: np.random.Generator) -> None:
    """Patches of colour, with hard and soft edges."""
    x, y, side = slot
    patches = rng.random((6, 6, 3)).repeat(8, 0).repeat(8, 1) * 0.6 + rng.random((48, 48, 1)) * 0.4
    extent = x - side / 2, x + side / 2, y + side / 2, y - side / 2
    sheet.imshow(patches, extent=extent, aspect="auto", interpolation="bicubic")
