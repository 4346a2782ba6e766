"""The secret that keeps future puzzles from being computed by anyone who has the profile."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from lotgen.errors import InputError
from lotgen.profile.loader import Profile

VARIABLE = "LOTGEN_SALT"
UNSALTED = "none"
# The id is public. This makes testing a guess against it slower than testing it against a puzzle.
_ROUNDS = 50_000


@dataclass(frozen=True)
class Salt:
    secret: bytes = field(default=b"", repr=False)

    @classmethod
    def typed(cls, text: str) -> Self:
        """In UTF-8, whatever the locale. Space around it is a slip of some env file."""
        try:
            return cls(text.encode("utf-8", "surrogateescape").strip())
        except UnicodeEncodeError:
            raise InputError("the salt is not valid Unicode text") from None

    @property
    def id(self) -> str | None:
        """Tells salts apart without giving one away. None for no salt."""
        return _fingerprint(self.secret) if self.secret else None

    @property
    def record(self) -> str:
        """How an archive's state or a site's index names the salt in use."""
        return self.id or UNSALTED

    def differs_from(self, in_use: str | None) -> bool:
        """`in_use` is a record, or None while any salt will do."""
        return in_use not in (None, self.record)


NO_SALT = Salt()


@cache
def _fingerprint(secret: bytes) -> str:
    return hashlib.pbkdf2_hmac("sha256", secret, b"lotgen salt id", _ROUNDS, 8).hex()


def salt_from_environment() -> Salt:
    # The variable's own bytes, which no locale can change.
    return Salt(os.fsencode(os.environ.get(VARIABLE, "")).strip())


def check_salt_rule(profile: Profile, salt: Salt, source: str = VARIABLE) -> None:
    """Call it before making or previewing any of the profile's puzzles."""
    if profile.salt == "required" and not salt.secret:
        raise InputError(
            f"the profile says `salt: required`, but {source} is empty or not set. "
            "Give it the series' secret"
        )
