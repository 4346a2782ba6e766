"""How well effort follows outside measures of difficulty, with its weights cross-validated."""

import random
from itertools import combinations_with_replacement, groupby
from statistics import correlation as pearson
from statistics import mean

from lotgen.board.puzzle import Puzzle
from lotgen.solve.feel import WEIGHTS, work_of
from lotgen.solve.ladder import solve
from tests.bench.measure import heading
from tests.kit import outside

FOLDS, ROUNDS = 5, 10
# Every rising choice from these five steps.
CHOICES = [
    dict(zip(WEIGHTS, each, strict=True))
    for each in combinations_with_replacement((0, 1, 10, 20, 40), 5)
    if each[1]
]


def rated(records):
    """Each gradable puzzle with its solve and the outside measure."""
    found = []
    for record in records:
        puzzle = Puzzle.from_grid(record["grid"])
        if record["grade"] and record.get("extra_moves", record.get("rank")) is not None:
            measure = (
                record["rank"] if "rank" in record else record["extra_moves"] / len(puzzle.clues)
            )
            found.append((puzzle, solve(puzzle), measure))
    return found


def ranks(values):
    places = {}
    for value, group in groupby(enumerate(sorted(values)), lambda entry: entry[1]):
        places[value] = mean(place for place, _ in group)
    return [places[value] for value in values]


def spearman(pairs):
    return pearson(*map(ranks, zip(*pairs, strict=True)))


def scored(puzzles, weights=WEIGHTS):
    return [
        (work_of(solved.waves, weights) // len(puzzle.clues), measure)
        for puzzle, solved, measure in puzzles
    ]


def correlation(puzzles):
    return spearman(scored(puzzles))


def held_out(sets):
    """Choose the weights on four fifths of both sets, and score the rest. Gives each set's mean."""
    tables = [[scored(puzzles, weights) for puzzles in sets] for weights in CHOICES]
    shuffler, found = random.Random(1), []
    for _ in range(ROUNDS):
        folds = [shuffler.sample(range(len(puzzles)), len(puzzles)) for puzzles in sets]

        def fit(table, fold, held, folds=folds):
            return [
                spearman(
                    [
                        pair
                        for pair, at in zip(pairs, order, strict=True)
                        if (at % FOLDS == fold) == held
                    ]
                )
                for pairs, order in zip(table, folds, strict=True)
            ]

        for fold in range(FOLDS):
            best = max(tables, key=lambda table, fold=fold: sum(fit(table, fold, False)))
            found.append(fit(best, fold, True))
    return [mean(column) for column in zip(*found, strict=True)]


def effort_fit():
    heading("Effort against outside measures")
    names = "janko.jsonl", "labelled.jsonl"
    sets = [rated(outside.records(name)) for name in names]
    for name, puzzles, unseen in zip(names, sets, held_out(sets), strict=True):
        print(
            f"{name}: {len(puzzles)} puzzles, Spearman {correlation(puzzles):.2f}, held out "
            f"{unseen:.2f}"
        )
