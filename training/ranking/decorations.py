"""What may be done to a drawn maze without changing its answer. Much of it hides a wall, or mimics one."""

from dataclasses import replace

import cv2
import numpy as np
from skimage.morphology import skeletonize

from mazegraph.raster.grids import bounds, dilated, distance, eroded, filled, stretched
from mazegraph.raster.labelling import label_pieces
from mazegraph.synthetic import Puzzle
from training.scenes.lettering import FIGURES, FONTS, lettering
from training.scenes.signs import LETTERS, WORDS
from training.scenes.surfaces import CLUTTERS, heap

CAPTIONS = (
    "Help the dog find its way home",
    "Maze 14",
    "Name: ________",
    "© puzzle pages",
    "Can you get out?",
)
ENDS_COLOURS = ((0, 190, 40), (225, 20, 20)), ((76, 175, 80), (244, 67, 54)), ((30, 70, 220), (240, 140, 0))


class Sheet:
    """A `puzzle` to draw on. Its `twin` is the same maze, not sealed."""

    def __init__(self, puzzle: Puzzle, twin: Puzzle, corridor: int, rng: np.random.Generator) -> None:
        self.puzzle, self.twin, self.corridor, self.rng = puzzle, twin, corridor, rng
        self.pixels = puzzle.pixels.copy()
        self.paper = np.median(puzzle.pixels[puzzle.floor], axis=0)
        near = dilated(puzzle.rooms >= 0, puzzle.pitch - corridor)
        self.walls = near & ~puzzle.floor & (abs(puzzle.pixels - self.paper).max(axis=2) > 40)
        self.ink = np.median(puzzle.pixels[self.walls], axis=0)
        self.is_square = (
            len(puzzle.plan.rooms[0]) == 4 and len({len(room) for room in puzzle.plan.rooms}) == 1
        )
        self.ends = np.array([puzzle.start, puzzle.end])

    def pen(self) -> np.ndarray:
        return self.ink if self.rng.random() < 0.5 else self.rng.integers(230, size=3)

    def paint(self, cover: np.ndarray, colour: np.ndarray, *, over: bool = False) -> None:
        """Beneath the walls, unless it is `over` them."""
        cover = (cover * (over | ~self.walls))[..., None]
        self.pixels[:] = self.pixels + cover * (np.asarray(colour, float) - self.pixels)

    def blank(self) -> np.ndarray:
        return np.zeros(self.walls.shape, np.float32)

    def write(self, cover: np.ndarray, text: str, at: np.ndarray, height: float, font: str) -> None:
        glyph = lettering(text, font)
        zoom = height / len(glyph)
        matrix = np.column_stack([np.eye(2) * zoom, at - zoom * np.array(glyph.shape[::-1]) / 2])
        cover += cv2.warpAffine(cv2.GaussianBlur(glyph, (0, 0), 0.3 / zoom), matrix, cover.shape[::-1])

    def centres(self) -> np.ndarray:
        rooms = self.puzzle.rooms[self.puzzle.floor]
        sums = [np.bincount(rooms + 1, axis)[1:] for axis in np.nonzero(self.puzzle.floor)[::-1]]
        counts = np.bincount(rooms + 1)[1:]
        return np.column_stack(sums)[counts > 0] / counts[counts > 0, None]


def decorated(puzzle: Puzzle, twin: Puzzle, corridor: int, rng: np.random.Generator) -> Puzzle:
    sheet = Sheet(puzzle, twin, corridor, rng)
    for decorate, chance in DECORATIONS.items():
        if rng.random() < chance and corridor > 10:
            decorate(sheet)
    return replace(puzzle, pixels=sheet.pixels)


