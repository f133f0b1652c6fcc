"""One way to read a picture, and how far it can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mazegraph.floor.ink.cleaning import floor_of
from mazegraph.floor.ink.closeup import Closeup, closeup_of
from mazegraph.floor.ink.contrast import HALF
from mazegraph.floor.ink.merit import clarity, greener_walls, plausibility
from mazegraph.floor.ink.survey import Survey
from mazegraph.floor.learned.sight import Sight
from mazegraph.floor.model import Floor
from mazegraph.floor.tidy import FIGURE
from mazegraph.geometry import Point
from mazegraph.raster.grids import Levels
from mazegraph.raster.labelling import label_pieces
from mazegraph.raster.rays import sample

TRUSTED = 0.55
"""A reading of less merit gives an uncertain route."""
DUBIOUS = 0.95
"""Below this share of that merit, the picture may show no maze; of two flat tones, below half of it."""
TRUSTED_OUTDOORS = 0.9
"""The clarity that a maze of plants needs: their height and their shadows hide paths."""
ENDS_ON_WALLS = (1, 0.75, 0.3)
"""The factor on a reading's merit if it puts none, one or both of the given ends on a wall."""
MISPLACED = 0.6
"""The factor for two ends on walls if the reading is a flawless maze: then the user has likely missed."""
FLAWLESS = 0.97


@dataclass(frozen=True, eq=False)
class Reading:
    """A floor, with how much it looks like a maze, from 0 to 1."""

    floor: Floor
    merit: float
    trusted: bool
    dubious: bool
    """It may be no maze at all."""
    flawless: bool
    """Its floor is whole, and walled in."""
    closeup: Closeup
    survey: Survey
    paths: bool
    wall: float

    def with_sight(self, sight: Sight) -> "Reading":
        return _read(self.closeup, self.survey, paths=self.paths, sight=sight)

    def weighed(self, ends: Sequence[Point]) -> tuple[float, bool]:
        """Its merit beside the two outer `ends`, or else two markers; and whether both lie on walls."""
        spots = [marker.at for marker in self.floor.markers if marker.kind == "colour"]
        ends = ends or (spots if len(spots) == 2 else ())
        on_walls = sum(self._on_wall(end) for end in (*ends[:1], *ends[1:][-1:]))
        left = MISPLACED if on_walls == 2 and self.flawless else ENDS_ON_WALLS[on_walls]
        return self.merit * left, on_walls == 2

    def opposes(self, other: "Reading") -> bool:
        """Whether most of its floor is no floor to `other`."""
        points = self.floor.placement.points(np.argwhere(self.floor.mask[::3, ::3]) * 3)
        return bool(
            len(points) and sample(other.floor.mask, other.floor.placement.cells(points)).mean() < 0.3
        )

    def _on_wall(self, point: Point) -> bool:
        """A figure that stands free in a corridor is no wall."""
        floor = self.floor
        row, column = np.clip(floor.placement.cell(point), 0, np.subtract(floor.mask.shape, 1))
        reach = int(FIGURE * floor.corridor) + 1
        top, left = max(0, row - reach), max(0, column - reach)
        box = np.s_[top : row + reach, left : column + reach]
        labels, boxes = label_pieces(
            ~(floor.mask[box] | (floor.outside is not None and floor.outside[box])), 8
        )
        return bool(boxes[labels[row - top, column - left], 2:4].max() >= reach)


def read_as(pixels: Levels, corner: Point, survey: Survey, *, paths: bool) -> Reading:
    """Read the strokes of `survey` as walls or, with `paths`, as the floor."""
    return _read(closeup_of(pixels, corner, survey, paths=paths), survey, paths=paths)


def _read(closeup: Closeup, survey: Survey, *, paths: bool, sight: Sight | None = None) -> Reading:
    cue = survey.cue
    floor, wall = floor_of(
        closeup, paths=paths, crisp=cue.flat, may_weave=cue.shaded and not paths, sight=sight
    )
    # Crossings cut a weave into many pieces, which are no flaws.
    flaws = 0 if floor.bridges else closeup.pieces
    clear = survey.steadiness * survey.cover
    clear *= clarity(closeup.ink, closeup.ink >= HALF, closeup.region, closeup.corridor + closeup.wall, flaws)
    greener = greener_walls(closeup.pixels, floor.mask, closeup.region)
    plausible = plausibility(floor, wall, greener)
    merit, needed = clear * plausible * cue.prior, TRUSTED
    trusted = merit >= needed and (greener is None or clear >= TRUSTED_OUTDOORS)
    return Reading(
        floor,
        merit,
        trusted,
        merit < DUBIOUS * needed / (1 + cue.flat),
        plausible > FLAWLESS,
        closeup,
        survey,
        paths,
        wall,
    )
