"""`lotgen tune` shows what a profile yields, or how people played."""

import json
import os
import textwrap
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

import click

from lotgen.base.dates import WEEKDAYS, weekday_named, weekday_of
from lotgen.base.extras import require_extra
from lotgen.commands import dial, options, saving
from lotgen.commands.output import table
from lotgen.editing.report import Report
from lotgen.editing.results import report as results_report
from lotgen.editing.results.cells import read_seconds
from lotgen.editing.tuning import report as tuning_report
from lotgen.editing.tuning.differences import usual_changes
from lotgen.editing.tuning.sampling import DaySamples, Tuning, sampled
from lotgen.errors import InputError
from lotgen.profile.loader import Profile, load_profile
from lotgen.profile.plan import keys_of


def _times(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[float]:
    read = read_seconds(texts)
    unread = [text for text in texts if read[text] is None]
    if unread:
        raise click.BadParameter(f"{unread[0]!r} is not a time: write seconds, or 4:30")
    return list(filter(None, read.values()))


def _paths(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> list[Path]:
    """Return each file once, so that naming one twice does not count its games twice."""
    paths = filter(None, (options.checked_path(context, option, text) for text in texts))
    return list({os.path.realpath(path): path for path in paths}.values())


def _weekday(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    weekday = weekday_named(text)
    if weekday is None:
        raise click.BadParameter(f"{text!r} is not a weekday")
    return weekday


@click.command("tune")
@click.option(
    "--samples",
    type=click.IntRange(1, 10_000),
    default=20,
    show_default=True,
    metavar="N",
    help="Boards for each weekday.",
)
@click.option("--day", metavar="WEEKDAY", callback=_weekday, help="Only this weekday.")
@click.option("--date", "on", metavar="D", help="Use the limits in force then. Default: today's.")
@dial.size
@dial.level
@click.option("--against", metavar="FILE|NAME", help="Compare with another profile.")
@click.option(
    "--results",
    metavar="FILE",
    multiple=True,
    callback=_paths,
    help="Show how people played, from a web server's log, JSON Lines or CSV. May be repeated.",
)
@click.option(
    "--time",
    "wanted",
    metavar="M:SS",
    multiple=True,
    callback=_times,
    help="With --results: find the level for this time.",
)
@options.path_option(
    "--html", metavar="FILE", help="Also write a page with charts and sample boards."
)
@options.as_json
@click.option(
    "--jobs",
    type=click.IntRange(1, options.MAX_JOBS),
    metavar="N",
    help="Worker processes. Default: one for each core.",
)
@options.shared
def command(
    setting: options.Setting,
    samples: int,
    day: str | None,
    on: str | None,
    size: tuple[int, int] | None,
    level: int | None,
    against: str | None,
    results: list[Path],
    wanted: list[float],
    html: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Show what a profile yields, or how people played. It changes no archive and needs no key.

    Exit 1 if some sample could not be made.
    """
    if html:
        require_extra("editor", "lotgen tune --html", "matplotlib")
        saving.check_page(html, results)
    if results:
        if any(map(options.is_given, ("samples", "day", "on", "size", "level", "against"))):
            raise click.UsageError(
                "--results takes no --samples, --day, --date, --size, --level or --against"
            )
        return _show_results(setting, results, wanted, html, as_json)
    if wanted:
        raise click.UsageError("--time only goes with --results")
    profiles = [(setting.profile_name, setting.profile.with_keys(keys_of(size, level)))]
    profiles += [(against, load_profile(against))] if against else []
    weekdays, when = [day] if day else WEEKDAYS, setting.day(on or "today")
    chosen = bool(on) and not _hides_its_weekday(when, [each for _, each in profiles])
    jobs = jobs or min(os.cpu_count() or 1, options.MAX_JOBS)

    def show(weekday: str, samples: DaySamples) -> None:
        if not as_json and len(weekdays) > 1:
            setting.console.note(tuning_report.day_line(weekday, samples))

    tunings = [
        sampled(name, profile, weekdays, when, chosen, samples, jobs, setting.console, show)
        for name, profile in profiles
    ]
    return _show_tunings(setting, tunings, html, as_json)


def _hides_its_weekday(day: date, profiles: Sequence[Profile]) -> bool:
    """Return whether two profiles both pin a date whose weekday differs, which is then sampled."""
    if len(profiles) < 2 or not all(each.plan(day).puzzle for each in profiles):
        return False
    return bool(usual_changes(profiles[0], profiles[1], weekday_of(day), day))


def _show_tunings(
    setting: options.Setting, tunings: Sequence[Tuning], html: Path | None, as_json: bool
) -> None:
    if as_json:
        click.echo(json.dumps(tuning_report.json_of(tunings), indent=2))
    else:
        click.echo("\n".join(_lines(tuning_report.report_of(tunings))))
    if html:
        from lotgen.editing.tuning.page import tuning_page

        saving.write_page(html, tuning_page(tunings), setting.console)
    for tuning in tunings:
        if failed := [weekday.title() for weekday, each in tuning.week.items() if each.failure]:
            setting.console.fail(f"{tuning.name} cannot be relied on for {', '.join(failed)}")


def _show_results(
    setting: options.Setting,
    paths: list[Path],
    wanted: list[float],
    html: Path | None,
    as_json: bool,
) -> None:
    if not setting.archive.dates():
        raise InputError(f"{setting.archive.path} holds no days: check --profile and --out")
    tomorrow = setting.day("tomorrow")
    results = results_report.results_of(paths, setting.archive, setting.profile, tomorrow, wanted)
    if as_json:
        click.echo(json.dumps(results_report.json_of(results), indent=2))
    else:
        click.echo("\n".join(_lines(results_report.report_of(results))))
    if html:
        from lotgen.editing.results.page import results_page

        saving.write_page(html, results_page(setting.profile.title, results), setting.console)


def _lines(report: Report) -> Iterator[str]:
    yield report.lead
    for each in report.tables:
        yield f"\n{table(each.rows)}"
    yield f"\n{textwrap.fill(report.legend, 100)}"
    for section in report.sections:
        yield f"\n{section.heading}:"
        for item in section.items:
            # What follows a first line is laid out already.
            first, *rest = item.text.split("\n")
            yield textwrap.fill(
                first, 100, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
            )
            yield from rest
        if section.yaml:
            yield f"\n{section.yaml}"
