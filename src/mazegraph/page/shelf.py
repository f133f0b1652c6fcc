"""The pictures that are open, kept in memory within a bound."""

import hashlib
import math
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from mazegraph.batch.finding import several_mazes
from mazegraph.batch.model import Crop
from mazegraph.errors import MazeError
from mazegraph.limits import MAX_PIXELS
from mazegraph.maze import Maze
from mazegraph.picture import decode, load
from mazegraph.request import Edits

MOST_PICTURES = 8


@dataclass(frozen=True, eq=False)
class Entry:
    """A maze, and what the command line would call it."""

    maze: Maze
    name: str
    """Only ever shown: nothing is opened by it."""
    flags: tuple[str, ...] = ()
    """Those that it was loaded with, but for the page."""
    edits: Edits = field(default_factory=Edits)
    """What a tab begins with."""
    book: bytes | Path | None = None
    """A file of several pages: as it was uploaded, or where the command line said that it is."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """If the command line named it: the names and contents of its file, and of a map's picture."""
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def digest_of_walls(self) -> str:
        picture = self.maze.picture
        cells = picture.occupancy.free if picture.occupancy else picture.drawn
        return (
            hashlib.blake2b(np.ascontiguousarray(cells).data, digest_size=12).hexdigest() + f"{len(cells):x}"
        )

    @cached_property
    def digest(self) -> str:
        """The same for the same maze in any run of the server. A browser files its edits under this."""
        board, occupancy = self.maze.picture.board, self.maze.picture.occupancy
        more = sorted(board.marks.items()) if board else occupancy and astuple(occupancy.frame)
        return self.digest_of_walls + (
            hashlib.blake2b(repr(more).encode(), digest_size=6).hexdigest() if more else ""
        )

    @cached_property
    def mazes(self) -> list[Crop]:
        """The crop of each maze, if the picture holds several."""
        return several_mazes(self.maze)

    def turned_to(self, page: int) -> "Entry":
        if self.book is None:
            raise MazeError("this picture has no other pages")
        source = self.book
        picture = decode(source, page=page) if isinstance(source, bytes) else load(source, page=page)
        return Entry(Maze(picture), self.name, self.flags, book=self.book)

    @contextmanager
    def turn(self) -> Iterator[Maze]:
        """The maze, for one thread at a time: two would each read the picture."""
        with self._lock:
            yield self.maze


class Shelf:
    """Holds the uploads that were used last, and `given`, which is never let go. For one thread only."""

    def __init__(
        self, given: Entry | None = None, most: int = MOST_PICTURES, pixels: int = MAX_PIXELS
    ) -> None:
        self.given, self._most, self._pixels = given, most, pixels
        self._entries: OrderedDict[str, Entry] = OrderedDict()

    def add(self, entry: Entry) -> None:
        """Keep `entry`, and drop as many of the others as it takes to stay within the bound."""
        self._entries[entry.key] = entry
        while len(self._entries) > 1 and self._is_overfull():
            self._entries.popitem(last=False)

    def get(self, key: str) -> Entry | None:
        """The entry with this key, unless it has been dropped."""
        if key in self._entries:
            self._entries.move_to_end(key)
            return self._entries[key]
        return self.given if self.given and self.given.key == key else None

    def _is_overfull(self) -> bool:
        pixels = sum(math.prod(entry.maze.picture.size) for entry in self._entries.values())
        held = sum(
            {id(e.book): len(e.book) for e in self._entries.values() if isinstance(e.book, bytes)}.values()
        )
        return len(self._entries) > self._most or pixels + held // 3 > self._pixels
