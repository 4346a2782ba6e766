"""Changes a series' keys, in its archive or on a site that has none.

Each step can be killed and run again.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from lotgen.base.text import quoted
from lotgen.errors import InputError
from lotgen.files.folder import KEYS
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import NO_KEYS, KeyRing, Signer, key_set, public_keys, unrevoked
from lotgen.series import guards
from lotgen.series.request import Request
from lotgen.series.resigning import prepare_archive, revoke_in_archive, revoke_on_site
from lotgen.series.run import Run, check_exists, check_has_no_archive, open_run, running
from lotgen.series.storage.interface import Storage

T = TypeVar("T")


def new_key(key: KeySource) -> Signer:
    def first(held: Signers) -> Signers:
        if held:
            raise InputError(f"{key} already exists. To change keys, run `lotgen keys rotate`")
        return (Signer.new(),)

    return key.change(first)[0]


def rotate(request: Request, storage: Storage | None = None) -> KeyRing:
    """Add a key to the key file and to the series' keys, where it comes last."""

    def change(keys: KeyRing, held: Signers) -> Signers:
        live = unrevoked(held, keys.revoked)
        if len(live) == 1:
            return (*live, Signer.new())
        # These keys may not have heard of a rotation made for another series, or cut short.
        if keys.trusted and live[-1].public.kid not in keys.trusted:
            return live
        raise InputError(
            f"a rotation is under way. Finish it first: lotgen keys revoke {live[0].public.kid}"
        )

    if not (storage or request.archive.trusted() or request.archive.dates()) and request.key.held():
        # No series uses the key here, so only its file changes.
        open_run(request, request.archive)
        return NO_KEYS.joined(public_keys(request.key.change(partial(change, NO_KEYS))))
    return _on_series(request, storage, partial(_add_key, change=change), guards.RULES)


def rotate_lost(request: Request, storage: Storage | None = None) -> KeyRing:
    """Add a key to a series whose own private key is gone."""

    def change(keys: KeyRing, held: Signers) -> Signers:
        live = unrevoked(held, keys.revoked)
        if public_keys(live).keys() & keys.trusted.keys():
            raise InputError(f"the key is not lost: {request.key} holds one of the trusted keys")
        return live or (Signer.new(),)

    return _on_series(request, storage, partial(_add_key, change=change), guards.PLACE_RULES)


def _add_key(run: Run, change: Callable[[KeyRing, Signers], Signers]) -> KeyRing:
    """Add a key, as nothing else may. The key file has it before anything trusts it."""
    held = run.request.key.change(partial(change, run.keys))
    run = replace(run, found_keys=run.keys.joined(public_keys(held)))
    prepare_archive(run)
    _commit(run)
    return run.keys


def revoke(request: Request, kid: str, storage: Storage | None = None) -> int:
    """Sign a key's files with the other, stop trusting it, and return the count of files."""

    def work(run: Run) -> int:
        if kid not in run.keys.ever:
            raise InputError(
                f"there is no key {quoted(kid, 60)} among {', '.join(run.keys.trusted)}"
            )
        keys = run.keys.without({kid: run.keys.ever[kid]})
        signers = tuple(each for each in request.key.held() if each.public.kid in keys.trusted)
        if not signers:
            raise InputError(
                "that is the only key at hand that is trusted. Run `lotgen keys rotate` first"
            )
        prepare_archive(run)
        # The key file keeps the revoked key until the end, but the run must not warn of that.
        remaining = KeySource(str(request.key), read=lambda: b"".join(map(Signer.pem, signers)))
        run = replace(run, request=replace(request, key=remaining), found_keys=keys)
        count = revoke_on_site(run) if run.is_stateless else revoke_in_archive(run)
        run.archive.update(KEYS, key_set(*keys))
        _commit(run)
        if request.key.file:
            request.key.change(partial(unrevoked, revoked=keys.revoked))
        return count

    def no_other_slipped_in(facts: guards.Facts) -> None:
        guards.no_key_slipped_in(replace(facts, named=(*facts.named, kid)))

    rules = (*guards.PLACE_RULES, guards.key_is_trusted, no_other_slipped_in)
    return _on_series(request, storage, work, rules)


def _on_series(
    request: Request,
    storage: Storage | None,
    work: Callable[[Run], T],
    rules: tuple[guards.Rule, ...],
) -> T:
    def check(run: Run) -> None:
        check_has_no_archive(run)
        if not run.found_keys.trusted:
            raise InputError(
                f"{run.source} has no {KEYS}: check --out and --profile. "
                "For a site without an archive, give --site"
            )

    if storage:
        check_exists(storage)
    return running(request, work, None if storage else request.archive, storage, rules, check)


def _commit(run: Run) -> None:
    """Write a site's new keys and index. If it has lost its index, all its days are listed."""
    if site := run.site:
        site.scan(run.keys.trusted, run.request.profile.series)
        run.commit(date.min if site.index else date.max)
