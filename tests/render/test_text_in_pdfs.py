"""Text in a PDF is right, or refused."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lotgen.render.page import Style
from lotgen.render.typesetter import Typesetter
from lotgen.render.wrapping import estimate, set_apart, wrap

from lotgen.render import fonts
from tests.kit import boards, pdfs
from tests.kit.command import write

SETTER = Typesetter()
LONG = "The Thursday Evening Puzzle Circle of the Lower Valley Library, " * 2 + "and friends"


def printed(lotgen, title="Daily", author="(name)", options="", more="", code=0):
    pin = f"every_day: {{puzzle: '{boards.WORKED}', author: '{author}'}}"
    write("p.yaml", f"series: s\ntitle: '{title}'\n{pin}\n{more}")
    lotgen("--profile p.yaml --date 2027-01-04")
    return lotgen(f"print --profile p.yaml --date 2027-01-04 -o day.pdf {options}", code=code)


def left_to_right(line):
    return "".join(glyph.font.character(glyph) for glyph in SETTER.glyphs(line, False))


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("by אבג דה", "by הד גבא"),
        ("אבג 1948 abc", "abc 1948 גבא"),
        ("by אב (גד) x", "by (דג) בא x"),
        (f"by {set_apart('אב 12!')}, 7", "by !12 בא, 7"),
        ("by محمد", "by \ufeaa\ufee4\ufea4\ufee3"),
        ("سلام", "\u0645\ufefc\ufeb3"),
    ],
)
def test_hebrew_and_arabic_run_from_the_right_and_join(line, seen):
    assert left_to_right(line).replace("\ufee1", "\u0645") == seen


def test_a_wrapped_line_keeps_its_direction():
    lines = wrap("אבג דהו abc זח.", Style(10), 45, SETTER.measure)
    assert [left_to_right(line) for line in lines] == ["והד גבא", ".חז abc"]


def test_shaped_names_reach_the_page_and_can_be_copied(lotgen):
    printed(lotgen, "שלום", "محمد")
    text = unicodedata.normalize("NFKC", pdfs.texts("day.pdf")[0])
    assert set("שלוםمحمد") <= set(text)
    assert pdfs.all_embedded("day.pdf")


@pytest.mark.parametrize("blank", ["", "234 abcdefghijklmnopqrstuvwxyz"])
def test_a_font_with_only_kanji_loses_no_numbers_and_no_rules(lotgen, blank):
    pdfs.make_font("kanji.otf", "四角", blank)
    printed(lotgen, "四角", options="--font kanji.otf")
    text = pdfs.texts("day.pdf")[0]
    assert text.startswith("四角 Cut the grid")
    assert "2 3 4" in text
    chosen = Typesetter(Path("kanji.otf")).glyphs("四2a", False)
    assert [glyph.font.name for glyph in chosen] == ["Blobs", "DejaVuSans", "DejaVuSans"]
    # The first kanji, and the 2 in the middle of the board's top row.
    rows = pdfs.pixels("day.pdf")
    assert min(rows[56][50:64]) == 0
    top = next(at for at in range(100, 300) if max(rows[at][230:365]) < 100)
    assert min(min(row[285:310]) for row in rows[top + 10 : top + 40]) < 50


def test_an_installed_japanese_font_is_found(lotgen):
    pdfs.need_japanese_font()
    printed(lotgen, "四角に切れ", "山田", more="language: ja")
    text = pdfs.texts("day.pdf")[0]
    assert all(words in text for words in ("四角に切れ", "山田", "2027年1月4日"))
    assert pdfs.all_embedded("day.pdf")


def test_a_letter_that_no_font_has_is_not_printed_as_a_box(lotgen, monkeypatch):
    monkeypatch.setattr(fonts, "installed_fonts", lambda bold: [])
    refusal = printed(lotgen, "四角", code=2).err
    assert all(words in refusal for words in ("U+56DB", "四角", "--font"))
    assert not Path("day.pdf").exists()


def test_a_font_that_cannot_be_used_says_why(lotgen):
    pdfs.make_font("locked.otf", "四", rights=2)
    for font, cause in {
        "p.yaml": "not a usable TrueType font",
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
    assert pdfs.ink("day.pdf", 1).right >= 47


def test_japanese_wraps_without_spaces_and_never_before_a_full_stop():
    lines = wrap("長方形に分けます。数字が入ります。", Style(10), 80, estimate)
    assert lines == ["長方形に分けま", "す。数字が入りま", "す。"]


@settings(max_examples=150)
@given(
    st.text("ab W.-(é\u0301)אבمح12\u200d\u2067\u2069\u202e\xa0", max_size=60), st.integers(30, 200)
)
def test_any_text_wraps_to_its_width_and_loses_no_letter(text, width):
    lines = wrap(text, Style(10), width, SETTER.measure)
    assert [*filter(str.isalnum, "".join(lines))] == [*filter(str.isalnum, text)]
    assert all(SETTER.measure(line, Style(10)) <= width + 0.5 for line in lines)
