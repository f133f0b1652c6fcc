"""Pictures with known answers, and those of a labelled corpus: as they are, sealed and disturbed."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from mazegraph.floor import Floor
from mazegraph.geometry import Placement, Points, warped
from mazegraph.march.front import march
from mazegraph.picture import load
from mazegraph.raster.grids import Levels, dilated
from mazegraph.raster.polylines import distances, resampled
from mazegraph.raster.rays import cells_at, nearest_cell, sample


@dataclass(frozen=True, eq=False)
class Case:
    pixels: Levels
    ends: Points
    """x, y of the start and the end."""
    corridor: float
    """In pixels."""
    is_right: Callable[[Points], bool] | None
    """Whether a route is the right one. None if no route is."""
    source: str
    """Cases of one source are alike, so they are held out together."""
    shows_ends: bool = False
    is_maze: bool = True


@dataclass(frozen=True, eq=False)
class TrueFloor:
    """Judges a route by the distances to its two ends, which jump where it crosses a wall."""

    floor: Floor
    ends: Points

    @cached_property
    def fields(self) -> np.ndarray:
        cells = (self.floor.placement.cell(end) for end in self.ends)
        return np.array([march(self.floor, nearest_cell(self.floor.mask, c, 1e4) or c) for c in cells])

    def __call__(self, points: Points) -> bool:
        floor, corners = self.floor, self.floor.placement.cells(points)
        along, slack = distances(corners), floor.corridor + 2
        steps = np.arange(0, along[-1], 0.5)
        places = resampled(corners, along, steps)
        reached, decks = np.isfinite(self.fields[0]), np.zeros(floor.mask.shape, np.uint8)
        for a, b in floor.bridges:
            cv2.line(decks, a[::-1], b[::-1], (1,), int(1.5 * floor.corridor) + 1)
        walked = sample(reached & (decks == 0), places)
        if np.count_nonzero(walked) < 2:
            return False
        to_ends = self.fields[(slice(None), *cells_at(places[walked]).T)]
        astray = np.cumsum(~sample(dilated(reached, 1.5) | (decks > 0), places))[walked] / 2
        best = self.fields.sum(axis=0).min()
        return bool(
            to_ends.min(axis=1).max() <= np.clip(best / 8, 0.6 * slack, 3 * slack)
            and (abs(np.diff(to_ends)) <= 1.5 * np.diff(steps[walked]) + slack).all()
            and np.diff(astray).max() <= 3 * slack
            and to_ends.sum(axis=0).max() <= 1.15 * best + min(6 * slack, best / 2)
        )


def corpus_cases(folder: Path, copies: int) -> Iterator[tuple[str, Callable[[], Case]]]:
    """The name and the maker of each case. Pictures that are marked blind are left alone."""
    for label in json.loads((folder / "cases.json").read_text("utf-8")):
        for sealed in () if label.get("blind") else (False, True)[: 1 + ("seal" in label)]:
            for copy in range(1 + copies):
                name = f"{Path(label['picture']).stem}{'.sealed' * sealed}.{copy}"
                yield name, partial(_labelled, folder, label, sealed, zlib.crc32(name.encode()) * (copy > 0))


def disturbed(case: Case, rng: np.random.Generator) -> Case:
    """Another shot of the same maze: turned and, if its corridors can bear it, stretched and shaded."""
    pixels, matrix = case.pixels, np.eye(3)
    if case.corridor >= 8:
        size = np.rint(pixels.shape[1::-1] * rng.uniform(0.8, 1.25, 2)).astype(int)
        zoom = size / pixels.shape[1::-1]
        matrix = np.array([[zoom[0], 0, (zoom[0] - 1) / 2], [0, zoom[1], (zoom[1] - 1) / 2], [0, 0, 1]])
        light = cv2.resize(
            rng.uniform(0.6, 1, (3, 3)).astype("f"), size.tolist(), interpolation=cv2.INTER_CUBIC
        )
        lit = cv2.resize(pixels, size.tolist(), interpolation=cv2.INTER_CUBIC) * light.clip(0, 1)[..., None]
        _, data = cv2.imencode(
            ".jpg", lit.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 92))]
        )
        pixels = cv2.imdecode(data, cv2.IMREAD_COLOR)
    for _ in range(rng.integers(1, 5)):
        pixels, matrix = (
            np.rot90(pixels),
            np.array([[0, 1, 0], [-1, 0, pixels.shape[1] - 1], [0, 0, 1]]) @ matrix,
        )
    if rng.random() < 0.5:
        pixels, matrix = pixels.swapaxes(0, 1), matrix[[1, 0, 2]]
    judge, back = case.is_right, np.linalg.inv(matrix)
    return replace(
        case,
        pixels=np.ascontiguousarray(pixels),
        ends=warped(matrix, case.ends).round().clip(0, np.subtract(pixels.shape[1::-1], 1)),
        is_right=judge and (lambda points: judge(warped(back, points))),
    )


def _labelled(folder: Path, label: dict, sealed: bool, seed: int) -> Case:
    pixels = load(folder / label["picture"]).pixels
    pixels = np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels.copy()
    ends, place = np.array([label["start"], label["end"]], float), Placement.resized(label["step"])
    mask = np.asarray(Image.open(folder / label["floor"]).convert("L")) > 127
    mouths = [[place.cell(at) for at in (tunnel[:2], tunnel[2:])] for tunnel in label.get("tunnels", ())]
    bridges = tuple((nearest_cell(mask, a, 99), nearest_cell(mask, b, 99)) for a, b in mouths)
    truth = TrueFloor(Floor(mask, label["corridor"] / label["step"], place, bridges=bridges), ends)
    if sealed:
        a, b = np.rint(label["seal"]["line"]).astype(int).reshape(2, 2).tolist()
        cv2.line(pixels, a, b, label["seal"]["colour"], max(1, label["seal"]["width"] - 1))
    shows_ends = bool(label.get("auto") or label.get("ends_plain"))
    case = Case(
        pixels, ends, label["corridor"], None if sealed else truth, label["source"]["repo"], shows_ends
    )
    return disturbed(case, np.random.default_rng(seed)) if seed else case
