"""Makes days into the archive. A stored day is final, unless it is replaced on purpose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from lotgen.archive import disk, envelope
from lotgen.archive.compose import Edition, changes, compose, edition_of
from lotgen.archive.keys import Trusted
from lotgen.archive.run import Request, Run
from lotgen.dates import ranges_text, weekday_of
from lotgen.errors import AuditError, DayError, InputError, InvalidFileError
from lotgen.pipeline import make
from lotgen.strict_json import MAX_MEGABYTES
from lotgen.text import MEGABYTE
from lotgen.voice import Voice
from lotgen.workers import in_order


class Built(NamedTuple):
    # None if the day cannot be made; the note then says why.
    content: bytes | None
    note: str | None


@dataclass(frozen=True)
class Survey:
    """What a run finds among the dates it was asked for."""

    missing: list[date] = field(default_factory=list)
    kept: list[date] = field(default_factory=list)
    # What changed, and the stored revision.
    changed: dict[date, tuple[list[str], int]] = field(default_factory=dict)


def survey(request: Request, trusted: Trusted, dates: Sequence[date], replacing: bool) -> Survey:
    """Damaged days are reported, and are in none of the lists."""
    archive, found = request.archive, Survey()
    stored = set(archive.dates())
    for day in dates:
        if day not in stored:
            found.missing.append(day)
            continue
        try:
            old = archive.read(day, trusted)
        except InvalidFileError as error:
            request.voice.fail(archive.damage(day, error))
            continue
        keys = changes(old, edition_of(request.profile, day, request.salt))
        if replacing and not old.made_with.pinned and old.made_with.salt != request.salt.id:
            keys.append("salt")
        if keys:
            found.changed[day] = keys, old.revision
        else:
            found.kept.append(day)
    return found


def check_not_played(found: Survey, today: date) -> None:
    if played := [day for day in found.changed if day <= today]:
        raise InputError(
            f"players may already have {ranges_text(played)}, being today or past. "
            "To replace it all the same, add --force"
        )


def store(run: Run, revisions: dict[date, int]) -> list[date]:
    """Make each date, over its stored revision (0 for none). Gives the dates that were written."""
    request = run.request
    archive = request.archive
    # A number that history/ holds is never used again, even if its day was deleted.
    used = dict(archive.old_revisions())
    editions = [
        edition_of(request.profile, day, request.salt, max(old, used.get(day, 0)) + 1)
        for day, old in sorted(revisions.items())
    ]
    written = []
    for day, content in build_all(editions, request.jobs, request.voice):
        try:
            if revisions[day]:
                archive.keep_old(day, revisions[day])
        except DayError as error:
            request.voice.fail(f"{day} is not replaced: {error}")
            continue
        disk.write(archive.day_path(day), envelope.seal(content, run.signers))
        written.append(day)
    return written


def build_all(editions: Sequence[Edition], jobs: int, voice: Voice) -> Iterator[tuple[date, bytes]]:
    """The content of each day that can be made. The others are reported."""
    results = voice.track(in_order(build, editions, jobs), len(editions))
    for (content, note), edition in zip(results, editions, strict=True):
        day = edition.order.date
        name = f"{day} ({weekday_of(day).title()})"
        if content is None:
            voice.fail(f"{name} cannot be made: {note}")
            continue
        if note:
            label = edition.order.plan.label
            check = f". Check that its label, {label}, fits" if label else ""
            voice.warn(f"Warning: the pinned puzzle of {name} is {note}{check}")
        yield day, content


def build(edition: Edition) -> Built:
    try:
        made = make(edition.order)
    except DayError as error:
        return Built(None, str(error))
    except AuditError as error:
        raise AuditError(f"{edition.order.date}: {error}. The run is stopped") from None
    content = compose(edition, made)
    if len(content) > (MAX_MEGABYTES - 1) * MEGABYTE:
        return Built(None, f"its file would come too near the limit of {MAX_MEGABYTES} MB")
    return Built(content, made.warning)
