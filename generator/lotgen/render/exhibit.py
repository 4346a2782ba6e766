"""Describes a board with its solve, for `solve`, `rerolls` and the desk.

An `Exhibit` holds all that is said of one board. The terminal and the page both draw from it, so
neither can lack a part.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lotgen.board.puzzle import Cell, Puzzle, Rect, Solution
from lotgen.render import svg, text
from lotgen.render.frame import Story
from lotgen.render.stepper import Stepper, stepper


@dataclass(frozen=True)
class Exhibit:
    heading: str
    puzzle: Puzzle
    # The board is drawn once for each of these, or bare if there is none.
    solutions: Sequence[Solution] = ()
    # The solutions differ in these cells.
    marked: frozenset[Cell] = frozenset()
    facts: Sequence[str] = ()
    # This is a line to paste into a profile.
    entry: str | None = None
    # A page steps through the story that this gives. It is slow, and the terminal needs none.
    story: Callable[[], Story | None] | None = None
    # This makes the steps open on the answer.
    is_solved: bool = False


def exhibit_lines(exhibit: Exhibit) -> Iterator[str]:
    """Yield an exhibit's lines for the terminal."""
    yield exhibit.heading
    for solution in exhibit.solutions or [()]:
        yield from text.draw(exhibit.puzzle, solution, exhibit.marked).splitlines()
    for fact in exhibit.facts:
        yield from fact.splitlines()
    if exhibit.entry:
        yield exhibit.entry


def stepper_of(exhibit: Exhibit) -> Stepper | None:
    """Draw an exhibit's solve for a page, if it has a story."""
    story = exhibit.story() if exhibit.story else None
    return stepper(exhibit.puzzle, story, exhibit.is_solved) if story else None


def stills_of(exhibit: Exhibit) -> list[str]:
    """Draw an exhibit's board as SVG, once for each solution."""
    return [_still(exhibit, each) for each in exhibit.solutions or [()]]


def _still(exhibit: Exhibit, solution: Solution) -> str:
    marks = "".join(svg.outline(Rect(*cell, 1, 1)) for cell in sorted(exhibit.marked))
    lots = "".join(map(svg.outline, solution))
    return svg.draw(
        exhibit.puzzle,
        f'<g fill="#ffd23f80">{marks}</g><g fill="none" stroke="#000" stroke-width="3">{lots}</g>',
    )
