"""The mazes that the page offers to try. They are generated when first asked for."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from PIL import Image

from mazegraph.synthetic import Look, Puzzle, generate, photograph, printed

DESK = 150, 116, 84
JPEG_QUALITY = 88


@dataclass(frozen=True)
class Example:
    """A generated maze, as the file that a user might have."""

    name: str
    title: str
    draw: Callable[[], Puzzle]

    @cached_property
    def content(self) -> bytes:
        """The picture, in the format that its name says."""
        file, kind = io.BytesIO(), Image.registered_extensions()[PurePath(self.name).suffix]
        Image.fromarray(self.draw().pixels).save(file, kind, quality=JPEG_QUALITY)
        return file.getvalue()


def _photo() -> Puzzle:
    page = printed(generate("square", 16, seed=3, corridor=32, wall=5, margin=50), show_through=0.06)
    return photograph(page, seed=2, desk=DESK, shadow=0.22, perspective=0.045, jpeg=None)


def _round() -> Puzzle:
    return generate("circular", 17, seed=4, corridor=30, wall=5, ends="centre", margin=50)


def _weave() -> Puzzle:
    return generate("weave", 13, seed=2, corridor=30, wall=4, margin=50, look=Look(rounded=True))


def _gates() -> Puzzle:
    look = Look(walls=((38, 92, 66),), floor=(244, 240, 224))
    return generate("hexagonal", 11, seed=1, corridor=24, wall=8, spare_openings=2, margin=50, look=look)


EXAMPLES = {
    example.name: example
    for example in (
        Example("example-photo.jpg", "A photo", _photo),
        Example("example-round.png", "To the centre", _round),
        Example("example-weave.png", "Over and under", _weave),
        Example("example-gates.png", "Four gates", _gates),
    )
}
