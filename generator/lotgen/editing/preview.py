"""Gives the files that a site would have for an archive, but with the future days included."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from lotgen import player
from lotgen.base.dates import today_in
from lotgen.errors import LotgenError
from lotgen.files import envelope
from lotgen.files.folder import INDEX, KEYS, dates_among, read_file
from lotgen.files.index import PackListing, index_of, listing_of
from lotgen.files.keys import Signer, key_set, public_keys
from lotgen.files.pack import Pack
from lotgen.profile.loader import Profile
from lotgen.series.intent import intent_of
from lotgen.series.orders import Built, build
from lotgen.series.packs import listing_of_pack
from lotgen.series.page import player_files
from lotgen.series.request import Request
from lotgen.series.states import DayState, states
from lotgen.series.store import Copy

# A pack that is previewed has this name in addresses.
PACK = "preview"
_PACK_FILE = f"packs/{PACK}.json"
_NOTICES = re.compile(r"preview/(\d{4}-\d\d-\d\d)\.json")


class Preview:
    """Makes a site on request. It reads the archive and profile afresh, so edits show at once."""

    def __init__(
        self,
        request: Request,
        load_profile: Callable[[], Profile],
        call: Callable[[str], str],
        pack: Pack | None = None,
    ) -> None:
        """`call` turns options into the whole command that the page should suggest."""
        self.request, self._load_profile, self._call = request, load_profile, call
        self._archive = request.archive
        # These days have been made in memory, as the archive lacks them or has them otherwise.
        self.built: dict[date, Built] = {}
        # An editor has no private key, so the index is signed with one that dies with the server.
        self._signer = Signer.new()
        self._files = player_files(self.request.profile, preview=True)
        self._packs: tuple[PackListing, ...] | None = None
        if pack:
            content = pack.canonical()
            self._packs = (listing_of_pack(pack, _PACK_FILE, envelope.digest(content)),)
            self._files[_PACK_FILE] = envelope.seal(content, [self._signer])

    def file(self, name: str) -> bytes | None:
        """Return a file of the site, or None. A name is looked up, and never joined to a path."""
        if name == KEYS:
            return key_set({**self._archive.trusted(), **public_keys([self._signer])})
        if name == INDEX:
            return self._index()
        if match := _NOTICES.fullmatch(name):
            return json.dumps(self._notices(date.fromisoformat(match[1]))).encode()
        for day in dates_among([name]):
            if built := self._unstored([day]).get(day):
                return envelope.seal(built.content, [self._signer])
            if day in self._archive.dates():
                return read_file(self._archive.path / name)
        if name in ("", player.PAGE):
            self.reload()
            # Earlier versions stay, for a page that is still loading one.
            self._files |= player_files(self.request.profile, preview=True)
        return self._files.get(name or player.PAGE)

    def reload(self) -> dict[str, str]:
        """Read the profile again. If it cannot be used, keep the last one and return the reason."""
        try:
            profile = self._load_profile()
        except LotgenError as error:
            return {"profileError": str(error)}
        # Another series has another archive, and says nothing of the days in this one.
        if profile.series != self.request.profile.series:
            return {"otherSeries": profile.series}
        self.request = replace(self.request, profile=profile, today=today_in(profile.timezone))
        return {}

    def built_for(self, state: DayState) -> Built | None:
        """Return what came of a date's pending order. One that needs no search is built now."""
        order, built = state.pending, self.built.get(state.date)
        if order is None:
            return None
        if built and built.order == order:
            return built
        if order.is_searched:
            return None
        built = self.built[state.date] = build(order)
        return built

    def _unstored(self, dates: Iterable[date]) -> dict[date, Built]:
        """Return those of the days that were made in memory, and are still as they should be."""
        found = states(intent_of(self.request), sorted(set(dates).intersection(self.built.copy())))
        tried = {state.date: self.built_for(state) for state in found}
        return {day: built for day, built in tried.items() if built and built.content}

    def _index(self) -> bytes:
        self.reload()
        archive = self._archive
        stored = archive.copies(archive.dates(), archive.trusted(), self.request.profile.series)
        listed = {day: copy.listing for day, copy in stored if isinstance(copy, Copy)}
        for day, built in self._unstored(self.built.copy()).items():
            listed[day] = listing_of(built.day(), built.content)
        index = index_of(self.request.profile, (listed[day] for day in sorted(listed)))
        index = index.model_copy(update={"packs": self._packs})
        return envelope.seal(index.canonical(), [self._signer])

    def _notices(self, day: date) -> dict[str, object]:
        """Say what an editor should know of a date, as `Facts` in the player's preview.js."""
        profile_trouble = self.reload()
        unstored = self._unstored(self.built.copy())
        (state,) = states(intent_of(self.request), [day])
        is_outdated = state.stored is not None and day not in unstored
        flags = " --replace" if state.stage == "released" else ""
        if flags and day <= self.request.today:
            flags += " --force"
        return {
            "dates": [each.isoformat() for each in sorted({*self._archive.dates(), *unstored})],
            "damage": state.damage,
            "changed": state.order.causes if state.order and is_outdated else [],
            "remake": self._call(f"--date {day}{flags}"),
            **profile_trouble,
        }
