"""``mazegraph graph PICTURE``: the skeleton graph of any mask."""

import argparse
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mazegraph import output
from mazegraph.batch.report import cell, printable
from mazegraph.cli import options as shared
from mazegraph.cli.console import progress, report, say
from mazegraph.errors import MazeError
from mazegraph.output.formats import GRAPH_FORMATS, check_outputs, suffix_of, write_all
from mazegraph.request import Scale

if TYPE_CHECKING:
    from mazegraph.graph import Network
    from mazegraph.picture import Picture

NAME = "{name}"
"""In the name of an output, this stands for that of the picture."""
DESCRIPTION = """\
examples:
  mazegraph graph maze.png                     write maze.graph.svg
  mazegraph graph roads.png --prune 15 -o roads.graphml
  mazegraph graph stack.tif --spacing 1um,1um,3um -o edges.csv
  mazegraph graph *.png -o all.csv -o {name}.graphml

Find the junctions and endpoints of a mask (roads, vessels, cracks or a maze),
and the length and widths of each edge between them. No ends are needed. The
pages of a TIFF are one volume, unless --page picks one. --walls names the
shade of the background."""


class Traced(NamedTuple):
    picture: "Picture"
    network: "Network"
    scale: Scale
    image: Any
    remarks: list[str]


def run(argv: Sequence[str]) -> int:
    """Trace the pictures that `argv` names, and return the exit status."""
    options = _parse(argv)
    names, several = list(dict.fromkeys(options.pictures)), len(set(options.pictures)) > 1
    shared.hints(options)
    joined = [path for path in options.output if several and NAME not in path]
    if any(suffix_of(path) != ".csv" for path in joined):
        raise MazeError(
            f"only a .csv holds several graphs: put {NAME} in the output's name, as -o {NAME}.graphml"
        )
    if several and options.image:
        raise MazeError("--image is for one mask")
    patterns = (
        [path for path in options.output if path not in joined] if options.output else [f"{NAME}.graph.svg"]
    )
    paths = {name: [path.replace(NAME, Path(name).stem) for path in patterns] for name in names}
    if several and patterns and len({Path(name).stem.casefold() for name in names}) < len(names):
        raise MazeError(
            "two of the files have one name, so their outputs would too: write one .csv, or rename one"
        )
    check_outputs([*joined, *chain(*paths.values())], GRAPH_FORMATS, "graph", [*names, options.image])

    results, lines, graphs, wrote = [], [], {}, []
    for name in names:
        try:
            with progress():
                picture, network, scale, image, remarks = _traced(name, options)
                check_outputs([*joined, *paths[name]], GRAPH_FORMATS, "graph", picture.files)
                files = {
                    p: output.render_graph(picture, network, suffix_of(p), scale=scale, image=image)
                    for p in paths[name]
                }
                wrote += write_all(files)
        except MazeError as error:
            if not several:
                raise
            say(f"mazegraph: {error}")
            results.append({"file": name, "status": "error", "error": str(error)})
            continue
        if joined:
            graphs[cell(name)] = network.to_networkx(scale.per_pixel, scale.unit)
        results.append({"file": name} | output.graph_json(network, scale) | {"files": list(files)})
        lines += [f"{printable(name)}: " * several + output.graph_summary(network, scale), *remarks]
    if graphs:
        wrote += write_all(dict.fromkeys(joined, output.edge_table(graphs, named=True)))
    failed = any(result["status"] == "error" for result in results)
    result = (
        {"status": "error" if failed else "ok", "graphs": results, "files": joined} if several else results[0]
    )
    result.pop("file", None)
    report(result if options.json else None, *lines, *wrote)
    return 2 * failed


def _traced(name: str, options: argparse.Namespace) -> Traced:
    # The numeric libraries load here, after the help and any complaint about the flags.
    from mazegraph.floor.masks import mask_of, mask_of_stack
    from mazegraph.graph.masks import check_image, trace_mask
    from mazegraph.picture import Picture, load
    from mazegraph.picture.model import scale_of
    from mazegraph.picture.stack import load_stack, load_values

    # A page of a TIFF is a picture like any other.
    hints, stack = shared.hints(options), load_stack(name, options.channel) if options.page is None else None
    if stack is None:
        picture = load(name, page=shared.page(options), walls=hints.walls)
        if options.channel is not None:
            raise MazeError("--channel is for a whole TIFF stack")
        mask, placement = mask_of(picture, hints)
    else:
        mask, placement = mask_of_stack(stack.greys, hints), None
        picture = Picture(mask.max(axis=0), Path(name))  # As seen through all its slices.
    image = load_values(options.image, options.channel) if options.image else None
    check_image(image, mask.shape if stack else picture.pixels.shape[:2])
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
    whole = f"Traced all {len(mask):,} slices as one volume" + f", with a spacing of {sides}" * bool(sides)
    return Traced(
        picture, network, scale, image, [whole] if stack else shared.other_pages(options, picture.pages)
    )


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = shared.Parser("mazegraph graph", "%(prog)s PICTURE... [-o FILE]... [options]", DESCRIPTION)
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help=argparse.SUPPRESS)
    shared.add_output(parser, GRAPH_FORMATS, "NAME.graph.svg")
    group = parser.add_argument_group("the graph")
    text = "remove dead ends shorter than this (pixels, or such as 0.2m), and join up what is left"
    group.add_argument("--prune", default="0", metavar="LENGTH", help=text)
    text = "8 joins pixels that meet at a corner (default); 4, as in a maze, does not"
    group.add_argument("--connectivity", type=int, choices=(4, 8), default=8, help=text)
    group.add_argument("--channel", type=int, metavar="N", help="the channel of a TIFF stack, from 1")
    group.add_argument(
        "--image", metavar="FILE", help="give each edge the mean_value of this picture or stack"
    )
    shared.add_tracer(group)
    shared.add_reading(parser)
    text = "the size of a voxel or an oblong pixel, such as 0.5um,0.5um,2um (default: the file's)"
    shared.add_units(parser).add_argument("--spacing", metavar="X,Y[,Z]", help=text)
    return parser.read(argv)
