"""Reads and writes the picks file, in which each line gives one date its board.

Lines are read one at a time, and only when their date is asked for. So a slip costs one date and
not the file, git may merge lines in any order, and ten years of picks cost a night nothing.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from lotgen.base import disk
from lotgen.base.dates import parse_date
from lotgen.base.text import plain, quoted, read_named
from lotgen.board.puzzle import MAX_DAY_SIDE, Puzzle
from lotgen.errors import InputError
from lotgen.files.body import puzzle_id
from lotgen.formats.reader import read_puzzle
from lotgen.formats.writers import WRITERS
from lotgen.profile import nodes, values
from lotgen.profile.entries import flow_yaml
from lotgen.profile.loader import Profile

PickState = Literal["approved", "printed"]

MAX_PICKS_MEGABYTES = 20
HEADING = "# Picks: each date here gets this very board. Bring this file to wherever nightly runs."

_KEYS = ("state", "id", "board", "reroll", "author", "entry", "before")
_DATED = re.compile(r"""\s*["']?(\d{4}[-/.]\d\d?[-/.]\d\d?)\b["']?\s*:?""")
_CONFLICT_MARK = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_REMARK = re.compile(r"\s*(#|---\s*$|```\w*\s*$)")
_CAPTION = re.compile(r"# \w+day \d\d? \w+ \d{4}")
_ID = re.compile(r"\bid: ([0-9a-f]{16})\b")


class Choice(NamedTuple):
    """A board that a date has had, with the reroll that found it. A pin has none."""

    puzzle: Puzzle
    reroll: int | None


@dataclass(frozen=True)
class Pick:
    """Records an editor's decision that a date gets this very board."""

    state: PickState
    choice: Choice
    # This is the date's own entry as it was then, so that a later change to it can be told.
    entry: Mapping[str, str] = field(default_factory=dict)
    author: str | None = None
    # `swap --back` goes through these, last first.
    before: tuple[Choice, ...] = ()
    # This names the file and the line, for errors.
    place: str = field(default="", compare=False)

    @cached_property
    def id(self) -> str:
        return puzzle_id(self.choice.puzzle)


class _Line(NamedTuple):
    number: int
    # This is what follows the date, with any lines that a formatter has folded it into.
    text: str
    # An editor's comments stay above the line that they were written over.
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Picks:
    path: Path
    lines: Mapping[date, list[_Line]] = field(default_factory=dict)
    # These are the errors that belong to no date.
    faults: tuple[str, ...] = ()
    # This says that a line without a date may have been some date's pick.
    is_in_doubt: bool = False
    last_remarks: tuple[str, ...] = ()

    def get(self, day: date) -> Pick | None:
        """Return a date's pick, or raise InputError with the line that is at fault."""
        found = [self._read(day, line) for line in self.lines.get(day, ())]
        if len({pick.id for pick in found}) > 1:
            numbers = " and ".join(str(line.number) for line in self.lines[day])
            raise InputError(
                f"{found[-1].place}: it has two boards, on lines {numbers}. Delete all but one"
            )
        return max(found, key=lambda pick: pick.state == "printed", default=None)

    def ids(self) -> dict[date, str]:
        """Return the id that each date's lines state, if they agree. No board is read."""
        stated = {}
        for day, lines in self.lines.items():
            found = [match[1] for line in lines for match in _ID.finditer(line.text)]
            if len(found) == len(lines) and len(set(found)) == 1:
                stated[day] = found[0]
        return stated

    def changed(self, changes: Mapping[date, Pick | None]) -> "Picks":
        """Return the file with these picks, and without the dates that have None."""
        lines = dict(self.lines)
        for day, pick in changes.items():
            remarks = tuple(each for line in lines.pop(day, ()) for each in line.remarks)
            if pick:
                lines[day] = [_Line(0, f" {flow_yaml(_raw_of(pick))}", remarks)]
        return replace(self, lines=lines)

    def write(self) -> None:
        """Write the file in date order. The caller holds the lock, and has seen it free of faults.

        Git takes changes to adjacent lines for a conflict, and a union would then bring back a
        board that was swapped out. So each pick has a caption above it and a blank line below.
        """
        written = [HEADING, ""]
        for day in sorted(self.lines):
            written.append(f"# {day:%A} {day.day} {day:%B %Y}")
            for line in self.lines[day]:
                written += [*line.remarks, f"{day}:{line.text}"]
            written.append("")
        data = "".join(f"{line}\n" for line in [*written, *self.last_remarks]).encode()
        if not disk.holds(self.path, data):
            disk.write(disk.resolved(self.path), data)

    def _read(self, day: date, line: _Line) -> Pick:
        place = f"{self.path}:{line.number}: {day}"
        try:
            return _pick_of(_parsed(line.text), place)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None


def picks_name(series: str) -> str:
    return f"{series}.picks.yaml"


def picks_path(profile: Profile, archive: Path) -> Path:
    """Return the file beside the profile that names the series, or in the archive if it is ours."""
    home = profile.home()
    folder = archive if home.is_shipped else Path(home.file).parent
    return folder / picks_name(profile.series)


def locked(path: Path) -> AbstractContextManager[None]:
    return disk.locked(path.with_name(f".{path.name}.lock"))


def read_picks(path: Path) -> Picks:
    """Sort a file's lines by date. What is wrong is kept as a fault, so that other days go on."""
    if not os.path.lexists(path):
        return Picks(path)
    try:
        text = read_named(path, MAX_PICKS_MEGABYTES)
    except InputError as error:
        return Picks(path, faults=(str(error),), is_in_doubt=True)
    lines: dict[date, list[_Line]] = {}
    faults, remarks, is_in_doubt = [], [], False
    for number, typed in _unfolded(text):
        if _REMARK.match(typed):
            is_ours = typed == HEADING or _CAPTION.fullmatch(typed)
            if typed.lstrip().startswith("#") and not is_ours:
                remarks.append(typed)
        elif _CONFLICT_MARK.match(typed):
            faults.append(f"{path}:{number}: this is a mark of a merge conflict. Delete the line")
        else:
            try:
                day, rest = _dated(typed)
            except InputError as error:
                faults.append(f"{path}:{number}: {error}")
                is_in_doubt = True
                continue
            lines.setdefault(day, []).append(_Line(number, rest, tuple(remarks)))
            remarks = []
    return Picks(path, lines, tuple(faults), is_in_doubt, tuple(remarks))


def _unfolded(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. An indented one goes on from the dated line before it."""
    number, held = 0, ""
    for at, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        is_folded = line[0].isspace() and not (_DATED.match(line) or _REMARK.match(line))
        if is_folded and _DATED.match(held):
            held += f"\n{line}"
            continue
        if held:
            yield number, held
        number, held = at, line
    if held:
        yield number, held


def _dated(line: str) -> tuple[date, str]:
    match = _DATED.match(line)
    if match is None:
        raise InputError(f"{quoted(line.strip())} does not begin with a date, as a pick does")
    return parse_date(match[1]), line[match.end() :]


def _parsed(text: str) -> nodes.Raw:
    try:
        return nodes.parse(text, "line").raw
    except InputError as error:
        # The parser's own mark counts from this line, and not from the top of the file.
        raise InputError(str(error).partition(": ")[2]) from None


def _pick_of(raw: nodes.Raw, place: str) -> Pick:
    if not isinstance(raw, dict):
        raise InputError("a pick is written as {state: approved, board: ...}")
    for key in raw:
        if key not in _KEYS:
            raise InputError(f"{quoted(key)} is an unknown key; {values.suggestion(key, _KEYS)}")
    entry, before = raw.get("entry") or {}, raw.get("before") or []
    if not (isinstance(entry, dict) and isinstance(before, list)):
        raise InputError("its `entry` must be a mapping, and its `before` a list")
    state = values.choice(raw.get("state") or "", ("approved", "printed"), "state")
    pick = Pick(
        state="printed" if state == "printed" else "approved",
        choice=_choice_of(raw),
        entry={key: str(value) for key, value in entry.items()},
        author=values.text(raw["author"]) if raw.get("author") else None,
        before=tuple(map(_choice_of, before)),
        place=place,
    )
    if plain(str(raw.get("id", pick.id))) != pick.id:
        raise InputError(
            "its board is not the one that was picked, as it has another id. Restore the line, "
            "or delete its id if the change is meant"
        )
    return pick


def _choice_of(raw: nodes.Raw) -> Choice:
    if not (isinstance(raw, dict) and isinstance(raw.get("board"), str)):
        raise InputError("it has no `board`")
    puzzle = read_puzzle(str(raw["board"]))
    if max(puzzle.width, puzzle.height) > MAX_DAY_SIDE:
        raise InputError(f"its board is {puzzle.size}; a day's limit is {MAX_DAY_SIDE} a side")
    reroll = raw.get("reroll")
    return Choice(puzzle, None if reroll is None else values.whole(reroll))


def _raw_of(pick: Pick) -> nodes.Raw:
    raw: dict[str, nodes.Raw] = {"state": pick.state, "id": pick.id, **_raw_choice(pick.choice)}
    if pick.author:
        raw["author"] = pick.author
    if pick.entry:
        raw["entry"] = dict(pick.entry)
    if pick.before:
        raw["before"] = [_raw_choice(each) for each in pick.before]
    return raw


def _raw_choice(choice: Choice) -> dict[str, nodes.Raw]:
    form = "tatham" if choice.puzzle.is_plain else "grid"
    raw: dict[str, nodes.Raw] = {"board": re.sub(" +", " ", WRITERS[form](choice.puzzle))}
    if choice.reroll is not None:
        raw["reroll"] = str(choice.reroll)
    return raw
