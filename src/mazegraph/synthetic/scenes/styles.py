"""What a maze is made of. Each style paints a whole scene, and sets its labels."""

import cv2
import numpy as np

from mazegraph.synthetic.scenes.signs import add_line, add_marks, add_number
from mazegraph.synthetic.scenes.stage import Layer, Scene, blurred, within
from mazegraph.synthetic.scenes.surfaces import (
    clutter,
    colour,
    foliage,
    grid_places,
    near,
    repeated,
    surface,
    unlike,
    wood,
)


def printed(scene: Scene) -> None:
    """Ink on paper or a screen, or chalk on a board; by machine or by hand."""
    rng, lines = scene.rng, scene.layout.walls
    paper, ink = (
        np.clip(rng.uniform(0.7, 1.15) + rng.normal(0, 0.025, 3), 0, 1, dtype="f"),
        colour(scene, -0.2, 0.4),
    )
    if scene.chance(0.15):
        paper, ink = colour(scene, -0.1, 0.4), colour(scene, 0.75, 1.2)
    if abs(paper - ink).max() < 0.3:
        ink = unlike(scene, paper, by=0.3)
    hollow = scene.pitch > 11 and scene.chance(0.13)
    width = _width(scene, 0.2, 0.45) if hollow else _width(scene, 0.035, 0.5 if scene.chance(0.3) else 0.22)
    distance = _walls(scene, width)
    _ground(scene, surface(scene, paper, 0.05), 0.35, framed=ink)
    if scene.chance(0.17):
        _rule(scene, paper, ink, width)
    if scene.chance(0.2):  # the other side showing through, a watermark, or smears
        behind = blurred(np.rot90(scene.wall).copy(), 0.7) if scene.chance(0.5) else clutter(scene)[..., 0]
        scene.paint(ink if scene.chance(0.6) else colour(scene), behind * rng.uniform(0.03, 0.22))
    if scene.layout.square and scene.chance(0.08):
        _chequer(scene)

    shown = scene.wall
    if hollow:
        core = within(distance, width - 2 * max(0.8, width * rng.uniform(0.08, 0.25)))
        shown = shown - core * (1 - _hatching(scene, 3) * scene.chance(0.3))
    elif scene.pitch > 10 and scene.chance(0.1):
        shown = shown * _hatching(scene, rng.uniform(3, max(3.5, 0.38 * scene.pitch)))
    elif not scene.layout.upright and scene.chance(0.5):  # by hand: strokes miss, and the pen runs dry
        miss = min(0.7, 0.03 * scene.pitch) * rng.random()
        shaky = np.vstack(
            [lines + rng.normal(0, miss, (*lines.shape, 2)) @ (1, 1j) for _ in range(rng.integers(1, 3))]
        )
        shown = scene.stroke(shaky, width * (1 + 0.2 * scene.noise(12)))
        scene.wall = np.maximum(scene.wall, shown)
        shown = shown * np.clip(rng.uniform(0.55, 1.1) + 0.2 * scene.noise(scene.between(1.5, 25)), 0.25, 1)
    if scene.chance(0.33):
        add_line(scene, paper, ink, scene.pitch - width)
    scene.paint(_varied(scene, ink, paper) if scene.chance(0.12) else ink, shown)
    add_marks(scene, paper, ink, scene.pitch - width)


def cartoon(scene: Scene) -> None:
    """A worksheet or a game in flat colours, with outlines, patterns and leaves."""
    ground = colour(scene, -0.1, 1.1)
    paint, width = unlike(scene, ground), _width(scene, 0.08, 0.52)
    contrast, distance = float(abs(ground - paint).max()), _walls(scene, width)
    if scene.chance(0.2):
        scene.wall = _ragged(scene, distance, width)
    _ground(scene, surface(scene, ground, 0.2 * contrast), 0.6, framed=paint)
    if scene.chance(0.15):
        _chequer(scene)
    elif scene.chance(0.25):
        pattern = repeated(scene, max(3, scene.pitch / scene.rng.choice([1, 2, 4, 6]))) * scene.rooms
        scene.pixels += pattern[..., None] * contrast * scene.between(0.08, 0.7)
    if scene.chance(0.25):
        scene.darken(
            blurred(scene.moved(scene.wall, _offset(scene, 0.08)), scene.between(0.3, 2))
            * scene.rng.uniform(0.2, 0.7)
        )
    if scene.chance(0.12):
        add_line(scene, ground, paint, scene.pitch - width)
    top = surface(scene, paint, 0.35 * contrast)
    if scene.chance(0.15):
        top = top + repeated(scene, max(3, width))[..., None] * contrast * scene.between(0.1, 0.6)
    scene.paint(_varied(scene, top, ground) if scene.chance(0.2) else top, scene.wall)
    if width > 3.2 and scene.chance(0.45):
        core = within(distance, width - 2 * scene.rng.uniform(0.8, 0.25 * width + 0.1))
        if scene.chance(0.3):
            scene.paint(ground, core)
        else:
            scene.paint(
                colour(scene, -0.1, 0.3) if scene.chance(0.5) else colour(scene), (scene.wall - core).clip(0)
            )
    add_marks(scene, ground, paint, scene.pitch - width)


