"""Deciding each wall and each tile from all the evidence along it."""

from dataclasses import replace

import cv2
import numpy as np

from mazegraph.floor.model import Floor
from mazegraph.geometry import Mask, Points
from mazegraph.grid.mesh import Mesh, meshes
from mazegraph.grid.model import Grid
from mazegraph.grid.ruling import Ruling, ruling_of
from mazegraph.raster.grids import bounds, square
from mazegraph.raster.labelling import boxes_of
from mazegraph.raster.rays import values_at

SAMPLES = 12
"""Along each side of a cell."""
INSET = 0.17
"""In cells: how far from its walls the inside of a cell begins. The mesh may be that far off."""
CLEAR, SOLID = 0.2, 0.7
"""Shares of wall in a cell's inside, or along a side: below which it is open, and above which it is shut."""
UNEXPLAINED = 0.04
"""The most of the cells that may be neither, as under a figure."""
USED = 0.7
"""The least share of the lines of a fitted mesh that have a wall on them."""
FEWEST, MOST = 6, 250_000
"""Cells of floor in a grid that is fitted."""


Lines = Mesh | Ruling


def find_mesh(floor: Floor) -> Lines | None:
    """The lines that explain the walls of a floor that was read from a picture, if any do."""
    if floor.lattice or floor.bridges or (floor.chance is None and floor.outside is None):
        return None
    if (ruling := ruling_of(floor)) and _explains(ruling, floor):
        return ruling
    for fitted in meshes(floor):
        mesh = _over_the_floor(fitted, floor)
        if mesh is not None and _explains(mesh, floor):
            return mesh
    return None


def grid_of(floor: Floor, mesh: Lines | None, *, thin_walls: bool = False) -> Grid | None:
    """The grid of a floor. A lattice is its own; `thin_walls` says that its even rows are for walls."""
    if floor.bridges:
        return None
    if floor.lattice:
        rows, columns = box = np.s_[0:, 0:] if floor.outside is None else bounds(~floor.outside)
        placement = replace(floor.placement, first=floor.placement.point((rows.start, columns.start)))
        return Grid("walls" if thin_walls else "tiles", floor.mask[box], placement)
    if mesh is None:
        return None
    insides = _insides(mesh, _sampled(mesh, floor, ~floor.mask, beyond=True))
    walls = _sampled(mesh, floor, ~floor.ground, beyond=False)
    if mesh.kind == "tiles":
        # The tile of an opening is partly outside.
        grid = Grid("tiles", (_insides(mesh, walls) < 0.5) & (insides < 1), mesh)
    else:
        shut = np.ones((2 * len(insides) + 1, 2 * insides.shape[1] + 1))
        shut[1::2, ::2] = _sides(walls, mesh.thickness.imag, mesh.thickness.real)
        shut[::2, 1::2] = _sides(walls.T, mesh.thickness.real, mesh.thickness.imag).T
        # Doors that are much narrower than their sides belong to a plan, and not to a grid.
        if np.count_nonzero((shut > 2 * CLEAR) & (shut < 1)) > UNEXPLAINED * insides.size + 1:
            return None
        lattice = shut < 1
        # Walls on only some of a mesh's lines belong to larger cells, which are oblong or uneven.
        walled = (~lattice[1::2, 2:-1:2]).any(axis=0), (~lattice[2:-1:2, 1::2]).any(axis=1)
        if isinstance(mesh, Mesh) and any(np.size(lines) > 3 and lines.mean() < USED for lines in walled):
            return None
        lattice[1::2, 1::2] = insides < 0.5
        grid = Grid("walls", lattice, mesh)
    return grid if _has_the_floors_connections(grid, floor) else None


def _has_the_floors_connections(grid: Grid, floor: Floor) -> bool:
    """Whether the cells fall into the same pieces as the floor under them, with as many loops."""
    places = np.argwhere(grid.lattice)
    places = places[(places % 2).all(axis=1)] if grid.kind == "walls" else places
    on_floor = values_at(floor.pieces, floor.placement.cells(grid.layout.points(places)))
    pairs = np.unique(np.column_stack([on_floor, grid.floor.pieces[tuple(places.T)]])[on_floor > 0], axis=0)
    if not len(pairs) or not len(pairs) == len(set(pairs[:, 0])) == len(set(pairs[:, 1])):
        return False
    # Each loop goes round a piece of wall. A lone post is one on the grid, and a dot is one on the floor.
    walked = np.isin(floor.pieces, pairs[:, 0])
    on_grid = np.isin(grid.floor.pieces, pairs[:, 1])
    least, most = (_loops(walked, size) for size in (1.5 * floor.corridor, 0))
    return _loops(on_grid, 3) <= most and least <= _loops(on_grid, 0)


