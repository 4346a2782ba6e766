"""Reads what some forms say beside the puzzle: its title, date, author and language."""

import json
import re
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from lotgen.formats import json_forms


class Caption(NamedTuple):
    title: str | None = None
    day: date | None = None
    author: str | None = None
    # This is a tag as in HTML's lang.
    language: str | None = None


def caption_of(text: str, number: int | None = None) -> Caption:
    """Read the caption of a text that holds a puzzle. In a JSON list, `number` says which one."""
    document = json_forms.parse(text)
    fields = _text_fields(text) if document is None else _fields(document)
    if number:
        fields |= _fields(json_forms.members(document)[number - 1])
    title, author, language = (_words(fields.get(key)) for key in ("title", "author", "language"))
    with suppress(KeyError, TypeError, ValueError):
        return Caption(title, date.fromisoformat(fields["date"]), author, language)
    return Caption(title, None, author, language)


def _text_fields(text: str) -> dict[str, Any]:
    """Read pzprv3's info block, which is JSON, or else the author in Janko's heading."""
    with suppress(RecursionError, ValueError):
        info, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        return _fields(info)
    author = re.search(r"(?mi)^author:? +(\S.*)$", text)
    return {"author": author[1]} if author else {}


def _fields(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        return {}
    if "signed" in record:
        # A file of ours that names no language is from before there were any.
        return {"language": "en"} | _fields(record["signed"])
    return _fields(record.get("metadata")) | record


def _words(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    # JSON can hold half of a surrogate pair, which no font or encoding takes.
    return re.sub("[\ud800-\udfff]", "\ufffd", " ".join(value.split())) or None
