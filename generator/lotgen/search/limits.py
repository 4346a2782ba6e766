"""One day's limits, and how far a board is from each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import is_symmetric
from lotgen.grading.ladder import Grade
from lotgen.grading.techniques import TECHNIQUES, Technique

MIN_SIDE = 2
MAX_SIDE = 50

Symmetry = Literal["none", "rotate180"]
Span = tuple[int, int]


@dataclass(frozen=True)
class Limits:
    """None means no limit."""

    width: int
    height: int
    max_area: int
    min_area: int = 2
    largest_at_least: int | None = None
    max_ones: int | None = None
    max_twos_percent: int | None = None
    max_same_percent: int | None = None
    symmetry: Symmetry = "none"
    allowed: tuple[Technique, ...] = TECHNIQUES
    required: tuple[Technique, ...] = ()
    trial_depth: Span | None = None
    chain: Span | None = None

    @property
    def cells(self) -> int:
        return self.width * self.height

    def permits(self, area: int) -> bool:
        banned = (area == 1 and self.max_ones == 0) or (area == 2 and self.max_twos_percent == 0)
        return self.min_area <= area <= self.max_area and not banned

    def shapes(self) -> list[tuple[int, int]]:
        """The height and width of every rectangle that a board may hold."""
        sides = range(1, self.height + 1), range(1, self.width + 1)
        return [(rows, cols) for rows in sides[0] for cols in sides[1] if self.permits(rows * cols)]


class Miss(NamedTuple):
    """A limit that a board is outside."""

    # The profile's key.
    limit: str
    distance: int
    # What the board has instead: a number, or words.
    reached: int | str


def span_text(span: Span) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}-{span[1]}"


def wanted(limits: Limits, key: str) -> str:
    """A limit as a profile would give it."""
    if key == "size":
        return f"size {limits.width}x{limits.height}"
    value = getattr(limits, key.removeprefix("techniques."))
    if key.startswith("techniques."):
        return f"{key} [{', '.join(value)}]"
    return f"{key} {span_text(value) if isinstance(value, tuple) else value}"


def mix_misses(limits: Limits, areas: Sequence[int]) -> Iterator[Miss]:
    """The limits on which numbers a board holds."""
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


def misses(limits: Limits, puzzle: Puzzle, grade: Grade) -> list[Miss]:
    """Every limit that a finished puzzle is outside."""
    areas = puzzle.areas
    found = []
    if (puzzle.width, puzzle.height) != (limits.width, limits.height):
        found.append(Miss("size", 1, puzzle.size))
    if min(areas) < limits.min_area:
        found.append(Miss("min_area", limits.min_area - min(areas), min(areas)))
    if max(areas) > limits.max_area:
        found.append(Miss("max_area", max(areas) - limits.max_area, max(areas)))
    if limits.symmetry == "rotate180" and not is_symmetric(puzzle):
        found.append(Miss("symmetry", 1, "no symmetry"))
    return [*found, *mix_misses(limits, areas), *grade_misses(limits, grade)]
