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
from lotgen.render import svg
from lotgen.render.frame import Story
from lotgen.render.frame_text import KEY, LINE_WIDTH, draw_frame
from lotgen.render.solves_page import solves_page
from lotgen.render.text import draw
from lotgen.solve.count import Count
from lotgen.solve.hints.story import solve_in_pictures, solve_in_words, story_of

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
            elif result.puzzle and result.count:
                click.echo("\n".join([*_report(result, result.puzzle, result.count, explain), ""]))
            if html:
                sections.append(_section(result))
    if html and statuses != {"error"}:
        saving.write_page(html, solves_page("Step by step", sections), setting.console)
    raise SystemExit(2 if "error" in statuses else 1 if statuses - {"unique"} else 0)


def _json(result: Finding, explain: bool) -> dict[str, Any]:
    puzzle, solved, fields = result.puzzle, result.solve, finding_json(result)
    if explain:
        fields["explanation"] = solve_in_words(puzzle, solved.grade) if puzzle and solved else None
    return fields


def _verdict(result: Finding, puzzle: Puzzle, verdict: Count) -> str:
    cause = f": {verdict.reason}" if verdict.status in ("none", "undecided") else ""
    return (
        f"{place(result.source, result.line, result.number)}: {puzzle.size}, "
        f"{_VERDICTS.get(verdict.status, verdict.status)}{cause}"
    )


def _report(result: Finding, puzzle: Puzzle, verdict: Count, explain: bool) -> Iterator[str]:
    yield _verdict(result, puzzle, verdict)
    if verdict.status == "multiple":
        yield from _two_solutions(puzzle, verdict)
        return
    yield draw(puzzle, verdict.solutions[0] if verdict.status == "unique" else ())
    if (solved := result.solve) and result.feel:
        grade = solved.grade
        yield graded_text(puzzle, grade, result.feel)
        yield textwrap.fill(f"Waves: {', '.join(grade.waves)}", 100, subsequent_indent=" " * 7)
        if explain:
            yield from _explained(puzzle, story_of(puzzle, grade))
    elif verdict.status == "unique":
        yield "It has no grade: it needs guessing."


def _two_solutions(puzzle: Puzzle, verdict: Count) -> Iterator[str]:
    differing = [
        (clue, one)
        for clue, one, other in zip(puzzle.clues, *verdict.solutions, strict=True)
        if one != other
    ]
    marked = {cell for _, rect in differing for cell in rect.cells()}
    for solution in verdict.solutions:
        yield draw(puzzle, solution, marked)
    clues = "; ".join(str(clue) for clue, _ in differing)
    yield textwrap.fill(f"These two differ in the cells marked *, around {clues}.", 100)


def _explained(puzzle: Puzzle, story: Story) -> Iterator[str]:
    yield textwrap.fill(KEY, LINE_WIDTH)
    for frame in story.frames:
        yield "\n" + draw_frame(puzzle, story, frame)


def _section(result: Finding) -> tuple[str, str]:
    puzzle, solved = result.puzzle, result.solve
    if not (puzzle and result.count):
        return f"{place(result.source, result.line, result.number)}: {result.error}", ""
    heading = _verdict(result, puzzle, result.count)
    if solved:
        return heading, solve_in_pictures(puzzle, solved.grade)
    if result.status == "unique":
        heading += ", but it needs guessing"
    return heading, svg.draw(puzzle)
