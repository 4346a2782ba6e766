from datetime import date
from random import Random

import pytest
from hypothesis import given, settings

from lotgen import count, load_profile, read_puzzle
from lotgen.board.puzzle import Clue, Puzzle
from lotgen.editing.repair.edits import changes
from lotgen.editing.repair.search import repairs
from lotgen.editing.solving import examine
from lotgen.formats import puzzlink
from lotgen.generate.search.outcome import unwatched
from lotgen.profile.limits import Limits
from tests.kit import boards, outside
from tests.kit.command import ARCHIVE, ROOT, signed, write


def mended(puzzle, wanted=1):
    found = repairs(examine(puzzle), wanted, None, unwatched)
    for each in found:
        assert (each.finding.count.status, bool(each.finding.solve)) == ("unique", True)
        before, after = set(puzzle.clues), set(each.finding.puzzle.clues)
        assert len(each.changes) == max(len(before - after), len(after - before))
    return [len(each.changes) for each in found]


@pytest.mark.slow
def test_every_ambiguous_outside_board_is_mended():
    records = [each for each in outside.records("labelled.jsonl") if each["solutions"] > 1]
    fewest = [mended(boards.puzzle(each["grid"]))[0] for each in records]
    assert len(fewest) == 52
    assert fewest.count(1) >= 44


@settings(max_examples=10)
@given(boards.planted(5).map(boards.puzzle).filter(lambda each: count(each).status == "multiple"))
def test_a_small_ambiguous_board_is_mended(puzzle):
    assert mended(puzzle)[0] in (1, 2, 3)


def typo(grid, random, kind):
    cells = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
    (row, col), (row2, col2) = random.sample([each for each in cells if grid[each[0]][each[1]]], 2)
    empty = [each for each in cells if not grid[each[0]][each[1]]]
    if kind in ("altered", "two altered"):
        grid[row][col] += 2
    if kind == "two altered":
        grid[row2][col2] += 3
    if kind == "left out":
        grid[row][col] = 0
    if kind == "stray":
        row, col = random.choice(empty)
        grid[row][col] = 3
    if kind == "misplaced":
        to = min(empty, key=lambda each: abs(each[0] - row) + abs(each[1] - col))
        grid[to[0]][to[1]], grid[row][col] = grid[row][col], 0
    if kind == "swapped":
        grid[row][col], grid[row2][col2] = grid[row2][col2], grid[row][col]
    return boards.puzzle(grid)


@pytest.mark.parametrize(
    ("kind", "most"),
    [
        ("altered", 1),
        ("left out", 1),
        ("stray", 1),
        ("misplaced", 1),
        ("swapped", 2),
        ("two altered", 2),
    ],
)
def test_a_typo_takes_no_more_changes_than_made_it(kind, most):
    for seed in range(3):
        grid = boards.search(Limits(9, 9, 12), b"%d" % seed).puzzle.grid()
        assert mended(typo(grid, Random(seed), kind))[0] <= most


def test_a_board_that_is_ambiguous_in_many_places_is_mended_in_each():
    # Five 2x2 ambiguities, walled off from each other by 1s.
    grid = [[2, 0, 1] * 5, [0, 2, 1] * 5]
    assert mended(boards.puzzle(grid)) == [5]


@pytest.mark.slow
def test_a_large_board_is_mended_place_by_place():
    path = ROOT / "tests/editing/ambiguous-30x30.txt"
    assert mended(read_puzzle(path.read_text()))[0] <= 11


def test_a_typo_is_mended_together_with_many_ambiguous_places():
    grid = [[2, 0, 1] * 14, [0, 2, 1] * 14]
    grid[0][2] = 7
    assert mended(boards.puzzle(grid))[0] <= 15


