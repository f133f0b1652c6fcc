"""Running one job a page: in order, a few at a time, and past any worker that dies."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from mazegraph.errors import MazeError

Job = TypeVar("Job")
Result = TypeVar("Result")

AHEAD = 8
"""Jobs in hand for each worker: enough that a slow page idles nobody, and few enough to keep memory flat."""
MOST_ON_WINDOWS = 61
"""Processes that one pool can wait for there."""


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Executor):
    """A pool of single-threaded processes that can be stopped at once, and starts afresh on the next job."""

    def __init__(self, count: int) -> None:
        self._count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._running: tuple[ProcessPoolExecutor, Connection, Connection] | None = None

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if self._running is None:
            # A forked process would inherit locks that the caller's other threads hold.
            context = multiprocessing.get_context("spawn")
            lifeline, held = context.Pipe(duplex=False)
            self._running = ProcessPoolExecutor(self._count, context, _start, (lifeline,)), lifeline, held
        return self._running[0].submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the processes, whatever they are doing."""
        if self._running is not None:
            (pool, lifeline, held), self._running = self._running, None
            held.close()
            pool.shutdown(wait)
            lifeline.close()


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, workers: int
) -> Generator[tuple[Job, Result | BaseException], None, None]:
    """Each job with its result, or with what went wrong. On Ctrl-C, those that are finished still come.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> with ThreadPoolExecutor() as threads:
    ...     list(in_order((6).__floordiv__, [3, 0], threads, 1))  # doctest: +ELLIPSIS
    [(3, 2), (0, ZeroDivisionError(...))]
    """
    waiting, pending = iter(jobs), deque[tuple[Job, Future[Result]]]()

    def submit(job: Job) -> Future[Result]:
        try:
            return executor.submit(work, job)
        except BrokenExecutor as error:
            failed = Future[Result]()
            failed.set_exception(error)
            return failed

    try:
        while True:
            pending.extend((job, submit(job)) for job in islice(waiting, AHEAD * workers - len(pending)))
            if not pending:
                return
            if _broke(pending[0][1]) and isinstance(executor, Workers):
                # One death fails every job in hand. Alone, only the guilty one dies again.
                executor.shutdown()
                if _broke(executor.submit(int)):
                    raise MazeError(
                        "the workers could not start: a script must make this call under "
                        '`if __name__ == "__main__":`, since each worker imports it'
                    )
                while pending:
                    job, future = pending[0]
                    if _broke(future) and _broke(future := submit(job)):
                        executor.shutdown()
                    pending.popleft()
                    yield job, _outcome(future)
            else:
                job, future = pending.popleft()
                yield job, _outcome(future)
    except KeyboardInterrupt:
        yield from [(job, future.result()) for job, future in pending if future.done() and not _error(future)]
        raise
    finally:
        if not isinstance(executor, Workers):
            for _, future in pending:
                future.cancel()


def _error(future: Future[Any]) -> BaseException | None:
    """Waits for the job to end."""
    try:
        return future.exception()
    except Exception as cancelled:
        return cancelled


def _broke(future: Future[Any]) -> bool:
    return isinstance(_error(future), BrokenExecutor)


def _outcome(future: Future[Result]) -> Result | BaseException:
    return _error(future) or future.result()


def _start(lifeline: Connection) -> None:
    """Set up a worker. It lives until its parent lets go of `lifeline`, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, args=(lifeline,), daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.disable()  # Imports make objects that last, which need not be searched for cycles, now or later.
    import cv2

    import mazegraph.batch.inspection  # noqa: F401

    gc.freeze()
    gc.enable()
    cv2.setNumThreads(1)


def _follow_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
