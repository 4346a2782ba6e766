"""Turns a pack into a book's sections, with worked examples and nudges from its own hints."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from statistics import mean

from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.files.body import Body
from lotgen.files.pack import PackPuzzle
from lotgen.language.catalogue import Catalogue
from lotgen.render.book import Entry, Lesson, Picture, Section
from lotgen.solve.hints.hint import Hint, Step
from lotgen.solve.hints.naming import Naming


class Idea(IntEnum):
    """Lists the ideas that a book teaches, easiest first. Trials are split by their length."""

    ONE_FIT = 1
    ONLY_COVER = 2
    SHARED_CELLS = 3
    ONLY_OWNER = 4
    TRIAL = 5
    SHORT_CHAIN = 6
    LONG_CHAIN = 7


# A trial that forces this many rectangles is a long one.
_LONG_CHAIN = 3
_FEW_STEPS = 2


def first_lesson(language: Catalogue) -> Lesson:
    """Return the example that follows the rules: a whole solve of a very small board."""
    puzzle = Puzzle(3, 3, (Clue(0, 1, 2), Clue(1, 0, 3), Clue(2, 2, 4)))
    moves = (Rect(1, 1, 2, 2), Rect(0, 0, 3, 1), Rect(0, 1, 1, 2))
    notes = (
        language.gettext("A strip of four cells is too long for this grid, so the 4 is a square."),
        language.gettext("The square blocks the row of the 3, so the 3 runs down the left column."),
        language.gettext("The 2 takes the last two cells, and the puzzle is solved."),
    )
    return Lesson(
        language.gettext("A worked example"),
        language.gettext("Start by looking for a number whose rectangle fits in only one way."),
        puzzle,
        [Picture(note, moves[:at], (moves[at],)) for at, note in enumerate(notes)],
    )


def sections_of(puzzles: Sequence[PackPuzzle], language: Catalogue) -> list[Section]:
    """Make a section for each label. The sections rise, and the numbers run on through them.

    A section opens with examples of its hardest idea, and of any other new one that it can show in
    a few steps.
    """
    places: dict[str, list[int]] = {}
    for at, each in enumerate(puzzles):
        places.setdefault(each.grade.label, []).append(at)
    sections, done, taught = [], 0, {Idea.ONE_FIT}
    for label in sorted(places, key=lambda label: mean(places[label])):
        numbered = dict(enumerate((puzzles[at] for at in places[label]), done + 1))
        hints = [hint for each in numbered.values() for hint in each.hints]
        short = {_idea(hint) for hint in hints if len(hint.because) <= _FEW_STEPS}
        ideas = sorted((short - taught) | {max(map(_idea, hints))})
        entries = [
            Entry(number, each.puzzle(), each.solution, _nudge(each, language), each.author)
            for number, each in numbered.items()
        ]
        sections.append(Section(label, [_lesson(i, numbered, language) for i in ideas], entries))
        done, taught = done + len(entries), taught.union(ideas)
    return sections


def _idea(hint: Hint) -> Idea:
    return max(map(_step_idea, hint.because), default=Idea[hint.forced_by.upper()])


def _step_idea(step: Step) -> Idea:
    if not step.forces:
        return Idea[step.technique.upper()]
    return Idea.LONG_CHAIN if len(step.forces) >= _LONG_CHAIN else Idea.SHORT_CHAIN


def _lesson(idea: Idea, numbered: dict[int, PackPuzzle], language: Catalogue) -> Lesson:
    """Show the idea's shortest use. Of those, take the one that gives least of its puzzle away."""
    *_, at, number = min(
        (len(hint.because), hint.reason == "single", at, number)
        for number, each in numbered.items()
        for at, hint in enumerate(each.hints)
        if _idea(hint) == idea
    )
    body = numbered[number]
    drawn = tuple(hint.rect for hint in body.hints[:at])
    about = language.gettext("This is one step of puzzle {number}.", number=number)
    pictures = list(_pictures(body.hints[at], drawn))
    return Lesson(_title(idea, language), about, body.puzzle(), pictures)


def _pictures(hint: Hint, drawn: tuple[Rect, ...]) -> Iterator[Picture]:
    for step in hint.because:
        # A trial shows the rectangle tried and those that it forces, and any other step the ways.
        tried = tuple(move.rect for move in step.moves) or step.ways
        yield Picture(step.text, drawn, tried=tried, cell=step.cell)
    yield Picture(hint.conclusion or hint.text, drawn, (hint.rect,), cell=hint.cell)


def _title(idea: Idea, language: Catalogue) -> str:
    return {
        Idea.ONE_FIT: language.gettext("Find a number that fits only one way"),
        Idea.ONLY_COVER: language.gettext("Ask what can cover a cell"),
        Idea.SHARED_CELLS: language.gettext("Find the cells that a number always covers"),
        Idea.ONLY_OWNER: language.gettext("Find a cell that only one number can reach"),
        Idea.TRIAL: language.gettext("Try a rectangle, and see it fail"),
        Idea.SHORT_CHAIN: language.gettext("Follow what a rectangle would force"),
        Idea.LONG_CHAIN: language.gettext("Follow a longer chain"),
    }[idea]


def _nudge(body: Body, language: Catalogue) -> str:
    """Say where the puzzle first needs its hardest technique. It never names a rectangle."""

    def technique(idea: Idea) -> Idea:
        return min(idea, Idea.TRIAL)

    # Of equals, `max` returns the first.
    at, hint = max(
        enumerate(body.hints),
        key=lambda each: (technique(_idea(each[1])), each[1].reason != "single"),
    )
    idea = technique(_idea(hint))
    about = next((step for step in hint.because if technique(_step_idea(step)) == idea), hint)
    names = Naming(body.clues, language, ())
    if idea in (Idea.ONLY_COVER, Idea.ONLY_OWNER) or about.clue is None:
        advice = language.gettext(
            "Ask which numbers can reach {cell}.", cell=names.cell(about.cell)
        )
    else:
        advice = _about_number(idea, names.number(about.clue), language)
    if not at:
        return advice
    return language.ngettext(
        "After {count} rectangle: {advice}", "After {count} rectangles: {advice}", at, advice=advice
    )


def _about_number(idea: Idea, number: str, language: Catalogue) -> str:
    if idea == Idea.ONE_FIT:
        return language.gettext("The {number} fits only one way.", number=number)
    if idea == Idea.SHARED_CELLS:
        return language.gettext("Find the cells that the {number} always covers.", number=number)
    return language.gettext("Try each way to draw the {number}.", number=number)
