"""What a search that runs dry can say about why. None of it chooses a puzzle."""

from dataclasses import replace
from typing import Any

from lotgen.board.masks import cell_of
from lotgen.generate.search.gaps import Gap
from lotgen.generate.search.judge import STUCK, Verdict
from lotgen.profile.limits import Limits, Span, span_text, wanted

_SPANS = "chain", "effort"


class Shortfall:
    def __init__(self) -> None:
        self._nearest: Verdict | None = None
        # For each limit, the values of the boards that missed it.
        self._reached: dict[str, Span] = {}

    def note(self, verdict: Verdict) -> None:
        if self._nearest is None or verdict.score < self._nearest.score:
            self._nearest = verdict
        for limit, _, reached, _ in verdict.gaps:
            if isinstance(reached, int):
                low, high = self._reached.get(limit, (reached, reached))
                self._reached[limit] = min(low, reached), max(high, reached)

    def cause(self, limits: Limits) -> str:
        if self._nearest is None:
            board = "the layout" if limits.layout else wanted(limits, "size")
            keys = ["numbers"] if limits.numbers else ["min_area", "max_area"]
            keys += ["symmetry"] if limits.symmetry != "none" else []
            with_ = " and ".join(wanted(limits, key) for key in keys)
            return f"no way was found to cut {board} with {with_}"
        if limits.layout and self._stuck_whatever_is_allowed(limits):
            cell = cell_of(self._nearest.aim, limits.width)
            return (
                "each filling of the layout had several solutions or needed guessing. Move or add "
                f"a number near {cell}"
            )
        causes = []
        for limit, _, reached, _ in self._nearest.gaps:
            missed = wanted(limits, limit)
            if self._nearest.score[0] == STUCK and limits.trial_depth:
                missed += f" with {wanted(limits, 'trial_depth')}"
            cause = f"{missed} was missed, the nearest was {reached}"
            if limit in self._reached:
                cause += f" (reached: {span_text(self._reached[limit])})"
            causes.append(cause)
        return "; ".join(causes)

    def eased(self, limits: Limits) -> Limits:
        """The limits, with room for the nearest board."""
        if self._nearest is None or self._stuck_whatever_is_allowed(limits):
            return _more_values(limits)
        for gap in self._nearest.gaps:
            limits = replace(limits, **_room_for(gap, limits))
        return limits

    def _stuck_whatever_is_allowed(self, limits: Limits) -> bool:
        stuck = self._nearest is not None and self._nearest.score[0] == STUCK
        return stuck and "trial" in limits.allowed and limits.trial_depth is None


def _more_values(limits: Limits) -> Limits:
    """For a layout with no sound filling. The dearest to an editor goes last."""
    if limits.numbers or limits.min_area > 2:
        return replace(limits, numbers=None, min_area=min(limits.min_area, 2))
    free = replace(limits, largest_at_least=None, max_twos_percent=None, max_same_percent=None)
    if free != limits:
        return free
    return replace(limits, min_area=1, max_ones=None, max_area=2 * limits.max_area)


def _room_for(gap: Gap, limits: Limits) -> dict[str, Any]:
    """The nearest board was the best of a long search, so amounts get a margin beyond it."""
    limit, _, reached, technique = gap
    if limit == "techniques.allowed":
        return {"allowed": Limits.allowed, "trial_depth": None}
    if limit == "techniques.required":
        return {"required": tuple(each for each in limits.required if each != technique)}
    if isinstance(reached, str) or limit == "trial_depth":
        return {limit: None}
    if limit in _SPANS:
        low = reached < getattr(limits, limit)[0]
        return {limit: (2 * reached // 3, reached) if low else (reached, 3 * reached // 2 + 1)}
    if limit.endswith("percent"):
        return {limit: min(reached + 5, 100)}
    return {limit: reached or None}
