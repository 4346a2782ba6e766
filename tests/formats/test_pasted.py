"""Whatever is wrapped around a grid, the reader gives that grid or an error."""

import json
from contextlib import suppress

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lotgen import InputError, read_puzzle
from tests.kit import boards

# Without its first row or its last, its numbers still add up.
GRID = [
    [5, 0, 0, 0, 0],
    [0, 0, 0, 6, 0],
    [3, 0, 4, 0, 0],
    [0, 2, 0, 0, 0],
    [0, 5, 0, 0, 0],
    [0, 0, 0, 0, 5],
]
ROWS = [" ".join(map(str, row)) for row in GRID]
LISTS = list(map(str, GRID))
BRACES = [row.replace("[", "{").replace("]", "}") for row in LISTS]


def lines(before, rows, between, after=""):
    return before + between.join(rows) + after


PASTED = {
    "python": lines("grid = [", LISTS, ",\n        ", "]"),
    "python on one line": f"grid = {GRID}",
    "python with types": lines("grid: list[list[int]] = [\n    ", LISTS, ",\n    ", ",\n]"),
    "python with remarks": lines("g = [  # Monday\n", LISTS, ",  # was [1, 2], [3, 4]\n", "]"),
    "python with its answer": f"grid = {GRID}\nsolution = {[[1] * 5] * 6}",
    "python's None": f"grid = {GRID}".replace("0", "None"),
    "python's strings": f"grid = {[[str(each or '.') for each in row] for row in GRID]}",
    "python's dictionary": str({"name": "Monday", "grid": GRID, "level": 2}),
    "python's long string": lines('"""', ROWS, "\n", '"""'),
    "tuples": f"GRID = {tuple(map(tuple, GRID))}",
    "a number to a line": f"const grid = {json.dumps(GRID, indent=2)};",
    "numpy's repr": repr(np.array(GRID, dtype=np.int8)),
    "numpy's print": str(np.array(GRID)),
    "numpy's floats": repr(np.array(GRID, dtype=float)),
    "numpy, wrapped": np.array2string(np.array(GRID), max_line_width=8),
    "numpy's call": f"np.array({GRID}).reshape(6, 5)",
    "java": lines("int[][] grid = {", BRACES, ",\n  ", "}; // checked"),
    "java's new": lines("var g = new int[][] {\n new int[] ", BRACES, ",\n new int[] ", "\n};"),
    "c": lines("int grid[6][5] = { /* Monday */\n", BRACES, ", /* ok */\n", "};"),
    "yaml's flow": yaml.dump({"grid": GRID}, default_flow_style=True, width=20),
    "yaml's rows": yaml.dump({"grid": GRID, "level": 2}, default_flow_style=None),
    "yaml's blocks": yaml.dump({"grid": GRID}, explicit_start=True),
    "yaml's strings": yaml.dump({"grid": ROWS}),
    "yaml's quoted strings": yaml.dump({"grid": ROWS}, default_style='"'),
    "yaml's text": lines("puzzle: |\n  ", ROWS, "\n  "),
    "named rows": "\n".join(f"row{at} = {row}" for at, row in enumerate(LISTS)),
    "a fence": lines("```", ROWS, "\n", "```"),
    **{
        f"the remark {remark}": lines("", ROWS, f"{remark}\n", remark)
        for remark in ("  # checked", " // row 2", " % 1 2 3", " <- here", " (checked)")
    },
    "a remark in csv": "\n".join(ROWS).replace(" ", ",").replace("0", "") + " # checked",
}


@pytest.mark.parametrize("name", PASTED)
def test_a_pasted_grid_reads_like_a_clean_one(name):
    assert read_puzzle(PASTED[name]).grid() == GRID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines("Monday: ", ROWS, "\n"), "line 1: 'monday: 5 0 0 0 0' may hold a row"),
        (lines("Day 3 #12: ", ROWS, "\n"), "line 1: .* may hold a row"),
        (lines("", ROWS, "\n", " is fine"), "line 6: .* may hold a row"),
        (lines("", ROWS[:-1], "\n", f"\nEnjoy!\nlast: {ROWS[-1]}"), "line 7: .* may hold a row"),
        (lines("grid ", [row.replace(" ", "") for row in ROWS], "\n"), "line 1: .* may hold a row"),
        ("?,,\n,,?\n,,,checked", "line 3: .* may hold a row"),
        (f"a = {GRID}\nb = {GRID}", "line 2: .* several grids"),
        (f"g = {[GRID, GRID]}", "line 1: .* several grids"),
        (f"grid = {GRID}".replace("5", "s5", 1), "line 1: 's5' is not a number"),
        (json.dumps({"width": 6, "height": 5, "grid": GRID}), "gives width 6 and height 5, but"),
        (json.dumps({"size": 5, "grid": GRID}), "its grid has width 5 and height 6"),
        (json.dumps({"rows": 5, "grid": ROWS}), "gives height 5, but"),
    ],
    ids=lambda text: text[:20],
)
def test_a_line_that_may_be_a_row_is_refused_by_its_number(text, cause):
    with pytest.raises(InputError, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    "title", ["Shikaku 5 x 6", "Week 3, 2027", "Lots 12 - 31 December, by a guest", "#12"]
)
def test_a_title_may_hold_numbers(title):
    assert read_puzzle(lines(f"{title}\n", ROWS, "\n", f"\n{title}")).grid() == GRID


# None of these is a cell, and none makes a comment of the first row.
WORDS = ["grid", "monday", "np.array", "int[][]", "new", "checked", "dtype=int8", "é", "row"]
SIGNS = ["=", ":", "[", "]", "(", ")", "{", "}", '"', "'", "```", ">", "!", "\n", " ", " ", "&"]
wrapping = st.lists(st.sampled_from(WORDS + SIGNS), max_size=5)


@settings(max_examples=500)
@given(
    grid=boards.planted(7, unknowns=True),
    before=wrapping,
    after=st.tuples(wrapping, st.sampled_from(["", " # ok", " // 1 2 3", ";", "\n-- end"])),
    joint=st.sampled_from(["", " "]),
    empty=st.sampled_from("0.-_"),
    between=st.sampled_from([" ", ",", ", ", "\t", " | "]),
    brackets=st.sampled_from(["%s", "%s", "[%s],", "{%s},", "(%s)", "- [%s]", '"%s"']),
)
def test_whatever_is_wrapped_around_a_grid_gives_that_grid_or_an_error(
    grid, before, after, joint, empty, between, brackets
):
    cells = [[{0: empty, -1: "?"}.get(each, str(each)) for each in row] for row in grid]
    rows = "\n".join(brackets % between.join(row) for row in cells)
    text = joint.join([*before, rows, *after[0]]) + after[1]
    with suppress(InputError):
        assert read_puzzle(text).grid() == grid
