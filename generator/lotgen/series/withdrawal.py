"""Takes days that were released too early off a site."""

from datetime import date

from lotgen.files.folder import day_name, history_among
from lotgen.series.archive import Archive
from lotgen.series.intent import intent_in
from lotgen.series.request import Request
from lotgen.series.resigning import prepare_archive, prepare_site
from lotgen.series.run import Run, check_exists, running
from lotgen.series.storage.interface import Storage


def withdraw(
    request: Request, archive: Archive | None, storage: Storage, after: date
) -> list[date]:
    """Take the days after a date off the site, and return them. An archive keeps them as drafts."""

    def work(run: Run) -> list[date]:
        site = run.site
        assert site
        prepare_archive(run)
        intent = intent_in(run)
        if early := [day for day in site.all_dates() if day > after]:
            prepare_site(run, site)
            site.scan(run.keys.trusted, request.profile.series)
            lost = tuple(day for day in site.lost(request.profile.start) if day <= after)
            for day in early:
                site.released.pop(day, None)
            kept: dict[str, object] = {"keys": site.index.keys} if site.index else {}
            if intent.profile_error:
                kept |= site.heading()
            # Here the index comes first, so that it never lists a day without a file.
            run.commit(date.min if site.index else after, lost=lost or None, **kept)
        history = [name for name, day, _ in history_among(site.names()) if day > after]
        names = [*history, *map(day_name, early)]
        for name in request.reporter.track(names, len(names)):
            storage.remove(name)
        run.archive.write_releases({d: each for d, each in intent.releases.items() if d <= after})
        _turn_back(run.archive, after, request.today)
        return early

    check_exists(storage)
    return running(request, work, archive, storage)


def _turn_back(archive: Archive, after: date, today: date) -> None:
    """Forget the dates that a wrong clock left in the state."""
    state = archive.state()
    archive.remember(
        start=state.start if state.start and state.start <= after else None,
        through=state.through and min(state.through, after),
        released_on=state.released_on and min(state.released_on, today),
    )
