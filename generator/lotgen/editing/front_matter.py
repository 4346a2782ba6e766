"""Reads the file of `print --book`, which holds a book's author, ISBN and other front matter."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lotgen.base.text import plain, quoted, read_named
from lotgen.errors import InputError
from lotgen.profile import nodes, values
from lotgen.render.book import FrontMatter

MAX_MEGABYTES, LONGEST_PROSE = 1, 50_000


def read_front_matter(path: Path) -> FrontMatter:
    tree = nodes.parse(read_named(path, MAX_MEGABYTES), str(path))
    if not isinstance(tree.raw, dict):
        raise tree.mark(()).error(f"expected lines like `author: NAME`, for {', '.join(_READERS)}")
    fields = {}
    for key, raw in tree.raw.items():
        try:
            if key not in _READERS:
                raise InputError(f"unknown key; {values.suggestion(key, _READERS)}")
            if raw:
                fields[key] = _READERS[key](raw)
        except InputError as error:
            raise tree.mark((key,)).error(error) from None
    return FrontMatter(**fields)


def _isbn(raw: nodes.Raw) -> str:
    """Return an ISBN as it was hyphenated. Its last digit must agree with the others."""
    text = re.sub(r"^ISBN(-1[03]\b)?:? *", "", plain(values.text(raw)).upper())
    digits = re.sub("[- ]", "", text)
    if re.fullmatch("[0-9]{13}", digits):
        is_right = sum(int(d) * (3 if at % 2 else 1) for at, d in enumerate(digits)) % 10 == 0
    elif re.fullmatch("[0-9]{9}[0-9X]", digits):
        is_right = sum("0123456789X".index(d) * at for at, d in enumerate(digits, 1)) % 11 == 0
    else:
        raise InputError(f"expected an ISBN of 13 or 10 digits, not {quoted(text)}")
    if not is_right:
        raise InputError(f"{text} has a mistyped digit, as its check digit does not agree")
    return text


def _prose(raw: nodes.Raw) -> str:
    if not isinstance(raw, str):
        raise InputError("expected text. For several lines, write `|` and indent them below it")
    if len(raw) > LONGEST_PROSE:
        raise InputError(f"is over the limit of {LONGEST_PROSE:,} characters")
    return raw.strip()


def _lines(raw: nodes.Raw) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in _prose(raw).splitlines() if line.strip())


def _paragraphs(raw: nodes.Raw) -> tuple[str, ...]:
    """Split text at its empty lines, or else at lines that all end sentences, as `>` gives."""
    parts = re.split(r"\n\s*\n", _prose(raw))
    if len(parts) == 1 and all(line[-1] in '.!?:"”»。！？」' for line in _lines(raw)):
        return _lines(raw)
    # Lines of Japanese are joined without a space.
    joined = (re.sub(r"(?<=[\u3001-\u9fff])\n\s*", "", part) for part in parts)
    return tuple(" ".join(part.split()) for part in joined)


_READERS: dict[str, Callable[[nodes.Raw], Any]] = {
    "author": values.text,
    "publisher": values.text,
    "isbn": _isbn,
    "copyright": _lines,
    "introduction": _paragraphs,
}
