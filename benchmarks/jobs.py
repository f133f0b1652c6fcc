"""Each job times us and a peer in turn on the same input, checks both answers, and yields rows."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import contenders
import cv2
import inputs
import numpy as np
from inputs import Case
from PIL import Image
from stopwatch import Run, command, warm
from table import Row, Side, mean_of

import mazegraph
from mazegraph import synthetic
from mazegraph.synthetic import generate, lattice
from mazegraph.synthetic.tubes import tubes

MAZEGRAPH = (sys.executable, "-m", "mazegraph")
MASKS = ((1, 601), (2, 401), (3, 301), (5, 201), (10, 151), (20, 101), (35, 71), (60, 51))
"""The corridor in pixels, and the side of the lattice that is enlarged to it."""
LOOPS = 40
FRONT_TOLERANCE = 0.01
"""Of the longest distance: how far the two fronts may differ."""
TUBES = ((2, 120), (4, 200), (8, 300))
"""Their radius, and the side of the volume."""
TRIPS, ROBOT = 40, 4
"""On each map, and the robot's radius in cells."""
HD = 1280, 720
HUGE = 15001
PILE, PILE_SAMPLE = 100, 6
"""Pictures that are checked, and how many of them the baseline is timed on."""


@dataclass(frozen=True)
class Bench:
    folders: Sequence[Path]
    baseline: list[str]
    """A script and its options."""
    seed: int
    every: int
    scratch: Path

    @cached_property
    def pictures(self) -> list[Case]:
        listed = [case for folder in self.folders for case in inputs.listed_pictures(folder)]
        return (listed or list(inputs.generated_pictures(self.scratch, self.seed)))[:: self.every]

    @property
    def baseline_name(self) -> str:
        return " ".join([Path(self.baseline[0]).name, *self.baseline[1:]])

    def ours(self, case: Case, **environment: str) -> Run:
        return command([*MAZEGRAPH, *case.arguments, "-o", self.scratch / "out.svg", "--json"], environment)

    def theirs(self, case: Case) -> Run:
        return command(
            [sys.executable, *self.baseline, *case.arguments, "-o", self.scratch / "out.svg", "--json"]
        )

    def compared(self, job: str, results: Sequence[tuple[Case, Run, Run]]) -> Row:
        cases, ours, theirs = zip(*results, strict=True)
        timed = sum(not np.isnan(run.seconds) for run in ours)
        return Row(f"{job}, median of {timed}", _side(cases, ours), self.baseline_name, _side(cases, theirs))


def whole_command(bench: Bench) -> Iterator[Row]:
    for rehearsal in (bench.ours, bench.theirs):
        rehearsal(bench.pictures[0])
    results = [(case, bench.ours(case), bench.theirs(case)) for case in bench.pictures]
    yield bench.compared("Whole command with SVG", results)
    if large := [result for result in results if result[0].is_large]:
        yield bench.compared("The same, 5 megapixels and more", large)


def warm_solve(bench: Bench) -> Iterator[Row]:
    """A crash leaves no time to compare, so on that picture only the answers count."""
    results = []
    for case in (case for case in bench.pictures if case.is_large):
        ours = warm(contenders.our_solution, case.path, case.start, case.end, then=contenders.as_printed)
        theirs = warm(contenders.script_solution, [*bench.baseline, *case.arguments, "--json"])
        if ours.answer is None or theirs.answer is None:
            ours, theirs = (run._replace(seconds=np.nan) for run in (ours, theirs))
        results.append((case, ours, theirs))
    if results:
        yield bench.compared("Warm `solve`, 5 megapixels and more", results)


def lattices(bench: Bench) -> Iterator[Row]:
    found = [case for folder in bench.folders for case in inputs.found_lattices(folder)]
    rows = []
    for case in found or (
        inputs.generated_lattice(bench.scratch, bench.seed, *kind) for kind in inputs.LATTICES
    ):
        maze = case.mask, case.start, case.end
        ours = warm(contenders.our_solution, *maze, then=contenders.as_printed)
        theirs = warm(contenders.dijkstra3d_route, *maze)
        right = "none" if theirs.answer is None else case.is_right({"points": theirs.answer})
        job = f"Warm `solve` on a mask: {case.path.stem}"
        rows.append(Row(job, _side([case], [ours]), "dijkstra3d", Side.of([theirs], [right])))
        yield rows[-1]
    yield mean_of("Warm `solve` on a mask", rows)


