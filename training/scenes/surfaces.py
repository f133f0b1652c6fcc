"""Colours, textures and clutter. All are computed: no photograph is used."""

from functools import cache

import cv2
import numpy as np

from training.scenes.lettering import FIGURES, FONTS, lettering
from training.scenes.stage import Layer, Scene, blurred

CLUTTERS = 300
CLUTTER_SIDE = 256


def colour(scene: Scene, low: float = 0, high: float = 1) -> Layer:
    """Grey, muted or vivid, with a brightness between the two."""
    rng = scene.rng
    return np.asarray(
        rng.uniform(low, high) + rng.normal(0, rng.choice([0.01, 0.04, 0.1, 0.35]), 3), "f"
    ).clip(0, 1)


def unlike(scene: Scene, *others: Layer, by: float = 0.2) -> Layer:
    """A colour that can be told from each of the others."""
    while True:
        chosen = colour(scene, -0.1, 1.1)
        if all(abs(chosen - other).max() > by for other in others):
            return chosen


def floor_and_wall(scene: Scene, apart: float) -> tuple[Layer, Layer]:
    """Two flat colours. Where only colour tells which is the wall, it is usually the darker, or the green."""
    if scene.chance(0.12):
        return unlike(scene, wall := near(scene, 0.3, 0.6, 0.15), by=0.35), wall
    first = colour(scene, -0.1, 1.1)
    second = unlike(scene, first, by=apart)
    return (second, first) if first.mean() < second.mean() and scene.chance(0.55) else (first, second)


def near(scene: Scene, red: float, green: float, blue: float) -> Layer:
    """A colour as another light or camera would show it."""
    seen = np.array([red, green, blue]) * scene.between(0.65, 1.35) + scene.rng.normal(0, 0.035, 3)
    return np.asarray(seen, np.float32).clip(0, 1)


def wood(scene: Scene) -> Layer:
    return np.asarray(
        scene.rng.uniform(0.5, 0.95) * (1 - scene.rng.random() ** 1.5 * np.array([0, 0.35, 0.8])), "f"
    )


def surface(scene: Scene, base: Layer, roughness: float) -> Layer:
    """`base` with grain, streaks, blotches or a pattern, of at most that strength."""
    strength, kind = roughness * scene.rng.random(), scene.rng.random()
    if kind < 0.25:
        return base + scene.blank()[..., None]
    if kind < 0.4:
        pattern = clutter(scene)
        return np.asarray(base + (pattern - pattern.mean()) * 2.5 * strength)
    streaks = scene.rng.choice([1, 1, 14])
    grain = np.sum(
        [scene.noise(size, streaks) * scene.rng.random() for size in (1.3, scene.between(2, 6), 22)], 0
    )
    return np.asarray(base + grain[..., None] * (strength * 0.7 * scene.rng.normal(1, 0.2, 3)).astype("f"))


def foliage(scene: Scene, base: Layer) -> Layer:
    leaves = scene.noise(scene.between(1, 3), scene.rng.choice([1, 1, 1, 20])) * scene.between(0.03, 0.25)
    patches = scene.noise(scene.between(6, 40))[..., None] * scene.rng.normal(0.06, 0.04, 3).astype("f")
    return np.asarray(base * (1 + leaves[..., None] + patches))


def grid_places(scene: Scene, period: float) -> Layer:
    """Each pixel's position on a grid that lines up with the walls, in periods."""
    corner, other = scene.layout.walls[0, [0, -1]] if len(scene.layout.walls) else (0j, 1)
    turn = np.exp(-1j * np.angle(other - corner))
    return np.asarray((scene.places - corner) * turn / period, np.complex64)


def repeated(scene: Scene, period: float, shift: float = 0, *, studs: bool = False) -> Layer:
    """A sprite in every square: bricks, a stud, a bevel, checks or speckle. Its values are about -1 to 1."""
    at = grid_places(scene, period) + shift * (1 + 1j)
    x, y, kind, line = at.real % 1, at.imag % 1, 1 if studs else scene.rng.integers(6), max(0.06, 1 / period)
    sprite: Layer
    if kind == 0:
        courses = int(scene.rng.integers(2, 4))
        sprite = (y * courses % 1 < line * courses) | ((x + np.floor(y * courses) / 2) % 1 < line)
    elif kind == 1:
        radius = np.hypot(x - 0.5, y - 0.5)
        sprite = (radius < 0.33) * (1 if scene.chance(0.5) else (radius > 0.2) * np.sign(x + y - 1))
    elif kind == 2:
        sprite = 1.0 * (np.minimum(x, y) < line) - (np.maximum(x, y) > 1 - line) * scene.rng.integers(2)
    elif kind == 3:
        sprite = (x < 0.5) ^ (y < 0.5)
    elif kind == 4:
        sprite = np.minimum(x, y) < line
    else:
        sprite = scene.rng.normal(0, 0.5, (7, 7))[(x * 6).astype(int), (y * 6).astype(int)]
    return np.asarray(blurred(np.asarray(sprite, np.float32), 0.4) * int(scene.rng.choice([-1, 1])))


