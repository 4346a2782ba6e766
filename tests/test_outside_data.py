"""Other people's puzzles, with their known answers, through the real command."""

import json
from pathlib import Path

import pytest

from tests.bench.effort import correlation, rated
from tests.kit import outside

LETTERS = dict(
    zip(("one_fit", "only_cover", "shared_cells", "only_owner", "trial"), "FCSOT", strict=True)
)
CAUSES = {
    "no board size": "no board size",
    "a random seed, not a puzzle": "a random seed, not a puzzle",
    "too few cells for 7x5": "too few cells for 7x5",
    "another kind of puzzle": "another kind of puzzle",
    "marked as a rule variant": "marked as a rule variant",
    "the numbers add up to more than the board": "more than the board",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "size"), [("janko.jsonl", 250), ("labelled.jsonl", 118)])
def test_counts_and_waves(lotgen, name, size):
    records = outside.records(name)
    for at, record in enumerate(records):
        rows = (" ".join(map(str, row)).replace("-1", "?") for row in record["grid"])
        Path(f"{at}.txt").write_text("\n".join(rows))
    results = lotgen("solve --json", *(f"{at}.txt" for at in range(size)), code=None).lines()
    for record, result in zip(records, results, strict=True):
        assert result["solutions"] == record["solutions"]
        if not record["grade"]:
            assert result["grade"] is None
            continue
        assert [LETTERS[wave] for wave in result["grade"].pop("waves")] == [
            wave[0] for wave in record["waves"].split()
        ]
        assert result["grade"] == record["grade"]
        assert record.get("feel", {}).items() <= result["feel"].items()
        assert ("feel" in record) == (name == "janko.jsonl")


def test_all_43_forms(lotgen):
    cases = json.loads(outside.data("forms.json").read_text())
    assert len(cases) == 43
    for name, case in cases.items():
        run = lotgen("solve --json", outside.data("forms") / name, code=None)
        (result,) = run.lines()
        if "refuse" in case:
            assert run.code != 0
            assert CAUSES[case["refuse"]] in result["reason"]
            assert (
                CAUSES[case["refuse"]] in lotgen("convert --to grid", result["source"], code=2).err
            )
            continue
        grid = [[0] * result["width"] for _ in range(result["height"])]
        for clue in result["clues"]:
            grid[clue["row"]][clue["col"]] = clue["area"] or -1
        assert grid == case["grid"], name


def test_the_example_day_verifies(lotgen):
    assert "1 of 1 day file verified" in lotgen("verify", outside.data("example")).out


@pytest.mark.parametrize(("name", "least"), [("janko.jsonl", 0.62), ("labelled.jsonl", 0.50)])
def test_effort_follows_what_people_found_hard(name, least):
    assert correlation(rated(outside.records(name))) >= least
