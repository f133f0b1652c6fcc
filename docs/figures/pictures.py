"""The pictures in examples/. All are generated, so their answers are known."""

from dataclasses import replace
from pathlib import Path

import cv2
import networkx as nx
import numpy as np
from PIL import Image

from mazegraph.synthetic import Look, Puzzle, clip, generate, photograph, printed
from mazegraph.synthetic.carving import Node, Plan
from mazegraph.synthetic.painting import Canvas, paint
from mazegraph.synthetic.tubes import tubes
from specimens.attempts import attempted
from specimens.book import write_book

HEDGE_SEED = 1400
HEDGE = Canvas(shape=(520, 520), origin=44.5 + 44.5j, pitch=48, corridor=34, wall=14)
THIN_HEDGE = (42, 51)
"""The two rooms that a thin hedge parts."""
THINNESS = 0.3
"""How much of the ground it hides."""
DECK = (222, 192, 146)
"""The colour of a bridge's planks."""


def photo() -> Puzzle:
    """A printed maze on a desk, half in shadow."""
    page = printed(generate("circular", 15, seed=2, corridor=26, wall=5, margin=36), show_through=0.08)
    return photograph(page, seed=2, desk=(150, 116, 84), shadow=0.3, perspective=0.05, jpeg=None)


def loops() -> Puzzle:
    """A maze with several routes."""
    return generate("square", 14, seed=7, corridor=20, wall=4, loops=6, margin=24)


def weave() -> Puzzle:
    """Tubes that pass over and under."""
    return generate("weave", 9, seed=2, corridor=24, wall=3, margin=30, look=Look(rounded=True))


def homework() -> Puzzle:
    """A photo of someone's attempt in biro, which goes through a wall."""
    puzzle = generate("square", 9, seed=5, corridor=36, wall=5, margin=30)
    page = printed(attempted(puzzle, "through", pen="biro", seed=2))
    return photograph(page, seed=4, shadow=0.15, perspective=0.04, jpeg=None)


def arena() -> Puzzle:
    """Wooden walls on a floor of the same wood, seen at a slant. Only their shadows show them."""
    puzzle = generate("square", 6, seed=2, corridor=60, wall=10, ends="markers", loops=1, margin=24)
    walls = (puzzle.pixels.max(axis=2) == 0).astype(np.float32)
    shadows = cv2.GaussianBlur(np.roll(walls, (6, 6), (0, 1)), (0, 0), 3.5) * (1 - walls)
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 0.3, walls.shape), (0, 0), 12, sigmaY=0.8)
    wood = (1 + 0.12 * walls - 0.55 * shadows + grain)[..., None] * (196, 164, 118)
    markers = np.ptp(puzzle.pixels, axis=2, keepdims=True) > 60
    built = replace(puzzle, pixels=np.where(markers, puzzle.pixels, wood.clip(0, 255)).astype(np.uint8))
    return photograph(built, seed=1, desk=(70, 74, 80), shadow=0.15, perspective=0.08, jpeg=None)


