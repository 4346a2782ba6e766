"""Reads what earlier releases kept in an archive. Nothing else knows how they did that.

A command that only looks gets the same answers, and writes nothing.
"""

import datetime
import json
from contextlib import suppress
from dataclasses import replace
from datetime import date

from lotgen.base.dates import between, later
from lotgen.base.records import Record, ValidationError
from lotgen.board.puzzle import Puzzle
from lotgen.files import picks
from lotgen.files.body import puzzle_id
from lotgen.files.changes import WORDS, choice_of, own_entry
from lotgen.files.envelope import digest
from lotgen.files.folder import STATE, before_name, day_files, day_name
from lotgen.files.keys import Trusted
from lotgen.files.picks import Pick
from lotgen.profile.loader import Profile
from lotgen.series import ledger
from lotgen.series.archive import LOST, Archive, Release
from lotgen.series.store import Copy


class _Approval(Record):
    id: str
    # This is a digest of what `dates` said of the board, or None if that was not known.
    entry: str | None = None


class _Earlier(Record):
    released: datetime.date | None = None
    approved: dict[datetime.date, _Approval] = {}  # noqa: RUF012 - pydantic copies it
    is_damaged: bool = False


def _earlier(archive: Archive) -> _Earlier:
    with suppress(ValidationError):
        return _Earlier.model_validate_json(archive.readable_state().model_dump_json())
    return _Earlier(is_damaged=True)


def releases(archive: Archive, today: date, is_site_known: bool) -> dict[date, Release]:
    """Return the released days of an archive that has only the last of them on record, or none.

    A site's index says better which days had gone out, so nothing is guessed if one is at hand.
    """
    state, last = archive.readable_state(), _earlier(archive).released
    if state.start is None or (is_site_known and last is None):
        return {}
    if last is None:
        # Release 1 by default released tomorrow too, and 1.0 did not say when it had last run.
        return archive.releases_of(between(state.start, later(state.released_on or today, 1)))
    dates = between(state.start, last)
    lost = {} if is_site_known else dict.fromkeys(dates, LOST)
    return lost | archive.releases_of(dates)


def begin_ledger(archive: Archive, trusted: Trusted) -> None:
    """Enter the searched days that an archive holds when this search first writes to it.

    No later search can rebuild them, so the archive is taken as it stands, once. Pinned days are
    left out, since the profile can vouch for them.
    """
    if not ledger.is_begun(archive):
        checked = (archive.copy(name, trusted) for name in day_files(archive.names()))
        copies = (copy for copy in checked if isinstance(copy, Copy))
        searched = (copy for copy in copies if not copy.day.made_with.pinned)
        ledger.add(archive, (copy.listing.sha256 for copy in searched))


def approvals(archive: Archive, profile: Profile) -> dict[date, Pick]:
    """Return the approvals of release 2.0 as picks. One whose file is lost waits for a restore."""
    found = {}
    for day, approval in _earlier(archive).approved.items():
        copy = archive.copy(day_name(day), archive.trusted(), profile.series)
        if not isinstance(copy, Copy) or copy.day.id != approval.id:
            continue
        before = archive.copy(before_name(day), archive.trusted(), profile.series)
        is_as_approved = approval.entry in (None, _entry_digest(profile, day))
        found[day] = Pick(
            state="approved",
            choice=choice_of(copy.day),
            entry=own_entry(profile, day) if is_as_approved else {},
            author=copy.day.author if copy.day.made_with.pinned else None,
            before=(choice_of(before.day),) if isinstance(before, Copy) else (),
        )
    return found


def _entry_digest(profile: Profile, day: date) -> str:
    own = {}
    for file in profile.files:
        for key, setting in file.dates.get(day, {}).items():
            is_puzzle = isinstance(setting.value, Puzzle)
            if key not in WORDS - {"algorithm"}:
                own[key] = puzzle_id(setting.value) if is_puzzle else setting.value
    return digest(json.dumps(own, sort_keys=True, default=str).encode())[:16] if own else ""


def with_approvals(read: picks.Picks, archive: Archive, profile: Profile) -> picks.Picks:
    """Add the approvals to a picks file that lacks their dates."""
    if _earlier(archive).is_damaged:
        fault = f"the approvals in {archive.storage.place(STATE)} are damaged. Restore that file"
        return replace(read, faults=(*read.faults, fault), is_in_doubt=True)
    moved = approvals(archive, profile)
    return read.changed({day: pick for day, pick in moved.items() if day not in read.lines})


def forget_approvals(archive: Archive, profile: Profile) -> None:
    """Take the approvals out of the state, once the picks file has been written with them."""
    if moved := approvals(archive, profile):
        state = archive.state().model_dump(mode="json", exclude_defaults=True)
        for day in moved:
            del state["approved"][day.isoformat()]
        if not state["approved"]:
            del state["approved"]
        archive.storage.write(STATE, f"{json.dumps(state, indent=2)}\n".encode())
