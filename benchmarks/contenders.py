"""The calls that are timed warm. Each imports its own libraries, so that no other's count in its memory."""

import io
import json
import sys
from contextlib import redirect_stdout
from functools import cache
from runpy import run_path
from typing import Any

import numpy as np

Pair = tuple[int, int]


def our_solution(source: Any, start: Pair, end: Pair) -> Any:
    import mazegraph

    return mazegraph.solve(source, start=start, end=end)


def as_printed(solution: Any) -> str:
    route = solution.route and {"points": solution.route.points.tolist(), "under": solution.route.under}
    return json.dumps({"status": solution.status, "route": route}, default=int)


def script_solution(words: list[str]) -> str:
    """What the `main` of a baseline script prints. The script is loaded once."""
    sys.argv = words
    with redirect_stdout(io.StringIO()) as printed:
        _script(words[0])["main"]()
    return printed.getvalue()


_script = cache(run_path)


def dijkstra3d_route(mask: np.ndarray, start: Pair, end: Pair) -> np.ndarray:
    """The transpose is in the order that it wants, and is indexed by x, y."""
    import dijkstra3d

    return dijkstra3d.binary_dijkstra(mask.T, start, end, connectivity=4, background_color=0)


def our_graph(mask: np.ndarray) -> Any:
    import mazegraph

    return mazegraph.skeleton_graph(mask)


def sknw_graph(mask: np.ndarray) -> Any:
    import sknw
    from skimage.morphology import skeletonize

    return sknw.build_sknw(skeletonize(mask), multi=True)


def skan_graph(mask: np.ndarray) -> Any:
    from skan.csr import Skeleton, skeleton_to_nx
    from skimage.morphology import skeletonize

    return skeleton_to_nx(Skeleton(skeletonize(mask)))


def pieces_and_loops(graph: Any) -> Pair:
    import networkx as nx

    pieces = nx.number_connected_components(graph)
    return pieces, graph.number_of_edges() - len(graph) + pieces


def branches_and_length(graph: Any) -> tuple[int, float]:
    """skan keeps each branch's voxels, and not its length."""
    lengths = [
        edge["weight"] if "weight" in edge else np.linalg.norm(np.diff(edge["path"], axis=0), axis=1).sum()
        for _, _, edge in graph.edges(data=True)
    ]
    return len(lengths), float(sum(lengths))


def our_trips(path: Any, ends: list[list[Pair]], radius: int) -> list[str]:
    """The rehearsal loads the map."""
    solved = (_loaded(path).solve(start=a[::-1], end=b[::-1], clearance=f"{radius}px") for a, b in ends)
    return ["right" if solution.status == "solved" else "none" for solution in solved]


def our_routes(path: Any, ends: list[list[Pair]], radius: int) -> list[str]:
    from mazegraph.route.shortest import shortest_route

    start, end = ends[0]
    network = _network(path, tuple(start), tuple(end), radius)
    cell = network.skeleton.floor.placement.cell
    return ["right" if shortest_route(network, [cell(a[::-1]), cell(b[::-1])]) else "none" for a, b in ends]


@cache
def _network(path: Any, start: Pair, end: Pair, radius: int) -> Any:
    return _loaded(path).solve(start=start[::-1], end=end[::-1], clearance=f"{radius}px").network


@cache
def _loaded(path: Any) -> Any:
    import mazegraph

    return mazegraph.Maze(path)


def pyastar2d_trips(costs: np.ndarray, ends: list[list[Pair]]) -> list[str]:
    import pyastar2d

    found = (pyastar2d.astar_path(costs, a, b, allow_diagonal=True) for a, b in ends)
    return ["none" if path is None else "right" for path in found]


def our_front(mask: np.ndarray, source: Pair, corridor: int) -> np.ndarray:
    from mazegraph.floor import Floor
    from mazegraph.march.front import march

    return march(Floor(mask, corridor), source)


def skfmm_front(mask: np.ndarray, source: Pair) -> np.ndarray:
    import skfmm

    level = np.ones(mask.shape)
    level[source] = 0
    return skfmm.distance(np.ma.masked_array(level, ~mask)).filled(np.inf)
