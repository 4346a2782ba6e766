"""Puzzles as other Shikaku projects keep them, and tables that only look like a board."""

import json
from pathlib import Path

import pytest

from lotgen import InputError, Puzzle, read_puzzle
from lotgen.board.turns import likeness, turned
from lotgen.formats.reader import read_entries
from tests.kit import boards

REPORTS = Path(__file__).parent / "reports"
EXPECTED = json.loads((REPORTS / "expected.json").read_text())

GRID = [[0, 0, 0, 0, 3], [4, 0, 2, 0, 0], [4, 0, 0, 0, 3], [0, 0, 0, 3, 0], [0, 2, 2, 2, 0]]
TYPO = [[0, 0, 0, 0, 4], *GRID[1:]]
CLUES = [clue[:3] for clue in Puzzle.from_grid(GRID).clues]
ID = "5x5:d3_4a2b4c3c3b2_2_2a"


def table(rows, between=" ", empty="0"):
    return "".join(between.join(str(each or empty) for each in row) + "\n" for row in rows)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reported_file(lotgen, name):
    case = EXPECTED[name]
    (result,) = lotgen("solve --json", REPORTS / name, code=2 if "error" in case else 0).lines()
    if "error" in case:
        assert case["error"] in result["reason"]
    else:
        assert read_puzzle(json.dumps(result)).grid() == case["grid"]
        assert result["status"] == case["status"]


JSON = {
    "nulls": {"grid": [[each or None for each in row] for row in GRID]},
    "strings": {"Grid": [[str(each or "") for each in row] for row in GRID]},
    "minus one for empty": [[each or -1 for each in row] for row in GRID],
    "rows as strings": {"rows": table(GRID, "", ".").split()},
    "one string": {"puzzle": table(GRID, " ", "-")},
    "flat": {"width": 5, "height": 5, "cells": [each for row in GRID for each in row]},
    "cells as objects": {"board": [[{"value": each} for each in row] for row in GRID]},
    "with its answer": {"problem": GRID, "solution": [[1] * 5] * 5, "title": "＂Five＂"},
    "nested": {"format": "shikaku", "data": {"puzzle": {"matrix": GRID}}},
    "counted from 1": {
        "size": "5",
        "clues": [{"r": row + 1.0, "c": col + 1, "value": area} for row, col, area in CLUES],
    },
    "size and place as objects": {
        "size": {"rows": 5, "cols": 5},
        "hints": [{"pos": {"x": col, "y": row}, "n": area} for row, col, area in CLUES],
    },
    "link": {"name": "Five", "url": "https://puzz.link/p?shikaku/5/5/j34g2h4i3i3h222g"},
    "list of one": [{"grid": GRID}],
}


@pytest.mark.parametrize("name", JSON)
@pytest.mark.parametrize("around", ["{}", "// saved\n```json\n{}\n```\n"])
def test_json_that_plainly_holds_a_puzzle(name, around):
    text = around.format(json.dumps(JSON[name], ensure_ascii=False, indent=1))
    assert read_puzzle(text).grid() == GRID


def test_a_json_list_numbers_its_puzzles_and_a_bad_one_does_not_stop_the_rest():
    entries = read_entries(json.dumps({"levels": [{"grid": GRID}, {"grid": [[1], []]}, ID]}))
    assert [(each.number, bool(each.puzzle)) for each in entries] == [
        (1, True),
        (2, False),
        (3, True),
    ]


@pytest.mark.parametrize(
    "text",
    ["Twelve\n...\n.C.\n...\n...", "0,0,0\n0,c,0\n0,0,0\n0,0,0", "x x x\nx C x\nx x x\nx x x"],
)
def test_a_letter_is_a_number_only_where_the_sum_confirms_it(text):
    assert read_puzzle(text).grid() == [[0, 0, 0], [0, 12, 0], [0, 0, 0], [0, 0, 0]]
    with pytest.raises(InputError, match="'d' is not a number"):
        read_puzzle(text.replace("C", "D").replace("c", "d"))


SHAPED = [[[2, "tall"], 0, [-1, "square"]], [[1, "square"], -1, 0]]


def clues(*listed, **around):
    return {"width": 3, "height": 2, "clues": list(listed), **around}


SHAPED_JSON = {
    "pairs": SHAPED,
    "texts": {"grid": [["2:tall", "", "?:square"], ["1:square", "?", "."]]},
    "rows as texts": ["2:tall . ?:square", "1:square ? ."],
    "flat": {"w": 3, "h": 2, "cells": [each for row in SHAPED for each in row]},
    "cells as objects": [
        [{"value": 2, "shape": "Vertical"}, {"value": None}, {"shape": "square"}],
        [{"value": 1, "type": "square"}, {"value": "?"}, None],
    ],
    "decorated clues": clues(
        {"x": 0, "y": 0, "size": 2, "type": "V_rect", "color": "#f00", "id": 7},
        {"x": 2, "y": 0, "type": "square", "selected": False},
        {"x": 0, "y": 1, "size": 1, "type": "square"},
        {"x": 1, "y": 1, "size": None, "type": "free"},
    ),
}


@pytest.mark.parametrize("name", SHAPED_JSON)
def test_json_keeps_its_shapes_and_hidden_numbers(name):
    assert read_puzzle(json.dumps(SHAPED_JSON[name])).grid() == SHAPED


