"""All that a tab says of a picture when it asks about it."""

from typing import NamedTuple

from mazegraph.request import Edits


class Question(NamedTuple):
    edits: Edits
    view: str = "route"
    routes: int = 1
