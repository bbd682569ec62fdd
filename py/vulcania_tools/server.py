"""A static file server for the built site."""

import argparse
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from vulcania_tools.project import ToolError


class FileHandler(SimpleHTTPRequestHandler):
    """Serves files, and lets browsers keep those whose names change with their content."""

    # Stated here because the system's own table can be wrong, and browsers refuse a module of the wrong type.
    extensions_map = {  # noqa: RUF012 - overrides the base class's table
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page that closes drops its downloads
            super().handle()

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        hashed = code < HTTPStatus.BAD_REQUEST and "/hashed/" in self.path
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""


class Server(ThreadingHTTPServer):
    """Serves one folder; port 0 picks a free one."""

    request_queue_size = 128

    def __init__(
        self, folder: Path, port: int = 0, *, lan: bool = False, handler: type[FileHandler] = FileHandler
    ) -> None:
        super().__init__(("0.0.0.0" if lan else "127.0.0.1", port), partial(handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


@contextmanager
def serving(folder: Path, handler: type[FileHandler] = FileHandler) -> Iterator[Server]:
    """Serve a folder on a free loopback port, in the background."""
    server = Server(folder, handler=handler)
    Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="the port to listen on (default 8000)")
    parser.add_argument("--lan", action="store_true", help="let other devices on this network connect")


def lan_address() -> str:
    """This machine's address on its network. Connecting a UDP socket picks a route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def serve(folder: Path, port: int, *, lan: bool) -> None:
    """Print the address and serve until interrupted."""
    try:
        server = Server(folder, port, lan=lan)
    except (OSError, OverflowError) as error:
        raise ToolError(f"Cannot listen on port {port} ({error}). Choose another with --port.") from error
    with server, suppress(KeyboardInterrupt):
        print(f"Vulcania is at {server.url} (Ctrl+C stops it)", flush=True)
        if lan:
            print(f"On this network: http://{lan_address()}:{server.server_port}/")
            print("Other devices need HTTPS to install it, use it offline or scan codes.", flush=True)
        server.serve_forever()
