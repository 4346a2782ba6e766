"""Reads a profile's values as people type them. Each function raises InputError with the cause."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from typing import Literal, get_args

from lotgen.base.dates import WEEKDAYS, parse_date, weekday_named, zone_named
from lotgen.base.text import plain, quoted
from lotgen.board.puzzle import MAX_DAY_SIDE, MIN_DAY_SIDE
from lotgen.board.symmetry import Symmetry
from lotgen.errors import InputError
from lotgen.profile.limits import Span
from lotgen.profile.nodes import Raw, spelt
from lotgen.solve.techniques import TECHNIQUES

LARGEST = 1_000_000
LONGEST_TEXT = 200
SERIES = "[a-z0-9][a-z0-9-]{0,63}"
COLLECTOR = r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1))(:\d{1,5})?([/?][^\s#]*)?"

Input = Literal["draw", "choose"]
SaltRule = Literal["required", "optional", "none"]


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    close = get_close_matches(word[:60], known, 1)
    return f"did you mean {close[0]}?" if close else f"expected one of {', '.join(known)}"


def _scalar(raw: Raw, expected: str) -> str:
    if raw is None:
        raise InputError(f"expected {expected}, not nothing")
    if not isinstance(raw, str):
        found = "a list" if isinstance(raw, list) else "a mapping"
        raise InputError(f"expected {expected}, not {found}")
    return plain(raw).strip().strip("“”‘’")


def whole(raw: Raw, low: int = 0, high: int = LARGEST) -> int:
    text = _scalar(raw, "a whole number")
    match = re.fullmatch(r"([-+]?\d{1,15})(\.0+)?", text)
    if not match:
        raise InputError(f"expected a whole number, not {quoted(text)}")
    if not low <= int(match[1]) <= high:
        allowed = f"from {low} to {high:,}" if high > low else str(low)
        raise InputError(f"must be {allowed}, not {text}")
    return int(match[1])


def percent(raw: Raw) -> int:
    return whole(_scalar(raw, "a percentage").removesuffix("%"), 0, 100)


def size(raw: Raw) -> tuple[int, int]:
    """Read a size, and return its width and height."""
    sides = raw if isinstance(raw, list) else re.split("[x×*]|by", _scalar(raw, "a size").lower())
    texts = [_scalar(side, "a size") for side in sides]
    if len(texts) not in (1, 2) or not all(re.fullmatch(r"\d{1,9}", text) for text in texts):
        raise InputError(f"expected a size like 8x8, not {quoted(str(raw))}")
    width, height = int(texts[0]), int(texts[-1])
    if min(width, height) < MIN_DAY_SIDE or max(width, height) > MAX_DAY_SIDE:
        limit = f"{MIN_DAY_SIDE}x{MIN_DAY_SIDE} to {MAX_DAY_SIDE}x{MAX_DAY_SIDE}"
        raise InputError(f"{width}x{height} is outside the limit of {limit}")
    return width, height


def span(raw: Raw) -> Span:
    ends = raw if isinstance(raw, list) else [raw]
    if len(ends) == 1:
        ends = list(
            re.split(r"(?<=\d)\s*(?:-|\.\.+|…|to|,)", _scalar(ends[0], "a range like [12, 14]"))
        )
    if len(ends) not in (1, 2):
        raise InputError("expected one number or a range like [12, 14]")
    low, high = whole(ends[0]), whole(ends[-1])
    if low > high:
        raise InputError(f"the range runs backwards, from {low} down to {high}")
    return low, high


def percents(raw: Raw) -> Span:
    ends = raw if isinstance(raw, list) else [raw]
    low, high = span([_scalar(end, "a percentage").replace("%", "") for end in ends])
    if high > 100:
        raise InputError(f"must be from 0 to 100, not {high}")
    return low, high


def weekday(raw: Raw) -> str:
    name = _scalar(raw, "a weekday")
    if found := weekday_named(name):
        return found
    raise InputError(f"unknown weekday {quoted(name)}; {suggestion(name.lower(), WEEKDAYS)}")


def choice(raw: Raw, names: tuple[str, ...], kind: str) -> str:
    word = spelt(_scalar(raw, f"a {kind}"))
    for name in names:
        if name.replace("_", "") == word.replace("_", ""):
            return name
    raise InputError(f"unknown {kind} {quoted(str(raw))}; {suggestion(word, names)}")


def _items(raw: Raw, expected: str, between: str = ",") -> list[Raw]:
    return list(raw if isinstance(raw, list) else re.split(between, _scalar(raw, expected)))


def areas(raw: Raw) -> tuple[int, ...]:
    """Read a list of areas, and return them in rising order."""
    found = {whole(each, low=1) for each in _items(raw, "a list of numbers", r"[,;\s]+")}
    if not found:
        raise InputError("the list is empty; null lifts the limit")
    return tuple(sorted(found))


def symmetries(raw: Raw) -> str | tuple[str, ...]:
    """Read one symmetry or several. Several are sorted, so that their order changes no puzzle."""
    names = get_args(Symmetry)
    named = {choice(word, names, "symmetry") for word in _items(raw, "a symmetry")}
    if not named:
        raise InputError("the list is empty; null lifts the limit")
    return named.pop() if len(named) == 1 else tuple(name for name in names if name in named)


def salt_rule(raw: Raw) -> str:
    """Read the salt rule. An error never quotes the value, which may be the secret itself."""
    word = spelt(_scalar(raw, "required, optional or none"))
    if word not in get_args(SaltRule):
        raise InputError("must be required, optional or none; the secret belongs in LOTGEN_SALT")
    return word


def results(raw: Raw) -> str:
    """Read where the player sends its records. A browser allows plain http only to loopback."""
    expected = "site, or the https address of a collector"
    written = _scalar(raw, expected).strip()
    if spelt(written) == "site":
        return "site"
    if not re.fullmatch(COLLECTOR, written):
        raise InputError(f"must be {expected}, with no password or # in it")
    return written


def techniques(raw: Raw) -> tuple[str, ...]:
    """Read a list of techniques, and return them in the ladder's order."""
    words = _items(raw, "a list of techniques")
    word = spelt(_scalar(words[0], "a technique")) if len(words) == 1 else None
    if word in ("all", "none"):
        return TECHNIQUES if word == "all" else ()
    named = [choice(word, TECHNIQUES, "technique") for word in words]
    return tuple(technique for technique in TECHNIQUES if technique in named)


def text(raw: Raw) -> str:
    """Read one line of text for people, and keep it as it was typed."""
    _scalar(raw, "text")
    words = unicodedata.normalize("NFC", str(raw).strip())
    if not 0 < len(words) <= LONGEST_TEXT:
        raise InputError(f"must be 1 to {LONGEST_TEXT} characters long")
    if re.search("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", words):
        raise InputError("must be one line, without control characters")
    return words


def series(raw: Raw) -> str:
    name = _scalar(raw, "a name")
    if not re.fullmatch(SERIES, name):
        raise InputError(f"{quoted(name)} must be up to 64 of a-z, 0-9 and -, such as lot-lines")
    return name


def day(raw: Raw) -> date:
    return parse_date(_scalar(raw, "a date"))


def zone(raw: Raw) -> str:
    return zone_named(_scalar(raw, "a time zone"))


def source(raw: Raw) -> str:
    """Read a name, path, link, ID or grid as one text. A grid may be a list of rows."""
    if not isinstance(raw, list):
        _scalar(raw, "text")
        return str(raw)
    return "\n".join(
        " ".join(_scalar(cell or ".", "a cell") for cell in row)
        if isinstance(row, list)
        else _scalar(row, "a row")
        for row in raw
    )
