"""Keeps an archive or a site in a folder on this machine."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lotgen import player
from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.files.folder import HISTORY, INDEX, PACKS, Read, names_under, try_read
from lotgen.series.storage.interface import most_megabytes


@dataclass(frozen=True)
class LocalStorage:
    folder: Path

    def place(self, name: str = "") -> str:
        return str(self.folder / name)

    @contextmanager
    def locked(self, reporter: Reporter) -> Iterator[None]:
        with disk.locked(
            self.folder / disk.LOCK, lambda: reporter.aside("Waiting for another run…")
        ):
            self._sweep()
            yield

    def look(self) -> frozenset[str]:
        return names_under(self.folder)

    def read(self, names: Sequence[str]) -> Iterator[Read]:
        return (try_read(self.folder / name, most_megabytes(name)) for name in names)

    def holds(self, name: str, data: bytes) -> bool:
        return disk.holds(self.folder / name, data)

    def write(self, name: str, data: bytes) -> None:
        disk.write(self.folder / name, data)

    def write_lazily(self, name: str, data: bytes) -> None:
        disk.write_lazily(self.folder / name, data)

    def remove(self, name: str) -> None:
        disk.remove(self.folder / name)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        if not self.holds(INDEX, index):
            self.write(INDEX, index)
        self._sweep()

    def vouches(self, names: Collection[str]) -> bool:
        return False

    def _sweep(self) -> None:
        disk.sweep(self.folder)
        for name in (HISTORY, PACKS, player.ASSETS):
            for folder in (self.folder / name).glob("**/"):
                disk.sweep(folder)
