"""Gives a sketch its verdict.

Each stage is dearer to find out than the one before, so judging stops as soon as a sketch is known
to be worse than the bar that it has to pass. Each stage adds to the meter in rough proportion to
its time, so that a step takes about as long whatever a search spends it on.
"""

from collections.abc import Callable, Collection
from itertools import chain

from lotgen.board.masks import Candidate, Cells, Live, union
from lotgen.board.puzzle import Puzzle
from lotgen.generate.search.grid import grid_of
from lotgen.generate.search.knots import (
    Knot,
    Rival,
    candidates_of,
    knot_of,
    planted_of,
    second_solution,
    waves_before_knot,
)
from lotgen.generate.search.memo import remembered
from lotgen.generate.search.mix import Mix
from lotgen.generate.search.pace import pace_of
from lotgen.generate.search.sketch import Meter, Sketch
from lotgen.generate.search.verdict import WEIGHTS, Score, Stage, Verdict, distance, is_short, log
from lotgen.profile.levels import pace_band
from lotgen.profile.limits import Limits
from lotgen.profile.misses import (
    Miss,
    amount_misses,
    clue_misses,
    flow_misses,
    idea_misses,
)
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.hints.sequence import arguments
from lotgen.solve.ladder import NO_CEILING, Grade, grade_of, run_waves
from lotgen.solve.position import bare_position
from lotgen.solve.table import Spot, table_of
from lotgen.solve.techniques import RANK, Ceiling, Wave

# A hard technique turns up on hard boards, so while it lacks, work is pulled this far past its low
# end. That is about the middle of a level's band, whose ends are half as much apart again.
OVERSHOOT_PERCENT = 128
# Work grows with the candidates. So while a board is too easy, a move that costs it more than this
# many, about two numbers' worth, is not graded. On an 8x8 it saves little, on large boards more.
MOST_LOST = 6
# The distances of a shallow board only have to keep this order: no knot is worse than any knot, and
# a depth that lacks is like a trial that kills half of the candidates. A knot whose trial kills
# fewer is one move nearer to a deeper one.
KNOTLESS, ONE_SHALLOWER, KILLED = 2_000, 250, 5
# A board with no knot is drawn towards this much toil for each number. Knots appear well before
# that, so three times as much is no quicker.
ENOUGH_TOIL = 20
# So many finished boards are passed over because their shapes tell a player nothing. It is bounded,
# as under some limits no shape can matter. On most days of `shapes`, one does by then.
MOST_IDLE_SHAPES = 8
# Pace must never cost a day its board. So its band widens by 2% after every few misses, and is
# dropped after these steps, which are about six times what a Saturday usually takes.
MISSES_PER_WIDENING, PACE_STEPS = 4, 60_000


