"""What a maze is made of. Each style paints a whole scene, and sets its labels."""

import numpy as np

from mazegraph.raster.grids import distance as to_nearest
from training.scenes.building import (
    beaded,
    hatching,
    joints,
    lay_chequer,
    lay_ground,
    lay_walls,
    ragged,
    raise_walls,
    random_offset,
    rule_paper,
    to_rules,
    varied,
    wall_width,
)
from training.scenes.signs import add_line, add_marks, add_number
from training.scenes.stage import Layer, Scene, blurred, within
from training.scenes.surfaces import (
    by_piece,
    clutter,
    colour,
    floor_and_wall,
    foliage,
    near,
    pictured,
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
    hollow = scene.pitch > 11 and scene.chance(0.16)
    width = (
        wall_width(scene, 0.2, 0.45)
        if hollow
        else wall_width(scene, 0.025, 0.5 if scene.chance(0.3) else 0.22)
    )
    distance = lay_walls(scene, width)
    lay_ground(scene, surface(scene, paper, 0.05), 0.35, framed=ink)
    # A hairline covers only part of each pixel that it crosses.
    strength = scene.between(0.22, 1) if width < 1.5 and scene.chance(0.5) else 1
    if scene.chance(0.22):
        rule_paper(scene, paper, ink, width * strength)
    if scene.chance(0.2):  # the other side showing through, a watermark, or smears
        behind = blurred(np.rot90(scene.wall).copy(), 0.7) if scene.chance(0.5) else clutter(scene)[..., 0]
        scene.paint(ink if scene.chance(0.6) else colour(scene), behind * rng.uniform(0.03, 0.22) * strength)
    if scene.layout.square and scene.chance(0.08):
        lay_chequer(scene)

    shown = scene.wall
    if hollow:
        core = within(distance, width - 2 * max(0.8, width * rng.uniform(0.08, 0.25)))
        shown = shown - core * (1 - hatching(scene, 3) * scene.chance(0.3))
    elif scene.pitch > 10 and scene.chance(0.1):
        shown = shown * hatching(scene, rng.uniform(3, max(3.5, 0.38 * scene.pitch)))
    elif scene.pitch > 12 and width < 0.3 * scene.pitch and scene.chance(0.06):
        shown = beaded(scene, max(1.8, width))
    elif not scene.layout.upright and scene.chance(0.5):  # by hand: strokes miss, and the pen runs dry
        miss = min(0.7, 0.03 * scene.pitch) * rng.random()
        shaky = np.vstack(
            [lines + rng.normal(0, miss, (*lines.shape, 2)) @ (1, 1j) for _ in range(rng.integers(1, 3))]
        )
        shown = scene.stroke(shaky, width * (1 + 0.2 * scene.noise(12)))
        scene.wall = np.maximum(scene.wall, shown)
        shown = shown * np.clip(rng.uniform(0.55, 1.1) + 0.2 * scene.noise(scene.between(1.5, 25)), 0.25, 1)
    elif scene.chance(0.12):  # Some strokes are lighter than others.
        shown = shown * np.clip(0.85 + 0.25 * by_piece(scene), 0.45, 1)
    if strength > 0.7 and scene.chance(0.33):
        add_line(scene, paper, ink, scene.pitch - width)
    scene.paint(varied(scene, ink, paper) if scene.chance(0.12) else ink, shown * strength)
    add_marks(scene, paper, ink, scene.pitch - width)


def inked(scene: Scene) -> None:
    """A bold drawing with a brush, whose strokes swell and thin, among other line art."""
    paper, ink = colour(scene, 0.8, 1.3), colour(scene, -0.3, 0.2)
    ink = ink if abs(paper - ink).max() > 0.4 else unlike(scene, paper, by=0.4)
    width = wall_width(scene, 0.1, 0.48)
    swelling = (1 + scene.noise(scene.pitch * scene.between(1, 4)) * scene.rng.uniform(0, 0.3)).clip(0.4, 1.4)
    widths = np.minimum(width * swelling, scene.pitch - 3).clip(0.8)
    scene.wall = scene.stroke(scene.layout.walls, widths)
    scene.inside = np.maximum(scene.rooms, scene.wall)
    lay_ground(scene, surface(scene, paper, 0.03), 0.1)
    if scene.chance(0.6):
        figures = within(abs(scene.noise(scene.pitch * scene.between(2, 6))) * 2 * scene.pitch, width)
        scene.paint(ink, figures * (scene.away > scene.pitch * scene.between(0.1, 1.5)))
    scene.paint(ink, scene.wall)
    add_marks(scene, paper, ink, scene.pitch - width)


def taped(scene: Scene) -> None:
    """Strips of tape on a floor. They overshoot their corners, shine, and are not all alike."""
    ground = wood(scene) if scene.chance(0.4) else colour(scene, 0.15, 1)
    tape, width = unlike(scene, ground, by=0.2), wall_width(scene, 0.04, 0.25)
    walls = scene.layout.walls
    middles = walls.mean(axis=1, keepdims=True)
    strips = middles + (walls - middles) * scene.rng.uniform(1, scene.between(1.02, 1.3), middles.shape)
    scene.wall = scene.stroke(strips, width, square=scene.layout.square)
    scene.inside = np.maximum(scene.rooms, scene.wall)
    lay_ground(scene, surface(scene, ground, 0.12), 0.5)
    if scene.chance(0.5):  # the joints of tiles or boards
        seams = to_rules(
            scene, scene.pitch * scene.between(0.3, 2.5), scene.rng.random(), both=scene.chance(0.6)
        )
        scene.paint(colour(scene), within(seams, scene.between(0.5, 1.2)) * scene.rng.uniform(0.1, 0.5))
    shine = (scene.noise(scene.between(3, 40)) - 0.5).clip(0, 1)[..., None] * scene.rng.uniform(0, 0.5)
    strip = tape * (1 + 0.06 * by_piece(scene)[..., None])
    scene.paint(strip + (1 - strip) * shine, scene.wall)
    add_marks(scene, ground, unlike(scene, ground, tape), scene.pitch - width)


def cartoon(scene: Scene) -> None:
    """A worksheet or a game in flat colours, with outlines, patterns and leaves."""
    (ground, paint), width = floor_and_wall(scene, 0.2), wall_width(scene, 0.08, 0.52)
    contrast, distance = float(abs(ground - paint).max()), lay_walls(scene, width)
    if scene.chance(0.2):
        scene.wall = ragged(scene, distance, width)
    shown = beaded(scene, width) if width > 2.5 and scene.chance(0.12) else scene.wall
    lay_ground(scene, surface(scene, ground, 0.2 * contrast), 0.6, framed=paint)
    if scene.chance(0.15):
        lay_chequer(scene)
    elif scene.chance(0.25):
        pattern = repeated(scene, max(3, scene.pitch / scene.rng.choice([1, 2, 4, 6]))) * scene.rooms
        scene.pixels += pattern[..., None] * contrast * scene.between(0.08, 0.7)
    if scene.chance(0.25):
        scene.darken(
            blurred(scene.moved(scene.wall, random_offset(scene, 0.08)), scene.between(0.3, 2))
            * scene.rng.uniform(0.2, 0.7)
        )
    elif scene.chance(0.1):  # a glow
        scene.paint(paint, blurred(scene.wall, scene.pitch * 0.1) * scene.rng.uniform(0.3, 0.7))
    if scene.chance(0.12):
        add_line(scene, ground, paint, scene.pitch - width)
    top = surface(scene, paint, 0.35 * contrast)
    if scene.chance(0.15):
        top = top + repeated(scene, max(3, width))[..., None] * contrast * scene.between(0.1, 0.6)
    top = varied(scene, top, ground) if scene.chance(0.2) else top
    if scene.chance(0.15):
        raise_walls(scene, paint, top, scene.pitch - width, scene.rng.uniform(0.1, 0.5), sun=0.1)
    else:
        scene.paint(top, shown)
    if width < 0.25 * scene.pitch and scene.chance(0.08):  # posts
        posts = joints(scene, max(1.2, width * scene.rng.uniform(0.5, 1))) * (blurred(scene.wall, 1) > 0.1)
        scene.paint(unlike(scene, ground), posts)
    if shown is scene.wall and width > 3.2 and scene.chance(0.5):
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
    rng, kind = scene.rng, scene.rng.choice(["arena", "toy", "bricks"], p=[0.7, 0.2, 0.1])
    ground = wood(scene) if scene.chance(0.85 if kind == "toy" else 0.55) else colour(scene, 0, 1)
    paint = unlike(scene, ground, by=0.15)
    width = wall_width(scene, 0.012, 0.22) if kind == "arena" else wall_width(scene, 0.1, 0.32)
    free = scene.pitch - width
    lay_walls(scene, width)
    floor = surface(scene, ground, 0.045)
    studs = (
        repeated(scene, max(3.5, width), studs=True)[..., None] * rng.uniform(0.05, 0.5) * (kind == "bricks")
    )
    lay_ground(scene, floor + studs, 0.85)
    if scene.chance(0.1):
        lay_chequer(scene)
    if scene.chance(0.3):  # seams, tape and pencilled guides
        seams = within(
            to_rules(scene, scene.pitch * rng.choice([0.5, 1, 1, 2, 3.3]), rng.choice([0, 0.5])), 0.5
        )
        scene.paint(colour(scene), seams * rng.uniform(0.05, 0.3) * scene.rooms)
    posts = kind == "arena" and scene.chance(0.25)
    if posts:
        scene.darken(joints(scene, max(0.6, 0.4 * min(width, 0.12 * free))) * rng.uniform(0.1, 0.7))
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
        top = varied(scene, top, ground)
    if scene.chance(0.3):
        top = top * (1 + by_piece(scene)[..., None] * rng.uniform(0.02, 0.12))
    if posts and scene.chance(0.5):
        top = top + (colour(scene) - top) * joints(scene, max(1.5, width))[..., None]
    sides = ground if twin or scene.chance(0.5) else paint if scene.chance(0.7) else colour(scene)
    raise_walls(
        scene,
        sides,
        top + studs * rng.uniform(0.2, 1),
        free,
        rng.uniform(0.03, 0.85 if kind == "arena" else 0.25),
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
    ground, paint = floor_and_wall(scene, 0.12)
    contrast, tile = max(0.25, float(abs(ground - paint).max())), scene.pitch / 2
    lay_walls(scene, tile, square=True)
    bold = 1 if scene.chance(0.2) else 0.3
    floor = ground + repeated(scene, tile, 0.5)[..., None] * contrast * scene.rng.uniform(-0.1, bold)
    top = paint + repeated(scene, tile, 0.5)[..., None] * contrast * scene.rng.uniform(0, 0.8)
    if scene.chance(0.35):  # pictures on the tiles, as in a game
        floor, top = floor + pictured(scene, tile) * contrast * bold, top + pictured(scene, tile) * contrast
    lay_ground(scene, floor, 0.8)
    if scene.chance(0.2):
        raise_walls(scene, top * 0.8, top, tile, scene.rng.uniform(0.1, 0.5), sun=0.1)
    else:
        scene.paint(top, scene.wall)
    add_marks(scene, ground, unlike(scene, ground, paint), tile)


def hedges(scene: Scene) -> None:
    """Hedges or stone walls from the air, with their shadows on grass or gravel."""
    width = wall_width(scene, 0.22, 0.72)
    scene.wall = ragged(scene, lay_walls(scene, width), width)
    leaves = near(scene, *scene.rng.choice([(0.3, 0.42, 0.17), (0.5, 0.56, 0.22), (0.5, 0.48, 0.44)]))
    ground = near(scene, 0.7, 0.62, 0.5) if scene.chance(0.65) else near(scene, 0.45, 0.55, 0.25)
    lay_ground(scene, surface(scene, ground, 0.09), 0.4)
    if scene.chance(0.35):  # Between tall hedges the paths lie in shadow.
        shaded = scene.rooms * (1 - np.clip(scene.noise(7) * 3 - scene.rng.uniform(2, 6), 0, 1))
        scene.paint(leaves * scene.rng.uniform(0.2, 0.6), shaded * scene.rng.uniform(0.8, 1))
    if scene.chance(0.6):
        scene.paint(
            foliage(scene, near(scene, 0.38, 0.48, 0.2)),
            np.clip(scene.away - width * scene.between(0.5, 3), 0, 1),
        )
    # Tall hedges hide most of a path, so only their tops count as wall.
    scene.wall = raise_walls(
        scene,
        leaves * scene.rng.uniform(0.6, 1),
        foliage(scene, leaves),
        scene.pitch - width,
        scene.rng.uniform(0.05, 0.7),
        sun=0.6,
    )
    # A hedge is rounded, and darker towards its foot.
    scene.darken(scene.wall * (1 - blurred(scene.wall, 0.25 * width + 0.3)) * scene.rng.uniform(0, 1.1))
    scene.inside = np.maximum(scene.rooms, scene.wall)
    _annotate(scene, ground, leaves, scene.pitch - width)


def paths(scene: Scene) -> None:
    """Ways cut through corn, or drawn as roads, tubes or runways. All that is not a way is wall."""
    rng, corn = scene.rng, scene.chance(0.6)
    ways = scene.layout.ways if len(scene.layout.ways) else scene.layout.walls
    width = max(1.3, scene.pitch * scene.between(0.07 if corn else 0.12, 0.6))
    distance = scene.distance_to(ways, square=scene.layout.square and scene.chance(0.4))
    if scene.chance(0.5):  # clearings, and parts left uncut
        blobs = scene.noise(scene.between(2, 7) * scene.pitch)
        uncut = (blobs < -rng.uniform(0.3, 1.4)) & (scene.rooms > 0.5)
        distance = np.minimum(
            distance, np.maximum(0, 2.1 - blobs) * scene.pitch + scene.away
        ) + uncut * np.float32(99)
        if corn:  # A path runs round what is left.
            distance = np.minimum(distance, np.maximum(to_nearest(uncut), to_nearest(~uncut)) - 0.8)
    way = ragged(scene, distance, width) if corn else within(distance, width)
    field = near(scene, 0.25, 0.42, 0.22) if scene.chance(0.8) else near(scene, 0.45, 0.4, 0.22)
    ground = near(scene, 0.68, 0.6, 0.5) if scene.chance(0.8) else field * rng.uniform(0.3, 0.65)
    if corn:
        if abs(ground - field).max() < (0.1 if width > 4 else 0.22):
            ground = field + np.array([0.3, 0.2, 0.2], np.float32)
        scene.pixels = foliage(scene, field)
        if scene.chance(0.3):
            scene.paint(clutter(scene), np.clip(scene.away - scene.pitch * scene.between(0.5, 3), 0, 1))
    else:
        ground = colour(scene, 0.3, 1.2)
        field = unlike(scene, ground, by=0.3)
        scene.pixels = clutter(scene) * 0.4 + field * 0.6 if scene.chance(0.3) else surface(scene, field, 0.1)
        if scene.chance(0.5):
            scene.paint(unlike(scene, ground, by=0.3), within(distance, width + rng.uniform(1.6, 4)))
    # Leaves hang over a narrow path, and hide it in places.
    hidden = (scene.noise(scene.between(1.5, 12)) * 0.2 + rng.uniform(0, 0.45)).clip(0, 0.7) * corn
    patterned = (
        repeated(scene, max(3, width / 2))[..., None] * rng.uniform(0, 0.7) * scene.chance(0.15 * (not corn))
    )
    scene.paint(surface(scene, ground, 0.05) + patterned, way * (1 - hidden * scene.chance(0.6)))
    # One lost pixel would cut a thin path, so it is labelled wider than it looks.
    scene.wall = 1 - np.maximum(way, within(distance, min(3.6, scene.pitch / 2)))
    if corn:
        scene.darken(
            way * blurred(scene.moved(1 - way, random_offset(scene, 0.1)), 0.6) * rng.uniform(0, 0.7)
        )
        _annotate(scene, ground, field, width)
    else:
        add_marks(scene, ground, field, width)
    scene.inside = np.maximum(scene.rooms, 1 - scene.wall)
    scene.wall *= scene.inside


def _annotate(scene: Scene, ground: Layer, walls: Layer, free: float) -> None:
    """Now and then, somebody has drawn on an aerial view."""
    if scene.chance(0.15):
        add_marks(scene, ground, unlike(scene, ground, walls), free)
    if scene.chance(0.05):
        add_line(scene, ground, walls, free)


def no_maze(scene: Scene) -> None:
    scene.pixels = clutter(scene)
    if scene.chance(0.5):
        pattern = repeated(scene, scene.between(5, 40))[..., None] * 0.2 * scene.chance(0.5)
        scene.pixels = surface(scene, colour(scene), 0.1) + pattern


PHOTOGRAPHED = (built, taped, hedges, paths)
