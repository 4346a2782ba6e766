from datetime import date
from textwrap import indent

import pytest

from lotgen import load_profile, make_day, read_puzzle
from lotgen.generate.search.outcome import SearchError
from lotgen.profile.contradictions import contradiction
from lotgen.profile.limits import Limits
from tests.kit import boards, outside
from tests.kit.boards import layout_of, search
from tests.kit.command import write
from tests.kit.week import meets

HEART = """\
. . . . . . .
. ? ? . ? ? .
? . . 6 . . ?
? . . . . . ?
. ? . . . ? .
. . ? . ? . .
. . . ? . . .
"""


def themed(layout, more="", where="yearly:\n  02-14"):
    text = f"extends: daily\n{where}:\n    layout: |\n{indent(layout, ' ' * 6)}{more}"
    return write("p.yaml", text)


def test_a_yearly_layout_comes_back_with_other_values_and_its_note():
    eased = "    {}: null\n".format
    lifted = "".join(
        map(eased, ["largest_at_least", "techniques", "trial_depth", "chain", "effort"])
    )
    profile = load_profile(themed(HEART, lifted + "    note: With love\n"))
    days = [make_day(profile, date(year, 2, 14)) for year in (2027, 2028)]
    marks = [
        (row, col)
        for row, line in enumerate(HEART.splitlines())
        for col, mark in enumerate(line.split())
        if mark != "."
    ]
    for day in days:
        assert [(clue["row"], clue["col"]) for clue in day["clues"]] == marks
        assert {"row": 2, "col": 3, "area": 6} in day["clues"]
        assert (day["width"], day["note"]) == (7, "With love")
    assert days[0]["id"] != days[1]["id"]
    assert "note" not in make_day(profile, date(2027, 2, 15))


def test_a_layout_that_cannot_reach_its_weekday_says_what_to_paste(lotgen):
    line = "--profile p.yaml --date 2027-02-14"
    themed(HEART, where="dates:\n  2027-02-14")
    error = lotgen(line, code=1).err
    assert "was missed" in error
    themed(HEART, error.split("entry:\n")[1], "dates:\n  2027-02-14")
    lotgen(line)
    assert "1 of 1" in lotgen("verify --rebuild").out


@pytest.mark.parametrize(
    ("layout", "more", "cause"),
    [
        (
            "? . ? ? . . .\n" * 2,
            "max_area: 3",
            "no number can reach row 1, column 7 with max_area 3",
        ),
        ("? . . .\n. . . .\n. . . ?\n", "max_area: 4", "too few numbers for max_area 4"),
        ("? ? ?\n? ? .\n", "min_area: 2", "too many numbers for min_area 2"),
        ("? . ?\n? . .\n", "symmetry: mirror", "row 2, column 1 has a number, but row 2, column 3"),
        ("? . ?\n? . .\n", "size: 8", "the layout is 3x2, which clashes with size 8x8"),
        ("? . ?\n? . .\n", "style: crafted", "nothing to draw"),
        (
            "9 . . .\n. . . ?\n. . ? .\n",
            "max_area: 8",
            "the 9 in row 1, column 1, which max_area 8",
        ),
        ("? ? . .\n? . . .\n. . . ?\n", "min_area: 2", "the ? in row 1, column 1 has no room"),
    ],
)
def test_a_layout_that_cannot_work_is_refused_with_the_cause(lotgen, layout, more, cause):
    text = "series: s\nevery_day: {size: 6, max_area: 9}\ndates:\n  2027-02-14:\n"
    write("p.yaml", f"{text}    {more}\n    layout: |\n{indent(layout, ' ' * 6)}")
    assert cause in lotgen("--profile p.yaml --dry-run", code=2).err


def test_a_layout_with_no_sound_filling_says_where_it_is_ambiguous():
    limits = Limits(2, 2, 3, layout=((-1, 0), (0, -1)))
    with pytest.raises(SearchError, match=r"several solutions .* near row 1, column 1"):
        search(limits, b"seed", 500)


def test_the_positions_of_outside_puzzles_are_filled_anew():
    grids = [each["grid"] for each in outside.records("janko.jsonl")]
    small = [layout_of(grid) for grid in grids if max(len(grid), len(grid[0])) <= 10]
    assert len(small) > 70
    for limits in small:
        assert contradiction(limits) is None
        meets(limits, search(limits, b"seed").puzzle)


@pytest.mark.parametrize("text", [boards.WORKED, boards.DEEP_TRIAL, boards.NEEDS_GUESSING])
def test_the_positions_of_our_own_puzzles_are_filled_anew(text):
    limits = layout_of(read_puzzle(text).grid())
    assert contradiction(limits) is None
    meets(limits, search(limits, b"seed").puzzle)
