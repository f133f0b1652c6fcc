"""``mazegraph judge PICTURE``: mark an attempt."""

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import Any

import mazegraph
from mazegraph import output
from mazegraph.batch.report import printable
from mazegraph.cli import options as shared
from mazegraph.cli import solving
from mazegraph.cli.console import PATIENCE, progress, report
from mazegraph.errors import MazeError
from mazegraph.output.formats import VERDICT_FORMATS, check_outputs, default_output, suffix_of, write_all
from mazegraph.request import Edits

EXIT_STATUS = {"right": 0, "wrong": 1, "unfinished": 1, "uncertain": 3}
MOST_ERRORS = 10
"""That are printed. The report has them all."""

DESCRIPTION = """\
examples:
  mazegraph judge homework.jpg           a line drawn in pencil or pen
  mazegraph judge maze.png --moves RRDL
  mazegraph judge maze.png --path points.csv --json
  mazegraph judge answers.jsonl --report scores.csv

Say whether an attempt is right, wrong or unfinished, whether it is a shortest
route, and where it first goes wrong. It counts until it first reaches the end."""
EPILOG = "exit status: 0 right, 1 wrong or unfinished, 2 bad input, 3 uncertain"


def run(argv: Sequence[str]) -> int:
    """Mark the attempt that `argv` names, and return the exit status."""
    options = _parse(argv)
    edits = solving.edits(options)
    if suffix_of(options.picture) in (".jsonl", ".ndjson") or options.report is not None:
        return _run_all(options, edits)
    inputs = [options.picture, options.edits, options.path]
    check_outputs(options.output, VERDICT_FORMATS, "route", inputs)

    with progress():
        from mazegraph.judging import mark
        from mazegraph.judging.report import in_words, render, verdict_json

        maze = mazegraph.Maze(options.picture, page=shared.page(options), hints=edits.hints, edits=edits)
        paths = options.output or ([] if maze.picture.board else [default_output(options.picture, "judged")])
        for path in filter(None, (*paths, options.save_edits)):
            output.check_target(path, [*maze.picture.files, options.path])
        solution = maze.solve(edits=edits, **solving.keywords(options))
        verdict = mark(solution, moves=options.moves, path=options.path)
        files = {path: render(verdict, suffix_of(path), flat=options.flat) for path in paths}
        if options.save_edits is not None:
            files[options.save_edits] = solution.edits.to_json().encode()
        wrote = write_all(files)

    result = verdict_json(verdict) | {"files": list(files)} if options.json else None
    report(result, in_words(verdict), *shared.other_pages(options, maze.picture.pages), *wrote)
    return EXIT_STATUS[verdict.status]


def _run_all(options: argparse.Namespace, edits: Edits) -> int:
    if options.moves or options.path or options.output or options.save_edits:
        raise MazeError("a file of answers holds its own moves and paths, and only --report is written")
    from tqdm import tqdm

    with tqdm(unit=" answers", leave=False, disable=None, delay=PATIENCE / 2) as bar:

        def advance(count: int, total: int) -> None:
            bar.total = total
            bar.update(count)

        how: dict[str, Any] = solving.keywords(options) | {"edits": edits, "page": shared.page(options)}
        rows = mazegraph.judge_all(
            options.picture, report=options.report, workers=options.workers, progress=advance, **how
        )
    counts = Counter(row["status"] for row in rows)
    score = {name: counts[name] for name in (*EXIT_STATUS, "error")}
    score |= {
        "shortest": sum(row["shortest"] and row["status"] == "right" for row in rows),
        "answers": len(rows),
    }
    others = "".join(f", {count:,} {name}" for name, count in counts.items() if name != "right")
    lines = [printable(row["fault"]) for row in rows if row["status"] == "error"][:MOST_ERRORS]
    lines.append(f"{score['right']:,} of {len(rows):,} right ({score['shortest']:,} shortest){others}")
    files = [options.report] * bool(options.report)
    result = {
        "status": "ok" if score["right"] == len(rows) else "failed",
        "score": score,
        "rows": rows,
        "files": files,
    }
    report(result if options.json else None, *lines, *(f"Wrote {path}" for path in files))
    return int(score["right"] < len(rows))


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    usage = "%(prog)s PICTURE [--moves RRDL | --path FILE] [options]"
    parser = shared.Parser("mazegraph judge", usage, DESCRIPTION, EPILOG)
    group = parser.add_argument_group("the attempt (default: a line drawn on the picture)")
    flag = group.add_mutually_exclusive_group().add_argument
    flag(
        "--moves",
        metavar="RRDL",
        help="U, D, L or R for each step between cells of the grid, R4D4, or unreachable",
    )
    flag("--path", metavar="FILE", help="a CSV of x,y in pixels")
    flag = parser.add_argument_group("a file of answers (.jsonl)").add_argument
    flag("--report", metavar="FILE", help="write one row an answer to a .csv or .json file")
    flag("--workers", type=int, metavar="N", help="how many processes to use (default: one a core)")
    solving.add_ends(parser)
    flag = shared.add_output(parser, VERDICT_FORMATS, "NAME.judged.svg").add_argument
    flag("--flat", action="store_true", help="draw on the straightened picture")
    return solving.read(parser, argv)