@pytest.mark.parametrize(
    ("side", "first", "limit"),
    [(52, 2, "2,500 cells"), (26, 2, "is 300"), (24, 2, "is 150"), (24, 3, "is 150")],
)
def test_a_board_of_twos_past_a_limit_is_refused(lotgen, side, first, limit):
    grid = ("2 . " * (side // 2) + "\n" + ". 2 " * (side // 2) + "\n") * (side // 2)
    assert limit in lotgen("repair -", stdin=f"{first}{grid[1:]}".encode(), code=2).err


def test_an_ambiguous_board_is_never_called_misread(lotgen, monkeypatch):
    """No single edit mends a field of 2s, and the real search runs out of a small budget."""
    monkeypatch.setattr("lotgen.editing.repair.search.MENDING_BUDGET", 5)
    result = lotgen("repair -", stdin=b"2 . 2 . 2 .\n. 2 . 2 . 2\n" * 3, code=1)
    assert "several solutions" in result.out
    assert "leaves too much open" in result.err
    assert "read as you meant" not in result.err


@pytest.mark.slow
def test_repairs_come_fewest_changes_first_and_differ():
    counts = mended(read_puzzle(boards.NEEDS_GUESSING), 12)
    assert (len(counts), counts[0], counts) == (12, 1, sorted(counts))


def test_changes_are_told_in_a_setters_words():
    before = Puzzle(4, 4, (Clue(0, 0, 4), Clue(1, 1, 3), Clue(3, 3, 2)))
    after = Puzzle(4, 4, (Clue(0, 1, 4), Clue(1, 1, 5)))
    assert list(map(str, changes(before, after))) == [
        "change the 3 in row 2, column 2 to 5",
        "move the 4 in row 1, column 1 to row 1, column 2",
        "remove the 2 in row 4, column 4",
    ]


def test_a_sound_puzzle_comes_back_as_it_is(lotgen):
    (line,) = lotgen(f"repair {boards.WORKED} --json").lines()
    assert line == line | lotgen(f"solve {boards.WORKED} --json").json()
    assert line["changes"] == 0
    assert "sound as it is" in lotgen(f"repair {boards.WORKED}").out


def test_the_printed_line_pins_the_repair(lotgen):
    out = lotgen(f"repair {boards.AMBIGUOUS} --count 1 --date 2090-01-02").out
    assert out.count("*") == 2
    write("p.yaml", "extends: daily\ndates:\n " + out.split(" put ")[-1])
    lotgen("--profile p.yaml --date 2090-01-02")
    (line,) = lotgen(f"repair {boards.AMBIGUOUS} --count 1 --json").lines()
    assert signed(ARCHIVE / "2090-01-02.json")["clues"] == line["clues"]


def test_a_date_prefers_repairs_inside_its_limits(lotgen):
    link = puzzlink.write(read_puzzle("4x4:4d4d4d4"))
    efforts = [each["effort"] for each in lotgen(f"repair {link} --count 6 --json").lines()]
    assert efforts[0] != efforts[-1]
    write(
        "p.yaml",
        f"series: s\nevery_day: {{algorithm: 2, size: 4, max_area: 12, effort: {efforts[-1]}}}",
    )
    first, second = lotgen(f"repair {link} --profile p.yaml --date today --count 2 --json").lines()
    assert (first["effort"], first["misses"]) == (efforts[-1], [])
    assert second["misses"] in ([], ["effort"])


@pytest.mark.parametrize(
    "grid",
    [
        "? .\n. ?",
        "2 . 2:tall\n. 2 .",
        "? . ?:tall\n. ? .",
        "4:tall . 2:tall\n. . .",
        "5:square . ?:tall\n. . .",
    ],
)
def test_shapes_and_hidden_numbers_are_mended_and_can_be_pinned(lotgen, grid):
    (line,) = lotgen("repair --json --count 1 -", stdin=grid.encode()).lines()
    assert line["changes"] == 1
    assert any(clue["area"] is None or "shape" in clue for clue in line["clues"])
    pin = lotgen("repair --count 1 -", stdin=grid.encode()).out.split("YYYY-MM-DD")[1]
    plan = load_profile(write("p.yaml", f"extends: daily\nevery_day{pin}")).plan(date(2090, 1, 2))
    assert plan.puzzle == read_puzzle(line["link"] or line["grid"])


def test_a_hopeless_board_exits_1(lotgen):
    result = lotgen("repair -", stdin=b"6x6\n" + b"9 9 9 9 9 9\n" * 6, code=1)
    assert "no sound puzzle was found near it. Check that the grid" in result.err


def test_unreadable_input_exits_2(lotgen):
    assert "no such file" in lotgen("repair missing.txt", code=2).err