class Judge:
    def __init__(self, limits: Limits, publish: Callable[[Sketch], Puzzle], meter: Meter) -> None:
        self._limits, self._publish, self._meter = limits, publish, meter
        self._grid = grid_of(limits.width, limits.height)
        self._least_depth, deepest = limits.trial_depth or (0, None)
        self._ceiling = Ceiling(max(limits.allowed, key=RANK.__getitem__), deepest)
        self.needs_trial = limits.needs_trial
        self._mix = Mix(limits, meter)
        # Most moves leave the knot as it was.
        self._untied = remembered(self._by_knot, 256)
        self._idle_shapes = 0
        self._pace, self._uneven = pace_band(limits), 0
        self._uneven_knots: dict[frozenset[Candidate], int] = {}

    def judge(self, sketch: Sketch, bar: Score, floor: int = 0) -> Verdict | None:
        """Return the sketch's verdict, or None if its score is worse than the bar."""
        verdict = self._by_mix(sketch) or self._by_candidates(sketch, bar, floor)
        if verdict is None:
            return None
        for miss in verdict.misses:
            self._meter.binding[miss.limit] = None
        return verdict if verdict.score <= bar else None

    def _by_mix(self, sketch: Sketch) -> Verdict | None:
        limits, (rects, numbers, shaped, hidden) = self._limits, sketch
        missed = self._mix.misses(rects)
        if limits.shapes_percent or limits.hidden_percent:
            counts = (shaped & numbers).bit_count(), (hidden & numbers).bit_count()
            missed = [*missed, *clue_misses(limits, *counts, len(rects))]
        if not missed:
            return None
        return Verdict((Stage.WRONG_MIX, distance(limits, missed)), missed, self._grid.board)

    def _by_candidates(self, sketch: Sketch, bar: Score, floor: int) -> Verdict | None:
        listed = self._grid.rivals(*sketch)
        rivals = list(chain.from_iterable(listed))
        self._meter.steps += 1 + len(rivals) // 40
        if len(rivals) + len(listed) < floor:
            return None
        if bar[0] == Stage.GRADED and self._limits.opening_at_least and all(listed):
            self._meter.binding["opening_at_least"] = None
            if bar[1] < WEIGHTS["opening_at_least"]:
                return None
        knot = knot_of(rivals)
        self._meter.steps += knot.toil // 150
        if knot.rects and self._ceiling.technique != "trial":
            return _unsettled(Stage.TANGLED, len(knot.rects), union(knot.rects))
        if not knot.rects:
            return self._knotless(sketch, knot) or self._by_ladder(sketch, rivals, [])
        verdict, waves = self._untied(tuple(knot.rivals), sketch.numbers & union(knot.rects))
        return verdict or self._by_ladder(sketch, rivals, waves)

    def _by_knot(
        self, rivals: tuple[Rival, ...], numbers: Cells
    ) -> tuple[Verdict | None, list[Wave]]:
        """Return a knot's verdict if it cannot be the day's, and else its waves."""
        self._meter.steps += len(rivals) // 10
        rects = planted_of(rivals)
        cells = second_solution(rivals)
        if cells:
            return _unsettled(Stage.TANGLED, len(rects), cells), []
        waves, left = self._solved(candidates_of(rects, rivals), numbers, self._ceiling)
        return _stuck(left, numbers) or self._shallow(waves), waves

    def _knotless(self, sketch: Sketch, knot: Knot) -> Verdict | None:
        if not self.needs_trial:
            return None
        key = "techniques.required" if "trial" in self._limits.required else "trial_depth"
        off = KNOTLESS + max(log(ENOUGH_TOIL * len(sketch.rects)) - log(knot.toil), 0)
        miss = Miss(key, 1, "a board that needs no trial")
        return Verdict((Stage.SHALLOW, off), [miss], self._grid.board)

    def _shallow(self, waves: list[Wave]) -> Verdict | None:
        """Judge a knot's depth. The less its deepest trial kills, the nearer it is to deeper."""
        depth = grade_of(waves).trial_depth or 0
        short = self._least_depth - depth
        if short <= 0:
            return None
        killed = min(
            100 * len(each.candidates) // each.among for each in waves if each.depth == depth
        )
        off = ONE_SHALLOWER * short + KILLED * killed
        return Verdict((Stage.SHALLOW, off), [Miss("trial_depth", short, depth)], self._grid.board)

    def _solved(
        self, live: Collection[Candidate], numbers: Cells, ceiling: Ceiling
    ) -> tuple[list[Wave], Live]:
        waves, left = run_waves(sorted(live), numbers, ceiling)
        cost = 5 * len(live) + (25 * len(left) if ceiling.technique == "trial" else 0)
        for wave in waves:
            cost += 15 + wave.among * (1 if wave.depth is None else 6 + 10 * wave.depth)
        self._meter.steps += cost // 100
        return waves, left

    def _by_ladder(self, sketch: Sketch, rivals: list[Rival], in_knot: list[Wave]) -> Verdict:
        """Run the ladder as far as the knot, whose own waves are known."""
        limits, board = self._limits, self._grid.board
        self._meter.graded += 1
        waves, left = waves_before_knot(sketch.rects, rivals, self._ceiling.technique)
        self._meter.steps += 1 + sum([10 + wave.among for wave in waves]) // 150
        stuck = None if in_knot else _stuck(left, sketch.numbers)
        if stuck:
            return stuck
        waves += in_knot
        grade, feel = grade_of(waves), feel_of(waves, hint_steps=0)
        floor = len(sketch.rects) + len(rivals) - MOST_LOST
        amount = list(amount_misses(limits, grade, feel))
        flow = list(flow_misses(limits, grade, feel, len(sketch.rects)))
        lacking = list(idea_misses(limits, grade))
        if lacking:
            off = distance(limits, lacking) + distance(limits, flow) // 2 + self._ease(grade, feel)
            return Verdict((Stage.LACKING, off), lacking + amount + flow, board, floor)
        if not amount + flow:
            verdict = self._by_pace(sketch, rivals, in_knot) or self._by_hints(sketch, grade)
            if verdict:
                return verdict
        missed = amount + flow or self._shape_misses(sketch)
        is_open = feel.opening >= (limits.opening_at_least or 0)
        is_too_easy = is_open and any(is_short(limits, miss) for miss in missed)
        return Verdict(
            (Stage.GRADED, distance(limits, missed)), missed, board, floor if is_too_easy else 0
        )

    def _ease(self, grade: Grade, feel: Feel) -> int:
        """Return how far the board is below the amount at which it may come to need more ideas."""
        limits = self._limits
        for span, reached in ((limits.work, feel.work), (limits.effort, feel.effort)):
            if span:
                return max(OVERSHOOT_PERCENT - 100 * reached // (span[0] + 1), 0)
        return WEIGHTS["chain"] * max(limits.chain[0] - grade.chain, 0) if limits.chain else 0

    def _by_pace(self, sketch: Sketch, rivals: list[Rival], in_knot: list[Wave]) -> Verdict | None:
        """Prefer a board that takes a player about as long as the others of its level."""
        if self._pace is None or self._meter.steps > PACE_STEPS:
            return None
        # Most of a hard board's pace lies in its knot, so a knot that was off is not walked again.
        knot = frozenset(each for wave in in_knot for each in wave.candidates)
        off = self._uneven_knots.get(knot)
        if off is None:
            table = table_of(candidates_of(sketch.rects, rivals), sketch.numbers)
            pace = pace_of(table, self._pace, self._meter)
            low, high = self._pace
            off = max(log(low) - log(pace), log(pace) - log(high))
            if off <= self._uneven // MISSES_PER_WIDENING:
                return None
            self._uneven += 1
            if knot:
                self._uneven_knots[knot] = off
        missed = [Miss("work", off, "a board of uneven pace")]
        return Verdict((Stage.GRADED, off), missed, self._grid.board)

    def _by_hints(self, sketch: Sketch, grade: Grade) -> Verdict | None:
        """Check the hints of the board as published, as ties between them go by reading order."""
        most = self._limits.max_hint_steps
        if most is None:
            return None
        table = table_of(*bare_position(self._publish(sketch)))
        for argument in arguments(table, grade):
            self._meter.steps += 1 + argument.steps * (6 + len(table.masks) // 25)
            if argument.steps > most:
                missed = [Miss("max_hint_steps", 2, argument.steps)]
                rect = self._planted(sketch, table.homes[argument.bit])
                score = Stage.GRADED, distance(self._limits, missed)
                return Verdict(score, missed, self._grid.halo(self._grid.halo(rect)))
        return None

    def _planted(self, sketch: Sketch, home: Spot) -> Cells:
        """Return the sketch's rectangle whose number stands on this spot once it is published."""
        cell = divmod(home, self._grid.width)
        return next(
            rect
            for rect in sketch.rects
            if self._publish(sketch._replace(rects=[rect])).clues[0].cell == cell
        )

    def _shape_misses(self, sketch: Sketch) -> list[Miss]:
        """Prefer a board that the ladder cannot finish once its shapes are rubbed out."""
        if not sketch.shaped & sketch.numbers or self._idle_shapes == MOST_IDLE_SHAPES:
            return []
        rivals = chain.from_iterable(self._grid.rivals(*sketch._replace(shaped=0)))
        live = candidates_of(sketch.rects, rivals)
        if self._solved(live, sketch.numbers, NO_CEILING)[1]:
            return []
        self._idle_shapes += 1
        return [Miss("shapes_percent", 2, "a board that needs no shape")]


def _stuck(left: Live, numbers: Cells) -> Verdict | None:
    cells = union(left)
    return _unsettled(Stage.STUCK, (cells & numbers).bit_count(), cells) if cells else None


def _unsettled(stage: Stage, count: int, cells: Cells) -> Verdict:
    miss = Miss("techniques.allowed", count, f"{count} numbers left unsettled")
    return Verdict((stage, count), [miss], cells)
