"""Reading a picture: exactly if it has one reading, and otherwise in several ways, a step at a time."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from mazegraph.errors import MazeError
from mazegraph.floor.chances import Chances
from mazegraph.floor.cutting import trimmed
from mazegraph.floor.exact import ExactReader
from mazegraph.floor.forest import ABOUT_AS_SURE, confidence
from mazegraph.floor.hints import with_hints
from mazegraph.floor.model import Floor, Marker, doubt_about_all
from mazegraph.floor.outside import Outline, without_neighbours
from mazegraph.floor.reading import Reading
from mazegraph.floor.scales import Scale, scales
from mazegraph.floor.tiles import TileMap
from mazegraph.floor.view import QUICK, THOROUGH, Effort, View
from mazegraph.geometry import Point
from mazegraph.picture import Picture
from mazegraph.raster.grids import Grid
from mazegraph.request import Hints

THREADS = 2
"""Readings are made and weighed so many at a time. More would mostly wait for Python."""
A_MAZE = 0.75
"""The chance that a picture shows a maze at all, from which it is taken for one."""
PLAIN, UNCLEAR = 0.85, 0.3
"""Chances that a floor is right: enough to look no closer, and too little to go undoubted."""
OTHER_SCALE, WORTH_A_LOOK = 1.8, 0.5
"""A second scale is tried if it differs by this factor, and has this share of the first one's evidence."""
Way = tuple[str, Grid, Outline]
"""To read a view: a name, the chances of wall, and how to find the outside."""


class Reader:
    """Reads one picture, and keeps what it has read."""

    def __init__(self, picture: Picture, hints: Hints | None = None) -> None:
        self._picture, self._hints = picture, hints or Hints()
        if picture.occupancy and self._hints != Hints(crop=self._hints.crop):
            raise MazeError("a map's YAML says what is free: change its thresholds, and give no other hint")
        self._hinted = with_hints(picture.bare, self._hints)
        self.exact = ExactReader(picture, self._hints, self._hinted)
        self._views: dict[str, tuple[Chances, Reading | None]] = {}
        self._read: dict[object, list[Reading]] = {}
        self._whole: dict[tuple[str, bytes], Reading] = {}

    def steps(self, ends: Sequence[Point] = ()) -> Iterator[list[Reading]]:
        """The readings of a quick view, of a thorough one, the unusual ones, and those at another scale."""
        first = self._scales[0]
        quick = self._readings("quick", first, QUICK, _usual)
        whole = list(self._given_whole(quick[0].among, ends))
        if self.is_sprites(ends):
            yield whole[-1:]
            return
        yield [*whole, *quick]
        yield self._readings("thorough", first, THOROUGH, _further)
        yield self._readings("thorough", first, THOROUGH, _unusual)
        found = [*self._scales, *(scales(self._hinted.pixels, ends[:1]) if ends else ())]
        others = [scale for scale in found if not 1 / OTHER_SCALE < scale.pitch / first.pitch < OTHER_SCALE]
        other = max(others, key=lambda scale: scale.evidence, default=None)
        if other and other.evidence > WORTH_A_LOOK * first.evidence:
            yield self._readings(f"pitch {other.pitch:.3g}", other, THOROUGH, _further)

    def is_sprites(self, ends: Sequence[Point] = ()) -> bool:
        """Whether the picture is a map of repeated sprites. To other readers, a sprite's detail is walls."""
        tiles = self._tiles
        return bool(tiles and (tiles.is_patterned or tiles.kinds.tiling.ruled) and tiles.floor(ends))

    def fields(self) -> Iterator[list[tuple[Floor, float]]]:
        """After each step with no ends: each floor so far and the chance that it is right, the best first."""
        readings: list[Reading] = []
        for step in self.steps():
            readings += step
            chances = confidence("floor", [reading.measures for reading in readings])
            # Of those that are about as likely as the best, the first keeps closest to the pixels.
            order = sorted(range(len(readings)), key=lambda i: -min(chances[i], max(chances) - ABOUT_AS_SURE))
            yield [(readings[i].floor, chances[i]) for i in order]

    @cached_property
    def likeliest(self) -> tuple[Floor, float]:
        """The floor that ranks first with no ends to go by, and the chance that it is right."""
        if exact := self.exact.floor():
            return self.labelled(exact), 1
        for field in self.fields():
            floor, chance = field[0]
            if chance >= PLAIN:
                break
        floor = without_neighbours(trimmed(floor))
        return (
            floor if chance >= UNCLEAR else replace(floor, doubts=(doubt_about_all(floor), *floor.doubts))
        ), chance

    @cached_property
    def shows_a_maze(self) -> bool:
        """Going by all the readings so far, after any step."""
        chances = accumulate(confidence("maze", [r.measures for r in step]) for step in self.steps())
        return bool(self.exact.floor() or self.is_sprites()) or any(np.mean(c) > A_MAZE for c in chances)

    def labelled(self, floor: Floor) -> Floor:
        """An exact floor with the labels of a PDF's text layer."""
        return replace(floor, markers=(*floor.markers, *self._labels)) if self._labels else floor

    @cached_property
    def _scales(self) -> list[Scale]:
        return scales(self._hinted.pixels)

    def _readings(
        self, view: str, scale: Scale, effort: Effort, ways: Callable[[Chances], list[Way]]
    ) -> list[Reading]:
        if view not in self._views:
            among = Chances(View.of(self._hinted, scale, effort), self._hinted.walls, self._labels)
            self._views[view] = among, Reading.of_weave(view, among)
        among, weave = self._views[view]
        if weave:  # A crossing looks like a wall, so no other reading can say anything of a weave.
            return [weave] * (ways is not _unusual)
        if (view, ways) not in self._read:
            with ThreadPoolExecutor(THREADS) as pool:
                readings = pool.map(lambda way: Reading.of(f"{view}: {way[0]}", among, *way[1:]), ways(among))
                self._read[view, ways] = list(readings)
        return self._read[view, ways]

    def _given_whole(self, among: Chances, ends: Sequence[Point]) -> Iterator[Reading]:
        """Tiles, and flat tones taken as they are. The ends show which are the floor."""
        flat = None if among.pen else self.exact.flat(ends)
        floors = {"flat": flat, "tiles": self._tiles and self._tiles.floor(ends)}
        for name, floor in floors.items():
            if floor:
                if (key := (name, np.packbits(floor.mask).tobytes())) not in self._whole:
                    self._whole[key] = Reading.of_floor(name, among, floor)
                yield self._whole[key]

    @cached_property
    def _tiles(self) -> TileMap | None:
        hinted = self._hints != Hints(crop=self._hints.crop)
        return None if hinted else TileMap.find(self._hinted.pixels, self._hinted.corner)

    @property
    def _labels(self) -> list[Marker]:
        labels = self._picture.printed.labels if self._picture.printed else ()
        return [Marker(label.at, label.radius, "label", role=label.role) for label in labels]


def _usual(among: Chances) -> list[Way]:
    return [(name, chance, "tight") for name, chance in among.usual().items()]


def _further(among: Chances) -> list[Way]:
    ways: list[Way] = [(name, chance, "tight") for name, chance in (among.usual() | among.further()).items()]
    name, chance = [*among.usual().items()][-1]
    return [*ways, (name, chance, "loose"), (among.likeliest_ink, among.ink, "bare")]


def _unusual(among: Chances) -> list[Way]:
    ways: list[Way] = [(name, chance, "tight") for name, chance in among.unusual().items()]
    return [*ways, (among.likeliest_ink, among.ink, "loose")]
