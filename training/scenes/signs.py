"""What people put on a maze and round it: arrows, words, dots, figures, and a line along the route."""

import cv2
import numpy as np

from training.scenes.lettering import FIGURES, FONTS, lettering
from training.scenes.stage import Layer, Scene, blurred
from training.scenes.surfaces import clutter, colour, near, unlike

LETTERS = ("SSSSA", "EEGGFFB")
WORDS = (
    ("START", "Start", "start", "START", "Start", "IN", "In", "Enter", "ENTER", "Entrance", "Begin", "S"),
    (
        "FINISH",
        "Finish",
        "finish",
        "END",
        "End",
        "end",
        "OUT",
        "Out",
        "Exit",
        "EXIT",
        "GOAL",
        "Goal",
        "E",
        "F",
    ),
)
"""Those that mean the start, and those that mean the end."""


def add_marks(scene: Scene, ground: Layer, ink: Layer, free: float) -> None:
    """Marks in the rooms and at the openings. `ink` is the walls' colour, and `free` a corridor's width."""
    if free < 4:
        return
    rng = scene.rng
    centres = np.unique(scene.layout.rooms[:, 0])
    centres = centres[abs(centres - scene.side / 2 * (1 + 1j)) < scene.side / 2]
    if scene.chance(0.05):  # things to collect
        some = centres[rng.random(len(centres)) < rng.uniform(0.2, 1.3)]
        _put(scene, scene.discs(some, free * rng.uniform(0.08, 0.22)), unlike(scene, ground))
    elif scene.chance(0.04):  # footprints, hearts or stars
        figure, size = str(rng.choice(list(FIGURES))), free * rng.uniform(0.5, 0.95)
        each = [_set(scene, figure, FONTS[0], centre, size) for centre in rng.permutation(centres)[:20]]
        cover = np.max([scene.blank(), *each], axis=0)
        if scene.chance(0.4):  # with an outline
            _put(scene, cv2.dilate(cover, np.ones((3, 3), np.uint8)), ink)
        _put(scene, cover, unlike(scene, ground, ink))
    elif free > 9 and scene.chance(0.05):  # a letter or a number in every room
        font, size, letters = str(rng.choice(FONTS)), free * rng.uniform(0.4, 0.8), scene.chance(0.6)
        texts = [chr(65 + n % 26) if letters else str(n) for n in rng.integers(60, size=len(centres))]
        each = [
            _set(scene, text, font, at, size / len(text) ** 0.5)
            for text, at in zip(texts, centres, strict=True)
        ]
        _put(
            scene, np.max([scene.blank(), *each], axis=0), ink if scene.chance(0.6) else unlike(scene, ground)
        )
    elif scene.chance(0.04):  # the rooms that a search has visited
        fans = scene.layout.rooms
        visited = scene.noise(scene.pitch * scene.between(1, 5))[scene.cells(fans[:, 0])] > 0.3
        scene.paint(
            ground + (unlike(scene, ground, ink) - ground) * rng.uniform(0.3, 0.8),
            scene.filled(fans[visited]) * (1 - scene.wall),
        )
    for centre in rng.permutation(centres)[: rng.choice([0, 1, 2, 4, 8])]:
        _in_room(scene, centre, ground, ink, free)
    for centre, edge in scene.layout.halls:
        _in_hall(scene, centre, abs(edge - centre), ink if scene.chance(0.6) else unlike(scene, ground))
    for centre, door in scene.layout.doors:
        if abs(door - scene.side / 2 * (1 + 1j)) < 0.7 * scene.side and scene.chance(0.75):
            pen = ink if scene.chance(0.6) else unlike(scene, ground)
            _at_door(scene, door, (door - centre) / abs(door - centre), pen, free)


