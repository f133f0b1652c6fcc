"""Very large mazes whose corridors and walls are one pixel wide."""

import numpy as np
from numpy.typing import NDArray

from mazegraph.errors import MazeError
from mazegraph.raster.kernel import kernel
from mazegraph.synthetic.puzzle import Puzzle

# What a pixel holds. 0 to 3 are floor, and say by which heading it was reached.
WALL, FLOOR = 4, 5


def lattice(side: int, *, seed: int = 0, loops: int = 0) -> Puzzle:
    """A maze `side` pixels square, from an opening at the top left to one at the bottom right.

    `side` is odd. `loops` walls are knocked through, as far as there are walls left.
    The length is an exact count of steps.

    >>> lattice(3).length
    2.0
    """
    if side < 3 or side % 2 == 0:
        raise MazeError(f"a lattice's side must be odd and at least 3, not {side}")
    rng = np.random.default_rng(seed)
    # A spare row above and below saves the kernels from testing for the edge.
    padded = np.full((side + 2, side), WALL, np.uint8)
    grid = padded[1:-1]
    _carve(padded.ravel(), side, rng, loops)
    grid[0, 1] = grid[-1, -2] = FLOOR
    floor = grid != WALL
    rows, columns = np.divmod(_search(padded.ravel(), side), side)
    route = np.column_stack([columns, rows - 1]).astype(float)
    return Puzzle(floor * np.uint8(255), (1.0, 0.0), (side - 2.0, side - 1.0), route, floor, 2)


@kernel
def _carve(grid: NDArray[np.uint8], side: int, rng: np.random.Generator, loops: int) -> None:
    """Depth-first search with no stack: a room remembers the way back until it is finished."""
    steps = (1, side, -1, -side)
    choices = np.empty(4, np.int64)
    here = first = 2 * side + 1
    grid[here] = 0
    while True:
        column, count = here % side, 0
        inside = (column < side - 2, here < side * (side - 1), column > 1, here > 3 * side)
        for heading in range(4):
            if inside[heading] and grid[here + 2 * steps[heading]] == WALL:
                choices[count] = heading
                count += 1
        if count:
            heading = choices[int(rng.random() * count)]
            grid[here + steps[heading]] = FLOOR
            here += 2 * steps[heading]
            grid[here] = heading
        else:
            back = steps[grid[here]]
            grid[here] = FLOOR
            if here == first:
                break
            here -= 2 * back
    for _ in range(loops):
        for _ in range(100):  # nearly half of all tries find a wall, unless few are left
            row, column = 1 + int(rng.random() * (side - 2)), 1 + int(rng.random() * (side - 2))
            if (row + column) % 2 and grid[(row + 1) * side + column] == WALL:
                grid[(row + 1) * side + column] = FLOOR
                break


@kernel
def _search(grid: NDArray[np.uint8], side: int) -> NDArray[np.int64]:
    """The ends and corners of the shortest route, by breadth-first search from the end."""
    steps = (1, side, -1, -side)
    start, end = side + 1, side * (side + 1) - 2
    grid[end] = 1
    front = [end]
    while grid[start] == FLOOR:
        reached = []
        for here in front:
            for heading in range(4):
                if grid[here + steps[heading]] == FLOOR:
                    grid[here + steps[heading]] = heading
                    reached.append(here + steps[heading])
        front = reached
    corners, here = [start], start
    while here != end:
        heading = grid[here]
        here -= steps[heading]
        if grid[here] != heading:
            corners.append(here)
    return np.array(corners)
