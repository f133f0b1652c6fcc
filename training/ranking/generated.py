"""Generated pictures with known answers. The numbers here are the ranges of the dice."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from mazegraph.floor import Floor
from mazegraph.geometry import Placement
from mazegraph.march.front import march
from mazegraph.raster.grids import distance, eroded
from mazegraph.raster.labelling import label_pieces
from mazegraph.synthetic import Look, generate, lattice, photograph, printed
from training.ranking.cases import Case, TrueFloor
from training.ranking.decorations import decorated
from training.scenes import scene
from training.scenes.lettering import FIGURES, FONTS, lettering

Dice = np.random.Generator


def generated_cases(count: int) -> Iterator[tuple[str, Callable[[], Case]]]:
    """The name and the maker of each case."""
    makers = [*[puzzle] * 12, *[painted] * 3, no_maze, tile_game, tile_game, plan, no_maze]
    for seed in range(count):
        maker = makers[seed % len(makers)]
        yield f"{maker.__name__}-{seed}", partial(maker, np.random.default_rng([seed, 1]))


def puzzle(rng: Dice) -> Case:
    """A drawn maze, often decorated, printed or photographed."""
    shape = str(rng.choice(["square", "hexagonal", "circular", "weave"], p=[0.68, 0.1, 0.13, 0.09]))
    size = int(_between(rng, 3, 24 if rng.random() < 0.95 else 70)) + 2 * (shape != "square")
    corridor = int(_between(rng, 4, 14) if size > 26 else _between(rng, 9, min(90, 520 / size)))
    thickness = (
        _between(rng, 0.05, 0.4) if rng.random() < 0.8 or shape == "weave" else rng.choice([0.6, 1, 1, 2])
    )
    style = str(rng.choice(["walls", "hedge", "corn", "lines"], p=[0.88, 0.04, 0.04, 0.04]))
    look = Look(style, signs=rng.choice([None, None, "arrows", "letters"]))
    if style == "walls" and rng.random() < 0.25:
        floor, *walls = (tuple(colour.tolist()) for colour in rng.integers(256, size=(4, 3)))
        walls = [wall for wall in walls if abs(np.subtract(wall, floor)).max() > 90][: rng.choice([1, 1, 3])]
        look = replace(look, floor=floor, walls=tuple(walls)) if walls else look
    ends, spare = (
        rng.choice(["openings", "markers", "centre"], p=[0.55, 0.33, 0.12]),
        int(rng.random() < 0.15),
    )
    make = partial(
        generate,
        shape,
        size,
        seed=int(rng.integers(1 << 30)) + 10_000,
        corridor=corridor,
        wall=max(1, round(corridor * (thickness if style == "walls" else rng.uniform(0.7, 2.4)))),
        loops=int(rng.choice([0, 0, 0, 2, size])),
        ends="markers" if style in ("hedge", "corn") else ends,
        spare_openings=spare * (ends == "openings"),
        outline=str(rng.choice(["cross", "horseshoe", "heart"]))
        if size > 8 and rng.random() < 0.15
        else "full",
        margin=rng.choice([None, None, int(rng.integers(0, 6)), int(_between(rng, 10, 200)), 4 * corridor]),
        look=look,
    )
    open_ = make()
    made = make(sealed=True) if rng.random() < 0.42 else open_
    if style == "walls" and shape != "weave":
        made = decorated(made, open_, corridor, rng)
    if rng.random() < 0.15 and corridor > 12:
        made = printed(
            made,
            paper=rng.choice(["plain", "ruled", "squared"]),
            show_through=rng.uniform(0, 0.15),
            caption="Maze 12" * rng.integers(2),
        )
    if style == "lines":
        made = replace(made, start=tuple(open_.route[1]), end=tuple(open_.route[-2]))
    if rng.random() < 0.35 and corridor > 8:
        made = photograph(
            made,
            seed=int(rng.integers(1 << 30)),
            perspective=rng.uniform(0, 0.15),
            desk=tuple(rng.integers(30, 140, 3).tolist()) if rng.random() < 0.3 else None,
            shadow=rng.uniform(0, 0.55),
            vignette=rng.uniform(0, 0.5),
            blur=_between(rng, 0.5, 0.5 + corridor / 14),
            noise=rng.uniform(1, 11),
            jpeg=int(rng.integers(50, 95)),
        )
    points = np.clip([made.start, made.end], 0, np.subtract(made.floor.shape[::-1], 1))
    judge = None if made.route is None else lambda route: made.fault(route, slack=0.25) is None
    return Case(
        made.pixels,
        points,
        corridor,
        judge,
        "generated",
        not (spare and ends == "openings") or look.signs is not None,
    )


def painted(rng: Dice) -> Case:
    """One of the network's scenes, with the ends far apart on its floor."""
    while True:
        made = scene(rng, int(rng.choice([256, 320, 384])))
        floor = (made.inside > 0.5) & (made.wall < 0.25)
        labels, boxes = label_pieces(floor, 4)
        pieces = np.argsort(-boxes[:, cv2.CC_STAT_AREA])[:2]
        whole = made.inside[[0, -1]].mean() + made.inside[:, [0, -1]].mean() < 0.5
        if whole and 8 < made.pitch < 70 and boxes[pieces[0], cv2.CC_STAT_AREA] > 8 * made.pitch**2:
            break
    sealed = boxes[pieces[1], cv2.CC_STAT_AREA] > 4 * made.pitch**2 and rng.random() < 0.8
    depth = distance(floor) * eroded(made.rooms > 0.5, made.pitch / 4)
    corridor = 2 * float(np.quantile(depth[floor], 0.85)) + 1
    middles = [
        np.argwhere((labels == piece) & (depth >= min(corridor / 3, depth[labels == piece].max())))
        for piece in pieces[: 1 + sealed]
    ]
    start, true = tuple(rng.choice(middles[0]).tolist()), Floor(floor, corridor)
    far = march(true, start)
    end = max(rng.choice(middles[-1], 6).tolist(), key=lambda cell: far[tuple(cell)])
    ends = np.array([start, end], float)[:, ::-1]
    return Case(made.pixels, ends, corridor, None if sealed else TrueFloor(true, ends), "painted")


