"""Holds what a report says. The terminal and the page both show it, so neither can lack a part."""

from collections.abc import Sequence
from typing import NamedTuple


class Item(NamedTuple):
    text: str
    urgent: bool = False


class ReportSection(NamedTuple):
    heading: str
    items: Sequence[Item]
    # These lines are to be pasted into a profile.
    yaml: str = ""


class ReportTable(NamedTuple):
    name: str
    # The first row is the header.
    rows: Sequence[Sequence[str]]


class Report(NamedTuple):
    lead: str
    tables: Sequence[ReportTable]
    legend: str
    sections: Sequence[ReportSection]


def sections(*named: tuple[str, Sequence[str]]) -> list[ReportSection]:
    """Make a section of each heading and its texts, but leave out those with no text."""
    return [ReportSection(heading, list(map(Item, texts))) for heading, texts in named if texts]
