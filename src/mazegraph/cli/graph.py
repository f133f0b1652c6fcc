"""``mazegraph graph PICTURE``: the skeleton graph of any mask."""

import argparse
from collections.abc import Sequence

from mazegraph import output
from mazegraph.cli import options as shared
from mazegraph.cli.console import progress, report
from mazegraph.cli.outputs import check_outputs, default_output, write_all
from mazegraph.output.formats import GRAPH_FORMATS, suffix_of

DESCRIPTION = """\
examples:
  mazegraph graph maze.png                     write maze.graph.svg
  mazegraph graph roads.png --prune 15 -o roads.graphml
  mazegraph graph vessels.tif --walls dark --scale 2um -o edges.csv

Find the junctions and endpoints of a mask (roads, vessels, cracks or a maze),
and the length and narrowest width of each edge between them. No ends are
needed. --walls names the shade of the background."""


def run(argv: Sequence[str]) -> int:
    """Trace the picture that `argv` names, and return the exit status."""
    options = _parse(argv)
    hints = shared.hints(options)
    check_outputs(options.output, GRAPH_FORMATS, "graph", [options.picture])
    paths = options.output or [default_output(options.picture, "graph")]

    with progress():
        # The numeric libraries load here, after the help and any complaint about the flags.
        from mazegraph.floor import mask_of
        from mazegraph.graph import trace_mask
        from mazegraph.picture import load
        from mazegraph.scaling import scale_of

        picture = load(options.picture, page=options.page, walls=hints.walls)
        check_outputs(paths, GRAPH_FORMATS, "graph", picture.files)
        scale = scale_of(picture, options.scale, options.ruler)
        prune = scale.pixels(options.prune)
        mask, placement = mask_of(picture, hints)
        network = trace_mask(
            mask,
            placement,
            connectivity=options.connectivity,
            prune=prune,
            tracer=options.tracer,
            lattice=picture.board is not None,
        )
        files = {path: output.render_graph(picture, network, suffix_of(path), scale=scale) for path in paths}
        wrote = write_all(files)

    result = output.graph_json(network, scale) | {"files": list(files)} if options.json else None
    report(result, output.graph_summary(network, scale), *wrote)
    return 0


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = shared.Parser("mazegraph graph", "%(prog)s PICTURE [-o FILE]... [options]", DESCRIPTION)
    parser.add_argument("picture", metavar="PICTURE", help=argparse.SUPPRESS)
    shared.add_output(parser, GRAPH_FORMATS, "NAME.graph.svg")
    group = parser.add_argument_group("the graph")
    text = "remove dead ends shorter than this (pixels, or such as 0.2m), and join up what is left"
    group.add_argument("--prune", default="0", metavar="LENGTH", help=text)
    text = "8 joins pixels that meet at a corner (default); 4, as in a maze, does not"
    group.add_argument("--connectivity", type=int, choices=(4, 8), default=8, help=text)
    shared.add_tracer(group)
    shared.add_reading(parser)
    shared.add_units(parser)
    return parser.read(argv)
