import json
import re
import subprocess
import sys
from functools import partial
from html import escape
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lotgen import count, read_puzzle, verify_file
from lotgen.editing import solving
from tests.kit import boards, reference
from tests.kit.command import ARCHIVE, COMMAND, process, signed, write

FIELDS = "source line status reason width height clues solutions solution".split()  # noqa: SIM905
FIELDS += ["two_solutions", "grade", "level", "effort", "feel"]


def test_the_answer_is_drawn_with_its_grade(lotgen):
    assert lotgen("solve", boards.WORKED).out.splitlines()[:11] == [
        "3x3:a2a3d4: 3x3, one solution",
        "┌───┬───────┐",
        "│ · │ 2   · │",
        "│   ├───────┤",
        "│ 3 │ ·   · │",
        "│   │       │",
        "│ · │ ·   4 │",
        "└───┴───────┘",
        "Level 1, Beginner.",
        "Grade: chain 3, hardest technique one_fit.",
        "Feel: work 7, effort 2, opening 3, coast 100%, hint steps 0.",
    ]


def test_several_solutions_show_two_and_where_they_differ(lotgen):
    out = lotgen("solve", "3x2:2a2a2a", code=1).out
    assert out.count("┌") == 2
    assert "│ 2 │ ·*│ 2*│" in out
    assert "around the 2 in row 1, column 3; the 2 in row 2, column 2." in out


def test_no_solution_and_no_grade_say_why(lotgen):
    assert "no solution: the numbers sum to 8 on 9 cells" in lotgen("solve 3x3:a2a3d3", code=1).out
    assert "it needs guessing" in lotgen("solve --explain", boards.NEEDS_GUESSING).out


def test_explain_draws_the_board_beside_each_argument(lotgen):
    assert (
        """
      1   2   3
    ┌───┬───────┐   Rectangle 2 of 3 (one_fit)
  1 │ ·#│ 2   · │
    │   ├───────┤   The 3 in row 2, column 1 has one way left: column 1, rows 1–3. Any other would
  2 │ 3*│ ·/  ·/│   run into the rectangle of the 4 in row 3, column 3 or the edge.
"""
        in lotgen("solve --explain", boards.WORKED).out
    )
    out = lotgen("solve --explain 4x4:a2a4_3e3b4b").out
    assert out.index("Rectangle 1 of 5") < out.index("Suppose the") < out.index("Rectangle 5 of 5")
    assert out.count("Suppose the") == 1


def test_explain_shows_only_the_part_of_a_large_board_that_matters(lotgen):
    out = lotgen("solve --explain", write("wide.txt", "2 . " * 20 + "\n" + "1 " * 40)).out
    pictures = out[out.index("Key:") :]
    assert max(map(len, pictures.splitlines())) <= 100
    assert " 39  40" in pictures


def test_json_explains_each_rectangle_with_a_line_for_each_step(lotgen):
    texts = lotgen("solve --json --explain 4x4:a2a4_3e3b4b").json()["explanation"]
    (argued,) = [text.splitlines() for text in texts if "\n" in text]
    assert (len(texts), argued[0][:7], argued[-1][:11]) == (5, "Suppose", "That leaves")


def test_the_page_says_all_that_the_terminal_does_and_a_name_stays_text(lotgen):
    name = write("<b>.txt", boards.WORKED)
    inputs = name, boards.AMBIGUOUS, boards.NEEDS_GUESSING, "3x3:a2a3d3", "gone.txt"
    result = lotgen("solve --html out.html", *inputs, code=2)
    page = Path("out.html").read_text(encoding="utf-8")
    assert (page.count('class="stepper"'), page.count("<svg")) == (1, 5)
    said = [line for line in (result.out + result.err).splitlines() if re.match(r"[\w<]", line)]
    assert len(said) > 10
    assert [line for line in said if escape(line) not in page] == []
    one, other = page.split("several solutions")[1].split("<svg")[1:3]
    assert one.split("</svg>")[0] != other.split("</svg>")[0]


def test_the_page_never_replaces_an_input_or_another_kind_of_file(lotgen):
    for name in (write("board.html", boards.WORKED), write("p.yaml", boards.WORKED)):
        assert "not overwritten" in lotgen(f"solve board.html --html {name}", code=2).err
        assert Path(name).read_text() == boards.WORKED


def test_json_has_a_line_for_each_puzzle_in_order(lotgen):
    write(
        "many.txt",
        "\n".join([boards.WORKED, "oops", "", boards.AMBIGUOUS, "3x3:a2a3d3", "shikaku/3/2/3h.h"]),
    )
    run = lotgen("solve --json many.txt gone.txt -", code=2, stdin=b"2 .\n2 .")
    results = run.lines()
    assert all(list(result) == FIELDS for result in results)
    assert [
        (each["source"], each["line"], each["status"], each["solutions"]) for each in results
    ] == [
        ("many.txt", 1, "unique", 1),
        ("many.txt", 2, "error", None),
        ("many.txt", 4, "multiple", 2),
        ("many.txt", 5, "none", 0),
        ("many.txt", 6, "unique", 1),
        ("gone.txt", None, "error", None),
        ("-", 1, "unique", 1),
    ]
    assert results[0]["grade"] == {
        "hardest": "one_fit",
        "chain": 3,
        "trial_depth": None,
        "waves": ["one_fit"] * 3,
    }
    assert results[0]["solution"][0] == {"row": 0, "col": 1, "height": 1, "width": 2}
    assert (results[2]["solution"], results[2]["grade"], results[2]["effort"]) == (None, None, None)
    assert results[4]["clues"][1]["area"] is None
    assert "many.txt, line 2: 'oops'" in run.err


