"""Everything that makes a day file valid, beyond its signature."""

import re
from collections.abc import Iterator

from lotgen.archive import envelope
from lotgen.archive.compose import grade_json, puzzle_id, stored_limits
from lotgen.archive.document import Day, Listing, rects
from lotgen.archive.keys import Trusted
from lotgen.board.candidates import candidates
from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.grading.ladder import solve
from lotgen.hints.replay import first_fault
from lotgen.pipeline import SEARCHES, Order, choose
from lotgen.profile.contradictions import contradiction
from lotgen.profile.plan import Plan
from lotgen.salt import NO_SALT, VARIABLE, Salt
from lotgen.search.limits import misses, wanted
from lotgen.uniqueness import count

_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)(?:\.r(\d+)\.json)?")


class SaltGoneError(InvalidFileError):
    """The day was made with a salt other than the one at hand."""


def verify_day(data: bytes, name: str, trusted: Trusted) -> tuple[Day, bytes]:
    """The day and its canonical content. Raises InvalidFileError for the first check that fails."""
    content = envelope.parse(data).check(trusted)
    day = Day.read(content)
    check_name(day, name)
    try:
        fault = next(_faults(day), None)
    except InputError as error:
        fault = str(error)
    if fault:
        raise InvalidFileError(fault)
    return day, content


def listing_of(day: Day, content: bytes) -> Listing:
    return Listing(
        date=day.date,
        revision=day.revision,
        id=day.id,
        label=day.grade.label,
        width=day.width,
        height=day.height,
        sha256=envelope.digest(content),
    )


def check_name(day: Day, name: str) -> None:
    if match := _DATED_NAME.search(name):
        if match[1] != day.date.isoformat():
            raise InvalidFileError(f"it is named {match[1]}, but its signed date is {day.date}")
        if match[2] and int(match[2]) != day.revision:
            raise InvalidFileError(
                f"it is named revision {match[2]}, but is signed as {day.revision}"
            )


def _faults(day: Day) -> Iterator[str]:
    """Each check assumes those before it."""
    puzzle = day.puzzle()
    cells = [clue.cell for clue in puzzle.clues]
    if cells != sorted(set(cells)) or any(
        row >= day.height or col >= day.width for row, col in cells
    ):
        yield "its clues are not on the board in reading order"
    if day.id != puzzle_id(puzzle):
        yield "its id is not that of its clues"
    if (
        day.par != len(cells)
        or min(day.rules.gold.placements, day.rules.silver.placements) < day.par
    ):
        yield "its par or its medals do not fit its count of numbers"
    verdict = count(puzzle)
    if verdict.status != "unique":
        yield f"it does not have exactly one solution: {verdict.reason}"
    if verdict.solutions[0] != rects(day.solution):
        yield "its solution is not the puzzle's"
    if day.rules.input == "choose":
        offered = tuple(tuple(sorted(rects(own))) for own in day.candidates or ())
        if offered != candidates(puzzle):
            yield "its candidates are not the puzzle's"
    if (solved := solve(puzzle)) is None:
        yield "it needs guessing"
        return
    if day.grade.model_dump(mode="json", exclude={"label"}) != grade_json(solved.grade):
        yield "its grade is not the puzzle's"
    if fault := first_fault(puzzle, solved.grade, [hint.hint() for hint in day.hints]):
        yield fault
    if limits := stored_limits(day):
        for miss in misses(limits, puzzle, solved.grade):
            yield f"it is outside its own limit {wanted(limits, miss.limit)}"


def rebuild(day: Day, salt: Salt) -> None:
    """Search again from `made_with`, and compare. A pinned puzzle has no search to repeat."""
    made_with, limits = day.made_with, stored_limits(day)
    if made_with.pinned:
        return
    if limits is None or made_with.algorithm is None or contradiction(limits):
        raise InvalidFileError("it cannot be rebuilt: its made_with does not say how it was made")
    if made_with.algorithm not in SEARCHES:
        raise InvalidFileError(f"rebuilding needs algorithm {made_with.algorithm}: upgrade lotgen")
    if made_with.salt not in (None, salt.id):
        have = "is another one" if salt.id else "is not set"
        raise SaltGoneError(f"it cannot be rebuilt: it was made with a salt, and {VARIABLE} {have}")
    plan = Plan(limits, algorithm=made_with.algorithm, reroll=made_with.reroll)
    try:
        found = choose(Order(day.series, day.date, plan, salt if made_with.salt else NO_SALT))
    except DayError as error:
        raise InvalidFileError(f"it cannot be rebuilt: {error}") from None
    if found.puzzle != day.puzzle():
        raise InvalidFileError("rebuilding it from its made_with gives another puzzle")
