"""The command: it parses, calls the library and prints. Each subcommand is a module with ``run(argv)``."""

import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from mazegraph.cli.console import messages, report, say
from mazegraph.errors import EndsNotFoundError, MazeError

SUBCOMMANDS = ("graph", "judge", "follow", "redraw", "check", "serve")
BAD_INPUT = 2
INTERRUPTED, PIPE_CLOSED = 130, 141
"""What a shell reports for a program that these signals end."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        with messages():
            status = _run(arguments)
        sys.stdout.flush()
    except OSError as error:
        # Standard output is full, or its reader has gone; Python must not try it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        say(f"mazegraph: cannot print the result: {error.strerror}")
        return BAD_INPUT
    return status


def _run(arguments: list[str]) -> int:
    name, rest = "solve", arguments
    if arguments and arguments[0] in SUBCOMMANDS:
        name, *rest = arguments
    try:
        return int(import_module(f"{__name__}.{name}").run(rest))
    except BrokenPipeError:
        raise
    except SystemExit as request:  # The parser has printed the help or the version.
        if "--json" in arguments:
            print('{"status": "ok"}')
        return int(request.code or 0)
    except (Exception, KeyboardInterrupt) as error:
        _complain(error, as_json="--json" in arguments)
        return INTERRUPTED if isinstance(error, KeyboardInterrupt) else BAD_INPUT


def _complain(error: BaseException, *, as_json: bool) -> None:
    result: dict[str, Any] = {"status": "error", "error": _message(error)}
    if isinstance(error, EndsNotFoundError):
        result["candidates"] = [[round(x), round(y)] for x, y in error.candidates]
    report(result if as_json else "", f"mazegraph: {result['error']}", *getattr(error, "__notes__", ()))


def _message(error: BaseException) -> str:
    if isinstance(error, MazeError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "ran out of memory; try --crop, or a smaller copy of the picture"
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    # A fault of ours. Left to Python it would exit with 1, which means "no route".
    traceback.print_exception(error)
    return f"unexpected {type(error).__name__}: {error}"
