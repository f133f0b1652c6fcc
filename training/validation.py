"""How many whole mazes the network alone gets right. A loss by pixels says little of that."""

from collections import Counter
from pathlib import Path

import numpy as np

from mazegraph.floor import Floor, network
from mazegraph.raster.rays import nearest_cell
from mazegraph.route.shortest import taut_route
from training.ranking.cases import Case
from training.ranking.generated import painted


def score(weights: Path, count: int) -> dict[str, int]:
    """How many of the same `count` scenes get the right answer, a wrong route, or wrongly none."""
    network.WEIGHTS = weights
    network._network.cache_clear()
    return dict(Counter(_outcome(painted(np.random.default_rng([seed, 2]))) for seed in range(count)))


def _outcome(case: Case) -> str:
    look = network.Look.at(case.pixels)
    floor = Floor((look.wall < 0.5) & (look.inside > 0.5), case.corridor)
    stops = [nearest_cell(floor.mask, floor.placement.cell(end), case.corridor) for end in case.ends]
    if (route := None if None in stops else taut_route(floor, stops)) is None:
        return "blocked" if case.is_right else "right"
    return "right" if case.is_right and case.is_right(route.points) else "leaked"
