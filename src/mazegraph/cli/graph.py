"""``mazegraph graph PICTURE``: the skeleton graph of any mask."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from mazegraph import output
from mazegraph.cli import options as shared
from mazegraph.cli.console import progress, report
from mazegraph.cli.outputs import check_outputs, default_output, write_all
from mazegraph.errors import MazeError
from mazegraph.output.formats import GRAPH_FORMATS, suffix_of
from mazegraph.request import Scale

DESCRIPTION = """\
examples:
  mazegraph graph maze.png                     write maze.graph.svg
  mazegraph graph roads.png --prune 15 -o roads.graphml
  mazegraph graph stack.tif --spacing 1um,1um,3um -o edges.csv

Find the junctions and endpoints of a mask (roads, vessels, cracks or a maze),
and the length and widths of each edge between them. No ends are needed. The
pages of a TIFF are one volume, unless --page picks one. --walls names the
shade of the background."""


def run(argv: Sequence[str]) -> int:
    """Trace the picture that `argv` names, and return the exit status."""
    options = _parse(argv)
    hints = shared.hints(options)
    check_outputs(options.output, GRAPH_FORMATS, "graph", [options.picture])
    paths = options.output or [default_output(options.picture, "graph")]

    with progress():
        # The numeric libraries load here, after the help and any complaint about the flags.
        from mazegraph.floor.masks import mask_of, mask_of_stack
        from mazegraph.graph import trace_mask
        from mazegraph.picture import Picture, load
        from mazegraph.picture.stack import load_stack
        from mazegraph.scaling import scale_of

        # A page of a TIFF is a picture like any other.
        stack = load_stack(options.picture, options.channel) if options.page is None else None
        if stack is None:
            picture = load(options.picture, page=shared.page(options), walls=hints.walls)
            if options.channel is not None:
                raise MazeError("--channel is for a whole TIFF stack")
            mask, placement = mask_of(picture, hints)
        else:
            mask, placement = mask_of_stack(stack.greys, hints), None
            picture = Picture(mask.max(axis=0), Path(options.picture))  # As seen through all its slices.
        check_outputs(paths, GRAPH_FORMATS, "graph", picture.files)
        scale, spacing = scale_of(picture, options.scale, options.ruler), None
        if options.spacing is not None and scale.is_real:
            raise MazeError("--spacing is a scale already: give no other")
        if sides := options.spacing or (stack and not scale.is_real and stack.spacing):
            scale, spacing = Scale.of_spacing(sides)
        network = trace_mask(
            mask,
            placement,
            spacing=spacing,
            connectivity=options.connectivity,
            prune=scale.pixels(options.prune),
            tracer=options.tracer,
            lattice=picture.board is not None,
        )
        files = {path: output.render_graph(picture, network, suffix_of(path), scale=scale) for path in paths}
        wrote = write_all(files)

    result = output.graph_json(network, scale) | {"files": list(files)} if options.json else None
    pages = shared.other_pages(options, picture.pages)
    if stack:
        pages = [
            f"Traced all {len(mask):,} slices as one volume" + f", with a spacing of {sides}" * bool(sides)
        ]
    report(result, output.graph_summary(network, scale), *pages, *wrote)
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
    group.add_argument("--channel", type=int, metavar="N", help="the channel of a TIFF stack, from 1")
    shared.add_tracer(group)
    shared.add_reading(parser)
    text = "the size of a voxel or an oblong pixel, such as 0.5um,0.5um,2um (default: the file's)"
    shared.add_units(parser).add_argument("--spacing", metavar="X,Y[,Z]", help=text)
    return parser.read(argv)
