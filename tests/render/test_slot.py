"""A newspaper's slot: its size, its words, its ink, and yesterday's answer."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.kit import boards, pdfs
from tests.kit.command import signed, write

MM = 72 / 25.4
NOTE = "A *note* with #panic() and <b>$x$"
PROFILE = f"""\
series: s
title: The Gazette
every_day: {{size: 6x6, level: 1, style: scattered}}
dates:
  2099-01-06: {{puzzle: '{boards.WORKED}', author: A. Guest, note: '{NOTE}'}}
  2099-01-07: {{size: 12x8}}
"""
WEEK = "print --date 2099-01-05 --days 3"


@pytest.fixture(autouse=True)
def profile():
    write("profile.yaml", PROFILE)


def numbers(path):
    return " ".join(str(clue["area"]) for clue in signed(path)["clues"])


@pytest.mark.parametrize(("width", "height"), [(80, 120), (160, 70), (100, 100)])
def test_each_slot_has_the_size_asked_for_and_all_its_parts_in_solid_black(lotgen, width, height):
    assert "3 slots" in lotgen(f"{WEEK} --slot {width}x{height}mm -o week.pdf").out
    sizes = [(page.mediabox.width, page.mediabox.height) for page in PdfReader("week.pdf").pages]
    assert sizes == [pytest.approx((width * MM, height * MM), abs=0.01)] * 3
    guest = pdfs.texts("week.pdf")[1]
    for words in ("The Gazette", "Tuesday 6 January 2099", "by A. Guest", NOTE, "Cut the grid"):
        assert words in guest
    assert signed("output/s/2099-01-06.json")["grade"]["label"] in guest
    assert numbers("output/s/2099-01-06.json") in guest
    assert f"solution {numbers('output/s/2099-01-05.json')}" in guest
    assert pdfs.tones("week.pdf") == {0, 1}
    assert min(pdfs.line_weights("week.pdf")) >= 0.5
    for page in pdfs.words("week.pdf"):
        assert max(word[3] for word in page) <= width * MM + 0.5
        assert max(word[4] for word in page) <= height * MM + 1


def test_its_days_and_the_one_before_are_printed_picks(lotgen):
    lotgen(f"{WEEK} --slot 80x120mm -o week.pdf")
    assert re.findall(r"(?m)^(\S+): .*printed", Path("s.picks.yaml").read_text()) == [
        f"2099-01-0{day}" for day in (4, 5, 6, 7)
    ]
    assert "--force" in lotgen("swap 2099-01-04", code=2).err


def test_an_answer_that_readers_may_not_have_had_is_left_out(lotgen):
    lotgen("--date today")
    said = lotgen("print --date today --slot 80x120mm -o today.pdf").out
    assert "neither picked nor released" in said
    assert "solution" not in pdfs.texts("today.pdf")[0]
    assert len(list(Path("output/s").glob("2*.json"))) == 1
    lotgen("--date yesterday")
    assert "no answer" not in lotgen("print --date today --slot 80x120mm -o today.pdf").out
    assert "solution" in pdfs.texts("today.pdf")[0]


def test_the_first_day_of_a_series_has_no_yesterday(lotgen):
    write("profile.yaml", f"{PROFILE}start: 2099-01-05")
    assert "the series starts on 2099-01-05" in lotgen(f"{WEEK} --slot 80x120mm -o w.pdf").out
    assert ["solution" in page for page in pdfs.texts("w.pdf")] == [False, True, True]


@pytest.mark.parametrize("size", ["30x120mm", "80x40mm", "1x1in"])
def test_a_small_slot_is_refused_with_a_size_that_does_and_picks_nothing(lotgen, size):
    said = lotgen(f"{WEEK} --slot {size} -o {{date}}.svg", code=2).err
    assert not [*Path().glob("*.svg"), *Path().glob("*.picks.yaml")]
    lotgen(f"{WEEK} -o week.pdf --slot", re.search(r"--slot (\S+) or more", said)[1])


def test_a_file_for_each_day_looks_alike_in_every_form(lotgen):
    for form in ("pdf", "svg", "png"):
        lotgen(f"print --date 2099-01-05 --days 2 --slot 3x4in -o out/{{date}}.{form}")
    assert len(list(Path("out").iterdir())) == 6
    svg = ElementTree.parse("out/2099-01-06.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("216pt", "288pt")
    png = Image.open("out/2099-01-06.png")
    assert (png.size, tuple(map(round, png.info["dpi"]))) == ((1800, 2400), (600, 600))

    def unlikeness(day):
        (rows,) = pdfs.pixels(f"out/2099-01-0{day}.pdf")
        pdf = Image.frombytes("L", (216, 288), b"".join(rows))
        pair = [each.convert("L").resize((27, 36)).tobytes() for each in (pdf, png)]
        return sum(abs(one - other) for one, other in zip(*pair, strict=True))

    assert unlikeness(6) < unlikeness(5) / 2


def test_a_papers_own_template_is_used_and_held_to_the_size(lotgen):
    ours = lotgen("print --show-template slot").out
    write("own.typ", ours.replace("wrapped(day.title)", "upper(day.title)"))
    lotgen(f"{WEEK} --slot 80x120mm -o week.pdf --template own.typ")
    assert "THE GAZETTE" in pdfs.texts("week.pdf")[0]
    write("own.typ", ours.replace("#set page(width: width,", "#set page(width: 2 * width,"))
    said = lotgen(f"{WEEK} --slot 80x120mm -o week.pdf --template own.typ", code=2).err
    assert "one page of the slot's size for each day" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--slot 80x120mm -o week.png", "put {date} in its name"),
        ("--slot 80x120mm -o week.jpg", "a .pdf, .svg or .png"),
        ("--slot 80x120 -o week.pdf", "with their unit"),
        ("--slot 80x120in -o week.pdf", "at most 600mm"),
        ("--slot 80x120mm --paper a4 -o week.pdf", "goes with no"),
    ],
)
def test_a_slip_is_named(lotgen, options, cause):
    assert cause in lotgen(f"{WEEK} {options}", code=2).err
