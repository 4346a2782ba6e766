"""What a publisher brings to a book: its front matter, and a layout."""

from pathlib import Path

import pytest

from lotgen.editing.front_matter import read_front_matter
from lotgen.errors import InputError
from lotgen.render import template
from tests.kit import boards, pdfs
from tests.kit.command import write
from tests.kit.packs import write_pack


def front(text):
    return read_front_matter(Path(write("book.yaml", text)))


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Author: no", "author", "no"),
        ("author:", "author", None),
        ("author: 'Our #1'  # A comment.", "author", "Our #1"),
        ("ISBN: ISBN-13 978–0–306–40615–7", "isbn", "978-0-306-40615-7"),
        ("isbn: 0306406152", "isbn", "0306406152"),
        ("isbn: 0-8044-2957-x", "isbn", "0-8044-2957-X"),
        (
            "copyright: |\n  © Us\n  All rights reserved",
            "copyright",
            ("© Us", "All rights reserved"),
        ),
        ("introduction: |\n  One\n  line.\n\n  Two.", "introduction", ("One line.", "Two.")),
        ("introduction: >\n  One\n  line.\n\n  Two.", "introduction", ("One line.", "Two.")),
        ("introduction: |\n  One\n  line.", "introduction", ("One line.",)),
        ("introduction: |\n  鉛筆と\n  消しゴム。", "introduction", ("鉛筆と消しゴム。",)),
    ],
)
def test_front_matter_is_read_as_people_type_it(text, field, value):
    assert getattr(front(text), field) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("author: A\nauther: B", "book.yaml:2: auther: unknown key; did you mean author"),
        ("isbn: 978-0-306-40615-8", "mistyped digit"),
        ("isbn: 9.78031E+12", "13 or 10 digits"),
        ("introduction: {a: b}", "expected text"),
        ("publisher: Our #1 Press", "book.yaml:1: publisher: YAML takes the # for a comment"),
        ("Just a sentence", "expected lines like"),
    ],
)
def test_a_slip_in_front_matter_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        front(text)


def test_a_copy_of_our_layout_can_be_restyled_and_given_more_pages(lotgen):
    ours = lotgen("print --show-template book").out
    dedication = '    title-pages(part)\n    page(include "extra.typ")\n'
    Path("style").mkdir()
    write("style/own.typ", ours.replace("    title-pages(part)\n", dedication))
    write("style/extra.typ", "These pages include a dedication.")
    lotgen("print -o book.pdf --template style/own.typ", write_pack([boards.WORKED]))
    texts = pdfs.texts("book.pdf")
    assert texts[2:4] == ["These pages include a dedication.", ""]
    assert texts[4].startswith("Contents How to play 7")
    assert texts[6].startswith("How to play")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\n#no-such-thing", "own.typ:2"),
        ('#read("../pack.json")', "own.typ:1"),
        ('#import "@local/style:1.0.0": *', "the package '@local/style:1.0.0'"),
    ],
)
def test_a_fault_in_a_template_is_named(lotgen, source, cause):
    Path("style").mkdir()
    write("style/own.typ", source)
    line = f"print {write_pack([boards.WORKED])} -o book.pdf --template style/own.typ"
    assert cause in lotgen(line, code=2).err
    assert not Path("book.pdf").exists()


# These are only read, and never handed to Typst.
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('Hello\n#import "@preview/cetz:0.4.0": *', "own.typ:2: the package '@preview/cetz:0.4.0'"),
        ('#include "parts.typ"', "parts.typ:1: the package '@preview/deep:1.0.0'"),
        ('/*\n// */ #import "@preview/a:1.0.0"', "the package '@preview/a:1.0.0'"),
        ('#import "@pre" + "view/a:1.0.0"', "must name a file outright"),
        ('#import "\\u{40}preview/a:1.0.0"', "must name a file outright"),
        ("#{ if false { } else include name }", "must name a file outright"),
        ('#eval("imp" + "ort name")', "may not use eval"),
    ],
)
def test_a_template_that_could_fetch_a_package_is_refused(source, cause):
    write("parts.typ", '#import "@preview/deep:1.0.0"')
    with pytest.raises(InputError, match=cause):
        template.own(Path(write("own.typ", source)))


def test_each_of_our_layouts_passes_as_ones_own():
    for kind in ("book", "booklet"):
        source = template.shipped(kind).source
        assert template.own(Path(write("own.typ", source))).source == source