def pictured(scene: Scene, period: float) -> Layer:
    """The same little picture in every square, as a change of colour."""
    at, sprite = grid_places(scene, period) + 0.5 + 0.5j, cv2.resize(clutter(scene), (12, 12))
    return np.asarray(
        (sprite - sprite.mean(axis=(0, 1)))[
            (at.real % 1 * 11.9).astype(int), (at.imag % 1 * 11.9).astype(int)
        ]
    )


def lettered(scene: Scene) -> Layer:
    """The cover of a line of large text, at any slant."""
    glyph = lettering("stock pictures 2480", str(scene.rng.choice(FONTS)))
    zoom = scene.between(0.2, 1) * np.exp(1j * scene.rng.choice([0, 0, -0.6]))
    corner = complex(*scene.rng.uniform(0, scene.side, 2)) - zoom * glyph.shape[1] / 2
    matrix = np.array([[zoom.real, -zoom.imag, corner.real], [zoom.imag, zoom.real, corner.imag]])
    return cv2.warpAffine(blurred(glyph, 0.33 / abs(zoom)), matrix, (scene.side, scene.side))


def by_piece(scene: Scene) -> Layer:
    """A random number for each piece of wall, over all that is nearest to it: no two planks are alike."""
    away = np.ones((scene.side, scene.side), np.uint8)
    away[scene.cells(scene.layout.walls[:, 2])] = away[0, 0] = 0
    labels = cv2.distanceTransformWithLabels(away, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1]
    return np.asarray(scene.rng.standard_normal(int(labels.max()) + 1, np.float32)[labels.astype(int)])


def clutter(scene: Scene) -> Layer:
    """A desk, a room, a landscape or a page: anything but a maze."""
    whole = heap(int(scene.rng.integers(CLUTTERS)))
    size = int(scene.between(50, CLUTTER_SIDE))
    top, left = scene.rng.integers(CLUTTER_SIDE - size + 1, size=2)
    part = np.rot90(whole[top : top + size, left : left + size], int(scene.rng.integers(4)))
    return np.asarray(cv2.resize(part, (scene.side, scene.side)) / np.float32(255))


@cache
def heap(seed: int) -> Layer:
    """Shapes of all sizes laid over one another, which is much what a photograph is."""
    rng, side = np.random.default_rng(seed), CLUTTER_SIDE
    base, spread, tint = rng.uniform(10, 250), rng.uniform(10, 110), rng.choice([4, 15, 50])
    canvas = np.full((side, side, 3), base + rng.normal(0, tint, 3), np.float32)
    for size in np.sort(np.exp(rng.uniform(np.log(4), np.log(200), int(np.exp(rng.uniform(1, 5))))))[::-1]:
        ink, (x, y) = (
            (base + rng.normal(0, spread) + rng.normal(0, tint, 3)).tolist(),
            rng.integers(side, size=2),
        )
        box = (float(x), float(y)), (size, size * rng.uniform(0.05, 1)), rng.choice([0, rng.uniform(0, 180)])
        kind = rng.integers(5)
        if kind == 0:
            cv2.fillConvexPoly(canvas, cv2.boxPoints(box).astype(np.int32), ink)
        elif kind == 1:
            cv2.ellipse(canvas, box, ink, -1)
        elif kind == 2:
            wire = np.cumsum(np.exp(1j * rng.normal(0, 0.3, 20).cumsum() + 7j * rng.random())) * size / 15
            points = np.column_stack([wire.real + x, wire.imag + y]).astype(np.int32)
            cv2.polylines(canvas, [points], False, ink, int(rng.integers(1, 5)))
        else:
            text = str(rng.choice(list(FIGURES))) if kind == 3 else "Help the mouse to find its way, No. 27"
            glyph = lettering(text, FONTS[0] if kind == 3 else str(rng.choice(FONTS)))
            zoom = (size + 8) / len(glyph) / (1 if kind == 3 else 4)
            cover = cv2.warpAffine(
                glyph, np.array([[zoom, 0, x - size], [0, zoom, y - size / 2]]), (side, side)
            )
            canvas += (np.array(ink, np.float32) - canvas) * cover[..., None]
    for grain in 4, 30, 128:
        canvas += (
            cv2.resize(rng.standard_normal((grain, grain), "f"), (side, side))[..., None]
            * 25
            * rng.random() ** 3
        )
    return np.asarray(blurred(canvas, rng.uniform(0.4, 1.3)).clip(0, 255), np.uint8)
