"""What the page is told of a picture and its edits."""

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mazegraph import output
from mazegraph.batch.model import Crop
from mazegraph.ends import find_candidates
from mazegraph.errors import EditError, EndsNotFoundError, MazeError, NoMazeError
from mazegraph.floor.model import Doubt, Floor
from mazegraph.judging import mark
from mazegraph.judging.report import verdict_json
from mazegraph.maze import Maze
from mazegraph.output.report import census, position
from mazegraph.page import drawings
from mazegraph.page.shelf import Entry
from mazegraph.picture import Picture
from mazegraph.raster.rays import values_at
from mazegraph.redrawing import redraw
from mazegraph.request import Edits
from mazegraph.solution import Solution

MOST_OFFERED = 12
"""More likely ends than this are decoration, and would hide the picture."""


class Question(NamedTuple):
    """All that a tab says of a picture when it asks about it."""

    edits: Edits
    view: str = "route"
    routes: int = 1


def description(entry: Entry) -> dict[str, Any]:
    """What a tab needs to show a picture, and to ask about it."""
    picture = entry.maze.picture
    return {
        "key": entry.key,
        "digest": entry.digest,
        "formerly": entry.digest_of_walls,
        "walls": entry.edits.hints.walls if entry.edits.hints and picture.board else None,
        "name": entry.name,
        "size": picture.size,
        "page": picture.page,
        "pages": picture.pages if entry.book else 1,
        "exact": bool(picture.board or picture.occupancy),
        "edits": entry.edits.as_dict(),
    }


def answer(entry: Entry, question: Question) -> dict[str, Any]:
    """What ``--json`` prints, with what the page adds; or the status "several", "no-maze" or "no-ends"."""
    edits = question.edits
    with entry.turn() as maze:
        if not edits.as_dict() and entry.mazes:
            return {"status": "several", "mazes": entry.mazes}
        mazes = {"mazes": entry.mazes if edits.hints and edits.hints.crop else []}
        _check_ends(edits, mazes["mazes"])
        try:
            solution = _solved(maze, question)
        except NoMazeError:
            return {"status": "no-maze", **mazes}
        except EndsNotFoundError:
            floor = maze.floor_with(edits)
            layer = drawings.unsolved_layer(maze.picture, floor, question.view)
            return {"status": "no-ends", "layer": layer, **_about(maze.picture, floor), **mazes}
        result, about = output.as_json(solution), _about(maze.picture, solution.floor)
        doubts = [
            listed | {"replies": replies(doubt)}
            for listed, doubt in zip(result["doubts"], solution.doubts, strict=True)
        ]
        blocked = _blocked(solution)
        return (
            result
            | about
            | mazes
            | blocked
            | {
                "via": position(solution.floor.placement.points(np.reshape(solution.stops[1:-1], (-1, 2)))),
                "unit": solution.scale.unit if solution.scale.is_real else "px",
                "further": [position(goal.point) for goal in solution.goals if goal.point != solution.end],
                "doubts": [] if blocked else doubts,
                "reading": solution.reading,
                "census": census(solution.network),
                "layer": drawings.layer(solution, question.view),
                "command": command(entry, question),
            }
        )


def judgement(entry: Entry, question: Question, path: Any) -> dict[str, Any]:
    """The mark of a `path` or, if that is None, of a line that is drawn on the picture."""
    with entry.turn() as maze:
        verdict = mark(_solved(maze, question), path=path)
    said = verdict_json(verdict)
    return {key: said[key] for key in ("status", "shortest", "fault")} | {
        "finished": verdict.finished,
        "points": position(verdict.points),
    }


def download(entry: Entry, question: Question, suffix: str) -> bytes:
    """The file that the command would write or, for .json, the edits file."""
    with entry.turn() as maze:
        if suffix.startswith(".clean"):
            return redraw(maze, edits=question.edits).files(name := f"maze{suffix}")[name]
        solution = _solved(maze, question)
        if suffix == ".csv" and solution.route is None:
            raise MazeError("there is no route, and so there are no waypoints")
        if suffix == ".json":
            return solution.edits.to_json().encode()
        return output.render(solution, suffix, show=question.view)


