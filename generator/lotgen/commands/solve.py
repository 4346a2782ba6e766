"""`lotgen solve` counts, solves, grades and explains any puzzle."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lotgen.commands import options, saving
from lotgen.commands.inputs import findings_in
from lotgen.commands.output import graded_text
from lotgen.editing.solving import Finding, Origin, error_json, finding_json
from lotgen.errors import LotgenError
from lotgen.render.exhibit import Exhibit, exhibit_lines
from lotgen.render.frame import Story
from lotgen.render.frame_text import KEY, LINE_WIDTH, draw_frame
from lotgen.solve.hints.story import solve_in_words

_VERDICTS = {"unique": "one solution", "multiple": "several solutions", "none": "no solution"}


@click.command("solve")
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@options.as_json
@click.option("--explain", is_flag=True, help="Also draw the solve, argument by argument.")
@options.path_option("--html", metavar="FILE", help="Write a page that steps through the solve.")
@options.shared
def command(
    setting: options.Setting,
    inputs: tuple[str, ...],
    as_json: bool,
    explain: bool,
    html: Path | None,
) -> None:
    """Count, solve and grade any puzzle.

    INPUT is a file, a link or game ID, a stored date, or - for standard input. The exit code is
    2 if an input cannot be read, and otherwise 1 if a puzzle does not have exactly one solution.
    """
    if html:
        saving.check_page(html, inputs)
    console, statuses, exhibits = setting.console, set(), []
    for origin, result in (each for source in inputs for each in findings_in(source, setting)):
        if as_json:
            click.echo(json.dumps(_json(origin, result, explain)))
        if isinstance(result, LotgenError):
            statuses.add("error")
            console.warn(f"Error: {origin}: {result}")
            continue
        statuses.add(result.count.status)
        exhibit = _exhibit(origin, result)
        if not as_json:
            click.echo("\n".join(_text(exhibit, result.story() if explain else None)))
        if html:
            exhibits.append(replace(exhibit, story=result.story))
    if html and exhibits:
        from lotgen.editing.markup import filled

        page = filled(
            "solves.html", title="Step by step", exhibits=exhibits, problems=console.problems
        )
        saving.write_page(html, page, console)
    if statuses != {"unique"}:
        raise SystemExit(2 if "error" in statuses else 1)


def _json(origin: Origin, result: Finding | LotgenError, explain: bool) -> dict[str, Any]:
    unexplained = {"explanation": None} if explain else {}
    if isinstance(result, LotgenError):
        return error_json(origin, result) | unexplained
    fields = finding_json(origin, result) | unexplained
    if explain and result.solve:
        fields["explanation"] = solve_in_words(result.puzzle, result.solve.grade)
    return fields


def _exhibit(origin: Origin, finding: Finding) -> Exhibit:
    puzzle, verdict = finding.puzzle, finding.count
    heading = f"{origin}: {puzzle.size}, {_VERDICTS.get(verdict.status, verdict.status)}"
    if verdict.status == "multiple":
        return _two_solutions(heading, finding)
    if verdict.status != "unique":
        return Exhibit(f"{heading}: {verdict.reason}", puzzle)
    facts = ["It has no grade: it needs guessing."]
    if finding.solve and finding.feel:
        grade = finding.solve.grade
        waves = textwrap.fill(f"Waves: {', '.join(grade.waves)}", 100, subsequent_indent=" " * 7)
        facts = [*graded_text(puzzle, grade, finding.feel).splitlines(), waves]
    return Exhibit(heading, puzzle, verdict.solutions, facts=facts)


def _two_solutions(heading: str, finding: Finding) -> Exhibit:
    puzzle, verdict = finding.puzzle, finding.count
    differing = [
        (clue, one)
        for clue, one, other in zip(puzzle.clues, *verdict.solutions, strict=True)
        if one != other
    ]
    marked = frozenset(cell for _, rect in differing for cell in rect.cells())
    clues = "; ".join(str(clue) for clue, _ in differing)
    fact = textwrap.fill(f"These two differ in the marked cells, around {clues}.", 100)
    return Exhibit(heading, puzzle, verdict.solutions, marked, [fact])


def _text(exhibit: Exhibit, story: Story | None) -> Iterator[str]:
    yield from exhibit_lines(exhibit)
    if story:
        yield textwrap.fill(KEY, LINE_WIDTH)
        for frame in story.frames:
            yield "\n" + draw_frame(exhibit.puzzle, story, frame)
    yield ""
