"""`lotgen status` shows how a series stands, and fails where a monitor should."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial

import click

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.series.schedule import Schedule
from lotgen.series.status import SiteStatus, Status, archive_status, site_status
from lotgen.series.storage.interface import Storage, retrying


@click.command("status")
@click.option(
    "--min-ahead",
    type=click.IntRange(0),
    metavar="N",
    help="Exit 1 if fewer days are stored ahead, or there is a gap.",
)
@options.site("Also check what players get from this folder or s3://BUCKET/PREFIX.")
@click.option(
    "--lead",
    type=click.IntRange(0, options.MAX_DAYS),
    default=options.DEFAULT_LEAD,
    metavar="N",
    help="With --site: nightly's --lead. Later days are not yet due.",
)
@options.stateless
@click.option("--strict", is_flag=True, help="Exit 1 on anything that a person should look at.")
@options.today
@options.as_json
@options.shared
def command(
    setting: options.Setting,
    min_ahead: int | None,
    site: Storage | None,
    lead: int,
    stateless: bool,
    strict: bool,
    today: str,
    as_json: bool,
) -> None:
    """Show the days stored ahead, gaps, repeats, and days that no longer match the profile."""
    setting = replace(setting, unattended=True)
    options.check_stateless(stateless, site)
    console, profile = setting.console, setting.profile
    request, served, place = setting.request(today=today), None, str(setting.archive.path)
    if site:
        archive = None if stateless else setting.archive_if_any(site)
        look = partial(site_status, request, site, archive, Schedule(request.today, lead, lead))
        status, served = retrying(look)
        place = place if archive else f"{served.place}, with no archive"
    else:
        status = archive_status(request)
    notes = [f"Note: {each}." for each in (served.notes if served else ())]
    if status.stored and not status.salted and profile.salt != "none":
        notes.append("Note: these days have no salt. nightly uses one for all that is unreleased.")
    if as_json:
        click.echo(json.dumps(_json(status) | {"site": served and vars(served)}, default=str))
    else:
        console.say("\n".join([f"{status.series} in {place}", *_lines(status, served), *notes]))
    failures = [*status.damaged.values(), *status.pick_errors, *(served.faults if served else ())]
    if min_ahead is not None and status.ahead < min_ahead:
        held = f"{counted(status.ahead, 'day')} stored ahead"
        is_lost = not stateless and not setting.archive.path.exists()
        cause = f": there is no archive at {setting.archive.path}" if is_lost else ""
        failures.append(f"{held}, fewer than --min-ahead {min_ahead}{cause}")
    if (min_ahead is not None or strict) and status.gaps:
        failures.append(f"there is a gap: {ranges_text(status.gaps)}")
    if strict:
        failures += _concerns(status, served)
        if profile.language.missing:
            failures.append("the profile's catalogue lacks entries, so players get some in English")
    for message in failures:
        console.fail(message)


def _concerns(status: Status, served: SiteStatus | None) -> Iterator[str]:
    """Yield what --strict fails on. Past days are left out, as nothing can put them right."""
    if status.start is None:
        yield "no day is stored"
    for days in status.repeats:
        if days[-1] >= status.today:
            yield f"a board repeats: {_alike(days)}"
    # nightly brings a day far ahead up to date when it comes near.
    near = [day for day in status.changed if status.today <= day <= (status.through or date.max)]
    yield from _stale({day: status.changed[day] for day in near})
    yield from _refusals(status)
    yield from _wrong_date(status)
    if served and served.behind:
        yield f"the site does not have the archive's {ranges_text(served.behind)}"


def _json(status: Status) -> dict[str, object]:
    return {
        key: {str(day): each for day, each in value.items()} if isinstance(value, dict) else value
        for key, value in vars(status).items()
    }


def _lines(status: Status, served: SiteStatus | None) -> Iterator[str]:
    extent = f", from {status.first} to {status.last}" if status.first else ""
    yield f"Stored:   {counted(status.stored, 'day')}{extent}"
    waiting = (
        f" (the series starts on {status.start})"
        if status.start and status.start > status.today
        else ""
    )
    yield f"Ahead:    {counted(status.ahead, 'day')} after today, {status.today}{waiting}"
    yield f"Gaps:     {ranges_text(status.gaps) or 'none'}"
    yield f"Repeats:  {'; '.join(map(_alike, status.repeats)) or 'none'}"
    if status.approved:
        yield f"Approved: {ranges_text(status.approved)}"
    if status.printed:
        yield f"Printed:  {ranges_text(status.printed)}"
    if served:
        through = f", through {served.last}" if served.last else ""
        behind = f"; not as in the archive: {ranges_text(served.behind)}" if served.behind else ""
        yield f"Released: {counted(served.released, 'day')} on {served.place}{through}{behind}"
    yield from _stale(status.changed)
    for warning in (*_refusals(status), *_wrong_date(status)):
        yield f"Warning: {warning}"


def _alike(days: list[date]) -> str:
    return " = ".join(map(str, days))


def _stale(changed: dict[date, list[str]]) -> Iterator[str]:
    by_cause: dict[str, list[date]] = {}
    for day, keys in changed.items():
        by_cause.setdefault(", ".join(keys), []).append(day)
    for cause, days in by_cause.items():
        yield f"No longer as in the profile ({cause}): {ranges_text(days)}"


def _refusals(status: Status) -> Iterator[str]:
    return (f"{day} will fail, as {reason}" for day, reason in status.refused_pins.items())


def _wrong_date(status: Status) -> Iterator[str]:
    if status.moved_start:
        yield status.moved_start
    if status.released_on and status.released_on > status.today:
        yield (
            f"nightly has released days as if it were {status.released_on}, so some are not yet "
            "due. `lotgen withdraw` takes them back"
        )
