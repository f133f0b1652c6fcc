"""The flags that say what to solve and how, which solving and judging share."""

import argparse
import os
from collections.abc import Sequence
from typing import Any

from mazegraph.cli import options as shared
from mazegraph.request import Edits


def add_ends(parser: shared.Parser) -> None:
    """Add the picture, and the flags for its ends."""
    parser.add_argument("picture", nargs="?", help=argparse.SUPPRESS)
    points = (
        "P is 120,45 or 10%,90%, a place (top, bottom-left, centre), a marker's\n"
        "colour (red) or a candidate's number. With a map's YAML, -2m,0.5m is in its frame."
    )
    flag = parser.add_argument_group("the ends", points).add_argument
    flag("--start", nargs="?", metavar="P", help="where the route starts; left out or bare, it is found")
    text = "where it ends; of several, the nearest; left out or bare, it is found"
    flag("--end", nargs="?", action="append", default=[], metavar="P", help=text)
    flag("--via", action="append", metavar="P", help="a checkpoint; repeats, in the order to visit")
    flag("--any-order", action="store_true", help="visit the checkpoints in the best order")


def read(parser: shared.Parser, argv: Sequence[str]) -> argparse.Namespace:
    """Add the rest of the flags, and read `argv`."""
    flag = parser.add_argument_group("corrections (the first four repeat)").add_argument
    flag("--wall", action="append", metavar="X,Y,X,Y", help="draw a wall along this line")
    flag("--gap", action="append", metavar="X,Y,X,Y", help="open the walls along this line")
    flag("--bridge", action="append", metavar="X,Y,X,Y", help="join two points, and nothing between them")
    flag("--accept", action="append", metavar="X,Y", help="the reading is right at this doubt")
    flag("--reading", metavar="NAME", help="the reading that they were made on, as an edits file names it")
    flag("--edits", metavar="FILE", help="read ends, corrections and hints from a JSON file")
    flag("--save-edits", metavar="FILE", help="write them to one")

    shared.add_reading(parser)
    flag = shared.add_units(parser).add_argument
    flag("--size", metavar="WIDTH,HEIGHT", help="the maze's real size, in any view, such as 2.88m,2.16m")
    flag("--corners", metavar="X,Y,X,Y,X,Y,X,Y", help="where that is measured, clockwise from the top left")
    flag("--clearance", metavar="RADIUS", help="keep this far from every wall, such as 0.2m or 4px")

    group = parser.add_argument_group("how to solve")
    text = "graph keeps to the middle (default), fronts cuts corners, automaton fills dead ends"
    group.add_argument("--method", choices=("graph", "fronts", "automaton"), default="graph", help=text)
    shared.add_tracer(group)

    options = parser.read(argv)
    # In `--start --end photo.png` a bare flag has swallowed the picture.
    options.end = [end for end in options.end if end is not None]
    if options.picture is None and options.end and _is_file(options.end[-1]):
        options.picture = options.end.pop()
    if options.picture is None and _is_file(options.start):
        options.picture, options.start = options.start, None
    if options.picture is None:
        parser.error(f"name a picture of a maze, as in: {parser.prog} photo.jpg")
    return options


def edits(options: argparse.Namespace) -> Edits:
    """What the flags say, on top of any edits file."""
    given = Edits(
        *(options.start, None, options.via, options.wall, options.gap, options.bridge, options.ruler),
        *(shared.hints(options), options.corners, options.size, options.accept, options.reading),
        *(options.end, options.clearance),
    )
    return Edits.of(options.edits).merged(given)


def keywords(options: argparse.Namespace) -> dict[str, Any]:
    """What `Maze.solve` takes besides the edits."""
    return {name: getattr(options, name) for name in ("scale", "method", "tracer", "any_order")}


def _is_file(value: str | None) -> bool:
    return value is not None and os.path.isfile(value)  # noqa: PTH113 (it never raises)
