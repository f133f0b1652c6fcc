"""The parser, and the flags that several subcommands share."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import fields
from typing import Any, NoReturn

from mazegraph.errors import MazeError
from mazegraph.request import Hints


class Parser(argparse.ArgumentParser):
    """A parser whose complaints are one line, and which takes ``--start -5,10``."""

    def __init__(self, command: str, usage: str, description: str, epilog: str = "") -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            command, usage, description, epilog, formatter_class=layout, add_help=False, allow_abbrev=False
        )
        self.register("action", None, _Once)

    def read(self, argv: Sequence[str]) -> argparse.Namespace:
        """The options in `argv`. Call this once, when every flag has been added."""
        about = self.add_argument_group("about")
        about.add_argument("-h", "--help", action="help", help="show this help")
        about.add_argument("--version", action=_Version, nargs=0, help="show the version")
        arguments: list[str] = []
        for argument in argv:
            # Standing alone, a negative coordinate would be taken for a flag.
            if arguments and re.match(r"-\.?\d", argument) and re.fullmatch(r"--[\w-]+", arguments[-1]):
                arguments[-1] += f"={argument}"
            else:
                arguments.append(argument)
        with redirect_stdout(sys.stderr if "--json" in arguments else sys.stdout):
            return self.parse_args(arguments)

    def error(self, message: str) -> NoReturn:
        raise MazeError(f"{message} (see {self.prog} --help)")


class _Once(argparse.Action):
    """Stores a value. argparse's own action would drop the first of two without a word."""

    def __call__(self, parser: Any, options: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        given = vars(parser).setdefault("given", {})
        if given.setdefault(self.dest, value) != value:
            parser.error(f"{flag} takes one value, and is given twice")
        setattr(options, self.dest, value)


class _Version(argparse.Action):
    """Looks the version up only when asked, which saves every other run the import."""

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print("mazegraph", version("mazegraph"))
        sys.exit()


def add_output(
    parser: Parser,
    formats: Sequence[str],
    default: str,
    json: str = "print one JSON object, whatever happens",
) -> argparse._ArgumentGroup:
    """Add -o and --json."""
    group = parser.add_argument_group("output")
    text = f"write a {' '.join(formats)} file; repeats (default: {default})"
    group.add_argument("-o", "--output", action="append", default=[], metavar="FILE", help=text)
    group.add_argument("--json", action="store_true", help=json)
    return group


def add_reading(parser: Parser) -> None:
    """Add --page and the flags that `hints` gathers."""
    flag = parser.add_argument_group("reading the picture (seldom needed)").add_argument
    flag("--page", type=int, metavar="N", help="the page of a PDF or a TIFF, from 1")
    flag("--crop", metavar="X0,Y0,X1,Y1", help="look only inside this box")
    flag("--walls", metavar="{dark,light,0,1}", help="the shade of the walls or, in a text, their digit")
    flag("--threshold", metavar="LEVEL", help="the grey, 0 to 255, that parts walls from floor")
    flag("--floor", metavar="X,Y", help="a point that shows the floor's colour")
    flag("--wall-colour", metavar="X,Y", help="a point that shows the walls' colour")
    flag("--wall-color", dest="wall_colour", help=argparse.SUPPRESS)


def page(options: argparse.Namespace) -> int:
    return 1 if options.page is None else int(options.page)


def other_pages(options: argparse.Namespace, pages: int) -> list[str]:
    """A line for someone who may not know that only the first page was read."""
    if options.page is not None or pages == 1:
        return []
    return [f"This is page 1 of {pages:,}: choose another with --page, or solve all with mazegraph check"]


def hints(options: argparse.Namespace) -> Hints:
    """What the flags of `add_reading` say of the picture."""
    return Hints(**{field.name: getattr(options, field.name) for field in fields(Hints)})


def add_units(parser: Parser) -> argparse._ArgumentGroup:
    """Add --scale and --ruler."""
    group = parser.add_argument_group("real units (a map's YAML has its own)")
    flag = group.add_mutually_exclusive_group().add_argument
    flag("--scale", metavar="LENGTH", help="the length of one pixel, such as 0.05m")
    flag("--ruler", metavar="X,Y,X,Y,LENGTH", help="two points and the distance between them, such as 12m")
    return group


def add_line(flag: Callable[..., object]) -> None:
    """Add --line-colour and --line-width."""
    flag("--line-colour", metavar="COLOUR", help="of routes in a PDF: a name, or such as '#0072b2'")
    flag("--line-color", dest="line_colour", help=argparse.SUPPRESS)
    flag("--line-width", metavar="WIDTH", help="of routes in a PDF, such as 1.5pt or 0.5mm")


def add_heading(flag: Callable[..., object]) -> None:
    flag(
        "--heading", metavar="WAY", help="where a robot faces at the start: up, down, left, right or degrees"
    )


def add_tracer(group: argparse._ArgumentGroup) -> None:
    """Add --tracer."""
    text = "what turns the skeleton into a graph (default: own)"
    group.add_argument("--tracer", choices=("own", "sknw"), default="own", help=text)
