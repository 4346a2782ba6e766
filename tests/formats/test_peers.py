"""Our links and IDs in the programs that define them."""

import json
import re
import subprocess

import pytest

from lotgen import count, read_puzzle
from lotgen.formats import puzzlink, pzprv3, tatham
from lotgen.profile.limits import Limits
from tests.kit import boards, outside
from tests.kit.boards import search

pytestmark = pytest.mark.slow

DRAWN = r"(\d+) exch sub (\d+) exch moveto pop pop\n\((\d+)\)"
PZPR = """
const pzpr = require(process.argv[1]);
const opened = JSON.parse(process.argv[2]).map((text) => new pzpr.Puzzle().open(text));
console.log(JSON.stringify(opened.map((puzzle) => ({
  width: puzzle.board.cols,
  cells: Array.from(puzzle.board.cell, (cell) => ({ "-1": 0, "-2": -1 })[cell.qnum] ?? cell.qnum),
  forms: [puzzle.getURL(), puzzle.getFileData(), puzzle.getFileData(pzpr.parser.FILE_PBOX_XML)],
}))));
"""


@pytest.fixture(scope="module")
def puzzles():
    sizes = (9, 9, 14), (13, 4, 9), (3, 11, 9), (30, 20, 150)
    huge = boards.puzzle(
        [[300 if (row, col) == (7, 3) else 0 for col in range(20)] for row in range(15)]
    )
    return [*(search(Limits(*size), b"peer").puzzle for size in sizes), huge]


def sgt_rect(*arguments):
    command = [outside.program("sgt-rect"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_pzpr_opens_our_links_and_files_and_we_open_its(puzzles):
    puzzles = [*puzzles, read_puzzle("3 . .\n? . .")]
    for write in (puzzlink.write, pzprv3.write):
        texts = json.dumps([write(puzzle) for puzzle in puzzles])
        command = [outside.program("node"), "-e", PZPR, outside.npm_package("pzpr"), texts]
        for puzzle, seen in zip(puzzles, json.loads(subprocess.check_output(command)), strict=True):
            assert seen["width"] == puzzle.width
            assert seen["cells"] == [value for row in puzzle.grid() for value in row]
            assert [read_puzzle(text) for text in seen["forms"]] == [puzzle] * 3


def test_sgt_rect_opens_our_ids_as_the_same_boards(puzzles, tmp_path):
    for puzzle in puzzles:
        sgt_rect("--generate", "1", "--save", str(tmp_path / "game"), tatham.write(puzzle))
        assert read_puzzle((tmp_path / "game0").read_text()) == puzzle
    # Its PostScript shows where it puts each number, which a round trip alone would not.
    puzzle = puzzles[1]
    page = sgt_rect("--generate", "1", "--print", "1x1", tatham.write(puzzle))
    drawn = {(int(x), int(y)): int(area) for y, x, area in re.findall(DRAWN, page)}
    columns, rows = (
        sorted({place[axis] for place in drawn}, reverse=bool(axis)) for axis in (0, 1)
    )
    own_columns, own_rows = (sorted({clue[axis] for clue in puzzle.clues}) for axis in (1, 0))
    seen = {
        (own_rows[rows.index(y)], own_columns[columns.index(x)], area)
        for (x, y), area in drawn.items()
    }
    assert seen == {clue[:3] for clue in puzzle.clues}


def test_200_of_its_ids_read_here_as_unique():
    ids = [
        line for size in ("9x9#a", "13x7#b") for line in sgt_rect("--generate", "100", size).split()
    ]
    assert len(set(ids)) == 200
    for text in ids:
        puzzle = read_puzzle(text)
        assert (count(puzzle).status, tatham.write(puzzle)) == ("unique", text)