def replies(doubt: Doubt) -> dict[str, Any]:
    """For the answers "wall" and "open": the list of the edits that each adds to, and what it adds.

    A doubt names the line that would overturn the reading. To confirm the reading is to accept its place.

    >>> replies(Doubt((5, 5), "faint", 9, across=(5, 0, 5, 10)))
    {'wall': ['walls', [5.0, 0.0, 5.0, 10.0]], 'open': ['accepted', [5.0, 5.0]]}
    """
    accept = ["accepted", position(doubt.at)]
    if doubt.across:
        return {"wall": ["walls", position(doubt.across)], "open": accept}
    return {"wall": accept, "open": ["gaps", position(doubt.through)]} if doubt.through else {"right": accept}


def _solved(maze: Maze, question: Question) -> Solution:
    return maze.solve(edits=question.edits, routes=1 if question.edits.via else question.routes)


def _check_ends(edits: Edits, mazes: Sequence[Crop]) -> None:
    """An end in another maze of the picture is a mistake, and no reason to say that there is no route."""
    for name, end in ("start", edits.start), *(("end", end) for end in (edits.end, *edits.ends)):
        if isinstance(end, tuple) and edits.hints and edits.hints.crop:
            chosen, *held = (
                x0 <= end[0] <= x1 and y0 <= end[1] <= y1 for x0, y0, x1, y1 in (edits.hints.crop, *mazes)
            )
            if any(held) and not chosen:
                raise EditError(f"the {name} is in another maze: put both ends in one", name, end)


def _blocked(solution: Solution) -> dict[str, str]:
    """Why there is no route, if it is not for a wall that may have been misread."""
    doubts = solution.doubts
    if solution.route or not doubts or any(doubt.through or doubt.whole for doubt in doubts):
        return {}
    return {"blocked": "robot" if solution.edits.clearance else "outside", "because": doubts[0].why}


def _about(picture: Picture, floor: Floor) -> dict[str, Any]:
    """What the page needs of any reading: its scale, the walls' shade, and the spots that it may offer."""
    spots = [spot.at for spot in find_candidates(floor) if spot.kind != "goal"]
    return {
        "corridor": floor.width,
        "lattice": floor.lattice,
        "shade": _shade_of_walls(picture, floor),
        "candidates": position(spots) if len(spots) <= MOST_OFFERED else [],
    }


def _shade_of_walls(picture: Picture, floor: Floor) -> str:
    step = max(floor.mask.shape) // 100 | 1
    means = []
    for part in ~floor.ground, floor.mask:
        points = floor.placement.points(np.argwhere(part[::step, ::step]) * step)
        means.append(values_at(picture.pixels, points[:, ::-1]).mean() if len(points) else 0)
    return "light" if means[0] > means[1] else "dark"


def command(entry: Entry, question: Question) -> str:
    """The command line that does what the page shows, quoted for a POSIX shell."""
    # A bare name might be taken for a flag, or for a subcommand.
    name = entry.name if "." in entry.name and not entry.name.startswith("-") else f"./{entry.name}"
    edits, hints = question.edits, question.edits.hints.as_dict() if question.edits.hints else {}
    flags: dict[str, Sequence[Any]] = {
        "page": [entry.maze.picture.page] * (entry.maze.picture.pages > 1),
        **{hint.replace("_", "-"): [value] for hint, value in hints.items()},
        "corners": [edits.corners],
        "size": [edits.size],
        "start": [edits.start],
        "end": [edits.end, *edits.ends],
        "via": edits.via,
        "wall": edits.walls,
        "gap": edits.gaps,
        "bridge": edits.bridges,
        "accept": edits.accepted,
        "reading": [edits.reading],
        "ruler": [edits.ruler],
        "clearance": [edits.clearance],
        "routes": [question.routes] * (question.routes > 1),
        "show": [] if question.view == "route" else [question.view],
    }
    words = ["mazegraph", name, *entry.flags]
    for flag, values in flags.items():
        for value in (value for value in values if value is not None):
            words += (
                f"--{flag}",
                value if isinstance(value, str) else ",".join(f"{n:.15g}" for n in np.ravel(value)),
            )
    return shlex.join(words)
