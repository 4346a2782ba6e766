"""The guards of a site that has no archive. Its signed index is the record of its keys and salt."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from typing import TypeVar

from lotgen.errors import InputError
from lotgen.files.index import Index
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import KeyRing, Trusted, public_keys
from lotgen.generate.salt import UNSALTED, check_salt_rule
from lotgen.series.folder import INDEX, KEYS
from lotgen.series.guards import check_key, check_salt
from lotgen.series.run import Request
from lotgen.series.site import Copy, Site, check_writable, conclude, open_site
from lotgen.series.storage.interface import Storage, persisting

T = TypeVar("T")


def on_lone_site(storage: Storage, request: Request, work: Callable[[Site], T]) -> T:
    """Runs the work in its turn, unless the place is another series' or is not a site."""

    def attempt() -> T:
        site = open_site(storage, public_keys(request.key.held()))
        check_writable(site, request.profile.series, "signed by this key")
        return work(site)

    request.key.check_place([storage.folder] if storage.folder else [])
    with storage.locked(request.reporter):
        return persisting(attempt)


def check_exists(storage: Storage) -> None:
    if not storage.look() & {KEYS, INDEX}:
        raise InputError(f"there is no site at {storage.place()}: check --site")


def check_no_archive(site: Site, request: Request) -> None:
    """A change made behind an archive's back would stop its nightly job at the guards."""
    is_from_archive = site.index is not None and site.index.keys is None
    if is_from_archive and request.archive.trusted().keys() & site.keys.ever.keys():
        raise InputError(
            f"the site {site} is released from an archive, {request.archive.path}. Leave out "
            "--site, and nightly will carry the change to it"
        )


def site_keys(site: Site, request: Request) -> KeyRing:
    """The site's keys, if it trusts a key at hand and no other has slipped in."""
    keys = site.keys
    if not keys.trusted:
        keys = keys.joined(_first_keys(site, request))
    check_key(f"the site {site}", keys, request.key)
    check_none_foreign(site, keys, request.key)
    return keys


def _first_keys(site: Site, request: Request) -> Trusted:
    """For a new site, or one that has lost its keys.json."""
    held = public_keys(request.key.signers())
    if site.index:
        return {kid: key for kid, key in held.items() if site.index_is_signed_by({kid: key})}
    copies = site.copies(site.dates[::-1], held, request.profile.series)
    if site.dates and not any(isinstance(copy, Copy) for _, copy in copies):
        raise InputError(
            f"the site {site} has days but no {KEYS}, and they are not this series' under the key "
            f"{request.key}. Check --site, --profile and the key"
        )
    return held


def check_none_foreign(site: Site, keys: KeyRing, key: KeySource) -> None:
    """keys.json is not signed, so whoever can write to the site could have added to it."""
    ours = {kid: each for kid, each in public_keys(key.held()).items() if kid in keys.trusted}
    known: Collection[str] = ()
    if site.index and site.index_is_signed_by(ours):
        # An index written from an archive lists no keys.
        known = site.index.keys or keys.trusted
    if foreign := [kid for kid in keys.trusted if kid not in ours and kid not in known]:
        raise InputError(
            f"{site.storage.place(KEYS)} holds the key {foreign[0]}, which is not in {key} and is "
            "not named by the signed index. Give the key that holds it, or if you do not know it, "
            f"run `lotgen keys revoke {foreign[0]} --site {site}`"
        )


def accepted_salt(site: Site, request: Request, trusted: Trusted, whole: Iterable[date]) -> str:
    """The id of the salt at hand, if it is the one in use or the change is meant."""
    check_salt_rule(request.profile, request.salt)
    in_use = site.index.salt if site.index else None
    if in_use is None:
        for _, copy in site.copies(sorted(whole)[-1:], trusted, request.profile.series):
            in_use = copy.day.made_with.salt or UNSALTED if isinstance(copy, Copy) else None
    if not request.new_salt:
        check_salt(f"the site {site}", in_use, request.salt)
    return request.salt.record


def conclude_alone(
    site: Site, index: Index, keys: KeyRing, signers: Signers, good: Collection[date] = ()
) -> None:
    conclude(site, index.model_copy(update={"keys": tuple(keys.trusted)}), keys, signers, good)


def whole_index(site: Site) -> Index:
    if site.index is None:
        raise InputError(
            f"{site.storage.place(INDEX)} is missing or damaged. Run `lotgen nightly` first"
        )
    return site.index
