"""Compiled inner loops."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result on disk for later runs.

    numba keeps it beside the source or, where that folder is read-only, in the user's cache folder.
    """
    compiled = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # neither folder can be written
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, made quick to load, never stale, and harmless when it fails.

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

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return super()._index_key(signature, codegen), zlib.crc32(b"".join(_compiled_in(self._py_func)))


def _compiled_in(function: Any) -> Iterator[bytes]:
    """The kernels and constants that `function` uses. numba watches only the function's own file."""
    for name in function.__code__.co_names:
        used = function.__globals__.get(name)
        if (called := getattr(used, "py_func", function)) is not function:
            yield Path(called.__code__.co_filename).read_bytes()
            yield from _compiled_in(called)
        elif isinstance(used, int | float | tuple):
            yield repr(used).encode()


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
