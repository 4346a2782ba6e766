"""Keeps the archive of a stateless run, which lasts only as long as that run."""

from collections.abc import Iterator, Sequence

from lotgen.errors import InvalidFileError
from lotgen.files.folder import Read
from lotgen.series.storage.interface import Storage


class MemoryStorage(Storage):
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def place(self, name: str = "") -> str:
        return name or "memory"

    def look(self) -> frozenset[str]:
        return frozenset(self.files)

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        return (self.files.get(name, InvalidFileError("it is missing")) for name in names)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def remove(self, name: str) -> None:
        self.files.pop(name, None)
