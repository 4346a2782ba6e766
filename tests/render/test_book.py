"""A book's interior, held to a print-on-demand service's rules."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from lotgen.editing import lessons
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH
from lotgen.language.reader import LANGUAGES, shipped
from lotgen.render import binding, book, pdf, template
from lotgen.render.paper import paper
from tests.kit import boards, pdfs
from tests.kit.command import write
from tests.kit.packs import packed, write_pack

EASY = ["6x6:1d2b6a2_4j3b5_3c5c5a", "6x6:c5a1a2e2a4a4_3c3a3b3b2b4b", "6x6:f8g5b6c4a2e3_4c4a"]
MEDIUM = "7x7:4h10d4h6c4_2c5c4b6b4f"
HARD = "8x8:f6b10g3b2i6c4a6l5e4_8c6_4b"
BOARDS = [*EASY, MEDIUM, HARD, boards.DEEP_TRIAL]
LONG = "The Thursday Evening Circle's Bigbookofunbreakablepuzzlewords: puzzles for long journeys"
FULL_PAGES = ("puzzles", "nudges", "answers")
FRONT = """\
author: A. Setter
publisher: Example Press
isbn: 978-0-306-40615-7
copyright: © 2040 Example Press
introduction: |
  Take a *pencil*,
  and #begin.

  Enjoy it.