def built(scene: Scene) -> None:
    """Walls that stand on a floor, often of the floor's own stuff: arenas, toys and simulators."""
    rng, kind = scene.rng, scene.rng.choice(["arena", "toy", "bricks"], p=[0.73, 0.18, 0.09])
    ground = wood(scene) if scene.chance(0.85 if kind == "toy" else 0.55) else colour(scene, 0, 1)
    paint = unlike(scene, ground, by=0.15)
    width = _width(scene, 0.02, 0.22) if kind == "arena" else _width(scene, 0.1, 0.32)
    free = scene.pitch - width
    _walls(scene, width)
    floor = surface(scene, ground, 0.045)
    studs = (
        repeated(scene, max(3.5, width), studs=True)[..., None] * rng.uniform(0.05, 0.5) * (kind == "bricks")
    )
    _ground(scene, floor + studs, 0.85)
    if scene.chance(0.1):
        _chequer(scene)
    if scene.chance(0.3):  # seams, tape and pencilled guides
        seams = within(
            _to_rules(scene, scene.pitch * rng.choice([0.5, 1, 1, 2, 3.3]), rng.choice([0, 0.5])), 0.5
        )
        scene.paint(colour(scene), seams * rng.uniform(0.05, 0.3) * scene.rooms)
    for _ in range(rng.choice([0, 1, 3], p=[0.86, 0.1, 0.04]) if kind != "toy" else scene.chance(0.75)):
        add_line(scene, ground, paint, free, printed=kind == "toy")
    holes = _holes(scene, ground, free) if kind == "toy" else scene.blank()

    twin = scene.chance(0.1 if kind == "bricks" else 0.6)
    top = surface(scene, paint, 0.06)
    if twin:
        top = (
            floor * rng.uniform(1, 1.25) + rng.uniform(0.03, 0.2)
            if scene.chance(0.7)
            else floor * rng.uniform(0.2, 0.9)
        )
    elif scene.chance(0.25):
        top = _varied(scene, top, ground)
    sides = ground if twin or scene.chance(0.5) else paint if scene.chance(0.7) else colour(scene)
    _raise(
        scene,
        sides,
        top + studs * rng.uniform(0.2, 1),
        free,
        rng.uniform(0.03, 0.75 if kind == "arena" else 0.25),
    )
    scene.wall = np.maximum(scene.wall, holes)
    scene.inside = np.maximum(scene.rooms, scene.wall)
    if scene.chance(0.6):
        add_marks(scene, ground, unlike(scene, ground), 0.7 * free)


def _holes(scene: Scene, ground: Layer, free: float) -> Layer:
    """The numbered holes of a marble game, which block the way as walls do."""
    rng, centres = scene.rng, np.unique(scene.layout.rooms[:, 0])
    centres = centres[rng.random(len(centres)) < rng.uniform(0.15, 0.6)]
    aside = 0.3 * free * np.exp(7j * rng.random(len(centres)))
    holes = scene.discs(centres + aside, free * rng.uniform(0.2, 0.36)) * (
        1 - blurred(scene.line, 1) * 4
    ).clip(0)
    for centre in (centres - aside)[:8]:
        add_number(scene, centre, ground * 0.2, max(4, 0.22 * free))
    scene.paint(ground * rng.uniform(0, 0.3), holes)
    return np.asarray(holes)


def tiled(scene: Scene) -> None:
    """Walls and floor of square sprites, equally wide."""
    ground = colour(scene, 0, 1.1)
    paint = unlike(scene, ground, by=0.12)
    contrast, tile = max(0.25, float(abs(ground - paint).max())), scene.pitch / 2
    _walls(scene, tile, square=True)
    floor = ground + repeated(scene, tile, 0.5)[..., None] * contrast * scene.rng.uniform(-0.1, 0.3)
    top = paint + repeated(scene, tile, 0.5)[..., None] * contrast * scene.rng.uniform(0, 0.8)
    _ground(scene, floor, 0.8)
    scene.paint(top, scene.wall)
    add_marks(scene, ground, unlike(scene, ground, paint), tile)


