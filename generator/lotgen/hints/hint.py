"""A hint, as it stands in a day file."""

from dataclasses import dataclass
from typing import Literal

from lotgen.board.puzzle import Cell, Rect
from lotgen.grading.techniques import Technique


@dataclass(frozen=True)
class Step:
    technique: Technique
    cell: Cell
    rules_out: tuple[Rect, ...]
    # Only a trial has these.
    forces: tuple[Rect, ...]
    text: str


@dataclass(frozen=True)
class Hint:
    rect: Rect
    forced_by: Literal["one_fit", "only_cover"]
    cell: Cell
    text: str
    because: tuple[Step, ...]

    @property
    def conclusion(self) -> str:
        """The text without the steps that it repeats."""
        return self.text.rpartition(self.because[-1].text)[2].strip() if self.because else self.text
