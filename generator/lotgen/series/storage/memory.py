"""Keeps the archive of a stateless run, which lasts only as long as that run."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from lotgen.base.reporter import Reporter
from lotgen.errors import InvalidFileError
from lotgen.files.folder import INDEX, Read


class MemoryStorage:
    folder = None

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def place(self, name: str = "") -> str:
        return name or "memory"

    def locked(self, reporter: Reporter) -> AbstractContextManager[None]:
        return nullcontext()

    def look(self) -> frozenset[str]:
        return frozenset(self.files)

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        return (self.files.get(name, InvalidFileError("it is missing")) for name in names)

    def holds(self, name: str, data: bytes) -> bool:
        return self.files.get(name) == data

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def write_lazily(self, name: str, data: bytes) -> None:
        self.write(name, data)

    def remove(self, name: str) -> None:
        self.files.pop(name, None)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        if not self.holds(INDEX, index):
            self.write(INDEX, index)

    def vouches(self, names: Collection[str]) -> bool:
        return False
