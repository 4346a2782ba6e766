"""Signs a revoked key's files again. A stolen key could have signed anything, so each is vetted.

A file is signed again only if it passes `verify`, and its search gives the same board wherever
that can be repeated. It must also be on the list of what the series has signed, which is the
archive's ledger or else the site's index. A day that is not on it, such as one that was taken back
from a site, must take its board, its author and any note from the profile and the picks.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from lotgen.base.text import counted
from lotgen.base.workers import in_order
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import verify_day
from lotgen.files.day import Day
from lotgen.files.folder import KEYS, PACKS, Read, day_files, day_name
from lotgen.files.keys import KeyRing, key_set
from lotgen.files.pack import verify_pack
from lotgen.files.rebuild import rebuild
from lotgen.generate.salt import NO_SALT, UNSALTED, VARIABLE, Salt
from lotgen.profile.plan import Plan
from lotgen.series import ledger, migration
from lotgen.series.intent import Intent, intent_in
from lotgen.series.orders import given_order
from lotgen.series.run import Run
from lotgen.series.site import Site
from lotgen.series.states import recipe_for, state_of
from lotgen.series.store import Store, digest_in

# This many files are held in memory at once.
_BATCH = 200


class _Suspect(NamedTuple):
    name: str
    data: Read
    # This says that the ledger or the index lists its content.
    is_listed: bool
    # A day has its date's entry in the profile here, and a pack has None.
    plan: Plan | None


class _Cleared(NamedTuple):
    content: bytes
    # This marks a day that could not be rebuilt, so that only its being listed speaks for it.
    only_listed: bool = False
    # This marks a day that the profile vouches for. It joins the ledger, as the profile may change.
    is_given: bool = False


def prepare_archive(run: Run) -> None:
    """Bring the archive's keys and ledger up to date. Call it before any other write to it."""
    if run.fault:
        raise run.fault
    archive = run.archive
    done = archive.state().revoked_keys()
    unrevoked = {kid: key for kid, key in run.keys.ever.items() if kid not in done}
    migration.begin_ledger(archive, unrevoked)
    # An archive that was restored from before a revocation has files of the revoked key.
    news = sorted(run.keys.revoked.keys() - done.keys())
    count = revoke_in_archive(run) if news else 0
    if count:
        run.request.reporter.warn(
            f"{archive} is from before {', '.join(news)} was revoked: "
            f"re-signed {counted(count, 'file')}."
        )
    archive.update(KEYS, key_set(*run.keys))


def prepare_site(run: Run, site: Site) -> None:
    """Sign the site's files again if it still trusts a key that has been revoked."""
    if run.keys.revoked.keys() & site.keys.trusted.keys():
        revoke_on_site(run)


def sign_restored(run: Run, site: Site) -> None:
    """Sign again the site's days that were put back from a backup older than a revocation."""
    if any(_is_restored(run, site, day) for day in site.faults):
        revoke_on_site(run)
        site.scan(run.keys.trusted, run.request.profile.series)


def _is_restored(run: Run, site: Site, day: date) -> bool:
    """Tell whether a day bears a revoked key, and the archive cannot supply it."""
    digest = digest_in(site.file(day_name(day)), run.keys.revoked)
    if digest is None:
        return False
    own = digest_in(run.archive.file(day_name(day)), run.keys.trusted)
    if own is None:
        return True
    is_listed = day in site.listed and site.listed[day].sha256 == digest
    return digest != own and is_listed and site.index_is_signed_by(run.keys.trusted)


def revoke_in_archive(run: Run) -> int:
    """Sign again the archive's files that bear a revoked key, and return their count."""
    names = day_files(run.archive.names())
    count = _sign_again(run, run.archive, names, ledger.digests(run.archive))
    run.archive.remember(revoked=tuple(key.jwk() for key in run.keys.revoked.values()))
    return count


def revoke_on_site(run: Run) -> int:
    """Sign again the site's files that bear a revoked key, and return their count."""
    site, archive, keys = run.site, run.archive, run.keys
    assert site
    names = [*day_files(site.names()), *site.packs]
    listed = _on_the_index(run, site)
    if not run.is_stateless:
        listed |= ledger.digests(archive)
        # The archive's own files have been vetted already.
        for name, data in zip(list(names), site.storage.read(list(names)), strict=True):
            own = archive.file(name)
            digest = digest_in(own, keys.trusted)
            if digest and isinstance(data, bytes) and digest == digest_in(data, keys.ever):
                site.update(name, own)
                names.remove(name)
    return _sign_again(run, site, names, listed)


def _on_the_index(run: Run, site: Site) -> set[str]:
    """Return the digests that a site's index can vouch for.

    The index must bear a key that stays trusted. Even so it may have been forged before the
    rotation, so it is not believed about a pin. Nor is it believed about a day that claims an
    earlier search or salt, yet is dated after a day of the present ones.
    """
    if not (site.index and site.index_is_signed_by(run.keys.trusted)):
        return set()
    digests, is_old = {pack.sha256 for pack in site.packs.values()}, True
    for _, copy in site.copies(sorted(site.listed), run.keys.ever):
        if isinstance(copy, InvalidFileError) or copy.day.made_with.pinned:
            continue
        made_with = copy.day.made_with
        is_present = not made_with.is_earlier and (made_with.salt or UNSALTED) == site.index.salt
        is_old = is_old and not (is_present and copy.day.revision == 1)
        if is_present or is_old:
            digests.add(site.listed[copy.day.date].sha256)
    return digests


