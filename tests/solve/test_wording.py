import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import pytest

from lotgen import load_profile, read_puzzle
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT
from lotgen.language.catalogue import ENGLISH
from lotgen.language.reader import SHIPPED, shipped
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.hints.wording import Wording
from lotgen.solve.ladder import solve
from tests.kit import boards, catalogues
from tests.kit.command import write


def hints_of(puzzle, language=ENGLISH):
    return hints_for(puzzle, solve(puzzle).grade, language)


def texts_of(text, language=ENGLISH):
    return [hint.text for hint in hints_of(read_puzzle(text), language)]


@cache
def hard_days():
    profile = load_profile()
    days = (date(2027, 1, 4) + timedelta(offset) for offset in range(70) if offset % 7 >= 3)
    recipes = (recipe_of(profile, day, NO_SALT) for day in days)
    return [choose(recipe.plan, recipe.seed).puzzle for recipe in recipes]


def every_text(hint):
    yield from filter(None, [hint.text, hint.conclusion])
    for step in hint.because:
        yield from filter(None, [step.text, step.dead_end, *(move.text for move in step.moves)])


def test_the_words_give_the_reason_on_this_board():
    assert texts_of(boards.WORKED) == [
        "The 4 in row 3, column 3 fits only one way: rows 2–3, columns 2–3. "
        "Any other would run off the board.",
        "The 3 in row 2, column 1 has one way left: column 1, rows 1–3. "
        "Any other would run into the rectangle of the 4 in row 3, column 3 or the edge.",
        "The 2 in row 1, column 2 has one way left: row 1, columns 2–3. "
        "Any other would run into a drawn rectangle or the edge.",
    ]


def test_ones_and_primes_are_worded_apart():
    texts = " ".join(texts_of("3 . .\n1 2 ."))
    assert "all by itself" in texts
    assert "The 3 in row 1, column 1 is prime" in texts


def test_a_dead_end_says_who_could_have_reached_the_cell():
    hint = next(each for each in hints_of(read_puzzle(boards.DEEP_TRIAL)) if each.because)
    assert hint.because[0].dead_end == (
        "Then nothing could cover row 4, column 1: the 5 in row 4, column 2 would be used "
        "elsewhere, and the 6 in row 7, column 1 would be blocked."
    )


@pytest.mark.parametrize("name", ["en", "de"])
def test_a_hint_is_short_and_a_step_is_a_sentence_or_two(name):
    for puzzle in hard_days():
        for hint in hints_of(puzzle, shipped(name)):
            assert len(hint.text.split()) <= 50, hint.text
            assert all(step.text.count(".") <= 2 for step in hint.because)


def test_no_text_names_a_number_in_full_twice():
    for puzzle in hard_days():
        for text in (text for hint in hints_of(puzzle) for text in every_text(hint)):
            names = Counter(re.findall(r"\d+ in row \d+, column \d+", text))
            assert max(names.values(), default=1) == 1, text


@pytest.mark.parametrize("name", ["de", "ja"])
def test_a_day_can_be_put_in_another_language_from_its_fields_alone(name):
    english = {word for text in texts_of(boards.WORKED) for word in text.split() if word.isalpha()}
    for puzzle in hard_days()[:12]:
        # Of the board it is told only the numbers, and of the hints none of their words.
        wording = Wording(puzzle.clues, shipped(name))
        translated = [wording.worded(replace(hint, text="")) for hint in hints_of(puzzle)]
        assert tuple(translated) == hints_of(puzzle, shipped(name))
        words = {word for hint in translated for text in every_text(hint) for word in text.split()}
        assert words & english <= {"in"}


def test_status_notices_a_new_language_or_new_words(lotgen):
    write("p.yaml", "extends: daily")
    lotgen("--profile p.yaml --date 2027-01-04")

    def changed(language):
        write("p.yaml", f"extends: daily\nlanguage: {language}")
        report = lotgen("status --profile p.yaml --today 2027-01-01 --json", code=None).json()
        return report["changed"].get("2027-01-04")

    assert changed(SHIPPED / "en.po") is None
    assert changed("de") == ["language", "label"]
    entry = "Ask what can cover {cell}: only the {number}, taking {place}."
    assert entry in catalogues.read("en")
    own = write("own.po", f'msgid "{entry}"\nmsgstr "{{cell}}: {{number}}, {{place}}."')
    assert changed(own) == ["language"]
