"""Keeps what a search has reached, to say why it gave up and which limits would do."""

from typing import Any

from lotgen.board.masks import cell_of
from lotgen.generate.search.verdict import Stage, Verdict, distance
from lotgen.profile.contradictions import contradiction
from lotgen.profile.levels import AMOUNT, Keys
from lotgen.profile.limits import SPANS, Limits, Span, span_text, wanted
from lotgen.profile.misses import Miss
from lotgen.solve.techniques import TECHNIQUES

# At each stage, a board has missed narrowly up to this distance: a graded one by 40% of its work,
# a lacking one by one idea and little else, and a shallow one by one depth, if that is close.
NEAR = {Stage.GRADED: 16, Stage.LACKING: 45, Stage.SHALLOW: 450}
# A board with the right ideas is far off if its amount is this distance away: twenty waves, or over
# five times the work. A level's own bands are never that far from such a board.
FAR = 80


class Shortfall:
    def __init__(self, limits: Limits) -> None:
        self._limits, self.steps = limits, 0
        self._nearest: Verdict | None = None
        # For each limit, this holds the range of values that the boards which missed it had.
        self._reached: dict[str, Span] = {}

    def note(self, verdict: Verdict) -> bool:
        """Take in a board that missed, and return whether it is the nearest so far."""
        for limit, _, reached in verdict.misses:
            if isinstance(reached, int):
                low, high = self._reached.get(limit, (reached, reached))
                self._reached[limit] = min(low, reached), max(high, reached)
        is_nearest = self._nearest is None or verdict.score < self._nearest.score
        if is_nearest:
            self._nearest = verdict
        return is_nearest

    @property
    def is_near(self) -> bool:
        stage, off = self._nearest.score if self._nearest else (Stage.STUCK, 0)
        return off <= NEAR.get(stage, -1)

    @property
    def is_far(self) -> bool:
        if self._nearest is None or self._nearest.score[0] != Stage.GRADED:
            return False
        amounts = [miss for miss in self._nearest.misses if miss.limit in AMOUNT]
        return any(distance(self._limits, [miss]) > FAR for miss in amounts)

    def cause(self) -> str:
        if found := contradiction(self._limits):
            return found.cause
        return f"no board inside the limits in {self.steps:,} steps: {self._missed()}"

    def easing(self) -> Keys:
        """Return the profile keys that would make room for the nearest board."""
        if found := contradiction(self._limits):
            return dict.fromkeys(found.keys[:1])
        if self._nearest is None or self._is_stuck_whatever_is_allowed:
            return _more_values(self._limits)
        rooms = (_room_for(miss, self._limits) for miss in self._nearest.misses)
        return {key: value for room in rooms for key, value in room.items()}

    def _missed(self) -> str:
        limits = self._limits
        if self._nearest is None:
            board = "the layout" if limits.layout else wanted(limits, "size")
            keys = ["numbers"] if limits.numbers else ["min_area", "max_area"]
            keys += ["symmetry"] if limits.symmetry != "none" else []
            values = " and ".join(wanted(limits, key) for key in keys)
            return f"no way was found to cut {board} with {values}"
        if limits.layout and self._is_stuck_whatever_is_allowed:
            cell = cell_of(self._nearest.focus, limits.width)
            return (
                "each filling of the layout had several solutions or needed guessing. Move or add "
                f"a number near {cell}"
            )
        causes = []
        for limit, _, reached in self._nearest.misses:
            missed = wanted(limits, limit)
            if self._nearest.score[0] == Stage.STUCK and limits.trial_depth:
                missed += f" with {wanted(limits, 'trial_depth')}"
            cause = f"{missed} was missed, the nearest was {reached}"
            if limit in self._reached:
                cause += f" (reached: {span_text(self._reached[limit])})"
            causes.append(cause)
        return "; ".join(causes)

    @property
    def _is_stuck_whatever_is_allowed(self) -> bool:
        is_stuck = self._nearest is not None and self._nearest.score[0] in (
            Stage.STUCK,
            Stage.TANGLED,
        )
        return is_stuck and "trial" in self._limits.allowed and self._limits.trial_depth is None


def _more_values(limits: Limits) -> Keys:
    """Allow more values, for a board with no sound cut. What an editor holds dearest goes last."""
    if limits.numbers or limits.min_area > 2:
        return {"numbers": None, "min_area": min(limits.min_area, 2)}
    mix = "largest_at_least", "max_twos_percent", "max_same_percent", "max_common_percent"
    if lifted := {key: None for key in mix if getattr(limits, key) is not None}:
        return lifted
    return {"min_area": 1, "max_ones": None, "max_area": 2 * limits.max_area}


def _room_for(miss: Miss, limits: Limits) -> dict[str, Any]:
    """Ease one limit. The nearest board was the best of a long search, so it gets a margin."""
    limit, _, reached = miss
    if limit == "techniques.allowed":
        return {limit: TECHNIQUES, "trial_depth": None}
    if limit == "techniques.required":
        return {limit: tuple(each for each in limits.required if each not in str(reached))}
    if isinstance(reached, str) or limit == "trial_depth":
        return {limit: None}
    if limit in ("shapes_percent", "hidden_percent"):
        low, high = getattr(limits, limit)
        return {limit: (max(min(low, reached - 5), 0), min(max(high, reached + 5), 100))}
    if limit in SPANS:
        is_low = reached < getattr(limits, limit)[0]
        return {limit: (reached // 2, reached) if is_low else (reached, 2 * reached + 1)}
    if limit.endswith("percent"):
        return {limit: min(reached + 5, 100)}
    return {limit: reached or None}
