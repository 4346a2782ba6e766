"""Whether a classifier can tell a profile's boards from hand-made ones of the same size."""

from collections import Counter
from datetime import date
from itertools import combinations
from random import Random
from statistics import mean, pstdev

import numpy as np

from lotgen import load_profile
from lotgen.base.dates import later
from lotgen.board.symmetry import has_symmetry
from lotgen.board.turns import turned
from lotgen.commands.output import table
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import day_seed
from tests.bench.measure import heading
from tests.kit import boards, outside

DAYS, FOLDS, SHUFFLES = 140, 5, 10


def features(puzzle):
    """Counts, values, spacing and symmetry."""
    areas, cells = puzzle.areas, [clue.cell for clue in puzzle.clues]
    par, last = len(cells), puzzle.width - 1
    steps = [(abs(a.row - b.row), abs(a.col - b.col)) for a, b in combinations(cells, 2)]
    nearest = [
        min((a.row - b.row) ** 2 + (a.col - b.col) ** 2 for b in cells if b != a) ** 0.5
        for a in cells
    ]
    offsets = Counter((b.row - a.row, b.col - a.col) for a, b in combinations(cells, 2))
    both_ways = [[clue.cell for clue in turned(puzzle, turn).clues] for turn in (0, 1, 4)]
    return {
        "par": par,
        "largest": max(areas),
        "smallest": min(areas),
        "values": len(set(areas)),
        "commonest": max(Counter(areas).values()) / par,
        "spread of values": pstdev(areas) / mean(areas),
        "twos": areas.count(2) / par,
        "fours": areas.count(4) / par,
        "odd": mean(area % 2 for area in areas),
        "nearest": mean(nearest),
        "spread of nearest": pstdev(nearest),
        "side by side": sum(sum(step) == 1 for step in steps) / par,
        "corner to corner": steps.count((1, 1)) / par,
        "commonest offset": max(offsets.values()) / par,
        "on the edge": mean(0 in cell or last in cell for cell in cells),
        "in the middle": mean(abs(2 * row - last) < 2 > abs(2 * col - last) for row, col in cells),
        "empty lines": 2 * puzzle.width
        - len({cell.row for cell in cells})
        - len({cell.col for cell in cells}),
        **{
            name: any(has_symmetry(each, name, puzzle.width, puzzle.height) for each in both_ways)
            for name in ("rotate180", "rotate90", "mirror", "diagonal")
        },
    }


def area_under_curve(scores, labels):
    ours, theirs = scores[labels == 1][:, None], scores[labels == 0][None, :]
    return ((ours > theirs) + (ours == theirs) / 2).mean()


def _logistic(rows, labels):
    """Ridge-penalised, with both classes weighed alike."""
    weights = np.where(labels == 1, 1 / labels.sum(), 1 / (1 - labels).sum())
    fitted = np.zeros(rows.shape[1])
    for _ in range(600):
        errors = 1 / (1 + np.exp(-rows @ fitted)) - labels
        fitted -= 0.15 * (rows.T @ (weights * errors) + 0.03 * fitted)
    return fitted


def told_apart(ours, theirs):
    """The area under the curve of a classifier, on boards that it was not trained on."""
    rows = np.array([list(features(each).values()) for each in (*ours, *theirs)], dtype=float)
    rows = (rows - rows.mean(axis=0)) / (rows.std(axis=0) + 1e-9)
    # How far a figure is from the usual lets it see a wider or narrower range too.
    rows = np.hstack([rows, abs(rows) - abs(rows).mean(axis=0), np.ones((len(rows), 1))])
    labels = np.array([1] * len(ours) + [0] * len(theirs))
    areas = []
    for shuffle in range(SHUFFLES):
        folds = np.random.default_rng(shuffle).permutation(len(rows)) % FOLDS
        scores = np.zeros(len(rows))
        for fold in range(FOLDS):
            held = folds == fold
            scores[held] = rows[held] @ _logistic(rows[~held], labels[~held])
        areas.append(area_under_curve(scores, labels))
    return mean(areas)


def hand_made():
    puzzles = (boards.puzzle(each["grid"]) for each in outside.records("janko.jsonl"))
    return [each for each in puzzles if each.size == "10x10" and not each.has_hidden]


def made(name):
    profile = load_profile(name)
    plans = {day: profile.plan(day) for day in (later(date(2027, 1, 4), n) for n in range(DAYS))}
    return [choose(plan, day_seed(profile.series, day, plan)).puzzle for day, plan in plans.items()]


def looks():
    heading("Telling our 10x10 boards from Janko's: area under the curve, where 0.5 is chance")
    if not (outside.DATA / "janko.jsonl").exists():
        return print("Janko's puzzles are not here, so this is skipped.")
    theirs = hand_made()
    rows = [[name, f"{told_apart(made(name), theirs):.2f}"] for name in ("crafted", "classic")]
    mixed = [Random(seed).sample(theirs, len(theirs)) for seed in range(10)]
    halves = mean(told_apart(each[::2], each[1::2]) for each in mixed)
    return print(table([["boards", "area"], *rows, ["one half of Janko's", f"{halves:.2f}"]]))


def variety():
    heading("The share of each value, in percent")
    if not (outside.DATA / "janko.jsonl").exists():
        return print("Janko's puzzles are not here, so this is skipped.")
    theirs = [area for puzzle in hand_made() for area in puzzle.areas]
    ours, rows = made("daily"), [["boards", *map(str, range(2, 15)), "2, 3, 4 or 6"]]
    for name, areas in {
        "Tuesday to Thursday": [a for at in (1, 2, 3) for each in ours[at::7] for a in each.areas],
        "Janko's, up to 9": [area for area in theirs if area <= 9],
        "Friday to Sunday": [a for at in (4, 5, 6) for each in ours[at::7] for a in each.areas],
        "Janko's, up to 14": [area for area in theirs if area <= 14],
    }.items():
        counts = [*map(areas.count, range(2, 15)), sum(map(areas.count, (2, 3, 4, 6)))]
        rows.append([name, *(f"{100 * each / len(areas):.0f}" for each in counts)])
    return print(table(rows))
