"""Keeps an archive or a site in a folder on this machine."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lotgen import player
from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.files.folder import HISTORY, PACKS, Read, names_under, try_read
from lotgen.series.storage.interface import Storage, most_megabytes


class LocalStorage(Storage):
    folder: Path

    def __init__(self, folder: Path, is_private: bool = False) -> None:
        """An archive's folder is made for its owner alone. A site is there to be read."""
        self.folder, self.is_private = folder, is_private

    def place(self, name: str = "") -> str:
        return str(self.folder / name)

    @contextmanager
    def locked(self, reporter: Reporter) -> Iterator[None]:
        self._make_folder()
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
        self._make_folder()
        disk.write(self.folder / name, data, disk.USUAL, self._readers())

    def write_lazily(self, name: str, data: bytes) -> None:
        self._make_folder()
        disk.write_lazily(self.folder / name, data, disk.USUAL, self._readers())

    def remove(self, name: str) -> None:
        disk.remove(self.folder / name)

    def commit(self, index: bytes, checked: Collection[str]) -> None:
        super().commit(index, checked)
        self._sweep()

    def _make_folder(self) -> None:
        disk.make_folder(self.folder, disk.PRIVATE_FOLDER if self.is_private else disk.USUAL_FOLDER)

    def _readers(self) -> int:
        """Let all who may read a site's folder read its files, so that no umask costs a day."""
        return 0 if self.is_private else self.folder.stat().st_mode & 0o055

    def _sweep(self) -> None:
        disk.sweep(self.folder)
        for name in (HISTORY, PACKS, player.ASSETS):
            for folder in (self.folder / name).glob("**/"):
                disk.sweep(folder)
