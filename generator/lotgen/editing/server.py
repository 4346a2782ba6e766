"""Serves the player's preview and the desk on loopback, to their own pages and to no others.

Any web page that the editor has open can send requests to loopback. None of them may read a future
day or change one, so `_Handler` checks where each request comes from before it looks at its path.
Other users of the machine can reach loopback too, so a request must also bear the token that was
printed with the address. A browser is given it as a cookie on its first visit.
"""

import re
import secrets
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from lotgen import player
from lotgen.editing.desk.actions import Desk
from lotgen.editing.markup import filled
from lotgen.editing.preview import Preview
from lotgen.errors import InputError, LotgenError
from lotgen.files.envelope import digest

HOST = "127.0.0.1"
# Any port will do, as the editor may reach us through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_REFUSAL = "lotgen answers no other site. Paste its address into the address bar of a new tab."
_NO_TOKEN = "Open one of the addresses that `lotgen play` printed, with its token."
_HEADERS = {
    "Referrer-Policy": "same-origin",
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
    def __init__(self, preview: Preview, desk: Desk, token: str, *args: Any) -> None:
        self._preview, self._desk, self._token = preview, desk, token
        # Cookies take no notice of ports, so each server's has a name of its own.
        self._cookie = f"lotgen-{digest(token.encode())[:8]}"
        self._has_token = False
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

    def _bears_token(self) -> bool:
        given = [dict(parse_qsl(urlsplit(self.path).query)).get("token", "")]
        given += re.findall(rf"\b{self._cookie}=(\w+)", self.headers.get("Cookie", ""))
        return any(secrets.compare_digest(each.encode(), self._token.encode()) for each in given)

    def do_GET(self) -> None:
        if not self._is_from_us():
            return self._send(HTTPStatus.FORBIDDEN, "txt", _REFUSAL)
        self._has_token = self._bears_token()
        if not self._has_token:
            return self._send(HTTPStatus.FORBIDDEN, "txt", _NO_TOKEN)
        try:
            kind, body = self._content()
        except LotgenError as error:
            return self._refuse(HTTPStatus.CONFLICT, f"Error: {error}")
        except (KeyError, ValueError, OverflowError):
            return self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        return self._send(HTTPStatus.OK, kind, body)

    def _refuse(self, status: HTTPStatus, problem: str) -> None:
        """Tell a person in a page with a way on, and a script in plain text."""
        if "text/html" in self.headers.get("Accept", ""):
            page = filled("problem.html", title="This page cannot be shown", problem=problem)
            return self._send(status, "html", page)
        return self._send(status, "txt", problem)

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
        file = self._preview.file(name)
        if file is None:
            raise KeyError(name)
        return (name or player.PAGE).split(".")[-1], file

    def _send(self, status: HTTPStatus, kind: str, body: str | bytes) -> None:
        data = body.encode(errors="replace") if isinstance(body, str) else body
        own = {"Content-Type": f"{_TYPES[kind]}; charset=utf-8", "Content-Length": str(len(data))}
        if self._has_token:
            own["Set-Cookie"] = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict"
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


def server(preview: Preview, desk: Desk, token: str, port: int) -> ThreadingHTTPServer:
    """Return a server that listens on loopback only."""
    try:
        return _Server((HOST, port), partial(_Handler, preview, desk, token))
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}. Try another --port"
        ) from None
