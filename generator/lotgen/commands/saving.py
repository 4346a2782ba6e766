"""Guards the files that commands write where a user says: a page, a PDF, a pack or a puzzle."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from lotgen.base import disk
from lotgen.base.dates import looks_like_date
from lotgen.base.reporter import Reporter
from lotgen.base.text import decode
from lotgen.commands.options import Setting
from lotgen.errors import InputError
from lotgen.files.folder import day_name, site_holding
from lotgen.profile import nodes
from lotgen.profile.loader import Profile
from lotgen.series.site import EDITORS_MARK


def check_output(
    path: Path, kind: str, is_of_kind: bool, inputs: Iterable[str | Path] = ()
) -> None:
    """Refuse an output that would cost a day, a key, a profile or a book, or publish a secret.

    Call it before the long work. `inputs` are the files and the dates that the command reads.
    """
    setting, inputs = click.get_current_context().find_object(Setting), list(inputs)
    assert setting, "every command that writes a file takes the shared options"
    if path.is_dir():
        raise InputError(f"{path} is a folder: give a file's name")
    if path.exists():
        if not is_of_kind:
            raise InputError(f"{path} exists and is not {kind}, so it is not overwritten")
        if _is_among(path, inputs):
            raise InputError(f"{path} is an input, so it is not overwritten")
        if _is_among(path, _files_of(setting.profile)):
            raise InputError(f"the profile needs {path}, so it is not overwritten")
    folder = next(each for each in path.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write {path}: {folder} is not a folder that you may write to")
    if site := site_holding(path.parent):
        _check_released(site, path, map(str, inputs), setting)


def _is_among(path: Path, others: Iterable[str | Path]) -> bool:
    # Path.exists raises on a long link.
    return any(os.path.exists(each) and path.samefile(each) for each in others)  # noqa: PTH110


def _files_of(profile: Profile) -> Iterator[Path]:
    """Yield a profile's own files, and each of their values as a path, in case it names a file."""
    for file in (Path(each.file) for each in profile.files):
        yield file
        with suppress(OSError):
            raw = nodes.parse(decode(file.read_bytes()), str(file)).raw
            yield from (file.parent / text.strip() for text in _texts(raw))


def _texts(raw: nodes.Raw) -> Iterator[str]:
    if isinstance(raw, str):
        yield raw
    for each in raw.values() if isinstance(raw, dict) else ():
        yield from _texts(each)


def _check_released(site: Path, path: Path, inputs: Iterable[str], setting: Setting) -> None:
    """Refuse to put a drawing of a day in a site that has not released that day."""
    for text in inputs:
        name = day_name(setting.day(text)) if looks_like_date(text) else Path(text).name
        if re.match(r"\d{4}-\d\d-\d\d\..*json$", name) and not (site / name).exists():
            raise InputError(
                f"{path} is in the site {site}, which has not released {name[:10]}, so that day "
                "would be public too early"
            )


def check_file(path: Path, suffix: str, inputs: Iterable[str | Path] = ()) -> None:
    check_output(path, f"a {suffix} file", path.suffix.lower() == suffix, inputs)


def check_page(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Apply `check_output` to an editor's page, which shows answers and so stays off any site."""
    check_output(path, "an HTML page", path.suffix.lower() in (".html", ".htm"), inputs)
    if site := site_holding(path.parent):
        raise InputError(f"{path} is in the site {site}, and the page would show answers to all")


def write_page(path: Path, page: str, reporter: Reporter) -> None:
    disk.write(path, page.encode(errors="replace") + EDITORS_MARK)
    reporter.aside(f"Wrote {path}.")
