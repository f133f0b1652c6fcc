"""``mazegraph redraw PICTURE``: the maze alone, clean."""

import argparse
from collections.abc import Sequence

import mazegraph
from mazegraph import output
from mazegraph.cli import options as shared
from mazegraph.cli import solving
from mazegraph.cli.console import progress, report
from mazegraph.errors import MazeError
from mazegraph.output.formats import REDRAWN_FORMATS, check_outputs, default_output, write_all

DESCRIPTION = """\
examples:
  mazegraph redraw sketch.jpg -o clean.pdf
  mazegraph redraw arena.jpg --size 2.88m,2.88m -o map.yaml

Draw the maze alone, with no route: straight walls if it has a grid, and else
smooth ones. The ends are marked in green and red if they are known."""
EPILOG = "exit status: 0 redrawn, 2 bad input, 3 redrawn, but the reading is in doubt"


def run(argv: Sequence[str]) -> int:
    """Redraw the picture that `argv` names, and return the exit status."""
    options = _parse(argv)
    edits = solving.edits(options)
    if options.save_edits is not None:
        raise MazeError("--save-edits is for solving: solve the picture to save its edits")
    check_outputs(options.output, REDRAWN_FORMATS, "route", [options.picture, options.edits])
    paths = options.output or [default_output(options.picture, "clean")]
    with progress():
        from mazegraph.output.report import doubt_json, doubts_in_words

        clean = mazegraph.redraw(
            options.picture, page=shared.page(options), edits=edits, **solving.keywords(options)
        )
        files = {name: content for path in paths for name, content in clean.files(path).items()}
        for name in files:
            output.check_target(name, clean.picture.files)
        wrote = write_all(files)

    grid, doubts = clean.grid, clean.doubts
    words = (
        f"Redrew a grid of {grid.columns} x {grid.rows}" if grid else "Redrew the walls as smooth outlines"
    )
    words += ", but the reading is in doubt" * bool(doubts)
    result = {"status": clean.status, "doubts": list(map(doubt_json, doubts)), "files": list(files)}
    more = shared.other_pages(options, clean.picture.pages)
    report(result if options.json else None, words, *doubts_in_words(doubts), *more, *wrote)
    return 3 if doubts else 0


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = shared.Parser("mazegraph redraw", "%(prog)s PICTURE [-o FILE]... [options]", DESCRIPTION, EPILOG)
    shared.add_output(parser, REDRAWN_FORMATS, "NAME.clean.svg")
    solving.add_ends(parser)
    return solving.read(parser, argv)
