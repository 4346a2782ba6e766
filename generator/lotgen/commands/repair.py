"""`lotgen repair` offers the sound puzzles that are nearest to a faulty one."""

import json
import re
import textwrap
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import islice
from typing import Any

import click

from lotgen.base.text import counted
from lotgen.board.puzzle import Puzzle
from lotgen.commands import options
from lotgen.commands.inputs import findings_in
from lotgen.commands.output import graded_text
from lotgen.editing.repair.search import Repair, repairs
from lotgen.editing.solving import Finding, Origin, finding_json
from lotgen.errors import InputError, LotgenError
from lotgen.formats.writers import WRITERS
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
    origin, original = _only_puzzle(source, setting)
    search = partial(repairs, wanted=count, limits=limits, watch=setting.console.watch)
    # The search is the progress bar's one item, so that the bar shows how far it has come.
    (found,) = setting.console.track(map(search, [original]), 1)
    if not as_json:
        click.echo(f"{Origin(source)}: {original.puzzle.size}, {_diagnosis(original)}.")
    for number, repair in enumerate(found, 1):
        if as_json:
            click.echo(json.dumps(_json(origin, repair, limits)))
        else:
            click.echo("\n".join(_lines(number, repair, setting, day, limits)))
    if not found:
        setting.console.fail(f"no sound puzzle was found near it. {_next_step(original)}")


def _next_step(original: Finding) -> str:
    if original.count.status == "none":
        return "Check that the grid is read as you meant: lotgen solve"
    return "It leaves too much open: change some numbers where `lotgen solve` finds it in doubt"


def _only_puzzle(source: str, setting: options.Setting) -> tuple[Origin, Finding]:
    (origin, finding), *others = islice(findings_in(source, setting), 2)
    if isinstance(finding, LotgenError):
        raise InputError(f"{origin}: {finding}")
    if others:
        raise InputError(f"{Origin(source)}: it holds several puzzles: give one at a time")
    return origin, finding


def _diagnosis(original: Finding) -> str:
    causes = {
        "unique": "sound as it is" if original.solve else "one solution, but it needs guessing",
        "multiple": "several solutions",
        "none": f"no solution, as {original.count.reason}",
    }
    return causes.get(original.count.status, f"{original.count.reason}")


def _text(puzzle: Puzzle) -> str:
    """Write a puzzle as a link, or as a grid if it has shapes, which a link cannot hold."""
    return re.sub(" +", " ", WRITERS["grid" if puzzle.has_shapes else "puzzlink"](puzzle))


def _json(origin: Origin, repair: Repair, limits: Limits | None) -> dict[str, Any]:
    puzzle = repair.finding.puzzle
    return {
        **finding_json(origin, repair.finding),
        "changes": len(repair.changes),
        "edits": list(map(str, repair.changes)),
        "link": None if puzzle.has_shapes else _text(puzzle),
        **({"grid": _text(puzzle)} if puzzle.has_shapes else {}),
        **({"misses": [miss.limit for miss in repair.misses]} if limits else {}),
    }


def _lines(
    number: int, repair: Repair, setting: options.Setting, day: date | None, limits: Limits | None
) -> Iterator[str]:
    puzzle, solved, feel = repair.finding.puzzle, repair.finding.solve, repair.finding.feel
    assert solved and feel, "a repair is sound"
    if repair.changes:
        told = f"{counted(len(repair.changes), 'change')}: {'; '.join(map(str, repair.changes))}"
        yield "\n" + textwrap.fill(f"{number}. With {told}.", 100, subsequent_indent="   ")
    yield draw(puzzle, marked={clue.cell for each in repair.changes for clue in each if clue})
    yield graded_text(puzzle, solved.grade, feel)
    if limits:
        fit = outside_text(limits, repair.misses) or "inside the day's limits"
        yield textwrap.fill(f"On {day} it is {fit}.", 100)
    if day:
        where, entry = entry_place(setting.profile, day), pin_entry(setting.profile, day, puzzle)
        yield f"To pin it, {where} put  {entry}"
    else:
        yield f"To pin it, under `dates:` put  YYYY-MM-DD: {{puzzle: {json.dumps(_text(puzzle))}}}"
