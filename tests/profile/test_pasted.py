"""Profiles that have been through mail, chat or a word processor."""

from datetime import date

import pytest

from lotgen import InputError, load_profile, read_puzzle
from tests.kit import boards
from tests.kit.command import write

LINK = "https://puzz.link/p?shikaku/3/3/g2g3j4"
MONDAY = date(2027, 1, 4)


def load(text):
    return load_profile(write("p.yaml", f"extends: daily\n{text}\n"))


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("title: Lot Lines\t", "Lot Lines"),
        ("title: Lot Lines\t\n\t\n \t \nevery_day:\t\n  chain: [3,\t30]\t\n\t# end", "Lot Lines"),
        ("title: Lot Lines\xa0# ours", "Lot Lines"),
        ("title:\u3000Lot Lines\u202f\xa0# ours", "Lot Lines"),
        ('title: "Lot Lines"\xa0# ours', "Lot Lines"),
        ("title: Lot\xa0Lines\xa0#1", "Lot\xa0Lines\xa0#1"),
        ('title: "Lot\xa0# Lines"', "Lot\xa0# Lines"),
        ("title: “Lot Lines”", "Lot Lines"),
        ("title: “Lot Lines: daily #1”\xa0# ours", "Lot Lines: daily #1"),
        ("title: ‘Zoë’s: it's hers’", "Zoë’s: it's hers"),
        ("“title”: „Rätsel: täglich“", "Rätsel: täglich"),
        ('title: “Lot: Lines"', "Lot: Lines"),
        ("title: The “Lot” Lines", "The “Lot” Lines"),
        ("title: “Lot” and “Lines”", "“Lot” and “Lines”"),
        ("title: '“Lot Lines”'", "“Lot Lines”"),
        ("```yaml\ntitle: Lot Lines\n```", "Lot Lines"),
        ("title: Ready?", "Ready?"),
        ("title: Lot Lines ## ours", "Lot Lines"),
        ('title: "Our #1" #ours', "Our #1"),
        ("title: C# & Co!\nevery_day:\n  size: 9 #was 8", "C# & Co!"),
        ("title: !!str 2048", "2048"),
        ("title: &name Lots\nevery_day: {note: *name}", "Lots"),
    ],
)
def test_a_title_is_read_as_it_was_meant(typed, title):
    assert load(typed).title == title


@pytest.mark.parametrize(
    "typed",
    [
        f"{{puzzle: {LINK}, label: “Who, me?”}}",
        f"{{label: 'Who, me?', puzzle: {LINK}}}",
        f"{{label: ‘Who, me?’,\tpuzzle: “{LINK}” }}\t",
        "\n    label: Who, me?\n    puzzle: |\t\n      \t2\t\n      3\t\t\n      \t\t4",
    ],
)
def test_a_pin_is_read_as_it_was_meant(typed):
    plan = load(f"dates:\n  2027-01-04: {typed}").plan(MONDAY)
    assert (plan.puzzle, plan.label) == (read_puzzle(boards.WORKED), "Who, me?")


def test_an_inline_grid_keeps_its_empty_first_row():
    plan = load("dates:\n  2027-01-04:\n    puzzle: |\n      \t\n      2\t2").plan(MONDAY)
    assert plan.puzzle.grid() == [[0, 0], [2, 2]]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("title: Lot Lines: daily", ':2: .*text that holds ": " in straight quotes'),
        ("title: “Lot Lines: daily", ":2: .*straight quotes"),
        ('title: "Lot Lines”\nstart: 2027-01-01', ":2: .*close the text with a straight quote"),
        ("every_day: {label: a [b]}", ":2: .*in quotes"),
        ("every_day:\n  note: Our #1 puzzle", ":3: every_day.note: .* # for a comment: .*quotes"),
        ("every_day:\n  label: #1", ":3: every_day.label: .* # for a comment"),
        ("every_day: {note: Our #1 puzzle}", "or # in quotes"),
        ("title: Join us\n  at #lotlines", ":2: title: .* # for a comment"),
        ("title: !Hola amigos", ":2: title: .* ! for a tag: .*quotes"),
        ("title: !!Hola", ":2: title: .* ! for a tag"),
        ("title: !Hola! amigos", ":2: .*in quotes"),
        ("title: &Co Puzzles", ":2: title: .* & for an anchor: .*quotes"),
        ("title: &Co. Puzzles", ":2: .*in quotes"),
        ("title: *New* puzzles", ":2: .*in quotes"),
        ("title: @home", ":2: .*starts with this character in quotes"),
    ],
)
def test_what_is_unclear_names_its_cure(typed, message):
    with pytest.raises(InputError, match=message):
        load(typed)
