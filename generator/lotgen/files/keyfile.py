"""Reads private keys from a file, a pipe or a variable, and public keys from a JWK Set."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from platformdirs import user_config_path

from lotgen.base import disk
from lotgen.base.text import decode, read_limited
from lotgen.errors import InputError
from lotgen.files.keys import Signer, Trusted, read_key_set, signers_in

Signers = tuple[Signer, ...]

PEM_VARIABLE = "LOTGEN_KEY_PEM"

_CHECKOUT = Path(__file__).resolve().parents[3]


@dataclass(frozen=True)
class KeySource:
    """Says where the private keys are. Its text is a name for messages, and never a key."""

    name: str
    # This is None for a pipe or a variable, which is read once and cannot be changed.
    file: Path | None = None
    # This reads the pipe or the variable. It is not called until a command needs a key.
    read: Callable[[], bytes] = field(default=bytes, repr=False)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def _given(self) -> Signers:
        return _signers_from(self.name, self.read)

    def held(self) -> Signers:
        """Return the keys, which are none if there is no such file."""
        return read_signers(self.file) if self.file else self._given

    def signers(self) -> Signers:
        """Return the keys for work that never makes one, and refuse if there are none."""
        if held := self.held():
            return held
        raise InputError(
            f"there is no key {self}. Give the series' key with --key, LOTGEN_KEY or "
            f"{PEM_VARIABLE}; for a new series, make one with `lotgen keys new`"
        )

    def check_place(self, published: Path) -> None:
        """Refuse a key that lies where it would be copied, served or committed."""
        if self.file is None:
            return
        folders = [published]
        is_new_default = self.file == default_key() and not self.file.exists()
        if is_new_default and (_CHECKOUT / "cli.py").exists():
            folders.append(_CHECKOUT)
        for folder in folders:
            if disk.is_inside(self.file, folder):
                raise InputError(
                    f"the private key {self} must not be inside {folder}: give --key another place"
                )

    def change(self, change: Callable[[Signers], Signers]) -> Signers:
        """Change the keys under a lock of their own, as several series may share the file."""
        if self.file is None:
            if change(self._given) != self._given:
                raise InputError(f"a new key cannot be written to {self}: give --key FILE")
            return self._given
        path = disk.resolved(self.file)
        disk.make_folder(path.parent, disk.PRIVATE_FOLDER)
        with disk.locked(path.with_name(f".{path.name}.lock")):
            before = read_signers(path)
            after = change(before)
            if after != before:
                disk.write(path, b"".join(signer.pem() for signer in after), disk.PRIVATE)
        return after


def default_key() -> Path:
    return user_config_path("lotgen") / "key.pem"


def key_source(path: Path | None) -> KeySource:
    """Find the key in a file, a pipe or `-`, or else in the variable or the default file."""
    if path is None and PEM_VARIABLE in os.environ:
        return KeySource(PEM_VARIABLE, read=_from_variable)
    if path == Path("-"):
        return KeySource("on standard input", read=lambda: read_limited(sys.stdin.buffer, 1))
    file = path or default_key()
    if file.exists() and not file.is_file():
        return KeySource(str(file), read=lambda: read_limited(file, 1))
    return KeySource(str(file), file)


def _from_variable() -> bytes:
    pem = os.environ[PEM_VARIABLE].strip()
    if not pem:
        raise InputError("is set but empty, as when a secret is missing")
    return os.fsencode(pem)


def _signers_from(name: str, read: Callable[[], bytes]) -> Signers:
    try:
        return signers_in(decode(read()))
    except InputError as error:
        raise InputError(f"the key {name} {error}") from None


def read_signers(path: Path) -> Signers:
    """Return the keys in a file, which are none if there is no such file."""
    try:
        path.stat()  # Path.exists would take a symlink loop for a missing file.
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return _signers_from(str(path), lambda: read_limited(path, 1))


def read_trusted(path: Path) -> Trusted:
    try:
        return read_key_set(decode(read_limited(path, 1))).trusted
    except InputError as error:
        raise InputError(f"{path} {error}") from None
