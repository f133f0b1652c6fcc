"""Each safeguard against a false route, in a case that nothing else would catch."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

import mazegraph
from mazegraph import Edits, NoMazeError, wayfinding
from mazegraph.checks.model import Check
from mazegraph.ends import Candidate, choose_ends
from mazegraph.floor import Floor, guessing, likeness
from mazegraph.floor.ink.attempts import Attempts
from mazegraph.floor.learned import choice
from mazegraph.floor.learned.choice import Choice
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.reader import Reader
from mazegraph.raster.rays import sample
from mazegraph.synthetic import generate
from mazegraph.synthetic.attempts import attempted

OPEN, SEALED = (generate(size=8, seed=3, corridor=22, wall=4, sealed=sealed) for sealed in (False, True))
ENDS = {"start": OPEN.start, "end": OPEN.end}
SEAL = np.argwhere(OPEN.floor & ~SEALED.floor).mean(axis=0)[::-1]
"""x, y of the one wall by which the two differ."""


def reasons(solution):
    return " ".join(doubt.why for doubt in solution.doubts)


def grainy(puzzle):
    """Unlike flat tones, this is never taken for a mask."""
    grain = np.random.default_rng(0).integers(0, 40, puzzle.pixels.shape)
    return (puzzle.pixels * 0.8 + grain).astype(np.uint8)


def show_the_network(monkeypatch, other):
    """Whatever picture ink reads, the network looks at `other`."""
    look = Sight.of.__func__
    monkeypatch.setattr(Sight, "of", classmethod(lambda cls, _, *rest, **how: look(cls, other, *rest, **how)))


def offer_readings(monkeypatch, *merits_and_pictures):
    """Ink has these readings and no plain one, and the network has none."""
    readings = [
        replace(next(Attempts(guessing.Hinted(pixels, (0, 0), None)).usual()), merit=merit)
        for merit, pixels in merits_and_pictures
    ]
    monkeypatch.setattr(Attempts, "usual", lambda _: iter(()))
    monkeypatch.setattr(Attempts, "every", readings)
    monkeypatch.setattr(Choice, "sight", None)
    return readings


@pytest.mark.parametrize("check", ["check_by_filling", "check_by_fronts"])
def test_a_cross_check_that_disagrees_is_a_doubt(check, monkeypatch):
    monkeypatch.setattr(wayfinding, check, lambda *_: Check(agrees=False))
    assert "cross-check" in reasons(mazegraph.solve(OPEN.floor, **ENDS))


def test_a_route_round_the_outside_is_a_doubt(monkeypatch):
    read = mazegraph.Maze(SEALED.pixels).floor
    margin = cv2.dilate((~read.outside).view(np.uint8), np.ones((2 * int(read.corridor),) * 2)).view(bool)
    leaky = replace(read, mask=read.ground & margin, outside=None, rivals=())
    monkeypatch.setattr(Reader, "floor", lambda *_: leaky)
    assert "round the outside" in reasons(mazegraph.solve(SEALED.pixels, **ENDS))


def test_a_wall_in_a_reading_that_is_nearly_as_good_is_a_doubt(monkeypatch):
    offer_readings(monkeypatch, (0.7, OPEN.pixels), (0.65, SEALED.pixels))
    (doubt,) = mazegraph.solve(OPEN.pixels, **ENDS).doubts
    assert "another reading" in doubt.why and math.dist(doubt.at, SEAL) < 12


def test_an_opposite_reading_that_is_nearly_as_good_is_a_doubt(monkeypatch):
    readings = offer_readings(monkeypatch, (0.7, OPEN.pixels), (0.69, OPEN.pixels))
    floor = readings[1].floor
    readings[1] = replace(readings[1], floor=replace(floor, mask=~floor.ground, outside=None))
    assert "hard to tell" in reasons(mazegraph.solve(OPEN.pixels, start="top", end="bottom"))


def test_a_reading_in_ink_that_is_not_trusted_is_a_doubt(monkeypatch):
    readings = offer_readings(monkeypatch, (0.55, OPEN.pixels))
    readings[0] = replace(readings[0], trusted=False)
    assert "hard to tell" in reasons(mazegraph.solve(OPEN.pixels, **ENDS))


def test_a_flawed_reading_with_both_ends_on_its_walls_is_a_doubt(monkeypatch):
    readings = offer_readings(monkeypatch, (0.7, OPEN.pixels))
    readings[0] = replace(readings[0], flawless=False)
    walls = np.argwhere(OPEN.pixels[..., 0] == 0)[:, ::-1]
    start, end = (tuple(walls[len(walls) * share // 5]) for share in (1, 4))
    assert "hard to tell" in reasons(mazegraph.solve(grainy(OPEN), start=start, end=end))


def test_a_reading_that_the_network_is_unsure_of_is_a_doubt(monkeypatch):
    monkeypatch.setattr(Attempts, "usual", lambda _: iter(()))
    monkeypatch.setattr(Attempts, "every", [])
    assert mazegraph.solve(grainy(OPEN), **ENDS).status == "solved"
    monkeypatch.setattr(choice, "SURE", (2, 2))
    monkeypatch.setattr(choice, "SURE_OF_TONE", (2, 2))
    assert "hard to tell" in reasons(mazegraph.solve(grainy(OPEN), **ENDS))


def test_a_reading_by_tone_is_checked_against_the_networks_own_walls(monkeypatch):
    monkeypatch.setattr(Attempts, "usual", lambda _: iter(()))
    blind = Choice(guessing.Hinted(OPEN.pixels, (0, 0), None)).sight
    monkeypatch.setattr(Sight, "toned", lambda _, walls: replace(blind, walls=walls))
    (doubt,) = mazegraph.solve(SEALED.pixels, **ENDS, walls="dark").doubts
    assert math.dist(doubt.at, SEAL) < 12


def test_a_wall_that_only_one_of_the_networks_views_saw_is_a_doubt(monkeypatch):
    sight = learned_sight(monkeypatch)
    row, column = sight.placement.cell(SEAL)
    reach = round(0.45 * sight.pitch)
    sight.most[row - reach : row + reach + 1, column - reach : column + reach + 1] += 0.25
    (doubt,) = mazegraph.solve(OPEN.pixels, **ENDS).doubts
    assert math.dist(doubt.at, SEAL) < 12


def test_a_blot_that_is_taken_for_an_end_is_a_doubt():
    pixels = OPEN.pixels.copy()
    x, y = np.rint(OPEN.end).astype(int)
    pixels[y - 1 : y + 3, x - 12 : x + 12] = 0
    blot = np.rint(OPEN.route[-3]).astype(int)
    solution = mazegraph.solve(cv2.circle(pixels, blot, 5, (0, 0, 0), -1))
    assert math.dist(solution.end, blot) < 3 and "spot of ink" in reasons(solution)


def test_a_floor_too_small_for_a_maze_is_not_believed(monkeypatch):
    monkeypatch.setattr(likeness, "SMALLEST", 1000)
    with pytest.raises(NoMazeError):
        mazegraph.solve(SEALED.pixels)


def test_a_thin_wall_too_faint_for_ink_is_kept_if_the_network_sees_it():
    hinted = guessing.Hinted(SEALED.pixels, (0, 0), None)
    reading = next(Attempts(hinted).usual())
    row, column = seal = reading.floor.placement.cell(SEAL)
    near = reading.closeup.ink[row - 7 : row + 8, column - 7 : column + 8]
    np.minimum(near, 90, out=near)
    assert not reading.with_sight(Choice(hinted).sight).floor.mask[seal]


def test_a_wall_that_only_the_network_sees_is_a_doubt(monkeypatch):
    show_the_network(monkeypatch, SEALED.pixels)
    (doubt,) = mazegraph.solve(OPEN.pixels, **ENDS).doubts
    assert math.dist(doubt.at, SEAL) < 12


def test_a_wall_that_only_ink_sees_is_a_doubt_if_it_bars_a_shorter_way(monkeypatch):
    puzzle = generate(size=8, seed=4, corridor=22, wall=4)
    rooms = puzzle.route[1:-1:2]
    apart = np.linalg.norm(rooms[:, None] - rooms, axis=2)
    i, j = max(np.argwhere(np.isclose(apart, OPEN.pitch)).tolist(), key=lambda pair: pair[1] - pair[0])
    first, last = np.sort(np.rint(rooms[[i, j]]).astype(int), axis=0)
    show_the_network(monkeypatch, cv2.rectangle(puzzle.pixels.copy(), first - 10, last + 10, (255,) * 3, -1))
    assert "shorter route" in reasons(mazegraph.solve(puzzle.pixels))


def test_a_wall_is_not_erased_with_a_mark_that_the_network_sees_in_its_place(monkeypatch):
    dotted = cv2.circle(OPEN.pixels.copy(), np.rint(SEAL).astype(int), 10, (200, 30, 30), -1)
    show_the_network(monkeypatch, dotted)
    assert mazegraph.solve(SEALED.pixels, **ENDS).status == "no-route"


@pytest.mark.parametrize("colour", [(200, 30, 30), (40, 60, 190)])
def test_a_wall_is_not_lifted_with_a_drawn_line(colour):
    line = attempted(OPEN, "right", pen="crayon").pixels
    line[OPEN.floor & ~SEALED.floor] = colour
    assert mazegraph.solve(line, **ENDS).status != "solved"


@pytest.mark.parametrize("seed", [0, 9, 14])
def test_a_small_maze_of_thin_walls_is_not_taken_for_tiles(seed):
    for size in 5, 6, 7:
        puzzle = generate(size=size, seed=seed, corridor=22, wall=5, ends="markers", margin=5)
        assert puzzle.fault(mazegraph.solve(puzzle.pixels).route.points) is None


def test_thin_walls_count_even_on_a_floor_of_tiles(monkeypatch):
    open_ground = Floor(np.ones(SEALED.floor.shape, bool), 22)
    monkeypatch.setattr(Reader, "_tiled", lambda *_: open_ground)
    assert mazegraph.solve(grainy(SEALED), **ENDS).status == "no-route"


def test_an_end_on_a_marker_outside_is_not_moved_through_the_outer_wall():
    x, y = np.rint(np.add(OPEN.start, (4 * OPEN.pitch, -14))).astype(int).tolist()
    pixels = cv2.circle(OPEN.pixels.copy(), (x, y), 13, (0, 170, 0), -1)
    pixels[OPEN.pixels[..., 0] == 0] = 0
    solution = mazegraph.solve(pixels, start=(x, y), end=OPEN.end)
    assert not (
        OPEN.pixels[tuple(np.linspace(*solution.route.points[:2], 60).round().astype(int).T[::-1])] == 0
    ).any()
    assert solution.route.length > 0.9 * OPEN.length


def test_the_wall_of_a_doubt_shuts_the_whole_door():
    pixels = OPEN.pixels.copy()
    pixels[OPEN.floor & ~SEALED.floor] = 208
    maze = mazegraph.Maze(pixels)
    for method in "graph", "fronts":  # The second passes close by one post.
        (doubt,) = maze.solve(**ENDS, method=method).doubts
        assert math.dist(doubt.across[:2], doubt.across[2:]) >= 20
        assert maze.solve(**ENDS, edits=Edits(walls=[doubt.across])).status == "no-route"


def test_a_face_is_no_maze():
    face = np.full((400, 400, 3), 255, np.uint8)
    cv2.circle(face, (200, 200), 150, (0, 0, 0), 5)
    cv2.ellipse(face, (200, 210), (90, 80), 0, 20, 160, (0, 0, 0), 5)
    for x, colour in (145, (0, 170, 0)), (255, (220, 0, 0)):
        cv2.circle(face, (x, 150), 18, colour, -1)
    with pytest.raises(NoMazeError):
        mazegraph.solve(face)


def learned_sight(monkeypatch):
    monkeypatch.setattr(Attempts, "usual", lambda _: iter(()))
    sight = Choice(guessing.Hinted(OPEN.pixels, (0, 0), None)).sight
    monkeypatch.setattr(Choice, "sight", sight)
    return sight


def test_a_route_over_ground_that_is_hardly_part_of_the_maze_is_a_doubt(monkeypatch):
    read = mazegraph.Maze(OPEN.pixels).floor
    learned_sight(monkeypatch)
    heart = mazegraph.Maze(OPEN.pixels).floor.heart
    for mask, doubted in (heart.mask, False), (~heart.mask, True):
        floor = replace(read, heart=replace(heart, mask=mask))
        monkeypatch.setattr(Reader, "floor", lambda *_, floor=floor: floor)
        assert ("round the outside" in reasons(mazegraph.solve(OPEN.pixels, **ENDS))) == doubted


def test_a_faint_wall_just_beside_an_end_is_a_doubt(monkeypatch):
    floor = mazegraph.Maze(OPEN.pixels).floor
    start = SEAL + 0.6 * (OPEN.route[np.hypot(*(OPEN.route - SEAL).T).argsort()[:4]] - SEAL)
    start = max(start, key=lambda at: math.dist(at, SEAL))
    seal = sample(OPEN.floor & ~SEALED.floor, floor.placement.points(np.argwhere(floor.ink >= 0))[:, ::-1])
    faint = replace(floor, ink=np.where(seal.reshape(floor.ink.shape), np.uint8(110), floor.ink))
    monkeypatch.setattr(Reader, "floor", lambda *_: replace(faint, reader="learned"))
    found = {reasons(mazegraph.solve(OPEN.pixels, start=tuple(start), end=end)) for end in ENDS.values()}
    assert found == {"", "a faint wall may cross the route here"}


def test_specks_that_look_a_little_like_letters_do_not_outrank_two_openings():
    openings = [Candidate((9, 0), "opening"), Candidate((90, 99), "opening")]
    specks = [Candidate((30, 30), "dot", role=-0.7), Candidate((60, 60), "dot", role=0.7)]
    floor = Floor(np.ones((100, 100), bool), 8)
    assert choose_ends(floor, openings + specks, None, None, None) == ((9, 0), (90, 99))


def test_a_drawing_that_is_taken_for_a_mask_is_still_tested_against_the_networks_walls(monkeypatch):
    """Its dashes let a route through, and no reader is sure enough of it to be believed."""
    puzzle = generate(size=7, seed=2, corridor=32, wall=3, sealed=True)
    dashed = puzzle.pixels.copy()
    dashed[np.indices(puzzle.floor.shape).sum(axis=0) % 10 >= 7] = 255
    read = guessing.Guesser.floor
    monkeypatch.setattr(
        guessing.Guesser, "floor", lambda *given: replace(read(*given), unclear=True, dubious=True)
    )
    solution = mazegraph.solve(dashed, start=puzzle.start, end=puzzle.end)
    assert (solution.floor.reader, solution.status) == ("exact", "uncertain")
