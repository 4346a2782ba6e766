"""Puts a contradiction between limits into words."""

from typing import NamedTuple

from lotgen.profile.limits import Limits, wanted


class Contradiction(NamedTuple):
    # These keys are involved, the likeliest culprit first.
    keys: tuple[str, ...]
    cause: str


def clash(limits: Limits, cause: str, *keys: str) -> Contradiction:
    """Return a contradiction. Each {} in the cause is filled with one of the keys and its value."""
    return Contradiction(keys, cause.format(*(wanted(limits, key) for key in keys)))


def widest(limits: Limits) -> str:
    """Return the key that sets the largest value."""
    return "numbers" if limits.numbers else "max_area"


def barring(limits: Limits, area: int) -> str | None:
    """Return the key that keeps a value off the board, if any does."""
    bars = {
        "max_area": area > limits.max_area,
        "min_area": area < limits.min_area,
        "numbers": area not in (limits.numbers or [area]),
        "max_ones": area == 1 and limits.max_ones == 0,
        "max_twos_percent": area == 2 and limits.max_twos_percent == 0,
        "size": area not in limits.areas(),
    }
    return next((key for key, barred in bars.items() if barred), None)
