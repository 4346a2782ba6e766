"""`lotgen solve` counts, solves, grades and explains any puzzle."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lotgen.board.puzzle import Puzzle
from lotgen.commands import options, saving
from lotgen.commands.inputs import findings_in, place
from lotgen.commands.output import graded_text
from lotgen.editing.solving import Finding, finding_json
from lotgen.render.frame import Story
from lotgen.render.frame_text import KEY, LINE_WIDTH, draw_frame
from lotgen.render.solves_page import Exhibit, exhibit_html, exhibit_lines, solves_page
from lotgen.solve.count import Count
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
    statuses, sections = set(), []
    for source in inputs:
        for result in findings_in(source, setting):
            statuses.add(result.status)
            if result.error:
                setting.console.warn(
                    f"Error: {place(source, result.line, result.number)}: {result.error}"
                )
            if as_json:
                click.echo(json.dumps(_json(result, explain)))
            if not (result.puzzle and result.count):
                continue
            exhibit = _exhibit(result, result.puzzle, result.count)
            if not as_json:
                click.echo("\n".join(_text(exhibit, result.story() if explain else None)))
            if html:
                sections.append(exhibit_html(exhibit, result.story()))
    if html and sections:
        page = solves_page("Step by step", sections, setting.console.problems)
        saving.write_page(html, page, setting.console)
    raise SystemExit(2 if "error" in statuses else 1 if statuses - {"unique"} else 0)


def _json(result: Finding, explain: bool) -> dict[str, Any]:
    puzzle, solved, fields = result.puzzle, result.solve, finding_json(result)
    if explain:
        fields["explanation"] = solve_in_words(puzzle, solved.grade) if puzzle and solved else None
    return fields


def _exhibit(result: Finding, puzzle: Puzzle, verdict: Count) -> Exhibit:
    cause = f": {verdict.reason}" if verdict.status in ("none", "undecided") else ""
    heading = (
        f"{place(result.source, result.line, result.number)}: {puzzle.size}, "
        f"{_VERDICTS.get(verdict.status, verdict.status)}{cause}"
    )
    if verdict.status == "multiple":
        return _two_solutions(heading, puzzle, verdict)
    if verdict.status != "unique":
        return Exhibit(heading, puzzle)
    facts = ["It has no grade: it needs guessing."]
    if result.solve and result.feel:
        grade = result.solve.grade
        waves = textwrap.fill(f"Waves: {', '.join(grade.waves)}", 100, subsequent_indent=" " * 7)
        facts = [*graded_text(puzzle, grade, result.feel).splitlines(), waves]
    return Exhibit(heading, puzzle, verdict.solutions, facts=facts)


def _two_solutions(heading: str, puzzle: Puzzle, verdict: Count) -> Exhibit:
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
