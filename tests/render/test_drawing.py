"""`convert` to SVG and PDF: one board for a place on a page."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.kit import boards, pdfs
from tests.kit.command import contents, write

SVG = "{http://www.w3.org/2000/svg}"
AUTHOR = "The Thursday <b>Evening</b> Puzzle Circle & its many friends"
DAY = "convert 2027-01-04 --profile p.yaml"


def stored(lotgen, more=""):
    pin = f"every_day: {{puzzle: '{boards.DEEP_TRIAL}', author: '{AUTHOR}'}}"
    write("p.yaml", f"series: s\ntitle: Daily\n{pin}\n{more}")
    lotgen("--profile p.yaml --date 2027-01-04")


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text"))


@pytest.mark.parametrize(
    ("width", "points"), [("80mm", 226.772), ("2in", 144), ("4,5 cm", 127.559), ("13pc", 156)]
)
def test_a_drawing_has_its_exact_width_and_the_board_fills_it(lotgen, width, points):
    stored(lotgen)
    lotgen(f"{DAY} --to pdf -o drawn.pdf --width", width)
    (page,) = PdfReader("drawn.pdf").pages
    assert float(page.mediabox.width) == pytest.approx(points, abs=0.001)
    assert f"Daily, Monday 4 January 2027 by {AUTHOR} 3 5 3" in pdfs.texts("drawn.pdf")[0]
    assert min(pdfs.type_sizes("drawn.pdf")) >= 7
    assert min(pdfs.line_weights("drawn.pdf")) >= 0.75
    left, _, right, bottom = pdfs.inks("drawn.pdf")[0]
    assert max(left, right, bottom) <= 1
    svg = lotgen(f"{DAY} --to svg --width", width).out
    root = ElementTree.fromstring(svg)
    assert root.get("width") == width.replace(",", ".").replace(" ", "")
    assert float(root.get("viewBox").split()[2]) == points
    assert f"by {AUTHOR} 3 5 3" in words(svg)


def test_the_answer_without_a_caption_is_a_square_of_its_rectangles(lotgen):
    svg = lotgen(f"convert {boards.WORKED} --to svg --width 92pt --answer --no-caption").out
    root = ElementTree.fromstring(svg)
    assert (root.get("height"), words(svg)) == ("92pt", "2 3 4")
    board = root.find(f"{SVG}g")
    assert board.get("transform") == "translate(1 1) scale(0.750000)"
    outlines = {
        tuple(int(each.get(name, 0)) for name in ("x", "y", "width", "height"))
        for each in board.iter(f"{SVG}rect")
    }
    assert outlines == {(0, 0, 40, 120), (40, 0, 80, 40), (40, 40, 80, 80), (0, 0, 120, 120)}


def test_a_pdf_draws_each_shape_as_an_outline_of_that_shape(lotgen):
    write("shapes.txt", "?:square 2:tall 2:wide\n. . .")
    lotgen("convert shapes.txt --to pdf --width 302pt --no-caption -o drawn.pdf")
    assert pdfs.texts("drawn.pdf") == ["? 2 2"]
    (rows,) = pdfs.pixels("drawn.pdf")
    for cell, size in enumerate([(66, 66), (50, 84), (84, 50)]):
        inside = [row[100 * cell + 5 : 100 * cell + 97] for row in rows[5:97]]
        width = max(len(row.strip(b"\xff")) for row in inside)
        height = sum(bool(row.strip(b"\xff")) for row in inside)
        assert (width, height) == pytest.approx(size, abs=2)


def test_a_caption_of_two_lines_keeps_its_date_whole(lotgen):
    stored(lotgen)
    svg = lotgen(f"{DAY} --to svg --answer --width 45mm").out
    assert ">Monday 4 January 2027</text>" in svg
    lotgen(f"{DAY} --to pdf --answer --width 45mm -o drawn.pdf")
    tops = {word[0]: word[2] for word in pdfs.words("drawn.pdf")[0]}
    assert tops["Daily,"] < tops["Monday"] == tops["2027"]


def test_japanese_in_an_svg_wraps_without_spaces_and_never_before_a_full_stop(lotgen):
    write(
        "ja.json", f'{{"title": "長方形に分けます。数字が入ります。", "puzzle": "{boards.WORKED}"}}'
    )
    svg = lotgen("convert ja.json --to svg --width 65pt").out
    assert words(svg) == "長方形に分けま す。数字が入りま す。 2 3 4"


def test_a_puzzle_of_a_list_has_its_own_title_and_author(lotgen):
    puzzles = [{"title": "One", "author": "Ann"}, {"title": "Two"}]
    write("list.json", json.dumps([each | {"puzzle": boards.WORKED} for each in puzzles]))
    assert words(lotgen("convert list.json --to svg --number 2").out) == "Two, puzzle 2 2 3 4"


def test_a_caption_is_in_the_days_language(lotgen):
    stored(lotgen, "language: de")
    svg = lotgen("convert output/s/2027-01-04.json --to svg --answer").out
    assert "Montag, 4. Januar 2027" in words(svg)


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (f"{boards.AMBIGUOUS} --to svg --answer -o new.svg", 1, "not have exactly one solution"),
        (f"{boards.WORKED} --to svg --width 80", 2, "such as 80mm"),
        (f"{boards.WORKED} --to svg --width 0mm", 2, "over 0"),
        (f"{boards.DEEP_TRIAL} --to pdf --width 10mm -o new.pdf", 2, "needs --width 19mm"),
        (f"{boards.WORKED} --to grid --answer", 2, "only go with a picture"),
        (f"{boards.WORKED} --to svg -o p.yaml", 2, "not overwritten"),
        ("own.txt --to tatham -o own.txt", 2, "is an input"),
        ("own.txt --to svg --number 2", 2, "no puzzle 2"),
    ],
)
def test_a_refusal_writes_nothing(lotgen, line, code, cause):
    write("p.yaml", "series: s")
    write("own.txt", boards.WORKED)
    before = contents(Path())
    assert cause in lotgen(f"convert {line}", code=code).err
    assert contents(Path()) == before
