"""The graph of any mask: roads, vessels, cracks or a maze."""

import math
import reprlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegraph.errors import MazeError
from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Placement, Points
from mazegraph.graph.network import Network, trace
from mazegraph.graph.reducing import reduced
from mazegraph.graph.spaced import Spaced, Voxels
from mazegraph.limits import MAX_NUMBER, check_pixels
from mazegraph.raster.grids import distance
from mazegraph.skeleton import Skeleton, thin
from mazegraph.skeleton.volumes import thin_volume

if TYPE_CHECKING:
    import networkx as nx

NARROW = 24
NOISY = 0.25
"""In a mask or a label image, fewer than this share of neighbours differ, of those that are both floor."""
Spacing = float | Sequence[float] | None


class _Mask(Floor):
    @cached_property
    def framed_clearance(self) -> NDArray[np.float32]:
        """The quick transform errs by 2%, which in narrow ways is a small part of a cell."""
        quick = distance(np.pad(self.mask, 1))
        return quick if quick.max() <= NARROW else super().framed_clearance


def skeleton_graph(
    mask: ArrayLike,
    *,
    spacing: Spacing = None,
    connectivity: int = 8,
    prune: float = 0.0,
    tracer: str = "own",
    image: ArrayLike | None = None,
) -> "nx.MultiGraph":
    """The junctions and endpoints of a mask or a volume, in which True (or any number but 0) is floor.

    A volume is indexed by slice, row and column, and its positions are x, y, z. `spacing` is the size of a
    pixel or a voxel: one number, or one for each of x, y and z. Lengths, widths and `prune` are in its unit.

    The graph has as many pieces and loops as the floor. With `connectivity` 8, pixels that meet at a corner
    are joined; with 4 they are not. Dead ends shorter than `prune` are removed, and the edges that
    they leave are joined up. `Network.to_networkx` lists the attributes. `image` holds a number for each
    cell, whose mean along each edge is then among them.

    A mask of over 2 million pixels whose corridors are all wide is traced on a coarser grid, at least 16
    cells to the usual corridor. Its widths may then be short by up to 2 of those cells.

    >>> graph = skeleton_graph(np.eye(4, dtype=bool))
    >>> list(graph.nodes(data="pos")), round(graph.size("weight"), 2)
    ([(0, (0.0, 0.0)), (1, (3.0, 3.0))], 4.24)
    >>> skeleton_graph(np.eye(4, dtype=bool), connectivity=4).number_of_edges()
    0
    """
    check_image(image, np.shape(mask) if image is not None else ())
    network = trace_mask(mask, spacing=spacing, connectivity=connectivity, prune=prune, tracer=tracer)
    return network.to_networkx(unit="px" if spacing is None else "", image=image)


def check_image(image: ArrayLike | None, shape: tuple[int, ...]) -> None:
    if image is not None and (np.shape(image) != shape or np.asarray(image).dtype.kind not in "biuf"):
        raise MazeError(
            f"the image must hold one number for each cell of the mask: {shape}, not {np.shape(image)}"
        )


def trace_mask(
    mask: ArrayLike,
    placement: Placement | None = None,
    *,
    spacing: Spacing = None,
    connectivity: int = 8,
    prune: float = 0.0,
    tracer: str = "own",
    lattice: bool = False,
) -> Network:
    """As `skeleton_graph`, but in arrays, and for a mask that lies in its picture as `placement` says.

    Pass `lattice` for a text maze, whose lengths count steps even if it has open rooms.

    >>> trace_mask(np.ones((1, 6), bool), Placement.resized(2)).lengths.tolist()
    [10.0]
    """
    connectivity = 8 if connectivity == 26 else connectivity
    if connectivity not in (4, 8):
        raise MazeError(f"connectivity must be 4 or 8, not {connectivity!r}")
    if not (isinstance(prune, Real) and 0 <= float(prune) < math.inf):
        raise MazeError(f"prune must be a length of 0 or more, not {prune!r}")
    cells = _as_mask(mask)
    sides, fine = _sides(spacing, cells.ndim), placement or Placement()
    if cells.ndim > 2 or np.ptp(sides):
        return trace(_spaced(cells, sides, fine, connectivity, tracer), tracer, prune=prune)
    cells, factor = (cells, 1) if lattice else reduced(cells, connectivity)
    pitch = (fine.pitch[0] * factor, fine.pitch[1] * factor)
    coarse = Placement(fine.point([(factor - 1) / 2] * 2), pitch, fine.cell_length * factor * sides[0])
    # Tracing goes by the width of the floor at each place, never by the usual corridor.
    floor = _Mask(cells, corridor=1, placement=coarse, lattice=lattice or _is_lattice(cells))
    guided = connectivity == 4
    with ThreadPoolExecutor(1) as aside:
        if not (guided or floor.lattice):  # Peeling needs no widths, so they are measured meanwhile.
            aside.submit(lambda: floor.framed_clearance)
        skeleton = thin(floor, connectivity, guided=guided)
    return trace(skeleton, tracer, prune=prune)