"""


def typesetter(language):
    """Measure with Typst, but take each part of words for one page."""

    def measure(batch):
        return pdf.measures(pdf.Document(template.shipped("book"), batch, language, None))

    return binding.Typesetter(lambda batch: 1, measure)


def laid_out(count, size, per_page=None, board=boards.WORKED):
    sections = lessons.sections_of([packed(board)] * count, ENGLISH)
    whole = book.Book(
        "Levels", book.FrontMatter(), lessons.first_lesson(ENGLISH), sections, ENGLISH
    )
    return list(binding.batches(whole, paper(size), per_page, typesetter(ENGLISH)))


def check_printable(path, gutter=0.375):
    inks = pdfs.inks(path)
    assert len(inks) % 2 == 0
    for number, ink in enumerate(inks, 1):
        if ink:
            inside, outside = (ink.left, ink.right) if number % 2 else (ink.right, ink.left)
            assert inside >= 72 * gutter
            assert min(outside, ink.top, ink.bottom) >= 18
    assert min(pdfs.type_sizes(path)) >= 7
    assert min(pdfs.line_weights(path)) >= 0.75
    assert max(pdfs.tones(path) - {1}) <= 0.9
    assert pdfs.fonts(path)


def check_pointers(texts, count):
    """Each page has its own number, and each pointer leads to the page that it names."""
    assert all(text.endswith(f" {at}") for at, text in enumerate(texts[2:], 3) if text)
    puzzles = [
        (int(number), at, int(nudge), int(answer))
        for at, text in enumerate(texts, 1)
        for number, nudge, answer in re.findall(
            r"Puzzle (\d+) [\d? ]+Nudge on page (\d+)\W+Answer on page (\d+)", text
        )
    ]
    assert [each[0] for each in puzzles] == list(range(1, count + 1))
    for number, page, nudge, answer in puzzles:
        assert f"Puzzle {number} page {page} " in texts[answer - 1]
        assert re.search(rf"\b{number} (After|Ask|Find|Try|The) ", texts[nudge - 1])


def test_a_pack_as_a_book(lotgen):
    write_pack(BOARDS, "Levels: Book <1>")
    lotgen("print pack.json -o book.pdf --book", write("book.yaml", FRONT))
    texts, reader = pdfs.texts("book.pdf"), PdfReader("book.pdf")
    assert {tuple(page.mediabox) for page in reader.pages} == {(0, 0, 432, 648)}
    assert (reader.metadata.title, reader.metadata.author) == ("Levels: Book <1>", "A. Setter")
    assert texts[0].startswith("Levels Book <1> 6 Shikaku puzzles A. Setter")
    assert texts[1].endswith("© 2040 Example Press Example Press ISBN 978-0-306-40615-7")
    assert texts[4] == "Introduction Take a *pencil*, and #begin. Enjoy it. 5"
    assert "Cut the grid" in texts[6]
    assert not re.search("outline|hidden", texts[6])
    listed = re.findall(r"([A-Z][a-z ]+?) (\d+)(?: Puzzles? \d+(?: to \d+)?)?", texts[2][9:])
    names = ["Introduction", "How to play", "Easy", "Medium", "Hard", "Expert", "Nudges", "Answers"]
    assert [name for name, _ in listed] == names
    for name, page in listed:
        assert int(page) % 2
        assert texts[int(page) - 1].startswith(name)
    assert "Ask what can cover a cell This is one step of puzzle" in texts[8]
    check_pointers(texts, 6)
    check_printable("book.pdf")
    clues = " ".join(clue.text for clue in packed(HARD).clues)
    assert sum(bool(re.search(rf"Puzzle 5 (page \d+ )?{clues}", text)) for text in texts) == 2
    first = Path("book.pdf").read_bytes()
    assert "no key at hand" in lotgen("print pack.json -o book.pdf --book book.yaml").out
    assert Path("book.pdf").read_bytes() == first


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    ["3x4in", "4.25x6.87in", "8.25x6in", "a4 --per-page 6", "8.5x11in", "6x9in --per-page 4"],
)
def test_any_trim_keeps_the_printers_rules(lotgen, options):
    write_pack([*BOARDS, boards.SHAPES], LONG)
    lotgen(f"print pack.json -o book.pdf --paper {options} --book", write("book.yaml", FRONT))
    check_printable("book.pdf")
    check_pointers(pdfs.texts("book.pdf"), 7)


def test_a_book_set_in_batches_looks_like_one_set_whole(lotgen, monkeypatch):
    write_pack([*EASY, MEDIUM])
    lotgen("print pack.json -o whole.pdf --paper 4x6in")
    monkeypatch.setattr(binding, "BATCH", 1)
    for name in ("joined.pdf", "again.pdf"):
        lotgen(f"print pack.json -o {name} --paper 4x6in")
    assert pdfs.pixels("joined.pdf") == pdfs.pixels("whole.pdf")
    assert PdfReader("joined.pdf").metadata.title == "Levels"
    joined = Path("joined.pdf").read_bytes()
    assert Path("again.pdf").read_bytes() == joined != Path("whole.pdf").read_bytes()


def test_the_rules_cover_shapes_and_hidden_numbers_if_a_board_has_them(lotgen):
    lotgen("print -o book.pdf", write_pack([boards.SHAPES]))
    rules = pdfs.texts("book.pdf")[4]
    assert all(words in rules for words in ("An outline around a number", "A ? is a hidden number"))


@pytest.mark.parametrize(
    ("count", "pages", "inches"),
    [(9, 1, 0.375), (140, 151, 0.5), (300, 301, 0.625), (480, 501, 0.75)],
)
def test_the_gutter_grows_with_the_book(count, pages, inches):
    batches = laid_out(count, "4x6in", per_page=1)
    assert batches[-1]["parts"][-1]["page"] >= pages
    assert all(batch["page"]["inside"] >= 72 * inches for batch in batches)
    assert all(batch["parts"][0]["page"] % 2 for batch in batches)


@pytest.mark.parametrize(
    ("count", "size", "per_page", "cause"),
    [
        (780, "6x9in", 1, "at most 828 can be bound"),
        (570, "8.5x11in", 1, "at most 590 can be bound"),
        (6, "4x6in", 6, "under 7 pt"),
        (1, "2x9in", None, "at least 3in"),
    ],
)
def test_what_a_printer_would_refuse_is_refused(count, size, per_page, cause):
    with pytest.raises(InputError, match=cause):
        laid_out(count, size, per_page, board=boards.WORKED if count > 9 else boards.DEEP_TRIAL)


def test_overlapping_labels_make_one_section_each_with_numbers_that_run_on():
    sections = lessons.sections_of(
        [packed(each) for each in (MEDIUM, *EASY, HARD, MEDIUM)], ENGLISH
    )
    found = [(each.label, [entry.number for entry in each.entries]) for each in sections]
    assert found == [("Easy", [1, 2, 3]), ("Medium", [4, 5]), ("Hard", [6])]


def test_each_section_teaches_its_new_idea_by_a_hint_of_one_of_its_puzzles():
    bodies = [packed(each) for each in (EASY[0], MEDIUM, HARD)]
    sections = lessons.sections_of(bodies, ENGLISH)
    titles = ["Ask what can cover", "Find the cells that a number always", "Try a rectangle"]
    for section, own, title in zip(sections, bodies, titles, strict=True):
        lesson = section.lessons[-1]
        at = len(lesson.steps[0].drawn)
        hint = own.hints[at]
        assert lesson.title.startswith(title)
        assert lesson.steps[0].drawn == tuple(each.rect for each in own.hints[:at])
        assert [step.text for step in lesson.steps[:-1]] == [step.text for step in hint.because]
        assert lesson.steps[-1].shaded == (hint.rect,)


def test_a_nudge_points_to_the_first_trial_and_names_no_rectangle():
    hard = packed(HARD)
    at, step = next(
        (at, step)
        for at, hint in enumerate(hard.hints)
        for step in hint.because
        if step.technique == "trial"
    )
    (section,) = lessons.sections_of([hard], ENGLISH)
    tried = f"Try each way to draw {hard.clues[step.clue]}."
    assert re.fullmatch(rf"After {at} rectangles?: {tried}", section.entries[0].nudge)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.json", "there is no file gone.json"),
        ("one.txt", "`lotgen convert one.txt --to pdf"),
        ("one.txt --days 7", "do not go with a pack"),
        ("one.txt --paper 6x9", "such as 6x9in"),
        ("--book book.yaml", "needs a pack"),
        ("one.txt --book gone.yaml", "gone.yaml cannot be read"),
        ("one.txt --template gone.typ", "gone.typ cannot be read"),
    ],
)
def test_a_slip_is_named(lotgen, line, cause):
    write("one.txt", boards.WORKED)
    assert cause in lotgen(f"print {line} -o book.pdf", code=2).err


@pytest.mark.slow
@pytest.mark.parametrize("size", ["6x9in", "a5"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_in_every_language_no_words_run_into_the_page_number(lotgen, language, size):
    if language == "ja":
        pdfs.need_japanese_font()
    puzzles = [packed(board, language) for board in BOARDS] * 12
    words = shipped(language)
    whole = book.Book(
        "Levels",
        book.FrontMatter(),
        lessons.first_lesson(words),
        lessons.sections_of(puzzles, words),
        words,
    )
    batches = list(binding.batches(whole, paper(size), 4, typesetter(words)))
    parts = [part for batch in batches for part in batch["parts"] if part["kind"] in FULL_PAGES]
    assert sum(part["kind"] == "nudges" for part in parts) >= 2
    shown = {**batches[0], "parts": parts}
    data = pdf.typeset(pdf.Document(template.shipped("book"), shown, words, None))
    Path("book.pdf").write_bytes(data)
    floor = shown["page"]["height"] - shown["page"]["edge"]
    lowest = []
    for part, page in zip(parts, pdfs.words("book.pdf"), strict=True):
        # The box of a word reaches a little below its line.
        assert [word[0] for word in page if word[4] > floor + 3] == [str(part["page"])]
        if part["kind"] == "nudges":
            lowest.append(max(word[4] for word in page if word[4] <= floor + 3))
    assert lowest[0] > floor - 60
    assert min(pdfs.type_sizes("book.pdf")) >= 7
