"""``mazegraph serve [PICTURE]``: click to solve, in a browser."""

import argparse
import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import mazegraph
from mazegraph.cli import options as shared
from mazegraph.cli.console import progress, say
from mazegraph.errors import MazeError
from mazegraph.limits import MAX_UPLOAD_BYTES
from mazegraph.request import Edits

if TYPE_CHECKING:
    from mazegraph.page.shelf import Entry

DESCRIPTION = """\
examples:
  mazegraph serve                  drop, paste or choose a picture
  mazegraph serve photo.jpg        begin with this one
  mazegraph serve --host 0.0.0.0   let a phone on the same network in

Open a page where you tap the ends, drag them, and correct the walls. Pictures
stay in this program's memory and in your browser, and go nowhere else."""


def run(argv: Sequence[str]) -> int:
    """Serve the page until interrupted, and return the exit status."""
    options = _parse(argv)
    given = _given(options)
    from mazegraph.page.server import Server

    server = Server(given, host=options.host, port=options.port)
    with suppress(KeyboardInterrupt), server.running() as address:
        print(*server.addresses, sep="\n", flush=True)
        if server.code:
            say(f"Scan this with a phone, to open {server.addresses[server.shared]}")
            server.code.terminal(sys.stderr, compact=(sys.stderr.encoding or "").lower().startswith("utf"))
        if options.host is not None:
            say("Anyone who has the whole address can use the page, and it is not encrypted.")
        say("Serving the page. Press Ctrl+C to stop.")
        if not options.no_browser:
            # Opening a browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.wait()
    if server.is_alive():
        os._exit(0)  # A solve cannot be cancelled, and there is nothing to save.
    return 0


def _given(options: argparse.Namespace) -> "Entry | None":
    hints = shared.hints(options)
    if options.picture is None:
        if named := [*hints.as_dict(), *["page"] * (options.page is not None)]:
            flag = f"--{named[0].replace('_', '-')}={getattr(options, named[0])}"
            raise MazeError(f"{flag} needs a picture, as in: mazegraph serve photo.jpg {flag}")
        return None
    from mazegraph.page.shelf import Entry
    from mazegraph.picture import load

    with progress():
        picture = load(options.picture, page=shared.page(options), walls=hints.walls)
    path = Path(options.picture).absolute()
    name, book = os.fsencode(options.picture).decode(errors="replace"), picture.pages > 1 and path.is_file()
    names = [name, *(file.name for file in picture.files[1:])]
    is_kept = (
        all(file.is_file() for file in picture.files)
        and sum(f.stat().st_size for f in picture.files) <= MAX_UPLOAD_BYTES
    )
    files = {name: file.read_bytes() for name, file in zip(names, picture.files, strict=True) if is_kept}
    return Entry(
        mazegraph.Maze(picture), name, edits=Edits(hints=hints), book=path if book else None, files=files
    )


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = shared.Parser("mazegraph serve", "%(prog)s [PICTURE] [--port N] [options]", DESCRIPTION)
    parser.add_argument("picture", nargs="?", help=argparse.SUPPRESS)
    flag = parser.add_argument_group("the server").add_argument
    flag("--port", type=int, metavar="N", help="listen on this port; 0 takes any that is free")
    flag("--host", metavar="ADDRESS", help="listen here, behind a random token (default: this machine only)")
    flag("--no-browser", action="store_true", help="only print the address")
    shared.add_reading(parser)
    return parser.read(argv)