def test_a_stored_date_or_its_file(lotgen):
    assert "lacks 2099-01-05" in lotgen("solve 2099-01-05", code=2).err
    lotgen("--date 2099-01-05")
    path = ARCHIVE / "2099-01-05.json"
    for result in lotgen("solve --json 2099-01-05", path).lines():
        assert result["solution"] == signed(path)["solution"]


def test_a_count_at_its_work_limit_is_undecided(lotgen, monkeypatch):
    monkeypatch.setattr(solving, "count", partial(count, work_limit=1e-9))
    assert "undecided" in lotgen("solve", boards.NEEDS_GUESSING, code=1).out


def test_limits_are_stated(lotgen):
    write("big.txt", " " * (10 * 2**20 + 1))
    write(
        "field.txt",
        "\n".join(" ".join("?" if row == col else "." for col in range(99)) for row in range(99)),
    )
    error = lotgen("solve big.txt field.txt shikaku/101/101/g", code=2).err
    assert all(limit in error for limit in ("10 MB", "50,000 candidate", "100x100"))


@pytest.mark.parametrize("form", ["puzzlink", "tatham", "pzprv3", "grid", "csv"])
def test_convert(lotgen, form):
    assert read_puzzle(lotgen(f"convert {boards.DEEP_TRIAL} --to {form}").out) == read_puzzle(
        boards.DEEP_TRIAL
    )


def test_convert_refuses_what_a_form_cannot_hold(lotgen):
    refused = lotgen("convert shikaku/3/2/3h.h --to tatham", code=2)
    assert (refused.out, "cannot hold a ?" in refused.err) == ("", True)
    write("two.txt", f"{boards.WORKED}\n{boards.CORNERS}")
    assert "several puzzles" in lotgen("convert two.txt --to grid", code=2).err
    assert lotgen("convert two.txt --to tatham").out.split() == [boards.WORKED, boards.CORNERS]


def test_svg_keeps_titles_and_authors_as_typed(lotgen):
    title, author = 'Café <b> & "Co" – ½', "Zoë O'Brien & <i>"
    write(
        "p.yaml",
        f"series: s\ntitle: {title}\nevery_day:\n  puzzle: {boards.WORKED}\n  author: {author}",
    )
    lotgen("--profile p.yaml --date 2099-01-05")
    for source in ("2099-01-05", "output/s/2099-01-05.json"):
        svg = ElementTree.fromstring(lotgen(f"convert {source} --to svg --profile p.yaml").out)
        texts = [each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")]
        assert texts == [f"{title}, Monday 5 January 2099", f"by {author}", "2", "3", "4"]


def test_an_ascii_locale_still_gets_its_frame():
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "┌───┬" in process(f"solve {boards.WORKED}", env=bare, encoding="utf-8").out


@pytest.mark.skipif(sys.platform == "win32", reason="it needs head")
def test_a_closed_pipe_is_no_error():
    write("many.txt", f"{boards.DEEP_TRIAL}\n" * 300)
    done = subprocess.run(
        ["sh", "-c", '"$@" solve many.txt | head -1', "-", *COMMAND], capture_output=True
    )
    assert (done.stdout.count(b"\n"), done.stderr) == (1, b"")


def test_shapes_are_solved_and_shown(lotgen):
    write("shapes.txt", boards.SHAPES)
    out = lotgen("solve shapes.txt --html page.html").out
    assert all(each in out for each in ("one solution", " ?□", " 6↕", "□ square  ↕ tall"))
    assert "<title>the tall 6 in row 2, column 4</title>" in Path("page.html").read_text("utf-8")
    assert lotgen("solve --json shapes.txt").json()["clues"] == [
        {"row": 0, "col": 0, "area": None, "shape": "square"},
        {"row": 1, "col": 3, "area": 6, "shape": "tall"},
        {"row": 2, "col": 1, "area": 2},
    ]


def test_an_svg_draws_each_shape_as_a_rounded_outline(lotgen):
    svg = lotgen("convert --to svg", "?:square 2:tall\n2:wide .").out
    outlines = [each for each in ElementTree.fromstring(svg).iter() if each.get("rx")]
    sides = [(0, 0, float(each.get("height")), float(each.get("width"))) for each in outlines]
    assert list(map(reference.shape, sides)) == ["square", "tall", "wide"]


@pytest.mark.parametrize(
    ("title", "isolated"),
    [
        ("Daily \u202eevil", "Daily evil"),
        ("שלום\u2069\u202e", "\u2067שלום\u2069"),
        ("Daily שלום", "\u2066Daily שלום\u2069"),
    ],
)
def test_a_title_cannot_reverse_the_date_beside_it(lotgen, title, isolated):
    day = json.dumps({"title": title, "date": "2027-01-04", "grid": [[2, 0], [2, 0]]})
    assert f">{isolated}, Monday 4 January 2027</text>" in lotgen("convert --to svg", day).out


def test_a_pin_with_shapes_is_published_as_format_2(lotgen):
    write("shapes.txt", boards.SHAPES)
    pins = f"{{2027-01-04: {{puzzle: shapes.txt}}, 2027-01-05: {{puzzle: '{boards.WORKED}'}}}}"
    write("p.yaml", f"extends: daily\ndates: {pins}")
    for day, expected in (("2027-01-04", 2), ("2027-01-05", 1)):
        lotgen("--profile p.yaml --date", day)
        assert verify_file(f"output/lot-lines/{day}.json")["format"] == expected
    assert read_puzzle(lotgen("convert 2027-01-04 --to csv").out) == read_puzzle(boards.SHAPES)
