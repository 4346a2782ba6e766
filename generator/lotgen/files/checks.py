"""Checks a day file: its signature, its name, and all that it claims of its puzzle."""

import re

from lotgen.board.candidates import candidates
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.body import Body, puzzle_id, stored_grade
from lotgen.files.content import check_format
from lotgen.files.day import Day
from lotgen.files.keys import Trusted
from lotgen.profile.limits import wanted
from lotgen.profile.misses import misses
from lotgen.solve.count import count
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.hints.replay import first_fault
from lotgen.solve.ladder import Grade, solve
from lotgen.solve.level import level_of

_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)(?:\.r(\d+)\.json)?")


def verify_day(data: bytes, name: str, trusted: Trusted) -> tuple[Day, bytes]:
    """Return the day and its content, or raise InvalidFileError at the first check that fails."""
    content = envelope.parse(data).check(trusted)
    day = Day.read(content)
    check_name(day, name)
    check_format(day.format, [day.puzzle()])
    grade, feel = check_body(day)
    _check_rules(day)
    limits = day.made_with.limits
    missed = misses(limits, day.puzzle(), grade, feel) if limits else []
    if limits and missed:
        raise InvalidFileError(f"it is outside its own limit {wanted(limits, missed[0].limit)}")
    return day, content


def check_name(day: Day, name: str) -> None:
    if match := _DATED_NAME.search(name):
        if match[1] != day.date.isoformat():
            raise InvalidFileError(f"it is named {match[1]}, but its signed date is {day.date}")
        if match[2] and int(match[2]) != day.revision:
            raise InvalidFileError(
                f"it is named revision {match[2]}, but is signed as {day.revision}"
            )


def check_body(body: Body) -> tuple[Grade, Feel]:
    """Count and grade the puzzle afresh, and raise InvalidFileError where the body disagrees."""
    puzzle = body.puzzle()
    cells = [clue.cell for clue in puzzle.clues]
    on_board = all(row < body.height and col < body.width for row, col in cells)
    _require(
        on_board and cells == sorted(set(cells)), "its clues are not on the board in reading order"
    )
    _require(body.id == puzzle_id(puzzle), "its id is not that of its clues")
    _require(body.par == len(cells), "its par does not fit its count of numbers")
    try:
        verdict = count(puzzle)
    except InputError as error:
        raise InvalidFileError(error) from None
    _require(verdict.status == "unique", f"it does not have exactly one solution: {verdict.reason}")
    _require(verdict.solutions[0] == body.solution, "its solution is not the puzzle's")
    solved = solve(puzzle)
    if solved is None:
        raise InvalidFileError("it needs guessing")
    _require(
        body.grade == stored_grade(solved.grade, body.grade.label), "its grade is not the puzzle's"
    )
    if fault := first_fault(puzzle, solved.grade, body.hints):
        raise InvalidFileError(fault)
    feel = feel_of(solved.waves, max(len(hint.because) for hint in body.hints))
    _require(not body.feel or body.feel.agrees_with(feel), "its feel is not the puzzle's")
    level = level_of(solved.grade, feel.effort, body.width * body.height)
    _require(body.level in (None, level), "its level is not the puzzle's")
    return solved.grade, feel


def _check_rules(day: Day) -> None:
    fewest = min(day.rules.gold.placements, day.rules.silver.placements)
    _require(fewest >= day.par, "its medals do not fit its count of numbers")
    if day.rules.input == "choose":
        offered = tuple(tuple(sorted(own)) for own in day.candidates or ())
        _require(offered == candidates(day.puzzle()), "its candidates are not the puzzle's")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InvalidFileError(fault)
