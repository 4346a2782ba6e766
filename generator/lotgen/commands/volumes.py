"""Relates a new pack to what there is already: earlier volumes, its own file, and stored days."""

import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted, quoted
from lotgen.commands.options import Setting
from lotgen.errors import InputError, InvalidFileError
from lotgen.files.day import Day
from lotgen.files.pack import Pack, is_pack_file, read_unverified
from lotgen.generate.packs import mark_of


def read(path: Path) -> Pack:
    """Read a pack without its key. Its boards are only kept clear of, so it need not be trusted."""
    if not path.exists():
        raise InputError(f"there is no file {path}")
    if not is_pack_file(path):
        raise InputError(f"{path} is not a pack from `lotgen pack`")
    try:
        return read_unverified(path)
    except InvalidFileError as error:
        raise InputError(f"{path}: {error}") from None


def check_title_is_free(output: Path, series: str, title: str) -> None:
    """Refuse a title that names another pack in the folder, as one name gives the same puzzles."""
    others = sorted(set(output.parent.glob("*.json")) - {output})
    for path in others:
        if _name_in(path) == (series, title):
            raise InputError(
                f"{path} is already named {quoted(title)}, so {output} would repeat its puzzles. "
                f"For a further volume, give --exclude {shlex.quote(str(path))}, or another "
                "--title or --name"
            )


def _name_in(path: Path) -> tuple[str, str] | None:
    with suppress(InputError):
        pack = read(path)
        return pack.series, pack.name
    return None


def check_nothing_lost(output: Path, new: Pack, skip: Sequence[int]) -> None:
    """Refuse to overwrite a pack that has puzzles which the new one lacks, but for skipped ones."""
    if not (output.exists() and output.stat().st_size):
        return
    try:
        old = read(output)
    except InputError as error:
        raise InputError(f"{error}. To overwrite it anyway, give --replace") from None
    kept = {each.id for each in new.puzzles}
    lost = {each.number for each in old.puzzles if each.id not in kept} - set(skip)
    if lost:
        raise InputError(
            f"{output} has {counted(len(lost), 'puzzle')} that the new pack lacks, and may be a "
            "book's only source: give another -o, or --replace to lose them"
        )


def stored_days(setting: Setting, dates: Sequence[date], exclude: Iterable[str]) -> list[Day]:
    """Return the stored days, less any whose board is excluded or came on an earlier one."""
    archive = setting.archive
    if missing := sorted(set(dates).difference(archive.dates())):
        raise InputError(f"{archive} lacks {ranges_text(missing)}, and a pack makes no day")
    trusted, seen = archive.trusted(), set(exclude)
    days, repeats = [], []
    for on in dates:
        try:
            day = archive.read(on, trusted, setting.profile.series)
        except InvalidFileError as error:
            raise InvalidFileError(archive.damage(on, error)) from None
        mark = mark_of(day.puzzle())
        if mark in seen:
            repeats.append(on)
        else:
            days.append(day)
        seen.add(mark)
    if not days:
        raise InputError("an excluded pack has the boards of all those days")
    if repeats:
        setting.console.say(f"Left out {ranges_text(repeats)}, as those boards would be repeats.")
    return days
