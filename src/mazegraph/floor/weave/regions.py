"""Which pieces of open ground are tubes, which are background, and which is the outside."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazegraph.floor.weave.crossings import Crossings
from mazegraph.floor.weave.outlines import Outlines
from mazegraph.geometry import Mask, Points
from mazegraph.raster.grids import dilated, distance
from mazegraph.raster.labelling import label_pieces, unite
from mazegraph.raster.rays import run, sample, values_at

Labels = NDArray[np.int32]

ROLLER = 0.65
"""The radius, in tube widths, of a ball that rolls round the maze and cannot enter a tube."""
SIGN = 3
"""In tube widths. Ink smaller than this, standing alone, is a letter, an arrow or a dot."""
SPACING = 2
"""Outlines are probed at every so many cells."""
HEMMED_IN = 0.3
"""Background has a tube across this share of its edge or more. A tube has none, except at its mouths."""
CARRIES = 0.25
"""Tubes pass over about as often as under. Background seems to, less than this share as often."""
ROUNDS = 3
"""Each round follows the known tubes through one more crossing with a blurred end."""
SLIMMEST = 0.3
"""In tube widths: how far from its walls a tube gets, somewhere."""


@dataclass(frozen=True, eq=False)
class Contacts:
    """Places along the walls, with the region at each and the one across a single outline (0 for none)."""

    at: Points
    here: Labels
    across: Labels


def open_ground(walls: Mask, width: float) -> Mask:
    """The ground round the maze, up to the openings of its tubes, with any signs that stand on it."""
    labels, boxes = label_pieces(walls, 8)
    radius = ROLLER * width + 1
    border = int(radius) + 2
    solid = np.pad((boxes[:, 2:4].max(axis=1) > SIGN * width)[labels], border)
    roomy, spans = label_pieces(distance(~solid) > radius, 8)
    # A frame may stand between the maze and the edge, so any ground that spans the maze counts.
    spanning = (spans[:, 2:4] > boxes[:, 2:4].max(axis=0) / 2).all(axis=1)
    return np.asarray((dilated(spanning[roomy], radius + 1) & ~solid)[border:-border, border:-border])


def find_contacts(ground: Mask, labels: Labels, outlines: Outlines, thickest: float) -> Contacts:
    """Look through the walls, no further than one outline of `thickest` cells."""
    probes = np.arange(0, len(outlines.cells), SPACING)
    at, facing = outlines.cells[probes], outlines.facing(probes)
    inside = at + facing
    depth = run(ground, inside, facing, thickest, over=False)
    beyond = inside + facing * depth.clip(max=thickest)[:, None]
    thin = (depth > 0) & (depth + 0.5 <= thickest) & sample(ground, beyond)
    return Contacts(at, values_at(labels, at), values_at(labels, beyond * thin[:, None]) * thin)


def find_tubes(labels: Labels, crossings: Crossings, contacts: Contacts) -> Mask:
    """For each region, whether it is a tube.

    An outline has a tube on one side and background on the other, except at a mouth. So the two ends of a
    crossing are always of one kind, and the kind that passes over most crossings is the tubes.
    """
    ends, over = values_at(labels, crossings.mouths), values_at(labels, crossings.over)
    # A crossing with one blurred end might be false, so it may not decide the kind of a whole region.
    group = unite(ends[crossings.clear & ends.all(axis=1)], int(labels.max()) + 1)[0].astype(np.int32)
    count = len(group)
    ends, over, here, across = (group[found] for found in (ends, over, contacts.here, contacts.across))
    edge, votes = np.bincount(here, minlength=count), np.bincount(over, minlength=count)
    deep = distance(labels > 0) > SLIMMEST * np.median(crossings.width)
    eligible = np.bincount(group[labels[deep]], minlength=count) > 0

    # A sealed maze has two such groups, which in a dense weave meet mostly at each other's mouths.
    interwoven = votes >= CARRIES * np.bincount(ends[:, 0], minlength=count)
    trusted = crossings.clear & interwoven[ends[:, 0]]

    tube = np.zeros(count, bool)
    for _ in range(ROUNDS):
        anchored = trusted | (tube[ends].any(axis=1) & tube[over])
        eligible[ends[anchored]] = True
        telling = (across > 0) & ~sample(crossings.only(anchored).decks(labels.shape), contacts.at)
        near, far = here[telling], across[telling]
        hemmed = np.bincount(near[tube[far]], minlength=count)
        waiting = np.flatnonzero(eligible & ~tube & (hemmed < HEMMED_IN * edge))
        for candidate in waiting[np.lexsort((-edge[waiting], -votes[waiting]))]:
            if candidate and hemmed[candidate] < HEMMED_IN * edge[candidate]:
                tube[candidate] = True
                hemmed += np.bincount(near[far == candidate], minlength=count)
    return np.asarray(tube[group])
