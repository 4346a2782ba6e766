from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

from lotgen import InputError, count, read_puzzle
from lotgen.board.candidates import candidates
from tests.kit import boards, reference


@settings(max_examples=300)
@given(
    st.one_of(boards.planted(), boards.planted(5, unknowns=True), boards.shaped, boards.scrambled())
)
def test_cp_sat_agrees_with_brute_force(grid):
    expected = list(islice(reference.tilings(grid), 500))
    verdict = count(boards.puzzle(grid))
    assert verdict.status == ["none", "unique", "multiple"][min(len(expected), 2)]
    found = {frozenset(solution) for solution in verdict.solutions}
    assert len(found) == min(len(expected), 2)
    assert len(expected) == 500 or found <= set(expected)


@given(st.one_of(boards.shaped, boards.scrambled()))
def test_candidates_are_the_legal_rectangles(grid):
    puzzle = boards.puzzle(grid)
    listed = zip(puzzle.clues, candidates(puzzle), strict=True)
    assert {rect: clue.cell for clue, own in listed for rect in own} == reference.candidates(grid)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3x3:a2a3d3", "the numbers sum to 8 on 9 cells"),
        ("3x3:2c7d", "the 7 in row 2, column 2 has no room"),
        (". 2 . .\n2 2 . .\n. 2 2 2", "no number can reach row 1, column 4"),
        (". . .\n2 3 2\n. . 2", "the rectangles cannot all fit together"),
    ],
)
def test_no_solution_comes_with_its_cause(text, reason):
    verdict = count(read_puzzle(text))
    assert verdict.status == "none"
    assert reason in verdict.reason


def test_a_count_that_runs_out_of_work_is_not_a_verdict():
    verdict = count(read_puzzle(boards.NEEDS_GUESSING), work_limit=1e-9)
    assert (verdict.status, verdict.reason) == ("undecided", "the count reached its work limit")


def test_one_solution_found_is_not_unique_unless_the_search_ended(monkeypatch):
    solve = cp_model.CpSolver.solve

    def cut_short(*arguments):
        solve(*arguments)
        return cp_model.FEASIBLE

    monkeypatch.setattr(cp_model.CpSolver, "solve", cut_short)
    assert count(read_puzzle(boards.WORKED)).status == "undecided"


def test_a_field_of_unknowns_is_refused():
    grid = [[-1 if row == col else 0 for col in range(100)] for row in range(100)]
    with pytest.raises(InputError, match="limit is 50,000 candidate"):
        count(boards.puzzle(grid))
