"""The addresses that the page calls. No request names a path: files and pictures are looked up in tables."""

import asyncio
import json
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import PurePath
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from mazegraph.errors import EditError, MazeError
from mazegraph.limits import MAX_EDITS_BYTES, MAX_UPLOAD_BYTES
from mazegraph.maze import Maze
from mazegraph.page import answers, drawings
from mazegraph.page.answers import Question
from mazegraph.page.examples import EXAMPLES
from mazegraph.page.guard import Guard
from mazegraph.page.shelf import Entry, Shelf
from mazegraph.picture import decode, decode_map
from mazegraph.request import Edits, Hints
from mazegraph.request.edits import json_object

Value = TypeVar("Value")

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".csv": "text/csv",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}
"""Not the system's table: on Windows it may call JavaScript plain text, which browsers will not run."""
STATIC = {file.name: file for file in (files(__package__) / "static").iterdir()}
DOWNLOADS = {"svg": ".svg", "png": ".png", "waypoints": ".csv", "edits": ".json"}
DOWNLOADS |= {"clean-svg": ".clean.svg", "clean-pdf": ".clean.pdf"}
ADVICE = {
    "attempt": "tap Trace, and follow the line with a finger",
    "corners": "tap Corners, and drag them onto those of the maze",
    "crop": "tap Crop, and mark the part that holds the maze",
    "ends": "tap Ends, and then the start and the end",
    "one scale": "remove either the ruler or the corners",
    "scale": "measure something with the Ruler first",
    "walls": "say which",
}
"""By what an error needs: the advice for someone who has buttons and no flags."""
UPLOADS_AT_ONCE = 2
LONGEST_NAME = 255


def application(
    shelf: Shelf, *, names: Collection[str] = (), token: str | None = None, code: str | None = None
) -> Guard:
    """The page as an ASGI application. With a `token`, it lies under /TOKEN/.

    `code` is the address of an image that holds the page's own.
    """
    routes = [
        Route("/", _static),
        Route("/{name}", _static),
        Route("/api/start", _start),
        Route("/api/given/{index}", _given),
        Route("/api/examples/{name}", _example),
        Route("/api/edits", _edits, methods=["POST"]),
        Route("/api/pictures", _upload, methods=["POST"]),
        Route("/api/pictures/{key}", _backdrop),
        Route("/api/pictures/{key}/pages/{page:int}", _turn, methods=["POST"]),
        Route("/api/pictures/{key}/judge", _judge, methods=["POST"]),
        Route("/api/pictures/{key}/solve", _solve, methods=["POST"]),
        Route("/api/pictures/{key}/download/{kind}", _download, methods=["POST"]),
    ]
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)] if token else routes,
        exception_handlers=dict.fromkeys(
            (MazeError, HTTPException, ClientDisconnect, MemoryError, Exception), _complaint
        ),
    )
    app.state.code = code
    app.state.shelf, app.state.uploading = shelf, asyncio.Semaphore(UPLOADS_AT_ONCE)
    return Guard(app, names, token)


def _static(request: Request) -> Response:
    file = _one_of(STATIC, request.path_params.get("name", "index.html"))
    return _file(file.read_bytes(), PurePath(file.name).suffix)


def _start(request: Request) -> Response:
    given = request.app.state.shelf.given
    return JSONResponse(
        {
            "given": given and answers.description(given) | {"files": list(given.files)},
            "code": request.app.state.code,
            "examples": [{"name": example.name, "title": example.title} for example in EXAMPLES.values()],
            "limit": MAX_UPLOAD_BYTES,
        }
    )


def _given(request: Request) -> Response:
    """A file that the server was started with, so that the browser can keep it."""
    given = request.app.state.shelf.given
    contents = {str(i): content for i, content in enumerate(given.files.values())} if given else {}
    return Response(_one_of(contents, request.path_params["index"]), media_type="application/octet-stream")


def _example(request: Request) -> Response:
    example = _one_of(EXAMPLES, request.path_params["name"])
    return _file(example.content, PurePath(example.name).suffix)


async def _upload(request: Request) -> Response:
    async with request.app.state.uploading:
        entry = await run_in_threadpool(_opened, await _body(request, MAX_UPLOAD_BYTES), request.query_params)
    return await _shelved(request, entry)


def _opened(body: bytes, about: Mapping[str, str]) -> Entry:
    name = "".join(filter(str.isprintable, about.get("name", "")))[:LONGEST_NAME] or "maze"
    # A robot's map is its YAML, of the stated length, and then the picture of the stated name.
    if length := _count(about.get("yaml")):
        return Entry(Maze(decode_map(body[:length], body[length:], about.get("image", ""))), name)
    page, digit = _count(about.get("page")) or 1, about.get("walls")
    picture = decode(body, page=page, walls=Hints(walls=digit).walls)  # type: ignore[arg-type]
    return Entry(
        Maze(picture), name, ("--walls", digit) if digit else (), book=body if picture.pages > 1 else None
    )


def _count(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


async def _turn(request: Request) -> Response:
    return await _shelved(
        request, await run_in_threadpool(_entry(request).turned_to, request.path_params["page"])
    )


async def _shelved(request: Request, entry: Entry) -> Response:
    request.app.state.shelf.add(entry)
    return JSONResponse(await run_in_threadpool(answers.description, entry))


async def _edits(request: Request) -> Response:
    """An edits file of any version, checked, and in the one form that the page knows."""
    return JSONResponse(Edits.from_json(await _body(request, MAX_EDITS_BYTES)).as_dict())


async def _backdrop(request: Request) -> Response:
    content, media_type = await run_in_threadpool(drawings.backdrop, _entry(request).maze.picture)
    return Response(content, media_type=media_type)


async def _solve(request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(answers.answer, *await _question(request)))


async def _download(request: Request) -> Response:
    suffix = _one_of(DOWNLOADS, request.path_params["kind"])
    content = await run_in_threadpool(answers.download, *await _question(request), suffix)
    return _file(content, PurePath(f"maze{suffix}").suffix)


async def _judge(request: Request) -> Response:
    attempt = json_object(
        await _body(request, MAX_EDITS_BYTES), "edits and path", '{"edits": {}, "path": null}'
    )
    question = _asked(request, Edits.from_json(json.dumps(attempt.get("edits", {}))))
    return JSONResponse(
        await run_in_threadpool(answers.judgement, _entry(request), question, attempt.get("path"))
    )


async def _question(request: Request) -> tuple[Entry, Question]:
    question = _asked(request, Edits.from_json(await _body(request, MAX_EDITS_BYTES)))
    return _entry(request), question


def _asked(request: Request, edits: Edits) -> Question:
    asked = request.query_params
    return Question(edits, asked.get("view", "route"), _count(asked.get("routes")) or 1)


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
            status, message = 422, f"{error.cause}: {ADVICE[error.needs]}" if error.needs else str(error)
        case ClientDisconnect():
            status, message = 400, "the upload was cut short"
        case MemoryError():
            status, message = 507, "ran out of memory: try a smaller copy of the picture"
        case _:
            status, message = 500, f"unexpected {type(error).__name__}: the server's terminal has the details"
    reply: dict[str, Any] = {"error": message}
    if isinstance(error, EditError):
        reply["culprit"] = error.key, error.value
    if isinstance(error, MazeError) and error.needs:
        reply["needs"] = error.needs
    return JSONResponse(reply, status)
