"""Serves a site on loopback. A request is looked up in the site's table, never on disk, so no path leads outside."""

import os
import shutil
import socket
import socketserver
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import unquote

from pyengine.hosting.headers import ISOLATION_HEADERS, SHARING_HEADERS, cache_control, content_type
from pyengine.hosting.site import Site, open_content


class SiteServer(socketserver.ThreadingTCPServer):
    """An HTTP server for one site.

    Listens once made, and answers during `serve_forever`. Port 0 takes any free port.
    """

    daemon_threads = True
    request_queue_size = 64  # workers ask for everything at once
    allow_reuse_address = sys.platform != "win32"  # there it would let us take a port that is in use

    def __init__(self, site: Site, port: int, headers: Mapping[str, str] = ISOLATION_HEADERS | SHARING_HEADERS) -> None:
        self.site = site
        self.site_headers = headers
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no error
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site = self.server.site
        name = unquote(self.path.partition("?")[0]).removeprefix("/")
        if name == "" or name.endswith("/"):
            name += "index.html"
        packed = f"{name}.gz" in site and "gzip" in self.headers.get("Accept-Encoding", "")
        try:
            body = open_content(site[f"{name}.gz" if packed and name in site else name])
        except (KeyError, FileNotFoundError):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        with body:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", content_type(name))
            self.send_header("Content-Length", str(body.seek(0, os.SEEK_END)))
            self.send_header("Cache-Control", cache_control(name))
            self.send_header("Vary", "Accept-Encoding")
            if packed:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            if self.command == "GET":
                body.seek(0)
                shutil.copyfileobj(body, self.wfile)

    def do_HEAD(self) -> None:
        self.do_GET()

    def end_headers(self) -> None:
        for header, value in self.server.site_headers.items():
            self.send_header(header, value)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps the terminal quiet: the browser's own tools show every request."""
