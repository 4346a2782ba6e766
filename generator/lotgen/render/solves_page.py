"""Shows boards with their solves, for `solve`, `rerolls` and the desk.

An `Exhibit` holds all that is said of one board. The terminal and the page both draw from it, so
neither can lack a part.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from lotgen.board.puzzle import Cell, Puzzle, Rect, Solution
from lotgen.render import svg, text
from lotgen.render.frame import Story
from lotgen.render.stepper import stepper, stepper_head

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff; margin: 0; }
main { max-width: 72rem; margin: 1rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.3rem; }
h2 { font-size: 1rem; }
code { display: block; padding: .4rem; background: #f4f2ec; user-select: all; }
.exhibits { display: grid; gap: 1rem 2rem; }
.exhibits { grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); }
.exhibits section > svg { max-width: 100%; height: auto; }
.problem { padding: .4rem .7rem; border-left: 4px solid #b3261e; background: #fdf0ee; }
.problem, code { white-space: pre-wrap; }
"""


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


def exhibit_lines(exhibit: Exhibit) -> Iterator[str]:
    """Yield an exhibit's lines for the terminal."""
    yield exhibit.heading
    for solution in exhibit.solutions or [()]:
        yield from text.draw(exhibit.puzzle, solution, exhibit.marked).splitlines()
    for fact in exhibit.facts:
        yield from fact.splitlines()
    if exhibit.entry:
        yield exhibit.entry


def exhibit_html(
    exhibit: Exhibit, story: Story | None, solved: bool = False, more: str = ""
) -> str:
    """Return an exhibit's markup. With a story, its board steps through the solve.

    If `solved`, the steps open on the answer. `more` is markup to go above the board.
    """
    if story:
        boards = stepper(exhibit.puzzle, story, solved)
    else:
        boards = "".join(_still(exhibit, each) for each in exhibit.solutions or [()])
    entry = f"<code>{escape(exhibit.entry)}</code>" if exhibit.entry else ""
    facts = "<br>\n".join(map(escape, exhibit.facts))
    heading = f"<h2>{escape(exhibit.heading)}</h2>"
    return f"<section>{heading}\n<p>{facts}</p>{entry}{more}\n{boards}</section>"


def _still(exhibit: Exhibit, solution: Solution) -> str:
    marks = "".join(svg.outline(Rect(*cell, 1, 1)) for cell in sorted(exhibit.marked))
    lots = "".join(map(svg.outline, solution))
    return svg.draw(
        exhibit.puzzle,
        f'<g fill="#ffd23f80">{marks}</g><g fill="none" stroke="#000" stroke-width="3">{lots}</g>',
    )


def paragraphs(texts: Iterable[str], kind: str = "note") -> str:
    return "".join(f'<p class="{kind}">{escape(each)}</p>' for each in texts)


def solves_page(
    title: str, sections: Iterable[str], problems: Iterable[str], notes: Iterable[str] = ()
) -> str:
    """Return a self-contained page of exhibits, under all the warnings and errors of the run."""
    return page(
        title,
        f"<h1>{escape(title)}</h1>\n{paragraphs(problems, 'problem')}{paragraphs(notes)}\n"
        f'<div class="exhibits">\n{"".join(sections)}\n</div>',
    )


def page(title: str, body: str, head: str = "") -> str:
    """Wrap markup in a page on which exhibits work."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
{stepper_head()}{head}
</head>
<body>
<main>
{body}
</main>
</body>
</html>
"""
