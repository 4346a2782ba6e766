"""Whether weeks rise for a simulated player, who shares no code or measure with the ladder.

The player makes one deduction at a time. Each time, they go through the techniques from the
easiest, and look at the numbers, cells or candidates in a random order until one yields something.
Their time is the count of candidates that they looked at.
"""

from collections import Counter
from itertools import count, pairwise
from random import Random
from statistics import mean, median, quantiles

from lotgen.base.dates import WEEKDAYS
from lotgen.board.candidates import candidates
from lotgen.commands.output import table

WEEKS, PLAYERS = 52, range(5)


class Player:
    """A candidate is its number's index and its set of cells."""

    def __init__(self, puzzle, random):
        self.random, self.looked = random, 0
        self.live = [
            (number, frozenset(rect.cells()))
            for number, rects in enumerate(candidates(puzzle))
            for rect in rects
        ]

    def time(self):
        while self.live:
            self.live = self._by_number(_one_fit) or self._next()
            self.live = [each for each in self.live if each is not None]
        return self.looked

    def _next(self):
        found = (
            self._by_cell(_only_cover)
            or self._by_number(_shared_cells)
            or self._by_cell(_only_owner)
        )
        return found or next(filter(None, map(self._by_trial, count())))

    def _first(self, groups, technique):
        for group in self.random.sample(groups, len(groups)):
            self.looked += len(group)
            if len(left := technique(group, self.live)) < len(self.live):
                return left or [None]
        return None

    def _by_number(self, technique):
        return self._first(_of_numbers(self.live), technique)

    def _by_cell(self, technique):
        return self._first(_of_cells(self.live), technique)

    def _by_trial(self, depth):
        for tried in self.random.sample(self.live, len(self.live)):
            if self._fails(tried, depth):
                return [each for each in self.live if each != tried]
        return None

    def _fails(self, tried, depth):
        live, placed = self.live, [tried]
        free = frozenset().union(*(cells for _, cells in live))
        for _ in range(depth + 1):
            taken = frozenset().union(*(cells for _, cells in placed))
            left = [each for each in live if not each[1] & taken]
            self.looked += len(live) - len(left)
            live, free = left, free - taken
            overlap = sum(len(cells) for _, cells in placed) > len(taken)
            if overlap or free.difference(*(cells for _, cells in live)):
                return True
            placed = list({group[0] for group in _of_cells(live) if len(group) == 1})
        return False


def _of_numbers(live):
    return [[each for each in live if each[0] == number] for number in sorted(dict(live))]


def _of_cells(live):
    cells = sorted({cell for _, own in live for cell in own})
    return [[each for each in live if cell in each[1]] for cell in cells]


def _one_fit(group, live):
    return [each for each in live if not each[1] & group[0][1]] if len(group) == 1 else live


_only_cover = _one_fit


def _shared_cells(own, live):
    shared = frozenset.intersection(*(cells for _, cells in own))
    return [each for each in live if each in own or not each[1] & shared]


def _only_owner(group, live):
    owners = {number for number, _ in group}
    return [each for each in live if len(owners) > 1 or each in group or each[0] not in owners]


def falls_of(times):
    """For each week, the weekdays that take no longer than the day before."""
    weeks = (times[start : start + 7] for start in range(0, len(times), 7))
    return [[day for day, (a, b) in enumerate(pairwise(week), 1) if b <= a] for week in weeks]


def rising(times):
    falls = falls_of(times)
    return [falls[start : start + WEEKS].count([]) for start in range(0, len(falls), WEEKS)]


def report(puzzles):
    plays = [[Player(each, random).time() for each in puzzles] for random in map(Random, PLAYERS)]
    typical = [median(times) for times in zip(*plays, strict=True)]
    falls = Counter(day for week in falls_of(typical) for day in week)
    print(f"Weeks of {WEEKS} that rise in each year, by the median of the plays: {rising(typical)}")
    singles = [each for times in plays for each in rising(times)]
    print(f"And in a single play of a year, on average: {mean(singles):.1f}")
    rows = [["day", "median time", "ninth decile over first", "in one play", "no harder"]]
    for at, name in enumerate(WEEKDAYS):
        single = mean(spread(times[at::7]) for times in plays)
        figures = f"{median(typical[at::7]):,.0f}", f"{spread(typical[at::7]):.2f}", f"{single:.2f}"
        rows.append([name, *figures, str(falls[at])])
    print(table(rows))


def spread(times):
    first, *_, ninth = quantiles(times, n=10)
    return ninth / first