def _sign_again(run: Run, store: Store, names: Sequence[str], listed: Collection[str]) -> int:
    """Vet and sign those of the files that bear a revoked key. `listed` has trusted digests."""
    request, salt = run.request, NO_SALT
    with suppress(InputError):
        salt = request.salt()
    vet = partial(
        _vetted,
        keys=run.keys,
        series=request.profile.series,
        salt=salt,
        in_use=run.salt_in_use(),
        # Only an archive's ledger is safe enough to stand in for a salt that was not given.
        needs_salt=run.is_stateless,
    )
    intent, count, unproved, given = intent_in(run), 0, [], []
    for start in range(0, len(names), _BATCH):
        suspects = list(_suspects(run, intent, store, names[start : start + _BATCH], listed))
        results = request.reporter.track(in_order(vet, suspects, request.jobs), len(suspects))
        for result, suspect in zip(results, suspects, strict=True):
            if isinstance(result, _Cleared):
                store.storage.write(suspect.name, envelope.seal(result.content, run.signers))
                count += 1
                if result.only_listed:
                    unproved.append(suspect.name)
                if result.is_given:
                    given.append(envelope.digest(result.content))
            else:
                request.reporter.fail(
                    f"{store.storage.place(suspect.name)} is not re-signed: {result}. Mend that, "
                    "or restore the file from a backup, and revoke again"
                )
    if given and store is run.archive:
        ledger.add(run.archive, given)
    if unproved:
        which = ", ".join(unproved) if len(unproved) <= 6 else f"{unproved[0]} … {unproved[-1]}"
        request.reporter.warn(
            f"Warning: {counted(len(unproved), 'file')} verified but not rebuilt, as the search or "
            f"the salt is gone, and signed on the word of {store}: {which}"
        )
    return count


def _suspects(
    run: Run, intent: Intent, store: Store, names: Sequence[str], listed: Collection[str]
) -> Iterable[_Suspect]:
    for name, data in zip(names, store.storage.read(names), strict=True):
        with suppress(InvalidFileError):
            if isinstance(data, bytes):
                kids = (envelope.cut(data) or envelope.parse(data)).kids
                if run.keys.revoked.keys().isdisjoint(kids):
                    continue
        plan = None
        if not name.startswith(PACKS):
            plan = _given(intent, date.fromisoformat(name.rpartition("/")[2][:10]))
        is_listed = isinstance(data, bytes) and digest_in(data, run.keys.ever) in listed
        yield _Suspect(name, data, is_listed, plan)


def _given(intent: Intent, day: date) -> Plan:
    """Return a date's plan, with its pick in the place of a pin."""
    state = state_of(intent, day, None)
    recipe = recipe_for(intent, state)
    if state.pick:
        recipe = given_order(recipe, state.pick.choice, state.pick.author).recipe
    return recipe.plan


def _vetted(
    suspect: _Suspect, keys: KeyRing, series: str, salt: Salt, in_use: str | None, needs_salt: bool
) -> _Cleared | str:
    """Return the content to sign, or the reason not to."""
    name, data, is_listed, plan = suspect
    if isinstance(data, InvalidFileError):
        return str(data)
    with suppress(InvalidFileError):
        return _Cleared(envelope.unseal(data, keys.trusted))
    try:
        if plan is None:
            verify_pack(data, keys.ever)
            content = envelope.unseal(data, keys.ever)
            return _Cleared(content) if is_listed else "nothing but the revoked key vouches for it"
        day, content = verify_day(data, name, keys.ever)
        has_salt = day.made_with.pinned or day.made_with.salt in (None, salt.id)
        can_rebuild = has_salt and not day.is_of_earlier_search
        if can_rebuild:
            rebuild(day, salt)
    except InvalidFileError as error:
        return str(error)
    has_series_salt = (day.made_with.salt or UNSALTED) == (in_use or UNSALTED)
    lacks_salt = has_series_salt and not (can_rebuild or day.is_of_earlier_search)
    if day.series != series:
        return f"it belongs to the series {day.series}"
    if is_listed and not (lacks_salt and needs_salt):
        return _Cleared(content, only_listed=not can_rebuild)
    return _doubt(day, plan, can_rebuild and has_series_salt) or _Cleared(content, is_given=True)


def _doubt(day: Day, plan: Plan, is_rebuilt: bool) -> str | None:
    """Say why the profile does not vouch for a day, or return None if it does."""
    if day.puzzle() != plan.puzzle:
        if day.made_with.pinned:
            return "it claims to be pinned, but neither the profile nor the picks give that board"
        if day.is_of_earlier_search:
            return "it claims an earlier search, and nothing but the revoked key vouches for that"
        if not is_rebuilt:
            return f"it cannot be checked, as it was not made with the salt at hand ({VARIABLE})"
    # An entry may have been written after its day went out. The day then rightly lacks its note,
    # and the author of its pin.
    author = plan.author if plan.puzzle in (None, day.puzzle()) else None
    if day.note not in (None, plan.note) or day.author != author:
        return "its note or author is not the profile's"
    return None
