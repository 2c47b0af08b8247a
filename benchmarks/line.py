"""A server behind a line of limited speed, which all of its connections share."""

import socket
import threading
from time import monotonic, sleep
from typing import Any

from pyengine.hosting.server import SiteServer


class ThrottledServer(SiteServer):
    """Sends at most `bits_per_second`, and adds no delay beyond that."""

    bits_per_second: float
    _lock = threading.Lock()
    _free_at = 0.0

    def finish_request(self, request: Any, client_address: Any) -> None:
        super().finish_request(_Connection(request, self), client_address)

    def take_turn(self, size: int) -> None:
        """Wait until so many more bytes would have gone through the line."""
        with self._lock:
            self._free_at = until = max(self._free_at, monotonic()) + 8 * size / self.bits_per_second
        sleep(max(until - monotonic(), 0))


class _Connection:
    def __init__(self, real: socket.socket, server: ThrottledServer) -> None:
        self._real, self._server = real, server

    def sendall(self, data: bytes) -> None:
        self._server.take_turn(len(data))
        self._real.sendall(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)
