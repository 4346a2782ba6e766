"""Serves the player's preview and the desk on loopback, to their own pages and to no others.

Any web page that the editor has open can send requests to loopback. None of them may read a future
day or change one, so `_Handler` checks where each request comes from before it looks at its path.
"""

import re
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from lotgen import player
from lotgen.editing.desk.actions import Desk
from lotgen.errors import InputError, LotgenError
from lotgen.series.preview import Preview

HOST = "127.0.0.1"
# Any port will do, as the editor may reach us through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_REFUSAL = "lotgen answers no other site. Paste its address into the address bar of a new tab."
_HEADERS = {
    "Cache-Control": "no-store",
    # The rest hold where a browser does not say which site a request comes from. They forbid
    # frames, loading a file as a script or an image, and a hold on our window.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# The types are listed here, as the machine's own tables may call a module plain text.
_TYPES = {
    "txt": "text/plain",
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, desk: Desk, *args: Any) -> None:
        self._preview, self._desk = preview, desk
        super().__init__(*args)

    def _is_from_us(self) -> bool:
        host, origin = self.headers.get("Host", ""), self.headers.get("Origin")
        # Another site can point its own name at loopback, and would then count as our origin.
        if not _OWN_HOST.fullmatch(host):
            return False
        # Even a link from another site is refused, as the desk makes days when it opens.
        if self.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            return False
        return origin == f"http://{host}" or (origin is None and self.command == "GET")

    def do_GET(self) -> None:
        if not self._is_from_us():
            return self._send(HTTPStatus.FORBIDDEN, "txt", _REFUSAL)
        try:
            kind, body = self._content()
        except LotgenError as error:
            return self._send(HTTPStatus.CONFLICT, "txt", f"Error: {error}")
        except (KeyError, ValueError, OverflowError):
            return self._send(HTTPStatus.NOT_FOUND, "txt", "There is no such page. Try /desk/.")
        return self._send(HTTPStatus.OK, kind, body)

    do_POST = do_GET

    def _content(self) -> tuple[str, str | bytes]:
        """Return the answer's kind and body. A name that we do not know raises KeyError."""
        address = urlsplit(self.path)
        name, fields = address.path.removeprefix("/"), dict(parse_qsl(address.query))
        if self.command == "POST" and name == "desk/make":
            self._desk.make(fields)
            return "txt", ""
        if self.command == "POST":
            return "txt", self._desk.change(name.removeprefix("desk/"), fields)
        if name in ("desk", "desk/"):
            return "html", self._desk.page(fields)
        if name == "desk/other":
            return "html", self._desk.other_board(fields)
        if (file := self._preview.file(name)) is None:
            raise KeyError(name)
        return (name or player.PAGE).split(".")[-1], file

    def _send(self, status: HTTPStatus, kind: str, body: str | bytes) -> None:
        data = body.encode(errors="replace") if isinstance(body, str) else body
        own = {"Content-Type": f"{_TYPES[kind]}; charset=utf-8", "Content-Length": str(len(data))}
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (_HEADERS | own).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    # The player asks for all of its scripts at once.
    request_queue_size = 64


def server(preview: Preview, desk: Desk, port: int) -> ThreadingHTTPServer:
    """Return a server that listens on loopback only."""
    try:
        return _Server((HOST, port), partial(_Handler, preview, desk))
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}. Try another --port"
        ) from None
