"""How many generated photos of drawn attempts `judge` marks correctly."""

import argparse
from collections import Counter
from pathlib import Path
from typing import get_args

import numpy as np

import mazegraph
from mazegraph.synthetic import generate, photograph, printed
from specimens.attempts import PENS, Kind, attempted

EXPECTED = {"right": "right", "detour": "right", "unfinished": "unfinished", "through": "wrong"}


def photo(seed, kind):
    rng = np.random.default_rng(seed)
    shape = str(rng.choice(["square", "square", "square", "circular", "hexagonal"]))
    corridor = int(rng.integers(18, 45))
    wall = int(rng.integers(2, corridor // 5 + 1))
    puzzle = generate(shape, int(rng.integers(7, 16)), seed=seed, corridor=corridor, wall=wall)
    drawn = attempted(puzzle, kind, pen=str(rng.choice(list(PENS))), width=rng.uniform(0.04, 0.14), seed=seed)
    sheet = printed(drawn, show_through=rng.choice([0, 0.1]))
    desk = (110, 80, 55) if rng.random() < 0.3 else None
    return photograph(sheet, seed=seed, shadow=rng.uniform(0, 0.4), desk=desk)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first photo")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="a folder for drawings of those that are marked otherwise")
    options = parser.parse_args()
    tally = Counter()
    for seed in range(options.seed, options.seed + options.count):
        kind = get_args(Kind)[seed % 4]
        try:
            puzzle = photo(seed, kind)
        except mazegraph.MazeError:  # It has no dead end to try.
            continue
        try:
            verdict = mazegraph.judge(puzzle.pixels, start=puzzle.start, end=puzzle.end)
            said = verdict.status
        except mazegraph.MazeError:
            verdict, said = None, "error"
        correct = said == EXPECTED[kind] and verdict.shortest == (kind == "right")
        tally[kind, "correct" if correct else said + " (shortest)" * bool(verdict and verdict.shortest)] += 1
        if options.keep and verdict and not correct:
            verdict.save(options.keep / f"{seed}-{kind}-{said}.png")
    for (kind, said), count in sorted(tally.items()):
        print(f"{kind:11}{said:20}{count:4}")
    print(sum(count for (_, said), count in tally.items() if said == "correct"), "of", tally.total())


if __name__ == "__main__":
    main()
