"""The parts that several styles share: walls, the ground round them, patterns, height and shadow."""

import cv2
import numpy as np

from training.scenes.stage import Layer, Scene, blurred, within
from training.scenes.surfaces import by_piece, clutter, colour, grid_places, near, surface, unlike


def wall_width(scene: Scene, least: float, most: float) -> float:
    """Of a wall, between two shares of the pitch."""
    return max(0.75, min(scene.pitch * scene.between(least, most), scene.pitch - 2.8))


def random_offset(scene: Scene, pitches: float) -> complex:
    return complex(*scene.rng.normal(0, pitches * scene.pitch, 2))


def lay_walls(scene: Scene, width: float, *, square: bool = False) -> Layer:
    """Label the walls, and return the distance to their middles."""
    square = scene.layout.square and (square or scene.chance(0.75))
    distance = scene.distance_to(scene.layout.walls, square=square)
    if 2.5 < width < 0.3 * scene.pitch and scene.chance(0.12):  # A few walls are mere lines.
        thin = scene.rng.random(len(scene.layout.walls)) < scene.between(0.04, 0.3)
        lines = distance + (width - scene.between(0.8, 0.5 * width)) / 2
        distance = np.minimum(scene.distance_to(scene.layout.walls[~thin], square=square), lines)
    if scene.chance(0.15):  # a heavier outer wall
        distance = np.minimum(
            distance, np.where(scene.away > 0, distance / scene.rng.uniform(1.5, 4), distance)
        )
    if scene.pitch - width > 8 and scene.chance(0.2):  # Some walls are thicker than the rest.
        some = scene.layout.walls[scene.rng.random(len(scene.layout.walls)) < scene.between(0.04, 0.4)]
        extra = (scene.pitch - width) * scene.rng.uniform(0.03, 0.14)
        distance = np.minimum(distance, (scene.distance_to(some, square=square) - extra).clip(0))
    scene.wall = within(distance, width)
    scene.inside = np.maximum(scene.rooms, scene.wall)
    return distance


def ragged(scene: Scene, distance: Layer, width: float) -> Layer:
    return within(
        blurred(distance, 0.7),
        width * (1 + scene.noise(scene.between(1.5, 5)) * scene.rng.uniform(0.05, 0.22)),
    )


def lay_ground(scene: Scene, floor: Layer, beyond: float, framed: Layer | None = None) -> None:
    """Lay the floor and, with the chance `beyond`, something else past a margin. A frame may part them."""
    scene.pixels = np.array(floor, np.float32)
    margin = scene.pitch * scene.between(0.15, 2.5)
    if framed is not None and scene.chance(0.3):
        art = clutter(scene)
        art = abs(art - np.median(art[::8, ::8], axis=(0, 1))).max(axis=2) * 5
        scene.paint(
            framed if scene.chance(0.6) else clutter(scene), (art - 0.4).clip(0, 1) * (scene.away > margin)
        )
    if framed is not None and scene.chance(0.14):
        frame = within(abs(scene.away - margin - 2), thickness := scene.between(0.8, 4))
        if scene.chance(0.4):  # Something joins the frame to the maze.
            ties = within(to_rules(scene, 6 * scene.pitch, scene.rng.random()), thickness)
            frame = np.maximum(frame, ties * (scene.away > 0) * (scene.away < margin + 2))
        scene.paint(framed, frame)
    if scene.chance(beyond):
        margin *= scene.chance(0.45 if framed is None else 0.7)
        other = clutter(scene) if scene.chance(0.55) else surface(scene, colour(scene), 0.15)
        if framed is not None and scene.chance(0.22):  # The outer wall runs on to the picture's edge.
            other, margin = framed + (other - framed) * scene.between(0.01, 0.3), 0
        # In an opening the floor runs on, as far as the wall is thick.
        if not margin and scene.chance(0.7):
            margin = float(np.max(scene.away * (scene.wall > 0.5)))
        scene.paint(other, np.clip(scene.away - margin, 0, 1))


def to_rules(scene: Scene, period: float, shift: float, *, both: bool = True) -> Layer:
    """The distance to the nearest line of a grid."""
    at = grid_places(scene, period) + shift * (1 + 1j)
    across, down = (abs((axis + 0.5) % 1 - 0.5) * period for axis in (at.real, at.imag))
    return np.asarray(np.minimum(across, down) if both else down, np.float32)


