"""What publishing needs of a place that keeps files. A name is a path with `/`, within the site."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol, TypeVar

from lotgen.base.reporter import Reporter
from lotgen.errors import LotgenError
from lotgen.series.folder import Read

T = TypeVar("T")

_TRIES = 5


class OutageError(LotgenError):
    """The storage does not answer, even after retries."""


class ConflictError(LotgenError):
    """Another run has changed a file since `look`."""


class Storage(Protocol):
    """Two runs never undo each other's work. Either `locked` makes them take turns, or the methods
    that follow `look` raise ConflictError for a file that is no longer as it was seen.

    Any method may raise OutageError, or InputError if it is refused.
    """

    @property
    def folder(self) -> Path | None:
        """Where the files are, if they are on this machine."""

    def place(self, name: str = "") -> str:
        """The site or one of its files, as a user would write it."""

    def locked(self, reporter: Reporter) -> AbstractContextManager[None]:
        """For a run that has no archive to lock."""

    def look(self) -> frozenset[str]:
        """The names at the top of the site; none if it does not exist yet. Call it first."""

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        """Each file in turn. One that is missing or too large gives its error."""

    def holds(self, name: str, data: bytes) -> bool:
        """Whether the file has just these bytes."""

    def write(self, name: str, data: bytes) -> None:
        """A reader sees the old file or the new, never a part."""

    def remove(self, name: str) -> None:
        """A missing file is no error."""

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        """A run's last write: the index, if it differs. The `checked` files are good."""

    def vouches(self, names: Collection[str]) -> bool:
        """Whether just these were `checked` at the last commit, and none has changed since.

        It saves reading them. Where reading is cheap, the answer may always be no.
        """


def persisting(work: Callable[[], T]) -> T:
    """Runs work that begins with `look`, and starts it again if another run comes between."""
    for _ in range(_TRIES - 1):
        try:
            return work()
        except ConflictError:
            pass
    return work()
