"""Pencil marks cost nothing, and are never lost by surprise."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import has_long_trial

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


@pytest.fixture
def game(player):
    """The pencil is on, and the 4 has a mark."""
    marking = player("small").open(MONDAY)
    marking.press("Pencil")
    marking.drag((2, 2), (1, 2))
    return marking


def test_marks_cost_nothing_and_a_reload_keeps_them_and_the_pencil(game):
    game.drag((0, 0), (2, 1))
    game.shows("#line", "exactly one number")
    game.click(1, 0)
    game.click(0, 0)
    game.drag((1, 2), (1, 1))
    expect(game.cell(2, 1)).to_have_accessible_name(
        "Row 3, column 2. Marked for the 4 in row 3, column 3."
    )
    game.visit().sees(MONDAY)
    expect(game(".pencil")).to_have_count(2)
    expect(game("#pencil")).to_have_attribute("aria-pressed", "true")
    game.click(0, 0)
    expect(game(".pencil")).to_have_count(1)
    game.cell(0, 0).press("m")
    game.solve()
    game.shows("#share-text", "3 placements")


def test_undo_takes_back_one_change_of_marks_and_clear_too(game):
    first = game.places(".pencil")
    game.drag((1, 2), (1, 1))
    grown = game.places(".pencil")
    game.press("Clear")
    assert game.places(".pencil") == []
    game.visit().sees(MONDAY)
    for marks in (grown, first, []):
        game.press("Undo")
        assert game.places(".pencil") == marks


def test_a_mark_does_not_cross_another_numbers(game):
    game.drag((0, 1), (1, 2))
    game.shows("#line", "That crosses the mark of the 4.")
    assert game.places(".pencil") == [{"row": 1, "col": 2, "height": 2, "width": 1}]


def test_a_mark_shows_until_a_rectangle_that_fits_takes_it_in(game):
    game.press("Pencil")
    for corner, count in [((2, 1), 1), ((0, 2), 1), ((1, 1), 0)]:
        game.drag((2, 2), corner)
        expect(game(".pencil")).to_have_count(count)


def test_the_pencil_leaves_an_open_hint_on_the_board(player):
    game = player("trial").open(MONDAY)
    game.hint_with(has_long_trial)
    game.press("Next step")
    before = game.places(".mark"), game("#hint-body").text_content(), game.places(".faded")
    game.press("Pencil")
    game.drag((3, 1), (4, 1))
    expect(game(".pencil")).to_have_count(1)
    assert (
        game.places(".mark"),
        game("#hint-body").text_content(),
        game.places(".faded"),
    ) == before
