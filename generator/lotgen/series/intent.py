"""Gathers all that has been decided about a series' days, and recorded of them. It only reads."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from lotgen.base import disk
from lotgen.errors import InputError
from lotgen.files.folder import history_among
from lotgen.files.picks import Picks, picks_name, picks_path, read_picks
from lotgen.generate.salt import NO_SALT, Salt
from lotgen.profile.loader import Profile
from lotgen.series import guards, migration
from lotgen.series.archive import LOST, Archive, Release, State
from lotgen.series.orders import Built
from lotgen.series.request import DEFAULT_PROFILE, LOCAL_PROFILE, Request
from lotgen.series.run import Run
from lotgen.series.site import Site


@dataclass(frozen=True)
class Intent:
    request: Request
    archive: Archive
    picks: Picks
    # Picks answer to this profile. Under a trial it is the one that the trial extends.
    adopted: Profile
    # Players were given these days.
    releases: Mapping[date, Release]
    # History holds these dates' revisions, up to the one given. None of them is used again.
    revisions: Mapping[date, int]
    salt: Salt
    # If the salt at hand is not the series', this says so, and no board may be searched.
    salt_error: InputError | None
    # If the profile seems not to be the series', this says so, and no stored day follows it.
    profile_error: InputError | None
    # This asks for new boards in the place of drafts that an earlier search made.
    refresh: bool = False
    # An editor has been shown these days, which exist only in memory. Each holds while its date
    # has the same order.
    shown: Mapping[date, Built] = field(default_factory=dict)

    @property
    def profile(self) -> Profile:
        return self.request.profile

    def used_boards(self) -> dict[date, str]:
        """Return the id of each date's board, so that a search can pass over them."""
        released = {day: each.id for day, each in self.releases.items()}
        shown = {day: built.ids[0] for day, built in self.shown.items() if built.ids}
        return self.archive.ids() | self.picks.ids() | released | shown


def intent_of(request: Request, site: Site | None = None, run: Run | None = None) -> Intent:
    """Gather the intent for a look at the request's archive and a site, or for a run."""
    archive = run.archive if run else request.archive
    is_stateless = run is not None and run.is_stateless
    state = archive.readable_state()
    adopted = _adopted(request.profile, state)
    profile_error = request.profile_error or _forgotten(request, state)
    picks = _picks(request, state, is_forgotten=profile_error is not None)
    history = history_among((run.source if run else archive).names())
    salt, salt_error = _salt(request, run)
    return Intent(
        request=request,
        archive=archive,
        picks=migration.with_approvals(picks, request.archive, adopted),
        adopted=adopted,
        releases=_releases(request, archive, site, is_stateless),
        revisions={day: revision for _, day, revision in sorted(history, key=lambda old: old[2])},
        salt=salt,
        salt_error=salt_error,
        profile_error=profile_error,
    )


def intent_in(run: Run) -> Intent:
    return intent_of(run.request, run.site, run)


def _salt(request: Request, run: Run | None) -> tuple[Salt, InputError | None]:
    salt = NO_SALT
    try:
        if run:
            return run.salt(), None
        salt = request.required_salt()
        guards.check_salt(str(request.archive), request.archives_salt(), salt, request.salt_file)
    except InputError as error:
        return salt, error
    return salt, None


def _releases(
    request: Request, archive: Archive, site: Site | None, is_stateless: bool
) -> dict[date, Release]:
    releases = archive.releases()
    if releases is None:
        is_site_known = site is not None and bool(site.index or site.dates())
        releases = migration.releases(archive, request.today, is_site_known)
    if site is None:
        return releases
    if is_stateless:
        releases |= dict.fromkeys(site.lost(request.profile.start), LOST)
    for day, listing in site.released.items():
        # The archive is ahead of the site only with a replacement that has yet to go out.
        if releases.get(day, LOST).revision <= listing.revision:
            releases[day] = Release(listing.id, listing.revision, listing.sha256)
    return releases


def _adopted(profile: Profile, state: State) -> Profile:
    """Return the profile that a trial extends, or else the profile itself.

    A trial extends the series' own profile file, and does not name the series itself.
    """
    followed = state.profile or LOCAL_PROFILE
    if followed == profile.name or profile.home() is profile.files[-1]:
        return profile
    for count, file in enumerate(profile.files, start=1):
        if file.name == followed and not file.is_shipped:
            return replace(profile, files=profile.files[:count])
    return profile


def _forgotten(request: Request, state: State) -> InputError | None:
    name = request.profile.name
    if request.names_profile or state.profile in (None, name, DEFAULT_PROFILE):
        return None
    return InputError(
        f"the drafts in {request.archive} follow {state.profile}, but no profile is named. Give "
        f"--profile; if {name} is meant, name it once to nightly"
    )


def _picks(request: Request, state: State, is_forgotten: bool) -> Picks:
    """Read the series' picks, and notice a file that a move of the profile has left behind."""
    path, archive = picks_path(request.profile, request.archive.path), request.archive.path
    recorded = Path(os.path.normpath(archive / (state.picks or picks_name(request.profile.series))))
    if is_forgotten and state.picks:
        return read_picks(recorded)
    if recorded.exists() and not path.exists():
        fault = f"{recorded} holds this series' picks, but they are now read from {path}. Move it"
        return Picks(path, faults=(fault,), is_in_doubt=True)
    return read_picks(path)


def record_salt(intent: Intent) -> None:
    if not intent.salt_error and (intent.salt.id or intent.request.new_salt):
        intent.archive.remember(salt=intent.salt.record)


def record_profile(intent: Intent) -> None:
    """Record that the archive follows this profile and its picks. A trial is never recorded."""
    if intent.profile_error or intent.picks.is_in_doubt:
        return
    picks = os.path.relpath(disk.resolved(intent.picks.path), disk.resolved(intent.archive.path))
    intent.archive.remember(profile=intent.adopted.name, picks=picks)
