"""Finds or creates the salt, a secret that keeps others from computing future puzzles."""

import hashlib
import os
import secrets
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from lotgen.base import disk
from lotgen.base.text import read_named
from lotgen.errors import InputError
from lotgen.profile.loader import Profile

VARIABLE = "LOTGEN_SALT"
UNSALTED = "none"
NO_PLACE = (
    "publishing needs a salt, or anyone could compute future days, and one cannot be kept beside "
    f"the key. Set {VARIABLE} to a secret, or put `salt: none` in the profile"
)
# A salt's id is public. These rounds make it slower to test a guess against than a puzzle is.
_ROUNDS = 50_000


@dataclass(frozen=True)
class Salt:
    secret: bytes = field(default=b"", repr=False)

    @classmethod
    def typed(cls, text: str) -> Self:
        """Take the text as UTF-8 whatever the locale, without any space around it."""
        try:
            return cls(text.encode("utf-8", "surrogateescape").strip())
        except UnicodeEncodeError:
            raise InputError("the salt is not valid Unicode text") from None

    @property
    def id(self) -> str | None:
        """A fingerprint that tells salts apart without giving one away, or None for no salt."""
        return _fingerprint(self.secret) if self.secret else None

    @property
    def record(self) -> str:
        """The name by which an archive's state or a site's index knows this salt."""
        return self.id or UNSALTED

    def continues(self, in_use: str | None) -> bool:
        """Tell whether a series whose record is `in_use` may go on with this salt.

        A series that has had no salt may gain one at any time, as that only hides more.
        """
        return in_use in (None, UNSALTED, self.record)


NO_SALT = Salt()


@cache
def _fingerprint(secret: bytes) -> str:
    return hashlib.pbkdf2_hmac("sha256", secret, b"lotgen salt id", _ROUNDS, 8).hex()


def salt_file(key_file: Path | None, series: str) -> Path | None:
    """Return where a series keeps its salt. A key from a pipe or a variable has no such place."""
    return key_file.with_name(f"{series}.salt") if key_file and key_file.name else None


def find_salt(file: Path | None) -> Salt:
    """Return the salt in LOTGEN_SALT, or else the one in the file, or else NO_SALT."""
    # These are the variable's own bytes, which no locale can change.
    if secret := os.fsencode(os.environ.get(VARIABLE, "")).strip():
        return Salt(secret)
    if file is None or not os.path.lexists(file):
        return NO_SALT
    salt = Salt.typed(read_named(file, 1, f"the salt {file}"))
    if not salt.secret:
        raise InputError(f"the salt {file} is empty. Restore it from a backup, or delete it")
    return salt


def create_salt(file: Path) -> bool:
    """Write a new salt unless the file exists, and tell whether it was written."""
    try:
        disk.make_folder(file.parent, disk.PRIVATE_FOLDER)
        with disk.locked(file.with_name(f".{file.name}.lock")):
            if is_new := not os.path.lexists(file):
                disk.write(file, f"{secrets.token_hex(16)}\n".encode(), disk.PRIVATE)
    except InputError as error:
        raise InputError(f"{NO_PLACE} ({error})") from None
    return is_new


def check_salt_rule(profile: Profile, salt: Salt, source: str = VARIABLE) -> None:
    """Refuse to go on without a salt where the profile says `salt: required`."""
    if profile.salt == "required" and not salt.secret:
        raise InputError(
            f"the profile says `salt: required`, but there is none in {source}. "
            "Give it the series' secret"
        )
