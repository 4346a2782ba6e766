"""Holds what any work on a series is given: its profile, archive, key and salt."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from lotgen.base.reporter import Reporter
from lotgen.errors import InputError
from lotgen.files.keyfile import KeySource
from lotgen.files.keys import public_keys
from lotgen.generate.salt import (
    NO_SALT,
    UNSALTED,
    VARIABLE,
    Salt,
    check_salt_rule,
    create_salt,
    find_salt,
)
from lotgen.profile.loader import Profile
from lotgen.series.archive import Archive
from lotgen.series.guards import check_archive_series

# With no profile named, the first is used if the working folder has it, and else the second.
LOCAL_PROFILE, DEFAULT_PROFILE = "profile.yaml", "daily"


@dataclass(frozen=True)
class Request:
    profile: Profile
    archive: Archive
    key: KeySource
    salt_file: Path | None
    reporter: Reporter
    # This is the date in the profile's zone.
    today: date
    jobs: int = 1
    # This says that a change of salt is meant.
    new_salt: bool = False
    # If the user named no profile, the right one may just have been forgotten.
    names_profile: bool = True
    # If the real profile cannot be read, this says why, and `profile` is only the site's heading.
    profile_error: InputError | None = None

    def check_archive(self) -> None:
        """Refuse an archive that holds another series."""
        archive, series = self.archive, self.profile.series
        check_archive_series(str(archive), archive.series(archive.trusted(), series), series)

    def signs_here(self) -> bool:
        """Tell whether this machine keeps an archive. With a salt but no key, it is an editor's."""
        try:
            held = public_keys(self.key.held())
        except InputError:
            return False
        if trusted := self.archive.trusted():
            return bool(held.keys() & trusted.keys())
        is_new_series = self.profile.salt != "required" and not self.salt().secret
        return bool(held) or is_new_series

    def salt(self) -> Salt:
        """Return the salt at hand, which may not be the one that the series uses."""
        return NO_SALT if self.profile.salt == "none" else find_salt(self.salt_file)

    def required_salt(self) -> Salt:
        """Return the salt at hand, and refuse if the profile requires one and there is none."""
        salt = self.salt()
        source = f"{VARIABLE} or {self.salt_file}" if self.salt_file else VARIABLE
        check_salt_rule(self.profile, salt, source)
        return salt

    def archives_salt(self) -> str | None:
        return self.archive.salt_in_use(self.archive.trusted(), self.profile.series)

    def lacks_salt(self) -> bool:
        return self.profile.salt != "none" and not self.salt().secret

    def make_salt(self) -> None:
        if self.salt_file and create_salt(self.salt_file):
            self.reporter.warn(
                f"Made a new salt, {self.salt_file}. Back it up with the key: it keeps future "
                "days secret."
            )

    def make_first_salt(self) -> None:
        """Give a series of one's own its salt, unless it has had one.

        A shipped profile gets none before it is published, so that its boards are everyone's.
        """
        if self.profile.files[-1].is_shipped or not self.lacks_salt():
            return
        if self.archives_salt() in (None, UNSALTED):
            self.make_salt()
