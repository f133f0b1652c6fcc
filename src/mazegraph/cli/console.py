"""The terminal: results on standard output, messages and progress on standard error."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mazegraph.output.json_text import json_text

PATIENCE = 2.0
"""Seconds of work before progress is shown."""
REFRESH = 0.25


def say(message: str) -> None:
    """Print on standard error, above any progress that is showing."""
    if "tqdm" in sys.modules:
        sys.modules["tqdm"].tqdm.write(message, file=sys.stderr)
    else:
        print(message, file=sys.stderr)


def report(result: dict[str, Any] | str | None, *summary: str) -> None:
    """Print `result`, a JSON object or a text, with the summary on standard error; or the summary alone."""
    if result is not None:
        print(_printable(result) if isinstance(result, str) else json_text(result) + "\n", end="", flush=True)
    print(*summary, sep="\n", file=sys.stdout if result is None else sys.stderr)


def _printable(board: str) -> str:
    """With plain characters in place of those that the console lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    lacking = (letter for letter in set(board) if not letter.encode(encoding, "ignore"))
    plain = {"\N{FULL BLOCK}": "#", "\N{BULLET}": "*"}
    return board.translate({ord(letter): plain.get(letter, ".") for letter in lacking})


class _Listener(logging.Handler):
    def __init__(self, hear: Callable[[str], None], level: int) -> None:
        super().__init__(level)
        self.hear = hear

    def emit(self, record: logging.LogRecord) -> None:
        self.hear(record.getMessage())


@contextmanager
def _listening(name: str, level: int, hear: Callable[[str], None]) -> Iterator[None]:
    logger, listener = logging.getLogger(name), _Listener(hear, level)
    before = logger.level
    logger.setLevel(level)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
        logger.setLevel(before)


@contextmanager
def messages() -> Iterator[None]:
    """Print what the library has to tell its user."""
    with _listening("mazegraph", logging.INFO, say):
        yield


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, show the stage that slow work has reached and the time that it has taken."""
    if not sys.stderr.isatty():
        yield
        return
    stages, done, began = ["working"], threading.Event(), time.monotonic()

    def show() -> None:
        if done.wait(PATIENCE):
            return
        from tqdm import tqdm

        with tqdm(bar_format="{desc}", leave=False, file=sys.stderr) as line:
            while not done.is_set():
                line.set_description_str(f"{stages[-1]}... {time.monotonic() - began:.0f} s")
                done.wait(REFRESH)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        with _listening("mazegraph.progress", logging.DEBUG, stages.append):
            yield
    finally:
        done.set()
        thread.join()