def hedges(scene: Scene) -> None:
    """Hedges or stone walls from the air, with their shadows on grass or gravel."""
    width = _width(scene, 0.22, 0.66)
    scene.wall = _ragged(scene, _walls(scene, width), width)
    leaves = near(scene, *scene.rng.choice([(0.3, 0.42, 0.17), (0.5, 0.56, 0.22), (0.5, 0.48, 0.44)]))
    ground = near(scene, 0.7, 0.62, 0.5) if scene.chance(0.65) else near(scene, 0.45, 0.55, 0.25)
    _ground(scene, surface(scene, ground, 0.09), 0.4)
    if scene.chance(0.3):  # Between tall hedges the paths lie in shadow.
        scene.darken(scene.rooms * (1 - np.clip(scene.noise(9) * 3 - 3, 0, 1)) * scene.rng.uniform(0.6, 0.85))
    if scene.chance(0.6):
        scene.paint(
            foliage(scene, near(scene, 0.38, 0.48, 0.2)),
            np.clip(scene.away - width * scene.between(0.5, 3), 0, 1),
        )
    _raise(
        scene,
        leaves * 0.7,
        foliage(scene, leaves),
        scene.pitch - width,
        scene.rng.uniform(0.05, 0.7),
        sun=0.6,
    )
    scene.inside = np.maximum(scene.rooms, scene.wall)


def paths(scene: Scene) -> None:
    """Ways cut through corn, or drawn as roads, tubes or runways. All that is not a way is wall."""
    rng, corn = scene.rng, scene.chance(0.6)
    ways = scene.layout.ways if len(scene.layout.ways) else scene.layout.walls
    width = max(1.8, scene.pitch * scene.between(0.12, 0.6))
    distance = scene.distance_to(ways, square=scene.layout.square and scene.chance(0.4))
    if scene.chance(0.5):  # clearings, and parts left uncut
        blobs = scene.noise(2.5 * scene.pitch)
        distance = np.minimum(distance, np.maximum(0, 2.1 - blobs) * scene.pitch) + (
            blobs < -1.3
        ) * np.float32(99)
    way = _ragged(scene, distance, width) if corn else within(distance, width)
    field = near(scene, 0.25, 0.42, 0.22) if scene.chance(0.8) else near(scene, 0.45, 0.4, 0.22)
    ground = near(scene, 0.68, 0.6, 0.5) if scene.chance(0.8) else field * rng.uniform(0.3, 0.65)
    if corn:
        ground = ground if abs(ground - field).max() > 0.1 else field + 0.2
        scene.pixels = foliage(scene, field)
        if scene.chance(0.4):
            scene.paint(clutter(scene), np.clip(scene.away - scene.pitch * scene.between(0.5, 3), 0, 1))
    else:
        ground = colour(scene, 0.3, 1.2)
        field = unlike(scene, ground, by=0.3)
        scene.pixels = clutter(scene) * 0.4 + field * 0.6 if scene.chance(0.3) else surface(scene, field, 0.1)
        if scene.chance(0.5):
            scene.paint(unlike(scene, ground, by=0.3), within(distance, width + rng.uniform(1.6, 4)))
    scene.paint(surface(scene, ground, 0.05), way)
    scene.wall = 1 - way
    if corn:
        scene.darken(way * blurred(scene.moved(scene.wall, _offset(scene, 0.1)), 0.6) * rng.uniform(0, 0.7))
    else:
        add_marks(scene, ground, field, width)
    scene.inside = np.maximum(scene.rooms, way)
    scene.wall *= scene.inside


def no_maze(scene: Scene) -> None:
    scene.pixels = clutter(scene)
    if scene.chance(0.5):
        pattern = repeated(scene, scene.between(5, 40))[..., None] * 0.2 * scene.chance(0.5)
        scene.pixels = surface(scene, colour(scene), 0.1) + pattern


PHOTOGRAPHED = (built, hedges, paths)


def _width(scene: Scene, least: float, most: float) -> float:
    """Of a wall, between two shares of the pitch."""
    return max(0.75, min(scene.pitch * scene.between(least, most), scene.pitch - 2.8))


def _offset(scene: Scene, pitches: float) -> complex:
    return complex(*scene.rng.normal(0, pitches * scene.pitch, 2))


def _walls(scene: Scene, width: float, *, square: bool = False) -> Layer:
    """Label the walls, and return the distance to their middles."""
    square = scene.layout.square and (square or scene.chance(0.75))
    distance = scene.distance_to(scene.layout.walls, square=square)
    if scene.chance(0.15):  # a heavier outer wall
        distance = np.minimum(
            distance, np.where(scene.away > 0, distance / scene.rng.uniform(1.5, 4), distance)
        )
    scene.wall = within(distance, width)
    scene.inside = np.maximum(scene.rooms, scene.wall)
    return distance


