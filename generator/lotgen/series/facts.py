"""Gathers the facts that the guards judge: whose days and keys an archive and a site hold."""

from lotgen import player
from lotgen.base import disk
from lotgen.files.folder import INDEX, KEYS, STATE, day_name
from lotgen.files.keyfile import KeySource
from lotgen.files.keys import NO_KEYS, KeyRing, Trusted, public_keys
from lotgen.series import guards
from lotgen.series.archive import Archive
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Store, digest_in


def gather(
    series: str, key: KeySource, archive: Archive | None, storage: Storage | None
) -> tuple[guards.Facts, Site | None]:
    """Return the facts, and the site as it was found."""
    held = public_keys(key.held())
    ours = _found(archive, archive.keys(), held, series) if archive else None
    keys = ours.keys if ours else NO_KEYS
    site, theirs, strange, named = None, None, None, tuple[str, ...]()
    if storage:
        site = Site(storage, {**held, **keys.ever})
        theirs = _found(site, site.keys, keys.trusted or held, series)
        keys = _with_the_sites(keys, site.keys, held) if ours else theirs.keys
        if site.index and site.index_is_signed_by(_among(held, keys.trusted)):
            # An index that an archive wrote names no keys.
            named = site.index.keys or tuple(keys.trusted)
        if not (theirs.keys.ever or site.index):
            strange = next((storage.place(n) for n in (KEYS, INDEX) if n in site.names()), None)
    is_archive = site is not None and _is_archive(site.names())
    facts = guards.Facts(series, str(key), held, ours, theirs, keys, named, strange, is_archive)
    return facts, site


def _found(store: Store, keys: KeyRing, at_hand: Trusted, series: str) -> guards.Found:
    """Say which series and keys a store holds."""
    index = store.index if isinstance(store, Site) else None
    if not keys.trusted:
        keys = keys.joined(_recovered(store, at_hand))
    series = index.series if index else store.series({**at_hand, **keys.ever}, series)
    return guards.Found(str(store), series, keys, bool(store.dates()))


def _recovered(store: Store, at_hand: Trusted) -> Trusted:
    """Return the keys at hand that a store may trust after it has lost its list of them."""
    if isinstance(store, Site) and store.index:
        return {kid: key for kid, key in at_hand.items() if store.index_is_signed_by({kid: key})}
    for day in store.good_days(reversed(store.dates()), at_hand):
        data = store.file(day_name(day.date))
        # A site cannot tell which keys were revoked, so it takes only those of its newest day.
        own = {kid: key for kid, key in at_hand.items() if digest_in(data, {kid: key})}
        return own if isinstance(store, Site) else at_hand
    return {}


def _with_the_sites(keys: KeyRing, sites: KeyRing, held: Trusted) -> KeyRing:
    """Bring an archive's keys up to date with a rotation or a revocation that the site has had."""
    if keys.ever.keys() & sites.ever.keys():
        keys = keys.joined(_among(held, sites.trusted))
    return keys.without(sites.revoked)


def _among(keys: Trusted, others: Trusted) -> Trusted:
    return {kid: key for kid, key in keys.items() if kid in others}


def _is_archive(names: frozenset[str]) -> bool:
    """Tell an archive from a site. It may have no state, but a site has a page before keys."""
    is_bare = disk.LOCK in names and player.PAGE not in names
    return KEYS in names and INDEX not in names and (STATE in names or is_bare)
