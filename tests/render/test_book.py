"""A book's interior, held to a print-on-demand service's rules."""

import re
from pathlib import Path

import pytest
from lotgen.render.page import Stroke, Words
from lotgen.render.typesetter import Typesetter
from pypdf import PdfReader

from lotgen import read_puzzle
from lotgen.errors import InputError
from lotgen.language.catalogue import ENGLISH
from lotgen.render import book
from lotgen.render.paper import paper
from lotgen.solve.ladder import solve
from tests.kit import boards, pdfs
from tests.kit.command import signed, write
from tests.kit.packs import make_pack

MEASURE = Typesetter().measure
LONG = "The Thursday Evening Circle's Big Book: puzzles for long journeys and wet weekends"


def laid_out(count, size, per_page=None, title="Levels", board=boards.WORKED):
    puzzle = read_puzzle(board)
    solution = solve(puzzle).solution
    labelled = [("Hard" if at > count / 2 else "Easy", puzzle, solution) for at in range(count)]
    sections = book.sections_of(labelled)
    return book.pages(book.Book(title, sections, paper(size), ENGLISH, MEASURE, per_page))


def extent(mark):
    """Its left, top, right and bottom."""
    if isinstance(mark, Words):
        width, size = MEASURE(mark.text, mark.style), mark.style.size
        left = mark.x - width * {"left": 0, "centre": 0.5, "right": 1}[mark.align]
        return left, mark.y - size, left + width, mark.y + size / 4
    rim = mark.weight / 2 if isinstance(mark, Stroke) else 0
    return mark.x - rim, mark.y - rim, mark.x + mark.width + rim, mark.y + mark.height + rim


def check_printable(pages):
    gutter = next(
        inches * 72
        for most, inches in [(150, 0.375), (300, 0.5), (500, 0.625), (828, 0.75)]
        if len(pages) <= most
    )
    assert len(pages) % 2 == 0
    for number, page in enumerate(pages, 1):
        for mark in page.content.marks():
            left, top, right, bottom = extent(mark)
            inside, outside = (left, page.width - right)[:: 1 if number % 2 else -1]
            assert inside >= gutter
            assert min(outside, top, page.height - bottom) >= 18
            assert not isinstance(mark, Words) or mark.style.size >= 7


@pytest.mark.parametrize("size", ["3.5x5in", "4.25x6.87in", "a5", "8.25x6in", "8.5x8.5in", "a4"])
def test_any_trim_keeps_the_margins_and_the_type_size(size):
    check_printable(laid_out(15, size, title=LONG, board=boards.DEEP_TRIAL))


@pytest.mark.parametrize(("count", "least"), [(150, 151), (300, 301), (480, 501)])
def test_the_gutter_grows_with_the_book(count, least):
    pages = laid_out(count, "4x6in", per_page=1)
    assert len(pages) >= least
    check_printable(pages)


@pytest.mark.parametrize(
    ("count", "size", "per_page", "cause"),
    [
        (830, "a4", 1, "at most 828 can be bound"),
        (6, "4x6in", 6, "under 7 pt"),
        (1, "3x4in", None, "too small for the rules"),
        (1, "2x9in", None, "at least 3in"),
    ],
)
def test_what_a_printer_would_refuse_is_refused(count, size, per_page, cause):
    with pytest.raises(InputError, match=cause):
        laid_out(count, size, per_page, board=boards.WORKED if count > 9 else boards.DEEP_TRIAL)


def test_overlapping_labels_make_one_section_each_with_numbers_that_run_on():
    sections = book.sections_of([(label, at, ()) for at, label in enumerate("BAABACBC")])
    assert [(each.label, [level[:2] for level in each.levels]) for each in sections] == [
        ("A", [(1, 1), (2, 2), (3, 4)]),
        ("B", [(4, 0), (5, 3), (6, 6)]),
        ("C", [(7, 5), (8, 7)]),
    ]


def test_a_pack_as_a_book(lotgen):
    make_pack(lotgen, "--count 21 --title", "Levels: Book <1>")
    lotgen("print pack.json -o book.pdf")
    texts = pdfs.texts("book.pdf")
    assert {tuple(page.mediabox) for page in PdfReader("book.pdf").pages} == {(0, 0, 432, 648)}
    assert pdfs.all_embedded("book.pdf")
    assert min(pdfs.type_sizes("book.pdf")) >= 7
    assert texts[0].startswith("Levels: Book <1> 21 Shikaku puzzles")
    assert all(words in texts[2] for words in ("Cut the grid", "A worked example"))
    listed = re.findall(r"([A-Z][a-z ]+?)(?: Puzzles \d+ to \d+)? (\d+)", texts[1][9:])
    assert [name for name, _ in listed] == ["How to play", "Easy", "Hard", "Expert", "Answers"]
    assert all(texts[int(page) - 1].startswith(name) for name, page in listed)
    assert all(text.endswith(f" {at}") for at, text in enumerate(texts[1:], 2) if text)

    def pointers(words):
        pattern = rf"Puzzle (\d+) {words} (\d+) ([\d ]+)"
        return {
            int(number): (at, int(page), numbers.split())
            for at, text in enumerate(texts, 1)
            for number, page, numbers in re.findall(pattern, text)
        }

    puzzles, answers = pointers("Answer on page"), pointers("page")
    in_sections = sorted(signed("pack.json")["puzzles"], key=lambda each: each["height"])
    assert list(puzzles) == list(answers) == list(range(1, 22))
    for number, each in enumerate(in_sections, 1):
        clues = [str(clue["area"]) for clue in each["clues"]]
        assert puzzles[number][:2] == answers[number][:2][::-1]
        assert puzzles[number][2][: len(clues)] == answers[number][2][: len(clues)] == clues
    odd, even = pdfs.ink("book.pdf", 5), pdfs.ink("book.pdf", 6)
    assert odd.left > odd.right + 7
    assert (odd.left, odd.right) == pytest.approx((even.right, even.left), abs=1)
    first = Path("book.pdf").read_bytes()
    assert "no key at hand" in lotgen("print pack.json -o book.pdf --key none.pem").out
    assert Path("book.pdf").read_bytes() == first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.json", "there is no file gone.json"),
        ("one.txt", "`lotgen convert one.txt --to pdf"),
        ("one.txt --days 7", "do not go with a pack"),
        ("one.txt --paper 6x9", "such as 6x9in"),
    ],
)
def test_a_slip_is_named(lotgen, line, cause):
    write("one.txt", boards.WORKED)
    assert cause in lotgen(f"print {line} -o book.pdf", code=2).err
