"""`lotgen repair`."""

import json
import textwrap
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any

import click

from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.commands.inputs import findings_in, place
from lotgen.commands.output import graded_text
from lotgen.editing.repair.search import MOST_CHANGES, Repair, budget_for, repairs
from lotgen.editing.solving import Finding, finding_json
from lotgen.errors import InputError
from lotgen.formats import puzzlink
from lotgen.profile.entries import entry_place, pin_entry
from lotgen.profile.limits import Limits
from lotgen.profile.misses import outside_text
from lotgen.render.text import draw

MAX_COUNT = 100


@click.command("repair")
@click.argument("source", metavar="INPUT")
@click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=5,
    show_default=True,
    metavar="N",
    help="The most to offer.",
)
@click.option("--date", "on", metavar="D", help="Prefer those inside this day's limits.")
@options.as_json
@options.shared
def command(
    setting: options.Setting, source: str, count: int, on: str | None, as_json: bool
) -> None:
    """Offer the sound puzzles nearest to one that is ambiguous, needs guessing or has a typo.

    INPUT is a file, a link or game ID, or - for standard input. Exit 1 if none is found.
    """
    day = setting.day(on) if on else None
    limits = setting.profile.plan(day).limits if day else None
    original, console = _original(source, setting), setting.console
    assert original.puzzle
    searched = (repairs(original, count, limits, console.watch) for _ in range(1))
    (found,) = console.track(searched, 1)
    if not as_json:
        click.echo(f"{place(source, None)}: {original.puzzle.size}, {_diagnosis(original)}.")
    for number, repair in enumerate(found, 1):
        if as_json:
            click.echo(json.dumps(_json(repair, limits)))
        else:
            click.echo("\n".join(_lines(number, repair, setting, day, limits)))
    if not found:
        console.fail(
            f"no sound puzzle was found among the {budget_for(original.puzzle):,} likeliest boards "
            f"within {MOST_CHANGES} changes. Check that the grid is read as you meant: lotgen solve"
        )


def _original(source: str, setting: options.Setting) -> Finding:
    finding, *others = islice(findings_in(source, setting), 2)
    if finding.error or others:
        cause = finding.error or "it holds several puzzles: give one at a time"
        raise InputError(f"{place(source, finding.line)}: {cause}")
    return finding


def _diagnosis(original: Finding) -> str:
    assert original.count
    causes = {
        "unique": "sound as it is" if original.solve else "one solution, but it needs guessing",
        "multiple": "several solutions",
        "none": f"no solution, as {original.count.reason}",
    }
    return causes.get(original.status, f"{original.count.reason}")


def _json(repair: Repair, limits: Limits | None) -> dict[str, Any]:
    assert repair.finding.puzzle
    return {
        **finding_json(repair.finding),
        "changes": len(repair.changes),
        "edits": list(map(str, repair.changes)),
        "link": puzzlink.write(repair.finding.puzzle),
        **({"misses": [miss.limit for miss in repair.misses]} if limits else {}),
    }


def _lines(
    number: int, repair: Repair, setting: options.Setting, day: date | None, limits: Limits | None
) -> Iterator[str]:
    puzzle, solved, feel = repair.finding.puzzle, repair.finding.solve, repair.finding.feel
    assert puzzle and solved and feel
    if repair.changes:
        told = f"{counted(len(repair.changes), 'change')}: {'; '.join(map(str, repair.changes))}"
        yield "\n" + textwrap.fill(f"{number}. With {told}.", 100, subsequent_indent="   ")
    yield draw(puzzle, marked={clue.cell for each in repair.changes for clue in each if clue})
    yield graded_text(puzzle, solved.grade, feel)
    if puzzle.has_unknowns:
        yield "To pin it, first give each ? its value: `lotgen solve` shows them."
        return
    if limits:
        fit = outside_text(limits, repair.misses) or "inside the day's limits"
        yield textwrap.fill(f"On {day} it is {fit}.", 100)
    if day:
        where, entry = entry_place(setting.profile, day), pin_entry(setting.profile, day, puzzle)
        yield f"To pin it, {where} put  {entry}"
    else:
        yield f'To pin it, under `dates:` put  YYYY-MM-DD: {{puzzle: "{puzzlink.write(puzzle)}"}}'
