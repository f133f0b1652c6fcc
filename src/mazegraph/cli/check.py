"""``mazegraph check FILE...``: every maze in a book or a folder."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import mazegraph
from mazegraph.batch.model import Row
from mazegraph.batch.report import page_list, printable, table, tally
from mazegraph.cli import options as shared
from mazegraph.cli.console import PATIENCE, report

DESCRIPTION = """\
examples:
  mazegraph check book.pdf --report book.csv --keys answers.pdf --per-page 4
  mazegraph check pictures/ more.png --overlays routes/ --strict

Find each maze in some PDFs, pictures, text files and folders. Say whether it
can be solved, in one way only, how hard it is, and whether it repeats another."""
OWN_FLAGS = ("files", "json", "strict", "version")
"""The others are keywords of the library."""
EPILOG = "exit status: 0 every maze is solved, 1 one is not or none was found, 2 bad usage"


def run(argv: Sequence[str]) -> int:
    """Check the files that `argv` names, and return the exit status."""
    options = _parse(argv)
    from tqdm import tqdm

    pages: list[int] = []  # The rows that each has given.
    blank: dict[str, list[int]] = {}
    with tqdm(unit=" pages", leave=False, disable=None, delay=PATIENCE / 2) as bar:

        def advance(rows: list[Row], total: int) -> None:
            pages.append(len(rows))
            bar.total = total
            bar.update()

        try:
            rows = mazegraph.check(
                options.files,
                **{name: value for name, value in vars(options).items() if name not in OWN_FLAGS},
                progress=advance,
                on_blank=lambda file, page: blank.setdefault(file, []).append(page),
            )
        except KeyboardInterrupt as interruption:
            if options.report and sum(pages):
                interruption.add_note(f"The {sum(pages):,} rows that were finished are in {options.report}")
            raise

    lines = [table(rows), "", tally(rows)] if rows else ["No maze was found"]
    lines += [f"No maze on {page_list(numbers)} of {printable(file)}" for file, numbers in blank.items()]
    if options.keys and (unsolved := sum(bool(row.maze) and row.status != "solved" for row in rows)):
        lines.append(f"The key has no route for {unsolved:,} of the mazes")
    drawn = any(row.junctions is not None for row in rows) or (blank and not options.per_page)
    paths = options.report, drawn and options.keys, options.overlays
    files = [path for path in paths if path and Path(path).exists()]
    failed = not rows or any(
        row.status not in ("solved", "skipped") or (options.strict and row.problems) for row in rows
    )
    result = {"status": "failed" if failed else "ok", "rows": list(map(asdict, rows)), "files": files}
    result["blank_pages"] = [{"file": file, "page": n} for file, numbers in blank.items() for n in numbers]
    report(result if options.json else None, *lines, *(f"Wrote {path}" for path in files))
    return int(failed)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    usage = "%(prog)s FILE... [--report CSV] [--keys PDF] [options]"
    parser = shared.Parser("mazegraph check", usage, DESCRIPTION, EPILOG)
    parser.add_argument("files", nargs="+", metavar="FILE", help=argparse.SUPPRESS)
    flag = parser.add_argument_group("output").add_argument
    flag("--report", metavar="FILE", help="write one row a maze to a .csv or .json file")
    flag("--keys", metavar="PDF", help="write the answer key: the pages with their routes")
    flag("--per-page", type=int, metavar="N", help="set the key with so many mazes to a page")
    shared.add_line(flag)
    flag("--overlays", metavar="DIR", help="write one SVG a maze into this folder")
    flag("--json", action="store_true", help="print one JSON object, whatever happens")
    flag = parser.add_argument_group("checking").add_argument
    flag("--pages", metavar="RANGE", help="check only these, such as 2-3,7")
    flag("--edits", metavar="FILE", help="read ends and corrections for single mazes from a JSON file")
    flag("--strict", action="store_true", help="fail on a second route, an extra opening or a duplicate too")
    flag("--workers", type=int, metavar="N", help="how many processes to use (default: one a core)")
    return parser.read(argv)