SIX = {"row": 0, "col": 0, "area": 6}


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (clues(SIX | {"min_width": 2}), "unknown field 'min_width'"),
        (clues(SIX | {"min_width": 2}, grid=[[6, 0, 0], [0, 0, 0]]), "unknown field"),
        ([[{"value": 2}, {"value": 0, "blocked": True}]], "unknown field 'blocked'"),
        (clues(SIX | {"shape": "L"}), "'L' is not a shape"),
        (clues(SIX | {"value": 4}), "gives its area twice"),
        ({"grid": [[2, 0], [2, 0]], "shapes": {"0,0": "wide"}}, "shapes apart"),
        ({"grid": [[2, 0], [2, 0]], "shapes": [["wide", ""], ["", ""]]}, "shapes apart"),
        ({"size": [3, 2], "clues": [SIX]}, "width or the height first"),
    ],
)
def test_a_field_that_may_change_the_puzzle_is_never_dropped(document, cause):
    with pytest.raises(InputError, match=cause):
        read_puzzle(json.dumps(document))


def test_turning_a_board_turns_its_shapes():
    tall, wide = read_puzzle("2:tall 2\n. ."), read_puzzle("2:wide .\n2 .")
    assert turned(tall, 4) == wide
    assert likeness(tall) == likeness(wide) != likeness(read_puzzle("2:wide 2\n. ."))


MISREADS = {
    "bare list": (table(CLUES), "list of clues"),
    "list under a size": (f"5 5\n{table(CLUES)}", "list of clues"),
    "list with a header": (f"row,col,value\n{table(CLUES, ',')}", "list of clues"),
    "list, area first": (table([(a, r, c) for r, c, a in CLUES]), "list of clues"),
    "list of tuples": ("\n".join(map(str, CLUES)), "list of clues"),
    "list of facts": ("\n".join(f"clue{clue}." for clue in CLUES), "list of clues"),
    "list in JSON": (json.dumps({"size": 5, "clues": CLUES}), "list of clues"),
    "list with a typo": (f"5 5 9\n{table([*CLUES[:-1], (4, 3, 9)])}", "list of clues"),
    "two typos": (f"{table(TYPO)}\n{table(TYPO)}", "2 grids"),
    "a comment between": (f"{table(GRID)}# next\n{table(TYPO)}", "2 grids"),
    "a rule between": (f"{table(TYPO)}=====\n{table(GRID)}", "2 grids"),
    "a size between": (f"5 5\n{table(GRID)}\n5 5\n{table(TYPO)}", "grids"),
    "a ? in one": (f"{table(GRID)}\n{table(GRID).replace('4', '?')}", "2 grids"),
    "nothing between": (table(GRID + TYPO), "several grids"),
    "an empty row between": (table([*GRID, [0] * 5, *TYPO], ",", ""), "several grids"),
    "side by side": (
        table([[*one, 0, *two] for one, two in zip(GRID, TYPO, strict=True)], ",", ""),
        "several grids",
    ),
    "an answer": ("1 2 2\n1 3 3\n1 3 3".replace("3", "4"), "may be an answer"),
    "a size or a row": (f"5,5,,,\n{table(TYPO, ',', '')}", "the size or a row"),
    "two in JSON": (json.dumps({"a": GRID, "b": GRID[::-1]}), "2 grids"),
    "clues without a size": (json.dumps([{"x": 0, "y": 0, "n": 4}]), "no size"),
    "from 0 or 1": (json.dumps({"size": 2, "clues": [{"x": 1, "y": 1, "n": 4}]}), "0 or from 1"),
}


@pytest.mark.parametrize("name", MISREADS)
def test_a_guess_at_the_form_is_not_reported_as_a_fact(name):
    text, cause = MISREADS[name]
    with pytest.raises(InputError, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (table(TYPO), TYPO),
        (f"5x10\n{table(GRID + TYPO)}", GRID + TYPO),
        (table([["", 1, 2, 3, 4, 5], *([at, *row] for at, row in enumerate(TYPO, 1))], ","), TYPO),
    ],
)
def test_a_board_with_a_wrong_number_is_still_a_board(text, grid):
    assert read_puzzle(text.replace("0,1,2,3", ",1,2,3")).grid() == grid


@pytest.mark.parametrize(
    "argument",
    [
        "2x2a:2a2a",
        "2x2e0.5a:2a2a",
        "https://example.org/~sgtatham/puzzles/js/rect.html#2x2%3A2a2a",
        "rect.html#2x2%3a2a2a",
        "[[2, 0], [2, 0]]",
    ],
)
def test_an_argument_is_read_as_a_file_would_be(lotgen, argument):
    assert lotgen("convert --to tatham", argument).out == "2x2:2a2a\n"


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("https://example.org/penpa-edit/#m=solve&p=AAAA", "Penpa"),
        ("https://example.org/today", "not a puzzle link"),
        (ID[4:], "no board size"),
        ("puzzles/2027/01/first.txt", "no such file"),
    ],
)
def test_an_argument_that_is_refused_says_why(lotgen, argument, cause):
    assert cause in lotgen("solve", argument, code=2).err


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([], "no cells"),
        ([[]], "no cells"),
        ([[2, 0], [2]], "row 2 has 1 cells, but row 1 has 2"),
        ([[2, 0], [2, 0, 0]], "row 2 has 3 cells"),
        ([4, 0, 0, 0], "a list of rows"),
        ([[2, None]], "row 1, column 2 holds None"),
        ([[-2, 0]], "holds -2"),
        ([[1.5, 0]], "holds 1.5"),
        ([[[2, "round"], 0]], "or a number and a shape"),
        ([[[0, "tall"], 0]], "or a number and a shape"),
        (["20", "20"], "holds '2'"),
    ],
)
def test_the_library_refuses_what_is_no_grid(grid, cause):
    with pytest.raises(InputError, match=cause):
        boards.puzzle(grid)
