"""Changes a sketch at random, and keeps each change that is about as near to the limits.

A climb that stops getting nearer is given up for a fresh sketch. All climbs are alike, so the odds
of needing many fall off exponentially.
"""

from collections.abc import Iterator

from lotgen.generate.search.judge import Judge
from lotgen.generate.search.sketch import Meter, Sketch, Workshop
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.verdict import ANY_SCORE, Stage, Verdict

# A climb is given up after this many moves without a new best, for each number and in all.
PATIENCE, LEAST_PATIENCE = 15, 200
# At each stage, a sketch may step this much further away, to get out of a hollow.
SLACK = {Stage.GRADED: 5, Stage.LACKING: 11, Stage.SHALLOW: 20}
# A large board is stuck in many places at once, so this many unsettled numbers add a move.
STUCK_PER_MOVE = 30

Kept = tuple[Sketch, Verdict]


def climbs(workshop: Workshop, judge: Judge, stream: Stream, meter: Meter) -> Iterator[Kept | None]:
    """Climb for ever. Yield each sketch that is kept, and None after any other move."""
    while True:
        sketch = workshop.fresh()
        if sketch and (verdict := judge.judge(sketch, ANY_SCORE)):
            yield sketch, verdict
            yield from _climb((sketch, verdict), workshop, judge, stream, meter)
        else:
            yield None


def _climb(
    start: Kept, workshop: Workshop, judge: Judge, stream: Stream, meter: Meter
) -> Iterator[Kept | None]:
    sketch, verdict = start
    best, idle, seen = verdict.score, 0, set()
    while idle < max(PATIENCE * len(sketch.rects), LEAST_PATIENCE):
        idle += 1
        meter.steps += 1
        stage, distance = verdict.score
        moved = workshop.move(sketch, verdict.focus)
        for _ in range(distance // STUCK_PER_MOVE if stage in (Stage.STUCK, Stage.TANGLED) else 0):
            moved = workshop.move(moved, verdict.focus)
        key = frozenset(moved.rects), *moved[1:]
        if moved is sketch or key in seen:
            yield None
            continue
        seen.add(key)
        bar = stage, distance + stream.below(SLACK.get(stage, 0) + 1)
        if judged := judge.judge(moved, bar, verdict.floor):
            sketch, verdict = moved, judged
            if verdict.score < best:
                best, idle, seen = verdict.score, 0, {key}
        yield (sketch, verdict) if judged else None
