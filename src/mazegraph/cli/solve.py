"""``mazegraph PICTURE``: solve one maze."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

import mazegraph
from mazegraph import output
from mazegraph.cli import options as shared
from mazegraph.cli import solving
from mazegraph.cli.console import progress, report
from mazegraph.errors import EndsNotFoundError, MazeError
from mazegraph.output.formats import (
    SOLUTION_FORMATS,
    TEXT_VIEWS,
    VIEWS,
    check_outputs,
    default_output,
    suffix_of,
    unsolved_formats,
    write_all,
)

if TYPE_CHECKING:
    from mazegraph.floor import Floor
    from mazegraph.picture import Picture

EXIT_STATUS = {"solved": 0, "no-route": 1, "uncertain": 3}

DESCRIPTION = """\
examples:
  mazegraph photo.jpg                    find the ends; write photo.route.svg
  mazegraph photo.jpg --start 120,45 --end bottom -o route.png
  mazegraph map.yaml --start=-2m,0.5m --end=3m,1m --clearance 0.2m -o way.csv

Find the shortest route through a maze in a picture, a PDF, an SVG, a text
or a ROS map. Positions are X,Y in pixels from the top left; in a text,
column,row."""
EPILOG = """\
other commands (each has its own --help):
  mazegraph graph PICTURE    the skeleton graph of any mask, with no ends
  mazegraph judge PICTURE    mark an attempt: moves, points or a drawn line
  mazegraph follow VIDEO     the route from a moving robot, frame by frame
  mazegraph redraw PICTURE   the maze alone, clean, to print or to cut
  mazegraph check FILE...    check a puzzle book or a folder
  mazegraph serve [PICTURE]  click to solve, in a browser

exit status: 0 solved, 1 no route, 2 bad input or ends not found, 3 uncertain"""


def run(argv: Sequence[str]) -> int:
    """Solve the maze that `argv` names, and return the exit status."""
    options = _parse(argv)
    edits = solving.edits(options)
    check_outputs(options.output, SOLUTION_FORMATS, options.show, [options.picture, options.edits])
    if options.save_edits is not None:
        output.check_target(options.save_edits, [options.picture, *options.output])

    with progress():
        maze = mazegraph.Maze(options.picture, page=shared.page(options), hints=edits.hints, edits=edits)
        printed = not options.output and maze.picture.board is not None and options.show in TEXT_VIEWS
        paths = options.output or ([] if printed else [default_output(options.picture, options.show)])
        for path in filter(None, (*paths, options.save_edits)):
            output.check_target(path, maze.picture.files)
        more = shared.other_pages(options, maze.picture.pages)
        try:
            solution = maze.solve(
                edits=edits, heading=options.heading, routes=options.routes, **solving.keywords(options)
            )
        except MazeError as error:
            if isinstance(error, EndsNotFoundError):
                _draw_candidates(maze.picture, maze.floor_with(edits), error, paths, options.show)
            for line in more:
                error.add_note(line)
            raise
        style = {"line_colour": options.line_colour, "line_width": options.line_width}
        files = {
            path: output.render(solution, suffix_of(path), show=options.show, flat=options.flat, **style)
            for path in paths
        }
        if options.save_edits is not None:
            files[options.save_edits] = solution.edits.to_json().encode()
        board = output.as_text(solution, show=options.show) if printed else None
        wrote = write_all(files)

    result = output.with_arrays(solution) | {"files": list(files)} if options.json else board
    report(result, output.summary(solution), *_remarks(solution, options.method), *more, *wrote)
    return EXIT_STATUS[solution.status]


def _remarks(solution: "mazegraph.Solution", method: str) -> list[str]:
    filling = solution.checks.get("automaton")
    if method == "automaton" and filling and filling.figures.get("loops_left"):
        return ["Filling the dead ends left loops; the route is the shortest way through what survives"]
    return []


def _draw_candidates(
    picture: "Picture", floor: "Floor", error: EndsNotFoundError, paths: list[str], show: str
) -> None:
    if error.candidates or show != "route":
        files = {
            path: output.render_unsolved(picture, floor, error.candidates, suffix, show=show)
            for path in paths
            if (suffix := suffix_of(path)) in unsolved_formats(show)
        }
        for line in write_all(files):
            error.add_note(line)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    usage = "%(prog)s PICTURE [--start P] [--end P] [-o FILE]... [options]"
    parser = shared.Parser("mazegraph", usage, DESCRIPTION, EPILOG)
    solving.add_ends(parser)
    default = "NAME.route.svg; a text maze is printed"
    flag = shared.add_output(parser, SOLUTION_FORMATS, default).add_argument
    flag("--show", choices=VIEWS, default="route", metavar="VIEW", help=f"what to draw: {', '.join(VIEWS)}")
    flag("--routes", type=int, default=1, metavar="K", help="find the next shortest routes too, K in all")
    shared.add_heading(flag)
    flag("--flat", action="store_true", help="draw on the straightened picture")
    shared.add_line(flag)
    return solving.read(parser, argv)
