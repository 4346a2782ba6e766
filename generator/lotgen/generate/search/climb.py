"""Changes a sketch at random, and keeps each change that is about as near to the limits.

A climb that stops getting nearer is given up for a fresh sketch. All climbs are alike, so the odds
of needing many fall off exponentially.
"""

from collections.abc import Iterator

from lotgen.generate.search.judge import Judge
from lotgen.generate.search.sketch import Meter, Sketch, Workshop
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.verdict import ANY_SCORE, Stage, Verdict

# A climb is given up after so many moves for each number without a new best. Nine new bests in ten
# come within six, so that is enough at most stages. A board with the right ideas is worth more.
PATIENCE, GRADED_PATIENCE = 6, 12
# A knot is dear to find, and dearer at the right depth, so a climb holds on to what it has. A
# Saturday takes about as many steps with half or twice these, and a third more with a fifth.
KNOTTY_PATIENCE = {Stage.SHALLOW: 40, Stage.GRADED: 100}
# A board with fewer numbers has about as many moves as one with this many, as they are larger.
LEAST_NUMBERS = 12
# At each stage, a sketch may step this much further away, to get out of a hollow. A graded one can
# give up one number's coast, which is 12 on an 8x8, and a lacking one a quarter of its work. For a
# shallow one, anything from 8 to 45 is about as quick.
SLACK = {Stage.GRADED: 16, Stage.LACKING: 11, Stage.SHALLOW: 12}
# A large board is stuck in many places at once, so this many unsettled numbers add a move. They
# lie in several knots, so that the moves seldom meet.
STUCK_PER_MOVE = 30

Kept = tuple[Sketch, Verdict]


def climbs(workshop: Workshop, judge: Judge, stream: Stream, meter: Meter) -> Iterator[Kept | None]:
    """Climb for ever. Yield each sketch that is kept, and None after any other that was judged."""
    while True:
        sketch = workshop.fresh()
        verdict = judge.judge(sketch, ANY_SCORE) if sketch else None
        if sketch and verdict:
            yield sketch, verdict
            yield from _climb((sketch, verdict), workshop, judge, stream, meter)
        yield None


def _climb(
    start: Kept, workshop: Workshop, judge: Judge, stream: Stream, meter: Meter
) -> Iterator[Kept | None]:
    sketch, verdict = start
    best, idle, seen = verdict.score, 0, set()
    numbers = max(len(sketch.rects), LEAST_NUMBERS)
    patience = KNOTTY_PATIENCE if judge.needs_trial else {Stage.GRADED: GRADED_PATIENCE}
    while idle < numbers * patience.get(verdict.score[0], PATIENCE):
        idle += 1
        meter.steps += 1
        stage, distance = verdict.score
        moved = workshop.move(sketch, verdict.focus)
        if stage in (Stage.STUCK, Stage.TANGLED):
            for _ in range(distance // STUCK_PER_MOVE):
                moved = workshop.move(moved, verdict.focus)
        if moved is sketch:
            continue
        key = frozenset(moved.rects), *moved[1:]
        if key in seen:
            continue
        seen.add(key)
        bar = stage, distance + stream.below(SLACK.get(stage, 0) + 1)
        judged = judge.judge(moved, bar, verdict.floor)
        if judged is None:
            yield None
            continue
        sketch, verdict = moved, judged
        if verdict.score < best:
            best, idle, seen = verdict.score, 0, {key}
        yield sketch, verdict