def graphs(bench: Bench) -> Iterator[Row]:
    """A graph is right if it has one piece, and the loops that the maze was given."""
    rows = []
    for corridor, side in MASKS:
        mask = np.pad(
            lattice(side, seed=bench.seed, loops=LOOPS).floor.repeat(corridor, 0).repeat(corridor, 1), 1
        )
        sides = {}
        for name in ("our", "sknw", "skan"):
            run = warm(getattr(contenders, f"{name}_graph"), mask, then=contenders.pieces_and_loops)
            sides[name] = Side.of([run], ["none" if run.answer is None else run.answer == (1, LOOPS)])
        peer = min("sknw", "skan", key=lambda name: np.nan_to_num(sides[name].seconds, nan=np.inf))
        job = f"Mask to networkx graph: {corridor} px corridors, {len(mask)} px square"
        rows.append(Row(job, sides["our"], f"skeletonize and {peer}", sides[peer]))
        yield rows[-1]
    yield mean_of("Mask to networkx graph", rows)


def volumes(bench: Bench) -> Iterator[Row]:
    """A graph is right if it has the tree's branches, and their whole length to within 10%."""
    for radius, side in TUBES:
        tree = tubes(side, radius, seed=bench.seed)
        length = np.linalg.norm(np.diff(tree.branches, axis=1), axis=2).sum()
        sides = {}
        for name in ("our", "sknw", "skan"):
            run = warm(getattr(contenders, f"{name}_graph"), tree.mask, then=contenders.branches_and_length)
            count, measured = run.answer or (0, 0)
            sides[name] = Side.of(
                [run], [bool(count == len(tree.branches) and abs(measured / length - 1) < 0.1)]
            )
        peer = min("sknw", "skan", key=lambda name: np.nan_to_num(sides[name].seconds, nan=np.inf))
        job = f"Volume to networkx graph: tubes of radius {radius}, {side} voxels across"
        yield Row(job, sides["our"], f"skeletonize and {peer}", sides[peer])


def trips(bench: Bench) -> Iterator[Row]:
    """Random trips on a map that is loaded already. The peer is given the floor that the robot fits on."""
    maps = [path for folder in bench.folders for path in sorted(folder.glob("*.yaml"))]
    for path in maps or [inputs.generated_map(bench.scratch, bench.seed)]:
        room = inputs.room_on(path, ROBOT)
        ends = np.random.default_rng(bench.seed).choice(np.argwhere(room), (TRIPS, 2)).tolist()
        theirs = warm(contenders.pyastar2d_trips, np.where(room, 1, np.inf).astype(np.float32), ends)
        for job, call in (
            ("with all checks", contenders.our_trips),
            ("the route alone", contenders.our_routes),
        ):
            ours, peer = (
                Side.of([run], run.answer or ["none"]) for run in (warm(call, path, ends, ROBOT), theirs)
            )
            yield Row(f"{TRIPS} further trips, {job}: {path.parent.name}", ours, "pyastar2d", peer)


def png(bench: Bench) -> Iterator[Row]:
    case = inputs.generated_lattice(bench.scratch, bench.seed, 4001, 0)
    bench.ours(case)
    drawn = command([*MAZEGRAPH, *case.arguments, "-o", bench.scratch / "out.png", "--json"])
    yield Row(
        "Whole command with PNG, 4001 x 4001",
        _side([case], [drawn]),
        "our SVG",
        _side([case], [bench.ours(case)]),
    )


