"""A redrawing, and the files that it is written as."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import yaml
from PIL import Image

from mazegraph.doubts.suspects import unanswered
from mazegraph.errors import EndsNotFoundError, MazeError
from mazegraph.files import write_whole
from mazegraph.floor import Floor
from mazegraph.floor.model import Doubt, doubt_about_all
from mazegraph.geometry import Cell
from mazegraph.grid import Grid
from mazegraph.maze import Maze, split_options
from mazegraph.output.formats import REDRAWN_FORMATS, check_target, checked_format, suffix_of
from mazegraph.output.text import bare_text
from mazegraph.picture import Picture, Source
from mazegraph.redrawing.outline import Outline, freehand, on_grid
from mazegraph.request import Scale
from mazegraph.request.points import METRES

CLEAR = 0.5
"""With no route to check a reading by: the chance that it is right, below which it is in doubt."""
MARKS = "#00a03c", "#e01414"
"""Green and red, which people and this program both take for the start and the end."""
PRINTED = 7.5
"""Inches along the longer side of an SVG or a PDF, which fits both A4 and Letter."""
FREE, UNKNOWN = 254, 205


@dataclass(frozen=True, eq=False, repr=False)
class Redrawing:
    picture: Picture
    floor: Floor
    grid: Grid | None
    scale: Scale
    stops: Sequence[Cell]
    """The floor cells of the start and the end, if they are known."""
    doubts: tuple[Doubt, ...]

    @property
    def status(self) -> Literal["ok", "uncertain"]:
        return "uncertain" if self.doubts else "ok"

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .svg, .pdf, .png or .txt; or as .yaml, with a .pgm beside it."""
        files = self.files(path)
        for name in files:
            check_target(name, self.picture.files)
        for name, content in files.items():
            write_whole(name, content)

    def files(self, path: str | PathLike[str]) -> dict[str, bytes]:
        """The names and the contents that `save` would write."""
        suffix = checked_format(suffix_of(path), REDRAWN_FORMATS)
        if self.floor.bridges:
            raise MazeError("this maze has bridges or underpasses, which a plan of its walls cannot show")
        if suffix == ".yaml":
            image = Path(path).with_suffix(".pgm")
            return dict(zip((str(path), str(image)), self._as_map(image.name), strict=True))
        if suffix == ".txt":
            return {str(path): bare_text(self.picture, self.floor, self.grid, self.stops).encode()}
        return {str(path): _drawing(self._outline, suffix)}

    @cached_property
    def _outline(self) -> Outline:
        return on_grid(self.grid, self.floor, self.stops) if self.grid else freehand(self.floor, self.stops)

    def _as_map(self, image: str) -> tuple[bytes, bytes]:
        """The outside is unknown, so that no route goes round it. The origin is the maze's lower left."""
        if self.scale.unit not in METRES:
            raise MazeError("a ROS map needs the maze's real size: add --size, --scale or --ruler")
        outline, file = self._outline, io.BytesIO()
        cells = np.select([outline.walls, outline.floor], [0, FREE], UNKNOWN).astype(np.uint8)
        Image.fromarray(cells).save(file, "ppm")
        resolution = outline.dot * self.scale.per_pixel * METRES[self.scale.unit]
        settings = {
            "image": image,
            "mode": "trinary",
            "resolution": round(resolution, 12),
            "origin": [0.0] * 3,
        }
        settings |= {"negate": 0, "occupied_thresh": 0.65, "free_thresh": 0.196}
        return yaml.safe_dump(settings, default_flow_style=None, sort_keys=False).encode(), file.getvalue()

    def _repr_svg_(self) -> str:
        return _drawing(self._outline, ".svg").decode()

    def __repr__(self) -> str:
        return f"<Redrawing: {self.status}>"


def redraw(source: Source | Maze, *, page: int = 1, **options: Any) -> Redrawing:
    """The maze in a picture, alone and clean. The `options` are those of `solve`, but no ends are needed.

    >>> from mazegraph.synthetic import generate, photograph
    >>> print(redraw(photograph(generate(size=6)).pixels).status)
    ok
    """
    edits, how = split_options(options)
    maze = source if isinstance(source, Maze) else Maze(source, page=page, hints=edits.hints, edits=edits)
    question = maze.question(edits, **how)
    try:
        choice = maze.choose(question)
    except EndsNotFoundError:
        if edits.start or edits.end or edits.ends:
            raise
        terrain = maze.terrain(maze.floor_with(edits), question)
        floor, is_clear = terrain.floor, maze.confidence(edits) >= CLEAR
        doubts = unanswered(floor.doubts or [doubt_about_all(floor)] * (not is_clear), edits, floor.width)
        return Redrawing(maze.picture, floor, terrain.grid, terrain.scale, (), doubts)
    solution, terrain = maze.answer(question, choice), maze.terrain(choice.floor, question)
    # What blocks a maze with no route is a fact about it, and no doubt about the reading.
    doubts = solution.doubts if solution.route else tuple(d for d in solution.doubts if d.whole)
    ends = solution.stops[0], solution.stops[-1]
    return Redrawing(maze.picture, terrain.floor, solution.grid, terrain.scale, ends, doubts)


def _drawing(outline: Outline, suffix: str) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.patches import Circle, PathPatch
    from matplotlib.path import Path as Shape

    margin = 0 if outline.corridor < 2 else round(outline.corridor)
    size = np.add(outline.walls.shape[::-1], 2 * margin)
    dots = 64 if suffix == ".png" else size.max() / PRINTED
    axes = Figure(tuple(size / dots), dpi=64).add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
    axes.set(xlim=np.array([0, size[0]]) - margin - 0.5, ylim=np.array([size[1], 0]) - margin - 0.5)
    walls = Shape.make_compound_path(*(Shape(ring, closed=True) for ring in outline.rings))
    axes.add_artist(PathPatch(walls, facecolor="black", linewidth=0, gid="walls", clip_on=False, snap=False))
    for at, colour, name in zip(outline.ends, MARKS, ("start", "end"), strict=False):
        axes.add_artist(
            Circle(at, 0.3 * outline.corridor, color=colour, linewidth=0, gid=name, clip_on=False)
        )
    file, undated = io.BytesIO(), {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
    axes.figure.savefig(file, format=suffix[1:], metadata=undated.get(suffix))  # type: ignore[union-attr]
    return file.getvalue()
