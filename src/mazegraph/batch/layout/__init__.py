"""Where on a page mazes may be, among titles, frames and pictures: print_marks -> clusters -> crops."""

from mazegraph.batch.layout.crops import find_crops
from mazegraph.batch.layout.print_marks import Marks

__all__ = ["Marks", "find_crops"]