def add_line(scene: Scene, ground: Layer, ink: Layer, free: float, *, printed: bool = False) -> None:
    """Somebody's route. It has a colour of its own, or is paler than the walls, unless it is `printed`."""
    route = scene.layout.route
    if free < 4 or not len(route):
        return
    pencil = ground + (ink - ground) * scene.rng.uniform(0.3, 0.6)
    pen = pencil if scene.chance(0.3) else unlike(scene, ground, ink, by=0.25)
    if printed:
        pen = colour(scene, 0, 0.2)
    elif ground.min() > 0.6 and scene.chance(0.3):
        biro = near(scene, *scene.rng.choice([(0.15, 0.22, 0.62), (0.8, 0.15, 0.17)]))
        pen = biro if abs(biro - ink).max() > 0.25 else pen
    route = route[: int(len(route) * scene.rng.uniform(0.6, 2)) + 1] + complex(
        *scene.rng.normal(0, 0.06 * free, 2)
    )
    if scene.chance(0.5 if printed else 0.3):  # It has been everywhere.
        route = scene.layout.tour if len(scene.layout.tour) else route
    shake = scene.rng.normal(0, 2.5 / scene.pitch, (4, 2)) @ (1, 1j)
    route = route + np.sin((route[..., None] * shake).real) @ [1, 1j, 1, 1j] * free * scene.rng.uniform(
        0, 0.11
    )
    bold = scene.chance(0.25) and pen is not pencil and not printed
    if bold and ground.min() > 0.6 and scene.chance(0.6):  # a highlighter
        pen = ground * scene.rng.permutation(
            [1, scene.rng.uniform(0.6, 1), scene.rng.uniform(0, 0.6)]
        ).astype("f")
    width = max(0.7, free * (scene.rng.uniform(0.25, 1) if bold else scene.between(0.04, 0.22)))
    cover = scene.stroke(route[::2] if scene.chance(0.08) else route, width) * (1 - scene.wall)
    scene.paint(pen, cover)
    scene.line = np.maximum(scene.line, cover)


def add_number(scene: Scene, centre: complex, pen: Layer, height: float) -> None:
    _put(scene, _set(scene, str(scene.rng.integers(40)), str(scene.rng.choice(FONTS)), centre, height), pen)


def _in_room(scene: Scene, centre: complex, ground: Layer, ink: Layer, free: float) -> None:
    rng, kind = scene.rng, scene.rng.integers(10)
    own_ink = scene.chance(0.5) and kind not in (2, 3)
    pen = ink if own_ink else unlike(scene, ground, ink)
    size = free * rng.uniform(0.4, 1 if own_ink else 1.15)
    centre += complex(*rng.normal(0, 0.04 * free, 2))
    if kind < 2:
        disc = scene.discs(np.array([centre]), size / 2)
        _put(scene, disc - scene.discs(np.array([centre]), size * 0.35) * scene.chance(0.2), pen)
        if not own_ink and scene.chance(0.3):  # A sticker may lap over a thin wall, which goes on beneath it.
            sticker = scene.discs(np.array([centre]), free * rng.uniform(0.5, 0.68))
            _put(scene, sticker, pen)
            scene.paint(pen, sticker)
    elif kind == 2:  # a filled cell
        half = scene.pitch * 0.7 if scene.layout.square and free > 0.7 * scene.pitch else free * 0.72
        _put(
            scene, scene.filled(centre + half * np.exp(0.5j * np.pi * np.array([[0.5, 1.5, 2.5, 3.5]]))), pen
        )
    elif kind == 3 and scene.chance(0.3):  # a robot's tag
        turn = np.exp(7j * rng.random()) * 0.7 * size / 6
        squares = np.argwhere(np.pad(rng.random((4, 4)) < 0.5, 1, constant_values=True)) @ (1, 1j) - (3 + 3j)
        corners = np.array([0, 1, 1 + 1j, 1j])
        _put(scene, scene.filled(centre + turn * 8 * (corners[None] - (0.5 + 0.5j))), colour(scene, 0.8, 1.1))
        _put(scene, scene.filled(centre + turn * (squares[:, None] + corners)), colour(scene, 0, 0.2))
    elif kind == 3:  # a robot, a ball or a sprite
        body = scene.discs(centre + rng.normal(0, size / 7, (3, 2)) @ (1, 1j), size / 2.6)
        _put(scene, body, (clutter(scene) * 2 + pen) / 2 - 0.25)
    elif kind == 4:
        _put(scene, _set(scene, str(rng.choice(list(FIGURES))), FONTS[0], centre, size), pen)
    elif kind == 5 and scene.chance(0.5):
        _arrow(scene, centre, np.exp(0.5j * np.pi * rng.integers(4)), size, size / 3, pen)
    elif kind == 5:
        add_number(scene, centre, pen, size * 0.55)
    elif kind == 6:
        _put(scene, _doodle(scene, centre, 0.45 * size), pen)
    elif free > 22 and scene.chance(0.4):
        _in_hall(scene, centre, 0.45 * free, pen)
    else:
        role = int(rng.integers(2))
        letter = _set(scene, str(rng.choice(list(LETTERS[role]))), str(rng.choice(FONTS)), centre, size * 0.9)
        _put(scene, letter, pen, 2 * role - 1)