def front(bench: Bench) -> Iterator[Row]:
    corridor = 20
    mask = generate("square", 60, seed=bench.seed, corridor=corridor, wall=4, loops=LOOPS).floor
    source = tuple(np.argwhere(mask)[0].tolist())
    ours, theirs = (
        warm(contenders.our_front, mask, source, corridor),
        warm(contenders.skfmm_front, mask, source),
    )
    verdict: str | bool = "none"
    if ours.answer is not None and theirs.answer is not None:
        apart = abs(ours.answer[mask] - theirs.answer[mask]).max() / theirs.answer[mask].max()
        verdict = bool(apart <= FRONT_TOLERANCE)
    job = f"One fast-marching front, {len(mask)} px square"
    yield Row(job, Side.of([ours], [verdict]), "scikit-fmm", Side.of([theirs], []))


def huge(bench: Bench) -> Iterator[Row]:
    bench.ours(inputs.generated_lattice(bench.scratch, bench.seed, 101, 0))
    case = inputs.generated_lattice(bench.scratch, bench.seed, HUGE, 0)
    yield Row(f"Whole command with SVG, {HUGE} x {HUGE}", _side([case], [bench.ours(case)]))


def pile(bench: Bench) -> Iterator[Row]:
    """`check` finds the ends itself, and is right if it solves each maze and finds its route unique."""
    folder = bench.scratch / "pile"
    cases = list(inputs.generated_pile(folder, bench.seed, PILE))

    def check(path: Path, workers: int) -> Side:
        run = command([*MAZEGRAPH, "check", path, "--workers", workers, "--json"])
        rows = json.loads(run.answer)["rows"]
        verdicts = [bool(row["unique"]) if row["status"] == "solved" else row["status"] for row in rows]
        return Side.of([run], verdicts + ["none"] * (PILE - len(rows)))

    check(cases[0].path, 1)
    two, one = check(folder, 2), check(folder, 1)
    yield Row(f"`check` on {PILE} pictures, two workers", two, "one worker", one)
    sample = cases[:PILE_SAMPLE]
    each = _side(sample, [bench.theirs(case) for case in sample])
    peer = f"{bench.baseline_name} on each ({PILE} times the median of {PILE_SAMPLE})"
    yield Row("The same", two, peer, each._replace(seconds=each.seconds * PILE))


def frames(bench: Bench) -> Iterator[Row]:
    """The time of a frame, once the maze is read; the peer solves each frame as a picture."""
    clip, end = synthetic.clip(60, seed=bench.seed)
    zoom = HD[1] / len(clip[0])
    view = np.array([[zoom, 0, (HD[0] - HD[1]) / 2], [0, zoom, 0]])
    clip = [cv2.warpAffine(frame, view, HD, borderMode=cv2.BORDER_REPLICATE) for frame in clip]
    end, times, statuses = tuple(view @ (*end, 1)), [], []
    for step in mazegraph.follow(clip, start="red", end=end):
        times.append(time.perf_counter())
        statuses.append(step.status in ("solved", "arrived"))
    Image.fromarray(clip[-1]).save(path := bench.scratch / "frame.bmp")
    ends = ["--start={:.0f},{:.0f}".format(*step.at), "--end={:.0f},{:.0f}".format(*end)]
    theirs = warm(contenders.script_solution, [*bench.baseline, str(path), *ends, "--json"])
    ours = Side.of([Run(float(np.diff(times).mean()), 0, None)], statuses)._replace(peak=np.nan)
    yield Row("A frame of 1280 x 720", ours, bench.baseline_name, Side(theirs.seconds, theirs.peak))


def first_run(bench: Bench) -> Iterator[Row]:
    case = next(inputs.generated_pictures(bench.scratch, bench.seed))
    first, second = (
        _side([case], [bench.ours(case, NUMBA_CACHE_DIR=str(bench.scratch / "kernels"))]) for _ in "12"
    )
    yield Row("The first run, which compiles", first, "our second run", second)


def _side(cases: Sequence[Case], runs: Sequence[Run]) -> Side:
    return Side.of(runs, [case.verdict(run.answer) for case, run in zip(cases, runs, strict=True)])


JOBS = {
    "command": whole_command,
    "warm": warm_solve,
    "lattice": lattices,
    "graph": graphs,
    "volume": volumes,
    "trips": trips,
    "front": front,
    "png": png,
    "huge": huge,
    "check": pile,
    "frames": frames,
    "first": first_run,
}
