"""Holds the rules that stop a run before it writes.

They judge plain facts, and touch no file. A rule that is broken raises InputError.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from lotgen.base.dates import ranges_text
from lotgen.errors import InputError
from lotgen.files.folder import KEYS
from lotgen.files.keys import KeyRing, Trusted
from lotgen.generate.salt import VARIABLE, Salt


@dataclass(frozen=True)
class Found:
    """Says what a run has found in an archive or on a site."""

    place: str
    series: str
    # If it has lost its list of keys, these are the keys at hand that signed its files.
    keys: KeyRing
    has_days: bool


@dataclass(frozen=True)
class Facts:
    """Holds all that the rules need to know about a run."""

    series: str
    # These are the name of the key at hand, and the public halves of what it holds.
    key: str
    held: Trusted
    archive: Found | None
    site: Found | None
    # The series' keys are the archive's if there is one, with what the site adds to them.
    keys: KeyRing
    # A site's signed index vouches for these keys.
    named: Collection[str]
    # Nothing shows this keys.json or index.json on the site to be lotgen's.
    strange_file: str | None
    site_is_an_archive: bool

    @property
    def source(self) -> Found:
        """Return the store that days are made into."""
        source = self.archive or self.site
        assert source, "a run has an archive or a site"
        return source


Rule = Callable[[Facts], None]


def site_is_a_site(facts: Facts) -> None:
    if facts.strange_file:
        raise InputError(
            f"{facts.strange_file} is not this series' under the key, and would be overwritten"
        )
    if facts.site and facts.site_is_an_archive:
        raise InputError(
            f"{facts.site.place} is an archive, which holds future days: give another --site"
        )


def one_series(facts: Facts) -> None:
    if facts.archive:
        check_archive_series(facts.archive.place, facts.archive.series, facts.series)
    if facts.site:
        check_site_series(facts.site.place, facts.site.series, facts.series)


def check_archive_series(archive: str, holds: str, wanted: str) -> None:
    if holds != wanted:
        raise InputError(
            f"{archive} holds the series {holds}, but the profile is for {wanted}. "
            "Check --profile and --out: each series needs an archive of its own"
        )


def check_site_series(site: str, holds: str, wanted: str) -> None:
    if holds != wanted:
        raise InputError(
            f"{site} holds another series ({holds}), so nothing was done. "
            "Check --profile and --site"
        )


def days_have_keys(facts: Facts) -> None:
    if facts.source.has_days and not facts.source.keys.trusted:
        raise InputError(
            f"{facts.source.place} has days but no {KEYS}, and the key {facts.key} did not sign "
            f"them. Check the key, or restore {KEYS} from the site or a backup"
        )


def site_is_the_archives(facts: Facts) -> None:
    if facts.archive and facts.site and facts.site.keys.trusted.keys() - facts.keys.ever.keys():
        if facts.held.keys() & facts.keys.revoked.keys():
            key_is_trusted(facts)  # An old key is then the likelier cause.
        raise InputError(
            f"{facts.site.place} holds keys that the archive lacks, so nothing was done. Check "
            f"that {facts.archive.place} is its archive (--out, --profile, the working folder). If "
            f"the archive is lost, copy the site's {KEYS} into it. To run without an archive, add "
            "--stateless"
        )


def key_is_trusted(facts: Facts) -> None:
    keys, held = facts.keys, facts.held.keys()
    if not keys.ever or held & keys.trusted.keys():
        return
    if held & keys.revoked.keys():
        knows = facts.site if facts.site and held & facts.site.keys.revoked.keys() else facts.source
        raise InputError(
            f"the key {facts.key} is revoked in {knows.place}, so it is an old copy. Give the "
            "newer key with --key or LOTGEN_KEY. If that is lost, see `lotgen keys rotate --lost`"
        )
    raise InputError(
        f"{facts.source.place} has signing keys, and the key {facts.key} "
        f"{'is not among them' if held else 'does not exist'}. Give the right one with --key or "
        "LOTGEN_KEY, or restore it from a backup. If it is lost, run `lotgen keys rotate --lost`"
    )


def no_key_slipped_in(facts: Facts) -> None:
    """keys.json is not signed, so whoever can write to a site could have added to it."""
    for kid in facts.keys.trusted if facts.archive is None else ():
        if kid not in facts.held and kid not in facts.named:
            raise InputError(
                f"{KEYS} of {facts.source.place} holds the key {kid}, which is not in {facts.key} "
                "and is not named by the signed index. Give the key that holds it, or if you do "
                f"not know it, run `lotgen keys revoke {kid}` with this --site"
            )


# A series whose key is lost is held to the first three only.
PLACE_RULES = (site_is_a_site, one_series, days_have_keys)
RULES = (*PLACE_RULES, site_is_the_archives, key_is_trusted, no_key_slipped_in)


def check_salt(place: str, in_use: str | None, salt: Salt, file: Path | None) -> None:
    if salt.continues(in_use):
        return
    if salt.id:
        problem = "another salt than the one at hand"
    elif file:
        problem = f"a salt, but {VARIABLE} is not set and there is no {file}. Restore it"
    else:
        problem = f"a salt, but {VARIABLE} is not set (cron has its own environment)"
    raise InputError(f"{place} is made with {problem}. If the change is meant, add --new-salt")


def check_not_played(dates: Iterable[date], today: date) -> None:
    if played := [day for day in sorted(dates) if day <= today]:
        raise InputError(
            f"players may already have {ranges_text(played)}, being today or past. "
            "To replace it anyway, add --force"
        )


def check_not_printed(dates: Iterable[date]) -> None:
    if printed := sorted(dates):
        raise InputError(
            f"{ranges_text(printed)} is printed, so the paper and the site would differ. "
            "To change it anyway, add --force"
        )