def _ragged(scene: Scene, distance: Layer, width: float) -> Layer:
    return within(
        blurred(distance, 0.7),
        width * (1 + scene.noise(scene.between(1.5, 5)) * scene.rng.uniform(0.05, 0.22)),
    )


def _ground(scene: Scene, floor: Layer, beyond: float, framed: Layer | None = None) -> None:
    """Lay the floor and, with the chance `beyond`, something else past a margin. A frame may part them."""
    scene.pixels = np.array(floor, np.float32)
    margin = scene.pitch * scene.between(0.25, 2.5)
    if framed is not None and scene.chance(0.3):
        art = clutter(scene)
        art = abs(art - np.median(art[::8, ::8], axis=(0, 1))).max(axis=2) * 5
        scene.paint(
            framed if scene.chance(0.6) else clutter(scene), (art - 0.4).clip(0, 1) * (scene.away > margin)
        )
    if framed is not None and scene.chance(0.1):
        scene.paint(framed, within(abs(scene.away - margin - 2), scene.between(0.8, 4)))
    if scene.chance(beyond):
        margin *= scene.chance(0.45 if framed is None else 0.7)
        other = clutter(scene) if scene.chance(0.55) else surface(scene, colour(scene), 0.15)
        scene.paint(other, np.clip(scene.away - margin, 0, 1))


def _to_rules(scene: Scene, period: float, shift: float, *, both: bool = True) -> Layer:
    """The distance to the nearest line of a grid."""
    at = grid_places(scene, period) + shift * (1 + 1j)
    across, down = (abs((axis + 0.5) % 1 - 0.5) * period for axis in (at.real, at.imag))
    return np.asarray(np.minimum(across, down) if both else down, np.float32)


def _rule(scene: Scene, paper: Layer, ink: Layer, width: float) -> None:
    """Ruled or squared paper, always paler or thinner than the walls."""
    period = max(4, scene.pitch * scene.rng.choice([0.5, 1, scene.between(0.3, 1.5)]))
    rules = _to_rules(scene, period, scene.rng.choice([0, scene.rng.random()]), both=scene.chance(0.65))
    tint = near(scene, 0.4, 0.55, 0.8) if scene.chance(0.5) else ink
    most = 0.25 * min(2.5, width) * abs(paper - ink).max() / max(0.1, abs(paper - tint).max())
    scene.paint(tint, within(rules, 0.7) * np.float32(min(1, most * scene.rng.uniform(0.3, 1))))


def _chequer(scene: Scene) -> None:
    at = grid_places(scene, scene.pitch / scene.rng.choice([1, 1, 2, 3]))
    odd = ((np.floor(at.real) + np.floor(at.imag)) % 2).astype(np.float32)
    scene.paint(colour(scene), blurred(odd, 0.4) * scene.rooms * scene.rng.uniform(0.1, 0.5))


def _hatching(scene: Scene, period: float) -> Layer:
    """Slanting stripes, which cut a thin wall into dashes."""
    phase = (scene.places.real + scene.places.imag * int(scene.rng.choice([-1, 1]))) * (2 * np.pi / period)
    return np.asarray(
        np.clip(0.5 + (np.sin(phase) + scene.rng.uniform(-0.1, 0.7)) * period / 5, 0, 1), np.float32
    )


def _varied(scene: Scene, paint: Layer, ground: Layer) -> Layer:
    """`paint` in some places, and another colour in the rest."""
    share = np.clip(0.5 + scene.noise(scene.between(8, 60)) * scene.between(0.5, 8), 0, 1)[..., None]
    return np.asarray(paint + (unlike(scene, ground, by=0.25) - paint) * share)


def _raise(scene: Scene, sides: Layer, top: Layer, free: float, lean: float, sun: float = 0.22) -> None:
    """Stand the walls up: shadows, sides and tops. They hide up to the share `lean` of a corridor."""
    rng, base = scene.rng, scene.wall
    scene.darken(blurred(base, 0.5 + free * rng.uniform(0.03, 0.2)) * rng.uniform(0, 0.7))
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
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
    shade, fade, cap = rng.uniform(0.4, 1.08), rng.uniform(-0.1, 0.25), base
    for height in np.linspace(0, 1, min(12, 2 + int(lean * free))):
        cap, lit = (
            scene.moved(layer, -under * spread * height, 1 + spread * height) for layer in (base, facing)
        )
        scene.paint(sides * (shade * (1 + fade * (height - 1)) + lit[..., None]), cap)
        scene.wall = np.maximum(scene.wall, cap)
    scene.paint(top, cap * (1 if base.max() > 0.95 else rng.uniform(0.5, 1)))
