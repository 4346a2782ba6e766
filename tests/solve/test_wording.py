import re
from collections import Counter
from dataclasses import replace

import pytest

from lotgen import read_puzzle
from lotgen.language.catalogue import ENGLISH
from lotgen.language.reader import SHIPPED, shipped
from lotgen.solve.hints.story import solve_in_words, story_of
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.hints.wording import Wording
from lotgen.solve.ladder import solve
from tests.kit import boards, catalogues
from tests.kit.command import write


def hints_of(puzzle, language=ENGLISH):
    return hints_for(puzzle, solve(puzzle).grade, language)


def texts_of(text, language=ENGLISH):
    return [hint.text for hint in hints_of(read_puzzle(text), language)]


# Two of its hints hold the same step.
REPEATS = "9x9:a4b3f3e4_4b4b14c4e6c6i2c2a3c6j4a3b6d3a"
# Boards that between them need every technique.
HARD = [
    read_puzzle(text)
    for text in (
        boards.DEEP_TRIAL,
        "9x9:4b3b4f4c6b4i4b6c2b6g12c8a4a4f2_2k6d",
        "9x9:c6d4a4d3b3c2b4g3b4a4b4a3b12b3a2b4g5e4g3b4a",
        "8x8:a2k12j5a6b4c3a5c3a2b3a6_3a4b4e2e",
        REPEATS,
        "9x9:6b3a4e4j3g4_4_6d3d4d4e12c2g4a2c4_6e6b",
        "7x7:g6d10c3d6e6c4f2_3b4c3_2a",
        "8x8:a3c3e2a2_10c6f6k6c4c4_2d6f3_3b4a",
        "8x8:b2a2a3b6a2c4e4d3c4d6c4b4c6e4c10g",
        "9x9:g8b6a2j6b3b4a4k8d8b12b6g4b3g2_3e2",
        "7x7:4b6a4k4e4b6b9d4d3b3d2a",
        "8x8:b6j4d2d4c4a4f4a6a12b6c3h4a2d3",
        "8x8:j6_6c4d4e4b4c6f4b6c6f12b2f",
        "9x9:4b3b4f4c6b4i4b6c2b6g12c8a4a4f2_2k6d",
        "8x8:2b2b3f6c4_3h6c4d8i4a10c6a4_2h",
        "8x8:b2b3_2b10b3b3b4_4b3f2f3b5a6d5f3d6e",
        "9x9:12e5f5j6m6_2_6c6c3a4e6d3b3d5c2a2a2b3",
        "8x8:b8d2a10j6i4c4c4_3c6e6c6a3d2c",
        "9x9:c6d4a4d3b3c2b4g3b4a4b4a3b12b3a2b4g5e4g3b4a",
        "9x9:4c3a3g4a4c3_4k6j8b6c4f2_2d12a4c3b3c3a3a",
    )
]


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


@pytest.mark.parametrize(
    ("board", "left"),
    [
        (HARD[1], "So the 3 must lie flat."),
        (HARD[2], "So the 5 must stand upright."),
        (HARD[3], "So the 4 must be a square."),
    ],
)
def test_a_step_says_what_is_left_for_its_number(board, left):
    assert any(step.text.endswith(left) for hint in hints_of(board) for step in hint.because)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("en", "The 6 in row 2, column 4 must be tall, and only one tall rectangle fits"),
        ("de", "Die 6 in Zeile 2, Spalte 4 muss höher als breit sein"),
        ("ja", "2行4列の6は縦長でなければならず"),
    ],
)
def test_a_shape_is_given_as_the_reason(name, reason):
    assert texts_of(boards.SHAPES, shipped(name))[0].startswith(reason)


def test_a_number_that_its_shape_keeps_from_a_cell_is_named():
    kept_out = (
        "The square hidden number in row 3, column 1 could get there only in the wrong shape."
    )
    assert kept_out in texts_of(". 2 .\n. . .\n?:square . ?:tall")[0]


def test_a_whole_solve_refers_back_to_a_step_that_hints_repeat():
    puzzle = read_puzzle(REPEATS)
    grade, hints = solve(puzzle).grade, hints_of(puzzle)
    told = [text.split("\n") for text in solve_in_words(puzzle, grade)]
    references = [
        (hint.because[at], match)
        for hint, lines in zip(hints, told, strict=True)
        for at, line in enumerate(lines)
        if (match := re.fullmatch(r"Step (\d) of rectangle (\d+) still holds.", line))
    ]
    assert references
    for step, match in references:
        first = hints[int(match[2]) - 1].because[int(match[1]) - 1]
        assert set(step.rules_out) <= set(first.rules_out)
        assert match[0] in [frame.text for frame in story_of(puzzle, grade).frames]


def test_a_dead_end_says_who_could_have_reached_the_cell():
    hint = next(each for each in hints_of(read_puzzle(boards.DEEP_TRIAL)) if each.because)
    assert hint.because[0].dead_end == (
        "Then nothing could cover row 4, column 1: the 5 in row 4, column 2 would be used "
        "elsewhere, and the 6 in row 7, column 1 would be blocked."
    )


def test_a_long_hint_names_its_first_idea_any_trial_and_where_to_look():
    ideas = {
        "always_covers": "always covers",
        "sole_reach": "can reach",
        "no_room": "that traps",
        "unreachable": "that strands",
    }
    seen = set()
    for puzzle in HARD:
        for hint in hints_of(puzzle):
            if len(hint.because) < 2:
                continue
            first, *rest = hint.because
            trials = [step for step in rest if step.technique == "trial"]
            last = (trials or rest)[-1]
            _, start, end = hint.text.split(". ")
            assert ideas[first.reason] in start
            assert ("trial" in end) == bool(trials)
            assert f"the {puzzle.clues[first.clue].area}" in start
            for step, sentence in ((first, start), (last, end)):
                # A number that is left no room may have been located already.
                sentence = hint.text if step.reason == "no_room" else sentence
                assert f"row {step.cell.row + 1}, column {step.cell.col + 1}" in sentence
            seen.add(first.reason)
    assert seen == set(ideas)


@pytest.mark.parametrize("name", ["en", "de"])
def test_a_hint_is_short_and_a_step_is_a_sentence_or_two(name):
    for puzzle in HARD:
        for hint in hints_of(puzzle, shipped(name)):
            assert len(hint.text.split()) <= 50, hint.text
            assert all(step.text.count(".") <= 2 for step in hint.because)


def test_no_text_names_a_number_in_full_twice():
    for puzzle in HARD:
        for text in (text for hint in hints_of(puzzle) for text in every_text(hint)):
            names = Counter(re.findall(r"\d+ in row \d+, column \d+", text))
            assert max(names.values(), default=1) == 1, text


@pytest.mark.parametrize("name", ["de", "es", "fr", "ja"])
def test_a_day_can_be_put_in_another_language_from_its_fields_alone(name):
    english = {word for text in texts_of(boards.WORKED) for word in text.split() if word.isalpha()}
    for puzzle in HARD:
        # Of the board it is told only the numbers, and of the hints none of their words.
        wording = Wording(puzzle.clues, shipped(name))
        translated = [wording.worded(replace(hint, text="")) for hint in hints_of(puzzle)]
        assert tuple(translated) == hints_of(puzzle, shipped(name))
        words = {word for hint in translated for text in every_text(hint) for word in text.split()}
        # These words are also German, French or Spanish.
        assert words & english <= {"in", "rectangle", "a"}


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
