"""The search's short cuts agree with the ladder and with CP-SAT."""

from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from lotgen import count
from lotgen.generate.search.disguise import Disguise
from lotgen.generate.search.grid import grid_of
from lotgen.generate.search.knots import candidates_of, knot_of, second_solution, waves_before_knot
from lotgen.generate.search.scatter import Scatter
from lotgen.generate.search.sketch import Meter
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.ladder import run_waves
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import TECHNIQUES, Ceiling


def in_order(wave):
    return wave._replace(candidates=sorted(wave.candidates))


@given(st.binary(max_size=4), st.sampled_from([None, (30, 30)]), st.sampled_from([None, (20, 20)]))
def test_a_knot_is_what_the_ladder_leaves_below_trial(seed, shapes, hidden):
    limits = Limits(7, 6, 8, shapes_percent=shapes, hidden_percent=hidden)
    grid, stream = grid_of(7, 6), Stream(seed)
    workshop = Disguise(Scatter(grid, limits, stream, Meter()), limits, stream)
    sketch = next(filter(None, iter(workshop.fresh, ...)))
    puzzle, rivals = sketch.puzzle(7, 6), list(chain.from_iterable(grid.rivals(*sketch)))
    live, numbers = bare_position(puzzle)
    assert sorted(candidates_of(sketch.rects, rivals)) == sorted(live)
    knot = knot_of(rivals)
    _, left = run_waves(live, numbers, Ceiling("only_owner"))
    assert sorted(candidates_of(knot.rects, knot.rivals)) == sorted(left)
    for hardest in TECHNIQUES[:4]:
        ours, _ = waves_before_knot(sketch.rects, rivals, hardest)
        theirs, _ = run_waves(live, numbers, Ceiling(hardest))
        assert list(map(in_order, ours)) == list(map(in_order, theirs))
    if second_solution(knot.rivals):
        assert count(puzzle).status == "multiple"
