"""Writes files so that a crash cannot tear them, and holds the lock that makes runs take turns."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lotgen.errors import InputError, LotgenError

# The umask narrows each of these modes.
USUAL, PRIVATE = 0o666, 0o600
USUAL_FOLDER, PRIVATE_FOLDER = 0o777, 0o700
LOCK = ".lock"
_TEMPORARY = ".lotgen-tmp"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# Network, FUSE and FAT mounts use these to say that they have no such operation.
_NOT_OFFERED = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EBADF, errno.EPERM, errno.EACCES)
# Windows cannot replace a file that a web server or virus scanner has open. We wait these seconds.
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        kind = LotgenError if error.errno in _NO_ROOM else InputError
        cause = "a file is in the way" if error.errno == errno.EEXIST else error.strerror
        raise kind(f"cannot write {path}: {cause}") from None


@contextmanager
def _if_offered() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _NOT_OFFERED:
            raise


def resolved(path: Path) -> Path:
    """Resolve a path, but leave a symlink loop to be named by whatever opens it."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return resolved(path).is_relative_to(resolved(folder))


def make_folder(folder: Path, mode: int = USUAL_FOLDER, readers: int = 0) -> None:
    """Make a folder, unless it exists. It gets the mode bits in `readers` whatever the umask."""
    with _writing(folder):
        if not folder.is_dir():
            make_folder(folder.parent, readers=readers)
            folder.mkdir(mode, exist_ok=True)
            _let_in(folder, readers)
            _sync(folder.parent)


def _let_in(path: Path, readers: int) -> None:
    if readers:
        with _if_offered():
            path.chmod(stat.S_IMODE(path.stat().st_mode) | readers)


def write(path: Path, data: bytes, mode: int = USUAL, readers: int = 0) -> None:
    """Write so that a reader sees the old file or the new, never a part. Call it under a lock."""
    write_lazily(path, data, mode, readers)
    with _writing(path):
        _sync(path.parent)


def write_lazily(path: Path, data: bytes, mode: int = USUAL, readers: int = 0) -> None:
    """Write a file but do not sync its folder. A power cut may undo it until the next `write`."""
    temporary = path.with_name(f".{path.name}{_TEMPORARY}")
    make_folder(path.parent, readers=readers)
    with _writing(path):
        try:
            temporary.unlink(missing_ok=True)
            with open(
                temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)
            ) as file:
                _let_in(temporary, readers & USUAL)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _patiently(lambda: temporary.replace(path))
        finally:
            with suppress(OSError):
                temporary.unlink()


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def remove(path: Path) -> None:
    with _writing(path):
        _patiently(lambda: path.unlink(missing_ok=True))
        _sync(path.parent)


def _patiently(change: Callable[[], object]) -> None:
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def _sync(folder: Path) -> None:
    # Windows opens no folder, and says so with EACCES.
    with _if_offered():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 - ten years of Paths cost more than the listing
    except FileNotFoundError:
        return []
    except OSError as error:
        cause = "a file is in the way" if os.path.isfile(folder) else error.strerror  # noqa: PTH113 - Path.is_file can raise
        raise InputError(f"cannot use the folder {folder}: {cause}") from None


def sweep(folder: Path) -> None:
    """Remove what a killed run left half written. Call it under the lock."""
    for name in names_in(folder):
        if name.endswith(_TEMPORARY):
            with _writing(folder / name):
                (folder / name).unlink()


@contextmanager
def locked(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lock, which the system drops if its holder dies in any way."""
    make_folder(path.parent)
    lock = FileLock(path)
    with _writing(path.parent):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
