"""Opens a file of results as a stream of lines, and gives it to the reader of its kind."""

import codecs
import gzip
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from lotgen.base.text import MEGABYTE
from lotgen.editing.results.exports import HEADER_WITHIN, NoHeaderError, games_in_export
from lotgen.editing.results.game import Game, Unread
from lotgen.editing.results.logs import games_in_log, is_log
from lotgen.errors import InputError

_GZIP, _ZIP = b"\x1f\x8b", b"PK\3\4"


def read_games(path: Path) -> Iterator[Game | Unread]:
    """Yield the games of a CSV file, of JSON Lines or of a log, gzipped or not."""
    try:
        with ExitStack() as opened:
            yield from _games(_text(path, opened))
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is a damaged gzip file: {error}") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from None


def _games(text: IO[str]) -> Iterator[Game | Unread]:
    head = list(islice(_lines(text), HEADER_WITHIN))
    if any(map(is_log, head)) or not "".join(head).strip():
        yield from games_in_log(_lines(text))
        return
    try:
        yield from games_in_export(partial(_lines, text))
    except NoHeaderError:
        # It may still be a log of an unusual form, whose first record comes later.
        if not any(games_in_log(_lines(text))):
            raise
        yield from games_in_log(_lines(text))


def _lines(text: IO[str]) -> Iterator[str]:
    """Read from the start. An endless line comes in pieces, so that it cannot fill the memory."""
    text.seek(0)
    return iter(partial(text.readline, MEGABYTE), "")


def _text(path: Path, opened: ExitStack) -> IO[str]:
    data: IO[bytes] = opened.enter_context(path.open("rb"))
    if not data.seekable():
        # A pipe can be read only once, so it goes to disk first.
        pipe, data = data, opened.enter_context(TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(pipe, data)
    if _head(data).startswith(_GZIP):
        data = cast("IO[bytes]", gzip.GzipFile(fileobj=data, mode="rb"))
    return opened.enter_context(TextIOWrapper(data, _encoding(_head(data)), errors="replace"))


def _head(data: IO[bytes]) -> bytes:
    data.seek(0)
    head = data.read(MEGABYTE)
    data.seek(0)
    return head


def _encoding(head: bytes) -> str:
    """Tell the encoding as `base.text.decode` does, but from a file's beginning."""
    if head.startswith(_ZIP):
        raise InputError("is a workbook or zip file, not text: save it as CSV")
    # A log that was cut short while in use begins with zeros, which would pass for UTF-32.
    encoding = "utf-8" if head.startswith(bytes(4)) else json.detect_encoding(head)
    try:
        codecs.getincrementaldecoder(encoding)().decode(head)
    except UnicodeError:
        return "cp1252"
    return encoding
