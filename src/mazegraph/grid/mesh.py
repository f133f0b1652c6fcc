"""Two families of evenly spaced lines, fitted to the walls through perspective and a bent page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazegraph.floor.model import Floor
from mazegraph.geometry import Placement, Points
from mazegraph.grid.faces import Faces, Places, faces_of, projected, squaring

POWERS = np.array([(a, b) for a in range(5) for b in range(5 - a)])
"""The terms of the polynomial that takes up the bending."""
STIFFNESS = np.array([0, 0, 1e-4, 1e-3, 4e-3])[POWERS.sum(axis=1)]
"""By degree. A small maze has too few lines to say how the page bends between them."""
PERIODS = np.geomspace(3.4, 0.4, 160)
"""The spacings that are tried, in corridors. In an open arena the usual corridor is several cells wide."""
SEED = 5
"""In corridors: the radius of the part that is fitted first, over which a page is nearly flat."""
NEAR_A_LINE, SHARE_ON_LINES = 0.14, 0.82
"""Within this share of a cell of its line lies at least this share of the faces."""
OBLONG = 1.65
"""The most by which a cell is longer than it is wide, as a slanted view shows a square one."""
EQUALLY_WIDE = 0.07
"""Walls within this of half the spacing are as wide as the corridors, and so are tiles."""
FINEST_TILE = 0.3
"""In corridors. Finer tiles are only the thickness of the lines, which fit any neat drawing."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """A mesh position is column + i row, with the lines at whole numbers. It is the `Layout` of a grid."""

    placement: Placement
    squaring: Points
    terms: Places
    """The polynomial from a squared position to the mesh."""
    thickness: complex
    """Of the upright walls and of the level ones, in cells of the mesh."""
    kind: Literal["walls", "tiles"] = "walls"
    size: tuple[int, int] = (0, 0)
    """Rows and columns."""

    def from_floor(self, places: Places) -> Places:
        return np.asarray(_powers(projected(self.squaring, places)) @ self.terms)

    def to_floor(self, places: Places) -> Places:
        """The polynomial is nearly linear, so a few steps along its slope undo it."""
        squared, slope = np.zeros_like(places), self.terms[[5, 1]]
        for _ in range(6):
            miss = places - _powers(squared) @ self.terms
            squared = (squared + miss.real / slope[0].real + 1j * miss.imag / slope[1].imag).view(float)
            squared = squared.clip(-4, 4).view(complex)
        return projected(np.linalg.inv(self.squaring).astype(float), squared)

    def moved(self, by: complex, times: int = 1) -> "Mesh":
        """With its positions multiplied, and then shifted."""
        return replace(self, terms=self.terms * times + by * (POWERS.sum(axis=1) == 0))

    def points(self, cells: ArrayLike) -> Points:
        lattice = np.asarray(cells, float) @ (1j, 1)
        at = self.to_floor(np.atleast_1d(lattice / 2 if self.kind == "walls" else lattice + 0.5 + 0.5j))
        return self.placement.points(np.stack([at.imag, at.real], axis=-1)).reshape(np.shape(cells))

    def cells(self, points: ArrayLike) -> Points:
        at = self.from_floor(np.asarray(self.placement.cells(points) @ (1j, 1), complex))
        at = at * 2 if self.kind == "walls" else at - 0.5 - 0.5j
        return np.stack([at.imag, at.real], axis=-1)


def meshes(floor: Floor) -> Iterator[Mesh]:
    """The meshes that the faces lie on, the coarsest first: any finer one fits as well."""
    faces = faces_of(floor)
    if len(faces.places) < 40 or (homography := squaring(faces)) is None:
        return
    squared = projected(homography, faces.places)
    inward = projected(homography, faces.places + faces.inward * 1j) - squared
    inward, corridor = inward * -1j / abs(inward), floor.corridor / faces.places.std()
    level = Faces(squared * -1j, inward * -1j)
    families = [list(islice(_families(turned, corridor), 2)) for turned in (Faces(squared, inward), level)]
    for (across, wide), (down, high) in product(*families):
        if abs(np.log(across[5] / down[5])) > np.log(OBLONG):
            continue
        # The second family was fitted in a view turned through a right angle.
        turned = [POWERS.tolist().index([b, a]) for a, b in POWERS.tolist()]
        mesh = Mesh(
            floor.placement,
            homography,
            across + 1j * (down * (-1.0) ** POWERS[:, 1])[turned],
            wide + 1j * high,
        )
        if max(abs(wide - 0.5), abs(high - 0.5)) < EQUALLY_WIDE:
            if 0.5 / across[5] >= FINEST_TILE * corridor:
                yield replace(mesh.moved(0.5 + 0.5j, 2), thickness=0, kind="tiles")
            continue
        yield mesh
        if max(abs(wide), abs(high)) < 2 * EQUALLY_WIDE:
            yield replace(mesh, thickness=0, kind="tiles")


def _families(faces: Faces, corridor: float) -> Iterator[tuple[Points, float]]:
    """For the upright faces: polynomials that are whole on the middles of the walls, and the walls' width."""
    upright = abs(faces.inward.real) > 0.9
    places, sides = faces.places[upright], np.sign(faces.inward.real[upright])
    if len(places) < 10:
        return
    away = abs(places - places[abs(places).argmin()])
    radius = max(SEED * corridor, float(np.quantile(away, min(1, 60 / len(away)))))
    near = np.flatnonzero(away <= radius)
    near = near[:: len(near) // 400 + 1]
    waves = np.exp(2j * np.pi * places[near].real / (PERIODS[:, None] * corridor))
    lefts, rights = (waves[:, sides[near] == side].sum(axis=1) for side in (1, -1))
    agreement = (abs(lefts) + abs(rights)) / len(near)
    peaks = (agreement >= np.roll(agreement, 1)) & (agreement > np.roll(agreement, -1))
    powers = _powers(places)
    for peak in np.flatnonzero(peaks & (agreement > max(0.55, 0.8 * agreement.max())))[:3]:
        thickness = (np.angle(rights[peak] * lefts[peak].conj()) / (2 * np.pi) + 0.12) % 1 - 0.12
        terms = np.zeros(len(POWERS))
        terms[[0, 5]] = -np.angle(lefts[peak]) / (2 * np.pi) - thickness / 2, 1 / (PERIODS[peak] * corridor)
        if family := _grown(powers, sides, away / radius, np.append(terms, thickness)):
            yield family


def _grown(powers: Points, sides: Points, away: Points, guess: Points) -> tuple[Points, float] | None:
    """Fit ever more of the faces, each to the line that the fit so far puts it nearest to."""
    design, reach = np.column_stack([powers, sides / 2]), 1.0
    while reach < 2 * max(1, away.max()):
        lines = np.rint(design @ guess)
        weights = (away <= reach) * (1 - ((design @ guess - lines) / 0.35) ** 2).clip(0) ** 2
        weighted = design.T * weights / max(1, weights.sum())
        guess = np.linalg.solve(weighted @ design + np.diag(np.append(STIFFNESS, 0) + 1e-9), weighted @ lines)
        reach *= 1.3
    fits = np.mean(abs(design @ guess - np.rint(design @ guess)) < NEAR_A_LINE) >= SHARE_ON_LINES
    return (guess[:-1], float(guess[-1])) if fits and guess[5] > 0 else None


def _powers(places: Places) -> Points:
    x, y = (np.vander(np.ravel(axis), 5, increasing=True) for axis in (places.real, places.imag))
    return np.asarray(x[:, POWERS[:, 0]] * y[:, POWERS[:, 1]]).reshape(*np.shape(places), len(POWERS))
