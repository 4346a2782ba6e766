"""The boards that a date's rerolls give."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from lotgen.editing.solving import Finding, examine
from lotgen.files.day import Day
from lotgen.series.review import preview_rerolls
from lotgen.series.run import Request


class Reroll(NamedTuple):
    number: int
    finding: Finding


def rerolls(request: Request, day: date, count: int) -> Iterator[Reroll]:
    """Yield the first rerolls, each with the board that `swap` would store for it."""
    for number, built in enumerate(preview_rerolls(request, day, range(count))):
        if built.content:
            yield Reroll(number, examine(Day.read(built.content).puzzle(), str(day)))
        else:
            yield Reroll(number, Finding(str(day), None, error=built.note))
