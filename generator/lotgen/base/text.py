"""Reads text files as people save them, and words pieces of text for messages."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lotgen.errors import InputError

MEGABYTE = 1 << 20

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], ord(" "))
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0x30FC], ord("-"))
_INVISIBLE = dict.fromkeys([0x1A, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
_PLAIN = {**_FULL_WIDTH, **_SPACES, **_DASHES, **_INVISIBLE}


def read_limited(source: Path | BinaryIO, megabytes: int | Callable[[bytes], int]) -> bytes:
    """Return the content of a file or stream, and refuse it as soon as it passes the limit.

    The limit may be a function of the first megabyte.
    """
    if isinstance(source, Path):
        try:
            with source.open("rb") as stream:
                return read_limited(stream, megabytes)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
    data = source.read(MEGABYTE)
    megabytes = megabytes(data) if callable(megabytes) else megabytes
    if len(data) == MEGABYTE:
        data += source.read((megabytes - 1) * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"is over the limit of {megabytes} MB")
    return data


def decode(data: bytes) -> str:
    """Return a file's text, with every line ending as `\\n`.

    The standard library tells UTF-8, UTF-16 and UTF-32 apart. Text that is not Unicode is taken
    for Windows-1252, in which Excel saves CSV.
    """
    if data.startswith(b"PK\3\4"):
        raise InputError("is a workbook or zip file, not text: save it as CSV")
    for encoding in (json.detect_encoding(data), "cp1252"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return re.sub("\r\r\n|\r\n?", "\n", text.lstrip("\ufeff"))
    raise InputError("is not text: save it as UTF-8")


def read_named(path: Path, megabytes: int, name: str = "") -> str:
    """Return a file's text. An error begins with `name`, or else with the path."""
    try:
        return decode(read_limited(path, megabytes))
    except InputError as error:
        raise InputError(f"{name or path} {error}") from None


def plain(text: str) -> str:
    """Turn full-width characters, odd spaces and dashes into ASCII, and drop invisible ones."""
    return text if text.isascii() and "\x1a" not in text else text.translate(_PLAIN)


def quoted(text: str, most: int = 40) -> str:
    """Quote a piece of input so that it is short and safe to show in a message."""
    return repr(text if len(text) <= most else f"{text[:most]}…")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
