"""The addresses that the page calls. No request names a path: files and pictures are looked up in tables."""

import asyncio
import secrets
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import PurePath
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_EDITS_BYTES, MAX_UPLOAD_BYTES
from mazegraph.maze import Maze
from mazegraph.page import answers, drawings
from mazegraph.page.examples import EXAMPLES
from mazegraph.page.guard import Guard
from mazegraph.page.shelf import Entry, Shelf
from mazegraph.picture import decode, decode_map
from mazegraph.request import Edits

Value = TypeVar("Value")

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}
"""Not the system's table: on Windows it may call JavaScript plain text, which browsers will not run."""
STATIC = {file.name: file for file in (files(__package__) / "static").iterdir()}
DOWNLOADS = {"svg": ".svg", "png": ".png", "edits": ".json"}
UPLOADS_AT_ONCE = 2
LONGEST_NAME = 255


def application(shelf: Shelf, *, names: Collection[str] = (), token: str | None = None) -> Guard:
    """The page as an ASGI application. With a `token`, it lies under /TOKEN/."""
    routes = [
        Route("/", _static),
        Route("/{name}", _static),
        Route("/api/start", _start),
        Route("/api/examples/{name}", _example),
        Route("/api/pictures", _upload, methods=["POST"]),
        Route("/api/pictures/{key}", _backdrop),
        Route("/api/pictures/{key}/solve", _solve, methods=["POST"]),
        Route("/api/pictures/{key}/download/{kind}", _download, methods=["POST"]),
    ]
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)] if token else routes,
        exception_handlers=dict.fromkeys(
            (MazeError, HTTPException, ClientDisconnect, MemoryError, Exception), _complaint
        ),
    )
    app.state.shelf, app.state.uploading = shelf, asyncio.Semaphore(UPLOADS_AT_ONCE)
    app.state.run = secrets.token_hex(
        8
    )  # Tells a reloaded tab whether this is still the server that it knew.
    return Guard(app, names, token)


def _static(request: Request) -> Response:
    file = _one_of(STATIC, request.path_params.get("name", "index.html"))
    return _file(file.read_bytes(), PurePath(file.name).suffix)


def _start(request: Request) -> Response:
    given = request.app.state.shelf.given
    return JSONResponse(
        {
            "run": request.app.state.run,
            "given": given and answers.description(given),
            "examples": [{"name": example.name, "title": example.title} for example in EXAMPLES.values()],
            "limit": MAX_UPLOAD_BYTES,
        }
    )


def _example(request: Request) -> Response:
    example = _one_of(EXAMPLES, request.path_params["name"])
    return _file(example.content, PurePath(example.name).suffix)


async def _upload(request: Request) -> Response:
    name = "".join(filter(str.isprintable, request.query_params.get("name", "")))[:LONGEST_NAME]
    async with request.app.state.uploading:
        body = await _body(request, MAX_UPLOAD_BYTES)
        # A robot's map is its YAML, of the stated length, and then the picture of the stated name.
        if (length := request.query_params.get("yaml", "")).isdecimal() and len(length) < 10:
            parts = body[: int(length)], body[int(length) :], request.query_params.get("image", "")
            picture = await run_in_threadpool(decode_map, *parts)
        else:
            picture = await run_in_threadpool(decode, body)
    entry = Entry(Maze(picture), name or "maze")
    request.app.state.shelf.add(entry)
    return JSONResponse(answers.description(entry))


async def _backdrop(request: Request) -> Response:
    content, media_type = await run_in_threadpool(drawings.backdrop, _entry(request).maze.picture)
    return Response(content, media_type=media_type)


async def _solve(request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(answers.answer, *await _question(request)))


async def _download(request: Request) -> Response:
    suffix = _one_of(DOWNLOADS, request.path_params["kind"])
    return _file(await run_in_threadpool(answers.download, *await _question(request), suffix), suffix)


async def _question(request: Request) -> tuple[Entry, Edits, str]:
    edits = Edits.from_json(await _body(request, MAX_EDITS_BYTES))
    return _entry(request), edits, request.query_params.get("view", "route")


def _entry(request: Request) -> Entry:
    shelf: Shelf = request.app.state.shelf
    if entry := shelf.get(request.path_params["key"]):
        return entry
    raise HTTPException(410, "the server no longer holds this picture: open it again")


async def _body(request: Request, limit: int) -> bytes:
    """Refused by its stated length before any is read, or else as soon as it passes `limit` bytes."""
    too_large = HTTPException(413, f"the file is too large: the limit is {limit // 10**6} MB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _one_of(table: Mapping[str, Value], name: str) -> Value:
    if name not in table:
        raise HTTPException(404)
    return table[name]


def _file(content: bytes, suffix: str) -> Response:
    return Response(content, media_type=MEDIA_TYPES.get(suffix))


def _complaint(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            status, message = error.status_code, error.detail
        case MazeError():
            status, message = 422, str(error)
        case ClientDisconnect():
            status, message = 400, "the upload was cut short"
        case MemoryError():
            status, message = 507, "ran out of memory: try a smaller copy of the picture"
        case _:
            status, message = 500, f"unexpected {type(error).__name__}: the server's terminal has the details"
    return JSONResponse({"error": message}, status)
