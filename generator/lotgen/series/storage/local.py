"""A site in a folder."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from lotgen import player
from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.series.folder import INDEX, Read, try_read


@dataclass(frozen=True)
class LocalStorage:
    folder: Path

    def place(self, name: str = "") -> str:
        return str(self.folder / name)

    def locked(self, reporter: Reporter) -> AbstractContextManager[None]:
        return disk.taking_turns(self.folder, reporter)

    def look(self) -> frozenset[str]:
        return frozenset(disk.names_in(self.folder))

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        return (try_read(self.folder / name) for name in names)

    def holds(self, name: str, data: bytes) -> bool:
        return disk.holds(self.folder / name, data)

    def write(self, name: str, data: bytes) -> None:
        disk.write(self.folder / name, data)

    def remove(self, name: str) -> None:
        disk.remove(self.folder / name)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        disk.update(self.folder / INDEX, index)
        for folder in (self.folder, *(self.folder / player.ASSETS).glob("**/")):
            disk.sweep(folder)

    def vouches(self, names: Collection[str]) -> bool:
        return False
