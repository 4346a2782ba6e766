"""How far a board is from each of a day's limits. Every board is held to this before it is used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.board.symmetry import has_symmetry
from lotgen.profile.limits import Layout, Limits, Span, wanted
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Grade
from lotgen.solve.techniques import TECHNIQUES


class Miss(NamedTuple):
    """A limit that a board is outside."""

    # The profile's key.
    limit: str
    distance: int
    # What the board has instead: a number, or words.
    reached: int | str


def mix_misses(limits: Limits, areas: Sequence[int]) -> Iterator[Miss]:
    """The limits on which numbers a board holds."""
    if not areas:
        return  # A pinned puzzle may hide all of its numbers.
    largest = max(areas)
    if (short := (limits.largest_at_least or 0) - largest) > 0:
        yield Miss("largest_at_least", short, largest)
    if limits.max_ones is not None and (ones := areas.count(1)) > limits.max_ones:
        yield Miss("max_ones", ones - limits.max_ones, ones)
    if limits.max_twos_percent is not None:
        yield from _share("max_twos_percent", limits.max_twos_percent, areas.count(2), len(areas))
    if limits.max_same_percent is not None:
        most = max(map(areas.count, dict.fromkeys(areas)))
        yield from _share("max_same_percent", limits.max_same_percent, most, len(areas))


def _share(key: str, percent: int, count: int, par: int) -> Iterator[Miss]:
    if (extra := count - par * percent // 100) > 0:
        yield Miss(key, extra, -(-100 * count // par))


def grade_misses(limits: Limits, grade: Grade) -> Iterator[Miss]:
    """The limits on how a board is solved."""
    if len(limits.allowed) < len(TECHNIQUES):
        barred = [wave for wave in grade.waves if wave not in limits.allowed]
        if barred:
            yield Miss("techniques.allowed", len(barred), f"a board that needs {barred[0]}")
    for technique in limits.required:
        if technique not in grade.waves:
            yield Miss("techniques.required", 1, f"a board that needs no {technique}")
    if limits.trial_depth:
        # A range from 0 only caps the depth; a higher one asks for a trial.
        depth = grade.trial_depth or 0
        if off := _outside(depth, limits.trial_depth):
            yield Miss("trial_depth", off, "no trial" if grade.trial_depth is None else depth)
    if limits.chain and (off := _outside(grade.chain, limits.chain)):
        yield Miss("chain", off, grade.chain)


def _outside(value: int, span: Span) -> int:
    return max(span[0] - value, value - span[1], 0)


def feel_misses(limits: Limits, feel: Feel) -> Iterator[Miss]:
    """The limits on how a board feels."""
    if limits.effort and (off := _outside(feel.effort, limits.effort)):
        yield Miss("effort", off, feel.effort)
    if (short := (limits.opening_at_least or 0) - feel.opening) > 0:
        yield Miss("opening_at_least", short, feel.opening)
    for key, most, reached in (
        ("max_coast_percent", limits.max_coast_percent, feel.coast_percent),
        ("max_hint_steps", limits.max_hint_steps, feel.hint_steps),
    ):
        if most is not None and reached > most:
            yield Miss(key, reached - most, reached)


def _board_misses(limits: Limits, puzzle: Puzzle) -> Iterator[Miss]:
    """The limits on the board's size, its numbers' values and where they stand."""
    areas, cells = puzzle.areas, [clue.cell for clue in puzzle.clues]
    if (puzzle.width, puzzle.height) != (limits.width, limits.height):
        yield Miss("size", 1, puzzle.size)
    if areas and min(areas) < limits.min_area:
        yield Miss("min_area", limits.min_area - min(areas), min(areas))
    if areas and max(areas) > limits.max_area:
        yield Miss("max_area", max(areas) - limits.max_area, max(areas))
    if limits.numbers and (others := [area for area in areas if area not in limits.numbers]):
        yield Miss("numbers", len(others), f"a board with a {others[0]}")
    if absent := [area for area in limits.include or () if area not in areas]:
        yield Miss("include", len(absent), f"a board with no {absent[0]}")
    if not any(
        has_symmetry(cells, each, puzzle.width, puzzle.height) for each in limits.symmetries
    ):
        yield Miss("symmetry", 1, "no symmetry")
    if limits.layout is not None and not _follows(puzzle, limits.layout):
        yield Miss("layout", 1, "another layout")


def _follows(puzzle: Puzzle, layout: Layout) -> bool:
    if [len(row) for row in layout] != [puzzle.width] * puzzle.height:
        return False
    return all(
        value == mark or (mark == UNKNOWN and value != EMPTY)
        for values, marks in zip(puzzle.grid(), layout, strict=True)
        for value, mark in zip(values, marks, strict=True)
    )


def misses(limits: Limits, puzzle: Puzzle, grade: Grade, feel: Feel) -> list[Miss]:
    """Every limit that a finished puzzle is outside."""
    return [
        *_board_misses(limits, puzzle),
        *mix_misses(limits, puzzle.areas),
        *grade_misses(limits, grade),
        *feel_misses(limits, feel),
    ]


def outside_text(limits: Limits, missed: Sequence[Miss]) -> str | None:
    causes = [f"wanted {wanted(limits, limit)}, got {reached}" for limit, _, reached in missed]
    return f"outside the day's limits: {'; '.join(causes)}" if causes else None
