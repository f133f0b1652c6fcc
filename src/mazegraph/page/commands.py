"""The command line that does what the page shows."""

import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np

from mazegraph.page.question import Question
from mazegraph.page.shelf import Entry


def command(entry: Entry, question: Question) -> str:
    """Quoted for a POSIX shell."""
    # A bare name might be taken for a flag, or for a subcommand.
    name = entry.name if "." in entry.name and not entry.name.startswith("-") else f"./{entry.name}"
    edits, hints = question.edits, question.edits.hints.as_dict() if question.edits.hints else {}
    flags: dict[str, Sequence[Any]] = {
        "page": [entry.maze.picture.page] * (entry.maze.picture.pages > 1),
        **{hint.replace("_", "-"): [value] for hint, value in hints.items()},
        "corners": [edits.corners],
        "size": [edits.size],
        "start": [edits.start],
        "end": [edits.end, *edits.ends],
        "via": edits.via,
        "wall": edits.walls,
        "gap": edits.gaps,
        "bridge": edits.bridges,
        "accept": edits.accepted,
        "reading": [edits.reading],
        "ruler": [edits.ruler],
        "clearance": [edits.clearance],
        "routes": [question.routes] * (question.routes > 1),
        "show": [] if question.view == "route" else [question.view],
    }
    words = ["mazegraph", name, *entry.flags]
    for flag, values in flags.items():
        for value in (value for value in values if value is not None):
            words += (
                f"--{flag}",
                value if isinstance(value, str) else ",".join(f"{n:.15g}" for n in np.ravel(value)),
            )
    return shlex.join(words)