def tile_game(rng: Dice) -> Case:
    """Sprites on a grid: a maze, or a field of obstacles, with a figure on each end."""
    side, size = int(rng.choice([12, 16, 24, 32, 48])), 2 * int(rng.integers(2, 10)) + 1
    free = rng.random((size, size)) > rng.uniform(-0.03, 0.45)
    if rng.random() < 0.4:
        free = lattice(size, seed=int(rng.integers(1 << 30))).floor & (
            rng.random(free.shape) > rng.choice([0, 0.03])
        )
    if rng.random() < 0.4:
        free[[0, -1]] = free[:, [0, -1]] = False
    cells = sorted(rng.permutation(np.argwhere(free))[:5].tolist(), key=sum)
    cells = [tuple(cells[0]), tuple(cells[-1])]
    colours = rng.integers(0, 256, (2, 3))
    colours[1] = np.where(abs(colours[0] - colours[1]).max() < 50, (colours[0] + 110) % 256, colours[1])
    if rng.random() < 0.15:  # Only their pattern tells the walls from the floor.
        colours[1] = colours[0] + rng.choice([-1, 1]) * rng.integers(12, 30)
    is_flat = rng.random() < 0.3
    sprites = [
        np.full((side, side, 3), c.clip(0, 255), np.uint8) if is_flat else _sprite(rng, side, c)
        for c in colours
    ]
    if rng.random() < 0.2:  # The start is shut in.
        (row, column), free[cells[1]] = cells[0], True
        free[max(0, row - 1) : row + 2, column] = free[row, max(0, column - 1) : column + 2] = False
        free[cells[0]] = free[cells[1]] = True
    pixels = np.where(
        free.repeat(side, 0).repeat(side, 1)[..., None], *(np.tile(s, (size, size, 1)) for s in sprites)
    )
    for (row, column), colour in zip(
        cells, rng.permutation([(30, 190, 60), (220, 40, 40), (40, 80, 230), (250, 210, 30)]), strict=False
    ):
        shape = cv2.resize(lettering(str(rng.choice(list(FIGURES))), FONTS[0]), (side * 3 // 4,) * 2)
        tile = pixels[row * side + side // 8 :, column * side + side // 8 :][: len(shape), : len(shape)]
        tile[(cv2.dilate(shape, np.ones((3, 3))) > 0.3)] = colour
    if rng.random() < 0.4:  # Some of the walls are of a second kind: a trap, or a crate.
        other = _sprite(rng, side, (colours[0] + rng.integers(60, 196, 3)) % 256)
        for row, column in np.argwhere(~free & (rng.random(free.shape) < _between(rng, 0.03, 0.4))):
            pixels[row * side :, column * side :][:side, :side] = other
    margin = int(rng.choice([0, 0, rng.integers(4, 60)]))
    pixels = cv2.copyMakeBorder(
        pixels, *[margin] * 4, cv2.BORDER_CONSTANT, value=rng.integers(256, size=3).tolist()
    )
    true = Floor(free.repeat(4, 0).repeat(4, 1), 4, Placement.resized(side / 4, (margin, margin)))
    ends = (np.array(cells)[:, ::-1] + 0.5) * side + margin
    pieces = label_pieces(free, 4)[0]
    return Case(
        pixels,
        ends,
        side,
        TrueFloor(true, ends) if pieces[cells[0]] == pieces[cells[1]] else None,
        "tiles",
        True,
    )


def plan(rng: Dice) -> Case:
    """Rooms with doors and pillars. A door's leaf and swing are no walls, and a window is."""
    height, width = rng.integers(120, 500, 2)
    wall, door = int(rng.integers(2, 9)), int(rng.integers(12, 34))
    free = np.pad(np.ones((height, width), np.uint8), wall)
    leaves = np.zeros_like(free)
    _divide(free[wall:-wall, wall:-wall], leaves[wall:-wall, wall:-wall], wall, door, rng)
    for x, y in rng.integers((width, height), size=(rng.integers(5), 2)).tolist():
        cv2.circle(free, (x, y), int(rng.integers(1, door // 2)), (0,), -1)
    margin = int(rng.choice([0, 15, 50]))
    pixels = np.pad(255 * (free & ~(leaves * (rng.random() < 0.3))), margin, constant_values=255).astype(
        np.uint8
    )
    free = np.pad(free, margin) > 0
    cells = sorted(rng.choice(np.argwhere(distance(free) > 5), 5).tolist(), key=sum)
    ends, pieces = np.array([cells[0], cells[-1]], float)[:, ::-1], label_pieces(free, 4)[0]
    joined = pieces[tuple(cells[0])] == pieces[tuple(cells[-1])]
    return Case(pixels, ends, door, TrueFloor(Floor(free, door), ends) if joined else None, "plans")


def no_maze(rng: Dice) -> Case:
    """Clutter, noise, a doodle, a table or a page of text."""
    side, kind = int(rng.integers(200, 500)), rng.integers(5)
    pixels = np.full((side, side, 3), 255, np.uint8)
    if kind == 0:
        field = cv2.GaussianBlur(rng.normal(size=(side, side)), (0, 0), _between(rng, 0.3, 15))
        pixels[:] = (128 + field / field.std() * rng.choice([50, 500])).clip(0, 255)[..., None]
    elif kind == 1:
        for _ in range(rng.integers(2, 12)):
            colour = rng.integers(220, size=3).tolist() if rng.random() < 0.4 else (0, 0, 0)
            centre, axes = (
                rng.integers(side // 5, side * 4 // 5, 2).tolist(),
                [int(_between(rng, 8, side / 2.5))] * 2,
            )
            cv2.ellipse(
                pixels, centre, axes, 0, 0, int(rng.choice([140, 360])), colour, 4 if axes[0] > 25 else -1
            )
    elif kind == 2:
        pixels[20 : -20 : rng.integers(15, 70), 20:-20] = pixels[20:-20, 20 : -20 : rng.integers(15, 70)] = 0
    elif kind == 3:
        for y in range(30, side, size := int(rng.integers(14, 70))):
            text = "".join(rng.choice(list("etaoinshrdlu  EFHLT"), 60))
            cv2.putText(pixels, text, (10, y), cv2.FONT_HERSHEY_SIMPLEX, size / 40, (0, 0, 0), 1 + size // 25)
    else:
        while (made := scene(rng, 256)).inside.any():
            pass
        pixels = made.pixels
    return Case(pixels, rng.uniform(0.15, 0.85, (2, 2)) * len(pixels), 20, None, "no maze", is_maze=False)


def _between(rng: Dice, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(max(low, high)))))


def _sprite(rng: Dice, side: int, colour: np.ndarray) -> np.ndarray:
    blocks = int(rng.choice([1, 4, 8, 16]))
    sprite = (
        colour
        + cv2.resize(rng.normal(0, rng.uniform(2, 20), (blocks, blocks)), (side, side), interpolation=0)[
            ..., None
        ]
    )
    if rng.random() < 0.6:  # Joints round the tile, or between its bricks.
        step = side // int(rng.choice([1, 1, 2, 4]))
        sprite[::step] = sprite[:, :: rng.choice([step, side])] = colour + rng.choice([-1, 1]) * rng.uniform(
            15, 70
        )
    return sprite.clip(0, 255).astype(np.uint8)


def _divide(room: np.ndarray, leaves: np.ndarray, wall: int, door: int, rng: Dice) -> None:
    """Put a wall across a room, usually with a door in it, and go on with the two halves."""
    if room.shape[0] < room.shape[1]:
        room, leaves = room.T, leaves.T
    if len(room) < 6 * door or room.shape[1] < door + 4 or rng.random() < 0.12:
        return
    at, gap = int(rng.integers(2 * door, len(room) - 2 * door)), int(rng.integers(room.shape[1] - door))
    room[at : at + wall] = 0
    if rng.random() < 0.9:
        room[at : at + wall, gap : gap + door] = 1
        turns = np.linspace(0, np.pi / 2, 4 * door)
        leaves[at + wall : at + door, gap] = 1
        leaves[at + (door * np.sin(turns)).astype(int), gap + (door * np.cos(turns)).astype(int)] = 1
    _divide(room[:at], leaves[:at], wall, door, rng)
    _divide(room[at + wall :], leaves[at + wall :], wall, door, rng)
