"""Tells a whole solve from its hints, as frames to draw or as text.

Each hint stands alone, so several may hold the same step. Someone who reads them all in order needs
it only once, so a repeated step refers back to the place where it was told.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lotgen.board.puzzle import Cell, Puzzle, Rect
from lotgen.render.frame import Frame, Story
from lotgen.solve.hints.hint import Hint, Step
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.ladder import Grade


def story_of(puzzle: Puzzle, grade: Grade) -> Story:
    """Return the frames of a puzzle that the ladder finishes with this grade."""
    hints = list(_referring_back(hints_for(puzzle, grade)))
    teller = _Teller(puzzle, hints)
    return Story(
        tuple(hint.rect for hint in hints),
        tuple(frame for drawn, hint in enumerate(hints) for frame in teller.frames(hint, drawn)),
    )


def solve_in_words(puzzle: Puzzle, grade: Grade) -> list[str]:
    """Return a text for each rectangle, with a line for each step and one for the conclusion."""
    return [
        "\n".join([*(step.text for step in hint.because), hint.conclusion or hint.text])
        for hint in _referring_back(hints_for(puzzle, grade))
    ]


def _referring_back(hints: Sequence[Hint]) -> Iterator[Hint]:
    """Cut each repeated step down to what it rules out, and a reference to its first telling."""
    told: dict[object, str] = {}
    for number, hint in enumerate(hints, 1):
        steps = []
        for at, step in enumerate(hint.because, 1):
            # A trial is the same deduction as long as it tries the same rectangle.
            subject = step.rules_out if step.moves else (step.technique, step.cell, step.clue)
            if subject in told:
                steps.append(replace(step, text=told[subject], moves=(), ways=()))
            else:
                steps.append(step)
                told[subject] = f"Step {at} of rectangle {number} still holds."
        yield replace(hint, because=tuple(steps))


class _Teller:
    def __init__(self, puzzle: Puzzle, hints: Sequence[Hint]) -> None:
        self._cells: dict[int | None, Cell] = {
            at: clue.cell for at, clue in enumerate(puzzle.clues)
        }
        self._rects: dict[int | None, Rect] = {hint.clue: hint.rect for hint in hints}

    def frames(self, hint: Hint, drawn: int) -> Iterator[Frame]:
        title = f"Rectangle {drawn + 1} of {len(self._rects)}"
        for at, step in enumerate(hint.because, 1):
            heading = f"{title}, step {at} of {len(hint.because)} ({step.technique})"
            yield from self._step_frames(step, self._frame(step, heading, drawn))
        yield replace(
            self._frame(hint, f"{title} ({hint.forced_by})", drawn),
            text=hint.conclusion or hint.text,
            others=tuple(
                self._cells[each]
                for each in (*hint.rivals, *hint.hemmed_by, *hint.wrong_shape)
                if each != hint.clue
            ),
            ruled_out=tuple(
                rect for step in hint.because for rect in step.rules_out if rect.holds(hint.cell)
            ),
            forced=hint.rect,
        )

    def _frame(self, about: Hint | Step, title: str, drawn: int) -> Frame:
        return Frame(
            title=title,
            text=about.text,
            drawn=drawn,
            cell=about.cell,
            number=self._cells[about.clue],
            others=tuple(self._cells[each] for each in (*about.rivals, *about.wrong_shape)),
            blockers=tuple(self._rects[each] for each in about.blockers),
        )

    def _step_frames(self, step: Step, frame: Frame) -> Iterator[Frame]:
        if not step.moves:
            yield replace(frame, live=step.ways, ruled_out=step.rules_out)
            return
        rects = tuple(move.rect for move in step.moves)
        ending = replace(frame, moves=rects, ruled_out=step.ways)
        if not step.forces:
            yield ending
            return
        for count, move in enumerate(step.moves, 1):
            yield Frame(
                title=frame.title,
                text=move.text,
                drawn=frame.drawn,
                cell=move.cell,
                number=self._cells[move.clue],
                moves=rects[:count],
            )
        yield replace(ending, text=step.dead_end or step.text)
