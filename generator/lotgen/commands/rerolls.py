"""`lotgen rerolls`."""

import json
import shutil
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from itertools import zip_longest
from pathlib import Path

import click

from lotgen.commands import options, saving
from lotgen.commands.output import feel_text, grade_text
from lotgen.editing.rerolls import Reroll, rerolls
from lotgen.editing.solving import finding_json
from lotgen.errors import InputError
from lotgen.files.body import puzzle_id
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import VARIABLE
from lotgen.render.solves_page import solves_page
from lotgen.render.text import draw
from lotgen.solve.hints.story import solve_in_pictures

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
    recipe, made = _recipe(setting, setting.day(first)), []
    for reroll in rerolls(setting.request(jobs), recipe.date, count):
        if as_json:
            click.echo(json.dumps({**finding_json(reroll.finding), "reroll": reroll.number}))
        if reroll.finding.error:
            setting.console.fail(f"reroll {reroll.number} cannot be made: {reroll.finding.error}")
        else:
            made.append(reroll)
    title = f"{recipe.title}: {recipe.date:%A} {recipe.date}"
    stored = setting.archive.ids([recipe.date]).get(recipe.date)
    if made and not as_json:
        click.echo(f"{title}\n")
        click.echo("\n".join(_side_by_side([_column(each, recipe, stored) for each in made])))
        click.echo("To pick one, put its last line under `dates:` in the profile.")
        if not recipe.salt.id and not stored:
            click.echo(f"These are made without a salt. If the series has one, set {VARIABLE}.")
        if stored:
            click.echo(f"Or run: {setting.call(f'swap {recipe.date} --reroll N')}")
    if made and html:
        page = solves_page(title, [_section(each, recipe, stored) for each in made])
        saving.write_page(html, page, setting.console)


def _recipe(setting: options.Setting, day: date) -> DayRecipe:
    recipe = recipe_of(setting.profile, day, setting.preview_salt())
    if recipe.plan.puzzle:
        raise InputError(f"{day} has a pinned puzzle, which no reroll changes: remove it first")
    return recipe


def _heading(reroll: Reroll, recipe: DayRecipe, stored: str | None) -> str:
    puzzle = reroll.finding.puzzle
    marks = ["in the profile"] * (reroll.number == recipe.plan.reroll)
    marks += ["stored"] * (puzzle is not None and puzzle_id(puzzle) == stored)
    return f"Reroll {reroll.number}" + (f" ({', '.join(marks)})" if marks else "")


def _line(reroll: Reroll, recipe: DayRecipe) -> str:
    return f"{recipe.date}: {{reroll: {reroll.number}}}"


def _column(reroll: Reroll, recipe: DayRecipe, stored: str | None) -> list[str]:
    puzzle, solved, feel = reroll.finding.puzzle, reroll.finding.solve, reroll.finding.feel
    assert puzzle and solved and feel
    return [
        _heading(reroll, recipe, stored),
        *draw(puzzle).splitlines(),
        f"effort {feel.effort}, chain {solved.grade.chain}",
        f"opening {feel.opening}, coast {feel.coast_percent}%",
        f"par {len(puzzle.clues)}, hint steps {feel.hint_steps}",
        _line(reroll, recipe),
    ]


def _side_by_side(columns: Sequence[list[str]]) -> Iterator[str]:
    pitch = max(len(line) for column in columns for line in column) + _GUTTER
    across = max((shutil.get_terminal_size((100, 24)).columns + _GUTTER) // pitch, 1)
    for start in range(0, len(columns), across):
        for lines in zip_longest(*columns[start : start + across], fillvalue=""):
            yield "".join(line.ljust(pitch) for line in lines).rstrip()
        yield ""


def _section(reroll: Reroll, recipe: DayRecipe, stored: str | None) -> tuple[str, str]:
    puzzle, solved, feel = reroll.finding.puzzle, reroll.finding.solve, reroll.finding.feel
    assert puzzle and solved and feel
    words = f"{feel_text(feel)}; {grade_text(solved.grade)}"
    return _heading(reroll, recipe, stored), (
        f"<p>{escape(words)}.<br>"
        f"Under <code>dates:</code> put<br><code>{_line(reroll, recipe)}</code></p>"
        + solve_in_pictures(puzzle, solved.grade, solved=True)
    )
