"""Time mazegraph beside its peers, check every answer, and print a Markdown table.

  uv run --group peers python benchmarks/run.py [FOLDER]... [--only JOB]...

Inputs are generated from a fresh seed. A FOLDER replaces them for the jobs
that it can supply:

  command, warm  A cases.json: a list of objects with "picture", "start" and
                 "end" ([x, y]), "corridor" (its width in pixels), and "floor",
                 a picture that is white where one may walk, with "step"
                 picture pixels to each of its own.
  lattice        PNG mazes of 1000 pixels or more, with white corridors one
                 pixel wide, open at the top and at the bottom.
  trips          The YAML of a robot's map.

A ratio above 1 is in our favour. An answer is right, wrong, none (no route,
or a crash) or doubted (wrong, but not presented as solved). The exit status
is 1 if one of ours is wrong.
"""

import argparse
import compileall
import os
import platform
import secrets
import shlex
import sys
import tempfile
from pathlib import Path

from jobs import JOBS, Bench
from table import HEAD

import mazegraph


def main() -> int:
    options = _parse()
    compileall.compile_dir(Path(mazegraph.__file__).parent, quiet=1)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Seed {options.seed}; {machine}; Python {platform.python_version()}\n\n{HEAD}", flush=True)
    wrong = False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.folders, options.baseline, options.seed, options.every, Path(scratch))
        for job in options.only or JOBS:
            for row in JOBS[job](bench):
                print(row, flush=True)
                wrong |= "wrong" in row.ours.verdicts
    return int(wrong)


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flag = parser.add_argument
    flag("folders", nargs="*", type=Path, metavar="FOLDER", help=argparse.SUPPRESS)
    flag("--only", action="append", choices=JOBS, metavar="JOB", help=", ".join(JOBS))
    flag("--seed", type=int, default=secrets.randbelow(10**6), help="repeat an earlier run")
    flag("--every", type=int, default=1, metavar="N", help="take every Nth picture, for a quick look")
    flag(
        "--baseline",
        type=shlex.split,
        default=[str(Path(__file__).with_name("plain.py"))],
        metavar="'SCRIPT [OPTION]...'",
        help="another script with the arguments, output and `main` of plain.py",
    )
    options = parser.parse_args()
    if not (options.baseline and Path(options.baseline[0]).is_file()):
        parser.error("--baseline must name a Python script")
    if options.every < 1 or options.seed < 0:
        parser.error("--every must be 1 or more, and --seed 0 or more")
    for folder in options.folders:
        if not any(any(folder.glob(pattern)) for pattern in ("cases.json", "*.png", "*.yaml")):
            parser.error(f"{folder} is not a folder with a cases.json, PNG mazes or a map")
    return options


if __name__ == "__main__":
    sys.exit(main())
