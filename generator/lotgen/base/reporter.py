"""Lets long-running work speak to its user, without knowing about terminals."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Reporter(Protocol):
    def aside(self, message: str) -> None:
        """Say something that matters only to someone who is watching."""

    def warn(self, message: str) -> None:
        """Say something that is worth a mail from cron, though nothing failed."""

    def fail(self, message: str) -> None:
        """Mark the run as failed, while the work goes on."""

    def track(self, items: Iterable[T], total: int) -> Iterator[T]:
        """Yield the items, with a progress bar."""

    def watch(self, steps: int, budget: int) -> None:
        """Note how far the search for the next item has come. It is cheap enough for each step."""
