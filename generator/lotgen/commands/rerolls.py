"""`lotgen rerolls` shows the boards that a date could have instead, side by side."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import click

from lotgen.commands import options, saving
from lotgen.editing.markup import filled
from lotgen.editing.rerolls import NO_SALT_NOTE, rerolls
from lotgen.editing.solving import Origin, error_json, finding_json
from lotgen.errors import DayError
from lotgen.profile.entries import entry_place, reroll_entry
from lotgen.render.exhibit import exhibit_lines
from lotgen.series.intent import intent_of

MAX_COUNT = 100
_GUTTER = 3


@click.command("rerolls")
@options.first_date
@click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=6,
    show_default=True,
    metavar="N",
    help="How many boards.",
)
@options.path_option("--html", metavar="FILE", help="Also write a page with answers and solves.")
@options.as_json
@options.jobs
@options.shared
def command(
    setting: options.Setting, first: str, count: int, html: Path | None, as_json: bool, jobs: int
) -> None:
    """Show the boards that a date's rerolls give, and the line that picks each.

    It changes no archive and needs no key. Exit 1 if some reroll cannot be made.
    """
    if html:
        saving.check_page(html)
    day, console, made = setting.day(first), setting.console, []
    setting.preview_salt()
    request, origin = setting.request(jobs), Origin(str(day))
    for other in rerolls(intent_of(request), day, range(count)):
        if other.finding and other.exhibit:
            fields = finding_json(origin, other.finding)
            entry = reroll_entry(setting.profile, day, other.number)
            made.append(other._replace(exhibit=replace(other.exhibit, entry=entry, is_solved=True)))
        else:
            fields = error_json(origin, DayError(other.error))
            console.fail(str(other.error))
        if as_json:
            click.echo(json.dumps({**fields, "reroll": other.number}))
    if not made:
        return
    title = f"{setting.profile.title}: {day:%A} {day}"
    notes = [
        f"To pick one, run: {setting.call(f'swap {day} --reroll N')}",
        f"Or put its line {entry_place(setting.profile, day)}.",
    ]
    if request.lacks_salt():
        notes.append(NO_SALT_NOTE)
    if not as_json:
        columns = [list(exhibit_lines(other.exhibit)) for other in made if other.exhibit]
        click.echo("\n".join([title, "", *_side_by_side(columns), *notes]))
    if html:
        problems = console.problems
        page = filled("rerolls.html", title=title, rerolls=made, notes=notes, problems=problems)
        saving.write_page(html, page, console)


def _side_by_side(columns: Sequence[list[str]]) -> Iterator[str]:
    pitch = max(len(line) for column in columns for line in column) + _GUTTER
    across = max((shutil.get_terminal_size((100, 24)).columns + _GUTTER) // pitch, 1)
    for start in range(0, len(columns), across):
        for lines in zip_longest(*columns[start : start + across], fillvalue=""):
            yield "".join(line.ljust(pitch) for line in lines).rstrip()
        yield ""
