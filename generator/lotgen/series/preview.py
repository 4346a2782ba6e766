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
from lotgen.files.folder import INDEX, KEYS, read_file
from lotgen.files.index import PackListing, index_of, listing_of
from lotgen.files.keys import Signer, Trusted, key_set, public_keys
from lotgen.files.pack import Pack
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT
from lotgen.profile.loader import Profile
from lotgen.series.page import player_files
from lotgen.series.store import Archive

HOST = "127.0.0.1"
# A pack that is previewed has this name in addresses.
PACK = "preview"
_PACK_FILE = f"packs/{PACK}.json"
_DESK = re.compile(r"preview/(\d{4}-\d\d-\d\d)\.json")
# The types are listed here, as the machine's own tables may call a module plain text.
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}


class Preview:
    """A site made on request. The archive and profile are read afresh, so edits show at once."""

    def __init__(
        self,
        archive: Archive,
        load_profile: Callable[[], Profile],
        call: Callable[[str], str],
        pack: Pack | None = None,
    ) -> None:
        """`call` turns options into the whole command that the page should suggest."""
        self._archive, self._load_profile, self._call = archive, load_profile, call
        self._profile, self._pack = load_profile(), pack
        # An editor has no private key, so the index is signed with one that dies with the server.
        self._signer = Signer.new()
        self._player = player_files(self._profile, preview=True)

    def file(self, name: str) -> bytes | None:
        """Return a file of the site, or None. A name is looked up, and never joined to a path."""
        if name == KEYS:
            return key_set({**self._archive.trusted(), **public_keys([self._signer])})
        if name == INDEX:
            return self._index()
        if name == _PACK_FILE and self._pack:
            return envelope.seal(self._pack.canonical(), [self._signer])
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

    def _reload(self) -> dict[str, str]:
        """Read the profile again. If it cannot be used, keep the last one and return the reason."""
        try:
            profile = self._load_profile()
        except LotgenError as error:
            return {"profileError": str(error)}
        # Another series has another archive, and says nothing of the days in this one.
        if profile.series != self._profile.series:
            return {"otherSeries": profile.series}
        self._profile = profile
        return {}

    def _index(self) -> bytes:
        self._reload()
        trusted, listed = self._archive.trusted(), []
        for day in self._archive.dates():
            with suppress(InvalidFileError):
                listed.append(listing_of(*self._read(day, trusted)))
        packs = (_listing_of_pack(self._pack),) if self._pack else None
        index = index_of(self._profile, listed).model_copy(update={"packs": packs})
        return envelope.seal(index.canonical(), [self._signer])

    def _read(self, day: date, trusted: Trusted) -> tuple[Day, bytes]:
        path = self._archive.day_path(day)
        content = envelope.unseal(read_file(path), trusted)
        stored = Day.read(content)
        check_name(stored, path.name)
        if stored.series != self._profile.series:
            raise InvalidFileError(f"it belongs to the series {stored.series}")
        return stored, content

    def _desk(self, day: date) -> dict[str, object]:
        """Say what an editor should know of a date, as `Desk` in the player's desk.js."""
        profile_trouble, dates = self._reload(), self._archive.dates()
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
            **profile_trouble,
        }


def _listing_of_pack(pack: Pack) -> PackListing:
    count, digest = len(pack.puzzles), envelope.digest(pack.canonical())
    return PackListing(
        file=_PACK_FILE, name=pack.name, title=pack.title, count=count, sha256=digest
    )


def server(preview: Preview, port: int) -> ThreadingHTTPServer:
    """Return a server for the preview that listens on loopback only."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site's page can point its own name at loopback, to read future days.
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
