"""Listening on a port."""

import errno
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import ifaddr
import segno
import uvicorn

from mazegraph.errors import MazeError
from mazegraph.page.app import application
from mazegraph.page.shelf import Entry, Shelf

USUAL_PORT = 8629
GRACE = 1
"""Seconds to wait for a request to finish, once the server is told to stop."""


class Server:
    """The page, on a port that is bound at once, so that `addresses` can be opened before it runs.

    It listens on loopback unless `host` is given, and then every address holds a random token. Without a
    `port` it takes the usual one or, if that is in use, any that is free.
    """

    def __init__(
        self, given: Entry | None = None, *, host: str | None = None, port: int | None = None
    ) -> None:
        self._listener = _listener("127.0.0.1" if host is None else host, port)
        # Or the body of each answer waits some 40 ms for its headers to be acknowledged.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        bound, port = self._listener.getsockname()[:2]
        token = None if host is None else secrets.token_urlsafe(16)
        hosts, path = reachable_at(bound), f"/{token}/" if token else "/"
        self.addresses = [f"http://{f'[{name}]' if ':' in name else name}:{port}{path}" for name in hosts]
        self.shared = int(len(hosts) > 1)
        """Which of them another machine can reach."""
        self.code = segno.make_qr(self.addresses[self.shared]) if token else None
        image = self.code.svg_data_uri(light="white", omitsize=True) if self.code else None
        names = [] if host is None else [host, socket.gethostname(), f"{socket.gethostname()}.local"]
        config = uvicorn.Config(
            application(Shelf(given), names=names, token=token, code=image),
            lifespan="off",
            ws="none",
            log_config=None,
            proxy_headers=False,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([self._listener],), daemon=True)

    @contextmanager
    def running(self) -> Iterator[str]:
        """Serve from another thread, and give the first address.

        >>> with Server(port=0).running() as address:
        ...     address.startswith("http://127.0.0.1:")
        True
        """
        self._thread.start()
        try:
            yield self.addresses[0]
        finally:
            self._uvicorn.should_exit = True
            self._thread.join(GRACE)

    def wait(self) -> None:
        """Return when the server stops."""
        while self.is_alive():
            time.sleep(GRACE)  # Not a join: one that Ctrl+C interrupts can leave the thread marked as ended.

    def is_alive(self) -> bool:
        """Whether it is serving, or still finishing a request."""
        return self._thread.is_alive()


def reachable_at(bound: str) -> list[str]:
    """The addresses of this machine that lead to a socket bound to `bound`, loopback first.

    >>> reachable_at("192.168.1.5"), reachable_at("0.0.0.0")[0]
    (['192.168.1.5'], '127.0.0.1')
    """
    wanted = ip_address(bound)
    if not wanted.is_unspecified:
        return [bound]
    listed = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    own = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in listed)
    usable = [ip for ip in own if ip.version == wanted.version and not ip.is_link_local]
    return [str(ip) for ip in sorted(usable, key=lambda ip: not ip.is_loopback)]


def _listener(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise MazeError(f"there is no port {port}: give 1 to 65535, or 0 for any that is free")
    if not host.strip():  # To a socket, no host means every one.
        raise MazeError("the host is empty: give an address of this machine, or 0.0.0.0 for all of them")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE and port is None:
            return _listener(host, 0)
        if code in (errno.EADDRINUSE, errno.EACCES):
            raise MazeError(f"cannot use port {port}: {os.strerror(code).lower()}; try --port 0") from None
        raise MazeError(f"cannot listen on {host!r}: give an address of this machine, or 0.0.0.0") from None
