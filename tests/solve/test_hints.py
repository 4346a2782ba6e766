from dataclasses import replace
from itertools import product

import pytest
from hypothesis import assume, given, settings

from lotgen import read_puzzle
from lotgen.board.puzzle import Cell, Rect
from lotgen.solve.hints.replay import first_fault
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.ladder import solve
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


def test_replay_refuses_one_fit_for_a_cell_that_holds_no_number():
    puzzle, grade, hints = hinted("5x5:c5c5d6b3g6a")
    at = next(at for at, hint in enumerate(hints) if hint.forced_by == "only_cover")
    hints[at] = replace(hints[at], forced_by="one_fit")
    assert first_fault(puzzle, grade, hints) == f"the rectangle of hint {at + 1} is not forced"


def _spoilt_step(**fields):
    def spoil(hint):
        at = next(at for at, step in enumerate(hint.because) if step.forces)
        step = hint.because[at]
        step = replace(
            step, **{name: change(getattr(step, name)) for name, change in fields.items()}
        )
        return replace(hint, because=(*hint.because[:at], step, *hint.because[at + 1 :]))

    return spoil


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("reason", lambda _: "always_covers"),
        ("reason", lambda _: None),
        ("clue", lambda clue: clue + 1),
        ("ways", lambda ways: ways[1:]),
        ("rivals", lambda rivals: rivals[1:]),
        ("blockers", lambda blockers: (*blockers, 999)),
        ("moves", lambda moves: moves[:1]),
        ("moves", lambda moves: (moves[0], replace(moves[1], cell=moves[0].cell), *moves[2:])),
        ("moves", lambda moves: (moves[0], replace(moves[1], clue=moves[0].clue), *moves[2:])),
    ],
)
def test_replay_checks_each_field_of_a_step(field, change):
    puzzle, grade, hints = hinted(boards.DEEP_TRIAL)
    at = next(at for at, hint in enumerate(hints) if any(step.forces for step in hint.because))
    hints[at] = _spoilt_step(**{field: change})(hints[at])
    assert first_fault(puzzle, grade, hints).endswith(f"hint {at + 1} is wrong about its {field}")


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("reason", "single"),
        ("reason", None),
        ("clue", 999),
        ("rivals", ()),
        ("blockers", ()),
        ("blockers", (999,)),
        ("hemmed_by", ()),
        ("hemmed_by", (999,)),
    ],
)
def test_replay_checks_each_field_of_a_hint(field, wrong):
    puzzle, grade, hints = hinted(boards.DEEP_TRIAL)
    at = next(at for at, hint in enumerate(hints) if getattr(hint, field))
    hints[at] = replace(hints[at], **{field: wrong})
    assert first_fault(puzzle, grade, hints) == f"hint {at + 1} is wrong about its {field}"


@settings(max_examples=60)
@given(boards.solvable)
def test_blockers_and_numbers_account_for_every_other_shape(grid):
    """By brute force: with only the named obstacles on the board, the number still has one way."""
    puzzle = boards.puzzle(grid)
    assume(solved := solve(puzzle))
    places = list(product(range(puzzle.height), range(puzzle.width)))
    shapes = [
        Rect(top, left, bottom - top + 1, right - left + 1)
        for (top, left), (bottom, right) in product(places, places)
        if top <= bottom and left <= right
    ]
    for hint in hints_for(puzzle, solved.grade):
        clue = puzzle.clues[hint.clue]
        if hint.forced_by == "one_fit" and not hint.because and clue.area:
            taken = {cell for each in hint.blockers for cell in solved.solution[each].cells()}
            taken |= {puzzle.clues[each].cell for each in hint.hemmed_by}
            own = [each for each in shapes if each.holds(clue.cell) and each.area == clue.area]
            own = [each for each in own if clue.shape in (None, each.shape)]
            assert [each for each in own if taken.isdisjoint(each.cells())] == [hint.rect]


@settings(max_examples=60)
@given(boards.shaped)
def test_a_hint_blames_a_shape_just_when_the_number_would_have_another_way_without_it(grid):
    puzzle = boards.puzzle(grid)
    assume(solved := solve(puzzle))
    rubbed = [[cell[0] if isinstance(cell, list) else cell for cell in row] for row in grid]
    live, free = reference.candidates(rubbed), reference.board(grid)
    for hint in hints_for(puzzle, solved.grade):
        if hint.forced_by == "one_fit" and not hint.because:
            assert bool(hint.wrong_shape) == (len(reference.of(hint.cell, live)) > 1)
        live, free = reference.place([hint.rect], live, free)


def test_replay_checks_the_shapes_that_a_hint_blames():
    puzzle, grade, (first, *rest) = hinted(boards.SHAPES)
    hints = [replace(first, wrong_shape=()), *rest]
    assert first_fault(puzzle, grade, hints) == "hint 1 is wrong about its wrong_shape"
