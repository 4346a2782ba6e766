"""Writes a date's entry for an editor to paste into a profile.

A date can have only one entry in a file. So the line that is offered holds all that the date's
entry already says, and takes its place.
"""

import json
import re
from datetime import date
from pathlib import Path

from lotgen.base.text import read_named
from lotgen.board.puzzle import Puzzle
from lotgen.formats.writers import WRITERS
from lotgen.profile import nodes
from lotgen.profile.loader import MAX_PROFILE_MEGABYTES, Profile

_NEEDS_NO_QUOTES = re.compile(r"(?i)(?!null$)\w([\w. /-]*\w)?")


def reroll_entry(profile: Profile, day: date, reroll: int) -> str:
    """Return the line that gives a date this reroll."""
    return f"{day}: {flow_yaml(_written(profile, day) | {'reroll': str(reroll)})}"


def pin_entry(profile: Profile, day: date, puzzle: Puzzle) -> str:
    """Return the line that pins a puzzle to a date."""
    text = WRITERS["puzzlink" if puzzle.is_plain else "grid"](puzzle)
    return f"{day}: {flow_yaml(_written(profile, day) | {'puzzle': re.sub(' +', ' ', text)})}"


def entry_place(profile: Profile, day: date) -> str:
    """Say where such a line belongs."""
    own = profile.files[-1]
    if day in own.dates:
        return f"in place of the entry for {day} in {own.file}"
    return "under `dates:` in the profile"


def _written(profile: Profile, day: date) -> dict[str, nodes.Raw]:
    """Return the date's entry as it is written. Entries in extended files go on applying."""
    own = profile.files[-1]
    if day not in own.dates:
        return {}
    raw = nodes.parse(read_named(Path(own.file), MAX_PROFILE_MEGABYTES), own.file).raw
    for key in ("dates", day.isoformat()):
        raw = raw.get(key) if isinstance(raw, dict) else None
    return raw if isinstance(raw, dict) else {}


def flow_yaml(raw: nodes.Raw) -> str:
    """Write values as YAML on one line."""
    if isinstance(raw, dict):
        return "{" + ", ".join(f"{key}: {flow_yaml(value)}" for key, value in raw.items()) + "}"
    if isinstance(raw, list):
        return f"[{', '.join(map(flow_yaml, raw))}]"
    return raw if raw and _NEEDS_NO_QUOTES.fullmatch(raw) else json.dumps(raw, ensure_ascii=False)
