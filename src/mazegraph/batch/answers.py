"""Marking a file of answers, such as a model's to a benchmark."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from mazegraph.batch.report import FORMATS, cell, reason
from mazegraph.batch.workers import Workers, cores, in_order
from mazegraph.errors import MazeError
from mazegraph.files import as_text, read_within, reading, write_whole
from mazegraph.limits import MAX_TEXT_BYTES
from mazegraph.output.formats import check_target, checked_format, suffix_of
from mazegraph.request.edits import json_object

Answer = dict[str, Any]
Name = str | PathLike[str]
EXAMPLE = '{"picture": "maze.png", "moves": "RRD"}'
MARKS = ("status", "shortest", "fault")


def judge_all(
    answers: Name,
    *,
    report: Name | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> list[Answer]:
    """Mark each line of a JSON Lines file: a `picture`, relative to the file, and its `moves` or its `path`.

    A row has the line's keys, and `status`, `shortest` and `fault`. A bad line or a picture that cannot be
    read has the status "error", and the rest goes on. `report` is a .csv or .json file. `progress` is called
    with the number of lines that were just marked, and that of all. `executor` and `workers` are as in
    `check`, and the `options` are those of `solve`.
    """
    if workers is not None and workers < 1:
        raise MazeError(f"there must be 1 worker or more, not {workers}")
    rows = list(_lines(answers))
    pictures: dict[Path, list[Answer]] = {}
    for row in rows:
        if not row["fault"]:
            pictures.setdefault(Path(answers).parent.absolute() / row["picture"], []).append(row)
    if report is not None:
        checked_format(suffix_of(report), FORMATS)
        check_target(report, [answers, *pictures])
    count = min(workers or cores(), len(pictures) or 1)
    with ExitStack() as stack:
        pool = executor or stack.enter_context(Workers(count))
        outcomes = in_order(partial(_marked, options=options), pictures.items(), pool, count)
        for (_, own), marks in stack.enter_context(closing(outcomes)):
            for i, row in enumerate(own):
                row |= _error(reason(marks)) if isinstance(marks, BaseException) else marks[i]
            if progress:
                progress(len(own), len(rows))
    if report is not None:
        write_whole(report, _table(rows) if suffix_of(report) == ".csv" else json.dumps(rows) + "\n")
    return rows


def _lines(path: Name) -> Iterator[Answer]:
    """Each is an error until it is marked."""
    with reading(path) as file:
        lines = as_text(read_within(file, MAX_TEXT_BYTES, "a file of answers"))
        if not lines.strip():
            raise MazeError(f"there is no answer: write one a line, as {EXAMPLE}")
    for number, line in enumerate(io.StringIO(lines, newline=None), 1):
        row: Answer = {}
        if not line.strip():
            continue
        try:
            own = json_object(line, "answers", EXAMPLE)
            # A line's own `status` must not be lost under ours.
            row = {f"given_{key}" if key in MARKS else key: value for key, value in own.items()}
            if not isinstance(row.get("picture"), str) or (row.get("moves") is None) == (
                row.get("path") is None
            ):
                raise MazeError(f"an answer needs a picture, and either moves or a path, as in {EXAMPLE}")
            yield row | _error(None)
        except MazeError as error:
            yield row | _error(f"line {number}: {error}")


def _marked(job: tuple[Path, list[Answer]], options: dict[str, Any]) -> list[Answer]:
    from mazegraph.judging import mark  # Only the workers load the solver.
    from mazegraph.maze import solve

    solution, marks = solve(job[0], **options), []
    for answer in job[1]:
        try:
            path = answer.get("path")
            verdict = mark(
                solution, moves=answer.get("moves"), path=[path] if isinstance(path, str) else path
            )
        except MazeError as error:
            marks.append(_error(str(error)))
        else:
            fault = verdict.fault and verdict.fault.why
            marks.append({"status": verdict.status, "shortest": bool(verdict.shortest), "fault": fault})
    return marks


def _error(why: str | None) -> Answer:
    return {"status": "error", "shortest": False, "fault": why}


def _table(rows: list[Answer]) -> str:
    columns = [*dict.fromkeys(key for row in rows for key in row if key not in MARKS), *MARKS]
    file = io.StringIO()
    csv.writer(file).writerows(
        map(_cell, line) for line in (columns, *(map(row.get, columns) for row in rows))
    )
    return file.getvalue()


def _cell(value: Any) -> Any:
    """A number stays one, even if it begins with a minus."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return (
        value
        if is_number
        else cell(json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value)
    )
