"""Whether `check` finds every fault that is planted in generated books, and raises no false alarm."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import mazegraph
from specimens.book import write_book

WORDS = {
    "sealed": "no route",
    "second route": "second route",
    "third opening": "extra opening",
    "duplicate": "duplicate of",
}


def outcome(entry, row):
    if row is None:
        return "maze not found"
    if entry.fault is None:
        return "false alarm" if row.problems else "sound"
    if not any(WORDS[entry.fault] in problem for problem in row.problems):
        return "fault missed"
    return "fault found" if len(row.problems) == 1 else "false alarm"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+", help="one for each book")
    parser.add_argument("--pages", type=int, default=100, help="of each, with about 2.2 mazes to a page")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the books")
    options, tally = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in options.seeds:
            book = Path(options.keep or folder, f"{seed}.pdf")
            entries = write_book(book, options.pages, seed=seed)
            rows = {(row.page, row.maze): row for row in mazegraph.check(book, workers=options.workers)}
            for entry in entries:
                row = rows.pop((entry.page, entry.maze), None)
                tally[found := outcome(entry, row)] += 1
                if found not in ("sound", "fault found"):
                    print(seed, entry.page, entry.maze, entry.shape, entry.fault, found, row and row.problems)
            for row in rows.values():
                tally["no maze, but reported"] += 1
                print(seed, row.page, row.maze, "is no maze", row.problems)
    print(dict(tally))


if __name__ == "__main__":
    main()