def _in_hall(scene: Scene, centre: complex, radius: float, pen: Layer) -> None:
    """A word, a picture, or nothing."""
    rng, kind = scene.rng, scene.rng.random()
    if kind < 0.4:
        role = int(rng.integers(2))
        word = str(rng.choice(WORDS[role]))
        height = radius * rng.uniform(1.3, 2.2) / max(2, 0.7 * len(word))
        _put(scene, _set(scene, word, str(rng.choice(FONTS)), centre, height), pen, 2 * role - 1)
    elif kind < 0.8:
        figure = _set(scene, str(rng.choice(list(FIGURES))), FONTS[0], centre, radius * rng.uniform(0.8, 1.5))
        _put(scene, figure, pen if scene.chance(0.5) else clutter(scene))


def _doodle(scene: Scene, centre: complex, radius: float) -> Layer:
    """A cross, a ring, the outline of a star or a triangle, or a chequered flag."""
    kind, width = scene.rng.integers(4), max(0.8, radius * scene.between(0.08, 0.4))
    if kind == 0:
        return scene.stroke(centre + radius * np.array([[1 + 1j, -1 - 1j], [1 - 1j, 1j - 1]]), width)
    if kind == 1:
        squares = np.array([x + 1j * y for x in range(4) for y in range(4) if (x + y) % 2]) - (2 + 2j)
        return scene.filled(centre + (squares[:, None] + np.array([0, 1, 1 + 1j, 1j])) * radius * 0.55)
    corners, step = [(16, 1), (16, 1), (3, 1), (5, 2)][scene.rng.integers(4)]
    outline = np.exp(2j * np.pi * step * np.arange(corners + 1) / corners) * -1j
    return scene.stroke(centre + radius * outline[None], width)


def _at_door(scene: Scene, door: complex, outwards: complex, pen: Layer, free: float) -> None:
    rng, kind = scene.rng, scene.rng.random()
    if kind < 0.42:
        length = scene.pitch * rng.uniform(0.7, 2)
        centre = door + outwards * (length / 2 + scene.pitch * rng.uniform(-0.5, 0.5))
        _arrow(scene, centre, outwards * rng.choice([-1, 1]), length, free * rng.uniform(0.2, 0.55), pen)
    elif kind < 0.88:
        role, height = int(rng.integers(2)), max(6, scene.pitch * rng.uniform(0.45, 1.1))
        word = str(rng.choice(WORDS[role]))
        reach = abs(outwards.real) * 0.4 * len(word) * height + abs(outwards.imag) * height / 2
        centre = door + outwards * (reach + (scene.pitch - free) / 2 + scene.pitch * rng.uniform(0, 0.4))
        _put(scene, _set(scene, word, str(rng.choice(FONTS)), centre, height), pen, 2 * role - 1)
    else:
        size = scene.pitch * rng.uniform(0.6, 2.2)
        centre = door + outwards * size * rng.uniform(0.3, 0.9)
        figure = _set(scene, str(rng.choice(list(FIGURES))), FONTS[0], centre, size)
        _put(scene, figure, pen if scene.chance(0.5) else clutter(scene))


def _arrow(scene: Scene, centre: complex, heading: complex, length: float, half: float, pen: Layer) -> None:
    tip, tail = centre + heading * length / 2, centre - heading * length / 2
    neck = tip - heading * min(0.7 * length, half * scene.rng.uniform(1, 2))
    head = np.array([neck + 1j * heading * half, tip, neck - 1j * heading * half])
    width = max(0.8, half * scene.rng.uniform(0.15, 0.9))
    if scene.chance(0.7):
        cover = np.maximum(scene.filled([head]), scene.stroke(np.array([[tail, neck]]), width))
    else:
        cover = scene.stroke(np.array([head, [tail, neck, tip]]), min(width, half / 2.5))
    _put(scene, cover, pen)
    scene.heading[cover > 0.3] = heading


def _set(scene: Scene, text: str, font: str, centre: complex, height: float) -> Layer:
    glyph = lettering(text, font)
    zoom = height / len(glyph) * np.exp(1j * scene.rng.normal(0, 0.08) * (not scene.layout.upright))
    corner = centre - zoom * complex(glyph.shape[1], glyph.shape[0]) / 2
    matrix = np.array([[zoom.real, -zoom.imag, corner.real], [zoom.imag, zoom.real, corner.imag]])
    return cv2.warpAffine(blurred(glyph, 0.33 / abs(zoom)), matrix, (scene.side, scene.side))


def _put(scene: Scene, cover: Layer, pen: Layer, role: int = 0) -> None:
    """A mark may touch a wall, but lies beneath it."""
    cover = cover.clip(0, 1) * (1 - scene.wall)
    scene.paint(pen, cover)
    scene.mark = np.maximum(scene.mark, cover)
    scene.role[cover > 0.2] = role