def weak_seal(sheet: Sheet) -> None:
    """A wall that bars the way is faint, thin, broken or of another colour."""
    rng, seal = sheet.rng, label_pieces(sheet.twin.floor & ~sheet.puzzle.floor, 8)[0] == 1
    # A hollow wall is weak already, and a thick one in another colour is a marker.
    if (
        not seal.any()
        or (sheet.pixels[seal] == sheet.paper).all(axis=1).any()
        or sheet.puzzle.pitch > 1.5 * sheet.corridor
    ):
        return
    kind, cells = rng.integers(4), np.argwhere(seal)
    along = cells[:, np.ptp(cells, axis=0).argmax()]
    if kind == 0:
        sheet.pixels[seal] = sheet.paper + (sheet.pixels[seal] - sheet.paper) * rng.uniform(0.16, 0.7)
    elif kind == 1:
        colour = rng.integers(256, size=3)
        sheet.pixels[seal] = colour if abs(colour - sheet.paper).max() > 60 else 255 - sheet.paper
    elif kind == 2:
        width = min(sheet.corridor, np.ptp(along) + 1) * rng.uniform(0.08, 0.56 if sheet.is_square else 0.35)
        first = along.min() + (np.ptp(along) + 1 - width) * rng.choice([0, 1, rng.random()])
        gap = (along >= first) & (along < first + width)
        sheet.pixels[tuple(cells[gap].T)] = sheet.paper
    else:
        hairline = dilated(
            skeletonize(dilated(seal, sheet.corridor / 2) & ~sheet.puzzle.floor), rng.choice([0, 1])
        )
        sheet.pixels[seal & ~hairline] = sheet.paper


