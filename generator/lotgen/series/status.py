"""Says how a series stands, and what players get from its site. It only reads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from lotgen import player
from lotgen.base.dates import between, ranges_text
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import likeness
from lotgen.errors import InputError, InvalidFileError
from lotgen.files.folder import INDEX, KEYS, day_name
from lotgen.generate.salt import UNSALTED
from lotgen.profile.loader import Profile
from lotgen.series import guards
from lotgen.series.archive import Archive, State
from lotgen.series.intent import Intent, intent_of
from lotgen.series.pins import exposed_pins, refused_pins
from lotgen.series.request import Request
from lotgen.series.schedule import Schedule, early_text, moved_start
from lotgen.series.site import EDITORS_MARK, Site
from lotgen.series.states import DayState, open_picks, pick_errors, state_of
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Checked, Store, digest_in


@dataclass(frozen=True)
class Status:
    """Says how a series' days stand. The fields are those of `status --json`."""

    series: str
    today: date
    start: date | None
    # This is the last day that nightly has been asked for.
    through: date | None
    stored: int
    first: date | None
    last: date | None
    # This many days after today are stored, without a break.
    ahead: int
    gaps: list[date]
    damaged: dict[date, str]
    repeats: list[list[date]]
    changed: dict[date, list[str]]
    # These days are picked and not yet released. The second list has those that are printed.
    approved: list[date]
    printed: list[date]
    # Whoever can read the profile and the picks sees the boards of these unreleased days.
    exposed: list[date]
    # These say what is wrong with the picks, and with the profile's start.
    pick_errors: list[str]
    moved_start: str | None
    refused_pins: dict[date, str]
    salted: bool
    # Nightly last took this date for today as it released.
    released_on: date | None


@dataclass(frozen=True)
class SiteStatus:
    """Says what players get from a site."""

    place: str
    # These are the count of the days that are listed and good, and the last of them.
    released: int
    last: date | None
    # Players cannot get these days, from the start through today.
    missing: list[date]
    early: list[date]
    # These days' files are not the archive's. The next nightly run settles them.
    behind: list[date]
    # The faults say all that is wrong for players, and the notes what is odd but may be meant.
    faults: list[str]
    notes: list[str]


def archive_status(request: Request, site: Site | None = None) -> Status:
    request.check_archive()
    archive = request.archive
    copies = archive.copies(archive.dates(), archive.trusted(), request.profile.series)
    return _status_of(intent_of(request, site), archive, copies, archive.state())


class _Survey(NamedTuple):
    """Holds the little that is kept of each day, so that ten years of them need no memory."""

    dates: list[date]
    damaged: dict[date, str]
    changed: dict[date, list[str]]
    picked: dict[date, DayState]
    boards: dict[date, "_Board | None"]
    # This is the salt of the newest day.
    salt: str | None


def _survey(intent: Intent, store: Store, days: Iterable[tuple[date, Checked]]) -> _Survey:
    profile, open_dates = intent.profile, set(open_picks(intent))
    survey, salt = _Survey([], {}, {}, {}, {}, None), None
    for day, copy in days:
        survey.dates.append(day)
        if isinstance(copy, InvalidFileError):
            survey.damaged[day] = store.damage(day, copy)
            continue
        found, salt = state_of(intent, day, copy.day), copy.day.made_with.salt
        # Nightly takes a pick without anyone's help, so that is nothing to look at.
        if found.order and found.order.causes != ("pick",):
            survey.changed[day] = list(found.order.causes)
        if day in open_dates:
            survey.picked[day] = found
        survey.boards[day] = _board_of(profile, found)
    # A pin that is not yet stored may repeat a picked board too.
    coming = {day for day in profile.one_offs() if day >= intent.request.today}
    for day in (open_dates | coming).difference(survey.boards):
        survey.picked[day] = state_of(intent, day, None)
        survey.boards[day] = _board_of(profile, survey.picked[day])
    return survey._replace(salt=salt)


def _status_of(
    intent: Intent, store: Store, days: Iterable[tuple[date, Checked]], state: State
) -> Status:
    """Sum up a store's days, which come oldest first."""
    profile, today = intent.profile, intent.request.today
    # Status compares days with the profile that it is given, and needs no salt.
    intent = replace(intent, profile_error=None, salt_error=InputError())
    dates, damaged, changed, picked, boards, salt = _survey(intent, store, days)
    good = set(dates).difference(damaged)
    first, last = (dates[0], dates[-1]) if dates else (None, None)
    moved = moved_start(profile.start, intent.releases, today)
    stated = min(intent.releases) if moved else profile.start or state.start
    start = stated or first
    # A day made by hand far ahead does not turn the days before it into gaps.
    horizon = max(state.through or last or today, today)
    stages = {day: picked[day].stage for day in sorted(picked)}
    approved = [day for day in stages if stages[day] in ("approved", "printed")]
    in_picks = {day for day in open_picks(intent) if day >= today}.difference(intent.releases)
    return Status(
        series=profile.series,
        today=today,
        start=start,
        through=state.through,
        stored=len(good),
        first=first,
        last=last,
        ahead=_ahead(good, today, stated),
        gaps=[day for day in between(start, horizon) if day not in good] if start else [],
        damaged=damaged,
        repeats=_repeats(boards),
        changed=changed,
        approved=approved,
        exposed=sorted({*in_picks, *exposed_pins(profile, today, intent.releases)}),
        printed=[day for day in stages if stages[day] == "printed"],
        pick_errors=list(pick_errors(intent, (picked[day] for day in stages))),
        moved_start=moved,
        refused_pins=refused_pins(profile, today, good.difference(changed)),
        salted=(state.salt or salt or UNSALTED) != UNSALTED,
        released_on=state.released_on,
    )


