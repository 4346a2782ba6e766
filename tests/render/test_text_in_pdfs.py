"""Text in a PDF is right, or refused."""

import unicodedata
from pathlib import Path

import pytest

from tests.kit import boards, pdfs
from tests.kit.command import write

LONG = "The Thursday Evening Puzzle Circle of the Lower Valley Library, " * 2 + "and friends"


def printed(lotgen, title="Daily", author="(name)", options="", more="", code=0):
    pin = f"every_day: {{puzzle: '{boards.WORKED}', author: '{author}'}}"
    write("profile.yaml", f"series: s\ntitle: '{title}'\n{pin}\n{more}")
    lotgen("--date 2027-01-04")
    return lotgen(f"print --date 2027-01-04 -o day.pdf {options}", code=code)


def left_to_right(path):
    """Return the words of the first line as they are seen, each with its letters from the left."""
    page = pdfs.words(path)[0]
    line = sorted((word for word in page if word[2] < page[0][4] - 3), key=lambda word: word[1])
    return " ".join("".join(filter(str.isalnum, word[0])) for word in line).split()


@pytest.mark.parametrize(
    ("title", "seen"),
    [
        ("אבג דה", ["הד", "גבא"]),
        ("אב 12", ["12", "בא"]),
        ("Up \u202edown", ["Up", "down"]),
        ("Up\u2069\u2067 אב", ["Up", "בא"]),
    ],
)
def test_a_title_runs_its_own_way_and_never_turns_the_date_beside_it(lotgen, title, seen):
    printed(lotgen, title)
    lotgen("convert 2027-01-04 --to pdf -o slot.pdf")
    assert left_to_right("slot.pdf") == [*seen, "Monday", "4", "January", "2027"]


def test_hebrew_and_arabic_reach_the_page_and_can_be_copied(lotgen):
    printed(lotgen, "שלום", "محمد")
    assert set("שלוםمحمد") <= set(unicodedata.normalize("NFKC", pdfs.texts("day.pdf")[0]))
    assert pdfs.fonts("day.pdf")


@pytest.mark.parametrize("blank", ["", "234 abcdefghijklmnopqrstuvwxyz"])
def test_a_font_with_only_kanji_loses_no_numbers_and_no_rules(lotgen, blank):
    pdfs.make_font("kanji.otf", "四角", blank)
    printed(lotgen, "四角", options="--font kanji.otf")
    assert any("Blobs" in name for name in pdfs.fonts("day.pdf"))
    assert pdfs.texts("day.pdf")[0].startswith("四角 Cut the grid")
    for name, font in {"own.pdf": "--font kanji.otf", "usual.pdf": ""}.items():
        lotgen(f"convert 2027-01-04 --to pdf --no-caption -o {name} {font}")
    assert pdfs.fonts("own.pdf") == pdfs.fonts("usual.pdf")


def test_an_installed_japanese_font_is_found(lotgen):
    pdfs.need_japanese_font()
    printed(lotgen, "四角に切れ", "山田", more="language: ja")
    text = pdfs.texts("day.pdf")[0].replace(" ", "")
    assert all(words in text for words in ("四角に切れ", "山田", "2027年1月4日"))
    assert any("IPA" in name or "CJK" in name for name in pdfs.fonts("day.pdf"))


def test_a_letter_that_no_font_has_is_not_printed_as_a_box(lotgen):
    # Unicode has not assigned this one.
    refusal = printed(lotgen, "Our \u0378 day", code=2).err
    assert all(words in refusal for words in ("U+0378", "Our ", "--font"))
    assert not Path("day.pdf").exists()


def test_a_font_that_cannot_be_used_says_why(lotgen):
    pdfs.make_font("locked.otf", "D", rights=2)
    for font, cause in {
        "profile.yaml": "not a usable TrueType font",
        "gone.ttf": "cannot be read",
        "locked.otf": "does not let a PDF embed it",
    }.items():
        assert cause in printed(lotgen, options=f"--font {font}", code=2).err


@pytest.mark.parametrize("options", ["", "--per-page 6", "--paper a5 --per-page 2"])
def test_a_long_credit_or_title_is_wrapped_and_not_shrunk(lotgen, options):
    printed(lotgen, LONG, LONG.upper(), options)
    text = pdfs.texts("day.pdf")[0]
    assert LONG in text
    assert f"by {LONG.upper()}" in text
    assert min(pdfs.type_sizes("day.pdf")) >= 7
    assert pdfs.inks("day.pdf")[0].right >= 47


def test_a_word_that_is_longer_than_a_line_is_cut(lotgen):
    printed(lotgen, "W" * 120)
    assert pdfs.texts("day.pdf")[0].count("W") == 120
    assert pdfs.inks("day.pdf")[0].right >= 47