def faded_walls(sheet: Sheet) -> None:
    """Many of them, as where a pen ran dry."""
    rng, rooms = sheet.rng, np.add(np.array(sheet.walls.shape) // sheet.puzzle.pitch, 2).astype(int)
    faded = stretched(rng.random(rooms), sheet.walls.shape) < rng.uniform(0.3, 0.55)
    sheet.paint(faded * sheet.walls * rng.uniform(0.4, 0.78), sheet.paper, over=True)


def specks(sheet: Sheet) -> None:
    cover = sheet.blank()
    for y, x in sheet.rng.choice(np.argwhere(sheet.puzzle.floor), sheet.rng.integers(10, 150)).tolist():
        cv2.circle(cover, (x, y), int(sheet.corridor * sheet.rng.uniform(0.02, 0.12)), (1,), -1)
    sheet.paint(cover, sheet.ink)


def slits(sheet: Sheet) -> None:
    """Strokes that fail to meet."""
    cover = sheet.blank()
    for y, x in sheet.rng.choice(np.argwhere(sheet.walls), sheet.rng.integers(1, 12)).tolist():
        cv2.circle(cover, (x, y), int(sheet.corridor * sheet.rng.uniform(0.05, 0.16)), (1,), -1)
    sheet.paint(cover, sheet.paper, over=True)


def dashes(sheet: Sheet) -> None:
    period = max(4, int(sheet.corridor * sheet.rng.uniform(0.2, 0.4)))
    gaps = np.indices(sheet.walls.shape).sum(axis=0) % period >= 0.7 * period
    sheet.paint(sheet.walls & gaps, sheet.paper, over=True)


def hollow(sheet: Sheet) -> None:
    sheet.paint(eroded(sheet.walls, sheet.rng.choice([1.5, 2.9])), sheet.paper, over=True)


def chequer(sheet: Sheet) -> None:
    first = [[[span.start]] for span in bounds(sheet.walls)]
    odd = ((np.indices(sheet.walls.shape) - first) // sheet.puzzle.pitch).sum(axis=0) % 2
    sheet.paint(odd * sheet.puzzle.floor * sheet.rng.uniform(0.1, 0.45), sheet.rng.integers(256, size=3))


def visited_rooms(sheet: Sheet) -> None:
    tinted = np.append(sheet.rng.random(sheet.puzzle.rooms.max() + 1) < sheet.rng.uniform(0.2, 0.6), False)
    bare = (sheet.pixels == sheet.paper).all(axis=2)
    sheet.paint(
        tinted[sheet.puzzle.rooms] * bare * sheet.rng.uniform(0.2, 0.5), sheet.rng.integers(256, size=3)
    )


def shadows(sheet: Sheet) -> None:
    cast = np.roll(sheet.walls, sheet.rng.integers(-4, 5, 2) * sheet.corridor // 25, (0, 1)).astype("f")
    sheet.paint(cv2.GaussianBlur(cast, (0, 0), sheet.corridor / 12) * sheet.rng.uniform(0.3, 0.6), (0, 0, 0))


def frame(sheet: Sheet) -> None:
    """Round the margin, and sometimes tied to the maze."""
    rng, cover = sheet.rng, sheet.blank()
    rows, columns = bounds(sheet.walls)
    gap, width = int(sheet.corridor * rng.uniform(0.8, 3.5)), int(rng.integers(1, 7))
    cv2.rectangle(
        cover, (columns.start - gap, rows.start - gap), (columns.stop + gap, rows.stop + gap), (1,), width
    )
    if rng.random() < 0.4:
        cover[int(rng.integers(rows.start, rows.stop)) :][:3, max(0, columns.start - gap) : columns.start] = 1
    sheet.paint(cover, sheet.pen())


def page_art(sheet: Sheet) -> None:
    """A title, a caption and little pictures round the maze."""
    rng, far = sheet.rng, ~dilated(filled(dilated(sheet.walls, sheet.corridor)), sheet.corridor / 3)
    (rows, columns), font = bounds(sheet.walls), str(rng.choice(FONTS))
    for y, way in ((rows.start, -1), (rows.stop, 1))[: rng.integers(3)]:
        cover, height = sheet.blank(), sheet.corridor * rng.uniform(0.4, 1.5)
        at = (
            rng.uniform(columns.start, columns.stop),
            y + way * (height + sheet.corridor * rng.uniform(1.3, 2.5)),
        )
        sheet.write(cover, str(rng.choice(CAPTIONS)), np.array(at), height, font)
        sheet.paint(cover.clip(0, 1) * far, sheet.pen())
    for y, x in rng.choice(np.argwhere(far), rng.choice([0, 2, 5, 25])).tolist() if far.any() else ():
        cover, size = sheet.blank(), sheet.corridor * rng.uniform(0.5, 4)
        sheet.write(cover, str(rng.choice(list(FIGURES))), np.array([x, y]), size, FONTS[0])
        sheet.paint(cover.clip(0, 1) * far, sheet.pen())


def mascots(sheet: Sheet) -> None:
    """A large figure waits outside each opening, as a mouse and its cheese do."""
    rng, middle = sheet.rng, np.argwhere(sheet.walls).mean(axis=0)[::-1]
    beyond = ~filled(eroded(dilated(sheet.walls, 1.2 * sheet.corridor), 1.2 * sheet.corridor))
    for at in sheet.ends:
        cover, size, away = sheet.blank(), sheet.corridor * rng.uniform(1.5, 5), at - middle
        away *= size * rng.uniform(0.4, 0.9) / (np.hypot(*away) + 1)
        sheet.write(cover, str(rng.choice(list(FIGURES))), at + away, size, FONTS[0])
        sheet.paint(cover.clip(0, 1) * (distance(beyond) > sheet.corridor / 2), sheet.pen())


def cut_out(sheet: Sheet) -> None:
    """The maze is on a card with a narrow margin, which lies among other things."""
    beyond = ~sheet.blank().astype(bool)
    beyond[bounds(sheet.walls, sheet.corridor * sheet.rng.uniform(0.6, 1.8))] = False
    desk = cv2.resize(heap(int(sheet.rng.integers(CLUTTERS))), beyond.shape[::-1])
    sheet.pixels[beyond] = (desk * sheet.rng.choice([0.25, 0.5, 1]))[beyond]


def things_in_rooms(sheet: Sheet) -> None:
    """Pellets, numbers or figures."""
    rng, cover, centres = sheet.rng, sheet.blank(), sheet.centres()
    kind, size = rng.integers(3), sheet.corridor * rng.uniform(0.3, 0.7)
    figure = str(rng.choice(list(FIGURES)))
    for at in rng.permutation(centres)[: rng.choice([1, 3, 10, 150])]:
        if kind == 0:
            cv2.circle(cover, at.round().astype(int).tolist(), int(size / 2.5), (1,), -1)
        else:
            sheet.write(cover, figure if kind == 1 else str(rng.integers(99)), at, size / kind**0.7, FONTS[0])
    sheet.paint(cover.clip(0, 1), sheet.pen())


def marked_ends(sheet: Sheet) -> None:
    """Dots, figures, stickers, filled rooms, letters or words, in place of any markers."""
    rng, kind, font = sheet.rng, sheet.rng.integers(5), str(sheet.rng.choice(FONTS))
    sheet.pixels[sheet.puzzle.floor & (np.ptp(sheet.puzzle.pixels, axis=2) > 150)] = sheet.paper
    size, colours = sheet.corridor * rng.uniform(0.55, 0.98), ENDS_COLOURS[rng.integers(3)]
    colours = rng.integers(256, size=(2, 3)) if rng.random() < 0.35 else colours
    for role, at in enumerate(sheet.ends):
        cover, (x, y) = sheet.blank(), at.round().astype(int).tolist()
        inward = sheet.twin.route[[1, -2][role]] - at
        room = sheet.puzzle.rooms[min(y, len(cover) - 1), min(x, cover.shape[1] - 1)]
        if (
            not dilated(sheet.puzzle.rooms < 0, sheet.puzzle.pitch / 3)[
                min(y, len(cover) - 1), min(x, cover.shape[1] - 1)
            ]
            and kind > 1
        ):
            cover += sheet.puzzle.rooms == room if kind == 2 else 0
            sheet.write(
                cover, str(rng.choice(list(LETTERS[role]))) if kind > 2 else ".", at, 0.8 * size, font
            )
        elif kind > 1:
            word = str(rng.choice(WORDS[role]))
            away = inward / (np.hypot(*inward) + 1e-9) * (0.3 * len(word) * size + 4, 0.7 * size)
            sheet.write(cover, word, at - away, 0.75 * size, font)
        elif rng.random() < 0.3:
            sheet.write(cover, str(rng.choice(list(FIGURES))), at, size, FONTS[0])
        else:
            cv2.circle(cover, (x, y), int(size / 2 * (1 + 0.45 * kind)), (1,), -1)
        sheet.paint(cover.clip(0, 1), colours[role] if kind in (1, 2) else sheet.ink, over=kind == 1)


def drawn_line(sheet: Sheet) -> None:
    """Along the way that the maze has when it is not sealed."""
    rng, route = sheet.rng, sheet.twin.route
    shaky = (route + rng.normal(0, sheet.corridor / 16, route.shape))[
        : int(len(route) * rng.uniform(0.4, 1.6)) + 2
    ]
    bold = rng.random() < 0.25
    width = max(1, int(sheet.corridor * (rng.uniform(0.3, 0.75) if bold else rng.uniform(0.05, 0.15))))
    cover = cv2.polylines(sheet.blank(), [shaky.round().astype(np.int32)], False, (1,), width)
    pens = (
        [(255, 255, 64), (255, 150, 200)]
        if bold
        else [(220, 30, 30), (32, 64, 192), (136, 136, 136), (60, 165, 70)]
    )
    sheet.paint(cover, pens[rng.integers(len(pens))])


DECORATIONS = {
    slits: 0.08,
    hollow: 0.12,
    weak_seal: 0.5,
    faded_walls: 0.08,
    dashes: 0.05,
    specks: 0.05,
    chequer: 0.05,
    shadows: 0.05,
    marked_ends: 0.35,
    things_in_rooms: 0.14,
    visited_rooms: 0.04,
    drawn_line: 0.12,
    mascots: 0.12,
    frame: 0.14,
    page_art: 0.3,
    cut_out: 0.18,
}
"""In the order that they are drawn, each with its chance."""