def rule_paper(scene: Scene, paper: Layer, ink: Layer, weight: float) -> None:
    """Ruled or squared paper. It is paler than walls of that `weight`, or nearly as strong in another hue."""
    period = max(4, scene.pitch * scene.rng.choice([0.5, 1, scene.between(0.3, 1.5)]))
    rules = to_rules(scene, period, scene.rng.choice([0, scene.rng.random()]), both=scene.chance(0.65))
    blue = scene.chance(0.55)
    tint = near(scene, 0.35, 0.6, 0.8) if blue else ink
    most = (
        (0.7 if blue else 0.3) * min(2.5, weight) * abs(paper - ink).max() / max(0.1, abs(paper - tint).max())
    )
    scene.paint(tint, within(rules, 0.7) * np.float32(min(1, most * scene.rng.uniform(0.3, 1))))


def lay_chequer(scene: Scene) -> None:
    at = grid_places(scene, scene.pitch / scene.rng.choice([1, 1, 2, 3]))
    odd = ((np.floor(at.real) + np.floor(at.imag)) % 2).astype(np.float32)
    scene.paint(colour(scene), blurred(odd, 0.4) * scene.rooms * scene.rng.uniform(0.1, 0.5))


def hatching(scene: Scene, period: float) -> Layer:
    """Slanting stripes, which cut a thin wall into dashes."""
    phase = (scene.places.real + scene.places.imag * int(scene.rng.choice([-1, 1]))) * (2 * np.pi / period)
    return np.asarray(
        np.clip(0.5 + (np.sin(phase) + scene.rng.uniform(-0.1, 0.7)) * period / 5, 0, 1), np.float32
    )


def varied(scene: Scene, paint: Layer, ground: Layer) -> Layer:
    """`paint` in some places, and another colour in the rest."""
    patches = by_piece(scene) if scene.chance(0.4) else scene.noise(scene.between(8, 60))
    share = np.clip(0.5 + patches * scene.between(0.5, 8), 0, 1)[..., None]
    return np.asarray(paint + (unlike(scene, ground, by=0.25) - paint) * share)


def raise_walls(scene: Scene, sides: Layer, top: Layer, free: float, lean: float, sun: float = 0.22) -> Layer:
    """Stand the walls up: shadows, sides and tops. They hide up to the share `lean` of a corridor.

    Returns the cover of the tops.
    """
    rng, base = scene.rng, scene.wall
    scene.darken(blurred(base, 0.5 + free * rng.uniform(0.03, 0.2)) * rng.uniform(0, 0.7))
    for _ in range(rng.choice([0, 0, 1, 1, 1, 2])):
        cast = complex(*rng.normal(0, sun * free, 2))
        steps = np.linspace(0, 1, min(8, int(abs(cast)) + 2))[1:]
        shadow = np.max([scene.moved(base, cast * step) for step in steps], axis=0)
        scene.darken(
            blurred(shadow, scene.between(0.3, 1 + 0.15 * free)) * rng.uniform(0.2, 0.95) ** (0.4 / sun)
        )
    # Tall walls lean away from the point under the camera.
    under = scene.side * (0.5 + 0.5j + complex(*rng.normal(0, rng.choice([0.15, 0.4, 1.5]), 2)))
    spread = lean * free / (abs(under - scene.side * (0.5 + 0.5j)) + 0.6 * scene.side)
    soft = blurred(base, 1)
    facing = np.sum([cv2.Sobel(soft, -1, x, 1 - x) * rng.normal(0, 0.14) for x in (0, 1)], axis=0)
    facing = facing * rng.choice([0.3, 1, 1]) + by_piece(scene) * rng.choice([0, 0.02, 0.06])
    shade, fade, cap = 1.08 - 0.75 * rng.random() ** 1.5, rng.uniform(-0.1, 0.25), base
    for height in np.linspace(0, 1, min(12, 2 + int(lean * free))):
        cap, lit = (
            scene.moved(layer, -under * spread * height, 1 + spread * height) for layer in (base, facing)
        )
        scene.paint(sides * (shade * (1 + fade * (height - 1)) + lit[..., None]), cap)
        scene.wall = np.maximum(scene.wall, cap)
    # The edge of a thin board is narrower than a pixel, and shows only faintly.
    scene.paint(top, cap * (1 if base.max() > 0.95 else rng.uniform(0.3, 1)))
    return cap


def beaded(scene: Scene, width: float) -> Layer:
    """The cover of walls that are rows of stones, beads, bushes or dots."""
    walls, count = scene.layout.walls, scene.pitch / width / scene.rng.uniform(0.8, 2.5)
    centres = (
        walls[:, :: 1 + (count < 3)] if count < 6 else np.hstack([walls, (walls[:, 1:] + walls[:, :-1]) / 2])
    )
    return scene.discs(centres.ravel(), width / 2)


def joints(scene: Scene, radius: float) -> Layer:
    """The cover of a disc at each corner of a room: a post where walls meet, and its socket elsewhere."""
    return scene.discs(np.unique(scene.layout.rooms[:, 1].round(2)), radius)