class _Board(NamedTuple):
    likeness: str
    # The profile pins a board on purpose, and may do so on many dates.
    source: Literal["profile", "pick", "search"]


def _board_of(profile: Profile, state: DayState) -> _Board | None:
    """Describe the board that a date will go out with, if that is known without a search."""
    order, stored = state.pending, state.stored
    puzzle = order.recipe.plan.puzzle if order else stored and stored.puzzle()
    if not isinstance(puzzle, Puzzle):
        return None
    if puzzle == profile.plan(state.date).puzzle:
        return _Board(likeness(puzzle), "profile")
    is_chosen = state.pick or (stored and stored.made_with.pinned)
    return _Board(likeness(puzzle), "pick" if is_chosen else "search")


def _repeats(boards: Mapping[date, _Board | None]) -> list[list[date]]:
    """Group the dates that share a board. A pin counts only against a board that was chosen too."""
    alike: dict[str, dict[date, str]] = {}
    for day, board in sorted(boards.items()):
        if board:
            alike.setdefault(board.likeness, {})[day] = board.source
    groups = []
    for sources in alike.values():
        counts_pins = "pick" in sources.values()
        groups.append([day for day in sources if counts_pins or sources[day] != "profile"])
    return [days for days in groups if len(days) > 1]


def _ahead(good: set[date], today: date, start: date | None) -> int:
    """Count the unbroken days after today. Those before the series starts need no puzzle."""
    ordinals = {day.toordinal() for day in good}
    missing = max(today.toordinal() + 1, (start or today).toordinal())
    while missing in ordinals:
        missing += 1
    return missing - today.toordinal() - 1


def site_status(
    request: Request, storage: Storage, archive: Archive | None, schedule: Schedule
) -> tuple[Status, SiteStatus]:
    """Check a site as a player's browser would. With no archive, its days stand for the series'."""
    site, profile, today = Site(storage), request.profile, schedule.today
    if site.index:
        guards.check_site_series(str(site), site.index.series, profile.series)
    trusted = site.served_keys.trusted
    # Without keys, every day would be named for the one fault.
    if trusted:
        site.scan(trusted, profile.series)
    if archive:
        status, ours = archive_status(request, site), archive.trusted()
        behind = [
            day
            for day in sorted(site.good)
            if digest_in(archive.file(day_name(day)), ours) != site.released[day].sha256
        ]
    else:
        copies = site.copies(site.all_dates() if trusted else [], trusted)
        days = ((day, site.faults.get(day, copy)) for day, copy in copies)
        salt = site.index.salt if site.index else None
        state = State(through=today, salt=salt)
        status, behind = _status_of(intent_of(request, site), site, days, state), []
    listed = sorted(site.good.intersection(site.listed)) if site.serves_index else []
    start = status.start or min(site.all_dates(), default=today)
    missing = sorted(set(between(start, today)).difference(listed))
    faults = [*_faults(site, archive), *(site.damage(*each) for each in site.faults.items())]
    if missing:
        faults.append(f"players cannot get {ranges_text(missing)} from {site}")
    if text := early_text(str(site), site.all_dates(), schedule.last_due):
        faults.append(text)
    has_game = player.PAGE not in site.names() or site.has_player(site.file(player.PAGE))
    return status, SiteStatus(
        place=storage.place(),
        released=len(listed),
        last=listed[-1] if listed else None,
        missing=missing,
        early=[day for day in site.all_dates() if day > schedule.last_due],
        behind=behind,
        faults=faults,
        notes=[] if has_game else [site.no_player_text()],
    )


def _faults(site: Site, archive: Archive | None) -> Iterator[str]:
    """Yield what is wrong with the site's files, apart from its days."""
    place = site.storage.place
    if not site.names():
        yield f"there is no site at {place()}: check --site, or run nightly with it"
        return
    if not site.served_keys.trusted:
        yield f"{place(KEYS)} is missing or damaged"
    if not site.serves_index:
        yield f"{place(INDEX)} is missing or damaged, or has no signature by a key in {KEYS}"
    if player.PAGE not in site.names():
        yield f"{place(player.PAGE)} is missing"
    known = archive.trusted() if archive else site.index and site.index.keys
    for kid in site.served_keys.trusted:
        if known and kid not in known:
            yield f"{place(KEYS)} holds the key {kid}, which is revoked or is not this series'"
    for name, entry in site.packs.items():
        if digest_in(site.file(name), site.served_keys.trusted) != entry.sha256:
            yield f"{place(name)} is missing or damaged"
    for name in sorted(site.names()):
        if name.endswith((".html", ".htm")) and EDITORS_MARK in site.file(name):
            yield f"{place(name)} is an editor's page, which shows answers: delete it"
        if name.endswith(".salt"):
            yield f"{place(name)} is a secret, and is public there. Move it, and change the salt"
