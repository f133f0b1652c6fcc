"""Fit the ranking model to a labelled corpus and to generated pictures, and write it into the package."""

import argparse
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tqdm import tqdm

from training.ranking.cases import Case, corpus_cases
from training.ranking.fitting import export, held_out, report
from training.ranking.generated import generated_cases
from training.ranking.lessons import Taught, taught

SHIPPED = Path(__file__).parents[2] / "src/mazegraph/floor/ranking.npz"


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ranking", description=__doc__)
    parser.add_argument(
        "lessons", type=Path, help="a folder that keeps what was measured; empty it when the reader changes"
    )
    parser.add_argument("--corpus", type=Path, help="a folder with cases.json")
    parser.add_argument("--copies", type=int, default=2, help="disturbed copies of each of its pictures")
    parser.add_argument("--generated", type=int, default=1500, help="how many pictures to generate")
    parser.add_argument("--model", type=Path, default=SHIPPED)
    options = parser.parse_args(words)
    makers = dict(generated_cases(options.generated))
    makers |= dict(corpus_cases(options.corpus, options.copies)) if options.corpus else {}
    options.lessons.mkdir(parents=True, exist_ok=True)
    files = [options.lessons / f"{name}.pickle" for name in makers]
    with ProcessPoolExecutor() as pool:
        cases = list(tqdm(pool.map(_kept, files, makers.values()), total=len(files)))
    export(cases, options.model)
    report(cases, held_out(cases))


def _kept(file: Path, make: Callable[[], Case]) -> Taught:
    if not file.exists():
        file.write_bytes(pickle.dumps(taught(make)))
    return pickle.loads(file.read_bytes())


if __name__ == "__main__":
    main()
