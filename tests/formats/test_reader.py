import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lotgen import InputError, read_puzzle
from lotgen.base.text import decode
from lotgen.formats.reader import read_entries
from lotgen.formats.writers import WRITERS
from tests.kit import boards

GRID = [[0, 0, 0, 0], [0, 12, 0, 0], [0, 0, 0, 0], [2, 0, 0, 2], [0, 4, 0, 0]]
DOTS = ". . . .\n. 12 . .\n. . . .\n2 . . 2\n. 4 . .\n"
CSV = ",,,\n,12,,\n,,,\n2,,,2\n,4,,\n"
ZEROS = DOTS.replace(".", "0")
LINK = "https://puzz.link/p?shikaku/4/5/kcl2h2g4h"
ID = "4x5:e12f2b2a4b"
PZPRV3 = f"pzprv3\nshikaku\n5\n4\n{DOTS}"

SPELLINGS = {
    "dashes": DOTS.replace(".", "–"),
    "underscores": DOTS.replace(".", "_"),
    "crosses": DOTS.replace(".", "X"),
    "full width": DOTS.translate(
        {0x20: 0x3000, **{code: code + 0xFEE0 for code in range(0x21, 0x7F)}}
    ),
    "aligned": "\n".join(
        "".join(f"{cell:>4}" for cell in row.split()) for row in DOTS.splitlines()
    ),
    "double spaced": DOTS.replace("\n", "\n\n"),
    "title": f"Puzzle 12\n=========\nby (name), 2027-01-01 10:30\n\n{DOTS}",
    "number for a title": f"12\n{DOTS}",
    "numbered": f"12:\n{DOTS}",
    "comments": f"# from {LINK}\n// 4 by 5\n{DOTS}",
    "footer": f"{DOTS}\nEnjoy!",
    "answer below": f"{DOTS}Solution:\n1 1 1 1\n1 1 1 1",
    "width first": f"4 5\n{ZEROS}",
    "rows first": f"5 4\n{ZEROS}",
    "size with a cross": f"Shikaku\n4×5\n{DOTS}",
    "pencilbox": f"5\n4\n{DOTS}2\n0 0 2 3\n3 0 3 1\n",
    "janko": f"begin\npuzzle sikaku\nproblem\n{DOTS.replace('.', '-')}solution\n1 1 1 1\nend",
    "markdown": "| A | B | C | D |\n|---|---|---|---|\n"
    + "".join(f"|{row}|\n" for row in CSV.replace(",", " | ").splitlines()),
    "ruled": "".join(
        f"+---+---+---+---+\n| {row} |\n" for row in DOTS.replace(" ", " | ").splitlines()
    ),
    "lists": json.dumps(GRID).replace("], ", "],\n "),
    "lists on one line": json.dumps(GRID),
    "csv": CSV,
    "numpy": "\n".join(" ".join(f"{value:.18e}" for value in row) for row in GRID),
    "semicolons": CSV.replace(",", ";"),
    "excel's hint": "sep=;\n" + CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "tabs trimmed at line ends": "\n".join(
        row.rstrip() for row in CSV.replace(",", "\t").split("\n")
    ),
    "quoted": "\n".join(
        ",".join(f'"{cell}"' for cell in row.split(",")) for row in CSV.splitlines()
    ),
    "csv title": f"My puzzle,,,\n{CSV}",
    "csv title and gap": f"My puzzle,,,\n,,,\n{CSV}",
    "csv size": f"4,5,,\n{CSV}",
    "trailing commas": ZEROS.replace(" ", ",").replace("\n", ",\n"),
    "data frame": ",0,1,2,3\n"
    + "".join(f"{at},{row}\n" for at, row in enumerate(CSV.replace("12", "12.0").splitlines())),
    "link": LINK,
    "upper case link": LINK.upper(),
    "link on any host": "http://example.org/a/1/2/p.html?shikaku_edit/4/5/kcl2h2g4h&from=mail",
    "link cut short": LINK[:-1],
    "link in a sentence": f"Try this one: <{LINK}>.",
    "link encoded": LINK.replace("4/5/", "4%2F5%2F"),
    "kanpen": "http://example.org/shikaku.html?problem=5/4/"
    + DOTS.replace(" ", "_").replace("\n", "_/"),
    "kanpen with pzpr": "http://example.org/shikaku.html?pzpr=/4/5/kcl2h2g4h",
    "id": ID,
    "id in a link": f"https://example.org/puzzles/js/rect.html#{ID.replace(':', '%3A')}",
    "id with params": ID.replace(":", "e0.5a:").upper(),
    "save": "SAVEFILE:41:x\nGAME    :10:Rectangles\nPARAMS  :3:4x5\nDESC    :10:e12f2b2a4b\n",
    "pzprv3": PZPRV3,
    "pzprv3 on one line": PZPRV3.replace("\n", "/"),
    "pencilbox xml": '<?xml version="1.0"?><puzzle type="shikaku"><size row="5" col="4"/><board>'
    + "".join(
        f'<number r="{r}" c="{c}" n="{n}"/>'
        for r, row in enumerate(GRID, 1)
        for c, n in enumerate(row, 1)
    )
    + "</board></puzzle>",
}


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_a_puzzle_as_people_save_it(name, encoding, ending):
    saved = SPELLINGS[name].replace("\n", ending).encode(encoding)
    assert read_puzzle(decode(saved)).grid() == GRID


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (".2.\n3..\n..4", [[0, 2, 0], [3, 0, 0], [0, 0, 4]]),
        (",,,,\n,,2,,\n,3,,,\n,,,4,\n,,,,\n,,,,", [[0, 2, 0], [3, 0, 0], [0, 0, 4]]),
        ("12:wide .\n?:Square 2:TALL", [[[12, "wide"], 0], [[-1, "square"], [2, "tall"]]]),
        ("2:tall|2\n.|.", [[[2, "tall"], 2], [0, 0]]),
        ("Title;\n2：wide;\n2;", [[[2, "wide"], 0], [2, 0]]),
        ("? -\n- 2", [[-1, 0], [0, 2]]),
        ("pzprv3\nshikaku\n2\n2\n- .\n. 2", [[-1, 0], [0, 2]]),
        ("shikaku/2/2/.h2", [[-1, 0], [0, 2]]),
        ("2 2\n2 0\n2 0", [[2, 0], [2, 0]]),
        ("2 2\n0 0\n2 0", [[2, 2], [0, 0], [2, 0]]),
    ],
)
def test_symbols_mean_what_their_form_says(text, grid):
    assert read_puzzle(text).grid() == grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no puzzle"),
        ("hello", "no puzzle was recognised"),
        (ZEROS.replace("0 0 0 0", "0 O 0 0", 1), "line 1: 'o' is not a number"),
        ("2:tal . .\n. 2 .\n. . 5", "line 1: '2:tal' is not a number, .* such as 6:tall"),
        ("?:sqare,,\n,?,\n,,2", "line 1: '.:sqare' is not a number"),
        ("4: square . .\n. ? .\n. . 2", "line 1: '4:' is not a number"),
        (". ? .\n. . 2\n3 wide . .", "line 3: 'wide' is not a number"),
        (DOTS.replace("12", "l2"), "line 2: 'l2' is not a number"),
        (DOTS.replace("12", "-12"), "line 2: '-12' is not a number"),
        (DOTS.replace("2 . . 2", "2 . 2"), "line 4 has 3 cells, but line 1 has 4"),
        (f"4 6\n{DOTS}", "the size line gives 4 and 6, but the grid is 4x5"),
        (f"{DOTS}\n{DOTS}", "may be 2 grids or one"),
        (f"{DOTS}\nPuzzle 2\n{DOTS}", "line 7"),
        (",,\n3,,\n3,,\n,,", "not which"),
        (",2,\n,,4\n,,", "either one is missing, or an empty row"),
        (DOTS.replace("2 . . 2", "2"), "line 4: '2' is not a row"),
        (CSV.replace("2,,,2", "#REF!,,,2"), "line 4: '#ref!' is not a number"),
        ("n/a,,\n3,,\n,,4", "line 1: 'n/a,,' may be a title or a spoilt row"),
        ("Title,,\n,,\n?,,\n3,,", "may be part of the board"),
        ("2 2\n? 0\n2 0", "may be the size or a row"),
        (LINK.replace("shikaku", "nurikabe"), "another kind of puzzle"),
        (LINK.replace("/4/5", "/v:/4/5"), "rule variant"),
        (LINK.replace("c", "-c"), "neither a number"),
        (ID[:-1], "too few cells for 4x5"),
        (f"{ID}a", "too many cells"),
        ("4x5#1234", "a random seed"),
        ("a12j8b3d5g13h4k3", "no board size"),
        (f"https://example.org/js/range.html#{ID}", "another kind of puzzle"),
        (PZPRV3[:-9], "row 5 has 0 cells"),
        ("shikaku/101/4/g", "the limit is 100x100"),
        ("99999999x99999999:a", "the limit is 100x100"),
        ("0 " * 101 + "\n" + "0 " * 101, "the limit is 100x100"),
        ("9" * 5000 + "x2:a", "too large"),
        ('{"signed": {"format": 3}}', "format 3"),
        ('{"a": 1}', "not a day file"),
        (" " * (10 * 2**20 + 1), "limit of 10 MB"),
        ("\n" * 200_001, "limit of 200,000 lines"),
        ("a/" * 99_000, "too large for a grid"),
        (f"{ID}\n{ID}", "second puzzle"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_every_documented_encoding_gives_the_same_text(encoding):
    assert decode("Café “8×8”\r\n".encode(encoding)) == "Café “8×8”\n"


def test_one_bad_line_does_not_stop_the_rest():
    entries = list(read_entries(f"oops\n{LINK}\n\n# note\n{ID[:-1]}\n{ID}"))
    assert [(entry.line, bool(entry.puzzle)) for entry in entries] == [
        (1, False),
        (2, True),
        (5, False),
        (6, True),
    ]


any_grid = st.integers(2, 30).flatmap(
    lambda width: st.lists(
        st.lists(
            st.sampled_from([0] * 30 + [-1, 1, 2, 3, 15, 16, 255, 256, 4096]),
            min_size=width,
            max_size=width,
        ),
        min_size=2,
        max_size=6,
    )
)


@settings(max_examples=150)
@given(st.one_of(boards.planted(9, unknowns=True), boards.shaped, any_grid))
def test_every_form_round_trips(grid):
    puzzle = boards.puzzle(grid)
    for form, write in WRITERS.items():
        if form not in ("grid", "csv") and puzzle.has_shapes:
            with pytest.raises(InputError, match="cannot hold a shape"):
                write(puzzle)
        elif form == "tatham" and puzzle.has_hidden:
            with pytest.raises(InputError, match=r"cannot hold a \?"):
                write(puzzle)
        else:
            assert read_puzzle(write(puzzle)) == puzzle
