"""One maze and its route as a PDF."""

import math

from mazegraph.output.pdf import operators
from mazegraph.output.pdf.binding import Binder
from mazegraph.output.pdf.original import original_of
from mazegraph.solution import Solution


def as_pdf(solution: Solution, style: operators.Style) -> bytes:
    """An uncertain route is dotted, and each doubt has a ring."""
    corridor = solution.floor.corridor * min(solution.floor.placement.pitch)
    original = original_of(solution.picture, corridor)
    per_pixel, way = math.hypot(*original.matrix[:2]), solution.route
    line = operators.route(way, corridor, style, per_pixel, dotted=bool(solution.doubts)) if way else ""
    binder = Binder([original])
    binder.add_page(original, line + operators.rings(solution.doubts, per_pixel))
    return binder.content()
