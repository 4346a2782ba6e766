"""Measures how far a board is from each of a day's limits.

The search steers by these misses, and every finished board is checked for them before it is used.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.board.symmetry import has_symmetry
from lotgen.profile.limits import COMMON_AREAS, Layout, Limits, Span, wanted
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Grade, solve


class Miss(NamedTuple):
    """A limit that a board is outside."""

    # This is the limit's key in a profile.
    limit: str
    # The distance is in the limit's own unit. For a share of the numbers, it counts numbers.
    distance: int
    # This is what the board has instead, as a number or in words.
    reached: int | str


def misses(limits: Limits, puzzle: Puzzle, grade: Grade, feel: Feel) -> list[Miss]:
    """Return every limit that a finished puzzle is outside."""
    par, areas = len(puzzle.clues), puzzle.areas
    solved = solve(puzzle) if puzzle.has_hidden else None
    if solved:
        areas = [rect.area for rect in solved.solution]
    shaped = sum(clue.shape is not None for clue in puzzle.clues)
    return [
        *_place_misses(limits, puzzle),
        *_value_misses(limits, areas),
        *mix_misses(limits, areas),
        *clue_misses(limits, shaped, par - len(puzzle.areas), par),
        *idea_misses(limits, grade),
        *amount_misses(limits, grade, feel),
        *flow_misses(limits, grade, feel, par),
    ]


def outside_text(limits: Limits, missed: Sequence[Miss]) -> str | None:
    causes = [f"wanted {wanted(limits, limit)}, got {reached}" for limit, _, reached in missed]
    return f"outside the day's limits: {'; '.join(causes)}" if causes else None


def mix_misses(limits: Limits, areas: Sequence[int]) -> Iterator[Miss]:
    """Check which numbers the board holds, and how many of each."""
    par, largest = len(areas), max(areas)
    short = (limits.largest_at_least or 0) - largest
    if short > 0:
        yield Miss("largest_at_least", short, largest)
    if absent := [area for area in limits.include or () if area not in areas]:
        yield Miss("include", len(absent), f"a board with no {absent[0]}")
    ones = areas.count(1)
    if limits.max_ones is not None and ones > limits.max_ones:
        yield Miss("max_ones", ones - limits.max_ones, ones)
    for key, percent, count in (
        ("max_twos_percent", limits.max_twos_percent, areas.count(2)),
        ("max_same_percent", limits.max_same_percent, max(map(areas.count, set(areas)))),
        ("max_common_percent", limits.max_common_percent, sum(map(areas.count, COMMON_AREAS))),
    ):
        if percent is not None and 100 * count > percent * par:
            yield _share_miss(key, (0, percent), count, par)


def clue_misses(limits: Limits, shaped: int, hidden: int, par: int) -> Iterator[Miss]:
    """Check how many clues have a shape, and how many hide their number."""
    for key, span, count in (
        ("shapes_percent", limits.shapes_percent, shaped),
        ("hidden_percent", limits.hidden_percent, hidden),
    ):
        low, high = span or (0, 0)
        if not low * par <= 100 * count <= high * par:
            yield _share_miss(key, (low, high), count, par)


def idea_misses(limits: Limits, grade: Grade) -> Iterator[Miss]:
    """Check that the solve needs the reasoning that it should."""
    for technique in limits.required:
        if technique not in grade.waves:
            yield Miss("techniques.required", 1, f"a board that needs no {technique}")
    # A range from 0 only caps the depth, and a higher one asks for a trial.
    if off := _outside(grade.trial_depth or 0, limits.trial_depth):
        reached = "no trial" if grade.trial_depth is None else grade.trial_depth
        yield Miss("trial_depth", off, reached)


def amount_misses(limits: Limits, grade: Grade, feel: Feel) -> Iterator[Miss]:
    """Check how much reasoning the solve takes."""
    for key, span, reached in (
        ("chain", limits.chain, grade.chain),
        ("effort", limits.effort, feel.effort),
        ("work", limits.work, feel.work),
    ):
        if off := _outside(reached, span):
            yield Miss(key, off, reached)


def flow_misses(limits: Limits, grade: Grade, feel: Feel, par: int) -> Iterator[Miss]:
    """Check how the solve begins, goes on and ends."""
    if barred := [wave for wave in grade.waves if wave not in limits.allowed]:
        yield Miss("techniques.allowed", len(barred), f"a board that needs {barred[0]}")
    short = (limits.opening_at_least or 0) - feel.opening
    if short > 0:
        yield Miss("opening_at_least", short, feel.opening)
    for key, most, reached in (
        ("max_opening_percent", limits.max_opening_percent, 100 * feel.opening // par),
        ("max_coast_percent", limits.max_coast_percent, feel.coast_percent),
        ("max_hint_steps", limits.max_hint_steps, feel.hint_steps),
    ):
        if most is not None and reached > most:
            yield Miss(key, reached - most, reached)


def _outside(value: int, span: Span | None) -> int:
    return max(span[0] - value, value - span[1], 0) if span else 0


def _share_miss(key: str, percents: Span, count: int, par: int) -> Miss:
    fewest, most = -(-percents[0] * par // 100), percents[1] * par // 100
    if count > most:
        return Miss(key, count - most, -(-100 * count // par))
    return Miss(key, fewest - count, 100 * count // par)


def _value_misses(limits: Limits, areas: Sequence[int]) -> Iterator[Miss]:
    if min(areas) < limits.min_area:
        yield Miss("min_area", limits.min_area - min(areas), min(areas))
    if max(areas) > limits.max_area:
        yield Miss("max_area", max(areas) - limits.max_area, max(areas))
    others = [area for area in areas if area not in (limits.numbers or areas)]
    if others:
        yield Miss("numbers", len(others), f"a board with a {others[0]}")


def _place_misses(limits: Limits, puzzle: Puzzle) -> Iterator[Miss]:
    cells, size = [clue.cell for clue in puzzle.clues], (puzzle.width, puzzle.height)
    if size != (limits.width, limits.height):
        yield Miss("size", 1, puzzle.size)
    if not any(has_symmetry(cells, each, *size) for each in limits.symmetries):
        yield Miss("symmetry", 1, "no symmetry")
    if limits.layout is not None and not _follows(puzzle, limits.layout):
        yield Miss("layout", 1, "another layout")


def _follows(puzzle: Puzzle, layout: Layout) -> bool:
    marks = {
        (row, col): mark
        for row, line in enumerate(layout)
        for col, mark in enumerate(line)
        if mark != EMPTY
    }
    return len(marks) == len(puzzle.clues) and all(
        marks.get(clue.cell, EMPTY) in (UNKNOWN, clue.area) for clue in puzzle.clues
    )
