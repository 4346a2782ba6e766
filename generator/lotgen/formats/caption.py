"""The title and author that some forms carry beside the puzzle."""

import json
import re
from contextlib import suppress
from typing import NamedTuple


class Caption(NamedTuple):
    title: str | None = None
    author: str | None = None


def caption_of(text: str) -> Caption:
    """From a day file, pzprv3's info block or Janko's heading."""
    with suppress(AttributeError, KeyError, RecursionError, TypeError, ValueError):
        document, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        if "metadata" in document:
            return Caption(None, str(document["metadata"]["author"]) or None)
        day = document.get("signed", document)
        return Caption(f"{day['title']}, {day['date']}", str(day.get("author") or "") or None)
    author = re.search(r"(?mi)^author:? +(\S.*)$", text)
    return Caption(None, author[1].strip() if author else None)
