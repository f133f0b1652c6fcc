"""What the readers make of one view, alone and together."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mazegraph.floor import readers
from mazegraph.floor.marks import carried_on, marks_in, walls_along
from mazegraph.floor.model import Marker
from mazegraph.floor.pen import pen_in
from mazegraph.floor.view import View
from mazegraph.raster.grids import Grid

PATH = 0.55
"""In rooms: the widest stroke that is taken for a path. A wider one is the floor between two walls."""


class Chances:
    """Chances of wall, by the name of the way to read them. `walls` is their tone, if the user gave it."""

    def __init__(self, view: View, walls: str | None, labels: Sequence[Marker]) -> None:
        self.marks = marks_in(view)
        self.view, self.markers = view, (*self.marks.markers, *labels)
        self.pen = pen_in(view)
        self.tones = [walls] if walls else ["dark", "light"]
        self._inks: dict[str, Grid] = {}

    def usual(self) -> dict[str, Grid]:
        """The few that settle most pictures. Those that keep closest to the pixels come first."""
        found = {self.likeliest_ink: self.ink}
        if self.pen:
            found["ink without the line"] = self.ink * ~self.pen.smear
        if self._network_counts:
            found |= {"colours": self.colours, "network and colours": (self.network + self.colours) / 2}
        return found

    def further(self) -> dict[str, Grid]:
        """For walls that are not of one colour."""
        if not self._network_counts:
            return {}
        return {"network and ink": (self.network + self.ink) / 2, "network": self.network}

    def unusual(self) -> dict[str, Grid]:
        """For when the network has taken the floor for the walls, or a faint line for one."""
        found = {name: self._ink(name) for name in self._ink_names if name != self.likeliest_ink}
        found[f"bold {self.likeliest_ink}"] = self.ink**3
        tones = [tone for tone in ("dark", "light") if self.tones != [tone] and not self.pen]
        return found | {f"{tone} paths": self._paths(tone) for tone in tones}

    @cached_property
    def network(self) -> Grid:
        """It takes many bold walls for drawn lines, so those count unless they have an ink of their own."""
        if (look := self.view.look) is None:
            return self.ink
        walls = self._walls if self.pen else np.minimum(self._walls + 0.6 * look.line, 1)
        return carried_on(walls, self.marks.spots, self.view.pitch)

    @cached_property
    def likeliest_ink(self) -> str:
        """Of the ways to read ink, the one that is most like the network's reading."""
        if self.view.look is None:
            return self._ink_names[0]
        return max(self._ink_names, key=lambda name: self.view.likeness(self._ink(name), self.network))

    @property
    def ink(self) -> Grid:
        return self._ink(self.likeliest_ink)

    @cached_property
    def colours(self) -> Grid:
        return self._unmarked(readers.colours(self.view, self.network))

    @property
    def _network_counts(self) -> bool:
        """Not if it contradicts the tone that the user gave."""
        either_tone = len(self.tones) > 1
        return bool(self.view.look and (either_tone or self.view.likeness(self.ink, self.network) > 0))

    @property
    def _ink_names(self) -> list[str]:
        return [f"{tone} {kind}" for tone in self.tones for kind in ("strokes", "shade")]

    def _ink(self, name: str) -> Grid:
        if name not in self._inks:
            tone, kind = name.split()
            read = (
                self.strokes(tone) if kind == "strokes" else readers.shade(self.view, light=tone == "light")
            )
            self._inks[name] = self._unmarked(read)
        return self._inks[name]

    def strokes(self, tone: str) -> Grid:
        """With the marks still in."""
        if tone not in self._inks:
            self._inks[tone] = readers.strokes(self.view, light=tone == "light")
        return self._inks[tone]

    def _paths(self, tone: str) -> Grid:
        """The strokes are the way, as on a map of roads or a line that a robot follows."""
        return 1 - np.maximum(
            readers.strokes(self.view, light=tone == "light", widest=PATH), self.marks.cover
        )

    def _unmarked(self, chance: Grid) -> Grid:
        """Under a mark, a wall is one that shows there, or one that runs in from beside it."""
        chance = np.where(self.marks.cover, self._walls, chance)
        return carried_on(chance, self.marks.spots, self.view.pitch)

    @cached_property
    def _walls(self) -> Grid:
        """Those that the network sees, and those that it takes for part of a mark."""
        if (look := self.view.look) is None:
            return np.zeros(self.view.shape, np.float32)
        return np.asarray(np.maximum(look.wall, walls_along(self.view, look.wall > 0.5, self.marks)))
