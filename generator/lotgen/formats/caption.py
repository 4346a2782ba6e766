"""Reads what some forms say beside the puzzle: its title, date, author and language."""

import json
import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple


class Caption(NamedTuple):
    title: str | None = None
    day: date | None = None
    author: str | None = None
    # This is a tag as in HTML's lang.
    language: str | None = None


def caption_of(text: str) -> Caption:
    """Read the caption of a day file, a pack, pzprv3's info block or Janko's heading."""
    with suppress(AttributeError, KeyError, RecursionError, TypeError, ValueError):
        document, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        if "metadata" in document:
            return Caption(author=_words(document["metadata"]["author"]))
        fields = document.get("signed", document)
        # A file of ours that names no language is from before there were any.
        language = fields.get("language", "en") if "signed" in document else fields.get("language")
        caption = Caption(
            _words(fields.get("title")), None, _words(fields.get("author")), _words(language)
        )
        with suppress(KeyError, TypeError, ValueError):
            caption = caption._replace(day=date.fromisoformat(fields["date"]))
        return caption
    author = re.search(r"(?mi)^author:? +(\S.*)$", text)
    return Caption(author=_words(author[1]) if author else None)


def _words(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    # JSON can hold half of a surrogate pair, which no font or encoding takes.
    return re.sub("[\ud800-\udfff]", "\ufffd", " ".join(value.split())) or None
