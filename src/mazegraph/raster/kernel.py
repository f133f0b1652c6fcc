"""Compiled inner loops."""

import logging
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

variable = cast(Callable[[int], int], numba.int64)
"""numba compiles a kernel again for each constant that another passes to it. `variable(0)` is no constant."""


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result on disk for later runs.

    numba keeps it beside the source or, where that folder is read-only, in the user's cache folder.
    """
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError, OSError):  # There is no source, or neither folder can be written.
        # numba names its files after the function. Other code gets other files, so none can be stale.
        function.__qualname__ += f"_{_fingerprint(function):08x}"
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, made quick to load, and harmless when it fails.

    This overrides private methods, so pyproject.toml admits only the versions of numba that were tested.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # numba would import the whole compiler, a seventh of a small job's time.
        try:
            return self._load_overload(signature, context)
        except Exception:  # A damaged file can raise anything as it is unpickled.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # The next run compiles again.
            super().save_overload(signature, compiled)


def _fingerprint(function: Any) -> int:
    """Of all that may be compiled into `function`: its file, and the kernels and constants imported there."""
    names = function.__globals__.items()
    used = [value for name, value in names if name.isupper() and isinstance(value, int | float | tuple)]
    used += [value.py_func.__qualname__ for _, value in names if isinstance(value, Dispatcher)]
    return zlib.crc32(repr(used).encode() + Path(function.__code__.co_filename).read_bytes())


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once why this run is slow. numba tells it of real compilations, not of loads from the cache."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if module.startswith("mazegraph.") and not self.announced:
            self.announced = True
            logging.getLogger("mazegraph.progress").info(
                "compiling the inner loops: this takes a few seconds, and is kept for later runs"
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
