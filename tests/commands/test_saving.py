"""Every command that writes a file of the user's choice guards it alike."""

from pathlib import Path

import pytest

from tests.kit import boards
from tests.kit.command import contents, write


@pytest.mark.parametrize(
    ("line", "own", "other"),
    [
        ("tune --html", "x.html", "x.pdf"),
        ("rerolls --html", "x.html", "x.pdf"),
        (f"solve {boards.WORKED} --html", "x.html", "x.pdf"),
        ("print -o", "x.pdf", "index.html"),
        (f"convert {boards.WORKED} --to svg -o", "x.svg", "x.pdf"),
        ("pack --count 1 -o", "x.json", "keys.json"),
    ],
)
def test_a_slip_is_refused_before_any_work(lotgen, line, own, other):
    write(other, "mine")
    for path, cause in {
        other: "not overwritten",
        ".": "is a folder",
        f"{other}/{own}": "not a folder that you may write to",
    }.items():
        result = lotgen(line, path, code=2)
        assert (cause in result.err, result.out) == (True, "")
    assert contents(Path()) == {other: b"mine"}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("tune --results {0} --html {0}", "x.html"),
        ("print {0} -o {0}", "x.pdf"),
        ("convert {0} --to grid -o {0}", "x.txt"),
    ],
)
def test_an_input_is_never_the_output(lotgen, line, name):
    assert "is an input" in lotgen(line.format(write(name, "mine")), code=2).err


@pytest.mark.parametrize("key", ["puzzle", "layout"])
def test_nor_is_a_file_that_the_profile_names(lotgen, key):
    Path("ours").mkdir()
    write("ours/pin.txt", boards.WORKED)
    write("ours/base.yaml", f"series: a\nevery_day: {{max_area: 4, {key}: pin.txt}}")
    write("profile.yaml", "extends: ours/base.yaml")
    line = f"convert {boards.CORNERS} --to grid -o"
    assert "the profile needs" in lotgen(line, "ours/pin.txt", code=2).err
    lotgen(line, write("ours/other.txt", ""))
