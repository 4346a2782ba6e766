"""A draft's verdict: its stage, its distance from the limits, and where a change would help.

A draft passes through four stages, and a later one beats any distance in an earlier one. Each is
dearer to find out than the one before, so judging stops as soon as a draft is out of the running.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lotgen.board.masks import Cells, union
from lotgen.board.puzzle import Puzzle
from lotgen.generate.search.draft import Draft, Meter
from lotgen.generate.search.gaps import (
    CHAIN,
    HINT_STEP,
    OPENING,
    Gap,
    lacks,
    mix_gaps,
    shape_gaps,
    size_gaps,
)
from lotgen.generate.search.grid import Grid
from lotgen.profile.limits import Limits
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.hints.sequence import arguments
from lotgen.solve.ladder import Grade, Ladder, grade_of
from lotgen.solve.position import bare_position
from lotgen.solve.table import table_of
from lotgen.solve.techniques import RANK, Ceiling, Wave

# The numbers are the wrong mix; the allowed techniques do not finish the board; they do, but a
# required one is not needed; or only amounts are off.
GRADED, LACKING, STUCK, WRONG_MIX = range(4)
# A hard technique turns up on hard boards, so while it lacks, effort is pulled past its low end.
OVERSHOOT_PERCENT = 128
# While a board is too easy, a move that costs it more candidates than this is not worth grading.
MOST_LOST = 3
# A stage, and a distance within it.
Score = tuple[int, int]
WORST: Score = WRONG_MIX + 1, 0


class Verdict(NamedTuple):
    score: Score
    gaps: list[Gap]
    aim: Cells
    # The fewest candidates with which the next draft is graded.
    floor: int = 0


class Judge:
    def __init__(
        self, grid: Grid, limits: Limits, publish: Callable[[Draft], Puzzle], meter: Meter
    ) -> None:
        self._grid, self._limits, self._publish, self._meter = grid, limits, publish, meter
        deepest = limits.trial_depth[1] if limits.trial_depth else None
        self._ceiling = Ceiling(max(limits.allowed, key=RANK.__getitem__), deepest)
        self._mix_gaps = lru_cache(maxsize=1024)(lambda areas: list(mix_gaps(limits, areas)))
        # The last draft that passed its bar, and its verdict's floor.
        self._kept, self._floor = Draft([], 0), 0
        # The limits that have had an effect. Scatter plants a large number, so that one counts.
        self.binding = dict.fromkeys(["largest_at_least"])

    def judge(self, draft: Draft, bar: Score) -> Verdict | None:
        """None if the draft's score is worse than the bar."""
        verdict = self._verdict(draft, bar)
        for gap in verdict.gaps if verdict else ():
            self.binding[gap.limit] = None
        if verdict is None or verdict.score > bar:
            return None
        self._kept, self._floor = draft, verdict.floor
        return verdict

    def _verdict(self, draft: Draft, bar: Score) -> Verdict | None:
        rects, numbers = draft
        if gaps := self._mix_gaps(tuple(sorted(map(int.bit_count, rects)))):
            return Verdict((WRONG_MIX, _total(gaps)), gaps, self._grid.board)
        live = self._grid.candidates(rects, numbers)
        self._meter.steps += 1 + len(live) // 20
        if bar[0] < STUCK and (len(live) < self._floor or _has_swap(draft, live, self._kept)):
            return None
        table = table_of(live, numbers)
        ladder = Ladder(table, table.everything)
        if (waves := self._waves(ladder, bar)) is None:
            return None
        if ladder.live:
            cells = union(table.listed(ladder.live))
            left = (cells & numbers).bit_count()
            gap = Gap("techniques.allowed", left, f"{left} numbers left unsettled")
            return Verdict((STUCK, left), [gap], cells)
        grade = grade_of(waves)
        lacking = list(lacks(self._limits, grade))
        if lacking and bar[0] == GRADED:
            return None
        return self._solved(draft, grade, feel_of(waves, 0), lacking, len(live))

    def _waves(self, ladder: Ladder, bar: Score) -> list[Wave] | None:
        """None as soon as too small an opening is enough to put the draft over the bar."""
        self._meter.graded += 1
        waves, short, work = [], self._limits.opening_at_least or 0, 0
        for wave in ladder.waves(self._ceiling):
            waves.append(wave)
            work += 20 + wave.among * (1 if wave.depth is None else 6 + 10 * wave.depth)
            if wave.technique == "one_fit":
                short -= len(wave.candidates)
            elif (GRADED, short * OPENING) > bar:
                self._meter.steps += 1
                self.binding["opening_at_least"] = None
                return None
            else:
                short = 0
        if self._ceiling.technique == "trial":
            work += 25 * ladder.live.bit_count()
        self._meter.steps += work // 100
        return waves

    def _solved(
        self, draft: Draft, grade: Grade, feel: Feel, lacking: list[Gap], candidates: int
    ) -> Verdict:
        limits = self._limits
        shape = list(shape_gaps(limits, grade, feel))
        gaps = [*lacking, *size_gaps(limits, grade, feel), *shape]
        if lacking:
            distance = _total(lacking) + _total(shape) // 2
            if limits.effort:
                distance += max(OVERSHOOT_PERCENT - 100 * feel.effort // (limits.effort[0] + 1), 0)
            elif limits.chain:
                distance += CHAIN * max(limits.chain[0] - grade.chain, 0)
            return Verdict((LACKING, distance), gaps, self._grid.board, candidates - MOST_LOST)
        gaps = gaps or self._hint_gaps(draft, grade)
        floor = candidates - MOST_LOST if _too_easy(limits, grade, feel) else 0
        return Verdict((GRADED, _total(gaps)), gaps, self._grid.board, floor)

    def _hint_gaps(self, draft: Draft, grade: Grade) -> list[Gap]:
        """Ties between hints go by reading order, so they are made for the board as published."""
        if (most := self._limits.max_hint_steps) is None:
            return []
        for argument in arguments(table_of(*bare_position(self._publish(draft))), grade):
            self._meter.steps += 1 + 6 * argument.steps
            if argument.steps > most:
                return [Gap("max_hint_steps", HINT_STEP, argument.steps)]
        return []


def _too_easy(limits: Limits, grade: Grade, feel: Feel) -> bool:
    coasts = limits.max_coast_percent is not None and feel.coast_percent > limits.max_coast_percent
    short = feel.effort < (limits.effort or [0])[0] or grade.chain < (limits.chain or [0])[0]
    return (coasts or short) and feel.opening >= (limits.opening_at_least or 0)


def _total(gaps: list[Gap]) -> int:
    return sum([gap.distance for gap in gaps])


def _has_swap(draft: Draft, live: list[Cells], before: Draft) -> bool:
    """Whether a changed rectangle and a neighbour can share out their cells in a second way.

    That is the commonest ambiguity, and far cheaper to see than to run the ladder into.
    """
    rects, numbers = draft
    for own in rects:
        if own & numbers & before.numbers and own in before.rects:
            continue
        number = own & numbers
        for other in [each for each in live if each & number and each != own]:
            outside = other & ~own
            for neighbour in rects:
                if neighbour & outside:
                    if neighbour & outside == outside and (own | neighbour) ^ other in live:
                        return True
                    break
    return False
