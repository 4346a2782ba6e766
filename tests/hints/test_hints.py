from dataclasses import replace

import pytest
from hypothesis import assume, given, settings

from lotgen import read_puzzle
from lotgen.board.puzzle import Cell
from lotgen.grading.ladder import solve
from lotgen.hints.replay import first_fault
from lotgen.hints.walkthrough import hints_for
from tests.kit import boards, reference


def hinted(text):
    puzzle = read_puzzle(text)
    grade = solve(puzzle).grade
    return puzzle, grade, list(hints_for(puzzle, grade))


@settings(max_examples=150)
@given(boards.solvable)
def test_every_hint_stands_alone_and_needs_each_of_its_steps(grid):
    puzzle = boards.puzzle(grid)
    solved = solve(puzzle)
    assume(solved)
    hints, grade = hints_for(puzzle, solved.grade), solved.grade
    assert sorted(hint.rect for hint in hints) == sorted(solved.solution)
    assert first_fault(puzzle, grade, hints) is None
    live, free = reference.candidates(grid), reference.board(grid)
    for hint in hints:
        steps = hint.because
        used = {hint.forced_by, *(step.technique for step in steps)}
        assert used <= set(reference.LADDER[: reference.LADDER.index(grade.hardest) + 1])
        assert reference.follows(hint, steps, live, free, grade.trial_depth)
        for at in range(len(steps)):
            assert not reference.follows(
                hint, steps[:at] + steps[at + 1 :], live, free, grade.trial_depth
            )
        live, free = reference.place([hint.rect], live, free)


def test_the_words_give_the_reason_on_this_board():
    assert [hint.text for hint in hinted(boards.WORKED)[2]] == [
        "The 4 in row 3, column 3 is hemmed in, and fits only one way: over rows 2 to 3, "
        "columns 2 to 3.",
        "The rectangle of the 4 in row 3, column 3 is in the way, so the 3 in row 2, column 1 now "
        "fits only one way: down column 1 (rows 1 to 3).",
        "Rectangles already drawn are in the way, so the 2 in row 1, column 2 now fits "
        "only one way: "
        "along row 1 (columns 2 to 3).",
    ]


def test_ones_and_primes_are_worded_apart():
    texts = " ".join(hint.text for hint in hinted("3 . .\n1 2 .")[2])
    assert "all by itself" in texts
    assert "3 is prime" in texts


@pytest.mark.parametrize(
    "spoil",
    [
        lambda hint: replace(hint, because=hint.because[1:]),
        lambda hint: replace(hint, cell=Cell(40, 0)),
        lambda hint: replace(
            hint, because=tuple(replace(step, forces=()) for step in hint.because)
        ),
        lambda hint: replace(
            hint, because=tuple(replace(step, cell=Cell(0, 0)) for step in hint.because)
        ),
        lambda hint: replace(
            hint, because=(replace(hint.because[0], rules_out=(hint.rect,)), *hint.because)
        ),
    ],
)
def test_replay_catches_a_spoilt_argument(spoil):
    puzzle, grade, hints = hinted(boards.DEEP_TRIAL)
    at = next(at for at, hint in enumerate(hints) if any(step.forces for step in hint.because))
    hints[at] = spoil(hints[at])
    assert f"hint {at + 1} " in first_fault(puzzle, grade, hints)


def test_replay_catches_hints_out_of_order_missing_or_above_the_grade():
    puzzle, grade, hints = hinted(boards.DEEP_TRIAL)
    assert "not forced" in first_fault(puzzle, grade, hints[::-1])
    assert "hints for" in first_fault(puzzle, grade, hints[1:])
    assert "does not follow" in first_fault(puzzle, replace(grade, trial_depth=0), hints)
    assert "above" in first_fault(puzzle, replace(grade, waves=("only_owner",)), hints)
