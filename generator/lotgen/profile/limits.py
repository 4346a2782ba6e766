"""Holds one day's limits, as a profile sets them and a day file records them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from lotgen.base.records import Field, Omissible, Positive, Whole
from lotgen.board.puzzle import MAX_DAY_SIDE, UNKNOWN
from lotgen.board.stored import Side
from lotgen.board.symmetry import Symmetry
from lotgen.solve.techniques import TECHNIQUES, Technique

Style = Literal["scattered", "crafted"]
# In a layout's rows, 0 stays empty, -1 is a number to choose, and any other stands as written.
Layout = tuple[tuple[Annotated[int, Field(ge=UNKNOWN, le=MAX_DAY_SIDE**2)], ...], ...]
Span = tuple[Whole, Whole]
LevelNumber = Annotated[int, Field(ge=1, le=9)]

# These values have the most candidates for their size, so a search for hard boards drifts to them.
COMMON_AREAS = (2, 3, 4, 6)
SPANS = ("trial_depth", "chain", "effort", "work", "shapes_percent", "hidden_percent")


@dataclass(frozen=True)
class Limits:
    """The day's resolved limits. One that is absent does not apply."""

    width: Side
    height: Side
    max_area: Positive
    min_area: Positive = 2
    largest_at_least: Omissible[Positive] = None
    max_ones: Omissible[Whole] = None
    max_twos_percent: Omissible[Whole] = None
    max_same_percent: Omissible[Whole] = None
    max_common_percent: Omissible[Whole] = None
    symmetry: Symmetry | Annotated[tuple[Symmetry, ...], Field(min_length=1)] = "none"
    allowed: Annotated[tuple[Technique, ...], Field(min_length=1)] = TECHNIQUES
    required: tuple[Technique, ...] = ()
    trial_depth: Omissible[Span] = None
    chain: Omissible[Span] = None
    effort: Omissible[Span] = None
    work: Omissible[Span] = None
    opening_at_least: Omissible[Whole] = None
    max_opening_percent: Omissible[Whole] = None
    max_coast_percent: Omissible[Whole] = None
    max_hint_steps: Omissible[Whole] = None
    numbers: Omissible[tuple[Positive, ...]] = None
    include: Omissible[tuple[Positive, ...]] = None
    style: Annotated[Style, Field(exclude_if=lambda style: style == "scattered")] = "scattered"
    layout: Omissible[Layout] = None
    shapes_percent: Omissible[Span] = None
    hidden_percent: Omissible[Span] = None
    # The limits that the level implies are among those above, but for any that `aims` names.
    level: Omissible[LevelNumber] = None
    aims: Omissible[tuple[str, ...]] = None

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The symmetries of which a board must have one."""
        return self.symmetry if isinstance(self.symmetry, tuple) else (self.symmetry,)

    @property
    def needs_trial(self) -> bool:
        return "trial" in self.required or bool(self.trial_depth and self.trial_depth[0])

    def permits(self, area: int) -> bool:
        if self.numbers is not None and area not in self.numbers:
            return False
        banned = (area == 1 and self.max_ones == 0) or (area == 2 and self.max_twos_percent == 0)
        return self.min_area <= area <= self.max_area and not banned

    def dimensions(self) -> list[tuple[int, int]]:
        """Return the height and width of every rectangle that a board may hold."""
        sides = range(1, self.height + 1), range(1, self.width + 1)
        return [(rows, cols) for rows in sides[0] for cols in sides[1] if self.permits(rows * cols)]

    def areas(self) -> list[int]:
        """Return every value that a number may have, smallest first."""
        return sorted({rows * cols for rows, cols in self.dimensions()})


def profile_key(name: str) -> str:
    """Return the key in a profile that sets this field of Limits."""
    return f"techniques.{name}" if name in ("allowed", "required") else name


def span_text(span: Span) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}-{span[1]}"


def wanted(limits: Limits, key: str) -> str:
    """Return a limit in words, by its key in a profile."""
    if key == "size":
        return f"size {limits.width}x{limits.height}"
    value = getattr(limits, key.removeprefix("techniques."))
    if key == "layout":
        return key
    if not isinstance(value, tuple):
        return f"{key} {value or 0}"
    if key in SPANS:
        return f"{key} {span_text((value[0], value[1]))}"
    return f"{key} [{', '.join(map(str, value))}]"
