"""Says what a store needs of a place that keeps files. A name is a path with `/` within it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from lotgen.base.reporter import Reporter
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.errors import LotgenError
from lotgen.files.folder import INDEX, PACKS, Read
from lotgen.formats.bounds import MAX_PACK_MEGABYTES

T = TypeVar("T")

_TRIES = 5


class OutageError(LotgenError):
    """The storage does not answer, even after retries."""


class ConflictError(LotgenError):
    """Another run has changed a file since `look`."""


class Storage(ABC):
    """Keeps files so that two runs never undo each other's work.

    Either `locked` makes them take turns, or the methods that follow `look` raise ConflictError for
    a file that is no longer as it was seen. Any method may raise OutageError, or InputError if it
    is refused.
    """

    # The files are here, if they are on this machine.
    folder: Path | None = None

    @abstractmethod
    def place(self, name: str = "") -> str:
        """Name the place or one of its files, as a user would write it."""

    @abstractmethod
    def look(self) -> frozenset[str]:
        """Return the names at the top, in history and in packs. Call it before the others."""

    @abstractmethod
    def read(self, names: Sequence[str]) -> Iterator[Read]:
        """Yield each file in turn, or the error of one that is missing or too large."""

    @abstractmethod
    def write(self, name: str, data: bytes) -> None:
        """Write so that a reader sees the old file or the new, and never a part."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """Remove the file, if it exists."""

    def locked(self, reporter: Reporter) -> AbstractContextManager[None]:
        """Wait until no other run is writing here."""
        return nullcontext()

    def holds(self, name: str, data: bytes) -> bool:
        """Tell whether the file has just these bytes."""
        return next(self.read([name])) == data

    def write_lazily(self, name: str, data: bytes) -> None:
        """Write one of many files. A power cut may undo it until the next `write` beside it."""
        self.write(name, data)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        """Write a site's index if it differs, and note that the `checked` files are good."""
        if not self.holds(INDEX, index):
            self.write(INDEX, index)

    def vouches(self, names: Collection[str]) -> bool:
        """Tell whether just these were `checked` at the last commit, and none has changed since.

        That saves reading them. Where reading is cheap, the answer is always no.
        """
        return False


def most_megabytes(name: str) -> int:
    return MAX_PACK_MEGABYTES if name.startswith(f"{PACKS}/") else MAX_JSON_MEGABYTES


def retrying(work: Callable[[], T]) -> T:
    """Run work that begins with `look`, and start it again if another run comes between."""
    for _ in range(_TRIES - 1):
        with suppress(ConflictError):
            return work()
    return work()
