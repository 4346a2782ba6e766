"""What commands read: a file, a link or ID itself, a stored date, a pack, or standard input."""

import os
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from lotgen.base.dates import looks_like_date
from lotgen.base.text import quoted
from lotgen.commands.options import Setting
from lotgen.editing.solving import Finding, examine
from lotgen.errors import InputError, InvalidFileError, LotgenError
from lotgen.files.day import Day
from lotgen.formats.reader import is_inline, read_entries, read_text
from lotgen.language.catalogue import Catalogue
from lotgen.language.reader import LANGUAGES, shipped


def text_of(argument: str, setting: Setting) -> str:
    if argument == "-":
        return read_text(sys.stdin.buffer)
    if os.path.exists(argument):  # noqa: PTH110 - Path.exists raises on a long link
        return read_text(Path(argument))
    if looks_like_date(argument):
        return stored_day(setting, setting.day(argument)).model_dump_json()
    if is_inline(argument):
        return argument
    raise InputError("there is no such file, and it is not a link, game ID or date")


def findings_in(source: str, setting: Setting) -> Iterator[Finding]:
    """Each puzzle of an input, examined, or why it cannot be read."""
    try:
        text = text_of(source, setting)
    except LotgenError as error:
        yield Finding(source, None, error=str(error))
        return
    for entry in read_entries(text):
        if entry.puzzle is None:
            yield Finding(source, entry.line, error=entry.error, number=entry.number)
        else:
            yield examine(entry.puzzle, source, entry.line, entry.number)


def stored_day(setting: Setting, day: date) -> Day:
    archive = setting.archive
    if not archive.day_path(day).exists():
        call = setting.call(f"--date {day}")
        raise InputError(f"{archive.path} has no {day}; make it with `{call}`")
    try:
        return archive.read(day, archive.trusted())
    except InvalidFileError as error:
        raise InvalidFileError(archive.damage(day, error)) from None


def language_of(tag: str | None, setting: Setting) -> Catalogue:
    """The words for a file in this language. The profile's come first, as they may be reworded."""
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


def place(source: str, line: int | None, number: int | None = None) -> str:
    """Where a puzzle is, for a message."""
    name = "standard input" if source == "-" else " ".join(source.split())
    if len(name) > 100:
        name = f"{name[:100]}…"
    if number:
        return f"{name}, puzzle {number}"
    return f"{name}, line {line}" if line and line > 1 else name
