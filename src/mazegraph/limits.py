"""How large an input may be. Each limit is checked before the memory is taken."""

from mazegraph.errors import MazeError

MAX_PIXELS = 300_000_000
"""Above a 15001 x 15001 maze and a 200 megapixel photo."""
MAX_FRAME_PIXELS = 20_000_000
"""Of a video. 4K has 8.3 million."""
MAX_PAGES = 10_000
MAX_TEXT_BYTES = 50_000_000
"""Of a text maze or an SVG; also the characters of a board once its rows are padded."""
MAX_TEXT_LINES = 200_000
MAX_MARKS = 10_000
"""Letters that mark ends in a text maze."""
MAX_ENDS = 100
"""That are given, of which the nearest is taken."""
MAX_UNORDERED = 100
"""Checkpoints whose order is left open."""
MAX_ROUTES = 20
MAX_CORRIDORS = 200_000
"""Edges of a graph whose other routes are asked for."""
MAX_CHOICES = 5_000
"""Of those, the ways between forks that can lie on a route."""
MAX_SVG_TAGS = 2_000_000
"""The renderer draws a million elements at most."""
MAX_SVG_DEPTH = 100
"""Of elements within or referring to elements: the renderer overflows its stack at a few hundred."""
MAX_EDITS_BYTES = 1_000_000
MAX_ATTEMPT_BYTES = 5_000_000
MAX_YAML_BYTES = 100_000
"""Of a robot's map. It holds seven settings, and its parser is slow."""
MAX_UPLOAD_BYTES = 200_000_000
"""Of a file sent to the page, or through a pipe."""
MAX_NUMBER = 1e9
"""Of a coordinate or a length: far off any picture, and safe in integer arithmetic."""


def check_pixels(width: int, height: int) -> None:
    """Refuse a picture that is empty or too large.

    >>> check_pixels(15001, 15001)
    """
    if width * height == 0:
        raise MazeError(f"the picture is empty: {width} x {height} pixels")
    if width * height > MAX_PIXELS:
        raise too_many_pixels(f"{width} x {height} pixels")


def too_many_pixels(size: str) -> MazeError:
    return MazeError(
        f"the picture is too large ({size}): the limit is {MAX_PIXELS // 10**6} million pixels; "
        "crop it or scale it down"
    )
