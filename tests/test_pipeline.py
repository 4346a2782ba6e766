import doctest
from dataclasses import replace
from datetime import date, datetime

import pytest

import lotgen
from lotgen import pipeline, read_puzzle
from lotgen.errors import AuditError, DayError
from lotgen.profile.plan import Plan
from lotgen.salt import Salt
from lotgen.search.climb import Found
from lotgen.search.limits import Limits
from lotgen.uniqueness import Count
from tests.kit import boards

ORDER = pipeline.Order("test", date(2027, 1, 1), Plan(Limits(7, 7, 9)))


def test_each_part_of_the_seed_changes_the_puzzle():
    orders = [
        ORDER,
        replace(ORDER, series="other"),
        replace(ORDER, date=date(2027, 1, 8)),
        replace(ORDER, salt=Salt(b"secret")),
        replace(ORDER, plan=replace(ORDER.plan, reroll=1)),
    ]
    assert len({pipeline.make(order).puzzle for order in orders}) == len(orders)
    assert "secret" not in repr(orders)


@pytest.mark.parametrize("status", ["multiple", "none", "undecided", "unique"])
def test_a_count_that_disagrees_with_the_ladder_stops_the_run(status, monkeypatch):
    right = pipeline.make(ORDER).solve.solution
    solution = right[::-1] if status == "unique" else right
    monkeypatch.setattr(pipeline, "count", lambda _: Count(status, (solution,)))
    with pytest.raises(AuditError, match="CP-SAT"):
        pipeline.make(ORDER)


@pytest.mark.parametrize(
    ("text", "cause"), [(boards.AMBIGUOUS, "does not finish"), (boards.WORKED, "outside")]
)
def test_the_search_is_not_taken_on_trust(text, cause, monkeypatch):
    monkeypatch.setitem(pipeline.SEARCHES, 1, lambda *_: Found(read_puzzle(text), 1, 1))
    with pytest.raises(AuditError, match=cause):
        pipeline.make(ORDER)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (boards.AMBIGUOUS, "is ambiguous"),
        (boards.NEEDS_GUESSING, "needs guessing"),
        ("3 . .\n? . .", r"has a \? number"),
        ("3x3:a2a3d3", "no solution, as the numbers sum to 8"),
    ],
)
def test_an_unfit_pin_is_refused(text, cause):
    with pytest.raises(DayError, match=cause):
        pipeline.make(replace(ORDER, plan=Plan(None, puzzle=read_puzzle(text))))


def test_the_front_door_does_what_it_says():
    outcome = doctest.testmod(lotgen)
    assert (outcome.failed, outcome.attempted) == (0, 5)
    daily = lotgen.load_profile()
    assert lotgen.make_day(daily, datetime(2027, 1, 4, 9)) == lotgen.make_day(
        daily, date(2027, 1, 4)
    )
