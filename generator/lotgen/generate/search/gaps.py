"""How far a board is from each limit. The weights make one distance of unlike things."""

from collections.abc import Iterator
from typing import NamedTuple

from lotgen.profile.limits import Limits, Span
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Grade
from lotgen.solve.techniques import Technique

# The cost of one wave, one rectangle of the opening, one technique, a hint that is too long, one
# point of coast, and an effort that is off by a factor of two.
CHAIN, OPENING, TECHNIQUE, HINT_STEP, COAST, EFFORT = 4, 23, 33, 4, 3, 32


class Gap(NamedTuple):
    # The profile's key.
    limit: str
    distance: int
    # What the board has instead: a number, or words.
    reached: int | str
    # The required technique that it does not need.
    technique: Technique | None = None


def mix_gaps(limits: Limits, areas: tuple[int, ...]) -> Iterator[Gap]:
    par, largest = len(areas), max(areas)
    if (short := (limits.largest_at_least or 0) - largest) > 0:
        yield Gap("largest_at_least", short, largest)
    for area in limits.include or ():
        if area not in areas:
            yield Gap("include", 1, f"a board with no {area}")
    if limits.max_ones is not None and (ones := areas.count(1)) > limits.max_ones:
        yield Gap("max_ones", ones - limits.max_ones, ones)
    for key, percent, most in (
        ("max_twos_percent", limits.max_twos_percent, areas.count(2)),
        ("max_same_percent", limits.max_same_percent, max(map(areas.count, set(areas)))),
    ):
        if percent is not None and 100 * most > percent * par:
            yield Gap(key, most - percent * par // 100, -(-100 * most // par))


def lacks(limits: Limits, grade: Grade) -> Iterator[Gap]:
    """The reasoning that the board should need, and does not."""
    for technique in limits.required:
        if technique not in grade.waves:
            words = f"a board that needs no {technique}"
            yield Gap("techniques.required", TECHNIQUE, words, technique)
    if off := _off(grade.trial_depth or 0, limits.trial_depth):
        reached = "no trial" if grade.trial_depth is None else grade.trial_depth
        yield Gap("trial_depth", TECHNIQUE * off, reached)


def size_gaps(limits: Limits, grade: Grade, feel: Feel) -> Iterator[Gap]:
    """How much reasoning there is."""
    if off := _off(grade.chain, limits.chain):
        yield Gap("chain", CHAIN * off, grade.chain)
    if limits.effort and (off := _off(feel.effort, limits.effort)):
        edge = feel.effort + (off if feel.effort < limits.effort[0] else -off)
        yield Gap("effort", 1 + abs(_log(edge) - _log(feel.effort)), feel.effort)


def shape_gaps(limits: Limits, grade: Grade, feel: Feel) -> Iterator[Gap]:
    """How the solve begins, goes on and ends."""
    if barred := [each for each in grade.waves if each not in limits.allowed]:
        words = f"a board that needs {barred[0]}"
        yield Gap("techniques.allowed", TECHNIQUE * len(barred), words)
    if (short := (limits.opening_at_least or 0) - feel.opening) > 0:
        yield Gap("opening_at_least", OPENING * short, feel.opening)
    most = limits.max_coast_percent
    if most is not None and (over := feel.coast_percent - most) > 0:
        yield Gap("max_coast_percent", COAST * over, feel.coast_percent)


def _off(value: int, span: Span | None) -> int:
    return 0 if span is None else max(span[0] - value, value - span[1], 0)


def _log(effort: int) -> int:
    """Rises by EFFORT as effort doubles, so that a far band pulls as hard as a near one."""
    return int((effort + 10) ** EFFORT).bit_length()
