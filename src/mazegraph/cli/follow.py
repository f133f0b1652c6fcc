"""``mazegraph follow SOURCE``: the route from a moving robot, frame by frame."""

import argparse
import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

from mazegraph.cli import options as shared
from mazegraph.cli import solving
from mazegraph.cli.console import PATIENCE, say
from mazegraph.errors import MazeError
from mazegraph.output.formats import FILM_FORMATS, check_outputs
from mazegraph.output.json_text import json_text

if TYPE_CHECKING:
    from mazegraph.following import Step

EXIT_STATUS = {"solved": 0, "arrived": 0, "no-route": 1, "uncertain": 3, "lost": 3}
DESCRIPTION = """\
examples:
  mazegraph follow run.mp4 --start orange --end 222,104 -o routed.mp4
  mazegraph follow camera:0 --start aruco:7 --end top --size 2m,2m --json

Follow a robot or a ball through a video, an animated GIF, a folder of frames
or a camera, and give its route in each frame. --start is its colour, its tag
(aruco:7), or moving (the default). Positions are those of the first frame."""
EPILOG = """\
exit status, by the last frame that showed the robot:
  0 solved or arrived, 1 no route, 2 bad input, 3 uncertain or never seen"""


def run(argv: Sequence[str]) -> int:
    """Follow the robot in the source that `argv` names, and return the exit status."""
    options = _parse(argv)
    start, options.start = options.start or "moving", None
    edits = solving.edits(options)
    if options.page is not None or options.save_edits is not None:
        raise MazeError("--page and --save-edits are for a still: save a frame, and solve that")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # Its complaints would bury our one line.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    from tqdm import tqdm

    from mazegraph.following import follow
    from mazegraph.following.sources import Footage
    from mazegraph.output.film import drawn, filming

    footage = Footage(options.picture)
    check_outputs(options.output, FILM_FORMATS, "route", [*footage.files, options.edits])
    how = solving.keywords(options) | {"heading": options.heading, "dictionary": options.dictionary}
    status, seen, films = "", "lost", None
    with ExitStack() as stack:
        steps = stack.enter_context(closing(follow(footage, start=start, edits=edits, **how)))
        hidden = options.json or not footage.length or None
        for step in stack.enter_context(
            tqdm(steps, total=footage.length, unit=" frames", leave=False, disable=hidden, delay=PATIENCE)
        ):
            if options.output:
                frame = drawn(step)
                films = films or [
                    stack.enter_context(filming(path, footage.rate, frame)) for path in options.output
                ]
                for add in films:
                    add(frame)
            if options.json or step.status != status:
                with tqdm.external_write_mode():
                    print(json_text(_as_json(step)) if options.json else _in_words(step), flush=True)
            status, seen = step.status, seen if step.status == "lost" else step.status
    if seen == "lost":
        say(f"The robot ({start}) was never seen in the maze: give its colour or its tag with --start")
    for path in options.output:
        say(f"Wrote {path}")
    return EXIT_STATUS[seen]


def _as_json(step: "Step") -> dict[str, Any]:
    from mazegraph.output.report import doubt_json, position, route_json

    return {
        "frame": step.frame,
        "status": step.status,
        "at": step.at and position(step.at),
        "heading": None if step.heading is None else round(step.heading, 4),
        "route": step.route and route_json(step.route),
        "doubts": list(map(doubt_json, step.doubts)),
    }


def _in_words(step: "Step") -> str:
    from mazegraph.output.report import as_typed, measured

    words = f"Frame {step.frame}: {step.status}" + (f" at {as_typed(step.at)}" if step.at else "")
    words += f", {measured(step.route.length, step.route.unit)} to go" if step.route else ""
    return words + "".join(f"\n  at {as_typed(doubt.at)}: {doubt.why}" for doubt in step.doubts)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    usage = "%(prog)s SOURCE [--start WHAT] [--end P] [-o FILE] [options]"
    parser = shared.Parser("mazegraph follow", usage, DESCRIPTION, EPILOG)
    solving.add_ends(parser)
    flag = shared.add_output(parser, FILM_FORMATS, "none", "print a line of JSON for each frame").add_argument
    shared.add_heading(flag)
    flag("--dictionary", default="4X4_50", metavar="NAME", help="of the ArUco tag (default: 4X4_50)")
    return solving.read(parser, argv)
