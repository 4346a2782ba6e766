"""Serves the player and an archive's days on loopback, as a site would, future days included."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from lotgen import player
from lotgen.base.dates import today_in
from lotgen.errors import InputError, InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.changes import changes
from lotgen.files.checks import check_name
from lotgen.files.day import Day
from lotgen.files.index import index_of, listing_of
from lotgen.files.keys import Signer, Trusted, key_set, public_keys
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT
from lotgen.profile.loader import Profile
from lotgen.series.folder import INDEX, KEYS, read_file
from lotgen.series.page import player_files
from lotgen.series.store import Archive

HOST = "127.0.0.1"
_DESK = re.compile(r"preview/(\d{4}-\d\d-\d\d)\.json")
# Not left to the machine's tables, which may serve a module as plain text.
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
}


class Preview:
    """The archive and the profile are read afresh, so a reload shows what was just changed."""

    def __init__(
        self, archive: Archive, load_profile: Callable[[], Profile], call: Callable[[str], str]
    ) -> None:
        """`call` completes a command that is to be suggested."""
        self._archive, self._load_profile, self._call = archive, load_profile, call
        self._profile = load_profile()
        # An editor has no private key, so the index is signed with one that dies with the server.
        self._signer = Signer.new()
        self._player = player_files(self._profile, preview=True)

    def file(self, name: str) -> bytes | None:
        """A name is only ever looked up, never joined to a path."""
        if name == KEYS:
            return key_set({**self._archive.trusted(), **public_keys([self._signer])})
        if name == INDEX:
            return self._index()
        if desk := _DESK.fullmatch(name):
            return json.dumps(self._desk(date.fromisoformat(desk[1]))).encode()
        days: dict[str, date] = {f"{day}.json": day for day in self._archive.dates()}
        if name in days:
            return read_file(self._archive.day_path(days[name]))
        if name in ("", player.PAGE):
            self._reload()
            # Earlier versions stay, for a page that is still loading one.
            self._player |= player_files(self._profile, preview=True)
        return self._player.get(name or player.PAGE)

    def _reload(self) -> str | None:
        """What is wrong with the profile now, in which case the last good one stands."""
        try:
            self._profile = self._load_profile()
        except LotgenError as error:
            return str(error)
        return None

    def _index(self) -> bytes:
        self._reload()
        trusted, listed = self._archive.trusted(), []
        for day in self._archive.dates():
            with suppress(InvalidFileError):
                listed.append(listing_of(*self._read(day, trusted)))
        return envelope.seal(index_of(self._profile, listed).canonical(), [self._signer])

    def _read(self, day: date, trusted: Trusted) -> tuple[Day, bytes]:
        path = self._archive.day_path(day)
        content = envelope.unseal(read_file(path), trusted)
        stored = Day.read(content)
        check_name(stored, path.name)
        if stored.series != self._profile.series:
            raise InvalidFileError(f"it belongs to the series {stored.series}")
        return stored, content

    def _desk(self, day: date) -> dict[str, object]:
        """As `Desk` in the player's desk.js."""
        profile_error, dates = self._reload(), self._archive.dates()
        damage, changed = None, []
        try:
            if day in dates:
                stored, _ = self._read(day, self._archive.trusted())
                changed = changes(stored, recipe_of(self._profile, day, NO_SALT))
        except InvalidFileError as error:
            damage = self._archive.damage(day, error)
        force = " --force" if day <= today_in(self._profile.timezone) else ""
        return {
            "dates": [each.isoformat() for each in dates],
            "damage": damage,
            "changed": changed,
            "remake": self._call(f"--date {day} --replace{force}"),
            "profileError": profile_error,
        }


def server(preview: Preview, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site's page can point its own name at loopback; future days are secret.
            if self.headers.get("Host", HOST).split(":")[0] not in (HOST, "localhost"):
                return self.send_error(HTTPStatus.FORBIDDEN)
            name, body = "", None
            with suppress(LotgenError, ValueError):
                name = urlsplit(self.path).path.removeprefix("/")
                body = preview.file(name)
            if body is None:
                return self.send_error(HTTPStatus.NOT_FOUND)
            self.send_response(HTTPStatus.OK)
            self.send_header(
                "Content-Type", f"{_TYPES[(name or player.PAGE).split('.')[-1]]}; charset=utf-8"
            )
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)
            return None

        def log_message(self, format: str, *args: object) -> None:
            pass

    try:
        return ThreadingHTTPServer((HOST, port), Handler)
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}. Try another --port"
        ) from None