def _spaced(mask: Mask, sides: Points, placement: Placement, connectivity: int, tracer: str) -> Skeleton:
    if mask.ndim == 2:
        lines = thin(Floor(mask, corridor=1), connectivity).cells
    elif connectivity == 8 and tracer == "own":
        (mask, lines), connectivity, placement = thin_volume(mask, sides), 26, Voxels()
    else:
        raise MazeError("a volume has one connectivity, in which corners join, and only our own tracer")
    placement = replace(placement, cell_length=placement.cell_length * float(sides.min()))
    floor = Spaced(mask, 1, placement, centre_lines=lines, sides=tuple(sides / sides.min()))
    return Skeleton(floor, lines, connectivity)


def _sides(spacing: Spacing, dimensions: int) -> Points:
    """Of a cell, in the order of the array's axes."""
    try:
        sides = np.broadcast_to(np.array(1 if spacing is None else spacing, float), dimensions)[::-1]
    except (TypeError, ValueError):
        sides = np.zeros(1)
    if not (sides.min() > 0 and sides.max() < min(MAX_NUMBER, 1e6 * sides.min())):
        raise MazeError(
            f"spacing must be one length above 0, or {dimensions} of them, not {reprlib.repr(spacing)}"
        )
    return sides


def _as_mask(mask: ArrayLike) -> Mask:
    try:
        array = np.asarray(mask)
    except ValueError:
        raise MazeError("the rows of a mask must all be the same length") from None
    # Three or four columns are far more likely to be colours.
    is_picture = array.ndim == 3 and array.shape[2] in (3, 4) and min(array.shape[:2]) > 3
    if array.ndim not in (2, 3) or is_picture or array.dtype.kind not in "biuf":
        raise MazeError(
            f"a mask is a 2-D or 3-D array of booleans or numbers, not {array.dtype} of shape {array.shape}; "
            "threshold a picture first"
        )
    check_pixels(array.shape[-1], math.prod(array.shape[:-1]))
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise MazeError("the mask holds NaN; replace it with 0 for wall or 1 for floor")
    if array.dtype != bool:
        _refuse_greys(array)
    # The booleans of a 1-bit Pillow image hold the byte 255.
    return np.ascontiguousarray((array.view(np.uint8) if array.dtype == bool else array) != 0)


def _refuse_greys(array: NDArray[Any]) -> None:
    """Any number but 0 is floor. That is right for labels, but not for chances or a JPEG's noise."""
    some = array[:: max(1, array.size // 1_000_000)]
    if array.dtype.kind == "f" and ((some > 0) & (some < 1)).any() and np.ptp(some[some != 0]):
        raise MazeError("the array holds values between 0 and 1, so it is no mask: give such as array > 0.5")
    # A label comes in solid pieces. Noise changes its value from one cell to the next.
    pairs = (some[..., 1:] != 0) & (some[..., :-1] != 0)
    values = some[..., 1:][pairs & (some[..., 1:] != some[..., :-1])]
    if len(values) > max(20, NOISY * np.count_nonzero(pairs)):
        level = f"{array.max() / 2:g}"
        raise MazeError(
            f"the array holds greys or a JPEG's noise, so it is no mask: give such as array > {level}"
        )


def _is_lattice(mask: Mask) -> bool:
    """Whether rooms of one pixel alternate with posts of one pixel, along both rows and columns."""
    for row, column in ((0, 0), (0, 1), (1, 0), (1, 1)):
        posts, rooms = mask[row::2, column::2], mask[1 - row :: 2, 1 - column :: 2]
        if not posts.any() and 2 * np.count_nonzero(rooms) > rooms.size:
            return True
    return False
