"""`print` with stored days: a booklet."""

import pytest
from pypdf import PdfReader

from lotgen.base import extras
from tests.kit import boards, pdfs
from tests.kit.command import ARCHIVE, signed, write

WEEK = "--date 2027-01-04 --days 7"
PINNED = f"series: s\nevery_day: {{puzzle: '{boards.DEEP_TRIAL}'}}"


@pytest.mark.parametrize(
    ("options", "pages", "size"),
    [
        ("--per-page 1", 8, (595, 842)),
        ("--per-page 2 --paper Letter", 5, (612, 792)),
        ("", 3, (595, 842)),
        ("--per-page 6", 3, (595, 842)),
    ],
)
def test_a_week_on_paper(lotgen, options, pages, size):
    write("profile.yaml", PINNED)
    lotgen(WEEK)
    lotgen(f"print {WEEK} -o week.pdf {options}")
    booklet, texts = PdfReader("week.pdf").pages, pdfs.texts("week.pdf")
    assert len(booklet) == pages
    assert tuple(map(round, booklet[0].mediabox[2:])) == size
    assert ["Cut the grid" in text for text in texts] == [True] + [False] * (pages - 1)
    assert "outline" not in texts[0]
    assert [": answers" in text for text in texts] == [False] * (pages - 1) + [True]
    sunday = signed("output/s/2027-01-10.json")
    numbers = " ".join(str(clue["area"]) for clue in sunday["clues"])
    for text in texts[-2:]:
        assert f"Sunday 10 January 2027 {sunday['grade']['label']} {numbers}" in text
    assert not any(page.images for page in booklet)
    assert pdfs.fonts("week.pdf")


def test_a_paper_with_no_room_for_the_boards_is_refused(lotgen):
    write("profile.yaml", PINNED)
    lotgen(WEEK)
    for options in ("--paper a6 --per-page 6", "--paper 1x1in", "--paper 2x2in"):
        assert "no room for" in lotgen(f"print {WEEK} -o week.pdf {options}", code=2).err


def pinned(lotgen, title, author):
    write(
        "p.yaml",
        f"series: s\ntitle: '{title}'\nevery_day:\n  puzzle: {boards.WORKED}\n  author: {author}",
    )
    lotgen("--profile p.yaml")


def test_titles_and_authors_come_out_as_typed(lotgen):
    title, author = 'Café <b> & "Co" (x)\\#panic() *a* $b$ --', "Łucja Dvořák & Ψ <i>"
    pinned(lotgen, title, author)
    lotgen("print --profile p.yaml -o day.pdf")
    text = pdfs.texts("day.pdf")[0]
    assert title in text
    assert f"by {author}" in text


def test_past_days_that_are_missing_and_other_files_are_refused(lotgen):
    week = "--date 2020-01-06 --days 7"
    refusal = lotgen(f"print {week} -o week.pdf --profile classic --out", "my days", code=2).err
    assert f"`lotgen {week} --profile classic --out 'my days'`" in refusal
    lotgen("--date 2020-01-06")
    assert "lacks 2020-01-07 to 2020-01-12" in lotgen(f"print {week} -o week.pdf", code=2).err
    lotgen("--date 2027-01-04")
    assert (
        "not overwritten"
        in lotgen(f"print --date 2027-01-04 -o {ARCHIVE}/2027-01-04.json", code=2).err
    )


@pytest.mark.parametrize(
    "line", ["print -o x.pdf", "convert 2x2:4c --to pdf -o x.pdf", "tune --html x.html"]
)
def test_without_the_extra_it_says_how_to_install_it(lotgen, monkeypatch, line):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert "pip install '.[editor]'" in lotgen(line, code=2).err


def test_a_title_cut_in_the_middle_of_an_emoji_is_still_drawn(lotgen):
    write("cut.json", rf'{{"title": "Fun \ud83d", "puzzle": "{boards.WORKED}"}}')
    lotgen("convert cut.json --to pdf -o cut.pdf")
    assert "Fun \ufffd" in pdfs.texts("cut.pdf")[0]
