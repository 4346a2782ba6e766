"""Reads a command's input: a file, a link or ID, a stored date, a pack or standard input."""

import os
import sys
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from lotgen.base import disk
from lotgen.base.dates import looks_like_date, ranges_text
from lotgen.base.text import quoted
from lotgen.commands.options import Setting
from lotgen.editing.solving import Finding, Origin, examine
from lotgen.errors import InputError, LotgenError
from lotgen.files.day import Day
from lotgen.files.folder import KEYS, dates_among
from lotgen.formats.reader import is_inline, read_entries, read_text
from lotgen.language.catalogue import Catalogue
from lotgen.language.reader import LANGUAGES, shipped
from lotgen.series.intent import Intent, intent_of
from lotgen.series.looking import look
from lotgen.series.states import states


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
    dates = dates_among([path.name])
    if dates and path.with_name(KEYS).exists():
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
    """Return a stored or picked day as it would be now. Nothing is written."""
    intent = intent_of(setting.request())
    check_known(setting, intent, [day])
    (sight,) = look(intent, list(states(intent, [day])))
    return sight.day


def check_known(setting: Setting, intent: Intent, dates: Sequence[date]) -> None:
    """Refuse dates that are neither stored nor picked."""
    if missing := sorted(set(dates).difference(intent.archive.dates(), intent.picks.lines)):
        count = (missing[-1] - missing[0]).days + 1
        call = setting.call(f"--date {missing[0]}" + (f" --days {count}" if count > 1 else ""))
        raise InputError(f"{setting.archive} lacks {ranges_text(missing)}; make it with `{call}`")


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
