"""`lotgen rerolls` shows the boards that a date could have instead, side by side."""

import json
import shutil
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import zip_longest
from pathlib import Path

import click

from lotgen.commands import options, saving
from lotgen.editing.rerolls import NO_SALT_NOTE, figures, rerolls
from lotgen.editing.solving import Finding, Origin, error_json, finding_json
from lotgen.errors import DayError
from lotgen.files.body import puzzle_id
from lotgen.profile.entries import entry_place, reroll_entry
from lotgen.render.solves_page import Exhibit, exhibit_html, exhibit_lines, solves_page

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
    is_salted = bool(setting.preview_salt().id)
    for number, finding in rerolls(setting.request(jobs), day, range(count)):
        if isinstance(finding, DayError):
            fields = error_json(Origin(str(day)), finding)
            console.fail(str(finding))
        else:
            fields = finding_json(Origin(str(day)), finding)
            made.append((_exhibit(setting, day, number, finding), finding))
        if as_json:
            click.echo(json.dumps({**fields, "reroll": number}))
    if not made:
        return
    title = f"{setting.profile.title}: {day:%A} {day}"
    notes = [f"To pick one, put its line {entry_place(setting.profile, day)}."]
    if setting.archive.dates():
        notes.append(f"Or run: {setting.call(f'swap {day} --reroll N')}")
    elif not is_salted and setting.profile.salt != "none":
        notes.append(NO_SALT_NOTE)
    if not as_json:
        columns = [list(exhibit_lines(exhibit)) for exhibit, _ in made]
        click.echo("\n".join([title, "", *_side_by_side(columns), *notes]))
    if html:
        sections = [exhibit_html(each, finding.story(), solved=True) for each, finding in made]
        saving.write_page(html, solves_page(title, sections, console.problems, notes), console)


def _exhibit(setting: options.Setting, day: date, number: int, finding: Finding) -> Exhibit:
    marks = []
    if number == setting.profile.plan(day).reroll:
        marks.append("in the profile")
    if puzzle_id(finding.puzzle) == setting.archive.ids([day]).get(day):
        marks.append("stored")
    heading = f"Reroll {number} ({', '.join(marks)})" if marks else f"Reroll {number}"
    entry = reroll_entry(setting.profile, day, number)
    return Exhibit(heading, finding.puzzle, facts=figures(finding), entry=entry)


def _side_by_side(columns: Sequence[list[str]]) -> Iterator[str]:
    pitch = max(len(line) for column in columns for line in column) + _GUTTER
    across = max((shutil.get_terminal_size((100, 24)).columns + _GUTTER) // pitch, 1)
    for start in range(0, len(columns), across):
        for lines in zip_longest(*columns[start : start + across], fillvalue=""):
            yield "".join(line.ljust(pitch) for line in lines).rstrip()
        yield ""
