"""Reads a command's input: a file, a link or ID, a stored date, a pack or standard input.

A stored day that is drawn for paper is also approved here, so that the site gives the same board.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path

from lotgen.base import disk
from lotgen.base.dates import looks_like_date, ranges_text
from lotgen.base.text import quoted
from lotgen.commands.options import Setting
from lotgen.editing.solving import Finding, Origin, examine
from lotgen.errors import DayError, InputError, InvalidFileError, LotgenError
from lotgen.files.day import Day
from lotgen.files.folder import KEYS, dates_among
from lotgen.formats.reader import is_inline, read_entries, read_text
from lotgen.language.catalogue import Catalogue
from lotgen.language.reader import LANGUAGES, shipped
from lotgen.series import review


def text_of(argument: str, setting: Setting) -> str:
    if argument == "-":
        return read_text(sys.stdin.buffer)
    if day := stored_date(argument, setting):
        return stored_day(setting, day).model_dump_json()
    if os.path.exists(argument):  # noqa: PTH110 - Path.exists raises on a long link
        return read_text(Path(argument))
    if is_inline(argument):
        return argument
    raise InputError("there is no such file, and it is not a link, game ID or date")


def stored_date(argument: str, setting: Setting) -> date | None:
    """Return the stored day that an argument names, by its date or by its file in the archive."""
    path = Path(argument)
    if not os.path.exists(argument):  # noqa: PTH110 - Path.exists raises on a long link
        return setting.day(argument) if looks_like_date(argument) else None
    # Only a day beside a key set can be the archive's, so other files need no profile.
    if (dates := dates_among([path.name])) and path.with_name(KEYS).exists():
        archive = setting.archive
        if disk.resolved(path.parent) == disk.resolved(archive.path):
            return next((day.date for day in archive.good_days(dates, archive.trusted())), None)
    return None


def findings_in(source: str, setting: Setting) -> Iterator[tuple[Origin, Finding | LotgenError]]:
    """Yield each puzzle of an input, examined, or why it cannot be read."""
    try:
        text = text_of(source, setting)
    except LotgenError as error:
        yield Origin(source), error
        return
    for entry in read_entries(text):
        origin = Origin(source, entry.line, entry.number)
        try:
            yield origin, examine(entry.required())
        except InputError as error:
            yield origin, error


def stored_day(setting: Setting, day: date) -> Day:
    return stored_days(setting, [day])[0]


def stored_days(setting: Setting, dates: Sequence[date]) -> list[Day]:
    """Return stored days to show or draw. A draft whose entry has changed is made again first."""
    states = review.fresh_states(setting.request(), dates)
    if missing := [each.date for each in states if each.stage == "missing"]:
        days = f" --days {len(dates)}" if len(dates) > 1 else ""
        call = setting.call(f"--date {dates[0]}{days}")
        raise InputError(f"{setting.archive} lacks {ranges_text(missing)}; make it with `{call}`")
    for each in states:
        if each.damage:
            raise InvalidFileError(each.damage)
        if each.stale:
            raise DayError(f"{each.date} no longer matches its entry, and could not be made again")
    return [each.day for each in states if each.day]


def approve_drawn(setting: Setting, days: Sequence[Day]) -> None:
    """Approve days that were drawn for paper, so that the site will give the same boards."""
    console = setting.console
    try:
        # Standard output may be the picture itself.
        report_approved(setting, review.approve_boards(setting.request(), days), console.note)
    except InputError as error:
        console.warn(f"Warning: the days are not approved, so their boards may yet change: {error}")


def report_approved(setting: Setting, dates: Sequence[date], say: Callable[[str], None]) -> None:
    if not dates:
        return
    say(f"Approved {ranges_text(dates)}: retuning the profile will not change the board.")
    days = setting.archive.good_days(dates, setting.archive.trusted())
    public = [day.date for day in days if not (day.made_with.salt or day.made_with.pinned)]
    if public and setting.profile.salt != "none":
        say(f"No salt went into {ranges_text(public)}, so anyone with the profile can compute it.")


def language_of(tag: str | None, setting: Setting) -> Catalogue:
    """Return the words for a file in this language. The profile's own come first."""
    own = setting.profile.language
    if tag in (None, own.tag):
        return own
    if tag in LANGUAGES:
        return shipped(tag)
    setting.console.warn(
        f"Warning: the puzzle's language is {quoted(tag or '')}, but the profile's is {own.tag}. "
        "Give the --profile that names its catalogue."
    )
    return own