def game(side: int = 32) -> np.ndarray:
    """A screen of a tile game: grass, stone and water, a player and a chest."""
    rows = "S.#....~.. .##.##.#.# ....#..... #~#.#.###. ..#...#... .###~.#.## ...#..#..G .#...#~.#."
    rng = np.random.default_rng(3)
    colours = {".": (104, 168, 82), "#": (128, 124, 120), "~": (66, 120, 200)}
    sprites = {
        tile: (colour + rng.normal(0, 8, (8, 8, 1))).repeat(side // 8, 0).repeat(side // 8, 1)
        for tile, colour in colours.items()
    }
    sprites["#"][:: side // 2] = sprites["#"][: side // 2, 0] = sprites["#"][side // 2 :, side // 2] = 70
    sprites["S"] = cv2.circle(sprites["."].copy(), (side // 2,) * 2, side // 3, (220, 40, 40), -1)
    sprites["G"] = cv2.rectangle(sprites["."].copy(), (6, 9), (side - 7, side - 7), (240, 200, 40), -1)
    board = np.vstack([np.hstack([sprites[tile] for tile in row]) for row in rows.split()])
    return np.pad(board.clip(0, 255).astype(np.uint8), ((12, 12), (12, 12), (0, 0)), constant_values=30)


def vessels() -> list[Image.Image]:
    """The slices of a tree of tubes, which lie twice as far apart as their pixels."""
    return [Image.fromarray(layer) for layer in tubes(150, 3, spacing=(1, 1, 2), most=7).mask]


def hedge() -> Puzzle:
    """A hedge maze from the air. One bridge hides its underpass, and the other looks like a crossroads."""
    plan = generate("weave", 9, seed=HEDGE_SEED).plan
    hidden, crossroads = (node for node in plan.passages if node[1])
    seen = plan.passages.copy()
    seen.remove_node(hidden)
    _flatten(seen, crossroads)
    pixels, floor, rooms = _planted(replace(plan, passages=seen))

    a, b = ((room, False) for room in THIN_HEDGE)
    doors = {side.door for side in plan.rooms[a[0]]} & {side.door for side in plan.rooms[b[0]]}
    seen.add_edge(a, b, sides={n: s for n in (a, b) for s in plan.rooms[n[0]] if s.door in doors})
    bare = _planted(replace(plan, passages=seen))[0]
    pixels = np.uint8(THINNESS * pixels + (1 - THINNESS) * bare + 0.5)

    for room, _ in hidden, crossroads:
        for side in plan.open_sides((room, False)):
            deck = HEDGE.stroke(side.way, HEDGE.corridor, rounded=False)
            pixels[deck] = np.where(floor[deck][:, None], DECK, pixels[deck])
    for mouth, edge in plan.passages[hidden].items():
        floor[HEDGE.stroke(edge["sides"][mouth].way, HEDGE.corridor, rounded=False)] = True

    route = HEDGE.points(plan.route())
    blurred = cv2.GaussianBlur(pixels, (0, 0), 0.8)
    return Puzzle(blurred, tuple(route[0]), tuple(route[-1]), route, floor, HEDGE.pitch, plan, rooms)


def _flatten(passages: nx.Graph, under: Node) -> None:
    """Join an underpass to the path above it."""
    over = under[0], False
    for other, edge in passages[under].items():
        passages.add_edge(over, other, sides={over: edge["sides"][under], other: edge["sides"][other]})
    passages.remove_node(under)


def _planted(plan: Plan) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return paint(plan, HEDGE, Look("hedge", rounded=True), np.random.default_rng(0))


def occupancy_map() -> np.ndarray:
    """An office as a robot maps it, 5 cm a pixel: 254 is free, 0 is occupied and 205 is unknown."""
    pixels = np.full((160, 240), 205, np.uint8)
    pixels[10:150, 10:230] = 254
    for room in (10, 10, 90, 80), (90, 10, 160, 80), (160, 10, 229, 149), (10, 80, 160, 149):
        cv2.rectangle(pixels, room[:2], room[2:], 0, 2)
    doors = (88, 22, 92, 29), (158, 22, 162, 39), (30, 78, 49, 82), (120, 78, 133, 82)
    for door in doors:
        cv2.rectangle(pixels, door[:2], door[2:], 254, cv2.FILLED)
    for desk in (65, 102, 105, 122), (186, 62, 214, 92):
        cv2.rectangle(pixels, desk[:2], desk[2:], 205, cv2.FILLED)
        cv2.rectangle(pixels, desk[:2], desk[2:], 0, 1)
    return pixels


def site() -> np.ndarray:
    """Six rooms and a hall, with a door between most neighbours."""
    pixels = np.full((320, 480), 255, np.uint8)
    cv2.rectangle(pixels, (0, 0), (479, 319), 0, 14)
    for wall in (
        (0, 130, 480, 130),
        (0, 200, 480, 200),
        *((x, y, x, y + 130) for x in (160, 320) for y in (0, 200)),
    ):
        cv2.line(pixels, wall[:2], wall[2:], 0, 5)
    for x, y, radius in (
        (100, 130, 14),
        (270, 130, 14),
        (380, 130, 14),
        (60, 200, 14),
        (220, 200, 14),
        (320, 280, 9),
    ):
        cv2.rectangle(pixels, (x - radius, y - radius), (x + radius, y + radius), 255, cv2.FILLED)
    for x, y in (160, 50), (420, 200):
        cv2.rectangle(pixels, (x - 12, y - 12), (x + 12, y + 12), 255, cv2.FILLED)
    return pixels


def roads() -> np.ndarray:
    """A mask of white roads on black: a ring, three roads that leave it, one across it, and two stubs."""
    mask = np.zeros((300, 420), np.uint8)
    cv2.circle(mask, (200, 150), 80, 255, 9)
    for x0, y0, x1, y1, width in (
        (10, 110, 122, 140, 13),
        (270, 112, 405, 40, 11),
        (250, 212, 330, 288, 7),
        (180, 73, 190, 229, 5),
        (338, 76, 348, 95, 5),
        (66, 125, 62, 144, 5),
    ):
        cv2.line(mask, (x0, y0), (x1, y1), 255, width)
    return mask > 0


def write(folder: Path) -> None:
    """Save every picture in `folder`."""
    for name, puzzle in {
        "photo": photo(),
        "hedge": hedge(),
        "homework": homework(),
        "arena": arena(),
    }.items():
        Image.fromarray(puzzle.pixels).save(folder / f"{name}.jpg", quality=80, optimize=True)
    Image.fromarray(game()).save(folder / "game.png", optimize=True)
    first, *others = vessels()
    first.save(folder / "vessels.tif", save_all=True, append_images=others, compression="group4")
    for name, puzzle in ("loops.png", loops()), ("weave.png", weave()):
        Image.fromarray(puzzle.pixels).convert("L").save(folder / name, optimize=True)
    Image.fromarray(occupancy_map()).save(folder / "map.pgm")
    Image.fromarray(roads()).save(folder / "roads.png", optimize=True)
    Image.fromarray(site()).save(folder / "site.png", optimize=True)
    first, *others = (
        Image.fromarray(frame).quantize(8, Image.Quantize.MAXCOVERAGE) for frame in clip(24, speed=9)[0]
    )
    first.save(folder / "run.gif", save_all=True, append_images=others, duration=100, loop=0)
    write_book(folder / "book.pdf", 3, seed=4, fault_every=2)
