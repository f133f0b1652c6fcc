"""The batch call."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from os import PathLike

from mazegraph.batch.duplicates import Originals
from mazegraph.batch.inputs import Remedy, list_files, page_numbers, pages_of, read_remedies
from mazegraph.batch.keys import answer_key
from mazegraph.batch.model import Finding, Findings, Page, Row
from mazegraph.batch.report import FORMATS, Overlays, reason, reporting
from mazegraph.batch.workers import Workers, cores, in_order
from mazegraph.errors import MazeError
from mazegraph.files import write_whole
from mazegraph.output.formats import check_target, checked_format, suffix_of
from mazegraph.output.pdf import Style

Name = str | PathLike[str]
MOST_PER_PAGE = 36


def check(
    paths: Name | Iterable[Name],
    *,
    pages: str | Iterable[int] | None = None,
    edits: Name | None = None,
    report: Name | None = None,
    keys: Name | None = None,
    per_page: int | None = None,
    line_colour: str | None = None,
    line_width: str | float | None = None,
    overlays: Name | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[list[Row], int], object] | None = None,
    on_blank: Callable[[str, int], object] | None = None,
) -> list[Row]:
    """Find, solve and measure every maze in some pictures, texts, PDFs and folders: a row each, in order.

    A file or a page that cannot be read gives a row with the status "error", and the rest goes on.
    `pages` ("2-3,7") limits the check, and `edits` names a file of ends and corrections for single mazes.
    `report` is a .csv or .json file that grows as pages finish, and `overlays` a folder for one SVG a maze.
    `keys` is a PDF of the pages with their routes or, with `per_page`, of so many mazes to a page;
    `line_colour` and `line_width` ("1.5pt", "0.5mm") say how. `progress` is called after each page, with its
    rows and the number of pages in all, and `on_blank` with the file and number of each that has no maze.

    The pages go to `workers` new processes, one a core by default, so a script must make this call under
    ``if __name__ == "__main__":``. Or they go to any `executor` whose workers see the same files, such as
    Dask's ``client.get_executor()``; `workers` then says how many it has.

    >>> import tempfile, pathlib
    >>> from concurrent.futures import ThreadPoolExecutor
    >>> with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
    ...     _ = pathlib.Path(folder, "maze.txt").write_text("#S###\\n#   #\\n# #E#\\n#####")
    ...     (row,) = check(folder, executor=threads)
    >>> row.status, row.unique, row.length, row.decisions
    ('solved', True, 4.0, 1)
    """
    if workers is not None and workers < 1:
        raise MazeError(f"there must be 1 worker or more, not {workers}")
    if per_page is not None and not (keys is not None and 1 <= per_page <= MOST_PER_PAGE):
        raise MazeError(
            f"the mazes to a page must be 1 to {MOST_PER_PAGE}, and there must be a key to hold them"
        )
    workers, style = workers or cores(), Style.parse(line_colour, line_width)
    files = list_files([paths] if isinstance(paths, str | PathLike) else paths)
    for path, formats, other in (report, FORMATS, keys), (keys, (".pdf",), report):
        if path is not None:
            check_target(path, [*files, other, edits])
            checked_format(suffix_of(path), formats)
    folder = None if overlays is None else Overlays(overlays, files)
    chosen = _pages(files, pages, [] if edits is None else read_remedies(edits))
    work = partial(_inspect, overlays=overlays is not None, keys=keys is not None)

    rows, originals, printed = list[Row](), Originals(), list[Findings]()
    with ExitStack() as stack:
        write = None if report is None else stack.enter_context(reporting(report))
        executor = executor or stack.enter_context(Workers(workers))
        for page, outcome in stack.enter_context(closing(in_order(work, chosen, executor, workers))):
            findings = outcome if isinstance(outcome, Findings) else Findings.failure(page, reason(outcome))
            new = [_completed(finding, originals, folder) for finding in findings.mazes]
            rows += new
            if write:
                for row in new:
                    write(row)
            if keys is not None:
                kept = (replace(maze, likeness=None, overlay=None) for maze in findings.mazes)
                printed.append(replace(findings, mazes=tuple(kept)))
            if on_blank and not new:
                on_blank(page.file, page.number or 1)
            if progress:
                progress(new, len(chosen))
    if keys is not None and (key := answer_key(printed, style, per_page)):
        write_whole(keys, key)
    return rows


def _pages(files: list[str], wanted: str | Iterable[int] | None, remedies: list[Remedy]) -> list[Page]:
    """The pages to check, each with its remedies."""
    every = [page for file in files for page in pages_of(file)]
    for remedy in remedies:
        if not any(remedy.is_for(page.file) and page.number in (None, remedy.page) for page in every):
            raise MazeError(
                f"the edits name page {remedy.page} of {remedy.file or 'a file'}, which is not there"
            )
    numbers = None if wanted is None else page_numbers(wanted)
    chosen = [page for page in every if numbers is None or page.number is None or page.number in numbers]
    if every and not chosen:
        raise MazeError(f"there is no such page: the last is {max(page.number or 1 for page in every)}")
    return [
        replace(page, remedies=tuple(r for r in remedies if r.page == page.number and r.is_for(page.file)))
        for page in chosen
    ]


def _inspect(page: Page, *, overlays: bool, keys: bool) -> Findings:
    if page.error is not None:
        return Findings.failure(page, page.error)
    from mazegraph.batch.inspection import inspect  # Only the workers load the solver.

    return inspect(page, overlays=overlays, keys=keys)


def _completed(finding: Finding, originals: Originals, overlays: Overlays | None) -> Row:
    """With what no worker can know: the maze that it repeats, and where its drawing goes."""
    row = finding.row
    if finding.likeness and (original := originals.repeated_by(finding.likeness, row.name)):
        row = replace(row, duplicate_of=original, problems=(*row.problems, f"duplicate of {original}"))
    if overlays and finding.overlay:
        row = replace(row, overlay=overlays.write(row, finding.overlay))
    return row
