"""Gives the files that a site would have for an archive, but with the future days included."""

import json
import re
from collections.abc import Callable
from datetime import date

from lotgen import player
from lotgen.base.dates import today_in
from lotgen.errors import InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.day import Day
from lotgen.files.folder import INDEX, KEYS, day_name, read_file
from lotgen.files.index import PackListing, index_of, listing_of
from lotgen.files.keys import Signer, key_set, public_keys
from lotgen.files.pack import Pack
from lotgen.profile.loader import Profile
from lotgen.series import drafts
from lotgen.series.packs import listing_of_pack
from lotgen.series.page import player_files
from lotgen.series.store import Archive, Copy

# A pack that is previewed has this name in addresses.
PACK = "preview"
_PACK_FILE = f"packs/{PACK}.json"
_NOTICES = re.compile(r"preview/(\d{4}-\d\d-\d\d)\.json")


class Preview:
    """Makes a site on request. It reads the archive and profile afresh, so edits show at once."""

    def __init__(
        self,
        archive: Archive,
        load_profile: Callable[[], Profile],
        call: Callable[[str], str],
        pack: Pack | None = None,
    ) -> None:
        """`call` turns options into the whole command that the page should suggest."""
        self._archive, self._load_profile, self._call = archive, load_profile, call
        self.profile = load_profile()
        # These are the contents of days that the desk has made for a series with no archive.
        self.unstored: dict[date, bytes] = {}
        # An editor has no private key, so the index is signed with one that dies with the server.
        self._signer = Signer.new()
        self._files = player_files(self.profile, preview=True)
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
        if day := {day_name(each): each for each in self._dates()}.get(name):
            if content := self.unstored.get(day):
                return envelope.seal(content, [self._signer])
            return read_file(self._archive.path / name)
        if name in ("", player.PAGE):
            self.reload()
            # Earlier versions stay, for a page that is still loading one.
            self._files |= player_files(self.profile, preview=True)
        return self._files.get(name or player.PAGE)

    def reload(self) -> dict[str, str]:
        """Read the profile again. If it cannot be used, keep the last one and return the reason."""
        try:
            profile = self._load_profile()
        except LotgenError as error:
            return {"profileError": str(error)}
        # Another series has another archive, and says nothing of the days in this one.
        if profile.series != self.profile.series:
            return {"otherSeries": profile.series}
        self.profile = profile
        return {}

    def _dates(self) -> list[date]:
        return sorted({*self._archive.dates(), *self.unstored})

    def _index(self) -> bytes:
        self.reload()
        archive = self._archive
        stored = archive.copies(archive.dates(), archive.trusted(), self.profile.series)
        listed = {day: copy.listing for day, copy in stored if isinstance(copy, Copy)}
        for day, content in list(self.unstored.items()):
            listed[day] = listing_of(Day.read(content), content)
        index = index_of(self.profile, (listed[day] for day in sorted(listed)))
        index = index.model_copy(update={"packs": self._packs})
        return envelope.seal(index.canonical(), [self._signer])

    def _notices(self, day: date) -> dict[str, object]:
        """Say what an editor should know of a date, as `Facts` in the player's preview.js."""
        profile_trouble, dates = self.reload(), self._dates()
        state, today = self._archive.readable_state(), today_in(self.profile.timezone)
        damage, changed, last = None, [], drafts.last_released(state, today)
        try:
            if day in dates and day not in self.unstored:
                stored = self._archive.read(day, self._archive.trusted(), self.profile.series)
                changed = drafts.differences(stored, self.profile, state, last)
        except InvalidFileError as error:
            damage = self._archive.damage(day, error)
        # An unreleased day follows its entry with no flag, and --replace would end its approval.
        replace = " --replace" if day <= last else ""
        force = " --force" if day <= today else ""
        return {
            "dates": [each.isoformat() for each in dates],
            "damage": damage,
            "changed": changed,
            "remake": self._call(f"--date {day}{replace}{force}"),
            **profile_trouble,
        }
