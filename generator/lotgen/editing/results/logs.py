"""Finds the player's records in a web server's log, or in JSON Lines.

No format of log is parsed. Each has the request's query somewhere in its line, and that is enough.
Anyone can send such a request, so nothing in a line is taken on trust, and none raises an error.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from lotgen.base.text import quoted
from lotgen.editing.results.game import (
    GIVEN_UP,
    MOST_SECONDS,
    PUZZLE_ID,
    Game,
    Unread,
    puzzle_id_in,
)

_MARK = "lotgen="
# A query follows a `?`, or stands in a field of its own, as CloudFront has it.
_QUERY = re.compile(r"""(?:^|[?\s"',])((?:[^?\s"',&]*+&)*?lotgen=[^\s"',\\]*)""")
_SIGNS_OF_A_LOG = re.compile(rf"{_MARK}|HTTP/\d|^#Fields:|^\s*\{{")


def is_log(line: str) -> bool:
    return bool(_SIGNS_OF_A_LOG.search(line))


def games_in_log(lines: Iterable[str]) -> Iterator[Game | Unread]:
    """Yield what each record says, and pass over all other lines."""
    for line in lines:
        if _MARK in line:
            found = _from_query(line)
        elif line.lstrip().startswith("{"):
            found = _from_json(line)
        else:
            continue
        if found:
            yield found


def _from_query(line: str) -> Game | Unread | None:
    # Some servers that log JSON escape each `&`.
    match = _QUERY.search(line.replace("\\u0026", "&"))
    if match is None:
        return None
    # None of the player's values needs to be escaped, so none is unescaped.
    fields = dict([pair.partition("=")[::2] for pair in match[1].split("&")])
    if "id" in fields and not PUZZLE_ID.fullmatch(fields["id"]):
        return Unread(quoted(match[1], 120))
    return _checked(fields, match[1])


def _from_json(line: str) -> Game | Unread | None:
    if not any(name in line for name in ('"lotgen"', '"seconds"', '"outcome"')):
        return None
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return Unread(quoted(line.strip(), 120))
    if "lotgen" not in fields and "date" not in fields:
        return None
    texts = {name: str(value) for name, value in fields.items() if value is not None}
    texts["id"] = puzzle_id_in(texts.get("id", ""))
    return _checked(texts, line.strip())


def _checked(fields: Mapping[str, str], text: str) -> Game | Unread:
    try:
        return _game(fields)
    except (KeyError, ValueError):
        return Unread(quoted(text, 120))


def _game(fields: Mapping[str, str]) -> Game:
    """Return a record's game, or raise KeyError or ValueError if it makes no sense."""
    day = date.fromisoformat(fields["date"])
    series, id = fields.get("series", ""), fields.get("id", "")
    kind, outcome = fields.get("lotgen", "finish"), fields.get("outcome", "solved")
    if kind == "start":
        return Game("start", day, series, id)
    seconds = float(fields["seconds"])
    hints = int(fields["hints"]) if "hints" in fields else None
    placements = int(fields.get("placements", 0))
    if kind != "finish" or not 0 <= seconds <= MOST_SECONDS or min(hints or 0, placements) < 0:
        raise ValueError
    if outcome in GIVEN_UP:
        return Game("ended", day, series, id, seconds, hints)
    if outcome != "solved":
        raise ValueError
    # The player counts whole seconds, and times are compared by their ratios.
    return Game("solved", day, series, id, max(seconds, 1), hints)
