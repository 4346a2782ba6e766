"""Changing keys. Each step can be killed and run again."""

from functools import partial

from lotgen.base.text import quoted
from lotgen.errors import InputError
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import NO_KEYS, KeyRing, Signer, public_keys, unrevoked
from lotgen.series.folder import KEYS
from lotgen.series.guards import check_private, check_series, own_keys
from lotgen.series.resigning import revoke_in_archive
from lotgen.series.run import Request


def new_key(key: KeySource) -> Signer:
    def first(held: Signers) -> Signers:
        if held:
            raise InputError(f"{key} already exists. To change keys, run `lotgen keys rotate`")
        return (Signer.new(),)

    return key.change(first)[0]


def rotate(request: Request, lost: bool) -> KeyRing:
    """Add a key to the key file and to the archive's keys, where it comes last."""
    archive, profile, key = request.archive, request.profile, request.key
    check_private(archive)
    key.check_place([archive.path])
    if not archive.trusted():
        if lost or not key.held() or archive.dates():
            raise _no_keys(request)
        return with_new_key(NO_KEYS, key, lost)
    with archive.locked(request.reporter):
        keys = archive.keys() if lost else own_keys(archive, profile, key)
        check_series(archive, archive.series(keys.trusted, profile.series), profile)
        keys = with_new_key(keys, key, lost)
        archive.trust(keys)
    return keys


def with_new_key(keys: KeyRing, key: KeySource, lost: bool) -> KeyRing:
    """The only way for a key to join. The key file has it before anything trusts it."""

    def change(held: Signers) -> Signers:
        live = unrevoked(held, keys.revoked)
        if lost and public_keys(live).keys() & keys.trusted.keys():
            raise InputError(f"the key is not lost: {key} holds one of the trusted keys")
        if lost:
            return live or (Signer.new(),)
        if len(live) == 1:
            return (*live, Signer.new())
        # These keys may not have heard of a rotation made for another series, or cut short.
        if keys.trusted and live[-1].public.kid not in keys.trusted:
            return live
        raise InputError(
            f"a rotation is under way. Finish it first: lotgen keys revoke {live[0].public.kid}"
        )

    return keys.joined(public_keys(key.change(change)))


def _no_keys(request: Request) -> InputError:
    return InputError(
        f"{request.archive.path} has no {KEYS}: check --out and --profile. "
        "For a site without an archive, give --site"
    )


def revoke(request: Request, kid: str) -> int:
    """Re-sign a key's files with the other, then forget it. Gives the count of files."""
    archive = request.archive
    check_private(archive)
    if not archive.trusted():
        raise _no_keys(request)
    with archive.locked(request.reporter):
        keys, signers = without_key(
            own_keys(archive, request.profile, request.key), kid, request.key
        )
        count = revoke_in_archive(archive, kid, keys, signers, request.vetting)
        archive.trust(keys)
        forget_revoked(keys, request.key)
    return count


def without_key(keys: KeyRing, kid: str, key: KeySource) -> tuple[KeyRing, Signers]:
    """The keys once this one is revoked, and those at hand that may then sign."""
    if kid not in keys.ever:
        raise InputError(f"there is no key {quoted(kid, 60)} among {', '.join(keys.trusted)}")
    after = keys.without({kid: keys.ever[kid]})
    signers = tuple(signer for signer in key.held() if signer.public.kid in after.trusted)
    if not signers:
        raise InputError(
            "that is the only key at hand that is trusted. Run `lotgen keys rotate` first"
        )
    return after, signers


def forget_revoked(keys: KeyRing, key: KeySource) -> None:
    if key.file:
        key.change(partial(unrevoked, revoked=keys.revoked))