def _loops(floor: Mask, least: float) -> int:
    """How many pieces of wall the floor goes round, of those that are longer than `least`."""
    boxes = boxes_of(np.pad(~floor, 1, constant_values=True), 8)
    return int(np.count_nonzero(boxes[2:, 2:4].max(axis=1, initial=0) > least))


def _over_the_floor(mesh: Mesh, floor: Floor) -> Mesh | None:
    """The mesh from cell 0 on, just large enough for the floor and, of tiles, the wall round it."""
    step = max(1, int(floor.corridor / 2), int((floor.mask.size / 40_000) ** 0.5))
    reached = (
        mesh.from_floor(np.argwhere(floor.mask[::step, ::step]) @ (1j, 1) * step).view(float).reshape(-1, 2)
    )
    if not len(reached):
        return None
    first = np.floor(reached.min(axis=0)) - 2
    columns, rows = (np.ceil(reached.max(axis=0)) + 2 - first).astype(int).tolist()
    if rows * columns > MOST:
        return None
    mesh = replace(mesh.moved(-complex(*first)), size=(rows, columns))
    open_ = _insides(mesh, _sampled(mesh, floor, ~floor.mask, beyond=True)) < CLEAR
    if np.count_nonzero(open_) < FEWEST:
        return None
    down, across = bounds(open_)
    if mesh.kind == "tiles":
        walled = _insides(mesh, _sampled(mesh, floor, ~floor.ground, beyond=False)) > SOLID
        top, bottom = (walled[row, across].mean() > 0.5 for row in (down.start - 1, down.stop % rows))
        left, right = (
            walled[down, column].mean() > 0.5 for column in (across.start - 1, across.stop % columns)
        )
        down = slice(down.start - top, down.stop + bottom)
        across = slice(across.start - left, across.stop + right)
    size = int(down.stop - down.start), int(across.stop - across.start)
    return replace(mesh.moved(-complex(across.start, down.start)), size=size) if min(size) > 1 else None


def _explains(mesh: Lines, floor: Floor) -> bool:
    """Whether nearly every cell is plainly floor or plainly not. Between thin walls, few are solid."""
    blocked = _insides(mesh, _sampled(mesh, floor, ~floor.mask, beyond=True))
    walled = _insides(mesh, _sampled(mesh, floor, ~floor.ground, beyond=False))
    rooms = np.count_nonzero(blocked < CLEAR)
    if mesh.kind == "walls" and np.count_nonzero(walled > SOLID) > rooms / 4:
        return False
    return bool(np.count_nonzero((blocked >= CLEAR) & (blocked <= SOLID)) <= UNEXPLAINED * rooms + 0.5)


def _sampled(mesh: Lines, floor: Floor, cells: Mask, *, beyond: bool) -> Mask:
    """`cells` seen square on, with half a cell of the mesh round it. `beyond` is what lies off the floor."""
    rows, columns = mesh.size
    knots = np.stack(np.meshgrid(np.arange(-1, rows + 2), np.arange(-1, columns + 2), indexing="ij"), axis=-1)
    places = floor.placement.cells(mesh.points(2 * knots if mesh.kind == "walls" else knots - 0.5))
    spacing = (
        max(np.quantile(np.linalg.norm(np.diff(places, axis=axis), axis=2), 0.9) for axis in (0, 1)) / SAMPLES
    )
    fine = cv2.resize(places[..., ::-1].astype(np.float32), None, fx=SAMPLES, fy=SAMPLES)[
        SAMPLES:-SAMPLES, SAMPLES:-SAMPLES
    ]
    # A wall thinner than the spacing of the samples must not slip between them.
    thick = cv2.dilate(cells.view(np.uint8), square(spacing + 1))
    return cv2.remap(thick, fine[..., 0], fine[..., 1], cv2.INTER_NEAREST, borderValue=(int(beyond),)).view(
        bool
    )


def _within(thickness: float) -> slice:
    """The samples across a cell that are clear of its walls."""
    inset = min(round((max(0, thickness) / 2 + INSET) * SAMPLES), SAMPLES // 2 - 1)
    return slice(inset, SAMPLES - inset)


def _insides(mesh: Lines, samples: Mask) -> Points:
    half = SAMPLES // 2
    cells = samples[half:-half, half:-half].reshape(mesh.size[0], SAMPLES, mesh.size[1], SAMPLES)
    return np.asarray(
        cells[:, _within(mesh.thickness.imag), :, _within(mesh.thickness.real)].mean(axis=(1, 3))
    )


def _sides(walls: Mask, level: float, upright: float) -> Points:
    """For each upright side, the share of the lanes across it that meet a wall."""
    half = SAMPLES // 2
    sides = walls[half:-half].reshape(-1, SAMPLES, walls.shape[1] // SAMPLES, SAMPLES)
    reach = _within(upright).start + 1
    return np.asarray(
        sides[:, _within(level - INSET), :, half - reach : half + reach].any(axis=3).mean(axis=1)
    )
