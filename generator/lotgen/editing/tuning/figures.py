"""A weekday's samples in figures: as plain data for `--json`, and as a table's cells."""

from collections import Counter
from collections.abc import Callable
from statistics import mean, median
from typing import Any

from lotgen.editing.tuning.sampling import DaySamples, Sample
from lotgen.generate.pipeline import budget_of
from lotgen.profile.limits import span_text
from lotgen.solve.techniques import TECHNIQUES

MEASURES: dict[str, Callable[[Sample], float]] = {
    "steps": lambda sample: sample.found.steps,
    "graded": lambda sample: sample.found.graded,
    "chain": lambda sample: sample.solve.grade.chain,
    "par": lambda sample: len(sample.found.puzzle.clues),
    "mean_area": lambda sample: round(mean(sample.found.puzzle.areas), 1),
    "largest_area": lambda sample: max(sample.found.puzzle.areas),
    "effort": lambda sample: sample.feel.effort,
    "opening": lambda sample: sample.feel.opening,
    "coast_percent": lambda sample: sample.feel.coast_percent,
    "hint_steps": lambda sample: sample.feel.hint_steps,
}
COLUMNS = ("made", "steps", "chain", "techniques", "depth", "par", "mean area", "largest", "effort")
FEEL_COLUMNS = {"opening": "opening", "coast_percent": "coast %", "hint_steps": "hint steps"}
LETTERS = dict(zip(TECHNIQUES, "FCSOT", strict=True))
LEGEND = (
    "Figures are the median (lowest-highest); steps are the search's cost. Techniques that some "
    "sample needs: "
    + ", ".join(f"{letter} {name}" for name, letter in LETTERS.items())
    + "; lower case if not all do."
)
TERMS = {
    "wave": "The easiest technique that does anything, applied everywhere at once.",
    "chain": "The number of waves in the solve.",
    "par": "The count of numbers on the board.",
    "effort": "How much a player must look past, for each number. It is the measure of hard.",
    "opening": "The rectangles that can be drawn at first sight.",
    "coast": "The share of the board that falls by itself after the last idea.",
    "hint steps": "The most steps in any hint's argument.",
    "depth": "The rounds of forced moves before the deepest trial shows its dead end.",
    "steps": "The work that the search needed. A night fails when it passes the budget.",
    "no harder": "How often a day takes no more effort than the day before.",
}


def values(day: DaySamples, measure: str) -> list[float]:
    return [MEASURES[measure](sample) for sample in day.samples]


def middle(day: DaySamples, measure: str) -> float:
    value = round(median(values(day, measure)), 1)
    return int(value) if value == int(value) else value


def uses(day: DaySamples) -> dict[str, int]:
    """How many samples need each technique."""
    return {
        name: sum(name in each.solve.grade.waves for each in day.samples) for name in TECHNIQUES
    }


def depths(day: DaySamples) -> list[int]:
    found = (sample.solve.grade.trial_depth for sample in day.samples)
    return sorted(depth for depth in found if depth is not None)


def figures(day: DaySamples) -> dict[str, Any]:
    spreads = {
        measure: {"min": min(found), "median": middle(day, measure), "max": max(found)}
        if (found := values(day, measure))
        else None
        for measure in MEASURES
    }
    return {
        "label": day.plan.label,
        "pinned": bool(day.plan.puzzle),
        "samples": day.asked,
        "tried": len(day.samples) + bool(day.failure),
        "succeeded": len(day.samples),
        "failure": day.failure,
        "budget": budget_of(day.plan),
        **spreads,
        "techniques": uses(day),
        "trial_depth": {str(depth): count for depth, count in Counter(depths(day)).items()},
    }


def spread(day: DaySamples, measure: str) -> str:
    if not (found := values(day, measure)):
        return "-"
    low, high = min(found), max(found)
    return f"{middle(day, measure):g}" + (f" ({low:g}-{high:g})" if low < high else "")


def cells(day: DaySamples) -> list[str]:
    """One for each of COLUMNS."""
    made = f"{len(day.samples)}/{len(day.samples) + bool(day.failure)}"
    if not day.samples:
        return [made, *["-"] * (len(COLUMNS) - 1)]
    search = ["pinned", "-"] if day.plan.puzzle else [made, spread(day, "steps")]
    letters = "".join(
        letter if count == len(day.samples) else letter.lower()
        for letter, count in zip(LETTERS.values(), uses(day).values(), strict=True)
        if count
    )
    depth = span_text((found[0], found[-1])) if (found := depths(day)) else "-"
    middles = [f"{middle(day, measure):g}" for measure in ("par", "mean_area", "largest_area")]
    return [*search, spread(day, "chain"), letters, depth, *middles, spread(day, "effort")]
