"""How wide corridors and walls are. Every other length in a reading is stated in these."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazegraph.geometry import Mask
from mazegraph.raster.grids import distance, tally
from mazegraph.raster.labelling import label_pieces

RIDGE_SLOPE = 0.6
"""Distance to the sides rises at 1 off the middle line, 0.7 out of a corner, and at most 0.5 along it."""
HOLLOW = 1.6
"""Where a quarter of the gaps are so many times as wide as the usual one, that may be a hollow."""


def widths(mask: Mask, within: Mask | None = None) -> NDArray[np.float32]:
    """The width of `mask`, in cells, at each cell of its middle lines, in rising order."""
    depth = distance(mask)
    down, across = (cv2.Sobel(depth, -1, x, 1 - x, ksize=1, scale=0.5) for x in (0, 1))
    slope = cv2.magnitude(down, across)
    ridge = mask & (slope < RIDGE_SLOPE)
    if within is not None:
        ridge &= within
    # The middle of an even width falls between two cells, where the slope is a half.
    samples = np.minimum(2 * (np.minimum(depth[ridge], max(mask.shape)) + slope[ridge]) - 1, max(mask.shape))
    return np.sort(samples) if samples.size else np.ones(1, np.float32)


def typical_width(samples: NDArray[np.float32], share: float = 0.5) -> float:
    """The median of sorted widths, or another quantile.

    By length the cracks in a rough wall would decide, and by area one large room; the weights lie between.

    >>> typical_width(widths(np.tile([False, True, True, True, True, False], (9, 3))))
    4.0
    """
    weights = np.sqrt(samples).cumsum(dtype=float)
    return float(samples[np.searchsorted(weights, share * weights[-1])])


def up_to(samples: NDArray[np.float32], most: float) -> NDArray[np.float32]:
    """Those of some sorted widths that are no more than `most`; all of them if none is."""
    return samples[: np.searchsorted(samples, most, "right") or None]


def gap_widths(gaps: Mask, within: Mask) -> NDArray[np.float32]:
    """As `widths`, but without the hollows of walls that are drawn in outline."""
    found = widths(gaps, within)
    upper = found[len(found) * 3 // 4]
    if upper <= HOLLOW * typical_width(found):
        return found
    labels, boxes = label_pieces(gaps, 4)
    roomy = tally(labels, within & (2 * distance(gaps) >= upper), len(boxes)) > 0
    return widths(roomy.take(labels), within)
