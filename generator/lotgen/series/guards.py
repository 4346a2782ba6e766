"""What stops a run before it writes: the wrong folder, series, salt or key."""

from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.errors import InputError
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import KeyRing, public_keys
from lotgen.generate.salt import UNSALTED, VARIABLE, Salt
from lotgen.profile.loader import Profile
from lotgen.series.folder import KEYS, Folder
from lotgen.series.store import Archive


def own_keys(archive: Archive, profile: Profile, key: KeySource) -> KeyRing:
    """The archive's keys, if it is private, holds the profile's series and trusts a key at hand."""
    check_private(archive)
    key.check_place([archive.path])
    keys, held = archive.keys(), public_keys(key.held())
    if keys.trusted:
        check_key(str(archive.path), keys, key)
    elif dates := archive.dates():
        keys = keys.joined(held)
        if not any(archive.whole(reversed(dates), keys.trusted)):
            raise InputError(
                f"{archive.path} has days but no {KEYS}, and the key {key} did not sign them. "
                f"Restore {KEYS} from the site or a backup"
            )
    check_series(archive, archive.series(keys.trusted, profile.series), profile)
    return keys


def check_private(archive: Archive) -> None:
    own = Folder(disk.resolved(archive.path))
    above = (each for each in map(Folder, own.path.parents) if each.has_index() and each.dates())
    if site := own if own.is_site() else next(above, None):
        raise InputError(
            f"the site {site.path} would hold the archive, so future days would be public: give "
            f"--out a private folder. A restored archive takes only a site's days and {KEYS}"
        )


def check_series(archive: Archive, series: str, profile: Profile) -> None:
    if series != profile.series:
        raise InputError(
            f"{archive.path} holds the series {series}, but the profile is for {profile.series}. "
            "Check --profile and --out: each series needs an archive of its own"
        )


def check_key(place: str, keys: KeyRing, key: KeySource) -> None:
    """`place` names the archive or site that has these keys."""
    held = public_keys(key.held()).keys()
    if held & keys.trusted.keys():
        return
    if held & keys.revoked.keys():
        raise InputError(
            f"the key {key} is revoked in {place}, so it is an old copy. Give the newer key with "
            f"--key or LOTGEN_KEY. If that is lost for good, see `lotgen keys rotate --lost`"
        )
    problem = "is not among them" if held else "does not exist"
    raise InputError(
        f"{place} has signing keys, and the key {key} {problem}. Give the right one "
        "with --key or LOTGEN_KEY, or restore it from a backup. If it is lost for good, run "
        "`lotgen keys rotate --lost`"
    )


def trusted_signers(place: str, keys: KeyRing, key: KeySource, reporter: Reporter) -> Signers:
    """The keys at hand that may sign. No other joins them here: that takes a rotation."""
    held = key.held()
    for kid in public_keys(held):
        if kid in keys.revoked:
            reporter.warn(
                f"Warning: the key {key} still holds {kid}, which is revoked and not used."
            )
        elif kid not in keys.trusted:
            reporter.warn(
                f"Warning: {place} does not trust the key {kid} in {key}, so it is not used. "
                "`lotgen keys rotate` adds it."
            )
    if (newest := list(keys.trusted)[-1]) not in public_keys(held):
        reporter.warn(
            f"Warning: the key {key} lacks {newest}, the newest that {place} trusts. "
            "It may be a copy from before a rotation."
        )
    return tuple(signer for signer in held if signer.public.kid in keys.trusted)


def check_salt(place: str, in_use: str | None, salt: Salt) -> None:
    if not salt.differs_from(in_use):
        return
    if salt.id is None:
        problem = f"a salt, but {VARIABLE} is not set (cron has its own environment)"
    else:
        problem = f"{'no salt, not' if in_use == UNSALTED else 'another salt than'} this {VARIABLE}"
    raise InputError(f"{place} is made with {problem}. If the change is meant, add --new-salt")
