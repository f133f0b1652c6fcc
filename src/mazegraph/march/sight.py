"""Whether a straight line keeps to the floor."""

import math

from mazegraph.geometry import Mask
from mazegraph.kernel import kernel

GRAZE = 1e-6
"""A line this close to a wall cell, in cells, touches it."""


@kernel
def in_sight(mask: Mask, a: tuple[float, float], b: tuple[float, float]) -> bool:
    """Whether every cell that the segment from `a` to `b` touches, even at a corner, is True in `mask`.

    The ends are fractional rows and columns; a cell reaches half a unit each way from its centre. Pass tuples
    of floats, so that one compiled version serves every caller. Other kernels may call this one.

    >>> import numpy as np
    >>> bend = np.array([[True, True], [False, True]])
    >>> in_sight(bend, (0.0, 0.0), (0.0, 1.0)), in_sight(bend, (0.0, 0.0), (1.0, 1.0))
    (True, False)
    """
    (top, left), (bottom, right) = (a, b) if a[0] <= b[0] else (b, a)
    reach = 0.5 + GRAZE
    for row in range(math.ceil(top - reach), math.floor(bottom + reach) + 1):
        enters, leaves = left, right
        if bottom > top:
            slope = (right - left) / (bottom - top)
            enters = left + slope * (max(row - reach, top) - top)
            leaves = left + slope * (min(row + reach, bottom) - top)
        first, last = math.ceil(min(enters, leaves) - reach), math.floor(max(enters, leaves) + reach)
        if row < 0 or row >= mask.shape[0] or first < 0 or last >= mask.shape[1]:
            return False
        for column in range(first, last + 1):
            if not mask[row, column]:
                return False
    return True
