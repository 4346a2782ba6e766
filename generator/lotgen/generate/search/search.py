"""Searches for a day's board, and says what was reached if there is none."""

from dataclasses import fields

from lotgen.generate.search.climb import climb
from lotgen.generate.search.outcome import Found, SearchError, Watch, unwatched
from lotgen.generate.search.shortfall import Shortfall
from lotgen.profile.limits import Limits

# A day's file records this stamp. Raise it with any change that gives a seed another board.
ALGORITHM = 3
# Limits that a layout can reach are sought in up to this many searches, each with a part of the
# budget.
EASINGS, EASING_SHARE = 10, 8


def step_budget(limits: Limits) -> int:
    """A drawn layout leaves fewer moves, so narrow limits take it longer, at any size."""
    is_drawn = limits.layout is None and (limits.symmetry != "none" or limits.style == "crafted")
    return 1_500 * max(limits.cells, 81) + 500_000 * is_drawn


def search(limits: Limits, seed: bytes, budget: int, watch: Watch) -> Found:
    """The seed's board inside all the limits. Raises SearchError when the budget runs out."""
    outcome = climb(limits, seed, budget, watch)
    if isinstance(outcome, Found):
        return outcome
    message = f"no board inside the limits in {budget:,} steps: {outcome.cause(limits)}"
    if limits.layout and (eased := _reachable(limits, outcome, seed, budget // EASING_SHARE)):
        message += "\nThis layout can reach the following. Set these keys beside `layout`:\n"
        message += _yaml(limits, eased)
    raise SearchError(message)


def _reachable(limits: Limits, shortfall: Shortfall, seed: bytes, budget: int) -> Limits | None:
    """Eased limits with which this very seed finds a board, so pasting them is sure to work."""
    for _ in range(EASINGS):
        limits = shortfall.eased(limits)
        outcome = climb(limits, seed, budget, unwatched)
        if isinstance(outcome, Found):
            return limits
        shortfall = outcome
    return None


def _yaml(before: Limits, after: Limits) -> str:
    changed = {
        field.name: _flow(getattr(after, field.name))
        for field in fields(after)
        if getattr(before, field.name) != getattr(after, field.name)
    }
    if inner := [f"{key}: {changed.pop(key)}" for key in ("allowed", "required") if key in changed]:
        changed["techniques"] = f"{{{', '.join(inner)}}}"
    # Indented as the keys of an entry under `dates` or `yearly` are.
    return "\n".join(f"    {key}: {value}" for key, value in changed.items())


def _flow(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return "null" if value is None else str(value)
